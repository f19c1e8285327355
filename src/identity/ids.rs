//! Identifiers that come from content, so that every store gives the same ones.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use xiangqi::Game;

/// A start position and moves, hashed. Analyses are keyed by it, so games with the same moves share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LineKey(pub i64);

/// A game's id, printed as 16 hexadecimal digits.
///
/// Its leading bits are those of its [`LineKey`], so games in id order meet their lines and analyses almost in
/// storage order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub i64);

/// A player's id, printed as 16 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// Text that is not a [`GameId`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a game id, which has 16 hexadecimal digits")]
pub struct ParseGameIdError(String);

/// 63 bits of a hash of `parts`. Never negative, so ids sort alike as numbers and as text.
pub(crate) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> i64 {
    let mut joined = Vec::with_capacity(512);
    for part in parts {
        joined.extend((part.len() as u32).to_le_bytes());
        joined.extend(part);
    }
    let hash = blake3::hash(&joined);
    i64::from_le_bytes(std::array::from_fn(|i| hash.as_bytes()[i])) & i64::MAX
}

impl LineKey {
    /// The key of this game's start position and moves.
    pub fn of(game: &Game) -> Self {
        super::Line::of(game).key()
    }
}

impl GameId {
    const OWN_BITS: i64 = (1 << 39) - 1;

    /// The id of a record with this line and these tags.
    pub(crate) fn of<'a>(line: LineKey, tags: impl IntoIterator<Item = &'a str>) -> Self {
        let own = digest(tags.into_iter().map(str::as_bytes)) ^ line.0;
        Self(line.0 & !Self::OWN_BITS | own & Self::OWN_BITS)
    }
}

impl FromStr for GameId {
    type Err = ParseGameIdError;

    fn from_str(text: &str) -> Result<Self, ParseGameIdError> {
        let digits = Some(text.trim()).filter(|d| d.len() == 16 && d.bytes().all(|b| b.is_ascii_hexdigit()));
        let number = digits.and_then(|digits| i64::from_str_radix(digits, 16).ok());
        number.map(Self).ok_or_else(|| ParseGameIdError(text.to_owned()))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Display for LineKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
