//! `xqrank explain`.

use std::io::{self, Write};

use anyhow::bail;
use itertools::Itertools;

use super::{Context, rank};
use crate::boards::{Board, Boards, GameCounts, Library, QualityRow, Ranking, Stratum, Style};
use crate::identity::{Player, PlayerId, Players};
use crate::metrics::PlayerIndex;
use crate::output::{Column, Table};
use crate::scoring::Phase;
use crate::terminal::plain;

const EXAMPLES: &str = "\
Examples:
  xqrank explain 吕钦
  xqrank explain 吕钦 --phase endgame
  xqrank explain 吕钦 --since 2010";
const SUGGESTIONS: usize = 5;

/// Show every step from a player's games to their rank, or why they are not listed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The player, in any spelling that the records or the roster use
    player: String,
    /// The quality board to work through
    #[arg(long, default_value = "overall")]
    phase: Phase,
    #[command(flatten, next_help_heading = "Board options (by default as in the last ranking)")]
    source: rank::Source,
    #[command(flatten)]
    settings: rank::Settings,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let ranking = args.settings.ranking(context, args.source.metrics.as_deref())?;
    let (boards, out) = (&ranking.boards, &mut io::stdout().lock());
    let player = find(&ranking, &args.player)?;
    writeln!(out, "{}\n", plain(boards.name(player)))?;
    writeln!(out, "{}\n", standings(boards, player))?;
    if ranking.profile.is_some() {
        games(&ranking, player, out)?;
    }
    let board = boards.quality(args.phase);
    rows(boards, args.phase, player, out)?;
    let Some(row) = board.rows.iter().find(|row| row.player == player) else {
        let (games, needed) = (board.library.games_of(player), boards.rules.min_games.max(1));
        writeln!(out, "Not listed: {games} games count and {needed} are needed, so {} more.", needed - games)?;
        return Ok(());
    };
    let library = &board.library;
    writeln!(out, "Strata of the library's {} rows", library.rows)?;
    writeln!(out, "{}\n", strata(library, player))?;
    working(&ranking, library, row, out)?;
    if args.phase == Phase::Overall {
        style(boards, library, row, out)?;
    }
    Ok(())
}

fn find(ranking: &Ranking, typed: &str) -> anyhow::Result<PlayerIndex> {
    let names = &ranking.boards.players;
    if let Some(player) = PlayerIndex::find(names, typed) {
        return Ok(player);
    }
    let from_file = ranking.profile.is_none().then(|| directory_of(names));
    let players = from_file.as_ref().unwrap_or(&ranking.games.players);
    if let Some(player) = players.resolve(typed).and_then(|player| PlayerIndex::find(names, &player.name)) {
        return Ok(player);
    }
    let listed = |players: Vec<&Player>| players.iter().map(|player| &player.name).join(", ");
    let (namesakes, alike) = (players.candidates(typed), players.suggestions(typed, SUGGESTIONS));
    if !namesakes.is_empty() {
        bail!("{typed} could be several players: {}", listed(namesakes));
    } else if !alike.is_empty() {
        bail!("there is no player {typed}; did you mean {}?", listed(alike));
    }
    bail!("there is no player {typed}, nor any like it; `xqrank players` lists them")
}

/// A metrics file knows nothing of its players but their names.
fn directory_of(names: &[String]) -> Players {
    let player = |(name, id): (&String, i64)| Player {
        id: PlayerId(id),
        name: name.clone(),
        team: String::new(),
        sex: None,
        games: 0,
        teams: Vec::new(),
        aliases: Vec::new(),
        spellings: Vec::new(),
    };
    Players::new(names.iter().zip(0..).map(player).collect())
}

fn standings(boards: &Boards, player: PlayerIndex) -> Table<'static> {
    let row = |board: Board| {
        let quality = boards.quality(board.phase());
        let standing = match board {
            Board::Quality(_) => quality.rows.iter().find(|r| r.player == player).map(|r| (r.rank, Some(r.quality))),
            Board::Style(style) => boards.style(style).iter().find(|r| r.player == player).map(|r| (r.rank, r.value)),
        };
        let rank = standing.map_or("not listed".into(), |(rank, _)| format!("{rank} of {}", quality.rows.len()));
        let value = standing.and_then(|(_, value)| value);
        vec![board.name().into(), rank.into(), value.into(), quality.library.games_of(player).into()]
    };
    let columns = vec![Column::text("board"), Column::text("rank"), Column::real("value", 6), Column::integer("games")];
    Table { name: "standings", columns, rows: Board::ALL.map(row).into() }
}

fn games(ranking: &Ranking, player: PlayerIndex, out: &mut impl Write) -> io::Result<()> {
    let own = ranking.games.games.iter().filter(|game| game.players.0.contains(&Some(player))).collect_vec();
    let counts = GameCounts::of(own.iter().copied(), &ranking.request.period);
    writeln!(out, "Games\n{:>7}  found", own.len())?;
    let left_out = [
        (counts.outside_period, "outside the dates"),
        (counts.undated, "undated"),
        (counts.set_aside, "from a set position, or excluded by the corrections"),
        (counts.not_analysed, "not analysed yet"),
    ];
    for (games, why) in left_out.into_iter().filter(|(games, _)| *games > 0) {
        writeln!(out, "{:>7}  {why}", -i64::from(games))?;
    }
    let scored = own.iter().filter(|game| ranking.request.period.holds(game.game.date)).filter_map(|game| game.scores);
    let reached = scored.flat_map(|scores| Phase::ALL.into_iter().filter(move |&phase| scores.plies(phase) > 0));
    let reached = reached.counts();
    let of = |phase| reached.get(&phase).copied().unwrap_or(0);
    let (middlegames, endgames) = (of(Phase::Middlegame), of(Phase::Endgame));
    writeln!(out, "{:>7}  scored; {middlegames} reached a middlegame and {endgames} an endgame\n", counts.scored)
}

