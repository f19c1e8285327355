use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::{Piece, Role, Square};

const TWO_FILES_OF_PAWNS: &str = "3k5/9/2P3P2/2P3P2/9/9/9/9/9/4K4 w";
const THREE_PAWNS: &str = "3k5/9/4P4/4P4/4P4/9/9/9/9/5K3 w";
const TWO_CHARIOTS: &str = "3k5/9/9/9/R8/9/9/R8/9/4K4 w";

fn read(fen: &str, text: &str, ranks: Ranks) -> Result<String, MoveError> {
    text.parse::<WrittenMove>().unwrap().to_move(&fen.parse().unwrap(), ranks).map(|mv| mv.to_string())
}

#[track_caller]
fn assert_all_read_as(fen: &str, spellings: &str, expected: &str) {
    for text in spellings.split(' ') {
        assert_eq!(read(fen, text, Ranks::FromZero).as_deref(), Ok(expected), "{text}");
    }
}

fn written(fen: &str, mv: &str) -> [String; 4] {
    Notation::ALL.map(|notation| notation.write(&fen.parse().unwrap(), mv.parse().unwrap()))
}

fn replayed(fen: &str, moves: &str, stated: Option<Ranks>) -> Result<String, ReplayError> {
    let moves: Vec<WrittenMove> = moves.split(' ').map(|text| text.parse().unwrap()).collect();
    replay(&fen.parse().unwrap(), &moves, stated).map(|game| Notation::Iccs.write_game(&game).join(" "))
}

#[test]
fn every_spelling_of_a_move_is_read() {
    let start = Position::START_FEN;
    assert_all_read_as(start, "炮二平五 砲2平5 包２平５ C2.5 c2=5 Ｃ２＝５ h2e2 H2-E2 Che2 Ch2-e2", "h2e2");
    assert_all_read_as(start, "马二进三 傌二進三 H2+3 N2+3 Hg2 Ng2", "h0g2");
    assert_all_read_as(start, "相三进五 象3进5 E3+5 b3+5 Ege2", "g0e2");
    assert_all_read_as(start, "兵七进一 P7+1 c4 Pc4", "c3c4");
    assert_all_read_as(start, "炮八进七 Cxb9 b2xb9", "b2b9");
    assert_eq!(read(start, "Cxh10", Ranks::FromOne).unwrap(), "h2h9");
}

#[test]
fn black_counts_files_from_its_own_right() {
    let fen = Position::START_FEN.replace(" w", " b");
    assert_eq!(written(&fen, "h9g7"), ["h9g7", "H8+7", "马８进７", "馬８進７"]);
    assert_eq!(written(&fen, "e9e8"), ["e9e8", "K5+1", "将５进１", "將５進１"]);
    assert_all_read_as(&fen, "马八进七 h8+7", "h9g7");
}

#[test]
fn stacked_pieces_are_named_by_place() {
    assert_eq!(written(TWO_CHARIOTS, "a2b2"), ["a2b2", "-R=8", "后车平八", "後車平八"]);
    assert_all_read_as(TWO_CHARIOTS, "前车平八 +R=8 R+.8 前车九平八 R5b5", "a5b5");
    assert_eq!(written(THREE_PAWNS, "e6f6"), ["e6f6", "25=4", "中兵平四", "中兵平四"]);
    assert_all_read_as(THREE_PAWNS, "=P=4 P..4 二兵平四 Pb.4", "e6f6");
}

#[test]
fn both_conventions_for_two_files_of_pawns_are_read() {
    assert_all_read_as(TWO_FILES_OF_PAWNS, "一兵平四 前三平四 Pa.4 13=4 +3=4 前兵平四", "g7f7");
    assert_all_read_as(TWO_FILES_OF_PAWNS, "四兵平六 后七平六 Pd.6 27=6", "c6d6");
    assert_eq!(written(TWO_FILES_OF_PAWNS, "c7d7"), ["c7d7", "17=6", "三兵平六", "三兵平六"]);
}

#[test]
fn stacked_advisors_keep_the_plain_form() {
    let fen = "5k3/9/9/9/9/9/9/3A5/9/3AK4 w";
    assert_eq!(written(fen, "d2e1")[2], "仕六退五");
    assert_all_read_as(fen, "仕六进五 后仕进五", "d0e1");
}

#[test]
fn words_and_numbers_are_not_moves() {
    for text in ["12.13=4", "1-0", "2020-02-02", "Date", "be", "炮二平", "a4b", "h2e22", "1兵七进一", "x5", ""] {
        assert_eq!(WrittenMove::scan(text), None, "{text}");
    }
}

