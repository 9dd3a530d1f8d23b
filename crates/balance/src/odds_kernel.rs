//! Runs many duels by their exact odds. It serves any rules, and is the only kernel that rolls dice.

use std::ops::Range;

use rayon::prelude::*;
use tiltyard_combat::{
    Combatant, Duelist, Odds, Oddsmaker, RuleError, Rules, Score, Seconds, StatBlock, Warrior,
};
use tiltyard_util::progress::Progress;

use crate::Tally;
use crate::ending::DuelSummary;

/// Rounds a chance or a share to a multiple of 2^-32, so that sums of them are the same in any order.
fn summable(share: f64) -> f64 {
    const UNITS: f64 = (1_u64 << 32) as f64;
    (share * UNITS + 0.5).floor() / UNITS
}

fn expected(odds: &Odds) -> Tally {
    Tally {
        wins: summable(odds.wins[0]),
        losses: summable(odds.wins[1]),
        double_knockouts: summable(odds.double_knockout),
        time_outs: summable(odds.time_out),
    }
}

pub(super) struct Duelists<'a> {
    rules: &'a Rules,
    members: Vec<Result<Duelist<'a>, RuleError>>,
}

/// The odds of one warrior's duels, indexed by opponent.
pub(super) struct OddsRow {
    pub oddsmaker: Oddsmaker,
    /// The warrior's expected points, less the 1 of a draw.
    pub leads: Vec<f64>,
    pub tallies: Vec<Tally>,
}

impl<'a> Duelists<'a> {
    pub fn new(rules: &'a Rules, warriors: &[&'a Warrior]) -> Self {
        Self {
            rules,
            members: warriors
                .iter()
                .map(|&warrior| rules.duelist(warrior.into()))
                .collect(),
        }
    }

    pub fn set(&mut self, index: usize, warrior: &'a Warrior, stats: StatBlock) {
        self.members[index] = self.rules.duelist(Combatant { warrior, stats });
    }

    pub fn row(&self, score: Score) -> OddsRow {
        let count = self.members.len();
        OddsRow {
            oddsmaker: Oddsmaker::new(self.rules, score == Score::Margin),
            leads: vec![0.0; count],
            tallies: vec![Tally::default(); count],
        }
    }

    fn odds(
        &self,
        oddsmaker: &mut Oddsmaker,
        own: &Result<Duelist, RuleError>,
        other: usize,
    ) -> Result<Odds, RuleError> {
        let own = own.as_ref().map_err(Clone::clone)?;
        oddsmaker.odds(own, self.members[other].as_ref().map_err(Clone::clone)?)
    }

    /// The odds of the member `own` against each of `others`. `None` where the rules fail to evaluate.
    pub fn odds_against(
        &self,
        own: usize,
        others: Range<usize>,
        measures_health: bool,
    ) -> Vec<Option<Odds>> {
        let mut oddsmaker = Oddsmaker::new(self.rules, measures_health);
        others
            .map(|other| self.odds(&mut oddsmaker, &self.members[own], other).ok())
            .collect()
    }

    /// Fights `own` against `others`, and writes the results at their indices.
    pub fn fight(
        &self,
        own: Combatant,
        others: impl Iterator<Item = usize>,
        score: Score,
        lengths: Seconds,
        row: &mut OddsRow,
        endings: &mut [u32],
    ) {
        let own = self.rules.duelist(own);
        for other in others {
            let odds = self.odds(&mut row.oddsmaker, &own, other).ok();
            let tally = odds.as_ref().map(expected).unwrap_or_default();
            endings[other] = odds
                .map_or(DuelSummary::UNDEFINED, |odds| {
                    DuelSummary::of_odds(&odds, lengths)
                })
                .0;
            row.tallies[other] = tally;
            row.leads[other] = match (score, odds) {
                (Score::Margin, Some(odds)) => {
                    summable(odds.health_left[0]) - summable(odds.health_left[1])
                }
                _ => tally.wins - tally.losses,
            };
        }
    }

    /// Each member's expected results against all the others, or `None` if cancelled.
    pub fn round_robin(&self, progress: &Progress) -> Result<Option<Vec<Tally>>, RuleError> {
        let count = self.members.len();
        progress.expect((count * count.saturating_sub(1) / 2) as u64);
        let rows = || {
            (0..count)
                .into_par_iter()
                .with_min_len(count / 16)
                .filter(|_| !progress.is_cancelled())
        };
        let start = || {
            (
                Oddsmaker::new(self.rules, false),
                vec![Tally::default(); count],
            )
        };
        let add_row = |(mut oddsmaker, mut tallies): (Oddsmaker, Vec<Tally>), own: usize| {
            for other in own + 1..count {
                let tally = expected(&self.odds(&mut oddsmaker, &self.members[own], other)?);
                tallies[own] += tally;
                tallies[other] += tally.mirrored();
            }
            progress.advance((count - own - 1) as u64);
            Ok((oddsmaker, tallies))
        };
        // The parts are in order, so the error names the same pair on any number of threads.
        let parts: Vec<Result<_, RuleError>> = rows()
            .try_fold(start, add_row)
            .map(|part| Ok(part?.1))
            .collect();
        let mut totals = vec![Tally::default(); count];
        for part in parts {
            for (total, tally) in totals.iter_mut().zip(part?) {
                *total += tally;
            }
        }
        Ok((!progress.is_cancelled()).then_some(totals))
    }
}
