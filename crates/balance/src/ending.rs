//! A duel's result for one warrior, packed into the few bits that goals need.

use tiltyard_combat::rules::UNDEFINED;
use tiltyard_combat::{Score, Seconds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DuelSummary(pub u32);

impl DuelSummary {
    pub const LOSS: Self = Self(0);
    pub const DOUBLE_KNOCKOUT: Self = Self(1);
    pub const WIN: Self = Self(2);
    pub const TIME_OUT: Self = Self(1 | 4);
    /// The rules failed to evaluate. This counts as a draw.
    pub const UNDEFINED: Self = Self(1 | 8);
    const POINTS: u32 = 3;
    const TOO_SHORT: u32 = 16;
    const TOO_LONG: u32 = 32;

    /// Summarises a duel from the second in which the warrior would win (`dealt`) and would lose (`taken`).
    #[inline(always)]
    pub fn of_race(dealt: u32, taken: u32, time_limit: u32, wanted: Seconds) -> Self {
        let end = dealt.min(taken);
        let points = u32::from(dealt <= taken) + u32::from(dealt < taken);
        let too_short = u32::from(end < wanted.shortest) * Self::TOO_SHORT;
        let too_long = u32::from(end > wanted.longest) * Self::TOO_LONG;
        if end == UNDEFINED {
            Self::UNDEFINED
        } else if end > time_limit {
            Self::TIME_OUT
        } else {
            Self(points | too_short | too_long)
        }
    }

    /// The warrior's points: 2 for a win, 1 for a draw and 0 for a loss.
    pub fn points(self) -> u32 {
        self.0 & Self::POINTS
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
