//! The first command of the README.

use crate::support::Sandbox;

#[test]
fn the_demo_fills_every_board_and_recovers_the_bots_true_order() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["run", "--demo"]);
    let rows = |board: &str| -> Vec<Vec<String>> {
        let text = sandbox.read(&format!("xqrank-demo-out/{board}.csv"));
        text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
    };
    for board in ["overall", "opening", "middlegame", "endgame", "excitement", "volatility"] {
        // The strongest bots win many games before the endgame.
        assert!(rows(board).len() >= if board == "endgame" { 10 } else { 12 }, "{board}");
    }

    // A bot's name ends in its true rank.
    let overall = rows("overall");
    let number = |text: &str| text.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
    let squared_gaps: f64 = overall.iter().map(|row| (number(&row[0]) - number(&row[1])).powi(2)).sum();
    let spearman = 1.0 - 6.0 * squared_gaps / (12.0 * (12.0 * 12.0 - 1.0));
    assert!(spearman >= 0.9, "{spearman}");

    assert!(overall.iter().any(|row| !row[4].is_empty()), "no bot has a residual");
    assert!(rows("excitement")[0][1].starts_with("Bold"));
    assert!(sandbox.path("xqrank-demo-out/site/index.html").exists());
    assert!(!sandbox.path("xqrank-data").exists());
}
