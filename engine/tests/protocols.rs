//! Whole conversations in UCI and UCCI.

const MATE_IN_ONE: &str = "position fen 4k4/R8/9/9/9/9/9/9/8R/3K5 w - - 0 1";

fn answers(commands: &str) -> String {
    let mut output = Vec::new();
    xqrank_engine::serve(commands.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn uci_counts_mates_in_moves_and_keeps_to_searchmoves() {
    let said = answers(&format!("uci\nisready\n{MATE_IN_ONE}\ngo nodes 500\ngo depth 2 searchmoves d0d1\n"));
    assert!(said.contains("uciok\nreadyok\n") && said.contains(" score mate 1 "), "{said}");
    assert!(said.ends_with("bestmove d0d1\n"), "{said}");
}

#[test]
fn ucci_has_bare_scores_bans_and_a_farewell() {
    let said = answers(&format!("ucci\n{MATE_IN_ONE}\ngo depth 1\nquit\n"));
    assert!(said.contains("ucciok\n") && said.ends_with("bye\n"), "{said}");
    assert!(answers(&format!("ucci\n{MATE_IN_ONE}\ngo depth 3\n")).contains(" score 9999 "));
    let two_moves = "ucci\nposition fen 4k4/9/9/9/9/9/9/9/9/3K5 b\nbanmoves e9e8";
    assert!(answers(&format!("{two_moves}\ngo depth 2\n")).ends_with("bestmove e9f9\n"));
    assert!(answers(&format!("{two_moves} e9f9\ngo depth 2\n")).ends_with("nobestmove\n"));
}

#[test]
fn a_bad_position_is_named_and_no_other_is_searched_in_its_place() {
    let said = answers("uci\nposition startpos moves h2e2 h2e2\ngo depth 1\n");
    assert!(said.contains("ERROR: move 2 is illegal: there is no piece on h2") && said.ends_with("bestmove (none)\n"));
}

#[test]
fn an_endless_search_ends_on_stop_or_at_the_end_of_input() {
    assert!(answers("go infinite\nstop\n").contains("bestmove "));
    assert!(answers("go infinite\n").contains("bestmove "));
}
