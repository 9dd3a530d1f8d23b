//! Searches for small stat changes that meet the goals without breaking any that are already met.

mod anneal;
mod best;
mod descent;
mod fix;
mod knob;
mod lone;
mod miss;
mod problem;
mod progress_share;
mod proposal;
mod ranked_fix;
mod search;
mod stat_range;
mod state;

use rayon::prelude::*;
use tiltyard_combat::{Locks, RuleError, Stat, Warrior};
use tiltyard_util::ValueError;
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{counted, grouped};

use self::descent::Descent;
pub(super) use self::fix::{Aim, Fix, FixSearch};
use self::problem::{Problem, tied_groups};
pub use self::proposal::{Number, Proposal, StatChange};
use self::search::Search;
pub(super) use self::state::Violation;
use crate::Standings;
use crate::groups::LARGEST_GROUP;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RebalanceOptions {
    /// The largest change allowed to a stat, as a percentage of its old value.
    pub max_change: u32,
    pub seed: u64,
    /// Whether to prefer changing few warriors over keeping the changes small.
    pub fewest: bool,
    /// The index in the standings of the only group to change. `None` means all groups.
    pub group: Option<usize>,
    /// Stats locked for every warrior, in addition to each warrior's own locks.
    pub locked: Locks,
    /// The roster indices of warriors to leave wholly as they are, the game's own numbers included.
    pub spared: Vec<usize>,
}

impl RebalanceOptions {
    fn may_change(&self, warrior: usize, today: &Standings) -> bool {
        self.group
            .is_none_or(|chosen| chosen == today.group_of[warrior])
            && !self.spared.contains(&warrior)
    }
}

impl Default for RebalanceOptions {
    fn default() -> Self {
        Self {
            max_change: 50,
            seed: 0,
            fewest: false,
            group: None,
            locked: Locks::default(),
            spared: Vec::new(),
        }
    }
}

/// Why rebalancing could not run.
#[derive(Debug)]
pub enum Refusal {
    Oversize(ValueError),
    Rules(RuleError),
}

/// Searches for changes that meet the goals. The result may not be optimal. Returns `None` if cancelled.
/// The same roster and options give the same changes on any number of threads.
pub fn rebalance(
    warriors: &[Warrior],
    today: &Standings,
    options: &RebalanceOptions,
    progress: &Progress,
) -> Result<Option<Proposal>, Refusal> {
    let mut changes = if today.has_heroes() {
        Vec::new()
    } else {
        anneal(warriors, today, options, progress)?
    };
    let has_sieges = today.sieges.iter().any(|siege| siege.goal().is_some());
    if today.has_heroes() || has_sieges || !today.goals.field_steps.is_empty() {
        changes = Descent::new(warriors, today, options).solve(&changes, progress);
    }
    changes.sort_by_key(|change| {
        (
            change.warrior,
            change
                .number
                .stat()
                .map_or(usize::MAX, |stat| stat as usize),
        )
    });
    Proposal::new(warriors, today, changes, progress).map_err(Refusal::Rules)
}

/// The changes to stats that annealing finds for the goals within groups.
fn anneal(
    warriors: &[Warrior],
    today: &Standings,
    options: &RebalanceOptions,
    progress: &Progress,
) -> Result<Vec<StatChange>, Refusal> {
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
            changes.extend(
                Stat::ALL
                    .map(|stat| StatChange::new(warriors, member.index, stat, stats.get(stat))),
            );
        }
    }
    changes.retain(|change| change.from != change.to);
    Ok(changes)
}

/// Fails if these groups, which are searched together, have too many warriors.
fn check_size(today: &Standings, groups: &[usize]) -> Result<(), Refusal> {
    let groups = || groups.iter().map(|&group| &today.groups[group]);
    if let Some(cause) = groups().find_map(|group| group.oversize()) {
        let help = "split the warriors into smaller groups";
        return Err(Refusal::Oversize(ValueError::new(cause, help)));
    }
    let size: usize = groups().map(|group| group.members.len()).sum();
    if size <= LARGEST_GROUP {
        return Ok(());
    }
    let cause = format!(
        "the ladder and the counters tie {} together, past the limit of {}",
        counted(size as u64, "warrior"),
        grouped(LARGEST_GROUP as u64)
    );
    Err(Refusal::Oversize(ValueError::new(
        cause,
        "rebalance one group at a time",
    )))
}
