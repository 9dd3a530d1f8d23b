//! Warriors laid out to be fought many at a time, by whichever kernel suits the rules.

use std::ops::Range;

use tiltyard_combat::rules::{Batch, Races};
use tiltyard_combat::{Goals, Prediction, RuleError, Rules, Score, Seconds, Stats, Warrior};
use tiltyard_util::progress::Progress;

use crate::ending::DuelSummary;
use crate::kernel::{LANES, Opponents};
use crate::{Tally, Verdict, formula_kernel};

const ANY_LENGTH: Seconds = Seconds {
    shortest: 0,
    longest: u32::MAX,
};

pub struct Rivals<'a> {
    warriors: Vec<&'a Warrior>,
    /// These count, and not the warriors' own.
    stats: Vec<Stats>,
    kernel: Kernel<'a>,
    score: Score,
    lengths: Seconds,
}

enum Kernel<'a> {
    /// It tells only who wins.
    Default(Opponents),
    Formula(Batch<'a>),
}

/// One warrior's duels, each in its opponent's place.
pub(super) struct Row {
    /// In whole vectors.
    pub endings: Vec<u32>,
    races: Option<Races>,
}

impl Row {
    pub fn ending(&self, column: usize) -> DuelSummary {
        DuelSummary(self.endings[column])
    }

    /// Its share of health left, less the other's. Empty unless the score is the margin.
    pub fn leads(&self) -> &[f64] {
        self.races.as_ref().map_or(&[], |races| &races.leads)
    }
}

impl<'a> Rivals<'a> {
    /// For who wins.
    pub fn new(warriors: impl IntoIterator<Item = &'a Warrior>, rules: &'a Rules) -> Self {
        Self::judging(warriors, rules, &Goals::default())
    }

    /// For all that these goals look at.
    pub(super) fn judging(
        warriors: impl IntoIterator<Item = &'a Warrior>,
        rules: &'a Rules,
        goals: &Goals,
    ) -> Self {
        let warriors: Vec<&Warrior> = warriors.into_iter().collect();
        let stats: Vec<Stats> = warriors.iter().map(|warrior| warrior.stats).collect();
        let kernel = if Self::are_quick(rules, goals) {
            Kernel::Default(Opponents::new(&stats))
        } else {
            Kernel::Formula(Batch::new(rules, warriors.clone()))
        };
        Self {
            warriors,
            stats,
            kernel,
            score: goals.score,
            lengths: goals.seconds.unwrap_or(ANY_LENGTH),
        }
    }

    /// Whether the default kernel tells all that is asked.
    pub(super) fn are_quick(rules: &Rules, goals: &Goals) -> bool {
        rules.is_default() && !goals.look_past_wins()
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

    /// Room for [`fight`](Self::fight).
    pub(super) fn row(&self) -> Row {
        let count = self.stats.len();
        let has_races = matches!(self.kernel, Kernel::Formula(_));
        Row {
            endings: vec![DuelSummary::TIME_OUT.0; count.next_multiple_of(LANES)],
            races: has_races.then(|| Races::new(count, self.score == Score::Margin)),
        }
    }

    /// Sets a warrior with these stats against `others`. With itself it draws.
    pub(super) fn fight(&self, own: usize, stats: Stats, others: Range<usize>, row: &mut Row) {
        match (&self.kernel, &mut row.races) {
            (Kernel::Default(opponents), _) => opponents.endings(stats, others, &mut row.endings),
            (Kernel::Formula(batch), Some(races)) => {
                batch.race(own, stats, others.clone(), races);
                let seconds = races.dealt[others.clone()]
                    .iter()
                    .zip(&races.taken[others.clone()]);
                for (ending, (&dealt, &taken)) in row.endings[others].iter_mut().zip(seconds) {
                    *ending =
                        DuelSummary::of_race(dealt, taken, batch.rules.time_limit, self.lengths).0;
                }
                if let Some(lead) = races.leads.get_mut(own) {
                    *lead = 0.0;
                }
            }
            (Kernel::Formula(_), None) => unreachable!("the row is of other rivals"),
        }
        row.endings[own] = DuelSummary::DOUBLE_KNOCKOUT.0;
    }

    /// Sets a warrior with these stats against all.
    pub(super) fn fight_all(&self, own: usize, stats: Stats, row: &mut Row) {
        self.fight(own, stats, 0..self.stats.len(), row);
    }

    /// The points, of 2 a duel, of a warrior with these stats, unless the rules leave a duel undecided.
    pub(super) fn points(&self, own: usize, stats: Stats) -> Option<f64> {
        if let Kernel::Default(opponents) = &self.kernel {
            let with_itself = Verdict::of(stats, self.stats[own]);
            return Some(opponents.tally(stats).without(with_itself).points().into());
        }
        let mut row = self.row();
        self.fight_all(own, stats, &mut row);
        let count = self.stats.len();
        let endings = &row.endings[..count];
        if endings.contains(&DuelSummary::UNDEFINED.0) {
            return None;
        }
        let with_itself: f64 = match self.score {
            Score::Wins => endings
                .iter()
                .map(|&ending| f64::from(DuelSummary(ending).points()))
                .sum(),
            Score::Margin => count as f64 + row.leads().iter().sum::<f64>(),
        };
        Some(with_itself - 1.0)
    }

    /// One warrior's duels with some others. `None` is one that the rules give no answer for.
    pub fn predictions(&self, own: usize, others: Range<usize>) -> Vec<Option<Prediction>> {
        match &self.kernel {
            Kernel::Default(_) => {
                let prediction =
                    |&other: &Stats| Some(Prediction::by_default_rule(self.stats[own], other));
                self.stats[others].iter().map(prediction).collect()
            }
            Kernel::Formula(batch) => batch.predictions(own, others),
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
