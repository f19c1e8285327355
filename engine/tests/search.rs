//! The search as a caller sees it.

use xiangqi::{Game, Position};
use xqrank_engine::eval::{Instructions, Network};
use xqrank_engine::{Limits, Report, Searcher, Tuning};

fn game(fen: &str, moves: &str) -> Game {
    Game::from_moves(fen.parse().unwrap(), moves.split_whitespace().map(|mv| mv.parse().unwrap())).unwrap()
}

fn search(game: &Game, only: &str) -> Report {
    let limits =
        Limits { only: only.split_whitespace().map(|mv| mv.parse().unwrap()).collect(), ..Limits::nodes(20_000) };
    Searcher::new().search(game, &limits, |_| ()).unwrap()
}

/// Any change to the search or the network changes this count. State the new one in the commit.
#[test]
fn a_fixed_search_takes_the_same_nodes_on_the_scalar_and_vector_paths() {
    let games = [
        game(Position::START_FEN, "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7"),
        game("2bakab2/9/2n1c1n2/p3p1p1p/2p6/1r4P2/P1P1P3P/2N1C1N2/4A4/2B1KABR1 w", ""),
        game("3ak4/4a4/4b4/2P6/6n2/9/9/4C4/4A4/3K2N2 b", ""),
    ];
    for instructions in [Instructions::Scalar, Instructions::Vector] {
        let mut searcher = Searcher::custom(Network::embedded(), instructions, Tuning::default());
        let limits = Limits { depth: Some(10), ..Limits::default() };
        let nodes: u64 = games.iter().map(|game| searcher.search(game, &limits, |_| ()).unwrap().nodes).sum();
        assert_eq!(nodes, 137_250, "{instructions:?}");
    }
}

#[test]
fn a_cleared_searcher_is_a_new_one() {
    let (mut used, target) = (Searcher::new(), game(Position::START_FEN, "c3c4 b7c7"));
    used.search(&game(Position::START_FEN, "c3c4"), &Limits::nodes(50_000), |_| ());
    used.clear();
    assert_eq!(used.search(&target, &Limits::nodes(20_000), |_| ()).unwrap(), search(&target, ""));
}

#[test]
fn a_search_keeps_to_its_nodes_and_its_moves() {
    let report = search(&Game::default(), "a3a4 i0i1");
    assert!(report.nodes <= 20_000);
    assert!(["a3a4", "i0i1"].contains(&report.best.to_string().as_str()));
}

#[test]
fn mates_are_counted_in_plies_and_stalemate_is_one() {
    assert_eq!(search(&game("4k4/9/9/9/9/9/9/9/R8/R2K5 w", ""), "").score.mate_plies(), Some(3));
    assert_eq!(search(&game("3k5/9/R8/9/9/9/9/9/9/4K4 w", ""), "a7a8").score.mate_plies(), Some(1));
    assert!(Searcher::new().search(&game("3k5/R8/9/9/9/9/9/9/9/4K4 b", ""), &Limits::nodes(1), |_| ()).is_none());
}

#[test]
fn a_third_round_of_perpetual_check_or_chase_loses_but_a_second_does_not() {
    let rounds = [
        ("R3k4/9/9/9/9/9/9/9/9/3K5 b", "e9e8 a9a8 e8e9 ", "a8a9"),
        ("4k4/9/1c7/9/9/9/9/1R7/9/3K5 b", "b7a7 b2a2 a7b7 ", "a2b2"),
    ];
    for (fen, lead_in, repeat) in rounds {
        assert!(search(&game(fen, lead_in), repeat).score.centipawns() > -1000, "{fen}");
        assert_eq!(search(&game(fen, &format!("{lead_in}{repeat} {lead_in}")), repeat).score.mate_plies(), Some(-1));
    }
}

#[test]
fn the_no_capture_limit_draws_a_won_ending() {
    let score =
        |clock| search(&game(&format!("3aka3/9/9/9/9/9/9/9/9/R2K5 b - - {clock} 90"), ""), "").score.centipawns();
    assert!(score(0) < -300);
    assert_eq!(score(119), 0);
}

#[test]
fn book_draws_do_not_look_won() {
    for fen in ["2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w", "4k4/9/9/9/9/9/9/9/9/C2K5 w", "4k4/9/4b4/9/9/9/9/9/9/N2K5 w"] {
        assert!(search(&game(fen, ""), "").score.centipawns().abs() < 100, "{fen}");
    }
}
