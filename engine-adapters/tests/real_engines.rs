//! What every engine must do behind the interface, whatever its habits.
//!
//! `XQRANK_OTHER_ENGINES` may list more programs to try, separated like `PATH`.

use std::path::PathBuf;

use xiangqi::{Game, Move, Position};
use xqrank_engine_adapters::{Capabilities, EngineSpec, Program, Protocol, Query, Reply, Score, launch};

const NODES: u64 = 3_000;

fn game(fen: &str, moves: &str) -> Game {
    Game::from_moves(fen.parse().unwrap(), moves.split_whitespace().map(|mv| mv.parse().unwrap())).unwrap()
}

/// Debian keeps these engines in a folder that is not on every `PATH`.
fn installed(name: &str, protocol: Protocol) -> EngineSpec {
    let debian = PathBuf::from("/usr/games").join(name);
    let program = if debian.is_file() { debian } else { name.into() };
    EngineSpec { protocol: Some(protocol), ..EngineSpec::new(Program::External(program)) }
}

fn check(spec: &EngineSpec) -> Capabilities {
    let mut engine = launch(spec).unwrap();
    let mut search = |game: &Game, nodes: u64, only: &[Move]| -> Reply {
        engine.clear().unwrap();
        let reply = engine.search(&Query { only, ..Query::new(game, game.moves().len(), nodes) }).unwrap();
        assert_eq!(reply.pv.first(), reply.best.as_ref(), "{spec:?}");
        Game::from_moves(game.end().clone(), reply.pv.clone()).expect("the line is legal");
        reply
    };

    let hanging_cannon = game(Position::START_FEN, "h2h9");
    let capture = search(&hanging_cannon, NODES, &[]);
    assert_eq!(capture.best, "i9h9".parse().ok(), "the history and the ranks reach {spec:?}");
    let oversight = ["a6a5".parse().unwrap()];
    let restricted = search(&hanging_cannon, NODES, &oversight);
    assert_eq!(restricted.best, Some(oversight[0]));
    assert!(restricted.depth >= 3, "{restricted:?}");
    let (Score::Centipawns(best), Score::Centipawns(worse)) = (capture.score, restricted.score) else {
        panic!("{capture:?} {restricted:?}");
    };
    assert!(best > 0 && worse < best, "scores are the mover's: {best} {worse} {spec:?}");
    assert_eq!(search(&hanging_cannon, NODES, &[]), capture, "clearing forgets everything");
    assert!(search(&hanging_cannon, 1, &[]).best.is_some());

    let two_chariots = "4k4/R8/9/9/9/9/9/9/8R/3K5 w - - 200 150";
    assert_eq!(search(&game(two_chariots, ""), NODES, &[]).score, Score::MateIn(1), "{spec:?}");
    let mated = search(&game(two_chariots, "i1i9"), NODES, &[]);
    assert_eq!((mated.best, mated.score), (None, Score::MatedIn(0)));
    let only_move = search(&game("4k4/R8/9/9/9/9/9/9/8R/3K5 b", ""), NODES, &[]);
    assert_eq!((only_move.best, only_move.score), ("e9f9".parse().ok(), Score::MatedIn(2)), "{spec:?}");

    // Some engines deem these games over and decline to move.
    let shuffle = "b0c2 b9c7 c2b0 c7b9 ";
    for drawn in [game("3ak4/9/9/9/9/9/9/9/9/3K1A3 w", ""), game(Position::START_FEN, &shuffle.repeat(500))] {
        let reply = search(&drawn, NODES, &[]);
        assert!(reply.best.is_some() && matches!(reply.score, Score::Centipawns(-150..=150)), "{reply:?} {spec:?}");
    }
    engine.capabilities()
}

#[test]
fn the_built_in_engine() {
    check(&EngineSpec::new(Program::Builtin));
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn fairy_stockfish_under_both_protocols() {
    for protocol in [Protocol::Uci, Protocol::Ucci] {
        let everything =
            Capabilities { restricts_root: true, counts_nodes: true, keeps_hash: true, is_steady_when_cleared: false };
        assert_eq!(check(&installed("fairy-stockfish", protocol)), everything);
    }
}

#[test]
#[ignore = "needs sjaakii"]
fn sjaak_under_both_protocols_and_any_other_engines() {
    for protocol in [Protocol::Uci, Protocol::Ucci] {
        let capabilities = check(&installed("sjaakii", protocol));
        assert!(!capabilities.restricts_root && !capabilities.counts_nodes);
    }
    for program in std::env::var_os("XQRANK_OTHER_ENGINES").iter().flat_map(std::env::split_paths) {
        check(&EngineSpec::new(Program::External(program)));
    }
}
