//! How far a roster is from all of its goals, sieges included, as one number for a search to lower.

use tiltyard_combat::{Band, Warrior};

use super::problem::BAND_INSET;
use crate::siege::SiegeResult;
use crate::{Goal, Standings};

/// A search on few runs aims this share of them inside a siege's goal, so that more runs bear it out.
const SURVIVAL_INSET: f64 = 0.03;
/// What one pair that misses a goal counts as, where a whole score counts as 1.
const PAIR: f64 = 0.02;
/// How much more it counts to miss a goal that is met today.
const BREAKING: f64 = 3.0;
/// How many warriors are tried for a goal that is about pairs.
const PAIR_SUSPECTS: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Miss {
    pub distance: f64,
    /// Whether a goal that is met today is missed.
    pub is_breaking: bool,
    /// For each goal that is missed, its distance and the warriors whose numbers might meet it.
    causes: Vec<(f64, Vec<usize>)>,
}

/// How far `share` is outside `band` once that is narrowed by up to `inset`.
fn outside(share: f64, band: Band, inset: f64) -> f64 {
    let [low, high] = [band.low, band.high].map(|end| end.get() / 100.0);
    let inset = inset.min((high - low) / 4.0);
    // No share is below 0 or above 1, so those ends need no room.
    let low = if low > 0.0 { low + inset } else { low };
    let high = if high < 1.0 { high - inset } else { high };
    (low - share).max(share - high).max(0.0)
}

impl Miss {
    /// The miss of `warriors`, whose standings are `now`. `roster` is what they were `today`.
    pub fn new(
        warriors: &[Warrior],
        now: &Standings,
        roster: &[Warrior],
        today: &Standings,
    ) -> Self {
        let mut miss = Self::default();
        miss.add_scores(warriors, now, roster, today);
        for (siege, before) in now.sieges.iter().zip(&today.sieges) {
            let is_untouched = siege
                .members
                .iter()
                .all(|&member| warriors[member] == roster[member]);
            miss.add_siege(siege, before, is_untouched);
        }
        let before = today.statuses(roster);
        for (status, before) in now.statuses(warriors).iter().zip(&before) {
            if !matches!(status.goal, Goal::Band | Goal::Survival) && !status.is_met() {
                let is_worse = before.is_met() || status.misses > before.misses;
                miss.add(
                    PAIR * status.misses.max(1) as f64,
                    is_worse,
                    is_worse,
                    suspects(status.goal, now),
                );
            }
        }
        miss
    }

    fn add(&mut self, distance: f64, was_met: bool, is_missed: bool, suspects: Vec<usize>) {
        self.is_breaking |= was_met && is_missed;
        let distance = if was_met {
            BREAKING * distance
        } else {
            distance
        };
        if distance > 0.0 {
            self.distance += distance;
            self.causes.push((distance, suspects));
        }
    }

    fn add_scores(
        &mut self,
        warriors: &[Warrior],
        now: &Standings,
        roster: &[Warrior],
        today: &Standings,
    ) {
        for index in 0..warriors.len() {
            let Some((score, band)) = now.score(index).zip(now.band(warriors, index)) else {
                continue;
            };
            let was_met = today.excess(roster, index).is_none();
            let is_missed = now.excess(warriors, index).is_some();
            let inset = if now.has_chance && !was_met {
                BAND_INSET
            } else {
                0.0
            };
            let mut distance = if is_missed || inset > 0.0 {
                outside(score, band, inset)
            } else {
                0.0
            };
            if is_missed {
                distance = distance.max(BAND_INSET / 10.0);
            }
            // A hero's band follows the other heroes.
            let others = now.groups[now.group_of[index]]
                .heroes()
                .iter()
                .take(PAIR_SUSPECTS);
            let others =
                others.filter(|_| warriors[index].is_hero && warriors[index].target.is_none());
            self.add(
                distance,
                was_met,
                is_missed,
                std::iter::once(index).chain(others.copied()).collect(),
            );
        }
    }

    fn add_siege(&mut self, siege: &SiegeResult, before: &SiegeResult, is_untouched: bool) {
        let Some(goal) = siege.goal() else {
            return;
        };
        if is_untouched && !before.is_missed() {
            return;
        }
        let inset = if siege.survival.has_chance {
            SURVIVAL_INSET
        } else {
            0.0
        };
        let mut distance = outside(siege.survival.chance(), goal, inset);
        // Where every run ends alike, how it ends shows whether a change has helped.
        if distance > 0.0 {
            let progress = siege.survival.progress();
            distance += PAIR
                * if siege.survival.chance() * 100.0 < goal.low.get() {
                    1.0 - progress
                } else {
                    progress
                };
        }
        self.add(
            distance,
            !before.is_missed(),
            siege.is_missed(),
            siege.members.clone(),
        );
    }

    /// The warriors to try changing, those of the worst miss first.
    pub fn suspects(&self) -> Vec<usize> {
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut seen = std::collections::HashSet::new();
        let all = causes.into_iter().flat_map(|(_, suspects)| suspects);
        all.copied().filter(|&index| seen.insert(index)).collect()
    }
}

fn suspects(goal: Goal, standings: &Standings) -> Vec<usize> {
    let mut suspects: Vec<usize> = match goal {
        Goal::Beats => {
            let broken = standings.counters.iter().filter(|counter| !counter.holds());
            broken
                .flat_map(|counter| [counter.winner, counter.loser])
                .collect()
        }
        Goal::Ladder => standings.upsets.examples.concat(),
        Goal::Seconds => standings
            .off_lengths
            .iter()
            .flat_map(|misses| misses.examples.concat())
            .collect(),
        Goal::MaxDraws | Goal::Band | Goal::Survival => {
            let draws = |index: usize| standings.tallies[index].draws_by(standings.goals.score);
            let mut all: Vec<usize> = (0..standings.tallies.len()).collect();
            all.sort_by(|&one, &other| draws(other).total_cmp(&draws(one)));
            all
        }
    };
    suspects.truncate(PAIR_SUSPECTS);
    suspects
}
