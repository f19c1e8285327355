//! Why an engine gave no answer.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// Why an engine gave no answer. `said` is what it last printed that was not part of a search.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum EngineError {
    #[error("cannot start {}: {cause}", program.display())]
    Start { program: PathBuf, cause: io::Error },
    #[error("the engine stopped ({status}){}", quoted(said))]
    Stopped { status: String, said: Vec<String> },
    #[error("the engine gave no answer within {:.1} s{}", deadline.as_secs_f32(), quoted(said))]
    Stalled { deadline: Duration, said: Vec<String> },
    #[error("the engine answered {answer:?}, which is not an allowed move in {fen}")]
    IllegalMove { answer: String, fen: String },
    #[error("the engine gave no score for {fen}")]
    NoScore { fen: String },
    #[error("engine option {name}: {problem}")]
    Option { name: String, problem: String },
    #[error("{} cannot analyse xiangqi: {reason}", program.display())]
    Unusable { program: PathBuf, reason: String },
    #[error("{} changed while the engine was in use", .0.display())]
    Replaced(PathBuf),
    #[error("the analysis was stopped")]
    Interrupted,
}

fn quoted(said: &[String]) -> String {
    if said.is_empty() { String::new() } else { format!("; it said: {}", said.join(" | ")) }
}
