//! What the formula says of a siege.

use std::sync::Arc;

use crate::combat::Siege;
use crate::files::siege::SiegeFile;

/// Bars in the chart of attacks. A longer line of monsters shares them.
const MOST_BARS: usize = 100;

/// Worked out once, so that no frame depends on the siege's size.
pub struct Forecast {
    pub file: Arc<SiegeFile>,
    /// At the power in use.
    pub siege: Siege,
    pub totals_by_power: Arc<[u64]>,
    pub health_range: (u32, u32),
    /// The most attacks that a monster of each bar needs.
    pub bars: Vec<u32>,
    /// The attacks made, and the health cut through, before each monster and after the last.
    before: Vec<(u64, u64)>,
}

impl Forecast {
    pub fn new(file: Arc<SiegeFile>, power: u32, previous: Option<&Self>) -> Self {
        let siege = file.siege.at_power(power);
        let healths = siege.healths();
        let attacks = siege.attacks().collect::<Vec<_>>();
        let mut before = vec![(0, 0)];
        before.extend(
            attacks
                .iter()
                .zip(healths)
                .scan((0, 0), |sums, (&attacks, &health)| {
                    *sums = (sums.0 + u64::from(attacks), sums.1 + u64::from(health));
                    Some(*sums)
                }),
        );
        let bars = healths.len().min(MOST_BARS);
        let bar = |bar: usize| {
            attacks[bar * healths.len() / bars..(bar + 1) * healths.len() / bars]
                .iter()
                .copied()
                .max()
                .unwrap_or(0)
        };
        Self {
            totals_by_power: previous.map_or_else(
                || siege.totals_by_power().into(),
                |previous| Arc::clone(&previous.totals_by_power),
            ),
            health_range: healths
                .iter()
                .fold((u32::MAX, 0), |(least, most), &health| {
                    (least.min(health), most.max(health))
                }),
            bars: (0..bars).map(bar).collect(),
            file,
            siege,
            before,
        }
    }

    /// The monster that is next to be struck after so many attacks. Past the last once all are down.
    pub fn front_after(&self, attacks: u64) -> usize {
        self.before
            .partition_point(|&(before, _)| before <= attacks)
            - 1
    }

    pub fn count(&self) -> usize {
        self.siege.healths().len()
    }

    pub fn attacks_before(&self, monster: usize) -> u64 {
        self.before[monster].0
    }

    pub fn attacks_on(&self, monster: usize) -> u64 {
        self.attacks_before(monster + 1) - self.attacks_before(monster)
    }

    pub fn total(&self) -> u64 {
        self.attacks_before(self.count())
    }

    pub fn wasted_before(&self, monster: usize) -> u64 {
        let (attacks, health) = self.before[monster];
        attacks * u64::from(self.siege.power()) - health
    }

    /// The lowest power that finishes within `attacks`.
    pub fn least_power_within(&self, attacks: u64) -> Option<u32> {
        let index = self
            .totals_by_power
            .partition_point(|&total| total > attacks);
        (index < self.totals_by_power.len()).then_some(index as u32 + 1)
    }

    /// The next power that saves an attack.
    pub fn next_saving(&self) -> Option<u32> {
        self.least_power_within(self.total() - 1)
    }

    pub fn total_at(&self, power: u32) -> u64 {
        self.totals_by_power[power as usize - 1]
    }

    pub fn name(&self, monster: usize) -> &str {
        self.file
            .name_of(monster)
            .map_or("Monster", |name| name.as_str())
    }
}
