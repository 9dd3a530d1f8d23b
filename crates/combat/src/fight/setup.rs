//! What the rules make of two teams before they fight.

use std::ops::Range;
use std::sync::Arc;

use crate::rules::{Attack, Interval, Role, Targeting, Traits};
use crate::{Combatant, RuleError, RuleKind, Rules, Side, Thousandths, Warrior};

/// One fighter's figures, which last for the whole fight.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub team: Side,
    pub full_health: Thousandths,
    pub interval: Interval,
    pub traits: Traits,
    /// Its attack on each member of the other team.
    attacks: Vec<Arc<Attack>>,
}

/// Everything about a fight that is known before it starts. Any number of fights may share it.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The first team's members, followed by the second's.
    pub entrants: Vec<Entrant>,
    pub time_limit: u32,
    pub(super) teams: [Range<usize>; 2],
    pub(super) targeting: [Targeting; 2],
    pub(super) has_regeneration: bool,
}

impl Setup {
    /// Neither team may be empty.
    pub fn new(rules: &Rules, teams: [&[Combatant]; 2]) -> Result<Self, RuleError> {
        let count = teams[0].len() + teams[1].len();
        let interval = rules.rule(RuleKind::Interval);
        if count > 2
            && let Some(span) = interval.first_read_of(Role::Target)
        {
            let cause = "in a fight of more than two, a strike comes before its target is picked"
                .to_owned();
            return Err(interval.error(span, cause, "let `interval` read only `a`".to_owned()));
        }
        let mut entrants = Vec::with_capacity(count);
        for team in Side::BOTH {
            let targets = teams[team.other()];
            let as_targets: Vec<u64> = targets
                .iter()
                .map(|&target| rules.fingerprint(target, Role::Target))
                .collect();
            for &own in teams[team] {
                let as_attacker = rules.fingerprint(own, Role::Attacker);
                let attack = |(&target, &as_target)| {
                    rules.cache.attack([as_attacker, as_target], || {
                        rules.work_out_attack(own, target)
                    })
                };
                let attacks: Vec<Arc<Attack>> = targets
                    .iter()
                    .zip(&as_targets)
                    .map(attack)
                    .collect::<Result<_, _>>()?;
                entrants.push(Entrant {
                    team,
                    full_health: own.stats.health(),
                    interval: attacks[0].interval,
                    traits: rules.traits(own)?,
                    attacks,
                });
            }
        }
        Ok(Self {
            has_regeneration: entrants
                .iter()
                .any(|entrant| entrant.traits.regeneration > Thousandths::ZERO),
            entrants,
            time_limit: rules.time_limit,
            teams: [0..teams[0].len(), teams[0].len()..count],
            targeting: rules.targeting,
        })
    }

    /// A fight of one against one.
    pub fn duel(rules: &Rules, first: &Warrior, second: &Warrior) -> Result<Self, RuleError> {
        Self::new(rules, [&[first.into()], &[second.into()]])
    }

    /// The indices of a team's members.
    pub fn team(&self, team: Side) -> Range<usize> {
        self.teams[team].clone()
    }

    /// How one fighter attacks another, who is on the other team.
    #[inline]
    pub fn attack(&self, attacker: usize, target: usize) -> &Attack {
        let entrant = &self.entrants[attacker];
        &entrant.attacks[target - self.teams[entrant.team.other()].start]
    }

    /// Whether anything is rolled, so that two such fights may go differently.
    pub fn has_chance(&self) -> bool {
        self.entrants.iter().any(|entrant| {
            let picks_at_random =
                self.targeting[entrant.team] == Targeting::Random && entrant.attacks.len() > 1;
            picks_at_random
                || entrant.traits.initiative.len() > 1
                || entrant
                    .attacks
                    .iter()
                    .any(|attack| attack.damage.certain().is_none())
        })
    }
}
