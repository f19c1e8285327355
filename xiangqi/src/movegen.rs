//! Attacks, check and legal moves.

use arrayvec::ArrayVec;

use crate::attacks::{king_exposure, pawn_origins, pawns_reach};
use crate::{Bitboard, IllegalMove, Move, Occupancy, Piece, Position, Role, Side, Square};

/// The moves of one position. A full set of pieces has at most 119.
pub type MoveList = ArrayVec<Move, 120>;

impl Position {
    /// Every legal move. With none, the side to move has lost, whether it is in check or not.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        let in_check = self.is_check();
        self.pseudo_legal_moves(Bitboard::FULL, |_, mv| {
            if self.keeps_king_safe(mv, in_check) {
                moves.push(mv);
            }
        });
        moves
    }

    /// Visits the moves onto `targets` that follow the pieces' ways of moving, even if they expose the king.
    #[inline(always)]
    pub fn pseudo_legal_moves(&self, targets: Bitboard, mut visit: impl FnMut(Role, Move)) {
        let side = self.turn();
        let targets = targets & !self.by_side(side);
        // Spelled out so that each loop is compiled for its own role.
        self.moves_of(Role::Chariot, targets, &mut visit);
        self.moves_of(Role::Cannon, targets, &mut visit);
        self.moves_of(Role::Horse, targets, &mut visit);
        self.moves_of(Role::Pawn, targets, &mut visit);
        self.moves_of(Role::Elephant, targets, &mut visit);
        self.moves_of(Role::Advisor, targets, &mut visit);
        self.moves_of(Role::King, targets, &mut visit);
    }

    #[inline(always)]
    fn moves_of(&self, role: Role, targets: Bitboard, visit: &mut impl FnMut(Role, Move)) {
        for from in self.pieces(self.turn(), role) {
            for to in self.destinations(Piece { side: self.turn(), role }, from, targets) {
                visit(role, Move { from, to });
            }
        }
    }

    /// Those of `targets` to which `piece` can go from `from`, or on which it can capture whatever stands there.
    #[inline(always)]
    pub fn destinations(&self, piece: Piece, from: Square, targets: Bitboard) -> Bitboard {
        let attacks = self.occupancy().attacks(piece, from) & targets;
        let empty = targets & !self.occupied();
        if piece.role == Role::Cannon && !empty.is_empty() {
            attacks | self.occupancy().chariot(from) & empty
        } else {
            attacks
        }
    }

    /// Whether the move is legal.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.check_move(mv).is_ok()
    }

    /// Says why a move is not legal.
    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        self.check_pseudo_legal(mv)?;
        if self.exposes_king(mv) { Err(IllegalMove::ExposesKing) } else { Ok(()) }
    }

    /// Says why a move is not among the [`Self::pseudo_legal_moves`].
    #[inline(always)]
    pub fn check_pseudo_legal(&self, mv: Move) -> Result<(), IllegalMove> {
        let piece = self.piece_at(mv.from).ok_or(IllegalMove::EmptyPoint(mv.from))?;
        if piece.side != self.turn() {
            Err(IllegalMove::OutOfTurn(self.turn()))
        } else if self.destinations(piece, mv.from, Bitboard::of(mv.to) & !self.by_side(piece.side)).is_empty() {
            Err(IllegalMove::Unreachable(piece, mv))
        } else {
            Ok(())
        }
    }

    /// Whether a pseudo-legal move is legal. `in_check` is [`Self::is_check`], which a caller needs only once.
    #[inline(always)]
    pub fn keeps_king_safe(&self, mv: Move, in_check: bool) -> bool {
        let exposure = king_exposure(self.king(self.turn()));
        let may_matter = in_check || exposure.contains(mv.from) || exposure.contains(mv.to);
        !(may_matter && self.exposes_king(mv))
    }

    /// Whether a legal move checks the opponent.
    #[inline(always)]
    pub fn gives_check(&self, Move { from, to }: Move) -> bool {
        let (side, king) = (self.turn(), self.king(!self.turn()));
        let exposure = king_exposure(king);
        let Some(role) = self.role_at(from) else { return false };
        if !(role == Role::Horse || exposure.contains(from) || exposure.contains(to)) {
            return false;
        }
        let occupancy = self.occupancy().after(from, to);
        occupancy.attacks(Piece { side, role }, to).contains(king)
            || !(self.checkers(side, king, &occupancy) & !Bitboard::of(from)).is_empty()
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.is_king_attacked(self.turn())
    }

    /// The points that the piece on `from` attacks; none if the point is empty.
    #[inline(always)]
    pub fn attacks_from(&self, from: Square) -> Bitboard {
        self.piece_at(from).map_or(Bitboard::EMPTY, |piece| self.occupancy().attacks(piece, from))
    }

    /// The points that one side's pieces of one kind attack.
    #[inline(always)]
    pub fn reach(&self, side: Side, role: Role) -> Bitboard {
        if role == Role::Pawn {
            return pawns_reach(side, self.pieces(side, role));
        }
        let mut reach = Bitboard::EMPTY;
        for from in self.pieces(side, role) {
            reach = reach | self.occupancy().attacks(Piece { side, role }, from);
        }
        reach
    }

    /// The pieces of `side` that attack `target` when only the points of `occupancy` block. Pins are ignored.
    #[inline(always)]
    pub fn attackers(&self, side: Side, target: Square, occupancy: &Occupancy) -> Bitboard {
        let mut attackers = self.far_attackers(side, target, occupancy, self.by_role(Role::Chariot));
        if !target.is_across_river(side) {
            for role in [Role::King, Role::Advisor, Role::Elephant] {
                attackers = attackers | occupancy.attacks(Piece { side, role }, target) & self.by_role(role);
            }
        }
        attackers & self.by_side(side)
    }

    #[inline(always)]
    pub(crate) fn is_king_attacked(&self, side: Side) -> bool {
        !self.checkers(!side, self.king(side), self.occupancy()).is_empty()
    }

    #[inline(always)]
    fn exposes_king(&self, Move { from, to }: Move) -> bool {
        let occupancy = self.occupancy().after(from, to);
        let king = self.king(self.turn());
        let checkers = self.checkers(!self.turn(), if from == king { to } else { king }, &occupancy);
        !(checkers & !Bitboard::of(to)).is_empty()
    }

    /// The pieces of `side` that would check a king on `king`. A facing king acts as a chariot.
    #[inline(always)]
    fn checkers(&self, side: Side, king: Square, occupancy: &Occupancy) -> Bitboard {
        let sliders = self.by_role(Role::Chariot) | self.by_role(Role::King);
        self.far_attackers(side, king, occupancy, sliders) & self.by_side(side)
    }

    /// The attackers of the kinds that cross the river. Only the pawns are certain to belong to `side`.
    #[inline(always)]
    fn far_attackers(&self, side: Side, target: Square, occupancy: &Occupancy, sliders: Bitboard) -> Bitboard {
        occupancy.chariot(target) & sliders
            | occupancy.cannon(target) & self.by_role(Role::Cannon)
            | occupancy.horse_origins(target) & self.by_role(Role::Horse)
            | pawn_origins(side, target) & self.by_role(Role::Pawn)
    }

    /// The number of ways to play `depth` plies: the usual test of a move generator.
    pub fn perft(&self, depth: u8) -> u64 {
        let after = |mv| {
            let mut next = self.clone();
            next.play_unchecked(mv);
            next.perft(depth - 1)
        };
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.legal_moves().into_iter().map(after).sum(),
        }
    }
}
