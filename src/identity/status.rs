//! Whether the boards may use a game.

/// What import knows about a game's use. The first that applies, from the last variant up, is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Both players are known.
    Ok,
    /// One or both players are unknown. A side that is known still counts.
    Unidentified,
    /// A handicap game or a study: it does not begin at the standard start.
    SetPosition,
    /// The corrections exclude it.
    Excluded,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 4] = [Self::Ok, Self::Unidentified, Self::SetPosition, Self::Excluded];

    /// The word in the `games` table.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unidentified => "unidentified",
            Self::SetPosition => "set-position",
            Self::Excluded => "excluded",
        }
    }
}
