//! Searches for small changes that put every score in its band.

use std::fmt;

use rayon::prelude::*;

use super::anneal::{Member, Problem};
use super::{Criteria, Group, Standings, Tally};
use crate::combat::{Percent, RuleError, Rules, Stat, Warrior};
use crate::progress::Progress;
use crate::wording::{counted, listed};

/// The share of drawn pairs that a group may always reach.
const DRAW_ALLOWANCE: Percent = Percent::whole(10);

/// One stat of one warrior, changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatChange {
    /// An index into the roster.
    pub warrior: usize,
    pub stat: Stat,
    pub from: u32,
    pub to: u32,
}

/// What a change is a share of. Small values count as 10, or they could hardly move.
pub(super) fn change_base(value: u32) -> u32 {
    value.max(10)
}

impl StatChange {
    /// The change as a share of the old value.
    pub fn size(self) -> f64 {
        f64::from(self.from.abs_diff(self.to)) / f64::from(change_base(self.from))
    }
}

impl fmt::Display for StatChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} → {}", self.stat.title(), self.from, self.to)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RebalanceOptions {
    pub criteria: Criteria,
    /// In percent of the old value.
    pub max_change: u32,
    pub seed: u64,
}

impl RebalanceOptions {
    pub const DEFAULT: Self = Self {
        criteria: Criteria::DEFAULT,
        max_change: 50,
        seed: 0,
    };
}

/// The best that the search found, which need not be the best there is.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub changes: Vec<StatChange>,
    /// The roster with the changes made.
    pub warriors: Vec<Warrior>,
    pub before: Standings,
    pub after: Standings,
}

impl Proposal {
    pub fn mean_change(&self) -> f64 {
        self.changes
            .iter()
            .fold(0.0, |sum, change| sum + change.size())
            / (3 * self.warriors.len()).max(1) as f64
    }

    /// What was reached, who is still outside the band, and which bands nothing could reach.
    pub fn summary(&self) -> Vec<String> {
        let outside: Vec<_> = self
            .after
            .outside(&self.warriors)
            .map(|index| &self.warriors[index].name)
            .collect();
        let mut lines = vec![match (self.changes.len(), outside.len()) {
            (0, 0) => "Every score is already in its band, so nothing needs to change.".to_owned(),
            (0, _) => "The search found no change within the limits that helps.".to_owned(),
            (changes, _) => format!(
                "{}, {:.1}% a stat on average. A smaller change may exist.",
                counted(changes as u64, "change"),
                self.mean_change() * 100.0
            ),
        }];
        if !outside.is_empty() {
            lines.push(format!("Still outside the band: {}.", listed(outside, 12)));
        } else if !self.changes.is_empty() {
            lines.push("Every score is then in its band.".to_owned());
        }
        let impossible = self.after.groups.iter().filter_map(|group| {
            Some((
                group,
                problem(&self.warriors, &self.before, group, 0).obstacle()?,
            ))
        });
        lines.extend(impossible.take(5).map(|(group, obstacle)| {
            format!(
                "The band cannot be reached by all of {} ({}): {obstacle}.",
                group.phrase(),
                counted(group.members.len() as u64, "warrior")
            )
        }));
        lines
    }
}

/// Why no search was made.
#[derive(Debug)]
pub(crate) enum Refusal {
    /// How a group is too large.
    Oversize(String),
    Rules(RuleError),
}

/// `None` if cancelled. The same roster and options give the same changes on any number of threads.
pub(crate) fn rebalance(
    warriors: &[Warrior],
    rules: &Rules,
    options: RebalanceOptions,
    progress: &Progress,
) -> Result<Option<Proposal>, Refusal> {
    if let Some(reason) = Group::all(warriors).iter().find_map(Group::oversize) {
        return Err(Refusal::Oversize(reason));
    }
    let before = Standings::new(warriors, rules, options.criteria).map_err(Refusal::Rules)?;
    let is_unbalanced = |group: &&Group| {
        group
            .members
            .iter()
            .any(|&member| before.excess(warriors, member).is_some())
    };
    let problems: Vec<_> = before
        .groups
        .iter()
        .filter(is_unbalanced)
        .map(|group| (group, problem(warriors, &before, group, options.max_change)))
        .collect();
    let searched: usize = problems.iter().map(|(group, _)| group.members.len()).sum();
    for (_, problem) in &problems {
        progress.expect(problem.steps(searched));
    }
    let solved: Vec<_> = problems
        .par_iter()
        .map(|(_, problem)| problem.solve(options.seed, problem.steps(searched), progress))
        .collect();
    if progress.is_cancelled() {
        return Ok(None);
    }
    let mut changed = warriors.to_vec();
    for ((group, _), stats) in problems.iter().zip(solved) {
        for (&member, stats) in group.members.iter().zip(stats) {
            changed[member].stats = stats;
        }
    }
    let changes = (0..warriors.len())
        .flat_map(|warrior| {
            Stat::ALL.map(|stat| StatChange {
                warrior,
                stat,
                from: warriors[warrior].stats.get(stat),
                to: changed[warrior].stats.get(stat),
            })
        })
        .filter(|change| change.from != change.to)
        .collect();
    Ok(Some(Proposal {
        changes,
        after: Standings::new(&changed, rules, options.criteria).map_err(Refusal::Rules)?,
        warriors: changed,
        before,
    }))
}

fn problem<'a>(
    warriors: &'a [Warrior],
    today: &'a Standings,
    group: &Group,
    max_change: u32,
) -> Problem<'a> {
    let member = |&index: &usize| {
        let warrior = &warriors[index];
        let range = |stat: Stat| {
            let old = warrior.stats.get(stat);
            let reach = if warrior.all_locks().holds(stat) {
                0
            } else {
                u64::from(change_base(old)) * u64::from(max_change) / 100
            };
            let reach = u32::try_from(reach).unwrap_or(u32::MAX);
            old.saturating_sub(reach).max(stat.limits().min)
                ..=old.saturating_add(reach).min(stat.limits().max)
        };
        Member {
            original: warrior.stats,
            ranges: Stat::ALL.map(range),
            allowed: today
                .criteria
                .points_allowed(warrior, group.members.len() - 1),
        }
    };
    let most_draws = today
        .pairs_where(group, Tally::draws)
        .max(DRAW_ALLOWANCE.floor_of(group.pairs()));
    Problem {
        warriors: group
            .members
            .iter()
            .map(|&member| &warriors[member])
            .collect(),
        rules: &today.rules,
        members: group.members.iter().map(member).collect(),
        most_draws: most_draws as i64,
    }
}
