//! Signals, kills and a full disk.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Instant;

use super::rig::{Background, games, library, moves, script_engine, status, tally, undisturbed, wait_until};
use crate::support::Sandbox;

const SCRIPTED: [&str; 7] = ["analyze", "--engine", "./engine", "--nodes", "50", "--jobs", "1"];

/// Holds every search of a real game until the file `go` exists. Only those have a list of moves.
const HOLD: &str = "case $line in *' moves '*) : >held; until [ -e go ]; do sleep 0.02; done;; esac";

/// Starts an analysis, and signals it while its first game is in flight.
fn interrupted(sandbox: &Sandbox, signal: i32) -> Background {
    let _ = ["held", "go"].map(|name| std::fs::remove_file(sandbox.path(name)));
    let analysis = Background::xqrank(sandbox, "log", &SCRIPTED);
    wait_until("a game is in flight", || sandbox.path("held").exists());
    analysis.signal(signal);
    analysis.wait_for("winding down");
    analysis
}

fn assert_intact(sandbox: &Sandbox) {
    let store = rusqlite::Connection::open(sandbox.path("xqrank-data/store.sqlite")).unwrap();
    assert_eq!(store.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
}

/// Each run is wound down in its first game, so the games that are done show the order.
#[test]
fn a_signal_lets_the_game_in_flight_finish_and_new_games_go_first() {
    let sandbox = Sandbox::new();
    script_engine(&sandbox, HOLD);
    sandbox.write("old.pgn", games(0..1, "1-0", "2001.01.01") + &games(1..2, "0-1", "2020.01.01"));
    sandbox.write("new.pgn", games(2..3, "*", "2024.01.01") + &games(3..4, "1-0", "1990.01.01"));
    sandbox.ok(&["import", "old.pgn"]);
    sandbox.ok(&[&SCRIPTED[..], &["--for", "1ms"]].concat());
    sandbox.ok(&["import", "new.pgn"]);
    let listed = sandbox.ok(&["export", "games"]).stdout;
    for (done, (year, signal)) in
        ["1990", "2020", "2001"].into_iter().zip([libc::SIGINT, libc::SIGTERM, libc::SIGINT]).enumerate()
    {
        let mut analysis = interrupted(&sandbox, signal);
        sandbox.write("go", "");
        assert!(analysis.finish().success(), "{}", analysis.log());
        assert_eq!(tally(&sandbox)[0], done as u64 + 1);
        assert_eq!(status(&sandbox)["last_run"]["state"], "interrupted");
        let row = listed.lines().find(|row| row.contains(&format!(",{year}-01-01,"))).unwrap();
        assert!(moves(&sandbox).contains(&row[..16]), "the game of {year} was not next");
    }
}

#[test]
fn a_second_signal_stops_at_once() {
    let sandbox = library(2);
    script_engine(&sandbox, HOLD);
    let mut analysis = interrupted(&sandbox, libc::SIGTERM);
    analysis.signal(libc::SIGINT);
    assert_eq!(analysis.finish().code(), Some(130));
    assert_eq!(tally(&sandbox), [0, 0, 2]);
}

#[test]
fn a_hung_engine_and_its_children_die_with_a_killed_run() {
    let sandbox = library(1);
    script_engine(&sandbox, "case $line in *' moves '*) sh -c 'echo $$ >draft; mv draft pid; exec sleep 600';; esac");
    let analysis = Background::xqrank(&sandbox, "log", &SCRIPTED);
    wait_until("the engine hangs", || sandbox.path("pid").exists());
    let pid = sandbox.read("pid");
    // An orphan may stay a zombie where nothing reaps it, as in a container.
    let is_alive = || {
        let state = match std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())) {
            Ok(stat) => stat.rsplit(") ").next().unwrap().as_bytes().to_vec(),
            Err(_) if cfg!(target_os = "linux") => Vec::new(),
            Err(_) => Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout,
        };
        state.first().is_some_and(|&state| state != b'Z')
    };
    assert!(is_alive());
    drop(analysis);
    wait_until("the engine's child is gone", || !is_alive());
}

#[test]
fn kills_at_random_moments_change_nothing() {
    const RUN: [&str; 7] = ["run", "games.pgn", "--nodes", "100", "--min-games", "1", "--no-site"];
    let [calm, killed] = [Sandbox::new(), Sandbox::new()];
    for sandbox in [&calm, &killed] {
        sandbox.write("games.pgn", games(0..60, "1-0", "2020.01.01"));
    }
    let started = Instant::now();
    calm.ok(&RUN);
    let (whole, mut random) = (started.elapsed(), fastrand::Rng::with_seed(7));
    for kill in 1..=12 {
        let _run = Background::xqrank(&killed, "log", &RUN);
        std::thread::sleep(whole.mul_f64(random.f64() * f64::from(kill) / 16.0));
    }
    killed.ok(&RUN);
    assert_intact(&killed);
    assert_eq!(moves(&killed), moves(&calm));
    assert_eq!(killed.read("xqrank-out/overall.csv"), calm.read("xqrank-out/overall.csv"));
}

/// A limit on the size of files makes writes fail part-way, as a full disk does.
#[test]
fn a_failed_write_ends_the_run_and_the_next_one_goes_on() {
    const ANALYZE: [&str; 5] = ["analyze", "--nodes", "300", "--jobs", "1"];
    let sandbox = library(60);
    let mut command = sandbox.command(&ANALYZE);
    let limit = || {
        let bytes = libc::rlimit { rlim_cur: 200_000, rlim_max: 200_000 };
        // SAFETY: the pointer is to a live value, and ignoring a signal installs no handler.
        unsafe { (libc::signal(libc::SIGXFSZ, libc::SIG_IGN), libc::setrlimit(libc::RLIMIT_FSIZE, &bytes)) };
        Ok(())
    };
    // SAFETY: the closure makes two system calls and allocates nothing, so it may run between fork and exec.
    let output = unsafe { command.pre_exec(limit) }.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && stderr.contains("the store"), "{stderr}");
    assert!(tally(&sandbox)[2] > 0);
    sandbox.ok(&ANALYZE);
    assert_intact(&sandbox);
    assert_eq!(moves(&sandbox), undisturbed(60, &ANALYZE[1..]));
}
