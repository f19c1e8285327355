//! Which records are one game.

use itertools::Itertools;
use xiangqi::Move;

use super::archive::*;
use crate::support::Sandbox;

fn opening(moves: &str) -> Vec<Move> {
    moves.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

/// One game in two move orders.
fn transposed() -> [Vec<Move>; 2] {
    let first = continued(&opening("h2e2 h9g7 c3c4 c6c5"), 1, 60);
    let second = [&opening("c3c4 h9g7 h2e2 c6c5"), &first[4..]].concat();
    [first, second]
}

fn mirrored(moves: &[Move]) -> Vec<Move> {
    moves.iter().map(|mv| mv.mirrored()).collect()
}

#[test]
fn cut_mirrored_transposed_and_nameless_copies_merge_into_the_fullest() {
    let [moves, other_order] = transposed();
    let sandbox = imported(&[
        record("广东吕钦", "胡荣华", &moves[..30], &["Date=1990.05.12", "Event=Cup", "Result=*"]),
        record("呂欽", "上海 胡榮華", &mirrored(&moves[..50]), &["Date=1990"]),
        record("吕钦", "胡荣华", &mirrored(&other_order[..56]), &[]),
        record("", "", &moves, &[]),
    ]);
    let shown = ["red", "black", "result", "date", "event", "plies", "copies"];
    assert_games(&sandbox, &shown, &["吕钦|胡荣华|1-0|1990-05-12|Cup|60|4"]);
    assert_games(&sandbox, &["moves"], &[&moves.iter().join(" ")]);
    let sources = parse(&sandbox.ok(&["players", "--copies", &games(&sandbox)[0]["game_id"]]).stdout);
    assert_eq!(sources.iter().map(|row| row["plies"].as_str()).collect_vec(), ["30", "50", "56", "60"]);
}

#[test]
fn the_same_moves_by_other_people_or_on_another_date_are_another_game() {
    let moves = line(2, 80);
    let sandbox = imported(&[
        record("Bot A", "Bot B", &moves, &["Date=2020.03.01"]),
        record("Bot A", "Bot B", &moves, &["Date=2020.03.15"]),
        record("Bot A", "Bot B", &moves, &["Date=2020.03.30"]),
        record("Bot A", "Bot C", &moves, &["Date=2020.03.01"]),
        record("Bot B", "Bot A", &moves, &["Date=2020.03.01"]),
    ]);
    let expected = [
        "Bot A|Bot B|2020-03-01|2",
        "Bot A|Bot B|2020-03-30|1",
        "Bot A|Bot C|2020-03-01|1",
        "Bot B|Bot A|2020-03-01|1",
    ];
    assert_games(&sandbox, &["red", "black", "date", "copies"], &expected);
}

#[test]
fn a_short_line_may_be_repeated_the_next_day_or_round() {
    let moves = line(3, 12);
    let sandbox = imported(&[
        record("Bot A", "Bot B", &moves, &["Date=2020.03.01", "Round=1"]),
        record("Bot A", "Bot B", &moves, &["Date=2020.03.01", "Round=3"]),
        record("Bot A", "Bot B", &moves, &["Date=2020.03.02"]),
    ]);
    assert_eq!(games(&sandbox).len(), 3);
}

#[test]
fn a_very_short_game_merges_with_its_mirror_image() {
    let moves = line(12, 5);
    let sandbox = imported(&[record("Bot A", "Bot B", &moves, &[]), record("Bot A", "Bot B", &mirrored(&moves), &[])]);
    assert_games(&sandbox, &["copies"], &["2"]);
}

#[test]
fn a_copy_with_both_names_in_pinyin_merges() {
    let moves = line(13, 60);
    let sandbox = imported(&[record("吕钦", "胡荣华", &moves[..58], &[]), record("LU Qin", "HU Ronghua", &moves, &[])]);
    assert_games(&sandbox, &["red", "black", "copies"], &["吕钦|胡荣华|2"]);
}

#[test]
fn a_shared_opening_joins_nothing() {
    let start = line(4, 30);
    let sandbox = imported(&[
        record("Bot A", "Bot B", &start, &["Result=*"]),
        record("Bot A", "Bot B", &continued(&start, 5, 70), &[]),
        record("Bot A", "Bot B", &continued(&start, 6, 80), &[]),
        record("Bot A", "Bot B", &start[..24], &["Result=1/2-1/2", "Event=Another"]),
    ]);
    assert_games(&sandbox, &["plies", "copies"], &["24|1", "70|1", "80|2"]);
}

#[test]
fn a_nameless_record_never_ties_two_games_together() {
    let moves = line(7, 60);
    let sandbox = imported(&[
        record("Bot A", "Bot B", &moves, &[]),
        record("Bot C", "Bot D", &moves, &[]),
        record("", "", &moves, &[]),
        record("", "", &moves, &["Event=Reprint"]),
    ]);
    assert_games(&sandbox, &["red", "black", "copies"], &["Bot A|Bot B|1", "Bot C|Bot D|1", "||2"]);
}

#[test]
fn a_copy_that_ends_in_a_few_other_moves_merges() {
    let moves = line(8, 80);
    let sandbox = imported(&[
        record("Bot A", "Bot B", &moves, &[]),
        record("Bot A", "Bot B", &continued(&moves[..74], 9, 78), &[]),
    ]);
    assert_games(&sandbox, &["plies", "copies"], &["80|2"]);
}

#[test]
fn a_line_of_a_great_many_players_is_still_sorted_by_name() {
    let moves = line(10, 50);
    let copies = |n: u32| [50, 42].map(|plies| record(&format!("Bot {n}"), "Bot X", &moves[..plies], &[]));
    let sandbox = imported(&(0..100).flat_map(copies).collect_vec());
    assert_eq!(columns(&sandbox, &["plies", "copies"]), vec!["50|2"; 100]);
}

#[test]
fn the_majority_gives_the_result_and_a_tie_is_reported() {
    let with =
        |seed, result: &str| record("Bot A", "Bot B", &line(seed, 40 + seed as usize), &[&format!("Result={result}")]);
    let sandbox = Sandbox::new();
    let records = [with(1, "0-1"), with(1, "1-0"), with(1, "0-1"), with(1, "*"), with(2, "1-0"), with(2, "1/2-1/2")];
    sandbox.write("games.pgn", records.concat());
    let said = sandbox.ok(&["import", "games.pgn"]).stderr;
    assert_games(&sandbox, &["plies", "result"], &["41|0-1", "42|*"]);
    let ties = parse(&sandbox.ok(&["players", "--ties"]).stdout);
    assert_eq!(ties.iter().map(|row| row["result"].as_str()).collect_vec(), ["1-0", "1/2-1/2"]);
    assert!(said.contains("tie") && said.contains(&ties[0]["game_id"]), "{said}");
}

#[test]
fn a_date_of_data_entry_makes_no_second_game() {
    let both = |day: u64| {
        let dates = [format!("Date=1999.11.{day:02}"), "Date=2001.02.10".to_owned()];
        dates.map(|date| record("Bot A", "Bot B", &line(day, 50), &[&date]))
    };
    assert_eq!(games(&imported(&(1..=9).flat_map(both).collect_vec())).len(), 18);
    let dates = columns(&imported(&(1..=10).flat_map(both).collect_vec()), &["date"]);
    assert_eq!(dates, (1..=10).map(|day| format!("1999-11-{day:02}")).collect_vec());
}

#[test]
fn an_id_that_a_merge_replaced_still_resolves() {
    let moves = line(11, 60);
    let sandbox = imported(&[record("Bot A", "Bot B", &moves[..45], &[])]);
    let old = games(&sandbox)[0]["game_id"].clone();
    sandbox.write("more.pgn", record("Bot A", "Bot B", &moves, &[]));
    sandbox.ok(&["import", "more.pgn"]);
    let new = games(&sandbox)[0]["game_id"].clone();
    assert_ne!(old, new);
    assert_eq!(parse(&sandbox.ok(&["players", "--copies", &old]).stdout)[0]["game_id"], new);
}

#[test]
fn the_outcome_depends_on_neither_order_nor_nights() {
    let names =
        ["", "吕钦", "廣東呂欽", "卜凤波", "卜风波", "湖北王斌", "江苏王斌", "王斌", "上海金外滩 孙勇", "孙勇征"];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random_record = || {
        let moves = line(rng.u64(..25), [22, 44, 60][rng.usize(..3)]);
        let moves = if rng.u8(..5) == 0 { mirrored(&moves) } else { moves };
        let date = ["Date=", "Date=2001", "Date=2001.03.04", "Date=2005.06.07"][rng.usize(..4)];
        let result = ["Result=1-0", "Result=0-1", "Result=*"][rng.usize(..3)];
        record(names[rng.usize(..names.len())], names[rng.usize(..names.len())], &moves, &[date, result])
    };
    let sandbox = Sandbox::new();
    let mut files = (0..12).map(|file| format!("in/{file}.pgn")).collect_vec();
    files.iter().for_each(|file| sandbox.write(file, (0..30).map(|_| random_record()).join("")));
    let outcome = |store| {
        [&["export", "games"][..], &["players"]].map(|args| sandbox.ok(&[args, &["--store", store]].concat()).stdout)
    };
    sandbox.ok(&["import", "in", "--store", "at-once"]);
    assert!(parse(&outcome("at-once")[0]).len() < 300, "some records should merge");
    for store in ["first", "second"] {
        rng.shuffle(&mut files);
        sandbox.write("stray.pgn", record("吕钦", "卜风波", &line(3, 70), &[]));
        sandbox.ok(&["import", "stray.pgn", "--store", store]);
        for night in files.chunks(3) {
            sandbox.ok(&["import", &night[0], &night[1], &night[2], "--store", store]);
        }
        sandbox.ok(&["remove", "stray.pgn", "--store", store]);
        assert_eq!(outcome(store), outcome("at-once"));
    }
}
