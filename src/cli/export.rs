//! `xqrank export`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::error::ErrorKind;

use super::{Context, rank};
use crate::boards::{Board, Style};
use crate::export::{self, Headings, store_tables};
use crate::output::{Format, Output, write_workbook};
use crate::ratings::{self, ExportTable};
use crate::scoring::Phase;
use crate::store::Store;

const EXAMPLES: &str = "\
Examples:
  xqrank export overall                               the main board, as CSV
  xqrank export endgame --year 2010 --min-games 10    one phase for one year
  xqrank export boards --lang zh -o boards.xlsx       a workbook of all six boards
  xqrank export metrics -o metrics.parquet
  xqrank export games --format pgn -o games.pgn
  xqrank export rating-ledger --player 吕钦           every rated game, with its working";

/// Write a table or a board, publishing nothing
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to write
    table: Name,
    /// The format [default: by the extension of -o, or else csv]
    #[arg(long)]
    format: Option<FormatName>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The language of a board's headings [default: en]
    #[arg(long)]
    lang: Option<Headings>,
    #[command(flatten, next_help_heading = "Board options (by default as in the last ranking)")]
    source: rank::Source,
    #[command(flatten)]
    settings: rank::Settings,
    #[command(flatten)]
    rating_options: ratings::ExportOptions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Name {
    /// Every stored game
    Games,
    /// Every analysed move
    Moves,
    /// The rows behind the boards: one for each game, side and phase
    Metrics,
    /// The records that could not be read
    Rejects,
    /// The quality board of whole games
    Overall,
    /// The quality board of openings
    Opening,
    /// The quality board of middlegames
    Middlegame,
    /// The quality board of endgames
    Endgame,
    /// The style board of mean excitement
    Excitement,
    /// The style board of how much excitement varies
    Volatility,
    /// All six boards, as one workbook
    Boards,
    /// One month's rating list
    Ratings,
    /// Each player's rating, month by month
    RatingHistory,
    /// The working of each rated game
    RatingLedger,
    /// The rated events, and why any was refused
    RatingEvents,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormatName {
    Csv,
    Json,
    Parquet,
    Xlsx,
    Pgn,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let format = args.format().unwrap_or_else(|why| clap::Error::raw(ErrorKind::ArgumentConflict, why + "\n").exit());
    let output = || Output::open(args.output.as_deref());
    let ranking = |shown: &[Board]| {
        let ranking = args.settings.ranking(context, args.source.metrics.as_deref())?;
        for &board in shown.iter().filter(|board| ranking.boards.quality(board.phase()).rows.is_empty()) {
            writeln!(io::stderr(), "{}", rank::report::nobody_listed(&ranking.boards, board))?;
        }
        anyhow::Ok(ranking)
    };
    let headings = args.lang.unwrap_or_default();
    match (args.table, args.table.board(), format) {
        (_, Some(board), Some(format)) => {
            export::board_table(&ranking(&[board])?, board, headings).write(format, output()?)?
        }
        (Name::Boards, ..) => {
            let (ranking, mut out) = (ranking(&Board::ALL)?, output()?);
            write_workbook(&Board::ALL.map(|board| export::board_table(&ranking, board, headings)), &mut out)?;
            out.finish()?;
        }
        _ => store_table(&Store::open(&context.store)?, &args, format)?,
    }
    Ok(())
}

fn store_table(store: &Store, args: &Args, format: Option<Format>) -> anyhow::Result<()> {
    let period = args.settings.period()?;
    let profile = || store.board_profile(args.settings.profile.as_deref());
    let mut out = Output::open(args.output.as_deref())?;
    if let Some((table, format)) = args.table.rating_table().zip(format) {
        return ratings::export(store, table, &args.rating_options, format, out).map_err(|error| match error {
            ratings::Error::Io(error) => error.into(),
            other => other.into(),
        });
    }
    let written = match (args.table, format) {
        (_, None) => store_tables::games_as_pgn(store, &period, &mut out),
        (Name::Games, Some(format)) => store_tables::games(store, &period, format, &mut out),
        (Name::Moves, Some(format)) => store_tables::moves(store, &profile()?, &period, format, &mut out),
        (Name::Metrics, Some(format)) => store_tables::metrics(store, &profile()?, &period, format, &mut out),
        (_, Some(format)) => store_tables::rejects(store, format, &mut out),
    };
    match written {
        Ok(()) => Ok(out.finish()?),
        // Unwrapped, so that a closed pipe is known for one.
        Err(store_tables::Error::Io(error)) => Err(error.into()),
        Err(error) => Err(error.into()),
    }
}

impl Args {
    /// The format of the table, `None` for PGN, or why the arguments do not go together.
    fn format(&self) -> Result<Option<Format>, String> {
        let others = [("--lang", self.lang.is_some()), ("--metrics", self.source.metrics.is_some())];
        let mut given = self.settings.given().into_iter().chain(others).filter(|(_, is_given)| *is_given);
        if let Some((option, _)) = given.find(|(option, _)| !self.table.takes(option)) {
            return Err(format!("{option} does not apply to this table"));
        }
        if self.rating_options.is_set() && self.table.rating_table().is_none() {
            return Err("the options of the rating tables do not apply to this table".into());
        }
        let extension = self.output.as_deref().and_then(Path::extension).and_then(|extension| extension.to_str());
        let by_extension = extension.and_then(|extension| FormatName::from_str(extension, true).ok());
        let usual = if self.table == Name::Boards { FormatName::Xlsx } else { FormatName::Csv };
        let to_terminal = self.output.is_none() && io::stdout().is_terminal();
        match self.format.or(by_extension).unwrap_or(usual) {
            FormatName::Pgn if self.table == Name::Games => Ok(None),
            FormatName::Pgn => Err("only `games` can be written as pgn".into()),
            name if self.table == Name::Boards && name != FormatName::Xlsx => {
                Err("`boards` is a workbook: use --format xlsx, or name one board, such as `overall`".into())
            }
            FormatName::Parquet | FormatName::Xlsx if to_terminal => {
                Err("this format is not text: name a file with -o".into())
            }
            FormatName::Csv => Ok(Some(Format::Csv)),
            FormatName::Json => Ok(Some(Format::Json)),
            FormatName::Parquet => Ok(Some(Format::Parquet)),
            FormatName::Xlsx => Ok(Some(Format::Xlsx)),
        }
    }
}

impl Name {
    fn board(self) -> Option<Board> {
        match self {
            Self::Overall => Some(Board::Quality(Phase::Overall)),
            Self::Opening => Some(Board::Quality(Phase::Opening)),
            Self::Middlegame => Some(Board::Quality(Phase::Middlegame)),
            Self::Endgame => Some(Board::Quality(Phase::Endgame)),
            Self::Excitement => Some(Board::Style(Style::Excitement)),
            Self::Volatility => Some(Board::Style(Style::Volatility)),
            _ => None,
        }
    }

    fn rating_table(self) -> Option<ExportTable> {
        match self {
            Self::Ratings => Some(ExportTable::List),
            Self::RatingHistory => Some(ExportTable::History),
            Self::RatingLedger => Some(ExportTable::Ledger),
            Self::RatingEvents => Some(ExportTable::Events),
            _ => None,
        }
    }

    fn takes(self, option: &str) -> bool {
        match self {
            Self::Games => matches!(option, "--since" | "--until" | "--year"),
            Self::Moves | Self::Metrics => matches!(option, "--since" | "--until" | "--year" | "--profile"),
            _ => self == Self::Boards || self.board().is_some(),
        }
    }
}
