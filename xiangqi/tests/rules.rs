//! The move generator against known counts and against a slow, plain statement of the rules.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xqrank_xiangqi::{FenError, Move, Piece, Position, Role, SetupError, Side, Square};

type Board = Vec<Option<Piece>>;

/// Whether the piece on `from` could go to `to`, kings' safety aside.
fn reaches(board: &Board, from: Square, to: Square) -> bool {
    let Some(Piece { side, role }) = board[from.index()] else { return false };
    let target = board[to.index()];
    if target.is_some_and(|piece| piece.side == side) {
        return false;
    }
    let (x, y) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let is_empty = |x, y| board[from.offset(x, y).unwrap().index()].is_none();
    let straight = x == 0 || y == 0;
    let screens = || (1..x.abs().max(y.abs())).filter(|n| !is_empty(n * x.signum(), n * y.signum())).count();
    let forward = if side == Side::Red { 1 } else { -1 };
    match role {
        Role::King if target.is_some_and(|piece| piece.role == Role::King) => x == 0 && screens() == 0,
        Role::King => x.abs() + y.abs() == 1 && to.is_in_palace(side),
        Role::Advisor => x.abs() == 1 && y.abs() == 1 && to.is_in_palace(side),
        Role::Elephant => x.abs() == 2 && y.abs() == 2 && is_empty(x / 2, y / 2) && !to.is_across_river(side),
        Role::Horse => (x * y).abs() == 2 && is_empty(x / 2, y / 2),
        Role::Chariot => straight && screens() == 0,
        Role::Cannon => straight && screens() == usize::from(target.is_some()),
        Role::Pawn => (x, y) == (0, forward) || (x.abs() == 1 && y == 0 && from.is_across_river(side)),
    }
}

fn is_attacked(board: &Board, side: Side) -> bool {
    let king = Square::all().find(|square| board[square.index()] == Some(Piece { side, role: Role::King })).unwrap();
    Square::all().any(|from| reaches(board, from, king))
}

fn is_plainly_legal(board: &Board, turn: Side, Move { from, to }: Move) -> bool {
    board[from.index()].is_some_and(|piece| piece.side == turn) && reaches(board, from, to) && {
        let mut after = board.clone();
        after[to.index()] = after[from.index()].take();
        !is_attacked(&after, turn)
    }
}

#[test]
fn perft_from_the_start() {
    let counts = [1, 2, 3, 4, 5].map(|depth| Position::default().perft(depth));
    assert_eq!(counts, [44, 1920, 79_666, 3_290_240, 133_312_995]);
}

#[test]
fn mate_and_stalemate_leave_no_move() {
    let mate: Position = "R3k4/R8/9/9/9/9/9/9/9/3K5 b".parse().unwrap();
    let stalemate: Position = "3k5/R8/9/9/9/9/9/9/9/4K4 b".parse().unwrap();
    assert!(mate.is_check() && mate.legal_moves().is_empty());
    assert!(!stalemate.is_check() && stalemate.legal_moves().is_empty());
}

#[test]
fn fens_are_read_as_people_write_them() {
    let loose: Position = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r - - 0 0".parse().unwrap();
    assert_eq!(loose.to_string(), Position::START_FEN);
}

#[test]
fn bad_fens_name_their_fault() {
    let fault = |fen: &str| fen.parse::<Position>().unwrap_err();
    assert_eq!(fault("4k4/9/3K5 w"), FenError::Ranks(3));
    assert_eq!(fault("4k5/9/9/9/9/9/9/9/9/3K5 w"), FenError::Files(9));
    assert_eq!(fault("4k4/9/9/9/9/9/9/9/9/3Q5 w"), FenError::Piece('Q'));
    assert_eq!(fault("4k4/9/9/9/9/9/9/9/9/9 w"), SetupError::MissingKing(Side::Red).into());
    assert_eq!(fault("4k4/9/9/9/9/9/9/9/9/4K4 w"), SetupError::OpponentInCheck(Side::Black).into());
    assert_eq!(fault("4k4/9/9/9/9/9/9/9/9/2BKB4 w").to_string(), "a red elephant can never reach e0");
    assert_eq!(fault("4k4/9/9/9/9/9/9/9/9/RRRK5 w").to_string(), "there are more red chariots than a set holds");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_games_follow_the_plain_rules(choices in prop::collection::vec(any::<prop::sample::Index>(), 200)) {
        let mut position = Position::default();
        for choice in choices {
            let board: Board = Square::all().map(|square| position.piece_at(square)).collect();
            let pairs = Square::all().flat_map(|from| Square::all().map(move |to| Move { from, to }));
            let plain: Vec<Move> = pairs.clone().filter(|&mv| is_plainly_legal(&board, position.turn(), mv)).collect();
            let mut generated = position.legal_moves().to_vec();
            generated.sort();
            prop_assert_eq!(&generated, &plain, "{}", position);
            prop_assert_eq!(&pairs.filter(|&mv| position.is_legal(mv)).collect::<Vec<_>>(), &plain);
            prop_assert_eq!(position.is_check(), is_attacked(&board, position.turn()));
            for target in position.by_side(!position.turn()) {
                let plain = Square::all().filter(|&from| reaches(&board, from, target)).collect();
                prop_assert_eq!(position.attackers(position.turn(), target, position.occupancy()), plain);
            }
            for &mv in &plain {
                let mut next = position.clone();
                next.play_unchecked(mv);
                prop_assert_eq!(position.hash_after(mv), next.hash());
                prop_assert_eq!(position.gives_check(mv), next.is_check(), "{} {}", position, mv);
            }
            // Equality covers the incrementally updated hash.
            prop_assert_eq!(&position.to_string().parse::<Position>().unwrap(), &position);
            prop_assert_eq!(position.mirrored().legal_moves().len(), plain.len());
            if plain.is_empty() {
                break;
            }
            position.play_unchecked(*choice.get(&plain));
        }
    }
}
