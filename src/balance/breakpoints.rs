//! The values at which one stat turns a duel or a score.
//!
//! More of a stat never makes a result worse, so each is found by bisection.

use std::ops::RangeInclusive;

use super::kernel::Opponents;
use super::{Tally, Verdict};
use crate::combat::{Stat, Stats};

/// The lowest value in `range` for which `holds` is true, given that it stays true above.
fn lowest(range: RangeInclusive<u32>, holds: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut low, mut high) = range.into_inner();
    if !holds(high) {
        return None;
    }
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if holds(middle) {
            (low, middle)
        } else {
            (middle + 1, high)
        };
    }
    Some(low)
}

/// For each stat, the lowest value at which a warrior beats one opponent, the rest unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Breakpoints {
    pub already_wins: bool,
    values: [Option<u32>; 3],
}

impl Breakpoints {
    pub fn new(warrior: Stats, opponent: Stats) -> Self {
        let wins = |stats| Verdict::of(stats, opponent) == Verdict::Win;
        Self {
            already_wins: wins(warrior),
            values: Stat::ALL
                .map(|stat| lowest(stat.range(), |value| wins(warrior.with(stat, value)))),
        }
    }

    pub fn get(&self, stat: Stat) -> Option<u32> {
        self.values[stat as usize]
    }
}

/// How a warrior would score in its group with other stats.
pub(crate) struct ScoreCurve {
    own: Stats,
    /// The whole group, the warrior included, so that one layout serves every member.
    group: Opponents,
}

impl ScoreCurve {
    /// `own` must be one of `group`.
    pub fn new(own: Stats, group: &[Stats]) -> Self {
        Self {
            own,
            group: Opponents::new(group),
        }
    }

    pub fn tally_at(&self, stat: Stat, value: u32) -> Tally {
        let changed = self.own.with(stat, value);
        self.group
            .tally(changed)
            .without(Verdict::of(changed, self.own))
    }

    /// The value of `stat` nearest to today's that gives points within `allowed`.
    pub(super) fn nearest_within(&self, stat: Stat, allowed: &RangeInclusive<u32>) -> Option<u32> {
        let points = |value| self.tally_at(stat, value).points();
        let first = lowest(stat.range(), |value| points(value) >= *allowed.start())?;
        let past = lowest(stat.range(), |value| points(value) > *allowed.end())
            .unwrap_or(stat.range().end() + 1);
        (first < past).then(|| self.own.get(stat).clamp(first, past - 1))
    }
}
