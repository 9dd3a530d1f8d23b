//! The rules that a game may vary.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiltyard_util::wording::counted;

use crate::{Codebook, Digits};

/// What becomes of a round in which neither side is faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum TieBreak {
    /// The larger secret wins
    #[default]
    Larger,
    /// The round is a tie
    Draw,
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Larger => "the larger secret wins",
            Self::Draw => "the round is a tie",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub rounds: u32,
    pub turns: u32,
    /// The tie-break when neither side has guessed right by the last turn.
    pub at_limit: TieBreak,
    #[serde(default)]
    pub digits: Digits,
    #[serde(default)]
    pub repeats: bool,
    /// The tie-break when both sides guess right on the same turn.
    #[serde(default)]
    pub dead_heat: TieBreak,
}

impl Rules {
    /// The most rounds in a game, and the most turns in a round.
    pub const MOST: u32 = 10_000;

    /// The edition that the original platform's rules describe.
    pub const STANDARD: Self = Self {
        rounds: 31,
        turns: 30,
        at_limit: TieBreak::Larger,
        digits: Digits::Three,
        repeats: false,
        dead_heat: TieBreak::Larger,
    };

    /// The edition that the original platform's starter code describes.
    pub const STARTER: Self = Self {
        rounds: 11,
        turns: 100,
        at_limit: TieBreak::Draw,
        ..Self::STANDARD
    };

    pub fn codebook(self) -> Codebook {
        Codebook::new(self.digits, self.repeats)
    }

    /// Whether any rule other than `rounds`, `turns` and `at_limit` is non-standard. Older releases know only those.
    pub fn is_variant(self) -> bool {
        self.codebook() != Codebook::STANDARD || self.dead_heat != TieBreak::Larger
    }

    /// A short name: the edition, and each way in which these rules differ from it.
    pub fn title(self) -> String {
        let is_starter =
            (self.turns, self.at_limit) == (Self::STARTER.turns, Self::STARTER.at_limit);
        let (name, edition) = if is_starter {
            ("Starter", Self::STARTER)
        } else {
            ("Standard", Self::STANDARD)
        };
        let departures = [
            (
                self.digits != edition.digits,
                format!("{} digits", self.codebook().length()),
            ),
            (self.repeats, "repeats".to_owned()),
            (
                self.dead_heat != edition.dead_heat,
                "dead heats tie".to_owned(),
            ),
            (
                self.turns != edition.turns,
                counted(self.turns.into(), "turn"),
            ),
            (
                self.at_limit != edition.at_limit,
                "a tie at the limit".to_owned(),
            ),
            (
                self.rounds != edition.rounds,
                counted(self.rounds.into(), "round"),
            ),
        ];
        let mut title = name.to_owned();
        for (departs, words) in departures {
            if departs {
                title += &format!(", {words}");
            }
        }
        title
    }

    /// Whether rules from a file or a peer are within bounds.
    pub fn are_playable(self) -> bool {
        [self.rounds, self.turns]
            .iter()
            .all(|count| (1..=Self::MOST).contains(count))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; ", counted(self.rounds.into(), "round"))?;
        if self.codebook() != Codebook::STANDARD {
            write!(f, "{}; ", self.codebook())?;
        }
        if self.dead_heat == TieBreak::Draw {
            write!(f, "a dead heat is a tie; ")?;
        }
        write!(f, "after turn {} {}", self.turns, self.at_limit)
    }
}
