//! The fight: two teams that strike each other, one second at a time.
//!
//! This is the one definition of how a fight goes. [`Prediction`](crate::Prediction), the gauntlet's closed form and the
//! vector kernels are shortcuts, which tests hold equal to it.

use crate::rules::Attack;
use crate::{Combatant, Outcome, RuleError, Rules, Side, Thousandths, Warrior};

/// One warrior's state in a fight.
#[derive(Clone, Copy, Debug)]
pub struct Fighter<'a> {
    pub team: Side,
    pub combatant: Combatant<'a>,
    /// The remaining health. At 0 the fighter is defeated.
    pub health: Thousandths,
}

impl<'a> Fighter<'a> {
    /// A warrior at full health.
    pub fn new(team: Side, warrior: &'a Warrior) -> Self {
        Self {
            team,
            combatant: warrior.into(),
            health: Thousandths::whole(warrior.stats.health()),
        }
    }

    fn is_standing(&self) -> bool {
        self.health > Thousandths::ZERO
    }
}

/// What one fighter did to another in one step of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// An index into [`Fight::fighters`].
    pub attacker: usize,
    /// An index into [`Fight::fighters`].
    pub target: usize,
    /// The damage of each hit, which is 0 if the hit was blocked.
    pub damage: Thousandths,
    /// The number of hits. It can exceed 1 for a fast fighter, or in a step of several seconds.
    pub hits: u32,
}

/// A fight between two teams. Each standing fighter strikes the first opponent that still stands.
#[derive(Clone, Debug)]
pub struct Fight<'a> {
    pub rules: &'a Rules,
    pub fighters: Vec<Fighter<'a>>,
    /// How many seconds have been fought.
    pub second: u32,
}

/// A fighter, the opponent that it is striking, and what its hits do.
struct Engagement {
    attacker: usize,
    target: usize,
    attack: Attack,
}

impl<'a> Fight<'a> {
    /// A fight that has not started, with everyone at full health.
    pub fn new(rules: &'a Rules, teams: [&[&'a Warrior]; 2]) -> Self {
        let mut fighters = Vec::new();
        for team in Side::BOTH {
            fighters.extend(
                teams[team]
                    .iter()
                    .map(|warrior| Fighter::new(team, warrior)),
            );
        }
        Self {
            rules,
            fighters,
            second: 0,
        }
    }

    /// A fight of one against one.
    pub fn duel(rules: &'a Rules, first: &'a Warrior, second: &'a Warrior) -> Self {
        Self::new(rules, [&[first], &[second]])
    }

    /// How the fight has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let have_fallen = Side::BOTH.map(|team| self.first_standing(team).is_none());
        Outcome::judge_by(have_fallen, self.second >= self.rules.time_limit)
    }

    /// Simulates the next second. Its blows land together, so a fighter defeated in it still strikes.
    pub fn step(&mut self) -> Result<Vec<Blow>, RuleError> {
        self.step_up_to(1)
    }

    /// Simulates up to `seconds` in one step, stopping early at the time limit or when a fighter is defeated.
    ///
    /// This equals calling [`step`](Self::step) repeatedly, because only health changes until then.
    pub fn step_up_to(&mut self, seconds: u32) -> Result<Vec<Blow>, RuleError> {
        if self.outcome().is_some() {
            return Ok(Vec::new());
        }
        let engagements = self.engagements()?;
        let end = self.end_of_step(&engagements, seconds);
        let mut blows = Vec::new();
        for engagement in &engagements {
            let blow = self.blow_by(engagement, end);
            if blow.hits > 0 {
                let target = &mut self.fighters[blow.target];
                target.health = target.health.less(blow.damage * blow.hits);
                blows.push(blow);
            }
        }
        self.second = end;
        Ok(blows)
    }

    /// Fights to the end.
    pub fn finish(&mut self) -> Result<Outcome, RuleError> {
        loop {
            if let Some(outcome) = self.outcome() {
                return Ok(outcome);
            }
            self.step_up_to(u32::MAX)?;
        }
    }

    fn first_standing(&self, team: Side) -> Option<usize> {
        self.fighters
            .iter()
            .position(|fighter| fighter.team == team && fighter.is_standing())
    }

    fn engagements(&self) -> Result<Vec<Engagement>, RuleError> {
        let mut engagements = Vec::new();
        for (attacker, fighter) in self.fighters.iter().enumerate() {
            if fighter.is_standing()
                && let Some(target) = self.first_standing(fighter.team.other())
            {
                let attack = self
                    .rules
                    .attack(fighter.combatant, self.fighters[target].combatant)?;
                engagements.push(Engagement {
                    attacker,
                    target,
                    attack,
                });
            }
        }
        Ok(engagements)
    }

    /// The hits that land after the current second, up to and including the second `end`.
    fn blow_by(&self, engagement: &Engagement, end: u32) -> Blow {
        let attack = engagement.attack;
        Blow {
            attacker: engagement.attacker,
            target: engagement.target,
            damage: attack.damage,
            hits: attack.blows_by(end) - attack.blows_by(self.second),
        }
    }

    /// The last second of a step of up to `seconds`. Uses binary search to find the first defeat.
    fn end_of_step(&self, engagements: &[Engagement], seconds: u32) -> u32 {
        let mut earliest = self.second + 1;
        let mut latest = self
            .second
            .saturating_add(seconds)
            .min(self.rules.time_limit);
        while earliest < latest {
            let middle = earliest.midpoint(latest);
            if self.anyone_falls_by(engagements, middle) {
                latest = middle;
            } else {
                earliest = middle + 1;
            }
        }
        earliest
    }

    fn anyone_falls_by(&self, engagements: &[Engagement], end: u32) -> bool {
        engagements.iter().any(|Engagement { target, .. }| {
            let mut health = self.fighters[*target].health;
            for engagement in engagements.iter().filter(|other| other.target == *target) {
                let blow = self.blow_by(engagement, end);
                health = health.less(blow.damage * blow.hits);
            }
            health == Thousandths::ZERO
        })
    }
}

#[cfg(test)]
mod tests;
