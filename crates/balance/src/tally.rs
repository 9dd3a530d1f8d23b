//! Results of duels, from one warrior's side.

use std::ops::AddAssign;

use tiltyard_combat::{Duel, Odds, Outcome, Score, Side, Stats};

/// How a duel ends more than half of the time, as one of its warriors sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Win,
    Loss,
    DoubleKnockout,
    TimeOut,
    /// No ending comes about more than half of the time.
    TossUp,
}

impl Verdict {
    /// The verdict for the first side of a duel with these odds.
    pub fn of_odds(odds: &Odds) -> Self {
        odds.usual().map_or(Self::TossUp, Self::of_first)
    }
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
        match self {
            Self::Win => 2,
            Self::Loss => 0,
            Self::DoubleKnockout | Self::TimeOut | Self::TossUp => 1,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Win => 'W',
            Self::Loss => 'L',
            Self::DoubleKnockout => 'D',
            Self::TimeOut => 'T',
            Self::TossUp => 'E',
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::DoubleKnockout => "double knockout",
            Self::TimeOut => "time-out",
            Self::TossUp => "toss-up",
        }
    }
}

/// One warrior's results. Where duels have chance, these are expected values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub wins: f64,
    pub losses: f64,
    pub double_knockouts: f64,
    pub time_outs: f64,
}

impl Tally {
    pub fn draws(self) -> f64 {
        self.double_knockouts + self.time_outs
    }

    /// The number of draws under this scoring. Scoring by margin counts only time-outs.
    pub fn draws_by(self, score: Score) -> f64 {
        match score {
            Score::Wins => self.draws(),
            Score::Margin => self.time_outs,
        }
    }

    /// The total points: 2 for each win, and 1 for each draw.
    #[inline]
    pub fn points(self) -> f64 {
        2.0 * self.wins + self.draws()
    }

    /// The wins, losses, double knockouts and time-outs, in that order.
    pub fn counts(self) -> [f64; 4] {
        [
            self.wins,
            self.losses,
            self.double_knockouts,
            self.time_outs,
        ]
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
