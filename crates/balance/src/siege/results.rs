//! How the project's sieges go for one state of the roster.

use std::collections::HashSet;
use std::sync::Arc;

use tiltyard_combat::{Band, Name, RuleError, Rules, Warrior};
use tiltyard_roster::siege::Encounter;
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::percent;

use super::{Sampling, Survival, Trial};
use crate::Standings;
use crate::export::gauntlet;

#[derive(Clone, Debug, PartialEq)]
pub struct SiegeResult {
    pub encounter: Encounter,
    /// The roster indices of the warriors that it names: the party, and then the monsters.
    pub members: Vec<usize>,
    pub survival: Survival,
    /// Whom most of the lost runs end against.
    pub deadliest: Option<String>,
    /// The seconds fought in a typical run, times the heroes.
    pub(crate) run_work: u64,
}

impl SiegeResult {
    /// `None` if cancelled, or if the siege names a warrior that is not there.
    fn new(
        encounter: &Encounter,
        warriors: &[Warrior],
        rules: &Rules,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Option<Self>, RuleError> {
        let outline = &encounter.outline;
        let named: HashSet<&Name> = outline.links().collect();
        let mut members: Vec<usize> = (0..warriors.len())
            .filter(|&index| named.contains(&warriors[index].name))
            .collect();
        members.sort_by_key(|&index| !outline.party.contains(&warriors[index].name));
        let cast = members
            .iter()
            .map(|&index| warriors[index].clone())
            .collect();
        let casting = outline.cast(&Arc::new(cast));
        if casting.party.is_empty() || !casting.knows_monsters() {
            return Ok(None);
        }
        let Some(survival) =
            Trial::new(&casting.line, rules).survival(&casting.party, sampling, progress)?
        else {
            return Ok(None);
        };
        let is_one_fight = casting.line.together && casting.line.waves.len() == 1;
        let commonest = if is_one_fight {
            None
        } else {
            survival.endings.iter().max_by_key(|ending| ending.runs)
        };
        Ok(Some(Self {
            encounter: encounter.clone(),
            members,
            deadliest: commonest.map(|ending| gauntlet::foe(&casting.line, ending.met)),
            run_work: survival.median.result.seconds * casting.party.len() as u64,
            survival,
        }))
    }

    /// The result with these warriors in place of those that it was played with.
    pub(crate) fn replayed(
        &self,
        warriors: &[Warrior],
        rules: &Rules,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Option<Self>, RuleError> {
        Self::new(&self.encounter, warriors, rules, sampling, progress)
    }

    pub fn name(&self) -> &str {
        &self.encounter.name
    }

    pub fn goal(&self) -> Option<Band> {
        self.encounter.outline.gauntlet.survival
    }

    /// Whether it has a goal, and misses it.
    pub fn is_missed(&self) -> bool {
        self.goal().is_some() && !self.survival.meets(self.goal())
    }

    /// Whether it misses its goal because too few runs get through.
    pub fn is_too_hard(&self) -> bool {
        self.is_missed()
            && self
                .goal()
                .is_some_and(|goal| self.survival.chance() * 100.0 < goal.low.get())
    }

    /// The share of runs that get through, as a percentage.
    pub fn shown(&self) -> String {
        percent(self.survival.chance(), 1)
    }
}

impl Standings {
    /// These standings with the results of `encounters` too. `None` if cancelled.
    pub fn with_sieges(
        mut self,
        warriors: &[Warrior],
        encounters: &[Encounter],
        progress: &Progress,
    ) -> Result<Option<Self>, RuleError> {
        self.sieges.clear();
        for encounter in encounters {
            // A siege with a goal is played just as `siege --check` plays it, so that the two agree.
            let has_goal = encounter.outline.gauntlet.survival.is_some();
            let sampling =
                Sampling::default().shared_by(if has_goal { 1 } else { 10 * encounters.len() });
            match SiegeResult::new(encounter, warriors, &self.rules, sampling, progress) {
                Ok(result) => self.sieges.extend(result),
                Err(error) if has_goal => return Err(error),
                Err(_) => {}
            }
        }
        Ok((!progress.is_cancelled()).then_some(self))
    }

    /// Whether any goal differs from the default, or any siege has one.
    pub fn has_own_goals(&self) -> bool {
        self.goals != Default::default() || self.sieges.iter().any(|siege| siege.goal().is_some())
    }

    pub fn encounters(&self) -> Vec<Encounter> {
        self.sieges
            .iter()
            .map(|siege| siege.encounter.clone())
            .collect()
    }

    /// The result of the siege with this name.
    pub fn siege(&self, name: &str) -> Option<&SiegeResult> {
        self.sieges.iter().find(|siege| siege.name() == name)
    }
}
