//! Runs many duels at once among a set of warriors, using the kernel that suits the rules.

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
    /// The stats to fight with. They override the warriors' own stats.
    stats: Vec<Stats>,
    kernel: Kernel<'a>,
    score: Score,
    lengths: Seconds,
}

enum Kernel<'a> {
    /// The fast kernel for the default rules. It reports outcomes, but not margins or fight lengths.
    Default(Opponents),
    Formula(Batch<'a>),
}

/// The results of one warrior's duels, indexed by opponent.
pub(super) struct Row {
    /// The [`DuelSummary`] bits of each duel, padded to a whole number of SIMD vectors.
    pub endings: Vec<u32>,
    races: Option<Races>,
}

impl Row {
    pub fn ending(&self, column: usize) -> DuelSummary {
        DuelSummary(self.endings[column])
    }

    /// The warrior's fraction of health left minus each opponent's. Empty unless scoring by margin.
    pub fn leads(&self) -> &[f64] {
        self.races.as_ref().map_or(&[], |races| &races.leads)
    }
}

impl<'a> Rivals<'a> {
    /// Sets up duels where only the outcome matters.
    pub fn new(warriors: impl IntoIterator<Item = &'a Warrior>, rules: &'a Rules) -> Self {
        Self::judging(warriors, rules, &Goals::default())
    }

    /// Sets up duels that also measure margins and fight lengths if `goals` needs them.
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

    /// Whether the fast default kernel is enough for these rules and goals.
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

    /// Allocates a result buffer for [`fight`](Self::fight).
    pub(super) fn row(&self) -> Row {
        let count = self.stats.len();
        let has_races = matches!(self.kernel, Kernel::Formula(_));
        Row {
            endings: vec![DuelSummary::TIME_OUT.0; count.next_multiple_of(LANES)],
            races: has_races.then(|| Races::new(count, self.score == Score::Margin)),
        }
    }

    /// Fights warrior `own`, using `stats`, against `others`. Its duel with itself is recorded as a draw.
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

    /// Fights warrior `own`, using `stats`, against everyone.
    pub(super) fn fight_all(&self, own: usize, stats: Stats, row: &mut Row) {
        self.fight(own, stats, 0..self.stats.len(), row);
    }

    /// The total points (up to 2 per duel) of warrior `own` with `stats`. `None` if the rules fail to evaluate.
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

    /// Predicts the duel of warrior `own` with each of `others`. An entry is `None` if the rules fail to evaluate.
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
