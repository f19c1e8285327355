//! Where each piece reaches, from tables built at compile time.

use crate::{Bitboard, Piece, Role, Side, Square};

/// Which points are occupied, line by line, so that one lookup finds a piece's reach.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Occupancy {
    /// Rank `r` is at `r + 1`; the empty rank at each end saves edge tests.
    ranks: [u16; 12],
    files: [u16; 9],
}

impl Occupancy {
    /// Marks a point as occupied.
    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        self.ranks[usize::from(square.rank()) + 1] |= 1 << square.file();
        self.files[usize::from(square.file())] |= 1 << square.rank();
    }

    /// Marks a point as empty.
    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        self.ranks[usize::from(square.rank()) + 1] &= !(1 << square.file());
        self.files[usize::from(square.file())] &= !(1 << square.rank());
    }

    #[inline(always)]
    pub(crate) fn after(mut self, from: Square, to: Square) -> Self {
        self.remove(from);
        self.insert(to);
        self
    }

    /// How many occupied points lie strictly between two points, if these share a file or a rank.
    #[inline(always)]
    pub fn between(&self, a: Square, b: Square) -> Option<u32> {
        let count = |line: u16, a: u8, b: u8| (line & ((1 << a.max(b)) - 1) & !((2 << a.min(b)) - 1)).count_ones();
        if a.file() == b.file() {
            Some(count(self.files[usize::from(a.file())], a.rank(), b.rank()))
        } else if a.rank() == b.rank() {
            Some(count(self.ranks[usize::from(a.rank()) + 1], a.file(), b.file()))
        } else {
            None
        }
    }

    /// The points on which `piece` would capture from `from`, whatever stands there.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square) -> Bitboard {
        let side = piece.side as usize;
        Bitboard(match piece.role {
            Role::King => KING[side][from.index()],
            Role::Advisor => ADVISOR[side][from.index()],
            Role::Elephant => return self.elephant(from),
            Role::Horse => HORSE[from.index()][self.adjacent(from)],
            Role::Chariot => return self.chariot(from),
            Role::Cannon => return self.cannon(from),
            Role::Pawn => PAWN[side][from.index()],
        })
    }

    /// The empty points along both lines, and the first occupied one in each direction.
    #[inline(always)]
    pub(crate) fn chariot(&self, from: Square) -> Bitboard {
        self.along_lines(from, &SLIDES)
    }

    /// The second occupied point in each direction.
    #[inline(always)]
    pub(crate) fn cannon(&self, from: Square) -> Bitboard {
        self.along_lines(from, &JUMPS)
    }

    #[inline(always)]
    pub(crate) fn elephant(&self, from: Square) -> Bitboard {
        Bitboard(ELEPHANT[from.index()][self.diagonal(from)])
    }

    /// The points from which a horse would attack `target`. Their legs are the target's diagonal neighbours.
    #[inline(always)]
    pub(crate) fn horse_origins(&self, target: Square) -> Bitboard {
        Bitboard(HORSE_ORIGINS[target.index()][self.diagonal(target)])
    }

    #[inline(always)]
    fn along_lines(&self, from: Square, table: &LineTable) -> Bitboard {
        let (file, rank) = (usize::from(from.file()), usize::from(from.rank()));
        let on_rank = table[file][usize::from(self.ranks[rank + 1]) % LINE_PATTERNS] & 0x1ff;
        let on_file = table[rank][usize::from(self.files[file]) % LINE_PATTERNS];
        // Masking two tables is faster than shifting 128 bits.
        Bitboard(
            WHOLE_FILES[usize::from(on_rank)] & WHOLE_RANKS[1 << rank]
                | WHOLE_RANKS[usize::from(on_file) % LINE_PATTERNS] & WHOLE_FILES[1 << file],
        )
    }

    /// The occupied neighbours, a bit for each of [`ADJACENT`].
    #[inline(always)]
    fn adjacent(&self, square: Square) -> usize {
        let (file, rank) = (square.file(), square.rank());
        either_side(self.ranks[usize::from(rank) + 1], file) | either_side(self.files[usize::from(file)], rank) << 1
    }

    /// The occupied neighbours, a bit for each of [`DIAGONAL`].
    #[inline(always)]
    fn diagonal(&self, square: Square) -> usize {
        let (file, rank) = (square.file(), usize::from(square.rank()));
        either_side(self.ranks[rank], file) | either_side(self.ranks[rank + 2], file) << 1
    }
}

/// The bits before and after `place`, as bits 0 and 2.
#[inline(always)]
fn either_side(line: u16, place: u8) -> usize {
    usize::from(line) << 1 >> place & 0b101
}

/// The points from which a pawn of `side` would attack `target`.
#[inline(always)]
pub fn pawn_origins(side: Side, target: Square) -> Bitboard {
    Bitboard(PAWN_ORIGINS[side as usize][target.index()])
}

/// The points whose being occupied can decide whether a king on `king` is attacked.
#[inline(always)]
pub fn king_exposure(king: Square) -> Bitboard {
    Bitboard(EXPOSURE[king.index()])
}

