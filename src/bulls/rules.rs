//! The length of a game, and the two sides that play it.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};

/// One of the two players. It indexes any pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The side with the greater value, unless they are equal.
    pub(crate) fn with_more<T: Ord>([first, second]: [T; 2]) -> Option<Self> {
        (first != second).then_some(if first > second {
            Self::First
        } else {
            Self::Second
        })
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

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
