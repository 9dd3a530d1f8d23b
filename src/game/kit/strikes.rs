//! The one way that fighters strike each other, in a duel or a gauntlet.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::blows::Blow;
use super::components::{Defense, Health, Offense};
use crate::combat::rules::Attack;
use crate::combat::{Rules, Stat, Thousandths, Warrior};

/// A fighter as it starts. Rules read its health and the game's own fields here, and the rest in its other components.
#[derive(Component)]
pub struct Profile(Option<Warrior>);

/// One that is nobody until it [enters](Arena::enter).
pub fn fighter() -> impl Bundle {
    (Profile(None), Health::whole(1), Defense(0), Offense(0))
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Fighting {
    entity: Entity,
    profile: &'static mut Profile,
    health: &'static mut Health,
    defense: &'static mut Defense,
    offense: &'static mut Offense,
}

/// The fighters on the stage.
#[derive(SystemParam)]
pub struct Arena<'w, 's> {
    fighters: Query<'w, 's, Fighting>,
    blows: MessageWriter<'w, Blow>,
}

impl Arena<'_, '_> {
    pub fn enter(&mut self, entity: Entity, warrior: Warrior, health: Thousandths) {
        if let Ok(mut fighter) = self.fighters.get_mut(entity) {
            fighter.health.0 = health;
            fighter.defense.0 = warrior.stats.defense();
            fighter.offense.0 = warrior.stats.offense();
            fighter.profile.0 = Some(warrior);
        }
    }

    pub fn health(&self, entity: Entity) -> Thousandths {
        self.fighters
            .get(entity)
            .map_or(Thousandths::ZERO, |fighter| fighter.health.0)
    }

    /// Fights the seconds after `fought`, up to `until` or the first in which someone falls, and gives the last of them.
    /// All blows of a second land, even if one of them kills.
    pub fn exchange(&mut self, rules: &Rules, fought: u32, until: u32) -> u32 {
        let attacks = self.attacks(rules);
        let felling_second = |&(_, target, attack): &(Entity, Entity, Attack)| {
            let more = (attack.damage > Thousandths::ZERO)
                .then(|| self.health(target).0.div_ceil(attack.damage.0))?;
            Some(attack.second_of(attack.blows_by(fought) + more as u32))
        };
        let last = attacks
            .iter()
            .filter_map(felling_second)
            .fold(until, u32::min)
            .max(fought + 1);
        for (attacker, target, attack) in attacks {
            let hits = attack.blows_by(last) - attack.blows_by(fought);
            if hits > 0 {
                self.land(Blow {
                    attacker,
                    target,
                    damage: attack.damage,
                    hits,
                });
            }
        }
        last
    }

    /// Lowers the target's health, and tells of it.
    pub fn land(&mut self, blow: Blow) {
        if let Ok(mut target) = self.fighters.get_mut(blow.target) {
            target.health.0 = target.health.0.less(blow.damage * blow.hits);
            self.blows.write(blow);
        }
    }

    /// Each attacker, its target, and what its blows do, as the components now stand.
    fn attacks(&self, rules: &Rules) -> Vec<(Entity, Entity, Attack)> {
        let mut warriors = Vec::new();
        for fighter in &self.fighters {
            if let Some(warrior) = &fighter.profile.0 {
                let stats = warrior
                    .stats
                    .with(Stat::Defense, fighter.defense.0)
                    .with(Stat::Offense, fighter.offense.0);
                warriors.push((fighter.entity, warrior.with_stats(stats)));
            }
        }
        let mut attacks = Vec::new();
        for (attacker, attacking) in &warriors {
            for (target, defending) in warriors.iter().filter(|(target, _)| target != attacker) {
                attacks.extend(
                    rules
                        .attack(attacking, defending)
                        .ok()
                        .map(|attack| (*attacker, *target, attack)),
                );
            }
        }
        attacks
    }
}
