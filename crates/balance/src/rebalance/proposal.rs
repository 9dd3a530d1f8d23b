//! A proposed set of stat changes, and the standings that result.

use std::fmt;

use tiltyard_combat::{FieldKey, RuleError, Stat, StatValue, Thousandths, Warrior};
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{capitalised, counted, listed};

use super::RebalanceOptions;
use super::problem::Problem;
use super::stat_range::change_base;
use crate::findings::is_strict_order;
use crate::{Goal, Group, Standings};

const MOST_OBSTACLES: usize = 5;

/// One of a warrior's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Stat(Stat),
    /// A number of the game's own, such as a chance to hit.
    Own(FieldKey),
}

impl Number {
    pub fn stat(&self) -> Option<Stat> {
        match self {
            Self::Stat(stat) => Some(*stat),
            Self::Own(_) => None,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stat(stat) => stat.fmt(f),
            Self::Own(key) => key.fmt(f),
        }
    }
}

/// One number of one warrior, changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatChange {
    /// An index into the roster.
    pub warrior: usize,
    pub number: Number,
    pub from: StatValue,
    pub to: StatValue,
}

impl StatChange {
    /// The change that gives a stat the value `mean`. Dice are shifted to have that mean.
    pub fn new(roster: &[Warrior], warrior: usize, stat: Stat, mean: Thousandths) -> Self {
        let from = roster[warrior].stat(stat);
        Self {
            warrior,
            number: Number::Stat(stat),
            to: from.shifted_to(mean),
            from,
        }
    }

    pub fn apply(&self, warrior: &mut Warrior) {
        match &self.number {
            Number::Stat(stat) => warrior.set_stat(*stat, self.to.clone()),
            Number::Own(key) => {
                warrior.fields.set_number(key, self.to.mean.get());
                warrior.recompute_stats();
            }
        }
    }

    /// The change as a share of the old value.
    pub fn size(&self) -> f64 {
        (self.to.mean - self.from.mean).abs().get() / change_base(&self.from).get()
    }
}

impl fmt::Display for StatChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let title = self
            .number
            .stat()
            .map_or_else(|| self.number.to_string(), |stat| stat.title().to_owned());
        write!(f, "{title} {} → {}", self.from, self.to)
    }
}

#[derive(Clone, Debug)]
pub struct Proposal {
    /// The changes, in roster order.
    pub changes: Vec<StatChange>,
    /// The roster with the changes made.
    pub warriors: Vec<Warrior>,
    pub after: Standings,
}

impl Proposal {
    /// The line of the summary that says that some goal is still missed.
    pub const STILL_FAILS: &str = "The check will still fail.";
    /// Applies the changes and computes the new standings. Returns `None` if cancelled.
    pub fn new(
        warriors: &[Warrior],
        today: &Standings,
        changes: Vec<StatChange>,
        progress: &Progress,
    ) -> Result<Option<Self>, RuleError> {
        let mut warriors = warriors.to_vec();
        for change in &changes {
            change.apply(&mut warriors[change.warrior]);
        }
        let Some(after) =
            Standings::unless_cancelled(&warriors, &today.rules, &today.goals, progress)?
        else {
            return Ok(None);
        };
        let after = after.with_sieges(&warriors, &today.encounters(), progress)?;
        Ok(after.map(|after| Self {
            changes,
            warriors,
            after,
        }))
    }

    pub fn mean_change(&self) -> f64 {
        let total = self
            .changes
            .iter()
            .fold(0.0, |sum, change| sum + change.size());
        total / (Stat::ALL.len() * self.warriors.len()).max(1) as f64
    }

    /// The number of warriors changed.
    pub fn touched(&self) -> usize {
        self.changes
            .chunk_by(|one, other| one.warrior == other.warrior)
            .count()
    }

    /// Whether the check passes with the changes applied.
    pub fn passes(&self) -> bool {
        self.after.failures(&self.warriors).is_empty()
    }

    /// The size of the proposal in words, such as `3 changes to 2 warriors`.
    pub fn extent(&self) -> String {
        format!(
            "{} to {}",
            counted(self.changes.len() as u64, "change"),
            counted(self.touched() as u64, "warrior")
        )
    }

