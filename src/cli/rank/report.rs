//! What `rank` prints.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use crate::boards::{
    Board, Boards, Change, Exclusion, GameCounts, QualityRow, RankChanges, Ranking, RatingSource, Request,
};
use crate::output::{Cell, Column, Table};
use crate::scoring::Phase;
use crate::terminal::plain;

const NAMES_SHOWN: usize = 20;
const CLOSEST_SHOWN: usize = 3;

/// The top of each board, then what the boards were made from.
pub fn boards(
    ranking: &Ranking,
    changes: &RankChanges,
    top: usize,
    folder: &Path,
    out: &mut impl Write,
) -> io::Result<()> {
    let boards = &ranking.boards;
    for board in Board::ALL {
        let listed = boards.quality(board.phase()).rows.len();
        if listed == 0 {
            writeln!(out, "{}\n", nobody_listed(boards, board))?;
        } else if top > 0 {
            writeln!(out, "{}: top {} of {listed}", board.name(), top.min(listed))?;
            writeln!(out, "{}\n", top_table(boards, board, changes, top))?;
        }
    }
    writeln!(out, "rows (one for each game and side), and how many each filter dropped")?;
    writeln!(out, "{}\n", filter_table(boards))?;
    sources(ranking, out)?;
    writeln!(out, "The boards are in {}", plain(&folder.display().to_string()))
}

/// Why a board is empty.
pub fn nobody_listed(boards: &Boards, board: Board) -> String {
    let (name, players) = (board.name(), boards.quality(board.phase()).library.players());
    let closest = players.k_smallest_by_key(CLOSEST_SHOWN, |&(player, games)| (Reverse(games), player));
    let closest = closest.map(|(player, games)| format!("{} ({games})", plain(boards.name(player)))).join(", ");
    if closest.is_empty() {
        return format!("{name}: nobody is listed, as no analysed game counts for it");
    }
    format!(
        "{name}: nobody reaches {} games; closest: {closest}. --min-games N lowers the threshold",
        boards.rules.min_games
    )
}

fn top_table<'a>(boards: &'a Boards, board: Board, changes: &RankChanges, top: usize) -> Table<'a> {
    let (mut columns, mut rows): (_, Vec<Vec<Cell>>) = match board {
        Board::Quality(phase) => {
            (QUALITY_COLUMNS.to_vec(), boards.quality(phase).rows.iter().take(top).map(quality_cells).collect())
        }
        Board::Style(style) => {
            let columns = vec![Column::real(board.name(), 2), Column::integer("games"), Column::real("mean", 2)];
            let rows = boards.style(style).iter().take(top);
            (columns, rows.map(|row| vec![row.value.into(), row.games.into(), row.mean_excitement.into()]).collect())
        }
    };
    columns.splice(0..0, [Column::integer("rank"), Column::integer("change"), Column::text("player")]);
    for ((cells, player), rank) in rows.iter_mut().zip(boards.order(board)).zip(1_u32..) {
        let change = match changes.of(board, boards.name(player)) {
            Change::Unknown => Cell::Empty,
            Change::New => "new".into(),
            Change::Moved(0) => "=".into(),
            Change::Moved(places) => format!("{places:+}").into(),
        };
        cells.splice(0..0, [rank.into(), change, boards.name(player).into()]);
    }
    for index in (0..columns.len()).rev() {
        if rows.iter().all(|cells| cells[index] == Cell::Empty) {
            columns.remove(index);
            rows.iter_mut().for_each(|cells| drop(cells.remove(index)));
        }
    }
    Table { name: board.name(), columns, rows }
}

const QUALITY_COLUMNS: [Column; 9] = [
    Column::real("quality", 3),
    Column::text("95% interval"),
    Column::text("ranks"),
    Column::real("raw mean", 3),
    Column::integer("games"),
    Column::real("draw %", 1),
    Column::real("errors", 2),
    Column::real("rating", 0),
    Column::real("residual", 3),
];

fn quality_cells(row: &QualityRow) -> Vec<Cell<'static>> {
    let plausible = row.plausible.rounded(2);
    vec![
        row.quality.into(),
        format!("{:.2} to {:.2}", plausible.low, plausible.high).into(),
        [plausible.best_rank, plausible.worst_rank].into_iter().dedup().join("-").into(),
        row.raw_mean.into(),
        row.games.into(),
        row.draw_rate.into(),
        row.errors_per_game.into(),
        row.rating.into(),
        row.residual.into(),
    ]
}

