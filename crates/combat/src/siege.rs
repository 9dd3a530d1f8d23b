//! One hero against a line of monsters.

use std::sync::Arc;

use crate::{Limits, OutOfRange};

pub const ATTACK_POWER: Limits = Limits::new("attack power", 1, 10_000);
pub const MONSTER_HEALTH: Limits = Limits::new("health", 1, 100_000);
pub const MONSTER_COUNT: Limits = Limits::new("monster count", 1, 100_000);

/// Above this health, a list with a count for each point of health would be too long.
const MOST_COUNTED_HEALTH: usize = 4_000_000;

/// The number of attacks needed to defeat one monster. Excess damage is wasted.
///
/// # Panics
/// If `power` is 0.
pub fn attacks_needed(health: u32, power: u32) -> u32 {
    health.div_ceil(power)
}

/// A hero's attack power, and the health of each monster in the order they are met.
///
/// ```
/// use tiltyard_combat::Siege;
///
/// let siege = Siege::new(25, vec![30, 200])?;
/// assert_eq!(siege.attacks().collect::<Vec<_>>(), [2, 8]);
/// assert_eq!(siege.total_attacks(), 10);
/// assert_eq!(siege.wasted_damage(), 20);
/// # Ok::<(), tiltyard_combat::OutOfRange>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Siege {
    power: u32,
    healths: Arc<[u32]>,
}

impl Siege {
    /// Creates a siege, checking its limits.
    ///
    /// # Errors
    /// A power outside 1 to 10,000, or a health or a number of monsters outside 1 to 100,000.
    pub fn new(power: u32, healths: Vec<u32>) -> Result<Self, OutOfRange> {
        MONSTER_COUNT.check(u32::try_from(healths.len()).unwrap_or(u32::MAX))?;
        for &health in &healths {
            MONSTER_HEALTH.check(health)?;
        }
        Ok(Self {
            power: ATTACK_POWER.check(power)?,
            healths: healths.into(),
        })
    }

    /// Creates a siege without checking healths, or the power, since a file's numbers may exceed the public limits.
    pub(crate) fn of_any_healths(power: u32, healths: Arc<[u32]>) -> Self {
        Self {
            power: power.max(ATTACK_POWER.min),
            healths,
        }
    }

    /// The hero's attack power.
    pub fn power(&self) -> u32 {
        self.power
    }

    /// Each monster's health.
    pub fn healths(&self) -> &[u32] {
        &self.healths
    }

    /// The number of attacks needed for each monster.
    pub fn attacks(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.healths
            .iter()
            .map(|&health| attacks_needed(health, self.power))
    }

    /// The number of attacks needed for the whole siege.
    pub fn total_attacks(&self) -> u64 {
        self.attacks().map(u64::from).sum()
    }

    /// The total damage dealt in excess of the monsters' health.
    pub fn wasted_damage(&self) -> u64 {
        let health: u64 = self.healths.iter().copied().map(u64::from).sum();
        self.total_attacks() * u64::from(self.power) - health
    }

    /// The total attacks at every power: item 0 is power 1. The totals never rise.
    ///
    /// ```
    /// let totals = tiltyard_combat::Siege::new(1, vec![3, 4])?.totals_by_power();
    /// assert_eq!(totals[..5], [7, 4, 3, 2, 2]);
    /// # Ok::<(), tiltyard_combat::OutOfRange>(())
    /// ```
    pub fn totals_by_power(&self) -> Vec<u64> {
        // A monster needs one attack for each multiple of the power, including 0, that is below its
        // health. Counting those takes a million steps, where dividing would take a billion.
        let toughest = self
            .healths
            .iter()
            .max()
            .map_or(0, |&health| health as usize);
        if toughest > MOST_COUNTED_HEALTH {
            return self.totals_by_division();
        }
        let mut outlasting = vec![0_u64; toughest];
        for &health in self.healths() {
            outlasting[health as usize - 1] += 1;
        }
        for dealt in (1..toughest).rev() {
            outlasting[dealt - 1] += outlasting[dealt];
        }
        let total = |power: u32| outlasting.iter().step_by(power as usize).sum();
        ATTACK_POWER.range().map(total).collect()
    }

    /// The total attacks at every power, with one division for each different health.
    fn totals_by_division(&self) -> Vec<u64> {
        let mut healths = self.healths.to_vec();
        healths.sort_unstable();
        let alike: Vec<&[u32]> = healths.chunk_by(u32::eq).collect();
        let total = |power: u32| {
            let attacks =
                |alike: &&[u32]| u64::from(attacks_needed(alike[0], power)) * alike.len() as u64;
            alike.iter().map(attacks).sum()
        };
        ATTACK_POWER.range().map(total).collect()
    }
}
