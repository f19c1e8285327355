//! External engines: scripted ones that misbehave, and real ones.

#![cfg(unix)]

use std::sync::LazyLock;

use crate::nightly::rig::{games, library, moves, script_engine, status, tally, undisturbed};
use crate::support::Sandbox;

const ANALYZE: [&str; 7] = ["analyze", "--engine", "./engine", "--nodes", "100", "--jobs", "1"];
const GAMES: u64 = 3;

/// What the engine says when it behaves.
static HEALTHY: LazyLock<String> = LazyLock::new(|| moves(&analysed("", &[])));

fn scripted(script: &str) -> Sandbox {
    let sandbox = library(GAMES);
    script_engine(&sandbox, script);
    sandbox
}

fn analysed(script: &str, options: &[&str]) -> Sandbox {
    let sandbox = scripted(script);
    sandbox.write("config.toml", "[analysis]\ntimeout = \"2s\"");
    sandbox.ok(&[&ANALYZE[..], &["--config", "config.toml"], options].concat());
    assert_eq!(tally(&sandbox), [GAMES, 0, 0]);
    sandbox
}

fn refusal(script: &str) -> String {
    let sandbox = scripted(script);
    let printed = sandbox.exits(1, &ANALYZE);
    assert_eq!(tally(&sandbox), [0, 0, GAMES], "no game is blamed");
    printed.stderr
}

#[test]
fn a_crash_a_stall_and_an_illegal_move_change_nothing() {
    let script = r#"case $line in 'go nodes'*) [ $n -gt 40 ] && {
        once died && exit
        once stalled && sleep 600
        once lied && echo 'bestmove a0a9' >&3 && continue
    };; esac"#;
    let sandbox = analysed(script, &[]);
    assert!(["died", "stalled", "lied"].iter().all(|fault| sandbox.path(fault).exists()));
    assert_eq!(moves(&sandbox), *HEALTHY);
}

#[test]
fn junk_bounds_and_a_flood_on_standard_error_change_nothing() {
    let script = r#"case $line in go*)
        printf '\377\376\033[2J bestmove\r\n\ninfo\ninfo score cp\ninfo string score cp 9\n' >&3
        echo 'info depth 30 score cp 900 lowerbound pv a0a9' >&3
        [ $n = 50 ] && printf '%0200000d\n' 0 >&3 && printf '%0200000d\n' 0 >&2;; esac"#;
    assert_eq!(moves(&analysed(script, &[])), *HEALTHY);
}

