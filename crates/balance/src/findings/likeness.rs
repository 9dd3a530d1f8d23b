//! Findings for redundant warriors: those that another equals or exceeds in every stat.

use std::collections::HashMap;

use tiltyard_combat::rules::Role;
use tiltyard_combat::{Combatant, StatBlock};
use tiltyard_util::wording::{counted, listed};

use super::{Finding, FindingsContext, Kind};
use crate::{Verdict, patterns};

impl FindingsContext<'_> {
    /// Splits each group into sets of warriors that, as far as the rules read, differ only in their stats.
    /// Those with dice must have the same dice, since a higher mean is otherwise not always better.
    pub(super) fn comparable_sets(&self) -> Vec<Vec<usize>> {
        let mut sets: Vec<Vec<usize>> = Vec::new();
        for group in &self.standings.groups {
            let rules = &self.standings.rules;
            let shared_stats = self.warriors[group.members[0]].stats;
            let mut places = HashMap::new();
            for &member in &group.members {
                let warrior = &self.warriors[member];
                let rest = Combatant {
                    warrior,
                    stats: shared_stats,
                };
                let fields = (!rules.is_default()).then(|| {
                    let traits = rules.traits(rest).ok().map(|traits| format!("{traits:?}"));
                    (
                        rules.fingerprint(rest, Role::Attacker),
                        rules.fingerprint(rest, Role::Target),
                        traits,
                    )
                });
                let seen = (warrior.is_hero, &warrior.dice, fields);
                let place = *places.entry(seen).or_insert(sets.len());
                if place == sets.len() {
                    sets.push(Vec::new());
                }
                sets[place].push(member);
            }
        }
        sets.retain(|set| set.len() > 1);
        sets
    }

    fn stats(&self, members: &[usize]) -> Vec<StatBlock> {
        members
            .iter()
            .map(|&member| self.warriors[member].stats)
            .collect()
    }

    pub(super) fn outclassed(&self, sets: &[Vec<usize>]) -> Vec<Finding> {
        let band = |index: usize| self.standings.band(self.warriors, index);
        let in_set = |set: &Vec<usize>| -> Vec<_> {
            patterns::outclassed(&self.stats(set))
                .into_iter()
                .map(|(worse, better)| (set[worse], set[better]))
                .collect()
        };
        // The difference is intended if the targets or the ladder rank the two that way.
        let is_meant = |&(worse, better): &(usize, usize)| {
            // Monsters are there to differ in strength.
            let (Some(lower), Some(higher)) = (band(worse), band(better)) else {
                return true;
            };
            let by_targets = lower.high <= higher.low && lower != higher;
            by_targets || self.standings.is_above(better, worse)
        };
        // Under a custom formula more of a stat may not be better, so check the actual results.
        let points = |index: usize| self.standings.tallies[index].points();
        let is_borne_out = |&(worse, better): &(usize, usize)| {
            let odds = self
                .standings
                .rules
                .odds(&self.warriors[better], &self.warriors[worse]);
            points(worse) <= points(better)
                && odds.is_ok_and(|odds| Verdict::of_odds(&odds) != Verdict::Loss)
        };
        let cases = sets.iter().flat_map(in_set);
        let mut cases: Vec<_> = cases
            .filter(|case| !is_meant(case) && is_borne_out(case))
            .collect();
        cases.sort_by(|&(one, _), &(other, _)| {
            points(one).total_cmp(&points(other)).then(one.cmp(&other))
        });
        self.capped(
            Kind::Dominated,
            cases,
            |case| case.0,
            |&(worse, better)| self.outclassed_by(worse, better),
        )
    }

    fn outclassed_by(&self, worse: usize, better: usize) -> Finding {
        let own = &self.warriors[worse];
        let other = &self.warriors[better];
        let detail = format!(
            "{} is at least as good in every stat: {} against {}.",
            other.name,
            other.stat_line(),
            own.stat_line()
        );
        let mut finding = self.finding(
            Kind::Dominated,
            own.name.as_str(),
            detail,
            vec![worse, better],
        );
        let unlike: Vec<_> = own
            .fields
            .numbers_unlike(&other.fields)
            .map(|(key, _)| key.short())
            .collect();
        // Another field, such as a lower cost, may be the reason to pick the weaker warrior.
        if !unlike.is_empty() {
            finding.title = format!("Outclassed in its stats: {}", own.name);
            finding.detail += &format!(
                " They also differ in {}, which the rules ignore.",
                listed(unlike, 3)
            );
        }
        finding
    }

    pub(super) fn clones(&self, sets: &[Vec<usize>]) -> Vec<Finding> {
        let in_set = |set: &Vec<usize>| -> Vec<Vec<usize>> {
            patterns::clones(&self.stats(set))
                .iter()
                .map(|clones| clones.iter().map(|&place| set[place]).collect())
                .collect()
        };
        self.capped(
            Kind::Clones,
            sets.iter().flat_map(in_set).collect(),
            |set| set[0],
            |set| {
                let detail = format!(
                    "{} have the same stats, {}.",
                    self.names(set),
                    self.warriors[set[0]].stat_line()
                );
                self.finding(
                    Kind::Clones,
                    &counted(set.len() as u64, "warrior"),
                    detail,
                    set.clone(),
                )
            },
        )
    }
}
