//! The JSON that travels on the queue. None of it names a program or a file.

use serde::{Deserialize, Serialize};
use xiangqi::{Game, Move};

use crate::analysis::Task;
use crate::store::LineKey;
use crate::verdicts::{Calibration, Profile};

/// What all jobs of a stream have in common. It is the stream's description, so that a worker can refuse the work
/// without taking any.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Terms {
    pub profile: Profile,
    pub calibration: Calibration,
}

/// One game to analyse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub line: LineKey,
    pub fen: String,
    /// ICCS, separated by spaces.
    pub moves: String,
    pub has_failed_before: bool,
}

impl Job {
    pub fn of(task: &Task) -> Self {
        let moves = itertools::join(task.game.moves(), " ");
        Self { line: task.line, fen: task.game.start().to_string(), moves, has_failed_before: task.has_failed_before }
    }

    /// The task, unless the game is illegal or is not the one that the key stands for.
    pub fn to_task(&self) -> Option<Task> {
        let moves: Result<Vec<Move>, _> = self.moves.split_ascii_whitespace().map(str::parse).collect();
        let game = Game::from_moves(self.fen.parse().ok()?, moves.ok()?).ok()?;
        (LineKey::of(&game) == self.line).then_some(Task {
            line: self.line,
            game,
            has_failed_before: self.has_failed_before,
        })
    }
}

/// What a worker sends back. `profile` is a profile's id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Done { profile: String, line: LineKey, analysis: Vec<u8> },
    Failed { profile: String, line: LineKey, reason: String },
    Refused { reason: String },
}

pub fn encode(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message is plain data")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_is_believed_only_if_its_moves_are_legal_and_match_its_key() {
        let game = Game::from_moves(Default::default(), ["h2e2", "h9g7"].map(|mv| mv.parse().unwrap())).unwrap();
        let job = Job::of(&Task { line: LineKey::of(&game), game: game.clone(), has_failed_before: false });
        assert_eq!(job.to_task().map(|task| task.game), Some(game));
        for moves in ["h2e2", "h2e2 h9h7", "h2e2 quit"] {
            assert!(Job { moves: moves.into(), ..job.clone() }.to_task().is_none(), "{moves}");
        }
    }
}
