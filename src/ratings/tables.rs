//! The tables for `export`: any month's list, histories, the game-by-game ledger, and the events.

use std::io;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::book::Book;
use super::eligibility::Admission;
use super::list::{estimate_cell, estimate_column, extra_columns, rating_cell, rating_column};
use super::people::{Account, Register};
use super::points::Points;
use super::replay::Replay;
use super::stage::Stage;
use super::stored::latest_book;
use super::{Error, Filter, List, ListKind, Month, Pace, System};
use crate::identity::fold;
use crate::output::{Cell, Column, Format, Output, RowWriter};
use crate::store::Store;

/// A table about a rating list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportTable {
    /// One month's list.
    List,
    /// Each player's rating, month by month.
    History,
    /// Each game's working for each player.
    Ledger,
    /// Each event, and why it was refused if it was.
    Events,
}

/// Which list, month and players to export.
#[derive(Debug, Default, Clone, PartialEq, clap::Args)]
#[command(next_help_heading = "Rating tables")]
pub struct ExportOptions {
    /// The rating system [default: hero]
    #[arg(long, value_enum)]
    pub system: Option<System>,
    /// Which of FIDE's lists [default: standard]
    #[arg(long, value_enum)]
    pub list: Option<Pace>,
    /// Only this month [default: the latest list; every month of the other tables]
    #[arg(long, value_name = "YYYY-MM", visible_alias = "as-of")]
    pub month: Option<Month>,
    /// Only this player, by name, alias or id
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Which players.
    #[command(flatten)]
    pub filter: Filter,
}

impl ExportOptions {
    /// Whether any of the options was given.
    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }
}

/// Writes a table of the list that was computed last, and finishes `out`.
pub fn export(
    store: &Store,
    table: ExportTable,
    options: &ExportOptions,
    format: Format,
    out: Output,
) -> Result<(), Error> {
    let kind = ListKind::new(options.system.unwrap_or_default(), options.list)?;
    let mut book = latest_book(store, kind)?.ok_or(Error::NoResults(kind))?;
    let draft = book.redraft()?;
    let export = Export { book: &book, month: options.month, chosen: choose(&book, &draft, options)? };
    let replay = book.replay(&draft);
    match table {
        ExportTable::List => Ok(export.list(replay, options).table().write(format, out)?),
        ExportTable::History => {
            export.stream("rating-history", export.history_columns(), Export::history, replay, format, out)
        }
        ExportTable::Ledger => {
            export.stream("rating-ledger", export.ledger_columns(), Export::ledger, replay, format, out)
        }
        ExportTable::Events => {
            export.stream("rating-events", export.event_columns(), Export::events, replay, format, out)
        }
    }
}

/// The accounts that the options pick, with those that were merged into them; `None` for all.
fn choose(book: &Book, draft: &Stage, options: &ExportOptions) -> Result<Option<FxHashSet<Account>>, Error> {
    if options.player.is_none() && options.filter == Filter::default() {
        return Ok(None);
    }
    let mut register = Register::default();
    book.published.iter().chain([draft]).for_each(|stage| register.apply(&stage.changes));
    let named = |matches: &dyn Fn(&str) -> bool| -> FxHashSet<Account> {
        let everyone = (0..).map(Account).zip(&register.people);
        let found = everyone.filter(|(_, p)| {
            [&p.name, &p.spelling].into_iter().chain(&p.id).chain(&p.aliases).any(|name| matches(&fold(name)))
        });
        found.map(|(account, _)| register.current(account)).collect()
    };
    let mut chosen: FxHashSet<Account> = register.open_accounts().map(|(account, _)| account).collect();
    if let Some(typed) = &options.player {
        let key = fold(typed);
        chosen = named(&|name| name == key);
        if chosen.is_empty() {
            let alike =
                named(&|name| name.contains(&key)).into_iter().map(|account| register.name(account)).sorted().take(5);
            let hint = Some(alike.collect_vec().join(", ")).filter(|names| !names.is_empty());
            return Err(Error::UnknownPlayer(
                typed.clone(),
                hint.map(|names| format!("; try {names}")).unwrap_or_default(),
            ));
        }
    }
    if let Some(part) = options.filter.search.as_deref().map(fold) {
        chosen = &chosen & &named(&|name| name.contains(&part));
    }
    chosen.retain(|account| options.filter.sex.is_none_or(|sex| register.people[account.index()].sex == Some(sex)));
    let accounts = (0..register.people.len() as u32).map(Account);
    Ok(Some(accounts.filter(|&account| chosen.contains(&register.current(account))).collect()))
}

struct Export<'a> {
    book: &'a Book,
    month: Option<Month>,
    chosen: Option<FxHashSet<Account>>,
}

type WriteRow<'w> = &'w mut dyn FnMut(Vec<Cell>) -> io::Result<()>;
/// Writes the rows of the month just rated.
type MonthWriter<'a> = fn(&Export<'a>, &Replay<'a>, WriteRow) -> io::Result<()>;

impl<'a> Export<'a> {
    fn includes(&self, account: Account) -> bool {
        self.chosen.as_ref().is_none_or(|chosen| chosen.contains(&account))
    }

    fn decimals(&self) -> u8 {
        self.book.kind.system.decimals()
    }

