//! The siege itself, in components. Every monster is an entity, but only the front one is touched.

use std::sync::Arc;

use bevy::prelude::*;

use super::SCREEN;
use super::forecast::Forecast;
use super::plan::Plan;
use crate::combat::Thousandths;
use crate::combat::attacks_needed;
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::components::{AttackPower, AttacksTaken, Health};
use crate::game::kit::playback::{Playback, PlayedScene};

#[derive(Component)]
pub struct Hero;

#[derive(Resource, Default)]
pub struct Assault {
    pub forecast: Option<Forecast>,
    pub monsters: Vec<Entity>,
    /// The monster being attacked. Past the last once all are down.
    pub front: usize,
    pub wasted: u64,
    pub playback: Playback,
}

impl PlayedScene for Assault {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// The monsters outlast a visit to another scene, since there may be 100,000 to spawn.
pub fn spawn_hero(mut commands: Commands, plan: Res<Plan>, mut assault: ResMut<Assault>) {
    commands.spawn((Hero, AttackPower(plan.power), DespawnOnExit(SCREEN)));
    assault.playback.resume();
}

/// Lines up new monsters when their healths change, and starts again when those or the power do.
pub fn follow_plan(
    mut assault: ResMut<Assault>,
    plan: Res<Plan>,
    mut hero: Single<&mut AttackPower, With<Hero>>,
    mut commands: Commands,
) {
    let Some(file) = &plan.file else {
        return;
    };
    // A save, or an edit to names or comments, gives another file with the same monsters.
    if let Some(old) = &mut assault.forecast
        && !Arc::ptr_eq(file, &old.file)
        && file.siege.healths() == old.siege.healths()
    {
        old.file = Arc::clone(file);
    }
    let same_monsters = assault
        .forecast
        .as_ref()
        .filter(|old| Arc::ptr_eq(file, &old.file));
    if same_monsters.is_some_and(|old| old.siege.power() == plan.power) {
        return;
    }
    let forecast = Forecast::new(Arc::clone(file), plan.power, same_monsters);
    if same_monsters.is_none() {
        for &monster in &assault.monsters {
            commands.entity(monster).despawn();
        }
        let spawn = |&health: &u32| {
            commands
                .spawn((Health::whole(health), AttacksTaken(0)))
                .id()
        };
        assault.monsters = forecast.siege.healths().iter().map(spawn).collect();
        assault.front = 0;
    }
    hero.0 = plan.power;
    assault.playback.length = forecast.total();
    assault.playback.seek(0);
    assault.forecast = Some(forecast);
}

pub fn seek(
    mut assault: ResMut<Assault>,
    mut monsters: Query<(&mut Health, &mut AttacksTaken)>,
    mut clock: ResMut<Time<Fixed>>,
    mut jumps: MessageWriter<Jumped>,
) {
    let assault = &mut *assault;
    let Some(forecast) = &assault.forecast else {
        assault.playback.is_over = true;
        return;
    };
    let Some(position) = assault.playback.take_seek(&mut clock) else {
        return;
    };
    let front = forecast.front_after(position);
    // Monsters past both fronts are untouched. After a change of power, position is 0 and all before them are reset.
    for monster in front.min(assault.front)..(front.max(assault.front) + 1).min(forecast.count()) {
        if let Ok((mut health, mut taken)) = monsters.get_mut(assault.monsters[monster]) {
            taken.0 = position
                .saturating_sub(forecast.attacks_before(monster))
                .min(forecast.attacks_on(monster)) as u32;
            let full = forecast.siege.healths()[monster];
            *health = Health::whole(full.saturating_sub(taken.0 * forecast.siege.power()));
        }
    }
    assault.front = front;
    assault.wasted = forecast.wasted_before(front);
    assault.playback.is_over = front == forecast.count();
    jumps.write(Jumped);
}

/// One tick: a batch of attacks, spent on one monster after another.
pub fn attack(
    mut assault: ResMut<Assault>,
    hero: Single<(Entity, &AttackPower), With<Hero>>,
    mut monsters: Query<(&mut Health, &mut AttacksTaken)>,
    mut blows: MessageWriter<Blow>,
) {
    let (attacker, &AttackPower(power)) = *hero;
    let mut left = assault.playback.batch;
    while left > 0
        && let Some(&target) = assault.monsters.get(assault.front)
        && let Ok((mut health, mut taken)) = monsters.get_mut(target)
    {
        let before = health.0.to_whole();
        let hits = u64::from(attacks_needed(before, power)).min(left) as u32;
        assault.wasted += u64::from((hits * power).saturating_sub(before));
        *health = Health::whole(before.saturating_sub(hits * power));
        taken.0 += hits;
        left -= u64::from(hits);
        assault.playback.position += u64::from(hits);
        if health.0 == Thousandths::ZERO {
            assault.front += 1;
        }
        blows.write(Blow {
            attacker,
            target,
            damage: Thousandths::whole(power),
            hits,
        });
    }
    assault.playback.is_over = assault.front == assault.monsters.len();
}

/// With `RUST_LOG=tiltyard=debug`, this shows a leak: the count must level off, whatever sieges are opened.
pub fn log_entities(
    entities: &bevy::ecs::entity::Entities,
    assault: Res<Assault>,
    mut most: Local<usize>,
) {
    if bevy::log::tracing::enabled!(bevy::log::Level::DEBUG) {
        let count = (entities.count_spawned() as usize).saturating_sub(assault.monsters.len());
        if count > *most {
            *most = count;
            debug!("most entities besides monsters: {count}");
        }
    }
}
