//! Per-warrior design goals: the score it should reach, and the stats that must not change.

use std::fmt;

use crate::Stat;

/// A share from 0% to 100%, kept in hundredths of a percent so that band ends compare exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Percent(u32);

impl Percent {
    const WHOLE: u32 = 10_000;
    pub const HALF: Self = Self::whole(50);

    pub const fn whole(percent: u32) -> Self {
        Self(percent * 100)
    }

    pub fn new(percent: f64) -> Option<Self> {
        (0.0..=100.0)
            .contains(&percent)
            .then(|| Self((percent * 100.0).round() as u32))
    }

    pub fn get(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// The largest count that is at most this share of `total`.
    pub fn floor_of(self, total: u64) -> u64 {
        total * u64::from(self.0) / u64::from(Self::WHOLE)
    }

    /// The smallest count that is at least this share of `total`.
    pub fn ceil_of(self, total: u64) -> u64 {
        (total * u64::from(self.0)).div_ceil(Self::WHOLE.into())
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// The inclusive range of scores that count as balanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Band {
    pub low: Percent,
    pub high: Percent,
}

impl Band {
    pub fn new(low: f64, high: f64) -> Option<Self> {
        let low = Percent::new(low)?;
        let high = Percent::new(high)?;
        (low <= high).then_some(Self { low, high })
    }

    /// `middle`, give or take `points`.
    pub fn around(middle: Percent, points: Percent) -> Self {
        Self {
            low: Percent(middle.0.saturating_sub(points.0)),
            high: Percent((middle.0 + points.0).min(Percent::WHOLE)),
        }
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A band around the heroes' mean has hundredths, which only clutter a table.
        let [low, high] = [self.low, self.high].map(|end| (end.get() * 10.0).round() / 10.0);
        write!(f, "{low}–{high}%")
    }
}

/// The stats that rebalancing must leave alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locks([bool; 3]);

impl Locks {
    pub fn holds(self, stat: Stat) -> bool {
        self.0[stat as usize]
    }

    pub fn set(&mut self, stat: Stat, locked: bool) {
        self.0[stat as usize] = locked;
    }

    pub fn stats(self) -> impl Iterator<Item = Stat> {
        Stat::ALL.into_iter().filter(move |&stat| self.holds(stat))
    }

    pub fn free_stats(self) -> impl Iterator<Item = Stat> {
        Stat::ALL.into_iter().filter(move |&stat| !self.holds(stat))
    }
}

impl FromIterator<Stat> for Locks {
    fn from_iter<I: IntoIterator<Item = Stat>>(stats: I) -> Self {
        let mut locks = Self::default();
        for stat in stats {
            locks.set(stat, true);
        }
        locks
    }
}
