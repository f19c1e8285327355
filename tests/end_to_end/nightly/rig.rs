//! Games, background commands and scripted engines for the tests of analysis.

use std::fmt::Write;
use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;
use xiangqi::Game;

use crate::support::Sandbox;

/// Generous, because the machine may be busy. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// One random game of 24 plies for each seed, between four bots, with this result and date.
pub fn games(seeds: std::ops::Range<u64>, result: &str, date: &str) -> String {
    let mut pgn = String::new();
    for seed in seeds {
        let (mut random, mut game) = (fastrand::Rng::with_seed(seed), Game::default());
        while game.moves().len() < 24 {
            match random.choice(game.end().legal_moves()) {
                Some(mv) => game.push(mv).unwrap(),
                None => game = Game::default(),
            }
        }
        let [red, black] = [seed, seed + 1].map(|index| ["Alpha", "Bravo", "Delta", "Kilo"][index as usize % 4]);
        let moves = itertools::join(game.moves(), " ");
        let tags = format!("[Red \"{red} Bot\"]\n[Black \"{black} Bot\"]\n[Date \"{date}\"]\n[Result \"{result}\"]");
        writeln!(pgn, "[Event \"Game {seed}\"]\n{tags}\n[Format \"ICCS\"]\n\n{moves} {result}\n").unwrap();
    }
    pgn
}

/// A sandbox whose store holds this many games, from `games.pgn`.
pub fn library(size: u64) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", games(0..size, "1-0", "2020.01.01"));
    sandbox.ok(&["import", "games.pgn"]);
    sandbox
}

pub fn status(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.ok(&["status", "--json"]).stdout).unwrap()
}

/// The analysed, failed and waiting games of the active profile.
pub fn tally(sandbox: &Sandbox) -> [u64; 3] {
    let status = status(sandbox);
    ["analysed", "failed", "waiting"].map(|key| status[key].as_u64().unwrap())
}

pub fn moves(sandbox: &Sandbox) -> String {
    let table = sandbox.ok(&["export", "moves"]).stdout;
    assert!(table.lines().count() > 24, "{table}");
    table
}

/// The `moves` table of an undisturbed analysis of [`library`].
pub fn undisturbed(size: u64, options: &[&str]) -> String {
    let sandbox = library(size);
    sandbox.ok(&[&["analyze"], options].concat());
    moves(&sandbox)
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A command that runs beside the test, and is killed when this is dropped.
pub struct Background {
    child: Child,
    log: PathBuf,
}

impl Background {
    /// Starts `command`, with its output in the file `log`.
    pub fn start(mut command: Command, log: PathBuf) -> Self {
        let file = File::create(&log).unwrap();
        Self { child: command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap(), log }
    }

    pub fn xqrank(sandbox: &Sandbox, log: &str, args: &[&str]) -> Self {
        Self::start(sandbox.command(args), sandbox.path(log))
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.log).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        let started = Instant::now();
        while !self.log().contains(text) {
            assert!(started.elapsed() < PATIENCE, "{text:?} never came in:\n{}", self.log());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[cfg(unix)]
    #[track_caller]
    pub fn finish(&mut self) -> std::process::ExitStatus {
        wait_until("the command ends", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: i32) {
        // SAFETY: `kill` takes plain numbers, and the child has not been reaped, so the id is still its own.
        assert_eq!(unsafe { libc::kill(self.child.id().cast_signed(), signal) }, 0);
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Writes `./engine`: the built-in engine behind a shell filter that runs `script` on each command.
///
/// The script sees the command in `$line` and this process's count of searches in `$n`. It may change `$line`, print
/// to the adapter on descriptor 3, or `exit`. `once NAME` succeeds one time over all processes.
#[cfg(unix)]
pub fn script_engine(sandbox: &Sandbox, script: &str) {
    let xqrank = env!("CARGO_BIN_EXE_xqrank");
    let source = format!(
        r#"#!/bin/sh
exec 3>&1
once() {{ mkdir "$1" 2>/dev/null; }}
n=0
while IFS= read -r line; do
    case $line in go*) n=$((n + 1));; esac
    {script}
    printf '%s\n' "$line"
done | '{xqrank}' engine
"#
    );
    // A shell writes it, as a file that this process held open while another test forked could not be run yet.
    let mut install = Command::new("sh");
    install.args(["-c", r#"printf %s "$1" >draft && chmod +x draft && mv draft engine"#, "sh", &source]);
    assert!(install.current_dir(sandbox.path("")).status().unwrap().success());
}
