//! The siege's fight in the ECS. There is one foe entity, which is reused for each monster in turn.
//!
//! A gauntlet's tick is played by the shared `strike`, and then [`follow_fight`] moves the siege on. Counted attacks, and
//! a gauntlet that is long enough to be batched, are played by [`play_batch`] instead.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{GauntletEnd, Name, Side, Stats, Thousandths, Warrior, attacks_needed};

use super::SCREEN;
use super::forecast::Forecast;
use crate::game::fight::{Arena, CurrentFight, FighterBundle};
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::playback::{Playback, PlayedScene};
use crate::game::kit::screen::Screen;

/// Real seconds between two waves, and the most that all those pauses may add up to.
const WAVE_PAUSE: f32 = 1.4;
const ALL_WAVE_PAUSES: f32 = 7.0;

#[derive(Component)]
pub struct Hero;

#[derive(Component)]
pub struct Foe;

/// The damage of each of the hero's attacks, while attacks are counted.
#[derive(Component, Clone, Copy, Debug)]
pub struct AttackPower(pub u32);

/// The attacks that the foe has taken so far.
#[derive(Component, Clone, Copy, Debug)]
pub struct AttacksTaken(pub u32);

/// The components that the hero and the foe keep on a reset. Any others were added by the fight, and are removed.
type OwnComponents = (
    FighterBundle,
    Hero,
    AttackPower,
    Foe,
    AttacksTaken,
    DespawnOnExit<Screen>,
);

#[derive(Resource, Default)]
pub struct SiegeScene {
    pub forecast: Option<Arc<Forecast>>,
    /// The monster being attacked. Past the last once all are down.
    pub front: usize,
    /// The damage dealt so far beyond what the monsters' health needed.
    pub wasted: u64,
    /// In a gauntlet, the seconds of the present duel so far.
    pub fought: u32,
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
}

