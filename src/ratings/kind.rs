//! Which list is meant, and the numbers in its rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::systems::{fide, glicko2, hero, weiqi};
use super::{Error, eligibility};

/// A rating system.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum System {
    /// The xiangqi hero list (英雄榜)
    #[default]
    Hero,
    /// FIDE's rating regulations of 2024
    Fide,
    /// The Chinese professional go list
    Weiqi,
    /// Glicko-2, as online sites use it
    Glicko2,
}

impl System {
    /// The name on the command line and in file names.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Hero => "hero",
            Self::Fide => "fide",
            Self::Weiqi => "weiqi",
            Self::Glicko2 => "glicko2",
        }
    }

    /// How many decimals its ratings have.
    pub fn decimals(self) -> u8 {
        match self {
            Self::Hero | Self::Fide => 0,
            Self::Weiqi => 1,
            Self::Glicko2 => 2,
        }
    }
}

/// One of FIDE's three lists.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Pace {
    /// At least 60, 90 or 120 minutes, by rating
    #[default]
    Standard,
    /// Over 10 and under 60 minutes
    Rapid,
    /// Over 3 and up to 10 minutes
    Blitz,
}

/// A list. Each has its own results, starting ratings and published months in the store.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListKind {
    /// The system.
    pub system: System,
    /// Always standard outside FIDE.
    pub pace: Pace,
}

impl ListKind {
    /// The list that `--system` and `--list` name.
    pub fn new(system: System, pace: Option<Pace>) -> Result<Self, Error> {
        if pace.is_some() && system != System::Fide {
            return Err(Error::PaceWithoutFide);
        }
        Ok(Self { system, pace: pace.unwrap_or_default() })
    }
}

impl fmt::Display for ListKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.system, self.pace) {
            (System::Fide, Pace::Standard) => "fide-standard",
            (System::Fide, Pace::Rapid) => "fide-rapid",
            (System::Fide, Pace::Blitz) => "fide-blitz",
            (system, _) => system.as_str(),
        })
    }
}

/// The `[ratings]` tables of the config file. The defaults are the published numbers.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub(super) events: eligibility::Rules,
    pub(super) hero: hero::Rules,
    pub(super) fide: fide::Rules,
    pub(super) weiqi: weiqi::Rules,
    pub(super) glicko2: glicko2::Rules,
}
