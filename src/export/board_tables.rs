//! The boards as tables.

use crate::boards::{Board, Boards, Change, QualityRow, RankChanges, Ranking, StyleRow, labels};
use crate::output::{Cell, Column, Table};

const DECIMALS: u8 = 6;
/// An interval does not deserve more, and more would show how platforms differ in the last bit of a logarithm.
const INTERVAL_DECIMALS: u8 = 3;

/// The language of a board's headings.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Headings {
    /// The English column names
    #[default]
    En,
    /// The published Chinese names
    Zh,
}

/// One board with all its columns.
pub fn board_table(ranking: &Ranking, board: Board, headings: Headings) -> Table<'_> {
    let boards = &ranking.boards;
    let (mut columns, mut rows): (_, Vec<_>) = match board {
        Board::Quality(phase) => {
            let rows = &boards.quality(phase).rows;
            (quality_columns(rows), rows.iter().map(|row| quality_cells(row, boards)).collect())
        }
        Board::Style(style) => {
            (style_columns(board), boards.style(style).iter().map(|row| style_cells(row, boards)).collect())
        }
    };
    if let Board::Quality(phase) = board
        && ranking.ratings_are_estimates()
    {
        let note = if headings == Headings::Zh { "估算" } else { "estimate" };
        columns.push(Column::text("rating_note"));
        for (cells, row) in rows.iter_mut().zip(&boards.quality(phase).rows) {
            cells.push(row.rating.map(|_| note).into());
        }
    }
    let translate = |name| if headings == Headings::Zh { labels::chinese(name) } else { name };
    columns.iter_mut().for_each(|column| column.name = translate(column.name));
    Table { name: translate(board.name()), columns, rows }
}

fn quality_columns(rows: &[QualityRow]) -> Vec<Column> {
    let are_whole = rows.iter().filter_map(|row| row.rating).all(|rating| rating.fract() == 0.0);
    vec![
        Column::integer("rank"),
        Column::text("player"),
        Column::real("quality", DECIMALS),
        Column::real("raw_mean", DECIMALS),
        Column::real("residual", DECIMALS),
        Column::integer("games"),
        Column::real("draw_rate", DECIMALS),
        Column::real("errors_per_game", DECIMALS),
        Column::real("mean_plies", DECIMALS),
        Column::real("rating", if are_whole { 0 } else { DECIMALS }),
        Column::real("adjusted", DECIMALS),
        Column::real("shrunk", DECIMALS),
        Column::real("mean_excitement", DECIMALS),
        Column::real("quality_low", INTERVAL_DECIMALS),
        Column::real("quality_high", INTERVAL_DECIMALS),
        Column::integer("rank_best"),
        Column::integer("rank_worst"),
    ]
}

fn quality_cells<'a>(row: &QualityRow, boards: &'a Boards) -> Vec<Cell<'a>> {
    let plausible = row.plausible.rounded(INTERVAL_DECIMALS);
    vec![
        row.rank.into(),
        boards.name(row.player).into(),
        row.quality.into(),
        row.raw_mean.into(),
        row.residual.into(),
        row.games.into(),
        row.draw_rate.into(),
        row.errors_per_game.into(),
        row.mean_plies.into(),
        row.rating.into(),
        row.adjusted.into(),
        row.shrunk.into(),
        row.mean_excitement.into(),
        plausible.low.into(),
        plausible.high.into(),
        plausible.best_rank.into(),
        plausible.worst_rank.into(),
    ]
}

fn style_columns(board: Board) -> Vec<Column> {
    vec![
        Column::integer("rank"),
        Column::text("player"),
        Column::real(board.name(), DECIMALS),
        Column::integer("games"),
        Column::real("mean_excitement", DECIMALS),
    ]
}

fn style_cells<'a>(row: &StyleRow, boards: &'a Boards) -> Vec<Cell<'a>> {
    vec![
        row.rank.into(),
        boards.name(row.player).into(),
        row.value.into(),
        row.games.into(),
        row.mean_excitement.into(),
    ]
}

/// Every listed player's rank now and on the last published boards.
pub(super) fn changes_table<'a>(boards: &'a Boards, changes: &RankChanges) -> Table<'a> {
    let [rank, previous_rank, change] = ["rank", "previous_rank", "change"].map(Column::integer);
    let columns = vec![Column::text("board"), rank, Column::text("player"), previous_rank, change];
    let mut rows = Vec::new();
    for board in Board::ALL {
        for (rank, player) in (1_i32..).zip(boards.order(board)) {
            let name = boards.name(player);
            let gained = if let Change::Moved(gained) = changes.of(board, name) { Some(gained) } else { None };
            let before = gained.map(|gained| rank + gained);
            rows.push(vec![board.name().into(), rank.into(), name.into(), before.into(), gained.into()]);
        }
    }
    Table { name: "rank-changes", columns, rows }
}
