//! Gathers the siege's blows into the swings that are shown. It never changes the siege.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{GauntletEnd, Side, Thousandths};

use super::siege_scene::{Foe, Hero, SiegeScene};
use crate::game::fight::Health;
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::playback::rhythm::Clocks;
use crate::game::kit::playback::swings::Swings;
use crate::game::kit::settings::Settings;
use crate::game::scenes::siege::siege_scene::AttacksTaken;

/// The monster at the front, as a swing left it.
#[derive(Clone, Copy, Default)]
pub struct Front {
    pub index: usize,
    pub health: Thousandths,
    pub taken: u32,
}

#[derive(Resource, Default)]
pub struct Effects {
    /// The hero's swings.
    pub swings: Swings,
    /// The monsters' swings back at the hero, in a gauntlet.
    pub counters: Swings,
    pub hero_health: Thousandths,
    pub front: Front,
    /// The front before the hero's last swing.
    pub before: Front,
    /// How many places the line has moved up. The backdrop scrolls with it.
    pub steps: u16,
}

impl Effects {
    pub fn has_killed(&self) -> bool {
        self.before.index != self.front.index
    }

    /// Whether any blow has been shown since the last restart or seek.
    pub fn has_swung(&self) -> bool {
        self.swings.rhythm.swings + self.counters.rhythm.swings > 0
    }
}

#[derive(SystemParam)]
pub struct Heard<'w, 's> {
    jumps: MessageReader<'w, 's, Jumped>,
    blows: MessageReader<'w, 's, Blow>,
}

pub fn listen(
    mut effects: ResMut<Effects>,
    mut heard: Heard,
    siege_scene: Res<SiegeScene>,
    hero: Single<(Entity, &Health), With<Hero>>,
    foe: Single<(&Health, &AttacksTaken), With<Foe>>,
    clocks: Clocks,
    settings: Res<Settings>,
) {
    let Some(forecast) = siege_scene.playable() else {
        *effects = Effects::default();
        return;
    };
    let (hero, &Health(hero_health)) = *hero;
    let (&Health(mut health), &AttacksTaken(taken)) = *foe;
    let full = |monster: usize| forecast.siege.healths().get(monster).copied().unwrap_or(1);
    // If the hero and the monster died together, the next monster has not replaced the foe, so use its full health.
    if health == Thousandths::ZERO {
        health = Thousandths::whole(full(siege_scene.front));
    }
    let front = Front {
        index: siege_scene.front,
        health,
        taken,
    };
    if heard.jumps.read().count() > 0 {
        *effects = Effects {
            swings: Swings::starting_at(health),
            counters: Swings::starting_at(hero_health),
            front,
            before: front,
            ..default()
        };
    }
    let effects = &mut *effects;
    effects.hero_health = hero_health;
    for blow in heard.blows.read() {
        let swings = if blow.attacker == hero {
            &mut effects.swings
        } else {
            &mut effects.counters
        };
        swings.hear(blow);
    }
    let playback = &siege_scene.playback;
    if effects
        .swings
        .advance(&clocks, playback, health, full(effects.front.index))
    {
        effects.before = std::mem::replace(&mut effects.front, front);
        effects.steps = effects.steps.wrapping_add(effects.has_killed().into());
    }
    if let Some(course) = &forecast.course {
        effects
            .counters
            .advance(&clocks, playback, hero_health, course.hero.stats.health());
    }
    let prediction = forecast.prediction(siege_scene.front);
    let has_felled = effects.has_swung() && siege_scene.end != Some(GauntletEnd::TimesOut);
    for (side, swings) in Side::BOTH
        .into_iter()
        .zip([&mut effects.swings, &mut effects.counters])
    {
        swings.rhythm.lingers = has_felled && !settings.reduced_motion;
        if let Some(prediction) = prediction {
            swings.keep_pace(
                prediction.attacks[side],
                siege_scene.fought,
                &clocks,
                playback,
            );
        }
    }
}
