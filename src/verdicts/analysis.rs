//! What the analysis says of each move, and its stored form.

use engine_adapters::Score;
use xiangqi::{Game, Move};

/// The engine's view of one move. Scores are the mover's, on the engine's own scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    /// The engine's choice.
    pub best: Move,
    /// The score of that move.
    pub best_cp: i16,
    /// The score of the move played: never above `best_cp`, and equal to it for the engine's choice.
    pub played_cp: i16,
    /// There was no other legal move.
    pub is_forced: bool,
}

impl Verdict {
    /// The score of giving mate at once. A mate in `n` plies scores `n` less.
    pub const MATE: i16 = 30_000;
    /// Scores beyond this, either way, are mates.
    pub const LONGEST_MATE: i16 = 29_000;

    /// Whether a score is a mate, for either side.
    pub fn is_mate(centipawns: i16) -> bool {
        centipawns.abs() > Self::LONGEST_MATE
    }

    /// Whether either move leads to a mate.
    pub(crate) fn has_mate(self) -> bool {
        Self::is_mate(self.best_cp) || Self::is_mate(self.played_cp)
    }

    /// The verdict on `played` when `best` was the engine's choice. A played move that turns out better is the best.
    pub(crate) fn compare((played, played_cp): (Move, i16), (best, best_cp): (Move, i16)) -> Self {
        let (best, best_cp) =
            if played == best || played_cp >= best_cp { (played, played_cp) } else { (best, best_cp) };
        Self { best, best_cp, played_cp, is_forced: false }
    }

    /// A score in the form that a verdict keeps.
    pub(crate) fn centipawns(score: Score) -> i16 {
        let mate = |plies: u16| Verdict::MATE - plies.min(999) as i16;
        match score {
            Score::Centipawns(value) => {
                value.clamp((-Verdict::LONGEST_MATE).into(), Verdict::LONGEST_MATE.into()) as i16
            }
            Score::MateIn(plies) => mate(plies),
            Score::MatedIn(plies) => -mate(plies),
        }
    }
}

/// A verdict for each move of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Analysis(Vec<Verdict>);

/// Why bytes are not an analysis of a game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum InvalidAnalysis {
    #[error("{bytes} bytes are not the analysis of {plies} plies")]
    Length { bytes: usize, plies: usize },
    #[error("the best move at ply {0} is not legal")]
    IllegalMove(usize),
    #[error("the scores at ply {0} contradict each other")]
    Scores(usize),
}

const BYTES_PER_PLY: usize = 6;
/// A point's index leaves its top bit free.
const FORCED: u8 = 0x80;

impl Analysis {
    /// The analysis of these verdicts, one for each move.
    pub fn new(verdicts: Vec<Verdict>) -> Self {
        Self(verdicts)
    }

    /// The verdicts, in the order of the moves.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.0
    }

    /// Six bytes a ply: the best move's two points, then both scores, little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let encode = |verdict: &Verdict| {
            let [from, to] = verdict.best.to_bytes();
            let mark = if verdict.is_forced { FORCED } else { 0 };
            [[from | mark, to], verdict.best_cp.to_le_bytes(), verdict.played_cp.to_le_bytes()]
        };
        self.0.iter().flat_map(encode).flatten().collect()
    }

    /// Reads [`Self::to_bytes`], and checks that it fits the game.
    pub fn from_bytes(bytes: &[u8], game: &Game) -> Result<Self, InvalidAnalysis> {
        let plies = game.moves().len();
        if bytes.len() != plies * BYTES_PER_PLY {
            return Err(InvalidAnalysis::Length { bytes: bytes.len(), plies });
        }
        let (mut position, mut verdicts) = (game.start().clone(), Vec::with_capacity(plies));
        for ((&[from, to, a, b, c, d], &played), ply) in
            bytes.as_chunks::<BYTES_PER_PLY>().0.iter().zip(game.moves()).zip(1..)
        {
            let best = Move::from_bytes([from & !FORCED, to]).filter(|&best| best == played || position.is_legal(best));
            let best = best.ok_or(InvalidAnalysis::IllegalMove(ply))?;
            let (best_cp, played_cp) = (i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]));
            let is_in_range = -Verdict::MATE <= played_cp && played_cp <= best_cp && best_cp <= Verdict::MATE;
            if !is_in_range || (best == played && played_cp != best_cp) {
                return Err(InvalidAnalysis::Scores(ply));
            }
            verdicts.push(Verdict { best, best_cp, played_cp, is_forced: from & FORCED != 0 });
            position.play_unchecked(played);
        }
        Ok(Self(verdicts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back(best: &str, best_cp: i16, played_cp: i16) -> Result<(), InvalidAnalysis> {
        let game = Game::from_moves(Default::default(), ["h2e2".parse().unwrap()]).unwrap();
        let analysis =
            Analysis::new(vec![Verdict { best: best.parse().unwrap(), best_cp, played_cp, is_forced: true }]);
        Analysis::from_bytes(&analysis.to_bytes(), &game).map(|read| assert_eq!(read, analysis))
    }

    #[test]
    fn only_a_sound_analysis_reads_back() {
        assert_eq!(read_back("b2e2", 30, -29_990), Ok(()));
        assert_eq!(read_back("a0a5", 30, 20), Err(InvalidAnalysis::IllegalMove(1)));
        assert_eq!(read_back("b2e2", 20, 30), Err(InvalidAnalysis::Scores(1)));
        assert_eq!(read_back("h2e2", 30, 20), Err(InvalidAnalysis::Scores(1)));
        assert_eq!(Analysis::from_bytes(&[0], &Game::default()), Err(InvalidAnalysis::Length { bytes: 1, plies: 0 }));
    }
}
