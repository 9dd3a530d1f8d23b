//! A duel's result for one warrior, packed into the few bits that goals need.

use tiltyard_combat::rules::{Moment, UNDEFINED, end_of};
use tiltyard_combat::{Odds, Score, Seconds};

use crate::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DuelSummary(pub u32);

impl DuelSummary {
    pub const LOSS: Self = Self(0);
    pub const DOUBLE_KNOCKOUT: Self = Self(1);
    pub const WIN: Self = Self(2);
    pub const TIME_OUT: Self = Self(1 | 4);
    /// The rules failed to evaluate. This counts as a draw.
    pub const UNDEFINED: Self = Self(1 | 8);
    const TOSS_UP: Self = Self(1 | 64);
    const POINTS: u32 = 3;
    const TOO_SHORT: u32 = 16;
    const TOO_LONG: u32 = 32;

    pub fn of_odds(odds: &Odds, wanted: Seconds) -> Self {
        let summary = match Verdict::of_odds(odds) {
            Verdict::TimeOut => return Self::TIME_OUT,
            Verdict::TossUp => Self::TOSS_UP.0,
            verdict => verdict.points(),
        };
        let too_short = u32::from(odds.seconds < wanted.shortest) * Self::TOO_SHORT;
        let too_long = u32::from(odds.seconds > wanted.longest) * Self::TOO_LONG;
        Self(summary | too_short | too_long)
    }

    /// Summarises a duel from the moments at which the warrior would win (`dealt`) and would lose (`taken`).
    #[inline(always)]
    pub fn of_race(dealt: Moment, taken: Moment, time_limit: u32, wanted: Seconds) -> Self {
        let end = dealt.min(taken);
        let points = u32::from(dealt <= taken) + u32::from(dealt < taken);
        let too_short =
            u32::from(end <= end_of(wanted.shortest.saturating_sub(1))) * Self::TOO_SHORT;
        let too_long = u32::from(end > end_of(wanted.longest)) * Self::TOO_LONG;
        if end == UNDEFINED {
            Self::UNDEFINED
        } else if end > end_of(time_limit) {
            Self::TIME_OUT
        } else {
            Self(points | too_short | too_long)
        }
    }

    /// The warrior's points: 2 for a win, 1 for a draw and 0 for a loss.
    pub fn points(self) -> u32 {
        self.0 & Self::POINTS
    }

    /// How a duel without chance ends.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::TIME_OUT => Verdict::TimeOut,
            _ if self.is_win() => Verdict::Win,
            _ if self.is_loss() => Verdict::Loss,
            _ => Verdict::DoubleKnockout,
        }
    }

    pub fn is_win(self) -> bool {
        self.points() == Self::WIN.0
    }

    pub fn is_loss(self) -> bool {
        self.points() == Self::LOSS.0
    }

    pub fn is_draw(self, score: Score) -> bool {
        match score {
            Score::Wins => self.points() == Self::DOUBLE_KNOCKOUT.0,
            Score::Margin => self == Self::TIME_OUT,
        }
    }

    pub fn is_off_length(self) -> bool {
        self.0 & (Self::TOO_SHORT | Self::TOO_LONG) != 0
    }
}