#[test]
fn a_bad_move_says_why() {
    let fault = |text| read(Position::START_FEN, text, Ranks::FromZero).unwrap_err().to_string();
    assert_eq!(fault("炮三平五"), "red has no piece that can make this move");
    assert_eq!(fault("车一进五"), "the red chariot on i0 cannot go to i5");
    assert_eq!(fault("a1"), "red has no piece that can make this move");
    assert_eq!(fault("Ce2"), "it could be b2e2 or h2e2");
}

#[test]
fn later_moves_settle_an_ambiguous_one() {
    assert_eq!(replayed(TWO_CHARIOTS, "车九平八 将4进1 车八退五", None).unwrap(), "a5b5 d9d8 b5b0");
    let error = replayed(TWO_CHARIOTS, "车九平八 将4进1", None).unwrap_err();
    assert_eq!(error.to_string(), "ply 1: it could be a2b2 or a5b5");
    assert_eq!(replayed(TWO_CHARIOTS, "车九平八 将4进1 车八退五 将4进5", None).unwrap_err().ply, 4);
}

#[test]
fn endless_ambiguity_is_given_up() {
    let moves = "车九平八 将4进1 车八平九 将4退1 ".repeat(500) + "帅五退一";
    assert!(matches!(
        replayed(TWO_CHARIOTS, &moves, None),
        Err(ReplayError { ply: 1, cause: MoveError::Ambiguous(..) })
    ));
}

#[test]
fn the_rank_numbering_is_decided_once_for_a_game() {
    let start = Position::START_FEN;
    assert_eq!(replayed(start, "h3e3 h10g8", None).unwrap(), "h2e2 h9g7");
    assert_eq!(replayed(start, "h3e3 h8e8", None).unwrap(), "h2e2 h7e7");
    assert_eq!(replayed(start, "Che3 Hg8 Hg3", None).unwrap(), "h2e2 h9g7 h0g2");
    assert_eq!(replayed(start, "h3e3 h8e8 a5a6", None).unwrap_err().ply, 3);
    let either = "3k5/9/9/9/R8/R8/9/9/9/4K4 w";
    assert_eq!(replayed(either, "a5b5", None).unwrap_err().to_string(), "ply 1: it could be a5b5 or a4b4");
    assert_eq!(replayed(either, "a5b5", Some(Ranks::FromZero)).unwrap(), "a5b5");
}

fn assert_every_move_round_trips(position: &Position) {
    for mv in position.legal_moves() {
        for notation in Notation::ALL {
            let text = notation.write(position, mv);
            let read = text.parse::<WrittenMove>().unwrap().to_move(position, Ranks::FromZero);
            assert_eq!(read, Ok(mv), "{text} in {position}");
        }
    }
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn random_games_round_trip(choices in prop::collection::vec(any::<prop::sample::Index>(), 0..200)) {
        let mut game = Game::default();
        for choice in choices {
            let moves = game.end().legal_moves();
            if !moves.is_empty() {
                game.push(*choice.get(&moves)).unwrap();
            }
        }
        assert_every_move_round_trips(game.end());
        for notation in Notation::ALL {
            let moves: Vec<WrittenMove> = notation.write_game(&game).iter().map(|text| text.parse().unwrap()).collect();
            prop_assert_eq!(&replay(game.start(), &moves, Some(Ranks::FromZero)).unwrap(), &game);
        }
    }

    #[test]
    fn crowded_pawns_round_trip(points in prop::collection::btree_set((0..3_u8, 5..10_u8), 2..=5), red: bool) {
        let side = if red { Side::Red } else { Side::Black };
        let piece = |side, role, file, rank| (Square::new(file, rank).unwrap().seen_by(side), Piece { side, role });
        let pawns = points.iter().map(|&(file, rank)| piece(side, Role::Pawn, file, rank));
        let kings = [piece(side, Role::King, 3, 0), piece(!side, Role::King, 4, 0)];
        assert_every_move_round_trips(&Position::from_pieces(pawns.chain(kings), side).unwrap());
    }

    #[test]
    fn any_text_is_read_or_refused(choices in prop::collection::vec(any::<prop::sample::Index>(), 0..7)) {
        let symbols = Vec::from_iter("前兵进一ai019+=xP".chars());
        let text: String = choices.iter().map(|choice| choice.get(&symbols)).collect();
        if let Some((mv, length)) = WrittenMove::scan(&text) {
            prop_assert!(text.is_char_boundary(length) && length > 0);
            let position = TWO_FILES_OF_PAWNS.parse().unwrap();
            prop_assert!(mv.to_move(&position, Ranks::FromOne).ok().is_none_or(|mv| position.is_legal(mv)));
        }
    }
}
