//! Runs many duels at once among a set of warriors, using the kernel that suits the rules.

use std::ops::Range;

use rayon::prelude::*;
use tiltyard_combat::rules::{Batch, Prediction, Races};
use tiltyard_combat::{
    Combatant, Goals, Odds, RuleError, Rules, Score, Seconds, StatBlock, Warrior,
};
use tiltyard_util::progress::Progress;

use crate::ending::DuelSummary;
use crate::kernel::{LANES, Opponents};
use crate::odds_kernel::{Duelists, OddsRow};
use crate::{Tally, Verdict, formula_kernel};

const ANY_LENGTH: Seconds = Seconds {
    shortest: 0,
    longest: u32::MAX,
};

pub struct Rivals<'a> {
    warriors: Vec<&'a Warrior>,
    /// The stats to fight with. They override the warriors' own stats.
    stats: Vec<StatBlock>,
    kernel: Kernel<'a>,
    has_chance: bool,
    score: Score,
    lengths: Seconds,
}

enum Kernel<'a> {
    /// The fast kernel for the default rules. It reports outcomes, but not margins or fight lengths.
    Default(Opponents),
    /// For formulas that give one fixed blow a strike.
    Formula(Batch<'a>),
    Odds(Duelists<'a>),
}

/// The results of one warrior's duels, indexed by opponent.
pub(super) struct Row {
    /// The [`DuelSummary`] bits of each duel, padded to a whole number of SIMD vectors.
    pub endings: Vec<u32>,
    races: Option<Races>,
    odds: Option<OddsRow>,
}

impl Row {
    /// The expected result of each duel. Empty unless the duels go by their odds.
    pub fn tallies(&self) -> &[Tally] {
        self.odds.as_ref().map_or(&[], |odds| &odds.tallies)
    }

    /// Roughly the nanoseconds spent on odds that were new to this row.
    pub fn work(&self) -> u64 {
        self.odds.as_ref().map_or(0, |odds| odds.oddsmaker.work())
    }
    pub fn ending(&self, column: usize) -> DuelSummary {
        DuelSummary(self.endings[column])
    }

    /// The warrior's points in each duel, less the 1 of a draw. Empty if the endings tell the points.
    pub fn leads(&self) -> &[f64] {
        match (&self.races, &self.odds) {
            (Some(races), _) => &races.leads,
            (_, Some(odds)) => &odds.leads,
            (None, None) => &[],
        }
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
        let stats: Vec<StatBlock> = warriors.iter().map(|warrior| warrior.stats).collect();
        let is_quick = rules.is_default() && !goals.look_past_wins();
        let kernel = if is_quick && warriors.iter().all(|warrior| warrior.fits_stats()) {
            let whole: Vec<_> = stats.iter().map(|stats| stats.to_stats()).collect();
            Kernel::Default(Opponents::new(&whole))
        } else if warriors.iter().all(|warrior| rules.is_fixed_for(warrior)) {
            Kernel::Formula(Batch::new(rules, warriors.clone()))
        } else {
            Kernel::Odds(Duelists::new(rules, &warriors))
        };
        let has_chance = matches!(kernel, Kernel::Odds(_))
            && warriors.iter().any(|warrior| rules.rolls_for(warrior));
        Self {
            warriors,
            stats,
            kernel,
            has_chance,
            score: goals.score,
            lengths: goals.seconds.unwrap_or(ANY_LENGTH),
        }
    }

    /// Roughly how many duels of the default kernel fit in the time of one of these.
    pub(super) fn duel_cost(&self) -> u64 {
        match self.kernel {
            Kernel::Default(_) => 1,
            Kernel::Formula(_) => 6,
            Kernel::Odds(_) => 40,
        }
    }

    /// Whether anything is rolled in these duels.
    pub fn has_chance(&self) -> bool {
        self.has_chance
    }

    /// Makes room for stats that the default kernel cannot hold.
    pub(super) fn widened(mut self, rules: &'a Rules) -> Self {
        if let Kernel::Default(_) = self.kernel {
            self.kernel = Kernel::Formula(Batch::new(rules, self.warriors.clone()));
        }
        self
    }

    pub(super) fn stats(&self) -> &[StatBlock] {
        &self.stats
    }

    pub(super) fn set(&mut self, index: usize, stats: StatBlock) {
        self.stats[index] = stats;
        match &mut self.kernel {
            Kernel::Default(opponents) => opponents.set(index, stats.to_stats()),
            Kernel::Odds(duelists) => duelists.set(index, self.warriors[index], stats),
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
            odds: match &self.kernel {
                Kernel::Odds(duelists) => Some(duelists.row(self.score)),
                _ => None,
            },
        }
    }

    /// Fights warrior `own`, using `stats`, against `others`. Its duel with itself is recorded as a draw.
    pub(super) fn fight(&self, own: usize, stats: StatBlock, others: Range<usize>, row: &mut Row) {
        match (&self.kernel, &mut row.races, &mut row.odds) {
            (Kernel::Default(opponents), ..) => {
                opponents.endings(stats.to_stats(), others, &mut row.endings)
            }
            (Kernel::Odds(duelists), _, Some(odds)) => {
                let combatant = Combatant {
                    warrior: self.warriors[own],
                    stats,
                };
                odds.leads[own] = 0.0;
                odds.tallies[own] = Tally::default();
                duelists.fight(
                    combatant,
                    others.filter(|&other| other != own),
                    self.score,
                    self.lengths,
                    odds,
                    &mut row.endings,
                );
            }
            (Kernel::Formula(batch), Some(races), _) => {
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
            _ => unreachable!("the row is of other rivals"),
        }
        row.endings[own] = DuelSummary::DOUBLE_KNOCKOUT.0;
    }

    /// Fights warrior `own`, using `stats`, against everyone.
    pub(super) fn fight_all(&self, own: usize, stats: StatBlock, row: &mut Row) {
        self.fight(own, stats, 0..self.stats.len(), row);
    }

    /// The total points (up to 2 per duel) of warrior `own` with `stats`. `None` if the rules fail to evaluate.
    pub(super) fn points(&self, own: usize, stats: StatBlock) -> Option<f64> {
        if let Kernel::Default(opponents) = &self.kernel {
            let with_itself = Verdict::of(stats.to_stats(), self.stats[own].to_stats());
            return Some(
                opponents
                    .tally(stats.to_stats())
                    .without(with_itself)
                    .points(),
            );
        }
        let mut row = self.row();
        self.fight_all(own, stats, &mut row);
        let count = self.stats.len();
        let endings = &row.endings[..count];
        if endings.contains(&DuelSummary::UNDEFINED.0) {
            return None;
        }
        let with_itself: f64 = match row.leads() {
            [] => endings
                .iter()
                .map(|&ending| f64::from(DuelSummary(ending).points()))
                .sum(),
            leads => count as f64 + leads.iter().sum::<f64>(),
        };
        Some(with_itself - 1.0)
    }

    /// The odds of warrior `own` against each of `others`. An entry is `None` if the rules fail to evaluate.
    ///
    /// Where anything is rolled, the health left is not measured.
    pub fn odds(&self, own: usize, others: Range<usize>) -> Vec<Option<Odds>> {
        match &self.kernel {
            Kernel::Default(_) => {
                let odds = |&other: &StatBlock| {
                    Some(Prediction::by_default_rule(self.stats[own], other).odds())
                };
                self.stats[others].iter().map(odds).collect()
            }
            Kernel::Formula(batch) => batch
                .predictions(own, others)
                .into_iter()
                .map(|prediction| Some(prediction?.odds()))
                .collect(),
            Kernel::Odds(duelists) => duelists.odds_against(own, others, !self.has_chance),
        }
    }

    /// The results of the first `heroes` against the rest, and of the rest against them. `None` if cancelled.
    pub(super) fn heroes_against_rest(
        &self,
        heroes: usize,
        rules: &Rules,
        progress: &Progress,
    ) -> Result<Option<Vec<Tally>>, RuleError> {
        let count = self.stats.len();
        progress.expect(heroes as u64);
        let add_row = |(mut tallies, mut row): (Vec<Tally>, Row), hero: usize| {
            self.fight(hero, self.stats[hero], heroes..count, &mut row);
            for monster in heroes..count {
                let ending = row.ending(monster);
                if ending == DuelSummary::UNDEFINED {
                    rules.odds(self.warriors[hero], self.warriors[monster])?;
                }
                let tally = row
                    .tallies()
                    .get(monster)
                    .copied()
                    .unwrap_or_else(|| ending.verdict().into());
                tallies[hero] += tally;
                tallies[monster] += tally.mirrored();
            }
            progress.advance(1);
            Ok((tallies, row))
        };
        let rows = (0..heroes)
            .into_par_iter()
            .with_min_len(heroes / 16)
            .filter(|_| !progress.is_cancelled());
        let parts: Vec<Result<_, RuleError>> = rows
            .try_fold(|| (vec![Tally::default(); count], self.row()), add_row)
            .collect();
        let mut totals = vec![Tally::default(); count];
        for part in parts {
            for (total, tally) in totals.iter_mut().zip(part?.0) {
                *total += tally;
            }
        }
        Ok((!progress.is_cancelled()).then_some(totals))
    }

    /// Each warrior's results against all the others, or `None` if cancelled.
    pub fn round_robin(&self, progress: &Progress) -> Result<Option<Vec<Tally>>, RuleError> {
        match &self.kernel {
            Kernel::Default(opponents) => {
                let whole: Vec<_> = self.stats.iter().map(|stats| stats.to_stats()).collect();
                Ok(opponents.round_robin(&whole, progress))
            }
            Kernel::Odds(duelists) => duelists.round_robin(progress),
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
