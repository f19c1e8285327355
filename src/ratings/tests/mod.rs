//! Each clause of the rules, on both sides of its threshold. Files go in as text and lists come out as text.

mod events;
mod fide;
mod hero;
mod loading;
mod others;
mod properties;
mod publishing;

use super::book::Book;
use super::notes::Notes;
use super::*;
use crate::identity::Roster;

const TODAY: Month = Month::new(2030, 6);
const HEADINGS: &str = "event,date,round,red,black,result,end_date,minutes\n";

fn month(text: &str) -> Month {
    text.parse().unwrap()
}

/// `times` games with one result, in an event of their own month.
fn games(month: &str, red: &str, black: &str, result: &str, times: usize) -> String {
    format!("Open {month},{month}-10,,{red},{black},{result}\n").repeat(times)
}

/// One list, as a store would keep it.
#[derive(Clone)]
struct Club {
    book: Book,
    notes: String,
}

impl Club {
    /// `roster` has rows of `player,rating,games,peak,birth_year,id,aliases,sex`, which may stop early.
    fn new(system: System, roster: &str) -> Self {
        let book = Book { kind: ListKind::new(system, None).unwrap(), ..Book::default() };
        let mut club = Self { book, notes: String::new() };
        club.set_roster(roster);
        club
    }

    fn set_roster(&mut self, rows: &str) {
        let file = format!("player,rating,games,peak,birth_year,id,aliases,sex\n{rows}");
        self.book.roster = Roster::from_bytes("players.csv", file.as_bytes()).unwrap();
    }

    fn try_run(&mut self, request: Request) -> Result<List, String> {
        let mut book = self.book.clone();
        let (report, _) = book.update(&request, TODAY, Notes::default()).map_err(|error| error.to_string())?;
        self.book = postcard::from_bytes(&postcard::to_stdvec(&book).unwrap()).unwrap();
        self.notes = report.notes.join("\n");
        Ok(report.shown)
    }

    fn try_load(&mut self, name: &str, rows: &str, request: Request) -> Result<List, String> {
        let file = format!("{HEADINGS}{rows}");
        self.try_run(Request { results: vec![Input::Bytes(name, file.as_bytes())], ..request })
    }

    #[track_caller]
    fn load(&mut self, name: &str, rows: &str) -> List {
        self.try_load(name, rows, Request::default()).unwrap()
    }

    #[track_caller]
    fn as_of(&mut self, last: &str) -> List {
        self.try_run(Request { as_of: Some(month(last)), ..Request::default() }).unwrap()
    }

    #[track_caller]
    fn publish(&mut self, last: &str) -> List {
        self.try_run(Request { publish: Some(month(last)), ..Request::default() }).unwrap()
    }

    #[track_caller]
    fn assert_noted(&self, part: &str) {
        assert!(self.notes.contains(part), "no {part:?} in:\n{}", self.notes);
    }
}

/// The last list of these results.
#[track_caller]
fn rated(system: System, roster: &str, rows: &str) -> List {
    Club::new(system, roster).load("results.csv", rows)
}

impl List {
    fn entry(&self, player: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.player == player)
    }

    /// The rating and the mark, such as `2310 new`; `absent` for someone who is not on the list.
    fn of(&self, player: &str) -> String {
        let describe = |entry: &Entry| format!("{} {}", entry.rating, entry.status.as_str()).trim_end().to_owned();
        self.entry(player).map_or("absent".into(), describe)
    }
}
