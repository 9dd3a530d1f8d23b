//! Finds the values at which one stat changes a duel's result or a score.
//!
//! Under the default rule, more of a stat never hurts, so binary search works. That does not hold for a stat
//! that a custom rule or another stat's formula reads, so the values of such a stat are tried from the lowest up.

use tiltyard_combat::{
    Bounds, Combatant, Goals, RuleError, Rules, Stat, StatValue, Thousandths, Warrior,
};

use crate::{Rivals, Scale, Verdict, standings};

/// A scale with no more values than this has every one tried, if its duels are fixed.
pub(super) const MOST_TRIED: i64 = 1_000_001;
/// Where the odds must be worked out for each value, this many of the lowest are all tried.
pub(super) const MOST_TRIED_BY_ODDS: i64 = 100;

/// For each stat, the lowest value at which a warrior beats one opponent, the rest unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoints {
    pub already_wins: bool,
    values: [Option<StatValue>; 3],
}

impl Breakpoints {
    pub fn new(warrior: &Warrior, opponent: &Warrior, rules: &Rules) -> Result<Self, RuleError> {
        let wins = |stats| {
            Ok(
                Verdict::of_odds(&rules.odds(Combatant { warrior, stats }, opponent)?)
                    == Verdict::Win,
            )
        };
        let already_wins = wins(warrior.stats)?;
        let is_fixed = rules.is_fixed_for(warrior) && rules.is_fixed_for(opponent);
        let values = Stat::ALL.map(|stat| {
            let now = warrior.stat(stat);
            let scale = Scale::new(&now, 1, reach(stat, [warrior, opponent].into_iter()));
            let wins_with = |value| {
                warrior
                    .stats_with(stat, value)
                    .is_some_and(|stats| wins(stats) == Ok(true))
            };
            let lowest = if more_never_hurts(warrior, stat, rules) {
                // From below, since the odds of a large health take longer.
                scale.first_found(0, wins_with)
            } else if is_fixed && scale.last - scale.first < MOST_TRIED {
                first_winning(warrior, stat, scale, opponent, rules)
            } else {
                scale.first_found(MOST_TRIED_BY_ODDS, wins_with)
            };
            Some(now.shifted_to(lowest?))
        });
        Ok(Self {
            already_wins,
            values,
        })
    }

    pub fn get(&self, stat: Stat) -> Option<&StatValue> {
        self.values[stat as usize].as_ref()
    }
}

/// The bounds within which to look for a stat's value. Offense and defense are weighed against each other, so
/// where one goes past its usual top, the other may too.
pub(super) fn reach<'a>(stat: Stat, warriors: impl Iterator<Item = &'a Warrior>) -> Bounds {
    let values = warriors.flat_map(|warrior| {
        let highest = warrior.stats.defense().max(warrior.stats.offense());
        let own = warrior.stats.get(stat);
        [own, if stat == Stat::Health { own } else { highest }]
    });
    Bounds::usual(stat, values)
}

pub(super) fn more_never_hurts(warrior: &Warrior, stat: Stat, rules: &Rules) -> bool {
    !warrior.feeding.holds(stat) && (rules.is_default() || !rules.reads(warrior, stat))
}

/// The lowest value of `stat` that beats `opponent`, found by trying every value in batches.
fn first_winning(
    warrior: &Warrior,
    stat: Stat,
    scale: Scale,
    opponent: &Warrior,
    rules: &Rules,
) -> Option<Thousandths> {
    const AT_ONCE: usize = 1024;
    let mut variants = Rivals::new(
        std::iter::repeat_n(warrior, AT_ONCE).chain([opponent]),
        rules,
    )
    .widened(rules);
    let mut row = variants.row();
    (scale.first..=scale.last)
        .step_by(AT_ONCE)
        .find_map(|start| {
            let mut is_possible = [false; AT_ONCE];
            for (place, notch) in (start..=scale.last).take(AT_ONCE).enumerate() {
                if let Some(stats) = warrior.stats_with(stat, scale.at(notch)) {
                    variants.set(place, stats);
                    is_possible[place] = true;
                }
            }
            variants.fight_all(AT_ONCE, opponent.stats, &mut row);
            let first_loss =
                (0..AT_ONCE).find(|&place| is_possible[place] && row.ending(place).is_loss())?;
            Some(scale.at(start + first_loss as i64))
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
        let has_heroes = warriors.iter().any(|warrior| warrior.is_hero);
        let is_opponent = |&other: &usize| {
            if has_heroes {
                return warriors[other].is_hero != warriors[index].is_hero;
            }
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
    pub fn score_at(&self, stat: Stat, value: Thousandths) -> Option<f64> {
        let points = self
            .group
            .points(0, self.warrior.stats_with(stat, value)?)?;
        standings::score(points, self.group.stats().len() - 1)
    }
}