    /// Sentences that say what the search changed, whether the check then passes, and if not, why.
    pub fn summary(
        &self,
        warriors: &[Warrior],
        today: &Standings,
        options: &RebalanceOptions,
    ) -> Vec<String> {
        let passes = self.passes();
        let mut lines = vec![match (self.changes.is_empty(), passes) {
            (true, true) => "Every goal is already met, so nothing needs to change.".to_owned(),
            (true, false) => "The search found no change within the limits that helps.".to_owned(),
            (false, _) => format!(
                "{}, {:.1}% on average over all stats. A smaller change may exist.",
                self.extent(),
                self.mean_change() * 100.0
            ),
        }];
        let is_past_limit = |change: &StatChange| {
            (change.to.mean - change.from.mean).abs() * 100
                > change.from.mean.abs() * options.max_change
        };
        if let Some(change) = self.changes.iter().find(|change| is_past_limit(change)) {
            lines.push(format!(
                "{change} is over {}%, since a small number may move by that share of {}. Otherwise it could hardly move.",
                options.max_change,
                change_base(&change.from)
            ));
        }
        for (after, before) in self.after.sieges.iter().zip(&today.sieges) {
            if after.shown() != before.shown() {
                lines.push(format!(
                    "Through {}: {} → {}.",
                    after.name(),
                    before.shown(),
                    after.shown()
                ));
            }
        }
        if passes {
            if !self.changes.is_empty() {
                lines.push("Every score is then in its band, and the check passes.".to_owned());
            }
            return lines;
        }
        lines.push(Self::STILL_FAILS.to_owned());
        lines.extend(self.shortfalls());
        let obstacles = obstacles(warriors, today, &self.after, options);
        if obstacles.is_empty() {
            lines.push(advice(warriors, today, options));
        }
        lines.extend(obstacles);
        lines
    }

    /// A sentence for each way in which the check still fails with the changes applied.
    pub fn shortfalls(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for status in self.after.statuses(&self.warriors) {
            if status.goal == Goal::Band && !status.is_met() {
                let names = self
                    .after
                    .outside(&self.warriors)
                    .map(|index| &self.warriors[index].name);
                lines.push(format!("Still outside the band: {}.", listed(names, 12)));
            } else {
                lines.extend(
                    status
                        .failures
                        .iter()
                        .map(|failure| format!("{}.", capitalised(failure))),
                );
            }
        }
        lines
    }
}

/// Sentences about goals that no search could meet, such as contradictory counters.
fn obstacles(
    warriors: &[Warrior],
    today: &Standings,
    after: &Standings,
    options: &RebalanceOptions,
) -> Vec<String> {
    let in_group = |(place, group): (usize, &Group)| {
        group
            .members
            .iter()
            .find_map(|&member| after.excess(warriors, member))?;
        let problem = Problem::new(warriors, today, &[place], options);
        let strict_order = || {
            let why = "they fall into a strict order, where only draws could even out wins, so score by margin";
            is_strict_order(warriors, after, group).then_some(why)
        };
        Some(format!(
            "The band cannot be reached by all of {} ({}): {}.",
            group.phrase(),
            counted(group.members.len() as u64, "warrior"),
            problem.obstacle(&problem.groups[0]).or_else(strict_order)?
        ))
    };
    let contradictions = today.counters.iter().filter_map(|counter| {
        let why = if today.is_above(counter.loser, counter.winner) {
            "the ladder puts it on a lower rung"
        } else if counter.winner < counter.loser && today.is_counter(counter.loser, counter.winner)
        {
            "each is meant to beat the other"
        } else {
            return None;
        };
        let [winner, loser] = [counter.winner, counter.loser].map(|index| &warriors[index].name);
        Some(format!("{winner} is meant to beat {loser}, but {why}."))
    });
    let groups = today
        .groups
        .iter()
        .enumerate()
        .filter(|(_, group)| group.hero_count == 0);
    let bands = groups.filter_map(in_group);
    contradictions.chain(bands).take(MOST_OBSTACLES).collect()
}

/// A sentence that suggests which limits to relax.
fn advice(warriors: &[Warrior], today: &Standings, options: &RebalanceOptions) -> String {
    let mut helps = vec![format!("a largest change above {}%", options.max_change)];
    if options.group.is_some() {
        helps.insert(0, "changing the other groups too".to_owned());
    }
    let mut locks = warriors
        .iter()
        .map(|warrior| warrior.locked)
        .chain([options.locked]);
    if locks.any(|locks| locks.stats().next().is_some()) {
        helps.push("fewer locks".to_owned());
    }
    if today.goals.steps.coarse().next().is_some() {
        helps.push("finer steps".to_owned());
    }
    format!("It may take {} or another seed.", helps.join(", "))
}