impl PlayedScene for SiegeScene {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// Spawns placeholders for the hero and the foe. [`seek`] then restores them to where the siege was left.
pub fn spawn(mut commands: Commands, mut siege_scene: ResMut<SiegeScene>) {
    let nobody = Warrior::new(
        Name::new("Nobody").expect("a legal name"),
        Stats::clamped([1, 0, 0]),
    );
    commands.spawn((
        Hero,
        FighterBundle::new(Side::First, nobody.clone()),
        AttackPower(1),
        DespawnOnExit(SCREEN),
    ));
    commands.spawn((
        Foe,
        FighterBundle::new(Side::Second, nobody),
        AttacksTaken(0),
        DespawnOnExit(SCREEN),
    ));
    siege_scene.playback.resume();
}

#[derive(SystemParam)]
pub struct Battlefield<'w, 's> {
    siege_scene: ResMut<'w, SiegeScene>,
    hero: Single<'w, 's, (Entity, &'static mut AttackPower), With<Hero>>,
    foe: Single<'w, 's, (Entity, &'static mut AttacksTaken), With<Foe>>,
    arena: Arena<'w, 's>,
    commands: Commands<'w, 's>,
}

impl Battlefield<'_, '_> {
    /// Makes `monster` the foe, with `lost` health already taken off.
    fn face(&mut self, forecast: &Forecast, monster: usize, lost: Thousandths) {
        let warrior = forecast.casting.line.warrior(forecast.squad_of(monster));
        let health = Thousandths::whole(warrior.stats.health()).less(lost);
        self.arena.replace(self.foe.0, warrior, health);
        self.commands.entity(self.foe.0).retain::<OwnComponents>();
        *self.arena.fight = CurrentFight::new(forecast.inputs.rules.clone());
        self.foe.1.0 = 0;
        self.siege_scene.front = monster;
        self.siege_scene.fought = 0;
    }

    /// Ends the siege if it is over, or brings on the next monster after a kill. Returns whether one came on.
    fn end_or_bring_next(&mut self, forecast: &Forecast) -> bool {
        let is_gauntlet = forecast.is_gauntlet();
        let has_won = self.arena.health(self.foe.0) == Thousandths::ZERO;
        let siege_scene = &mut *self.siege_scene;
        siege_scene.front += usize::from(has_won);
        siege_scene.end = if is_gauntlet && self.arena.health(self.hero.0) == Thousandths::ZERO {
            Some(GauntletEnd::Falls)
        } else if siege_scene.front == forecast.count() {
            Some(GauntletEnd::Survives)
        } else if is_gauntlet && !has_won && siege_scene.fought >= forecast.inputs.rules.time_limit
        {
            Some(GauntletEnd::TimesOut)
        } else {
            None
        };
        siege_scene.playback.is_over = siege_scene.end.is_some();
        let steps_up = has_won && siege_scene.end.is_none();
        if steps_up {
            self.face(forecast, self.siege_scene.front, Thousandths::ZERO);
        }
        steps_up
    }

    /// Attacks the foe up to `most` times, and returns how many attacks were made.
    fn attack(&mut self, most: u64) -> u64 {
        let power = self.hero.1.0;
        let health = self.arena.health(self.foe.0).to_whole();
        let hits = u64::from(attacks_needed(health, power)).min(most) as u32;
        self.arena.land(Blow {
            attacker: self.hero.0,
            target: self.foe.0,
            damage: Thousandths::whole(power),
            hits,
        });
        self.foe.1.0 += hits;
        self.siege_scene.wasted += u64::from((hits * power).saturating_sub(health));
        hits.into()
    }

    /// Fights up to `most` seconds of the current duel as one step, and returns how many were fought.
    fn duel(&mut self, most: u64) -> u64 {
        let before = self.arena.fight.second;
        self.arena
            .fight_up_to(u32::try_from(most).unwrap_or(u32::MAX));
        (self.arena.fight.second - before).into()
    }

    /// Moves the siege on by the attacks or the seconds that were just played.
    fn advance(&mut self, forecast: &Forecast, played: u64) {
        self.siege_scene.fought = self.arena.fight.second;
        self.siege_scene.playback.position += played;
        if self.end_or_bring_next(forecast) && self.siege_scene.playback.is_running {
            self.siege_scene.playback.held = pause_before(forecast, self.siege_scene.front);
        }
    }

    /// Sets a gauntlet up to be replayed to `second`. A very long one starts from the duel in which that falls.
    fn seek_in_gauntlet(&mut self, forecast: &Forecast, hero: &Warrior, mut second: u64) {
        let mut monster = 0;
        if self.siege_scene.playback.is_batched() {
            second = second.min(forecast.length());
            monster = forecast.monster_at(second).unwrap_or(0);
        }
        let health = forecast.hero_health_before(monster).unwrap_or_default();
        self.arena.replace(self.hero.0, hero.clone(), health);
        self.commands.entity(self.hero.0).retain::<OwnComponents>();
        self.face(forecast, monster, Thousandths::ZERO);
        self.siege_scene
            .playback
            .replay(forecast.start_of(monster), second);
    }

    /// Counting attacks is plain arithmetic, so it needs no replay.
    fn seek_in_count(&mut self, forecast: &Forecast, attacks: u64) {
        let attacks = attacks.min(forecast.length());
        let front = forecast.front_after(attacks);
        let monster = front.min(forecast.count() - 1);
        let taken = (attacks - forecast.attacks_before(monster)) as u32;
        self.face(
            forecast,
            monster,
            Thousandths::whole(forecast.siege.power()) * taken,
        );
        self.foe.1.0 = taken;
        self.siege_scene.wasted = forecast.wasted_before(front);
        self.siege_scene.playback.position = attacks;
    }
}

pub fn seek(
    mut field: Battlefield,
    mut clock: ResMut<Time<Fixed>>,
    mut jumps: MessageWriter<Jumped>,
) {
    let Some(forecast) = field.siege_scene.playable().cloned() else {
        field.siege_scene.playback.is_over = true;
        return;
    };
    let Some(position) = field.siege_scene.playback.take_seek(&mut clock) else {
        return;
    };
    field.hero.1.0 = forecast.siege.power();
    match &forecast.course {
        Some(course) => field.seek_in_gauntlet(&forecast, &course.hero, position),
        None => field.seek_in_count(&forecast, position),
    }
    field.end_or_bring_next(&forecast);
    jumps.write(Jumped);
}

/// Plays a tick of counted attacks, or a batch of seconds. For one second of a gauntlet, it enables `strike` instead.
pub fn play_batch(mut field: Battlefield) {
    field.arena.fight.is_enabled = false;
    let Some(forecast) = field.siege_scene.playable().cloned() else {
        return;
    };
    let may_play = |playback: &Playback| !playback.is_over && playback.held == 0.0;
    let is_gauntlet = forecast.is_gauntlet();
    let mut left = field.siege_scene.playback.batch;
    if is_gauntlet && left == 1 {
        field.arena.fight.is_enabled = may_play(&field.siege_scene.playback);
        return;
    }
    while left > 0 && may_play(&field.siege_scene.playback) {
        let played = if is_gauntlet {
            field.duel(left)
        } else {
            field.attack(left)
        };
        left -= played;
        field.advance(&forecast, played);
    }
    // Bringing on the next monster re-enables the fight, so disable it again.
    field.arena.fight.is_enabled = false;
}

/// Updates the siege after each second of a gauntlet.
pub fn follow_fight(mut field: Battlefield) {
    if let Some(forecast) = field.siege_scene.playable().cloned() {
        field.advance(&forecast, 1);
    }
}

/// The pause before a monster that starts a wave, in real seconds. It is 0 if there are very many waves.
fn pause_before(forecast: &Forecast, monster: usize) -> f32 {
    let opens_wave = forecast
        .wave_of(monster)
        .is_some_and(|wave| forecast.waves[wave].monsters.start == monster);
    let pause = WAVE_PAUSE.min(ALL_WAVE_PAUSES / forecast.waves.len().max(1) as f32);
    if opens_wave && pause >= 0.5 {
        pause
    } else {
        0.0
    }
}
