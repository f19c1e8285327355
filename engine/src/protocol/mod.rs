//! The engine's UCI and UCCI front end. Ranks are 0-9 in both.

mod command;

use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use xiangqi::{Game, Move};

use self::command::{Command, CommandError, Dialect, Go};
use crate::{Report, Searcher};

const LARGEST_HASH: usize = 4096;

/// A command, and the flag that stops it if it is a search.
type Order = (Result<Command, CommandError>, Arc<AtomicBool>);

/// Answers the commands of `input` until `quit` or its end. The first command chooses the protocol.
pub fn serve(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Output(Mutex::new(output));
    let running = AtomicUsize::new(0);
    let (orders, inbox) = mpsc::channel();
    std::thread::scope(|scope| {
        let session = scope.spawn(|| Session::new(&output, &running).run(inbox));
        let read = listen(input, &output, &running, orders);
        session.join().expect("the search does not panic").and(read)
    })
}

/// Passes commands on in order, except those that must be heard during a search.
fn listen(
    input: impl BufRead,
    output: &Output<impl Write>,
    running: &AtomicUsize,
    orders: mpsc::Sender<Order>,
) -> io::Result<()> {
    let mut stop = Arc::new(AtomicBool::new(false));
    let mut is_endless = false;
    for line in input.split(b'\n') {
        let Some(command) = Command::parse(&String::from_utf8_lossy(&line?)).transpose() else { continue };
        let is_last = matches!(command, Ok(Command::Quit));
        match &command {
            Ok(Command::IsReady) if running.load(Ordering::SeqCst) > 0 => {
                output.say("readyok")?;
                continue;
            }
            Ok(Command::Stop | Command::Quit) => std::mem::take(&mut stop).store(true, Ordering::Relaxed),
            Ok(Command::Go(go)) => {
                running.fetch_add(1, Ordering::SeqCst);
                is_endless |= go.is_endless();
            }
            _ => {}
        }
        if orders.send((command, stop.clone())).is_err() || is_last {
            break;
        }
    }
    // A script that pipes in a limited search wants its answer; an endless one would outlive its client.
    stop.store(is_endless, Ordering::Relaxed);
    Ok(())
}

struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    fn say(&self, lines: &str) -> io::Result<()> {
        let mut output = self.0.lock().expect("writing does not panic");
        output.write_all(format!("{lines}\n").as_bytes())?;
        output.flush()
    }
}

struct Session<'a, W> {
    output: &'a Output<W>,
    /// The searches that were ordered and are not yet answered.
    running: &'a AtomicUsize,
    searcher: Searcher,
    dialect: Dialect,
    clock_unit: Duration,
    /// `None` after a bad position, so that an earlier one is never searched in its place.
    game: Option<Game>,
    banned: Vec<Move>,
}

impl<'a, W: Write> Session<'a, W> {
    fn new(output: &'a Output<W>, running: &'a AtomicUsize) -> Self {
        let (dialect, clock_unit, game) = (Dialect::Uci, Duration::from_millis(1), Some(Game::default()));
        Self { output, running, searcher: Searcher::new(), dialect, clock_unit, game, banned: Vec::new() }
    }

    fn run(mut self, inbox: mpsc::Receiver<Order>) -> io::Result<()> {
        for (command, stop) in inbox {
            match command {
                Ok(Command::Hello(dialect)) => self.greet(dialect)?,
                Ok(Command::IsReady) => self.output.say("readyok")?,
                Ok(Command::NewGame) => self.searcher.clear(),
                Ok(Command::Hash { megabytes }) => self.searcher.resize_table(megabytes.min(LARGEST_HASH)),
                Ok(Command::Milliseconds(on)) => self.clock_unit = Duration::from_millis(if on { 1 } else { 1000 }),
                Ok(Command::Position(game)) => (self.game, self.banned) = (Some(*game), Vec::new()),
                Ok(Command::Ban(moves)) => self.banned = moves,
                Ok(Command::Go(go)) => self.go(go, stop)?,
                Ok(Command::Quit) if self.dialect == Dialect::Ucci => self.output.say("bye")?,
                Ok(Command::Stop | Command::Quit) => {}
                Err(error) => self.complain(&error)?,
            }
        }
        Ok(())
    }

    fn greet(&mut self, dialect: Dialect) -> io::Result<()> {
        self.dialect = dialect;
        let hash = format!("type spin default {} min 1 max {LARGEST_HASH}", Searcher::DEFAULT_MEGABYTES);
        let options = match dialect {
            Dialect::Uci => format!("option name Hash {hash}\nuciok"),
            Dialect::Ucci => {
                self.clock_unit = Duration::from_secs(1);
                format!(
                    "option hashsize {hash}\noption usemillisec type check default false\noption newgame type button\nucciok"
                )
            }
        };
        self.output.say(&format!("id name {}\nid author the xqrank project\n{options}", crate::identity()))
    }

    fn complain(&mut self, error: &CommandError) -> io::Result<()> {
        if matches!(error, CommandError::Fen(_) | CommandError::Move(_) | CommandError::Illegal(..)) {
            self.game = None;
        }
        let keyword = if self.dialect == Dialect::Uci { "string" } else { "message" };
        self.output.say(&format!("info {keyword} ERROR: {error}"))
    }

    fn go(&mut self, go: Go, stop: Arc<AtomicBool>) -> io::Result<()> {
        let (dialect, output, started) = (self.dialect, self.output, Instant::now());
        let report = self.game.as_ref().and_then(|game| {
            let mut limits = go.into_limits(game.end().turn(), self.clock_unit);
            limits.stop = Some(stop.clone());
            if !self.banned.is_empty() {
                limits.only = game.end().legal_moves().into_iter().filter(|mv| !self.banned.contains(mv)).collect();
                limits.only.first()?;
            }
            self.searcher.search(game, &limits, |report| {
                if output.say(&info(report, dialect, started)).is_err() {
                    stop.store(true, Ordering::Relaxed);
                }
            })
        });
        self.running.fetch_sub(1, Ordering::SeqCst);
        match (report, dialect) {
            (Some(report), _) => output.say(&format!("{}\nbestmove {}", info(&report, dialect, started), report.best)),
            (None, Dialect::Uci) => output.say("info depth 0 score mate 0\nbestmove (none)"),
            (None, Dialect::Ucci) => output.say("nobestmove"),
        }
    }
}

fn info(report: &Report, dialect: Dialect, started: Instant) -> String {
    /// UCCI has no form for mates; its engines count down from this.
    const UCCI_MATE: i32 = 10_000;
    let score = match (dialect, report.score.mate_plies()) {
        (Dialect::Uci, Some(plies)) => format!("mate {}", (plies + plies.signum()) / 2),
        (Dialect::Uci, None) => format!("cp {}", report.score.centipawns()),
        (Dialect::Ucci, Some(plies)) => (plies.signum() * UCCI_MATE - plies).to_string(),
        (Dialect::Ucci, None) => report.score.centipawns().to_string(),
    };
    let Report { depth, nodes, .. } = report;
    let pv: Vec<String> = report.pv.iter().map(Move::to_string).collect();
    format!("info depth {depth} score {score} nodes {nodes} time {} pv {}", started.elapsed().as_millis(), pv.join(" "))
}
