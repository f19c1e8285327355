//! `xqrank players`.

use std::cmp::Reverse;
use std::io::{self, Write};

use anyhow::Context as _;
use itertools::Itertools;

use super::Context;
use crate::output::{Cell, Column, Format, Output, Table};
use crate::store::{GameId, Player, Players, Store, StoredRecord};
use crate::terminal::{count, plain};

const EXAMPLES: &str = "\
Examples:
  xqrank players                             everyone, and then the open questions
  xqrank players --doubts > doubts.csv       the open questions, as rows for the roster
  xqrank players --copies 3f09c2d17be84a55   the records that were merged into one game";

/// Of a player's other names, the table shows this many.
const SHOWN: usize = 4;

/// List who was recognised, and what needs a decision
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(multiple = false)]
pub struct Args {
    /// Only the open questions, as CSV rows that can be pasted into the roster
    #[arg(long)]
    doubts: bool,
    /// Every spelling of every player, as CSV
    #[arg(long)]
    spellings: bool,
    /// The records of one game, or of every game that has several, as CSV
    #[arg(long, value_name = "GAME_ID")]
    copies: Option<Option<GameId>>,
    /// The records of the games whose copies are evenly divided on the result, as CSV
    #[arg(long)]
    ties: bool,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let store = Store::open(&context.store)?;
    let _snapshot = store.snapshot()?;
    let table = if let Some(id) = args.copies {
        let current = |id| anyhow::Ok(store.game(id)?.with_context(|| format!("no game has the id {id}"))?.row.id);
        records_table(store.records(id.map(current).transpose()?)?)
    } else if args.ties {
        let (ties, mut records) = (store.notices()?.tied_results, store.records(None)?);
        records.retain(|record| ties.binary_search(&record.game).is_ok());
        records_table(records)
    } else if args.spellings {
        spellings_table(&store.players()?)
    } else if args.doubts {
        doubts_table(&store)?
    } else {
        return overview(&store);
    };
    Ok(table.write(Format::Csv, Output::open(None)?)?)
}

fn overview(store: &Store) -> anyhow::Result<()> {
    let (players, doubts, counts) = (store.players()?, doubts_table(store)?, store.counts()?);
    let rows = busiest_first(&players).map(|Player { name, games, team, aliases, spellings, .. }| {
        let aliases =
            aliases.iter().take(SHOWN).map(String::as_str).chain(aliases.get(SHOWN).map(|_| "...")).join(", ");
        vec![name.as_str().into(), (*games).into(), team.as_str().into(), spellings.len().into(), aliases.into()]
    });
    let (text, integer) = (Column::text, Column::integer);
    let columns = vec![text("player"), integer("games"), text("team"), integer("spellings"), text("also known as")];
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{}\n", Table { name: "players", columns, rows: rows.collect() })?;
    let (players, games) = (count(counts.players, "player"), count(counts.games, "game"));
    writeln!(stdout, "{players} in {games}; {} with an unidentified player.", counts.unidentified)?;
    if !doubts.rows.is_empty() {
        writeln!(
            stdout,
            "\nOpen questions. Paste the rows that are right into the roster, and run `import --players`:\n"
        )?;
        for line in String::from_utf8_lossy(&doubts.to_csv()?).trim_start_matches('\u{feff}').lines() {
            writeln!(stdout, "{}", plain(line))?;
        }
    }
    Ok(())
}

fn busiest_first(players: &Players) -> impl Iterator<Item = &Player> {
    players.all().iter().sorted_by_key(|player| (Reverse(player.games), &player.name))
}

fn doubts_table(store: &Store) -> anyhow::Result<Table<'static>> {
    let rows = store.doubts()?.into_iter().map(|doubt| {
        let kind = doubt.kind.as_str().to_owned();
        // A closing semicolon keeps a comma or a slash in an alias from splitting it.
        let aliases = doubt.aliases.join(";");
        let aliases = if aliases.contains([',', '，', '/']) { aliases + ";" } else { aliases };
        [doubt.player, aliases, doubt.team, kind, doubt.evidence].map(Cell::from).to_vec()
    });
    let columns = ["player", "aliases", "team", "question", "evidence"].map(Column::text).to_vec();
    Ok(Table { name: "doubts", columns, rows: rows.collect() })
}

fn spellings_table(players: &Players) -> Table<'static> {
    let rows = busiest_first(players).flat_map(|player| {
        player
            .spellings
            .iter()
            .map(|spelling| vec![player.name.clone().into(), player.games.into(), spelling.clone().into()])
    });
    let columns = vec![Column::text("player"), Column::integer("games"), Column::text("spelling")];
    Table { name: "spellings", columns, rows: rows.collect() }
}

fn records_table(records: Vec<StoredRecord>) -> Table<'static> {
    let rows = records.into_iter().map(|record| {
        let StoredRecord { game, source, number, players: xiangqi::BySide([red, black]), result, date, event, line } =
            record;
        let texts = [game.to_string(), red, black, result.to_string(), date, event, line.moves().join(" "), source];
        texts.map(Cell::from).into_iter().chain([number.into(), line.plies().into()]).collect()
    });
    let texts = ["game_id", "red", "black", "result", "date", "event", "moves", "source"].map(Column::text);
    let columns = texts.into_iter().chain(["game", "plies"].map(Column::integer)).collect();
    Table { name: "copies", columns, rows: rows.collect() }
}