fn filter_table(boards: &Boards) -> Table<'static> {
    let counts = Exclusion::ALL.map(Exclusion::name).into_iter().chain(["counted"]).map(Column::integer);
    let row = |phase: Phase| {
        let library = &boards.quality(phase).library;
        let counts = library.dropped.iter().map(|(_, rows)| rows).chain([library.rows]).map(Cell::from);
        [phase.name().into()].into_iter().chain(counts).collect()
    };
    let columns = [Column::text("phase")].into_iter().chain(counts).collect();
    Table { name: "filters", columns, rows: Phase::ALL.map(row).into() }
}

fn sources(ranking: &Ranking, out: &mut impl Write) -> io::Result<()> {
    if let Some(stored) = &ranking.profile {
        let counts = ranking.counts();
        let others = [
            (counts.not_analysed, "not analysed yet"),
            (counts.set_aside, "from a set position or excluded"),
            (counts.outside_period, "outside the dates"),
        ];
        let others = others.into_iter().filter(|(games, _)| *games > 0).map(|(games, why)| format!(", {games} {why}"));
        writeln!(out, "Games: {} scored{}", counts.scored, others.format(""))?;
        undated(&counts, out)?;
        writeln!(out, "Profile: {}", plain(&stored.profile.to_string()))?;
    }
    match &ranking.request.rules.departures()[..] {
        [] => writeln!(out, "Rules: as published")?,
        departures => writeln!(out, "Rules: as published, but {}", departures.join(", "))?,
    }
    let rated = ranking.ratings.iter().flatten().count();
    match &ranking.rating_source {
        None => writeln!(out, "Ratings: none, so no residuals; `xqrank rate` or --ratings gives them"),
        Some(RatingSource::File) => writeln!(out, "Ratings: {rated} players, from the file"),
        Some(RatingSource::HeroList { month, estimate }) => {
            let caveat = if *estimate { ", an estimate from the imported games" } else { "" };
            writeln!(out, "Ratings: {rated} players, from the hero list of {month}{caveat}")
        }
    }
}

/// The settings of the last boards that these no longer have, as when a nightly job lacks the new --config.
pub fn lapsed(last: &Request, now: &Request, out: &mut impl Write) -> io::Result<()> {
    let (mut lapsed, kept) = (last.rules.departures(), now.rules.departures());
    lapsed.retain(|old| kept.iter().all(|new| new.split(' ').next() != old.split(' ').next()));
    lapsed.extend((last.ratings.is_some() && now.ratings.is_none()).then(|| "a --ratings file".into()));
    if lapsed.is_empty() {
        return Ok(());
    }
    let lapsed = lapsed.join(" and ");
    writeln!(
        out,
        "note: the last boards had {lapsed}, and these do not; to keep a setting, give it to every rank and run"
    )
}

/// How many games a date range could not place, if any.
pub fn undated(counts: &GameCounts, out: &mut impl Write) -> io::Result<()> {
    match counts.undated {
        0 => Ok(()),
        games => writeln!(out, "Left out: {games} undated games (no date, or one too vague for this range)"),
    }
}

/// The ratings that could not be given to one player, if any.
pub fn unmatched(ranking: &Ranking, out: &mut impl Write) -> io::Result<()> {
    for (player, entries) in ranking.rated_twice.iter().take(NAMES_SHOWN) {
        let (player, entries) = (plain(ranking.boards.name(*player)), plain(entries));
        writeln!(
            out,
            "warning: {player} is left unrated: the hero list has {entries}; a roster can join or part them"
        )?;
    }
    let names = &ranking.unmatched;
    if names.is_empty() || ranking.rating_source != Some(RatingSource::File) {
        return Ok(());
    }
    let shown = names.iter().take(NAMES_SHOWN).map(|name| plain(name)).join(", ");
    let rest = names.len().checked_sub(NAMES_SHOWN).filter(|rest| *rest > 0);
    let rest = rest.map(|rest| format!(" and {rest} more")).unwrap_or_default();
    writeln!(out, "warning: {} unmatched in the ratings file (no such player, or several): {shown}{rest}", names.len())
}
