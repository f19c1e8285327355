use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use xiangqi::notation::Notation;
use xiangqi::{BySide, Game};

use crate::records::{GameResult, PgnWriter, Record, read_bytes};

fn text() -> impl Strategy<Value = String> {
    let symbols = prop::sample::select(Vec::from_iter("許吕ễa1 \"\\[]{}()｝;%”".chars()));
    prop::collection::vec(symbols, 0..8).prop_map(|symbols| String::from_iter(symbols).trim().to_owned())
}

/// Random moves, the first few of which only set up the start position.
fn game() -> impl Strategy<Value = Game> {
    (prop::collection::vec(any::<Index>(), 0..60), 0..4_usize).prop_map(|(choices, setup)| {
        let mut game = Game::default();
        for (ply, choice) in (1..).zip(choices) {
            let moves = game.end().legal_moves();
            if !moves.is_empty() {
                game.push(*choice.get(&moves)).unwrap();
            }
            if ply == setup {
                game = Game::new(game.end().clone());
            }
        }
        game
    })
}

fn record() -> impl Strategy<Value = Record> {
    let results = [GameResult::RedWin, GameResult::BlackWin, GameResult::Draw, GameResult::Unknown];
    (prop::array::uniform9(text()), prop::sample::select(results.to_vec()), game()).prop_map(|(texts, result, game)| {
        let [title, event, round, site, date, red, black, red_team, black_team] = texts;
        let (players, teams) = (BySide([red, black]), BySide([red_team, black_team]));
        Record { title, event, round, site, date, players, teams, result, game }
    })
}

fn seeded() -> Config {
    Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn written_pgn_reads_back(records in prop::collection::vec(record(), 1..4), comment in text()) {
        for notation in Notation::ALL {
            let mut file = Vec::new();
            let mut writer = PgnWriter::new(&mut file, notation);
            for record in &records {
                let comment = |index: usize| index.is_multiple_of(3).then(|| comment.clone());
                writer.write_annotated(record, &[("Annotator", "x")], comment).unwrap();
            }
            let read: Result<Vec<_>, _> = read_bytes(&file, None).unwrap().into_iter().collect();
            prop_assert_eq!(read.as_ref(), Ok(&records));
        }
    }
}
