//! The lines that a UCI or UCCI client sends, parsed.

use std::time::Duration;

use xiangqi::{FenError, Game, IllegalMove, Move, ParseMoveError, Position, Side};

use crate::Limits;

/// A clock with no number of moves is shared out as if this many were left.
const MOVES_AHEAD: u64 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    Ucci,
}

#[derive(Debug)]
pub enum Command {
    Hello(Dialect),
    IsReady,
    NewGame,
    Hash { megabytes: usize },
    Milliseconds(bool),
    Position(Box<Game>),
    Ban(Vec<Move>),
    Go(Go),
    Stop,
    Quit,
}

/// A request to search. Clock times are in the session's unit.
#[derive(Debug, Default)]
pub struct Go {
    limits: Limits,
    /// Red's, then Black's.
    clock: [Option<u64>; 2],
    increment: [u64; 2],
    moves_to_go: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("unknown command or option {0:?}")]
    Unknown(String),
    #[error("{0} needs a number")]
    Number(String),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] ParseMoveError),
    #[error("move {0} is illegal: {1}")]
    Illegal(usize, IllegalMove),
}

impl Command {
    /// `None` for an empty line.
    pub fn parse(line: &str) -> Result<Option<Self>, CommandError> {
        let words: Vec<&str> = line.split_whitespace().collect();
        Ok(Some(match words[..] {
            [] => return Ok(None),
            ["uci"] => Self::Hello(Dialect::Uci),
            ["ucci"] => Self::Hello(Dialect::Ucci),
            ["isready"] => Self::IsReady,
            ["ucinewgame"] | ["setoption", "newgame"] => Self::NewGame,
            ["setoption", "name", "Hash", "value", size] | ["setoption", "hashsize", size] => {
                Self::Hash { megabytes: number("the hash size", Some(size))? as usize }
            }
            ["setoption", "usemillisec", flag] => Self::Milliseconds(matches!(flag, "true" | "on")),
            ["position", ref rest @ ..] => Self::Position(Box::new(position(rest)?)),
            ["banmoves", ref rest @ ..] => Self::Ban(moves(rest)?),
            ["go", ref rest @ ..] => Self::Go(Go::parse(rest)?),
            ["stop" | "ponderhit"] => Self::Stop,
            ["quit"] => Self::Quit,
            _ => return Err(CommandError::Unknown(words.join(" "))),
        }))
    }
}

impl Go {
    fn parse(words: &[&str]) -> Result<Self, CommandError> {
        let (mut go, mut words) = (Self::default(), words.iter());
        while let Some(&word) = words.next() {
            let mut value = || number(word, words.next().copied());
            match word {
                "nodes" => go.limits.nodes = Some(value()?),
                "depth" => go.limits.depth = value().ok().map(|depth| depth.try_into().unwrap_or(u8::MAX)),
                "movetime" => go.limits.time = Some(Duration::from_millis(value()?)),
                "wtime" => go.clock[0] = Some(value()?),
                "btime" => go.clock[1] = Some(value()?),
                "time" => go.clock = [Some(value()?); 2],
                "winc" => go.increment[0] = value()?,
                "binc" => go.increment[1] = value()?,
                "increment" => go.increment = [value()?; 2],
                "movestogo" => go.moves_to_go = Some(value()?.max(1)),
                "searchmoves" => go.limits.only = words.by_ref().map_while(|word| word.parse().ok()).collect(),
                // Both protocols ask that unknown words be passed over.
                _ => {}
            }
        }
        Ok(go)
    }

    /// Whether only `stop` can end the search.
    pub fn is_endless(&self) -> bool {
        let Limits { nodes, depth, time, .. } = &self.limits;
        nodes.is_none() && depth.is_none() && time.is_none() && self.clock == [None; 2]
    }

    /// The limits for `mover`, with a share of the clock as the time.
    pub fn into_limits(self, mover: Side, clock_unit: Duration) -> Limits {
        let share = self.clock[mover as usize].map(|left| {
            let [left, increment] = [left, self.increment[mover as usize]].map(|time| time.min(1 << 30) as f64);
            let share = left / self.moves_to_go.unwrap_or(MOVES_AHEAD) as f64 + increment;
            clock_unit.mul_f64(share.min(0.9 * left))
        });
        Limits { time: self.limits.time.or(share), ..self.limits }
    }
}

/// A clock that has run out is negative, and counts as zero.
fn number(name: &str, word: Option<&str>) -> Result<u64, CommandError> {
    let parsed = word.and_then(|word| word.parse::<i64>().ok());
    parsed.map(|number| number.max(0).cast_unsigned()).ok_or_else(|| CommandError::Number(name.to_owned()))
}

fn moves(words: &[&str]) -> Result<Vec<Move>, ParseMoveError> {
    words.iter().map(|word| word.parse()).collect()
}

fn position(words: &[&str]) -> Result<Game, CommandError> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = match parts.next().unwrap_or_default() {
        ["startpos"] => Position::default(),
        ["fen", fen @ ..] => fen.join(" ").parse()?,
        other => return Err(CommandError::Unknown(format!("position {}", other.join(" ")))),
    };
    let moves = moves(parts.next().unwrap_or_default())?;
    Game::from_moves(start, moves).map_err(|(ply, fault)| CommandError::Illegal(ply, fault))
}
