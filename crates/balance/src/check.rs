//! Checks whether each goal is met. The findings, the check and rebalancing all rely on this.

use std::collections::HashSet;

use tiltyard_combat::{Band, Name, Percent, Score, Warrior};
use tiltyard_util::wording::{counted, expected, grouped, listed, percent};

use crate::siege::SiegeResult;
use crate::{Group, Misses, Standings};

/// The maximum number of names in one sentence, and of sentences for one goal.
const MOST_NAMED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Band,
    MaxDraws,
    Beats,
    Seconds,
    Ladder,
    Survival,
}

impl Goal {
    pub fn title(self) -> &'static str {
        match self {
            Self::Band => "Scores",
            Self::MaxDraws => "Draws",
            Self::Beats => "Counters",
            Self::Seconds => "Fight length",
            Self::Ladder => "Ladder",
            Self::Survival => "Survival",
        }
    }

    /// A sentence that describes what the goal requires.
    pub fn demand(self, standings: &Standings) -> String {
        let goals = &standings.goals;
        let slack = if goals.slack > Percent::whole(0) {
            format!(", but for {}% of pairs", goals.slack)
        } else {
            String::new()
        };
        match (self, goals.score, goals.seconds, &goals.ladder) {
            (Self::Survival, ..) => {
                "The heroes get through each siege as often as its goal says.".to_owned()
            }
            (Self::Band, score, ..) if standings.has_heroes() => format!(
                "Each hero scores within {} points of the heroes' mean by {}, unless it has a target of its own.",
                goals.band,
                score.measure()
            ),
            (Self::Band, score, ..) => format!(
                "Each scores {} in its group by {}, unless it has a target of its own.",
                Band::around(Percent::HALF, goals.band),
                score.measure()
            ),
            (Self::MaxDraws, Score::Wins, ..) => {
                format!("At most {}% of a group's pairs draw.", goals.max_draws)
            }
            (Self::MaxDraws, Score::Margin, ..) => {
                format!("At most {}% of a group's pairs time out.", goals.max_draws)
            }
            (Self::Beats, ..) => "Each defeats those that it is meant to beat.".to_owned(),
            (Self::Seconds, _, Some(seconds), _) => {
                format!("A group's decided fights take {seconds}{slack}.")
            }
            (Self::Ladder, .., Some(ladder)) => {
                format!("Each defeats all on lower rungs{slack}. The rungs: {ladder}.")
            }
            (Self::Seconds | Self::Ladder, ..) => String::new(),
        }
    }
}

/// Whether one goal is met, and why not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub goal: Goal,
    /// The number of misses: warriors for the band goal, pairs for the others. A goal may allow some.
    pub misses: u64,
    /// The reasons why the goal is not met. Empty if it is met.
    pub failures: Vec<String>,
}

impl Status {
    pub fn is_met(&self) -> bool {
        self.failures.is_empty()
    }

    /// A short summary, such as `met` or `3 upsets`.
    pub fn brief(&self) -> String {
        match self.goal {
            _ if self.is_met() => "met".to_owned(),
            Goal::Band => format!("{} outside", grouped(self.misses)),
            Goal::MaxDraws => counted(self.misses, "draw"),
            Goal::Beats => counted(self.misses, "broken counter"),
            Goal::Seconds => format!("{} too short or long", counted(self.misses, "fight")),
            Goal::Ladder => counted(self.misses, "upset"),
            Goal::Survival => counted(self.misses, "missed survival goal"),
        }
    }
}

impl Standings {
    /// The status of each active goal.
    pub fn statuses(&self, warriors: &[Warrior]) -> Vec<Status> {
        let mut statuses = vec![self.band_status(warriors), self.draws_status()];
        if warriors.iter().any(|warrior| !warrior.beats.is_empty()) {
            statuses.push(self.counters_status(warriors));
        }
        if self.goals.seconds.is_some() {
            let failures =
                (0..self.groups.len()).filter_map(|group| self.too_many_off_lengths(group));
            statuses.push(Status {
                goal: Goal::Seconds,
                misses: self.off_lengths.iter().map(|misses| misses.count).sum(),
                failures: failures.take(MOST_NAMED).collect(),
            });
        }
        if self.goals.ladder.is_some() {
            statuses.push(Status {
                goal: Goal::Ladder,
                misses: self.upsets.count,
                failures: self.too_many_upsets(warriors).into_iter().collect(),
            });
        }
        if self.sieges.iter().any(|siege| siege.goal().is_some()) {
            let failures: Vec<String> = self.sieges.iter().filter_map(missed_survival).collect();
            statuses.push(Status {
                goal: Goal::Survival,
                misses: failures.len() as u64,
                failures,
            });
        }
        statuses
    }

    /// Why the check fails. Empty if it passes.
    pub fn failures(&self, warriors: &[Warrior]) -> Vec<String> {
        let statuses = self.statuses(warriors).into_iter();
        statuses.flat_map(|status| status.failures).collect()
    }

    fn band_status(&self, warriors: &[Warrior]) -> Status {
        let outside: Vec<_> = self
            .outside(warriors)
            .map(|index| &warriors[index].name)
            .collect();
        let misses = outside.len() as u64;
        let failure = format!(
            "{} outside the band: {}",
            counted(misses, "warrior"),
            listed(outside, MOST_NAMED)
        );
        Status {
            goal: Goal::Band,
            misses,
            failures: (misses > 0).then_some(failure).into_iter().collect(),
        }
    }

