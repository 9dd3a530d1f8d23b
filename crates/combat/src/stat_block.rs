//! The stats of a warrior from a file. They may be fractions, and go far past the public [`Stats`].

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Stat, Stats, Thousandths};

/// The lowest and the highest value allowed, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Thousandths,
    pub max: Thousandths,
}

impl Bounds {
    /// What a file may give for this stat.
    pub const fn of(stat: Stat) -> Self {
        let (min, max) = match stat {
            Stat::Health => (Thousandths(1), Thousandths::whole(1_000_000_000)),
            Stat::Defense => (Thousandths(-1_000_000_000), Thousandths::whole(1_000_000)),
            Stat::Offense => (Thousandths::ZERO, Thousandths::whole(1_000_000)),
        };
        Self { min, max }
    }

    /// Where searches and sliders stay: [`Stat::range`], widened at each end that one of `values` goes past.
    pub fn usual(stat: Stat, values: impl IntoIterator<Item = Thousandths>) -> Self {
        let mut usual = Self {
            min: stat.limits().min.into(),
            max: stat.limits().max.into(),
        };
        for value in values {
            if value < usual.min {
                usual.min = Self::of(stat).min;
            }
            if value > usual.max {
                usual.max = Self::of(stat).max;
            }
        }
        usual
    }

    pub fn range(self) -> RangeInclusive<Thousandths> {
        self.min..=self.max
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a number from {} to {}", self.min, self.max)
    }
}

/// A warrior's health, defense and offense. For a stat that is rolled, this holds the mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StatBlock([Thousandths; 3]);

impl StatBlock {
    /// Takes the values as they are, since a fight may push a stat past its [`Bounds`].
    pub fn unbounded(values: [Thousandths; 3]) -> Self {
        Self(values)
    }

    /// Creates stats from whole numbers, clamping each to its [`Bounds`].
    pub fn whole(values: [u32; 3]) -> Self {
        Self(Stat::ALL.map(|stat| clamped(stat, values[stat as usize].into())))
    }

    /// A copy with one stat replaced by `value`, clamped to its [`Bounds`].
    #[inline]
    pub fn with(mut self, stat: Stat, value: impl Into<Thousandths>) -> Self {
        self.0[stat as usize] = clamped(stat, value.into());
        self
    }

    #[inline]
    pub fn get(self, stat: Stat) -> Thousandths {
        self.0[stat as usize]
    }

    #[inline]
    pub fn health(self) -> Thousandths {
        self.get(Stat::Health)
    }

    #[inline]
    pub fn defense(self) -> Thousandths {
        self.get(Stat::Defense)
    }

    #[inline]
    pub fn offense(self) -> Thousandths {
        self.get(Stat::Offense)
    }

    /// The nearest [`Stats`], which the default rule's shortcuts work on.
    #[inline]
    pub fn to_stats(self) -> Stats {
        Stats::clamped(self.0.map(Thousandths::to_whole))
    }

    /// Whether [`to_stats`](Self::to_stats) loses nothing.
    pub fn fits_stats(self) -> bool {
        Self::from(self.to_stats()) == self
    }
}

#[inline]
fn clamped(stat: Stat, value: Thousandths) -> Thousandths {
    let Bounds { min, max } = Bounds::of(stat);
    value.clamp(min, max)
}

impl From<Stats> for StatBlock {
    fn from(stats: Stats) -> Self {
        Self(Stat::ALL.map(|stat| stats.get(stat).into()))
    }
}
