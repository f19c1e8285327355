//! `xqrank validate`.

use std::io::{self, Write};

use anyhow::{Context as _, ensure};

use super::{Context, rank};
use crate::boards::{Agreement, Validity};
use crate::output::{Cell, Column, Table};
use crate::scoring::Phase;
use crate::store::Store;
use crate::terminal::plain;

const EXAMPLES: &str = "\
Examples:
  xqrank validate
  xqrank validate --min-games 30 --json";
const FEWEST_PLAYERS: usize = 3;
/// From here, a board's spread is mostly real differences between players.
const GOOD_RELIABILITY: f64 = 0.7;
const KEY: &str = "\
reliability  how well two random halves of the games agree on the players, stepped up to the whole
validity     rank correlation of one half's figure with strength fitted from the other half's results
mean, board  of the players' plain means; of the value that the board ranks by";

/// Measure how far the boards can be trusted at this budget
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Board options (by default as in the last ranking)")]
    settings: rank::Settings,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let ranking = args.settings.ranking(context, None)?;
    let profile = ranking.profile.as_ref().context("validate needs a store")?;
    let (listed, needed) = (ranking.boards.quality(Phase::Overall).rows.len(), ranking.boards.rules.min_games);
    ensure!(
        listed >= FEWEST_PLAYERS,
        "correlations need at least {FEWEST_PLAYERS} listed players, and {listed} have {needed} games: \
         analyse more games, or lower --min-games"
    );
    let report = Validity::measure(&Store::open(&context.store)?, profile, &ranking)?;
    let out = &mut io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?);
    }
    writeln!(out, "Profile: {}", plain(&profile.profile.to_string()))?;
    writeln!(out, "Games: {}; figures are means over {} random splits into halves\n", report.games, report.splits)?;
    writeln!(out, "{}\n\n{KEY}\n", table(&report, listed))?;
    let figures = [
        ("strength's agreement with itself across halves", report.strength_agreement),
        ("correlation of excitement with the game score", report.excitement_with_score),
        ("standard deviation of quality", report.quality_spread),
        ("standard deviation of the excitement term", report.excitement_term_spread),
        ("rank agreement with and without the term", report.agreement_without_term),
    ];
    for (name, figure) in figures {
        writeln!(out, "{name:<48}{:>6}", figure.map_or("none".into(), |figure| format!("{figure:.3}")))?;
    }
    // The usual standard error of a correlation near zero.
    let noise = 1.0 / (listed as f64 - 1.0).sqrt();
    writeln!(out, "\nWith {listed} players, chance alone often moves a correlation by {noise:.2}.")?;
    Ok(writeln!(out, "{}", verdict(report.boards[0].plain.reliability))?)
}

fn table(report: &Validity, listed: usize) -> Table<'static> {
    let figures = ["reliability: mean", "board", "validity: mean", "board"].map(|name| Column::real(name, 2));
    let columns = [Column::text("measure"), Column::integer("players")].into_iter().chain(figures).collect();
    let row = |name: &'static str, players: usize, plain: Agreement, ranked: Option<Agreement>| -> Vec<Cell> {
        let (reliability, validity) = ranked.map_or((None, None), |ranked| (ranked.reliability, ranked.validity));
        let figures = [plain.reliability, reliability, plain.validity, validity].map(Cell::from);
        [name.into(), players.into()].into_iter().chain(figures).collect()
    };
    let boards = report.boards.iter().map(|board| row(board.board, board.players, board.plain, Some(board.ranked)));
    let rows = boards.chain([row("Lichess accuracy", listed, report.lichess_accuracy, None)]).collect();
    Table { name: "validity", columns, rows }
}

fn verdict(reliability: Option<f64>) -> String {
    match reliability {
        Some(GOOD_RELIABILITY..) => format!("The overall board is reliable: it reaches {GOOD_RELIABILITY}."),
        Some(reliability @ 0.1..) => {
            let odds = |share: f64| share / (1.0 - share);
            let times = odds(GOOD_RELIABILITY) / odds(reliability);
            format!(
                "The overall board is below a reliability of {GOOD_RELIABILITY}: raise --effort, or get {times:.1} \
                 times the games for each player."
            )
        }
        _ => "The overall board does not tell these players apart: raise --effort, or add games.".into(),
    }
}