fn rows(boards: &Boards, phase: Phase, player: PlayerIndex, out: &mut impl Write) -> io::Result<()> {
    let library = &boards.quality(phase).library;
    let (dropped, counted) = (library.dropped_of(player), library.games_of(player));
    writeln!(out, "The {phase} board\n{:>7}  rows", counted + dropped.total())?;
    for (reason, rows) in dropped.iter() {
        writeln!(out, "{:>7}  {}: {}", -i64::from(rows), reason.name(), reason.describe(&boards.rules))?;
    }
    writeln!(out, "{counted:>7}  count\n")
}

fn strata(library: &Library, player: PlayerIndex) -> Table<'static> {
    let columns = vec![
        Column::text("result"),
        Column::text("excitement"),
        Column::real("weight w", 6),
        Column::real("library mean", 6),
        Column::integer("games"),
        Column::real("own mean", 6),
        Column::real("w x (own - library)", 6),
    ];
    let rows = library.strata.iter().zip(library.strata_of(player)).map(|(stratum, own)| {
        vec![
            if stratum.drawn { "draw" } else { "decisive" }.into(),
            excitement_range(stratum).into(),
            stratum.weight.into(),
            stratum.library.mean().into(),
            own.games.into(),
            own.mean().into(),
            stratum.lead(&own).into(),
        ]
    });
    Table { name: "strata", columns, rows: rows.collect() }
}

fn excitement_range(stratum: &Stratum) -> String {
    match (stratum.above, stratum.up_to) {
        (None, None) => "any".into(),
        (None, Some(most)) => format!("up to {most:.2}"),
        (Some(least), None) => format!("over {least:.2}"),
        (Some(least), Some(most)) => format!("over {least:.2}, to {most:.2}"),
    }
}

fn working(ranking: &Ranking, library: &Library, row: &QualityRow, out: &mut impl Write) -> io::Result<()> {
    let rules = &ranking.boards.rules;
    let own = library.strata_of(row.player);
    let played =
        library.strata.iter().zip(&own).filter_map(|(stratum, own)| Some((stratum.weight, stratum.lead(own)?)));
    let (weight, lead) = played.fold((0.0, 0.0), |sums, (weight, lead)| (sums.0 + weight, sums.1 + lead));
    let (mu, mu_x) = (library.mean_score, library.mean_excitement);
    let (n, prior, factor) = (row.games, rules.prior_games, rules.excitement_weight);
    let QualityRow { raw_mean, adjusted, shrunk, excitement_term: term, quality, mean_excitement, .. } = *row;

    writeln!(out, "From scores to quality")?;
    step(out, "raw mean", raw_mean, &format!("of {n} scores; the library's mean is {mu:.6}"))?;
    step(out, "adjusted", adjusted, &format!("= {mu:.6} + ({lead:.6}) / {weight:.6}, summed over the strata played"))?;
    step(out, "shrunk", shrunk, &format!("= ({n} x {adjusted:.6} + {prior} x {mu:.6}) / ({n} + {prior})"))?;
    let trust = format!("{n} / ({n} + {prior})");
    step(out, "excitement term", term, &format!("= {factor} x {trust} x ({mean_excitement:.6} - {mu_x:.6})"))?;
    step(out, "quality", quality, &format!("= shrunk + excitement term: rank {}", row.rank))?;
    let plausible = row.plausible.rounded(3);
    let ranks = format!("ranks {} to {}", plausible.best_rank, plausible.worst_rank);
    writeln!(out, "  95% interval     {:.3} to {:.3}, {ranks}", plausible.low, plausible.high)?;

    let Some(rating) = row.rating else { return writeln!(out, "  residual         none: no rating") };
    let band = rules.band(rating);
    let estimate = if ranking.ratings_are_estimates() { " (an estimate)" } else { "" };
    writeln!(out, "  rating           {rating}{estimate}, in the band from {} to under {}", band.start, band.end)?;
    match row.residual.zip(row.band_level) {
        Some((residual, level)) => {
            step(out, "band level", level, "the games-weighted mean of adjusted over the band's listed players")?;
            step(out, "residual", residual, &format!("= {trust} x ({adjusted:.6} - {level:.6})"))
        }
        None => writeln!(out, "  residual         none: no other listed player is in this band"),
    }
}

fn style(boards: &Boards, library: &Library, row: &QualityRow, out: &mut impl Write) -> io::Result<()> {
    let (n, prior, own, mu_x) = (row.games, boards.rules.prior_games, row.mean_excitement, library.mean_excitement);
    let name = |style| Board::Style(style).name();
    writeln!(out, "\nStyle")?;
    let shrinkage = format!("= ({n} x {own:.6} + {prior} x {mu_x:.6}) / ({n} + {prior})");
    step(out, name(Style::Excitement), row.shrunk_excitement, &shrinkage)?;
    let spread = format!("the sample standard deviation of the excitement of {n} games");
    row.volatility.map_or(Ok(()), |volatility| step(out, name(Style::Volatility), volatility, &spread))
}

fn step(out: &mut impl Write, name: &str, value: f64, how: &str) -> io::Result<()> {
    writeln!(out, "  {name:<16}{value:>9.6}  {how}")
}