#[test]
fn an_engine_that_exits_on_uci_is_spoken_to_in_ucci() {
    let sandbox = analysed(r#"[ "$line" = uci ] && exit"#, &[]);
    assert_eq!(status(&sandbox)["profiles"][0]["protocol"], "ucci");
    assert_eq!(moves(&sandbox), *HEALTHY);
}

#[test]
fn an_engine_that_does_not_clear_is_restarted_instead() {
    assert_eq!(moves(&analysed(r#"[ "$line" = ucinewgame ] && continue"#, &[])), *HEALTHY);
}

#[test]
fn an_engine_without_node_limits_or_searchmoves_still_gives_repeatable_analyses() {
    let script = r#"case $line in 'go nodes'*) line="go depth ${line#* depth }";; esac; line=${line% searchmoves*}"#;
    assert_eq!(moves(&analysed(script, &[])), moves(&analysed(script, &[])));
}

#[test]
fn an_engine_that_cannot_search_stops_the_run_with_its_own_words() {
    let said =
        refusal("case $line in go*) echo 'info string ERROR: The network file was not loaded.' >&3; exit 1;; esac");
    assert!(
        said.contains("cannot analyse xiangqi") && said.contains("ERROR: The network file was not loaded."),
        "{said}"
    );
    let said = refusal("case $line in go*) echo 'bestmove e2e4' >&3; continue;; esac");
    assert!(said.contains("\"e2e4\", is not a xiangqi move"), "{said}");
    let said = refusal(r#"[ "$line" = uci ] && echo 'option name UCI_Variant type combo default chess var chess' >&3"#);
    assert!(said.contains("xiangqi is not among the variants"), "{said}");
    assert!(refusal("exit").contains("speaks neither uci nor ucci"));
}

#[test]
fn an_engine_that_cannot_repeat_itself_is_refused() {
    let said =
        refusal(r#"case $line in 'go depth'*) echo >>count; line="go nodes $((9000 + $(wc -l <count)))";; esac"#);
    assert!(said.contains("answers the same search differently"), "{said}");
}

#[test]
fn a_game_that_keeps_failing_is_listed_never_scored_and_can_be_retried() {
    let pgn = games(0..1, "1-0", "2020.01.01");
    let opening = &pgn[pgn.find("\n\n").unwrap() + 2..][..9];
    let sandbox =
        scripted(&format!("case $line in *'moves {opening}'*) [ -e cured ] || {{ echo oops >&2; exit; }};; esac"));
    for to_analyse in [GAMES, 1, 1, 0] {
        let printed = sandbox.ok(&ANALYZE);
        assert!(printed.stderr.contains(&format!(": {to_analyse} game")), "{}", printed.stderr);
        assert_eq!(tally(&sandbox), [GAMES - 1, 1, 0]);
    }
    let listed = sandbox.ok(&["status", "--failed"]).stdout;
    let failure = listed.lines().nth(1).unwrap().trim();
    assert!(failure.contains("it said: oops") && !moves(&sandbox).contains(&failure[..16]), "{listed}");

    sandbox.write("cured", "");
    sandbox.ok(&["analyze", "--retry-failed"]);
    assert_eq!((tally(&sandbox), &moves(&sandbox)), ([GAMES, 0, 0], &*HEALTHY));
}

#[test]
fn an_engine_that_crashes_on_every_tenth_search_needs_isolated_searches() {
    const CRASH: &str = "[ $n = 10 ] && exit";
    let sandbox = library(8);
    script_engine(&sandbox, CRASH);
    let said = sandbox.exits(1, &ANALYZE).stderr;
    assert!(said.contains("5 games in a row") && said.contains("--isolate-searches"), "{said}");
    assert_eq!(tally(&sandbox), [0, 5, 3]);
    assert_eq!(moves(&analysed(CRASH, &["--isolate-searches"])), moves(&analysed("", &["--isolate-searches"])));
}

#[test]
fn an_engine_that_changed_under_its_path_is_noticed_and_never_mixed() {
    let sandbox = analysed("", &[]);
    script_engine(&sandbox, "# another build of the same engine");
    sandbox.ok(&["analyze"]);

    script_engine(&sandbox, r#"case $line in 'go nodes '*) line="go nodes 1${line#go nodes }";; esac"#);
    for command in [&["analyze"][..], &ANALYZE] {
        let said = sandbox.exits(1, command).stderr;
        let expected = ["answers the fixed probes differently", "all 3 games again (about ", "analyze --new-profile"];
        assert!(expected.iter().all(|part| said.contains(part)), "{said}");
    }
    assert_eq!(moves(&sandbox), *HEALTHY);
    assert!(sandbox.ok(&["analyze", "--new-profile"]).stderr.contains(": 3 games to analyse"));
    assert_eq!(status(&sandbox)["profiles"].as_array().unwrap().len(), 2);

    std::fs::remove_file(sandbox.path("engine")).unwrap();
    assert!(sandbox.exits(1, &["analyze"]).stderr.contains("can no longer run: cannot start"));
}

#[test]
fn a_network_counts_by_its_contents_and_not_by_its_path() {
    let sandbox = scripted(r#"[ "$line" = uci ] && echo 'option name EvalFile type string default a.nnue' >&3"#);
    sandbox.write("a.nnue", "weights");
    sandbox.write("b.nnue", "weights");
    sandbox.ok(&ANALYZE);
    assert!(sandbox.ok(&["analyze", "--option", "EvalFile=b.nnue"]).stderr.contains(": 0 games"));
    sandbox.write("b.nnue", "other weights");
    assert!(sandbox.exits(1, &["analyze"]).stderr.contains("network and other files are EvalFile="));
    assert!(sandbox.exits(1, &["analyze", "--option", "EvalFile=c.nnue"]).stderr.contains("there is no file c.nnue"));
    assert!(sandbox.exits(1, &["analyze", "--option", "Treads=1"]).stderr.contains("no such option"));
}

fn installed(name: &str) -> String {
    Some(format!("/usr/games/{name}")).filter(|path| std::path::Path::new(path).is_file()).unwrap_or(name.into())
}

#[test]
#[ignore = "needs fairy-stockfish and sjaakii"]
fn real_engines_say_the_same_with_any_number_of_jobs() {
    for engine in ["fairy-stockfish", "sjaakii"].map(installed) {
        let analyse = |protocol, jobs| {
            undisturbed(GAMES, &["--engine", &engine, "--nodes", "300", "--protocol", protocol, "--jobs", jobs])
        };
        let over_ucci = analyse("ucci", "1");
        assert_eq!(analyse("ucci", "2"), over_ucci, "{engine}");
        // SjaakII takes a hash size only under UCI.
        if engine.contains("fairy") {
            assert_eq!(analyse("uci", "2"), over_ucci);
        }
    }
}
