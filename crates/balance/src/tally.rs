//! Results of duels, from one warrior's side.

use std::ops::AddAssign;

use tiltyard_combat::{Duel, Outcome, Score, Side, Stats};

/// A duel's ending as one of its warriors sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Win,
    Loss,
    DoubleKnockout,
    TimeOut,
}

impl Verdict {
    /// The verdict for `warrior` against `opponent` under the default rule.
    #[inline]
    pub fn of(warrior: Stats, opponent: Stats) -> Self {
        Self::of_first(Duel::new(warrior, opponent).outcome())
    }

    /// The verdict for the first side of a duel.
    #[inline]
    pub fn of_first(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Defeat(Side::Second) => Self::Win,
            Outcome::Defeat(Side::First) => Self::Loss,
            Outcome::DoubleKnockout => Self::DoubleKnockout,
            Outcome::TimeOut => Self::TimeOut,
        }
    }

    /// The points earned: 2 for a win, 1 for a draw and 0 for a loss.
    #[inline]
    pub fn points(self) -> u32 {
        Tally::from(self).points()
    }

    pub fn letter(self) -> char {
        match self {
            Self::Win => 'W',
            Self::Loss => 'L',
            Self::DoubleKnockout => 'D',
            Self::TimeOut => 'T',
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::DoubleKnockout => "double knockout",
            Self::TimeOut => "time-out",
        }
    }
}

/// One warrior's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub double_knockouts: u32,
    pub time_outs: u32,
}

impl Tally {
    pub fn draws(self) -> u32 {
        self.double_knockouts + self.time_outs
    }

    /// The number of draws under this scoring. Scoring by margin counts only time-outs.
    pub fn draws_by(self, score: Score) -> u32 {
        match score {
            Score::Wins => self.draws(),
            Score::Margin => self.time_outs,
        }
    }

    pub fn opponents(self) -> u32 {
        self.wins + self.losses + self.draws()
    }

    /// The total points: 2 per win and 1 per draw, so that the total is an integer.
    #[inline]
    pub fn points(self) -> u32 {
        2 * self.wins + self.draws()
    }

    pub(super) fn mirrored(self) -> Self {
        Self {
            wins: self.losses,
            losses: self.wins,
            ..self
        }
    }

    pub(super) fn without(self, verdict: Verdict) -> Self {
        let less = Self::from(verdict);
        Self {
            wins: self.wins - less.wins,
            losses: self.losses - less.losses,
            double_knockouts: self.double_knockouts - less.double_knockouts,
            time_outs: self.time_outs - less.time_outs,
        }
    }
}

impl From<Verdict> for Tally {
    fn from(verdict: Verdict) -> Self {
        Self {
            wins: (verdict == Verdict::Win).into(),
            losses: (verdict == Verdict::Loss).into(),
            double_knockouts: (verdict == Verdict::DoubleKnockout).into(),
            time_outs: (verdict == Verdict::TimeOut).into(),
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.double_knockouts += other.double_knockouts;
        self.time_outs += other.time_outs;
    }
}
