//! Which lines are so alike that they could be records of one game.
//!
//! Comparing every two lines is out of the question, so lines are sorted by a hash of a window of their moves, and
//! only those that share one are compared.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xiangqi::{Game, Move};

use super::Line;
use super::facts::Facts;
use super::names::NameId;
use super::seats::Seat;

const WINDOW_PLIES: usize = 8;
const WINDOWS: usize = 7;
/// Windows before this one are opening theory, and of use only to lines that end soon after them.
const FIRST_TELLING_WINDOW: usize = 3;
/// A window that more lines share says nothing by itself: only lines of the same two players are compared.
const CROWD: usize = 32;
/// Up to this many lines that share a telling window are compared whatever their names, which may all be misspelled.
const HANDFUL: usize = 4;
/// The most lines of the same two players that are compared for one window.
const CROWD_OF_TWO_PLAYERS: usize = 64;
/// How far a position may be from its ply in the other line, where a repetition was left out.
const DRIFT: usize = 8;
const TRANSPOSED_SHARE: f64 = 0.6;
const VARIANT_SHARE: f64 = 0.85;
const VARIANT_PLIES: usize = 40;

/// How two lines are related, with either one mirrored. The loosest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// Nearly all moves are the same, as when a few were written down wrongly.
    Variant,
    /// One ends in a position of the other: it is cut short, transposed, or both.
    Contained,
    Identical,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kinship {
    pub relation: Relation,
    /// The plies that they have in common.
    pub plies: usize,
}

/// For each line that has any, its kin.
pub type Kin = FxHashMap<u32, Vec<(u32, Kinship)>>;

type Pair = [Option<NameId>; 2];

pub fn find(facts: &Facts, seats: &[[Seat; 2]]) -> Kin {
    let mut pairs: Vec<(u32, Pair)> =
        facts.records.iter().zip(seats).map(|(fact, seats)| (fact.line, seats.map(|seat| seat.who.name()))).collect();
    pairs.par_sort_unstable();
    pairs.dedup();
    let lines: Vec<&[(u32, Pair)]> = pairs.chunk_by(|a, b| a.0 == b.0).collect();
    let prints: Vec<Print> = lines.par_iter().map(|pairs| Print::of(facts.line(pairs[0].0))).collect();
    let mut candidates: Vec<[u32; 2]> = (0..WINDOWS).flat_map(|window| candidates(&lines, &prints, window)).collect();
    candidates.par_sort_unstable();
    candidates.dedup();
    let related = |[a, b]: [u32; 2]| Some((a, b, compare(facts.line(a), facts.line(b))?));
    let mut kin = Kin::default();
    for (a, b, kinship) in candidates.into_par_iter().filter_map(related).collect::<Vec<_>>() {
        kin.entry(a).or_default().push((b, kinship));
        kin.entry(b).or_default().push((a, kinship));
    }
    kin
}

/// The hashes of a line's windows.
struct Print {
    hashes: [u64; WINDOWS],
    /// How many of them the line has.
    windows: usize,
}

impl Print {
    /// A line too short for one window has a first window of all its moves.
    fn of(line: &Line) -> Self {
        let (moves, windows) = (line.moves.as_chunks().0, (line.plies() / WINDOW_PLIES).clamp(1, WINDOWS));
        let mut hashes = [0; WINDOWS];
        hashes.iter_mut().zip(moves.chunks(WINDOW_PLIES)).for_each(|(hash, window)| *hash = symmetric_hash(window));
        Self { hashes, windows }
    }
}