const ADJACENT: [(i8, i8); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
const DIAGONAL: [(i8, i8); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const LINE_PATTERNS: usize = 1 << 10;

type LineTable = [[u16; LINE_PATTERNS]; 10];
type StepTable = [[u128; Square::COUNT]; 2];
type LeapTable = [[u128; 16]; Square::COUNT];

static SLIDES: LineTable = line_table(0);
static JUMPS: LineTable = line_table(1);
static KING: StepTable = step_table(Role::King);
static ADVISOR: StepTable = step_table(Role::Advisor);
static PAWN: StepTable = step_table(Role::Pawn);
static HORSE: LeapTable = leap_table(Leap::Horse);
static HORSE_ORIGINS: LeapTable = leap_table(Leap::HorseBackwards);
static ELEPHANT: LeapTable = leap_table(Leap::Elephant);

const FIRST_RANK: u128 = 0x1ff;
const FIRST_FILE: u128 = Bitboard::FULL.0 / FIRST_RANK;

/// The points of each pattern of files, and of each pattern of ranks.
static WHOLE_FILES: [u128; 1 << 9] = whole_lines(FIRST_FILE, 1);
static WHOLE_RANKS: [u128; LINE_PATTERNS] = whole_lines(FIRST_RANK, 9);

const fn whole_lines<const PATTERNS: usize>(first: u128, stride: u32) -> [u128; PATTERNS] {
    let mut table = [0; PATTERNS];
    let mut pattern = 1;
    while pattern < PATTERNS {
        table[pattern] = table[pattern >> 1] << stride | (first * (pattern as u128 & 1));
        pattern += 1;
    }
    table
}

/// The points that all these pawns of `side` attack.
#[inline(always)]
pub fn pawns_reach(side: Side, pawns: Bitboard) -> Bitboard {
    let crossed = (pawns & Bitboard::across_river(side)).0;
    let forward = if side == Side::Red { pawns.0 << 9 } else { pawns.0 >> 9 };
    Bitboard(forward | (crossed & !FIRST_FILE) >> 1 | (crossed & !(FIRST_FILE << 8)) << 1) & Bitboard::FULL
}

static PAWN_ORIGINS: StepTable = {
    let mut table = [[0; Square::COUNT]; 2];
    let mut n = 0;
    while n < 2 * Square::COUNT * Square::COUNT {
        let (side, from, to) = (n % 2, n / 2 % Square::COUNT, n / 2 / Square::COUNT);
        table[side][to] |= (PAWN[side][from] >> to & 1) << from;
        n += 1;
    }
    table
};

static EXPOSURE: [u128; Square::COUNT] = {
    let mut table = [0; Square::COUNT];
    let mut n = 0;
    while n < 4 * Square::COUNT {
        let (king, (files, ranks)) = (point(n / 4), DIAGONAL[n % 4]);
        table[n / 4] |= FIRST_RANK << (9 * king.rank()) | FIRST_FILE << king.file() | bit(king, files, ranks);
        n += 1;
    }
    table
};

const fn point(index: usize) -> Square {
    Square::from_index(index).expect("tables are indexed by points")
}

const fn bit(from: Square, files: i8, ranks: i8) -> u128 {
    match from.offset(files, ranks) {
        Some(to) => Bitboard::of(to).0,
        None => 0,
    }
}

/// For each place on a line and each pattern of occupied places, the places attacked over this many screens.
const fn line_table(screens: u8) -> LineTable {
    let mut table = [[0; LINE_PATTERNS]; 10];
    let mut n = 0;
    while n < 10 * LINE_PATTERNS {
        let (from, pattern) = (n / LINE_PATTERNS, n % LINE_PATTERNS);
        table[from][pattern] = ray(from, -1, pattern, screens) | ray(from, 1, pattern, screens);
        n += 1;
    }
    table
}

const fn ray(from: usize, step: isize, pattern: usize, screens: u8) -> u16 {
    let (mut reached, mut passed, mut place) = (0, 0, from.wrapping_add_signed(step));
    while place < 10 && passed <= screens {
        let occupied = pattern >> place & 1 == 1;
        if passed == screens && (occupied || screens == 0) {
            reached |= 1 << place;
        }
        passed += occupied as u8;
        place = place.wrapping_add_signed(step);
    }
    reached
}

const fn step_table(role: Role) -> StepTable {
    let mut table = [[0; Square::COUNT]; 2];
    let mut n = 0;
    while n < 2 * 4 * Square::COUNT {
        let (side, from) = (Side::ALL[n % 2], point(n / 8));
        let (files, ranks) = if matches!(role, Role::Advisor) { DIAGONAL } else { ADJACENT }[n / 2 % 4];
        if let Some(to) = from.offset(files, ranks) {
            let allowed = match role {
                Role::Pawn if ranks == 0 => from.is_across_river(side),
                Role::Pawn => to.seen_by(side).rank() > from.seen_by(side).rank(),
                _ => from.is_in_palace(side) && to.is_in_palace(side),
            };
            table[n % 2][n / 8] |= (allowed as u128) << to.index();
        }
        n += 1;
    }
    table
}

enum Leap {
    Horse,
    HorseBackwards,
    Elephant,
}

/// For each point and each pattern of blocked neighbours, the points reached.
const fn leap_table(leap: Leap) -> LeapTable {
    let mut table = [[0; 16]; Square::COUNT];
    let mut n = 0;
    while n < 4 * 16 * Square::COUNT {
        let (from, blocked, way) = (point(n / 64), n / 4 % 16, n % 4);
        let (x, y) = if matches!(leap, Leap::Horse) { ADJACENT[way] } else { DIAGONAL[way] };
        if blocked >> way & 1 == 0 {
            table[n / 64][blocked] |= match leap {
                Leap::Horse => bit(from, 2 * x + y, 2 * y + x) | bit(from, 2 * x - y, 2 * y - x),
                Leap::HorseBackwards => bit(from, 2 * x, y) | bit(from, x, 2 * y),
                Leap::Elephant => {
                    let far_side = if from.is_across_river(Side::Red) { Side::Red } else { Side::Black };
                    bit(from, 2 * x, 2 * y) & Bitboard::across_river(far_side).0
                }
            };
        }
        n += 1;
    }
    table
}
