//! The length of a game.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What becomes of a round that nobody has solved by the last turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AtLimit {
    /// The larger secret wins
    Larger,
    /// The round is a tie
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub(crate) rounds: u32,
    pub(crate) turns: u32,
    pub(crate) at_limit: AtLimit,
}

impl Rules {
    /// The most rounds in a game, and the most turns in a round.
    pub(crate) const MOST: u32 = 10_000;

    /// The edition that the original platform's rules describe.
    pub(crate) const STANDARD: Self = Self {
        rounds: 31,
        turns: 30,
        at_limit: AtLimit::Larger,
    };

    /// The edition that the original platform's starter code describes.
    pub(crate) const STARTER: Self = Self {
        rounds: 11,
        turns: 100,
        at_limit: AtLimit::Draw,
    };

    /// Whether rules from a file or a peer are within bounds.
    pub(crate) fn are_playable(self) -> bool {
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
        let outcome = match self.at_limit {
            AtLimit::Larger => "the larger secret wins",
            AtLimit::Draw => "the round is a tie",
        };
        let rounds = crate::wording::counted(self.rounds.into(), "round");
        write!(f, "{rounds}; after turn {} {outcome}", self.turns)
    }
}
