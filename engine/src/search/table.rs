//! The hash table of searched positions.

use xiangqi::Move;

use crate::Score;

/// How a stored score relates to the true one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// Only the static evaluation is known.
    Unknown,
    Upper,
    Lower,
    Exact,
}

/// What is known of a position.
#[derive(Debug, Clone, Copy)]
pub struct Finding {
    pub best: Option<Move>,
    pub score: Score,
    pub evaluation: Score,
    pub depth: i32,
    pub bound: Bound,
}

impl Finding {
    /// Whether the score shows on which side of `threshold` the true one lies.
    #[inline]
    pub fn settles(&self, threshold: Score) -> bool {
        self.bound == Bound::Exact || self.bound == if self.score >= threshold { Bound::Lower } else { Bound::Upper }
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Slot {
    check: u32,
    score: i16,
    evaluation: i16,
    best: Option<Move>,
    depth: i8,
    bound: Bound,
    /// The search that wrote it.
    search: u8,
    /// Slots of an earlier era are empty, which makes clearing free.
    era: u16,
}

const UNUSED: Slot =
    Slot { check: 0, score: 0, evaluation: 0, best: None, depth: 0, bound: Bound::Unknown, search: 0, era: 0 };

pub struct Table {
    slots: Vec<Slot>,
    search: u8,
    era: u16,
}

impl Table {
    pub fn new(megabytes: usize) -> Self {
        Self { slots: vec![UNUSED; (megabytes.max(1) << 20) / size_of::<Slot>()], search: 0, era: 1 }
    }

    pub fn clear(&mut self) {
        self.search = 0;
        self.era = self.era.checked_add(1).unwrap_or_else(|| {
            self.slots.fill(UNUSED);
            1
        });
    }

    pub fn begin_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    #[inline]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        crate::cpu::prefetch(&self.slots[self.index(hash)]);
    }

    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Finding> {
        let slot = &self.slots[self.index(hash)];
        (slot.check == hash as u32 && slot.era == self.era).then(|| Finding {
            best: slot.best,
            score: Score(slot.score.into()).nearer(-(ply as i32)),
            evaluation: Score(slot.evaluation.into()),
            depth: slot.depth.into(),
            bound: slot.bound,
        })
    }

    #[inline]
    pub fn store(&mut self, hash: u64, ply: usize, finding: Finding) {
        let index = self.index(hash);
        let slot = &mut self.slots[index];
        let is_live = slot.era == self.era;
        let is_same = is_live && slot.check == hash as u32;
        let best = finding.best.or(slot.best.filter(|_| is_same));
        let is_worth_more =
            is_live && (is_same || slot.search == self.search) && i32::from(slot.depth) > finding.depth + 3;
        if is_worth_more && (finding.bound != Bound::Exact || is_same) {
            return;
        }
        *slot = Slot {
            check: hash as u32,
            score: finding.score.nearer(ply as i32).0 as i16,
            evaluation: finding.evaluation.0 as i16,
            best,
            depth: finding.depth as i8,
            bound: finding.bound,
            search: self.search,
            era: self.era,
        };
    }
}
