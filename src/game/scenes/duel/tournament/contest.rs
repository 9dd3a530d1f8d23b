//! The tournament under way: its entrants, and the fight that is on the stage.

use bevy::prelude::*;
use tiltyard_combat::{Fight, Outcome, Rules, Setup, Warrior, nth_seed};
use tiltyard_roster::{Draft, WarriorId};

use super::schedule::{Format, MOST_IN_BRACKET, Played, Schedule};
use crate::game::model::scores::Scores;

/// The format and entrants that the user chose for a tournament.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub format: Format,
    pub chosen: Vec<WarriorId>,
    /// Whether `chosen` is in the order of the seeds. Otherwise a knockout is seeded by score.
    pub is_shuffled: bool,
    /// The warrior who fights all the others in "Play all". It need not be in `chosen`.
    pub challenger: Option<WarriorId>,
}

impl Entry {
    /// A knockout among the group of `member`, or among all warriors if it is alone in its group.
    pub fn around(member: Option<WarriorId>, draft: &Draft) -> Self {
        let group = member
            .and_then(|id| draft.get(id))
            .map(|warrior| &warrior.group);
        let members = draft.ids().iter().zip(draft.warriors().iter());
        let mut chosen: Vec<WarriorId> = members
            .filter(|(_, warrior)| Some(&warrior.group) == group)
            .map(|(&id, _)| id)
            .collect();
        if chosen.len() < 2 {
            chosen = draft.ids().to_vec();
        }
        Self {
            format: Format::Knockout,
            chosen,
            is_shuffled: false,
            challenger: member,
        }
    }

    /// The warriors who take part, highest seed first.
    pub fn entrants(&self, draft: &Draft, scores: &Scores) -> Vec<WarriorId> {
        let exists = |id: &WarriorId| draft.place(*id).is_some();
        let chosen = self.chosen.iter().copied().filter(exists);
        match self.format {
            Format::Knockout if self.is_shuffled => chosen.take(MOST_IN_BRACKET).collect(),
            Format::Knockout => {
                let score = |id| scores.score(id, draft).unwrap_or(0.0);
                let mut scored: Vec<(WarriorId, f64)> = chosen.map(|id| (id, score(id))).collect();
                scored.sort_by(|a, b| b.1.total_cmp(&a.1));
                scored
                    .into_iter()
                    .take(MOST_IN_BRACKET)
                    .map(|(id, _)| id)
                    .collect()
            }
            Format::PlayAll => {
                let challenger = self.challenger.filter(exists);
                challenger
                    .into_iter()
                    .chain(chosen.filter(|&id| Some(id) != challenger))
                    .collect()
            }
        }
    }
}

#[derive(Resource, Default)]
pub struct Contest {
    pub entry: Entry,
    /// Whether the user has chosen the entrants. Until then, they are the group of the duel's warrior.
    pub has_own_entrants: bool,
    /// The entrants' ids, indexed by seed like `warriors`.
    pub ids: Vec<WarriorId>,
    pub warriors: Vec<Warrior>,
    pub rules: Rules,
    /// Picks the rolls of all the fights.
    pub rolls: u64,
    pub schedule: Schedule,
    /// The pairing to be watched.
    pub current: usize,
    /// The pairing that is loaded on the stage. It lags `current` by a frame.
    pub staged: Option<usize>,
    /// Real seconds since the staged fight ended.
    pub waited: f32,
    /// The revisions of the roster and of its scores at which the entrants were last checked for changes.
    checked: Option<(u64, Option<u64>)>,
}

impl Contest {
    /// Clears the results, so that the tournament restarts from the current `entry`.
    pub fn restart(&mut self) {
        self.ids.clear();
        self.warriors.clear();
        self.schedule = Schedule::default();
        self.staged = None;
        self.checked = None;
    }

    /// Starts again if an entrant or a rule has changed.
    pub fn follow(&mut self, draft: &Draft, rules: &Rules, scores: &Scores) {
        let revisions = (
            draft.revision(),
            scores.latest.as_ref().map(|ranked| ranked.roster.revision),
        );
        if self.checked == Some(revisions) && self.rules == *rules {
            return;
        }
        self.checked = Some(revisions);
        let ids = self.entry.entrants(draft, scores);
        let warriors = || ids.iter().filter_map(|&id| draft.get(id));
        if ids == self.ids && warriors().eq(&self.warriors) && self.rules == *rules {
            return;
        }
        self.warriors = warriors().cloned().collect();
        self.schedule = Schedule::new(self.entry.format, ids.len());
        self.ids = ids;
        self.rules = rules.clone();
        self.current = self.schedule.fight_from(0).unwrap_or(0);
        self.staged = None;
    }

    pub fn pair(&self, pairing: usize) -> Option<[&Warrior; 2]> {
        Some(
            self.schedule
                .seeds(pairing)?
                .map(|seed| &self.warriors[seed]),
        )
    }

    pub fn is_decided(&self, pairing: usize) -> bool {
        self.schedule
            .pairings
            .get(pairing)
            .is_some_and(|pairing| pairing.played.is_some())
    }

    pub fn next_fight(&self) -> Option<usize> {
        self.schedule.fight_from(self.current + 1)
    }

    pub fn is_finished(&self) -> bool {
        self.next_fight().is_none() && self.is_decided(self.current)
    }

    /// The seed of a pairing's rolls.
    pub fn rolls_of(&self, pairing: usize) -> u64 {
        nth_seed(self.rolls, pairing as u64)
    }

    /// Records the result of a fight that is skipped, with the rolls that it would have had on the stage.
    /// If the rules fail for the pair, it counts as a draw with no damage.
    pub fn settle(&mut self, pairing: usize) {
        if self.is_decided(pairing) {
            return;
        }
        let Some([first, second]) = self.pair(pairing) else {
            return;
        };
        let full = [first.stats.health(), second.stats.health()];
        let played = match Setup::duel(&self.rules, first, second) {
            Ok(setup) => {
                let mut fight = Fight::new(setup, self.rolls_of(pairing));
                Played {
                    outcome: fight.finish(),
                    seconds: fight.second(),
                    left: [fight.health(0), fight.health(1)],
                    full,
                }
            }
            Err(_) => Played {
                outcome: Outcome::TimeOut,
                seconds: 0,
                left: full,
                full,
            },
        };
        self.schedule.enter(pairing, played);
    }

    pub fn skip_to_last_fight(&mut self) {
        while let Some(next) = self.next_fight() {
            self.settle(self.current);
            self.current = next;
        }
    }
}
