//! The values at which one stat turns a duel or a score.
//!
//! Under the default rule more of a stat never makes a result worse, so each is found by bisection.
//! A formula promises no such thing for the stats that it reads.

use std::ops::RangeInclusive;

use super::{Rivals, Tally, Verdict};
use crate::combat::{RuleError, Rules, Stat, Stats, Warrior};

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

/// The same, in fewer steps where the answer is likely near the start.
fn lowest_near(range: RangeInclusive<u32>, holds: impl Fn(u32) -> bool) -> Option<u32> {
    let (low, high) = range.into_inner();
    let near = (4 * low + 64).min(high);
    lowest(low..=near, &holds).or_else(|| lowest(near..=high, &holds))
}

/// For each stat, the lowest value at which a warrior beats one opponent, the rest unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Breakpoints {
    pub already_wins: bool,
    values: [Option<u32>; 3],
}

impl Breakpoints {
    pub fn new(warrior: &Warrior, opponent: &Warrior, rules: &Rules) -> Result<Self, RuleError> {
        let wins = |warrior: &Warrior| {
            let bout = rules.bout(warrior, opponent)?;
            Ok(Verdict::of_first(bout.outcome()) == Verdict::Win)
        };
        let already_wins = wins(warrior)?;
        let values = Stat::ALL.map(|stat| {
            if more_never_hurts(warrior, stat, rules) {
                lowest(stat.range(), |value| {
                    wins(&warrior.with_stats(warrior.stats.with(stat, value))) == Ok(true)
                })
            } else {
                first_winning(warrior, stat, opponent, rules)
            }
        });
        Ok(Self {
            already_wins,
            values,
        })
    }

    pub fn get(&self, stat: Stat) -> Option<u32> {
        self.values[stat as usize]
    }
}

fn more_never_hurts(warrior: &Warrior, stat: Stat, rules: &Rules) -> bool {
    rules.is_default() || !rules.reads(warrior, stat)
}

/// Tries every value from the lowest up, many at a time.
fn first_winning(warrior: &Warrior, stat: Stat, opponent: &Warrior, rules: &Rules) -> Option<u32> {
    const AT_ONCE: usize = 1024;
    let mut variants = Rivals::new(
        std::iter::repeat_n(warrior, AT_ONCE).chain([opponent]),
        rules,
    );
    let mut points = variants.row();
    stat.range().step_by(AT_ONCE).find_map(|start| {
        for (place, value) in (start..).take(AT_ONCE).enumerate() {
            variants.set(place, warrior.stats.with(stat, value));
        }
        variants.points_against(AT_ONCE, opponent.stats, &mut points);
        let first_loss = points
            .iter()
            .position(|&points| points == Verdict::Loss.points())?;
        Some(start + first_loss as u32)
    })
}

/// How a warrior would score in its group with other stats.
pub(crate) struct ScoreCurve<'a> {
    warrior: &'a Warrior,
    rules: &'a Rules,
    /// The warrior, and then the rest of its group.
    group: Rivals<'a>,
}

impl<'a> ScoreCurve<'a> {
    pub fn new(warriors: &'a [Warrior], index: usize, rules: &'a Rules) -> Self {
        let warrior = &warriors[index];
        let others = warriors[..index].iter().chain(&warriors[index + 1..]);
        let others = others.filter(|other| other.group == warrior.group);
        Self {
            warrior,
            rules,
            group: Rivals::new(std::iter::once(warrior).chain(others), rules),
        }
    }

    pub(super) fn group_stats(&self) -> &[Stats] {
        self.group.stats()
    }

    /// `None` at a value for which the rules give no answer.
    pub fn tally_at(&self, stat: Stat, value: u32) -> Option<Tally> {
        self.group.tally(0, self.warrior.stats.with(stat, value))
    }

    /// A value of `stat` that gives points within `allowed`. It is the nearest to today's wherever more never hurts.
    pub(super) fn nearest_within(&self, stat: Stat, allowed: &RangeInclusive<u32>) -> Option<u32> {
        let now = self.warrior.stats.get(stat);
        let points = |value| self.tally_at(stat, value).map(Tally::points);
        let fits = |&value: &u32| points(value).is_some_and(|points| allowed.contains(&points));
        let (least, most) = stat.range().into_inner();
        let by_bisection = || {
            if points(now) > Some(*allowed.end()) {
                lowest(least..=now, |value| points(value) > Some(*allowed.end()))?.checked_sub(1)
            } else {
                lowest_near(now..=most, |value| points(value) >= Some(*allowed.start()))
            }
        };
        let found = by_bisection().filter(|value| *value >= least && fits(value));
        if found.is_some() || more_never_hurts(self.warrior, stat, self.rules) {
            return found;
        }
        let steps = std::iter::successors(Some(1_u32), |step| Some(step + step.div_ceil(2)));
        let steps = steps.take_while(|step| step <= stat.range().end());
        let values = steps
            .flat_map(|step| [now.checked_sub(step), Some(now + step)])
            .flatten();
        values
            .filter(|value| stat.range().contains(value))
            .find(fits)
    }
}
