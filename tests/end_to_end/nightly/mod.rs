//! Unattended runs on one machine: resuming, stopping, ordering, profiles and monitoring.

#[cfg(unix)]
mod faults;
pub mod rig;

use self::rig::{Background, games, library, moves, status, tally, undisturbed, wait_until};
use crate::support::Sandbox;

#[test]
fn an_analysis_depends_neither_on_jobs_nor_on_the_rest_of_the_library() {
    let expected = undisturbed(8, &["--nodes", "200", "--jobs", "1"]);
    let sandbox = Sandbox::new();
    sandbox.write("late.pgn", games(5..8, "1-0", "2020.01.01"));
    sandbox.write("early.pgn", games(0..5, "1-0", "2020.01.01"));
    sandbox.ok(&["run", "late.pgn", "--nodes", "200", "--jobs", "3", "--no-site"]);
    let second = sandbox.ok(&["run", "early.pgn", "--no-site"]);
    assert!(second.stderr.contains("200 nodes): 5 games to analyse"), "{}", second.stderr);
    assert_eq!(moves(&sandbox), expected);
    assert!(sandbox.ok(&["analyze"]).stderr.contains(": 0 games to analyse"));
}

#[test]
fn a_run_that_is_out_of_time_keeps_its_work_logs_plainly_and_publishes() {
    let sandbox = library(4);
    sandbox.ok(&["analyze", "--nodes", "2000"]);
    sandbox.write("more.pgn", games(4..2_000, "1-0", "2020.01.02"));
    sandbox.write("config.toml", "[analysis]\nlog_every = \"100ms\"\njobs = 1");
    let printed =
        sandbox.ok(&["run", "more.pgn", "--for", "2s", "--min-games", "1", "--no-site", "--config", "config.toml"]);
    assert!(printed.stderr.contains("out of time") && !printed.stderr.contains(['\r', '\x1b']), "{}", printed.stderr);
    assert!(sandbox.read("xqrank-out/overall.csv").contains("Alpha Bot"));
    let (status, [analysed, failed, waiting]) = (status(&sandbox), tally(&sandbox));
    assert!(analysed >= 4 && failed == 0 && waiting > 0 && analysed + waiting == 2_000, "{status}");
    assert!(status["last_run"]["state"] == "out-of-time" && status["seconds_left"].as_f64() > Some(0.0), "{status}");

    let log = Background::xqrank(&sandbox, "log", &["analyze", "--config", "config.toml"]);
    log.wait_for(" games a second, ");
}

#[test]
fn a_second_writer_is_refused_while_readers_work() {
    let sandbox = library(2_000);
    let _writer = Background::xqrank(&sandbox, "log", &["analyze", "--nodes", "2000", "--jobs", "1"]);
    wait_until("some games are done", || tally(&sandbox)[0] > 1);
    for writer in [&["analyze"][..], &["run", "games.pgn"]] {
        assert!(sandbox.exits(1, writer).stderr.contains("another xqrank is writing"));
    }
    assert_eq!(status(&sandbox)["last_run"]["state"], "running");
    sandbox.ok(&["rank", "--min-games", "1"]);
    moves(&sandbox);
}

#[test]
fn the_old_boards_serve_until_a_new_profile_catches_up_or_is_chosen() {
    let sandbox = library(6);
    sandbox.ok(&["analyze", "--nodes", "100"]);
    let (old_moves, old) = (moves(&sandbox), status(&sandbox)["profiles"][0]["id"].as_str().unwrap().to_owned());

    let begun = sandbox.ok(&["analyze", "--nodes", "300", "--for", "1ms"]);
    assert!(begun.stderr.contains(&format!("the boards stay with profile {old}")), "{}", begun.stderr);
    assert_eq!((tally(&sandbox), moves(&sandbox)), ([0, 0, 6], old_moves.clone()));

    assert!(sandbox.ok(&["analyze"]).stderr.contains("has caught up"));
    assert_eq!(moves(&sandbox), undisturbed(6, &["--nodes", "300"]));

    let listed = sandbox.ok(&["profiles", "--use", &old[..6]]).stdout;
    assert!(listed.lines().any(|line| line.contains(&old) && line.contains("analysis, boards")), "{listed}");
    assert!(sandbox.ok(&["analyze"]).stderr.contains("100 nodes): 0 games"));
    assert_eq!(moves(&sandbox), old_moves);
    assert!(sandbox.exits(1, &["profiles", "--use", "xyz"]).stderr.contains("no profile xyz"));
}

#[test]
fn monitoring_sees_the_counts_and_a_failed_night() {
    let sandbox = library(3);
    assert!(sandbox.ok(&["status"]).stdout.contains("waiting   3 games"));
    sandbox.ok(&["run", "--nodes", "50", "--no-site", "--prometheus", "xqrank.prom"]);
    let metrics = sandbox.read("xqrank.prom");
    for line in ["xqrank_games 3", "xqrank_analysed_games 3", "xqrank_waiting_games 0", "xqrank_last_run_failed 0"] {
        assert!(metrics.lines().any(|found| found == line), "{line} in {metrics}");
    }
    sandbox.exits(1, &["run", "--engine", "./absent", "--prometheus", "xqrank.prom"]);
    assert!(sandbox.read("xqrank.prom").contains("\nxqrank_last_run_failed 1\n"));
}

#[test]
fn bad_options_are_usage_errors() {
    let sandbox = Sandbox::new();
    for options in [["--for", "6"], ["--nodes", "0"], ["--jobs", "0"], ["--option", "Hash"], ["--protocol", "xboard"]] {
        assert!(sandbox.exits(2, &[&["analyze"][..], &options].concat()).stderr.contains(options[0]));
    }
    assert!(sandbox.exits(2, &["worker"]).stderr.contains("--queue"));
}
