//! Finds the values at which one stat changes a duel's result or a score.
//!
//! Under the default rule, more of a stat never hurts, so binary search works. That does not hold for a stat
//! that a custom rule or another stat's formula reads, so every value of such a stat is tried.

use std::ops::RangeInclusive;

use tiltyard_combat::{Goals, RuleError, Rules, Stat, Warrior};

use crate::{Rivals, Verdict, standings};

/// Binary search for the lowest value in `range` where `holds` is true. It must stay true for higher values.
pub(super) fn lowest(
    range: RangeInclusive<u32>,
    mut holds: impl FnMut(u32) -> bool,
) -> Option<u32> {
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
pub struct Breakpoints {
    pub already_wins: bool,
    values: [Option<u32>; 3],
}

impl Breakpoints {
    pub fn new(warrior: &Warrior, opponent: &Warrior, rules: &Rules) -> Result<Self, RuleError> {
        let wins = |warrior: &Warrior| {
            let prediction = rules.prediction(warrior, opponent)?;
            Ok(Verdict::of_first(prediction.outcome()) == Verdict::Win)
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

pub(super) fn more_never_hurts(warrior: &Warrior, stat: Stat, rules: &Rules) -> bool {
    !warrior.feeding.holds(stat) && (rules.is_default() || !rules.reads(warrior, stat))
}

/// The lowest value of `stat` that beats `opponent`, found by trying every value in batches.
fn first_winning(warrior: &Warrior, stat: Stat, opponent: &Warrior, rules: &Rules) -> Option<u32> {
    const AT_ONCE: usize = 1024;
    let mut variants = Rivals::new(
        std::iter::repeat_n(warrior, AT_ONCE).chain([opponent]),
        rules,
    );
    let mut row = variants.row();
    stat.range().step_by(AT_ONCE).find_map(|start| {
        let mut is_possible = [false; AT_ONCE];
        for (place, value) in (start..).take(AT_ONCE).enumerate() {
            if let Some(stats) = warrior.stats_with(stat, value) {
                variants.set(place, stats);
                is_possible[place] = true;
            }
        }
        variants.fight_all(AT_ONCE, opponent.stats, &mut row);
        let first_loss =
            (0..AT_ONCE).find(|&place| is_possible[place] && row.ending(place).is_loss())?;
        Some(start + first_loss as u32)
    })
}

/// How a warrior would score in its group with other stats.
pub struct ScoreCurve<'a> {
    /// The warrior at index 0, followed by the rest of its group.
    group: Rivals<'a>,
    warrior: &'a Warrior,
}

impl<'a> ScoreCurve<'a> {
    pub fn new(warriors: &'a [Warrior], index: usize, rules: &'a Rules, goals: &Goals) -> Self {
        let group = &warriors[index].group;
        let rungs = if group.is_none() {
            standings::rungs(warriors, goals).ok()
        } else {
            None
        };
        let is_opponent = |&other: &usize| {
            let shares_rung = rungs
                .as_ref()
                .is_none_or(|rungs| rungs[other] == rungs[index]);
            other != index && warriors[other].group == *group && shares_rung
        };
        let members = std::iter::once(index).chain((0..warriors.len()).filter(is_opponent));
        Self {
            warrior: &warriors[index],
            group: Rivals::judging(members.map(|member| &warriors[member]), rules, goals),
        }
    }

    /// The score with `stat` set to `value`. `None` if there are no opponents or a formula fails to evaluate.
    pub fn score_at(&self, stat: Stat, value: u32) -> Option<f64> {
        let points = self
            .group
            .points(0, self.warrior.stats_with(stat, value)?)?;
        standings::score(points, self.group.stats().len() - 1)
    }
}
