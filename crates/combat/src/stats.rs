//! The three stats and their ranges.

use std::fmt;
use std::ops::RangeInclusive;

/// The inclusive range of integers allowed for a named quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub quantity: &'static str,
    pub min: u32,
    pub max: u32,
}

impl Limits {
    pub const fn new(quantity: &'static str, min: u32, max: u32) -> Self {
        Self { quantity, min, max }
    }

    pub fn range(self) -> RangeInclusive<u32> {
        self.min..=self.max
    }

    pub fn check(self, value: u32) -> Result<u32, OutOfRange> {
        if self.range().contains(&value) {
            Ok(value)
        } else {
            Err(OutOfRange {
                limits: self,
                value,
            })
        }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from {} to {}", self.min, self.max)
    }
}

/// A number that the rules do not allow. Its message gives the range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {value} is out of range: use {limits}", limits.quantity)]
#[non_exhaustive]
pub struct OutOfRange {
    limits: Limits,
    value: u32,
}

/// One of a warrior's three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stat {
    /// The damage a warrior can take, 1 to 1,000,000.
    Health,
    /// Subtracted from each blow received, 0 to 1,000.
    Defense,
    /// The force of each blow dealt, 0 to 1,000.
    Offense,
}

impl Stat {
    /// Health, defense and offense, in that order.
    pub const ALL: [Self; 3] = [Self::Health, Self::Defense, Self::Offense];

    /// The values this stat may take.
    pub fn range(self) -> RangeInclusive<u32> {
        self.limits().range()
    }

    #[doc(hidden)]
    pub const fn limits(self) -> Limits {
        match self {
            Self::Health => Limits::new("health", 1, 1_000_000),
            Self::Defense => Limits::new("defense", 0, 1_000),
            Self::Offense => Limits::new("offense", 0, 1_000),
        }
    }

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        self.limits().quantity
    }

    /// The accepted names for this stat, with the canonical one first.
    #[doc(hidden)]
    pub const fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Health => &["health", "hp", "hit_points", "max_hp"],
            Self::Defense => &["defense", "def", "defence", "armor", "armour"],
            Self::Offense => &["offense", "attack", "atk", "off", "offence", "power"],
        }
    }

    #[doc(hidden)]
    pub const fn title(self) -> &'static str {
        match self {
            Self::Health => "Health",
            Self::Defense => "Defense",
            Self::Offense => "Offense",
        }
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A warrior's health, defense and offense, each within its range.
///
/// ```
/// use tiltyard_combat::{Stat, Stats};
///
/// assert_eq!(Stats::new(100, 20, 30)?.get(Stat::Defense), 20);
/// assert!(Stats::new(0, 20, 30).is_err());
/// # Ok::<(), tiltyard_combat::OutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stats([u32; 3]);

impl Stats {
    /// Creates stats, checking each value's range.
    ///
    /// # Errors
    /// The first value outside its [`Stat::range`].
    pub fn new(health: u32, defense: u32, offense: u32) -> Result<Self, OutOfRange> {
        Ok(Self([
            Stat::Health.limits().check(health)?,
            Stat::Defense.limits().check(defense)?,
            Stat::Offense.limits().check(offense)?,
        ]))
    }

    /// Creates stats, clamping each value to its range.
    #[doc(hidden)]
    #[inline]
    pub fn clamped(values: [u32; 3]) -> Self {
        Self(Stat::ALL.map(|stat| {
            let Limits { min, max, .. } = stat.limits();
            values[stat as usize].clamp(min, max)
        }))
    }

    /// The value of one stat.
    #[inline]
    pub fn get(self, stat: Stat) -> u32 {
        self.0[stat as usize]
    }

    /// Health at the start of a duel.
    #[inline]
    pub fn health(self) -> u32 {
        self.get(Stat::Health)
    }

    /// The amount subtracted from each blow received.
    #[inline]
    pub fn defense(self) -> u32 {
        self.get(Stat::Defense)
    }

    /// The force of each blow dealt.
    #[inline]
    pub fn offense(self) -> u32 {
        self.get(Stat::Offense)
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}/{}", self.health(), self.defense(), self.offense())
    }
}
