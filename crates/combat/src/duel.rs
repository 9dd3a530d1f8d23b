//! Damage and duels under the default rule, calculated directly instead of simulated.

use crate::{Side, Stats};

/// The last second that is fought. A duel still undecided after it is called off.
pub const TIME_LIMIT: u32 = 1000;

/// The health that one strike removes.
#[inline]
pub fn damage(offense: u32, defense: u32) -> u32 {
    offense.saturating_sub(defense)
}

/// The defender's health after one strike. At 0 it is defeated.
///
/// ```
/// assert_eq!(tiltyard_combat::strike(100, 50, 20), 70);
/// ```
pub fn strike(health: u32, offense: u32, defense: u32) -> u32 {
    health.saturating_sub(damage(offense, defense))
}

/// How a duel ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side is defeated, and the other survives.
    Defeat(Side),
    /// Both sides are defeated in the same second.
    DoubleKnockout,
    /// Both sides are still alive after [`TIME_LIMIT`].
    TimeOut,
}

impl Outcome {
    /// The outcome given each side's health after `second`, or `None` if the duel continues.
    pub fn judge(healths: [u32; 2], second: u32) -> Option<Self> {
        Self::judge_by(healths.map(|health| health == 0), second >= TIME_LIMIT)
    }

    pub(crate) fn judge_by(have_fallen: [bool; 2], is_time_up: bool) -> Option<Self> {
        match have_fallen {
            [true, true] => Some(Self::DoubleKnockout),
            [true, false] => Some(Self::Defeat(Side::First)),
            [false, true] => Some(Self::Defeat(Side::Second)),
            [false, false] => is_time_up.then_some(Self::TimeOut),
        }
    }

    /// The outcome, given the time at which each side would defeat the other.
    #[doc(hidden)]
    #[inline]
    pub fn of_race([first, second]: [u32; 2], time_limit: u32) -> Self {
        if first.min(second) > time_limit {
            Self::TimeOut
        } else if first == second {
            Self::DoubleKnockout
        } else if first < second {
            Self::Defeat(Side::Second)
        } else {
            Self::Defeat(Side::First)
        }
    }
}

/// A duel between two sets of stats, calculated without simulating it.
///
/// ```
/// use tiltyard_combat::{Duel, Outcome, Side, Stats};
///
/// let duel = Duel::new(Stats::new(100, 20, 30)?, Stats::new(1000, 7, 50)?);
/// assert_eq!(duel.outcome(), Outcome::Defeat(Side::First));
/// assert_eq!(duel.seconds(), 4);
/// assert_eq!(duel.health_after(Side::Second, 2), 954);
/// # Ok::<(), tiltyard_combat::OutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duel([Stats; 2]);

impl Duel {
    /// Sets two warriors against each other.
    #[inline]
    pub fn new(first: Stats, second: Stats) -> Self {
        Self([first, second])
    }

    /// The stats that a side starts with.
    #[inline]
    pub fn stats(&self, side: Side) -> Stats {
        self.0[side]
    }

    /// The damage that `side` deals to its opponent each second.
    #[inline]
    pub fn damage_by(&self, side: Side) -> u32 {
        damage(
            self.stats(side).offense(),
            self.stats(side.other()).defense(),
        )
    }

    /// The number of strikes `side` needs to defeat its opponent, or `None` if it deals no damage.
    #[inline]
    pub fn hits_needed_by(&self, side: Side) -> Option<u32> {
        let damage = self.damage_by(side);
        (damage > 0).then(|| self.stats(side.other()).health().div_ceil(damage))
    }

    /// The second in which the duel ends.
    pub fn seconds(&self) -> u32 {
        let [first, second] = self.defeat_seconds();
        first.min(second).min(TIME_LIMIT)
    }

    /// How the duel ends.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        Outcome::of_race(self.defeat_seconds(), TIME_LIMIT)
    }

    /// A side's health at the end of `second`. It stops changing once the duel is over.
    pub fn health_after(&self, side: Side, second: u32) -> u32 {
        let taken = second.min(self.seconds()) * self.damage_by(side.other());
        self.stats(side).health().saturating_sub(taken)
    }

    #[inline]
    fn defeat_seconds(&self) -> [u32; 2] {
        let needed = |side| self.hits_needed_by(side).unwrap_or(u32::MAX);
        [needed(Side::First), needed(Side::Second)]
    }
}
