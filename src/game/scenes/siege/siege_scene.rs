//! The siege that is being played, and its fighters in the ECS.
//!
//! `counting` plays it while attacks are counted, and `gauntlet` while the monsters strike back.

use std::ops::Range;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{GauntletEnd, Side, Thousandths, Warrior};

use super::forecast::Forecast;
use super::{SCREEN, counting, gauntlet};
use crate::game::fight::{Arena, CurrentFight, FighterBundle};
use crate::game::kit::blows::Jumped;
use crate::game::kit::playback::{Playback, PlayedScene};

/// Real seconds between two waves, and the most that all those pauses may add up to.
const PAUSE: f32 = 1.4;
const ALL_PAUSES: f32 = 7.0;

#[derive(Resource, Default)]
pub struct SiegeScene {
    pub forecast: Option<Arc<Forecast>>,
    /// The first of the monsters being attacked. In a line of monsters, it is past the last once all are down.
    pub front: usize,
    /// The damage dealt so far beyond what the monsters' health needed, while attacks are counted.
    pub wasted: Thousandths,
    /// In a gauntlet, the second at which the present fight began.
    pub fight_start: u64,
    /// The first monster of the next fight, while a battle pauses with the last one still on the stage.
    pub awaited: Option<usize>,
    /// How the siege ended, once it has. When only counting attacks, the hero always survives.
    pub end: Option<GauntletEnd>,
    pub playback: Playback,
}

impl SiegeScene {
    /// The forecast, unless the siege cannot be played.
    pub fn playable(&self) -> Option<&Arc<Forecast>> {
        self.forecast
            .as_ref()
            .filter(|forecast| forecast.problem.is_empty())
    }

    /// The monsters in the present fight.
    pub fn engaged(&self) -> Range<usize> {
        self.playable()
            .map_or(0..0, |forecast| forecast.fight_of(self.front))
    }

    pub fn set_end(&mut self, end: Option<GauntletEnd>) {
        self.end = end;
        self.playback.is_over = end.is_some();
    }
}

impl PlayedScene for SiegeScene {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// Has the siege restored to where it was left, since leaving the screen despawned the fighters.
pub fn resume(mut siege_scene: ResMut<SiegeScene>) {
    siege_scene.playback.resume();
}

#[derive(SystemParam)]
pub struct Battlefield<'w, 's> {
    pub siege_scene: ResMut<'w, SiegeScene>,
    pub arena: Arena<'w, 's>,
    pub clock: ResMut<'w, Time<Fixed>>,
    pub commands: Commands<'w, 's>,
}

impl Battlefield<'_, '_> {
    pub fn spawn(&mut self, team: Side, warrior: Warrior, health: Thousandths) -> Entity {
        self.commands
            .spawn((
                FighterBundle::new(team, warrior).with_health(health),
                DespawnOnExit(SCREEN),
            ))
            .id()
    }

    /// Despawns the fighters from this slot on, and returns those before it.
    pub fn keep_fighters(&mut self, count: usize) -> Vec<Entity> {
        let mut fighters = std::mem::take(&mut self.arena.fight.fighters);
        for gone in fighters.drain(count..) {
            self.commands.entity(gone).try_despawn();
        }
        fighters
    }

    /// Pauses a siege that is being watched before `monster`, if that starts a wave or a battle. Returns whether it did.
    pub fn pause_before(&mut self, forecast: &Forecast, monster: usize) -> bool {
        let (is_due, pauses) = match &forecast.course {
            Some(course) if course.is_battle => (true, course.fights.len()),
            _ => (forecast.opens_wave(monster), forecast.waves.len()),
        };
        let pause = PAUSE.min(ALL_PAUSES / pauses.max(1) as f32);
        let pauses = is_due && pause >= 0.5 && self.siege_scene.playback.is_running;
        if pauses {
            self.siege_scene.playback.hold(pause, &mut self.clock);
        }
        pauses
    }
}

pub fn seek(mut field: Battlefield, mut jumps: MessageWriter<Jumped>) {
    let Some(forecast) = field.siege_scene.playable().cloned() else {
        field.keep_fighters(0);
        *field.arena.fight = CurrentFight::default();
        field.siege_scene.playback.is_over = true;
        return;
    };
    let Some(position) = field.siege_scene.playback.take_seek(&mut field.clock) else {
        return;
    };
    field.siege_scene.set_end(None);
    field.siege_scene.awaited = None;
    match &forecast.course {
        Some(course) => gauntlet::seek(&mut field, &forecast, course, position),
        None => counting::seek(&mut field, &forecast, position),
    }
    jumps.write(Jumped);
}
