//! Searches for small changes that meet the goals, and break nothing that holds.

mod anneal;
mod best;
mod fix;
mod lone;
mod problem;
mod progress_share;
mod proposal;
mod search;
mod stat_range;
mod state;

use rayon::prelude::*;
use tiltyard_combat::{Locks, RuleError, Stat, Warrior};
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{counted, grouped};

pub(super) use self::fix::{Aim, Fix, FixSearch};
use self::problem::{Problem, tied_groups};
pub use self::proposal::{Proposal, StatChange};
use self::search::Search;
pub(super) use self::stat_range::change_base;
pub(super) use self::state::Violation;
use crate::Standings;
use crate::groups::LARGEST_GROUP;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RebalanceOptions {
    /// In percent of the old value.
    pub max_change: u32,
    pub seed: u64,
    /// Whether touching few warriors comes before changing little.
    pub fewest: bool,
    /// The only group to change, by its place in the standings.
    pub group: Option<usize>,
    /// For everyone, beside each warrior's own.
    pub locked: Locks,
}

impl Default for RebalanceOptions {
    fn default() -> Self {
        Self {
            max_change: 50,
            seed: 0,
            fewest: false,
            group: None,
            locked: Locks::default(),
        }
    }
}

/// Why no search was made.
#[derive(Debug)]
pub enum Refusal {
    Oversize { cause: String, help: &'static str },
    Rules(RuleError),
}

/// The best that it finds, which need not be the best there is, or `None` if cancelled.
/// The same roster and options give the same changes on any number of threads.
pub fn rebalance(
    warriors: &[Warrior],
    today: &Standings,
    options: &RebalanceOptions,
    progress: &Progress,
) -> Result<Option<Proposal>, Refusal> {
    let is_chosen = |group: &usize| options.group.is_none_or(|chosen| chosen == *group);
    let mut problems = Vec::new();
    for groups in tied_groups(today) {
        let chosen: Vec<usize> = groups.iter().copied().filter(is_chosen).collect();
        check_size(today, &chosen)?;
        if !chosen.is_empty() {
            problems.push(Problem::new(warriors, today, &groups, options));
        }
    }
    problems.retain(|problem| !problem.is_met_today());
    let searches: Vec<Search> = problems
        .iter()
        .map(|problem| Search::new(problem, options, progress))
        .collect();
    let solved: Vec<_> = searches
        .into_par_iter()
        .with_max_len(1)
        .map(Search::solve)
        .collect();
    let mut changes = Vec::new();
    for (problem, stats) in problems.iter().zip(solved) {
        for (member, stats) in problem.members.iter().zip(stats) {
            changes.extend(Stat::ALL.map(|stat| StatChange {
                warrior: member.index,
                stat,
                from: member.original.get(stat),
                to: stats.get(stat),
            }));
        }
    }
    changes.retain(|change| change.from != change.to);
    changes.sort_by_key(|change| change.warrior);
    Proposal::new(warriors, today, changes, progress).map_err(Refusal::Rules)
}

/// For groups that would be searched as one.
fn check_size(today: &Standings, groups: &[usize]) -> Result<(), Refusal> {
    let groups = || groups.iter().map(|&group| &today.groups[group]);
    if let Some(cause) = groups().find_map(|group| group.oversize()) {
        let help = "split the warriors into smaller groups";
        return Err(Refusal::Oversize { cause, help });
    }
    let size: usize = groups().map(|group| group.members.len()).sum();
    if size <= LARGEST_GROUP {
        return Ok(());
    }
    Err(Refusal::Oversize {
        cause: format!(
            "the ladder and the counters tie {} together, past the limit of {}",
            counted(size as u64, "warrior"),
            grouped(LARGEST_GROUP as u64)
        ),
        help: "rebalance one group at a time",
    })
}
