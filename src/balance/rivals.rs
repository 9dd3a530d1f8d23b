//! Warriors laid out to be fought many at a time, by whichever kernel suits the rules.

use std::ops::Range;

use super::kernel::{LANES, Opponents};
use super::{Tally, Verdict, formula_kernel};
use crate::combat::rules::{Batch, UNDEFINED, Who};
use crate::combat::{Bout, Duel, Outcome, RuleError, Rules, Stats, Warrior};
use crate::progress::Progress;

/// The points for a draw.
const DRAW: u32 = 1;

pub(crate) struct Rivals<'a> {
    warriors: Vec<&'a Warrior>,
    /// These count, and not the warriors' own.
    stats: Vec<Stats>,
    kernel: Kernel<'a>,
}

enum Kernel<'a> {
    Default(Opponents),
    Formula(Batch<'a>),
}

impl<'a> Rivals<'a> {
    pub fn new(warriors: impl IntoIterator<Item = &'a Warrior>, rules: &'a Rules) -> Self {
        let warriors: Vec<&Warrior> = warriors.into_iter().collect();
        let stats: Vec<Stats> = warriors.iter().map(|warrior| warrior.stats).collect();
        let kernel = if rules.is_default() {
            Kernel::Default(Opponents::new(&stats))
        } else {
            Kernel::Formula(Batch::new(rules, warriors.clone()))
        };
        Self {
            warriors,
            stats,
            kernel,
        }
    }

    pub(super) fn stats(&self) -> &[Stats] {
        &self.stats
    }

    pub(super) fn set(&mut self, index: usize, stats: Stats) {
        self.stats[index] = stats;
        match &mut self.kernel {
            Kernel::Default(opponents) => opponents.set(index, stats),
            Kernel::Formula(batch) => batch.set(index, stats),
        }
    }

    /// Room for [`points_against`](Self::points_against), in whole vectors.
    pub(super) fn row(&self) -> Vec<u32> {
        vec![DRAW; self.stats.len().next_multiple_of(LANES)]
    }

    /// The points that a warrior with these stats takes from each, and whether the rules decide every one.
    /// Its own place, the padding and an undecided duel count as draws.
    pub(super) fn points_against(&self, own: usize, stats: Stats, points: &mut [u32]) -> bool {
        let mut is_defined = true;
        match &self.kernel {
            Kernel::Default(opponents) => opponents.points_against(stats, points),
            Kernel::Formula(batch) => {
                let taken = race(batch, own, stats, &mut points[..self.stats.len()]);
                for (place, taken) in points.iter_mut().zip(taken) {
                    let dealt = *place;
                    let is_decided = (dealt != UNDEFINED) & (taken != UNDEFINED);
                    let earned = u32::from(dealt <= taken) + u32::from(dealt < taken);
                    *place = if is_decided { earned } else { DRAW };
                    is_defined &= is_decided;
                }
            }
        }
        points[own] = DRAW;
        is_defined
    }

    /// The results of a warrior with these stats against the others, unless the rules leave one undecided.
    pub(super) fn tally(&self, own: usize, stats: Stats) -> Option<Tally> {
        let batch = match &self.kernel {
            Kernel::Default(opponents) => {
                return Some(
                    opponents
                        .tally(stats)
                        .without(Verdict::of(stats, self.stats[own])),
                );
            }
            Kernel::Formula(batch) => batch,
        };
        let mut dealt = vec![0; self.stats.len()];
        let taken = race(batch, own, stats, &mut dealt);
        if dealt.contains(&UNDEFINED) || taken.contains(&UNDEFINED) {
            return None;
        }
        let never = batch.rules.time_limit + 1;
        let count = |holds: fn(u32, u32, u32) -> bool| {
            let races = dealt.iter().zip(&taken);
            races
                .map(|(&dealt, &taken)| u32::from(holds(dealt, taken, never)))
                .sum::<u32>()
        };
        let wins = count(|dealt, taken, _| dealt < taken);
        let losses = count(|dealt, taken, _| dealt > taken);
        let time_outs = count(|dealt, taken, never| (dealt == never) & (taken == never));
        let double_knockouts = dealt.len() as u32 - 1 - wins - losses - time_outs;
        Some(Tally {
            wins,
            losses,
            double_knockouts,
            time_outs,
        })
    }

    /// How long one warrior's duel with each of those after it takes, if it is decided.
    pub(super) fn lengths_after(&self, own: usize) -> Vec<Option<u32>> {
        let stats = self.stats[own];
        let Kernel::Formula(batch) = &self.kernel else {
            let duels = self.stats[own + 1..]
                .iter()
                .map(|&other| Duel::new(stats, other));
            return duels
                .map(|duel| (duel.outcome() != Outcome::TimeOut).then(|| duel.seconds()))
                .collect();
        };
        let mut dealt = vec![0; self.stats.len() - own - 1];
        let mut taken = dealt.clone();
        batch.felling_seconds(Who::One(own, stats), Who::From(own + 1), &mut dealt);
        batch.felling_seconds(Who::From(own + 1), Who::One(own, stats), &mut taken);
        let seconds = dealt
            .into_iter()
            .zip(taken)
            .map(|(dealt, taken)| dealt.min(taken));
        seconds
            .map(|second| {
                (1..=batch.rules.time_limit)
                    .contains(&second)
                    .then_some(second)
            })
            .collect()
    }

    /// One warrior's duels with some others. `None` is one that the rules give no answer for.
    pub fn bouts(&self, own: usize, others: Range<usize>) -> Vec<Option<Bout>> {
        match &self.kernel {
            Kernel::Default(_) => {
                let bout = |&other: &Stats| Some(Bout::by_default_rule(self.stats[own], other));
                self.stats[others].iter().map(bout).collect()
            }
            Kernel::Formula(batch) => batch.bouts(own, others),
        }
    }

    /// Each warrior's results against all the others, or `None` if cancelled.
    pub fn round_robin(&self, progress: &Progress) -> Result<Option<Vec<Tally>>, RuleError> {
        match &self.kernel {
            Kernel::Default(opponents) => Ok(opponents.round_robin(&self.stats, progress)),
            Kernel::Formula(batch) => {
                formula_kernel::round_robin(batch, progress).map_err(|pair| {
                    let [attacker, target] =
                        pair.map(|index| self.warriors[index].with_stats(self.stats[index]));
                    let attack = batch.rules.attack(&attacker, &target);
                    attack.expect_err("a batch gives up only where the rules do")
                })
            }
        }
    }
}

/// Fills in when a warrior would fell each, and gives when each would fell it. With itself it draws at once.
fn race(batch: &Batch, own: usize, stats: Stats, dealt: &mut [u32]) -> Vec<u32> {
    let mut taken = vec![0; dealt.len()];
    batch.felling_seconds(Who::One(own, stats), Who::From(0), dealt);
    batch.felling_seconds(Who::From(0), Who::One(own, stats), &mut taken);
    dealt[own] = 1;
    taken[own] = 1;
    taken
}
