//! `xqrank review`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use encoding_rs::Encoding;
use xiangqi::notation::Notation;

use super::Context;
use super::analyze::ProfileOptions;
use crate::boards::Request;
use crate::identity::GameId;
use crate::output::atomic;
use crate::records::{self, Record};
use crate::review::Review;
use crate::store::{Store, StoreError};
use crate::{site, terminal};

const EXAMPLES: &str = "\
Examples:
  xqrank review game.xqf                        any record file; no store is needed
  xqrank review round.pgn --game 3 --effort deep
  xqrank review 1f0c9a52d3b7e846                a stored game, as the boards scored it
  xqrank review game.pgn --html game.html --pgn annotated.pgn";

/// Go through one game move by move
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record file, or the id of a stored game
    #[arg(value_name = "FILE|GAME_ID")]
    subject: PathBuf,
    /// Which game of the file [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The file's encoding, such as gbk or big5 [default: detected]
    #[arg(long, value_name = "E", value_parser = records::parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// How moves are written in the terminal and in PGN
    #[arg(long, value_enum, default_value_t = Moves::Chinese)]
    notation: Moves,
    /// Also write annotated PGN
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Also write one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    page: super::site::Options,
    #[command(flatten)]
    profile: ProfileOptions,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Moves {
    Chinese,
    Traditional,
    Wxf,
    Iccs,
}

impl From<Moves> for Notation {
    fn from(moves: Moves) -> Self {
        match moves {
            Moves::Chinese => Self::Simplified,
            Moves::Traditional => Self::Traditional,
            Moves::Wxf => Self::Wxf,
            Moves::Iccs => Self::Iccs,
        }
    }
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let source = args.subject.canonicalize().ok();
    for output in [&args.pgn, &args.html].into_iter().flatten() {
        let is_source = source.is_some() && output.canonicalize().ok() == source;
        ensure!(!is_source, "{} is the file being reviewed; write to another", output.display());
    }
    ensure!(args.pgn.is_none() || args.pgn != args.html, "--pgn and --html name the same file");

    let id = args.subject.to_str().and_then(|text| text.parse().ok()).filter(|_| source.is_none());
    let review = match id {
        Some(id) => review_stored(context, id, &args.profile)?,
        None => analyse(context, read_game(&args.subject, args.game, args.encoding)?, &args.profile)?,
    };

    // The files come first, as the reader of standard output may go away.
    if let Some(path) = &args.pgn {
        let mut text = Vec::new();
        review.write_pgn(&mut text, args.notation.into())?;
        atomic::write(path, &text)?;
    }
    if let Some(path) = &args.html {
        atomic::write(path, site::review_page(&review, &args.page.settings(context)).as_bytes())?;
    }
    Ok(review.write_text(io::stdout().lock(), args.notation.into())?)
}

fn analyse(context: &Context, record: Record, options: &ProfileOptions) -> anyhow::Result<Review> {
    ensure!(!record.game.moves().is_empty(), "the game has no moves to review");
    let (analysis, calibration, profile) = options.analyse_one(context, &record.game)?;
    Ok(Review::new(record, analysis, calibration, profile))
}

/// Uses the analysis behind the live boards, unless there is none or the options ask for another.
fn review_stored(context: &Context, id: GameId, options: &ProfileOptions) -> anyhow::Result<Review> {
    let store = Store::open(&context.store)?;
    let game =
        store.game(id)?.with_context(|| format!("there is no game {id}: `xqrank export games` lists the ids"))?;
    let record = game.to_record(&store.players()?)?;
    let live = match store.board_profile(Request::last(&store, &context.config.boards)?.profile.as_deref()) {
        Err(StoreError::NothingAnalysed) => None,
        found => Some(found?),
    };
    if let Some(stored) = live.filter(|_| !options.is_given())
        && let Some(analysis) = store.analysis(stored.key, game.row.line, &record.game)?
    {
        return Ok(Review::new(record, analysis, stored.calibration, stored.profile));
    }
    analyse(context, record, options)
}

fn read_game(path: &Path, wanted: Option<NonZeroUsize>, encoding: Option<&'static Encoding>) -> anyhow::Result<Record> {
    let name = path.display();
    let games = records::read_path(path, encoding).with_context(|| format!("cannot read {name}"))?;
    let (count, number) = (games.len(), wanted.map_or(1, NonZeroUsize::get));
    ensure!(count > 0, "{name} holds no game in a known format");
    if count > 1 && wanted.is_none() {
        let note = format!("{name} has {count} games; this is the first, and --game N chooses another");
        writeln!(io::stderr(), "{}", terminal::plain(&note))?;
    }
    let plural = if count == 1 { "" } else { "s" };
    let game =
        games.into_iter().nth(number - 1).with_context(|| format!("{name} has {count} game{plural}, not {number}"))?;
    game.map_err(|reject| anyhow::anyhow!("{name}, game {number}, {reject}"))
}
