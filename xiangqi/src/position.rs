//! A valid position, and playing a move on it.

use crate::{Bitboard, BySide, IllegalMove, Move, Occupancy, Piece, Role, Side, Square, zobrist};

/// A position in which each side has one king and the side not to move is not in check.
///
/// It prints and parses as FEN, and its default is the standard start.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    by_role: [Bitboard; Role::ALL.len()],
    by_side: BySide<Bitboard>,
    hash: u64,
    occupancy: Occupancy,
    board: [Option<Role>; Square::COUNT],
    kings: BySide<Square>,
    turn: Side,
    quiet_plies: u16,
    move_number: u16,
}

/// Why pieces do not make a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("two pieces stand on {0}")]
    SharedPoint(Square),
    #[error("{0} has no king")]
    MissingKing(Side),
    #[error("there are more {0}s than a set holds")]
    TooMany(Piece),
    #[error("a {0} can never reach {1}")]
    Misplaced(Piece, Square),
    #[error("{0} is in check, or the kings face each other, but it is not {0}'s turn")]
    OpponentInCheck(Side),
}

impl Position {
    /// The position with these pieces and this side to move.
    pub fn from_pieces(pieces: impl IntoIterator<Item = (Square, Piece)>, turn: Side) -> Result<Self, SetupError> {
        let mut position = Self {
            by_role: Default::default(),
            by_side: BySide::default(),
            hash: if turn == Side::Black { zobrist::BLACK_TO_MOVE } else { 0 },
            occupancy: Occupancy::default(),
            board: [None; Square::COUNT],
            kings: BySide([const { Square::new(0, 0).unwrap() }; 2]),
            turn,
            quiet_plies: 0,
            move_number: 1,
        };
        for (square, piece) in pieces {
            if position.role_at(square).is_some() {
                return Err(SetupError::SharedPoint(square));
            }
            if position.pieces(piece.side, piece.role).len() == piece.role.count_in_set() {
                return Err(SetupError::TooMany(piece));
            }
            if !can_stand(piece, square) {
                return Err(SetupError::Misplaced(piece, square));
            }
            position.put(piece, square);
        }
        for side in Side::ALL {
            position.kings[side] = position.pieces(side, Role::King).first().ok_or(SetupError::MissingKing(side))?;
        }
        if position.is_king_attacked(!turn) { Err(SetupError::OpponentInCheck(!turn)) } else { Ok(position) }
    }

    /// The same position with these FEN counters.
    #[must_use]
    pub fn with_counters(self, quiet_plies: u16, move_number: u16) -> Self {
        Self { quiet_plies, move_number: move_number.max(1), ..self }
    }

    /// The same position with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self::from_pieces(self.placement().map(|(square, piece)| (square.mirrored(), piece)), self.turn)
            .expect("the rules are the same on both wings")
            .with_counters(self.quiet_plies, self.move_number)
    }

    /// Whether this is the standard start with Red to move, whatever the counters say.
    pub fn is_standard_start(&self) -> bool {
        let start = Self::standard();
        (self.by_role, self.by_side, self.turn) == (start.by_role, start.by_side, start.turn)
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// A hash of the pieces and the side to move, the same on every machine.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The [`Self::hash`] after a legal move.
    #[inline]
    pub fn hash_after(&self, Move { from, to }: Move) -> u64 {
        let key = |side, role: Option<Role>, square| role.map_or(0, |role| zobrist::key(Piece { side, role }, square));
        let moved = key(self.turn, self.role_at(from), from) ^ key(self.turn, self.role_at(from), to);
        self.hash ^ zobrist::BLACK_TO_MOVE ^ moved ^ key(!self.turn, self.role_at(to), to)
    }

    /// Plies since the last capture.
    #[inline]
    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    /// The number of the current move pair, from 1.
    pub fn move_number(&self) -> u16 {
        self.move_number
    }

    /// The kind of piece on a point.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.board[square.index()]
    }

    /// The piece on a point.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = if self.by_side[Side::Red].contains(square) { Side::Red } else { Side::Black };
        Some(Piece { side, role: self.role_at(square)? })
    }

    /// Every piece with its point, from `a0` upwards.
    pub fn placement(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The points of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, side: Side, role: Role) -> Bitboard {
        self.by_side[side] & self.by_role(role)
    }

    /// The points of both sides' pieces of one kind.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    /// The points of one side's pieces.
    #[inline]
    pub fn by_side(&self, side: Side) -> Bitboard {
        self.by_side[side]
    }

    /// The points of all pieces.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_side[Side::Red] | self.by_side[Side::Black]
    }

    /// The points of both sides' chariots, horses and cannons.
    #[inline]
    pub fn majors(&self) -> Bitboard {
        self.by_role(Role::Chariot) | self.by_role(Role::Horse) | self.by_role(Role::Cannon)
    }

    /// The weight of the [`Self::majors`], a chariot counting double: 16 at the start.
    #[inline]
    pub fn major_weight(&self) -> u32 {
        self.majors().len() + self.by_role(Role::Chariot).len()
    }

    /// The occupied points in the form that finds attacks.
    #[inline]
    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// Where a side's king stands.
    #[inline]
    pub fn king(&self, side: Side) -> Square {
        self.kings[side]
    }

    /// Plays a move if it is legal.
    pub fn try_play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays a move that is known to be legal.
    ///
    /// # Panics
    /// If there is no piece to move. Other illegal moves leave a position that breaks the rules.
    #[inline(always)]
    pub fn play_unchecked(&mut self, Move { from, to }: Move) {
        let mover = Piece { side: self.turn, role: self.role_at(from).expect("a legal move starts on a piece") };
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        if let Some(role) = self.role_at(to) {
            self.toggle(Piece { side: !self.turn, role }, to);
            self.quiet_plies = 0;
        }
        self.toggle(mover, from);
        self.board[from.index()] = None;
        self.occupancy.remove(from);
        self.put(mover, to);
        if mover.role == Role::King {
            self.kings[self.turn] = to;
        }
        self.move_number = self.move_number.saturating_add(self.turn as u16);
        self.pass();
    }

    /// Gives the turn to the other side, as a search does to find threats. The mover must not be in check.
    #[inline]
    pub fn pass(&mut self) {
        self.turn = !self.turn;
        self.hash ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline]
    fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square.index()] = Some(piece.role);
        self.occupancy.insert(square);
    }

    #[inline]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_role[piece.role as usize] ^= Bitboard::of(square);
        self.by_side[piece.side] ^= Bitboard::of(square);
        self.hash ^= zobrist::key(piece, square);
    }
}

fn can_stand(piece: Piece, square: Square) -> bool {
    let own = square.seen_by(piece.side);
    match (piece.role, own.file(), own.rank()) {
        (Role::King, ..) => square.is_in_palace(piece.side),
        (Role::Advisor, file, rank) => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
        (Role::Elephant, file, rank) => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        (Role::Pawn, file, rank) => rank > 4 || (rank > 2 && file % 2 == 0),
        (Role::Horse | Role::Chariot | Role::Cannon, ..) => true,
    }
}