/// The lines that share this window, two by two.
fn candidates(lines: &[&[(u32, Pair)]], prints: &[Print], window: usize) -> Vec<[u32; 2]> {
    let hashed = prints.par_iter().enumerate().filter(|(_, print)| window < print.windows).map(|(at, print)| {
        (print.hashes[window], at as u32, window >= FIRST_TELLING_WINDOW || print.windows <= window + 2)
    });
    if !hashed.clone().any(|(_, _, seeks)| seeks) {
        return Vec::new();
    }
    let mut hashed: Vec<(u64, u32, bool)> = hashed.collect();
    hashed.par_sort_unstable();
    let groups =
        hashed.par_chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1 && group.iter().any(|line| line.2));
    let in_group = |group: &[(u64, u32, bool)]| {
        let members = group.iter().map(|&(_, at, seeks)| (lines[at as usize], seeks));
        if group.len() <= CROWD {
            let fits = |ours: &[(u32, Pair)], theirs: &[(u32, Pair)]| {
                window >= FIRST_TELLING_WINDOW && group.len() <= HANDFUL
                    || ours.len() > 1
                    || theirs.len() > 1
                    || (0..2).any(|side| may_agree(ours[0].1[side], theirs[0].1[side]))
            };
            let two = members.array_combinations().filter(|[a, b]| (a.1 || b.1) && fits(a.0, b.0));
            return two.map(|[a, b]| [a.0[0].0, b.0[0].0]).collect_vec();
        }
        let mut named =
            members.flat_map(|(pairs, seeks)| pairs.iter().map(move |&(line, pair)| (pair, line, seeks))).collect_vec();
        named.sort_unstable();
        let of_two_players =
            named.chunk_by(|a, b| a.0 == b.0).filter(|lines| (2..=CROWD_OF_TWO_PLAYERS).contains(&lines.len()));
        let two = of_two_players.flat_map(|lines| lines.iter().array_combinations());
        two.filter(|[a, b]| a.2 || b.2).map(|[a, b]| [a.1, b.1]).collect_vec()
    };
    groups.flat_map_iter(in_group).collect()
}

fn may_agree(a: Option<NameId>, b: Option<NameId>) -> bool {
    a.is_none() || b.is_none() || a == b
}

/// A hash of moves that is the same in any order, and for their mirror images.
fn symmetric_hash(moves: &[[u8; 2]]) -> u64 {
    let scramble = |mv: Move| {
        let spread = u64::from(u16::from_le_bytes(mv.to_bytes())).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    let add = |(plain, mirrored): (u64, u64), mv: Move| {
        (plain.wrapping_add(scramble(mv)), mirrored.wrapping_add(scramble(mv.mirrored())))
    };
    let (plain, mirrored) = moves.iter().filter_map(|&bytes| Move::from_bytes(bytes)).fold((0, 0), add);
    plain.min(mirrored)
}

fn compare(a: &Line, b: &Line) -> Option<Kinship> {
    let (short, long) = if a.plies() <= b.plies() { (a, b) } else { (b, a) };
    let mut unmatched = [[0_u8; xiangqi::Square::COUNT]; xiangqi::Square::COUNT];
    let oriented = [false, true].into_iter().filter_map(|is_mirrored| {
        let plies = short.plies();
        let shared = shared_moves(short, long, is_mirrored, &mut unmatched);
        if (shared as f64) < plies as f64 * TRANSPOSED_SHARE {
            return None;
        }
        let (ours, theirs) = (short.game().ok()?, long.game().ok()?);
        relate(&if is_mirrored { ours.mirrored() } else { ours }, &theirs, shared)
    });
    oriented.max()
}

/// How many moves of `short` occur in about as many of `long`. `unmatched` is all zero before and after.
fn shared_moves<const N: usize>(short: &Line, long: &Line, is_mirrored: bool, unmatched: &mut [[u8; N]; N]) -> usize {
    let theirs = || long.moves().take(short.plies() + DRIFT).map(|mv| (mv.from.index(), mv.to.index()));
    theirs().for_each(|(from, to)| unmatched[from][to] = unmatched[from][to].saturating_add(1));
    let mut shared = 0;
    for mv in short.moves().map(|mv| if is_mirrored { mv.mirrored() } else { mv }) {
        let left = &mut unmatched[mv.from.index()][mv.to.index()];
        shared += usize::from(*left > 0);
        *left = left.saturating_sub(1);
    }
    theirs().for_each(|(from, to)| unmatched[from][to] = 0);
    shared
}

fn relate(short: &Game, long: &Game, shared: usize) -> Option<Kinship> {
    let plies = short.moves().len();
    let nearby = || long.positions().take(plies + DRIFT + 1).skip(plies.saturating_sub(DRIFT));
    if short.start().hash() != long.start().hash() {
        None
    } else if short.moves() == long.moves() {
        Some(Kinship { relation: Relation::Identical, plies })
    } else if nearby().any(|position| position.hash() == short.end().hash()) {
        Some(Kinship { relation: Relation::Contained, plies })
    } else {
        let is_variant = shared >= VARIANT_PLIES && shared as f64 >= plies as f64 * VARIANT_SHARE;
        is_variant.then_some(Kinship { relation: Relation::Variant, plies: shared })
    }
}