    fn list(&self, mut replay: Replay, options: &ExportOptions) -> List {
        let month = self.month.unwrap_or(self.book.latest);
        replay.run_to(month);
        let everyone = List { month, ..replay.list(self.book.is_estimate) };
        if options.player.is_none() {
            return everyone.filtered(&options.filter);
        }
        let chosen = replay.register.open_accounts().filter(|(account, _)| self.includes(*account));
        let names: FxHashSet<&str> = chosen.map(|(_, person)| person.name.as_str()).collect();
        let mut list = everyone.filtered(&Filter { search: Some(String::new()), ..options.filter });
        list.entries.retain(|entry| names.contains(entry.player.as_str()));
        list
    }

    fn stream(
        &self,
        name: &str,
        columns: Vec<Column>,
        write_month: MonthWriter<'a>,
        mut replay: Replay<'a>,
        format: Format,
        mut out: Output,
    ) -> Result<(), Error> {
        let mut writer = RowWriter::new(name, &columns, format, &mut out)?;
        if let Some(month) = self.month {
            replay.run_to(month + -1);
        }
        loop {
            replay.ledger.lines = Some(Vec::new());
            if !replay.advance(self.month.unwrap_or(self.book.latest)) {
                break;
            }
            write_month(self, &replay, &mut |mut row| {
                row.extend(estimate_cell(self.book.is_estimate));
                writer.row(&row)
            })?;
        }
        writer.finish()?;
        Ok(out.finish()?)
    }

    fn history_columns(&self) -> Vec<Column> {
        let columns = [
            Column::text("month"),
            Column::text("player"),
            Column::real("base", 2),
            Column::real("sum", 2),
            rating_column("rating", self.decimals()),
            rating_column("change", self.decimals()),
            Column::integer("games"),
            Column::text("status"),
        ];
        columns.into_iter().chain(extra_columns(self.book.kind.system, self.book.is_estimate)).collect()
    }

    fn history(&self, replay: &Replay<'a>, write: WriteRow) -> io::Result<()> {
        let month = replay.month.to_string();
        let points = replay.points().filter(|(account, _)| self.includes(*account));
        for (account, point) in points.sorted_by_key(|(account, _)| replay.register.name(*account)) {
            let cells = [
                month.as_str().into(),
                replay.register.name(account).into(),
                point.base.into(),
                point.sum.into(),
                rating_cell(Some(point.rating), self.decimals()),
                rating_cell(point.change, self.decimals()),
                point.games.into(),
                point.status.as_str().into(),
            ];
            write(cells.into_iter().chain(point.deviation.map(Cell::from)).collect())?;
        }
        Ok(())
    }

    fn ledger_columns(&self) -> Vec<Column> {
        let is_glicko = self.book.kind.system == System::Glicko2;
        let texts = ["month", "player", "event", "date", "round", "side", "opponent"].map(Column::text);
        let working = [
            rating_column("rating", self.decimals()),
            rating_column("opponent_rating", self.decimals()),
            Column::real("score", 1),
            Column::real("expected", 6),
            rating_column("k", if is_glicko { 4 } else { 0 }),
            Column::real("change", if is_glicko { 4 } else { 2 }),
            Column::text("note"),
        ];
        texts.into_iter().chain(working).chain(estimate_column(self.book.is_estimate)).collect()
    }

    fn ledger(&self, replay: &Replay<'a>, write: WriteRow) -> io::Result<()> {
        let month = replay.month.to_string();
        let name = |account| replay.register.name(account);
        let lines = replay.ledger.lines.iter().flatten().filter(|(seat, _)| self.includes(seat.player()));
        for (seat, working) in lines.sorted_by_key(|(seat, _)| (name(seat.player()), seat.game.day)) {
            let [own, other] = working.ratings.map(|rating| rating_cell(rating.map(Points::to_f64), self.decimals()));
            write(vec![
                month.as_str().into(),
                name(seat.player()).into(),
                replay.event_name(seat.game.event as usize).into(),
                seat.game.day.to_string().into(),
                self.book.results.rounds[seat.game.round as usize].as_str().into(),
                ["red", "black"][seat.side].into(),
                name(seat.opponent()).into(),
                own,
                other,
                seat.score().into(),
                working.expected.into(),
                rating_cell(working.k, u8::from(self.book.kind.system == System::Glicko2)),
                working.change.into(),
                working.note.into(),
            ])?;
        }
        Ok(())
    }

    fn event_columns(&self) -> Vec<Column> {
        let [month, event, end, status, reason] = ["month", "event", "end_date", "status", "reason"].map(Column::text);
        let columns = [month, event, end, Column::integer("games"), status, reason];
        columns.into_iter().chain(estimate_column(self.book.is_estimate)).collect()
    }

    fn events(&self, replay: &Replay<'a>, write: WriteRow) -> io::Result<()> {
        replay.events().try_for_each(|(event, games)| {
            let (status, reason) = match &replay.admissions[event] {
                Admission::Refused(reason) => ("refused", reason.as_str()),
                _ => ("counted", ""),
            };
            let (month, end) = (replay.month.to_string(), replay.stage.events[event].end.to_string());
            write(vec![
                month.into(),
                replay.event_name(event).into(),
                end.into(),
                games.into(),
                status.into(),
                reason.into(),
            ])
        })
    }
}