    fn draws_status(&self) -> Status {
        let failures = self
            .groups
            .iter()
            .filter_map(|group| self.too_many_draws(group));
        Status {
            goal: Goal::MaxDraws,
            misses: self
                .groups
                .iter()
                .map(|group| self.draws(group))
                .sum::<f64>()
                .round() as u64,
            failures: failures.take(MOST_NAMED).collect(),
        }
    }

    fn counters_status(&self, warriors: &[Warrior]) -> Status {
        let broken = || self.counters.iter().filter(|counter| !counter.holds());
        let misses = broken().count() as u64;
        let pairs = broken().map(|counter| unmet_pair(warriors, [counter.winner, counter.loser]));
        let failure = format!(
            "{}: {}",
            counted(misses, "broken counter"),
            listed(pairs, MOST_NAMED)
        );
        let mut failures = Vec::new();
        if misses > 0 {
            failures.push(failure);
        }
        let unknown = unknown_rivals(warriors);
        let misses = misses + unknown.len() as u64;
        failures.extend(unknown.into_iter().take(MOST_NAMED));
        Status {
            goal: Goal::Beats,
            misses,
            failures,
        }
    }

    pub(super) fn draws_allowed(&self, group: &Group) -> f64 {
        self.share_of_pairs(self.goals.max_draws, group)
    }

    /// That share of a group's pairs. Without chance it is rounded down, since only whole pairs can draw.
    pub(super) fn share_of_pairs(&self, share: Percent, group: &Group) -> f64 {
        if self.has_chance {
            (share.get() / 100.0 + tiltyard_combat::TOLERANCE) * group.pairs() as f64
        } else {
            share.floor_of(group.pairs()) as f64
        }
    }

    /// How many pairs may miss the goal, according to the slack.
    pub(super) fn misses_allowed(&self, misses: &Misses) -> u64 {
        self.goals.slack.floor_of(misses.pairs)
    }

    /// A failure message if the group has more draws than allowed.
    pub(super) fn too_many_draws(&self, group: &Group) -> Option<String> {
        let draws = self.draws(group);
        let verb = match self.goals.score {
            Score::Wins => "draw",
            Score::Margin => "time out",
        };
        (draws > self.draws_allowed(group)).then(|| {
            format!(
                "{} of {} in {} {verb} ({}), over the limit of {}%",
                expected(draws),
                counted(group.pairs(), "pair"),
                group.phrase(),
                percent(draws / group.pairs() as f64, 1),
                self.goals.max_draws
            )
        })
    }

    /// A failure message if too many fights in the group at this index are too short or too long.
    pub(super) fn too_many_off_lengths(&self, group: usize) -> Option<String> {
        let seconds = self.goals.seconds?;
        let misses = &self.off_lengths[group];
        (misses.count > self.misses_allowed(misses)).then(|| {
            format!(
                "{} of {} in {} {} not take {seconds}{}",
                grouped(misses.count),
                counted(misses.pairs, "fight"),
                self.groups[group].phrase(),
                if misses.count == 1 { "does" } else { "do" },
                self.beyond_slack(misses)
            )
        })
    }

    pub(super) fn too_many_upsets(&self, warriors: &[Warrior]) -> Option<String> {
        let misses = &self.upsets;
        (misses.count > self.misses_allowed(misses)).then(|| {
            format!(
                "{} among {} on the ladder{}: {}{}",
                counted(misses.count, "upset"),
                counted(misses.pairs, "pair"),
                self.beyond_slack(misses),
                if misses.count > 1 { "for one, " } else { "" },
                unmet_pair(warriors, misses.examples[0])
            )
        })
    }

    fn beyond_slack(&self, misses: &Misses) -> String {
        match self.misses_allowed(misses) {
            0 => String::new(),
            allowed => format!(", where the slack allows {}", grouped(allowed)),
        }
    }
}

/// A message for each name in a `beats` list that matches no warrior. These count as failed counters.
pub fn unknown_rivals(warriors: &[Warrior]) -> Vec<String> {
    let mut known = None;
    let mut sentences = Vec::new();
    for warrior in warriors {
        for rival in &warrior.beats {
            let known: &HashSet<&Name> =
                known.get_or_insert_with(|| warriors.iter().map(|warrior| &warrior.name).collect());
            if !known.contains(rival) {
                let name = &warrior.name;
                sentences.push(format!(
                    "{name} is meant to beat {rival}, but no warrior has that name"
                ));
            }
        }
    }
    sentences
}

/// A failure message if the siege misses its goal.
pub(super) fn missed_survival(siege: &SiegeResult) -> Option<String> {
    let goal = siege.goal().filter(|_| siege.is_missed())?;
    Some(format!(
        "{} of runs get through {}, and the goal is {goal}",
        siege.shown(),
        siege.name()
    ))
}

fn unmet_pair(warriors: &[Warrior], [winner, loser]: [usize; 2]) -> String {
    format!(
        "{} does not beat {}",
        warriors[winner].name, warriors[loser].name
    )
}
