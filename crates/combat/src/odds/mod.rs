//! The exact odds of a duel.
//!
//! The rules read only starting stats, so the moment at which one side would fell the other does not depend on the
//! blows that come back. Each side gets a [`Curve`](curve::Curve) of its foe's chance to be standing after each strike,
//! and [`race`] runs the two against each other.

mod cache;
mod curve;
mod fourier;
mod grid;
mod oddsmaker;
mod race;
mod sparse;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use cache::Cache;
pub use oddsmaker::{Duelist, Oddsmaker};

use crate::{Outcome, Side};

/// Chances that differ by less than this count as equal, since the odds are no more exact.
pub const TOLERANCE: f64 = 5e-7;

/// How likely each ending of a duel is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// Each side's chance to win.
    pub wins: [f64; 2],
    pub double_knockout: f64,
    pub time_out: f64,
    /// The median length of the duel.
    pub seconds: u32,
    /// The share of its health that each side can expect to have at the end.
    pub health_left: [f64; 2],
}

impl Odds {
    pub fn certain(outcome: Outcome, seconds: u32, health_left: [f64; 2]) -> Self {
        Self {
            wins: Side::BOTH.map(|side| f64::from(outcome == Outcome::Defeat(side.other()))),
            double_knockout: f64::from(outcome == Outcome::DoubleKnockout),
            time_out: f64::from(outcome == Outcome::TimeOut),
            seconds,
            health_left,
        }
    }

    pub fn chance_of(&self, outcome: Outcome) -> f64 {
        match outcome {
            Outcome::Defeat(side) => self.wins[side.other()],
            Outcome::DoubleKnockout => self.double_knockout,
            Outcome::TimeOut => self.time_out,
        }
    }

    /// The likeliest ending. Of equally likely ones, it is a win for the first side.
    pub fn likeliest(&self) -> Outcome {
        let mut likeliest = Outcome::Defeat(Side::Second);
        for outcome in [
            Outcome::Defeat(Side::First),
            Outcome::DoubleKnockout,
            Outcome::TimeOut,
        ] {
            if self.chance_of(outcome) > self.chance_of(likeliest) + TOLERANCE {
                likeliest = outcome;
            }
        }
        likeliest
    }

    /// The ending that comes about more than half of the time, if one does.
    pub fn usual(&self) -> Option<Outcome> {
        let likeliest = self.likeliest();
        (self.chance_of(likeliest) > 0.5 + TOLERANCE).then_some(likeliest)
    }

    pub fn is_certain(&self) -> bool {
        self.chance_of(self.likeliest()) == 1.0
    }

    /// The first side's share of health left, minus the second's.
    pub fn margin(&self) -> f64 {
        self.health_left[0] - self.health_left[1]
    }
}
