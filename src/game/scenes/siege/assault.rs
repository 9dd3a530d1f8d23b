//! The siege itself, in components. The hero faces one foe, which each monster becomes in its turn.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::SCREEN;
use super::forecast::Forecast;
use crate::combat::{GauntletEnd, Thousandths, attacks_needed};
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::components::{AttackPower, AttacksTaken};
use crate::game::kit::playback::{Playback, PlayedScene};
use crate::game::kit::strikes::{self, Arena};

/// Real seconds between two waves, and the most that all those pauses may add up to.
const WAVE_PAUSE: f32 = 1.4;
const ALL_WAVE_PAUSES: f32 = 7.0;

#[derive(Component)]
pub struct Hero;

#[derive(Component)]
pub struct Foe;

#[derive(Resource, Default)]
pub struct Assault {
    pub forecast: Option<Arc<Forecast>>,
    /// The monster being attacked. Past the last once all are down.
    pub front: usize,
    pub wasted: u64,
    /// In a gauntlet, the seconds of the present duel so far.
    pub fought: u32,
    /// A count of attacks always ends well.
    pub end: Option<GauntletEnd>,
    pub playback: Playback,
}

impl Assault {
    /// The forecast, unless the siege cannot be played.
    pub fn playable(&self) -> Option<&Arc<Forecast>> {
        self.forecast
            .as_ref()
            .filter(|forecast| forecast.problem.is_empty())
    }
}

impl PlayedScene for Assault {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// [`seek`] gives them their numbers, as of the moment at which the siege was left.
pub fn spawn(mut commands: Commands, mut assault: ResMut<Assault>) {
    commands.spawn((
        Hero,
        strikes::fighter(),
        AttackPower(1),
        DespawnOnExit(SCREEN),
    ));
    commands.spawn((
        Foe,
        strikes::fighter(),
        AttacksTaken(0),
        DespawnOnExit(SCREEN),
    ));
    assault.playback.resume();
}

#[derive(SystemParam)]
pub struct Field<'w, 's> {
    assault: ResMut<'w, Assault>,
    hero: Single<'w, 's, (Entity, &'static mut AttackPower), With<Hero>>,
    foe: Single<'w, 's, (Entity, &'static mut AttacksTaken), With<Foe>>,
    arena: Arena<'w, 's>,
}

impl Field<'_, '_> {
    /// Makes a monster the foe, less the health that it has lost.
    fn face(&mut self, forecast: &Forecast, monster: usize, lost: Thousandths) {
        let warrior = forecast.casting.line.warrior(forecast.squad_of(monster));
        let health = Thousandths::whole(warrior.stats.health()).less(lost);
        self.arena.enter(self.foe.0, warrior, health);
        self.foe.1.0 = 0;
        self.assault.front = monster;
        self.assault.fought = 0;
    }

    /// Ends the siege, or has the next monster step up, as the components say. Gives whether one has.
    fn judge(&mut self, forecast: &Forecast) -> bool {
        let is_gauntlet = forecast.course.is_some();
        let has_won = self.arena.health(self.foe.0) == Thousandths::ZERO;
        let assault = &mut *self.assault;
        assault.front += usize::from(has_won);
        assault.end = if is_gauntlet && self.arena.health(self.hero.0) == Thousandths::ZERO {
            Some(GauntletEnd::Falls)
        } else if assault.front == forecast.count() {
            Some(GauntletEnd::Survives)
        } else if is_gauntlet && !has_won && assault.fought >= forecast.inputs.rules.time_limit {
            Some(GauntletEnd::TimesOut)
        } else {
            None
        };
        assault.playback.is_over = assault.end.is_some();
        let steps_up = has_won && assault.end.is_none();
        if steps_up {
            self.face(forecast, self.assault.front, Thousandths::ZERO);
        }
        steps_up
    }

    /// Spends up to `most` attacks on the foe, and gives how many.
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
        self.assault.wasted += u64::from((hits * power).saturating_sub(health));
        hits.into()
    }

    /// Fights up to `most` seconds of the present duel, and gives how many.
    fn duel(&mut self, forecast: &Forecast, most: u64) -> u64 {
        let rules = &forecast.inputs.rules;
        let fought = self.assault.fought;
        let until = (u64::from(fought) + most).min(rules.time_limit.into()) as u32;
        self.assault.fought = self.arena.exchange(rules, fought, until);
        (self.assault.fought - fought).into()
    }
}

pub fn seek(mut field: Field, mut clock: ResMut<Time<Fixed>>, mut jumps: MessageWriter<Jumped>) {
    let Some(forecast) = field.assault.playable().cloned() else {
        field.assault.playback.is_over = true;
        return;
    };
    let Some(position) = field.assault.playback.take_seek(&mut clock) else {
        return;
    };
    field.hero.1.0 = forecast.siege.power();
    if let Some((course, moment)) = forecast.course.as_ref().zip(forecast.moment(position)) {
        let full = Thousandths::whole(forecast.siege.healths()[moment.monster]);
        field
            .arena
            .enter(field.hero.0, course.hero.clone(), moment.hero_health);
        field.face(&forecast, moment.monster, full.less(moment.monster_health));
        field.assault.fought = moment.fought;
    } else {
        let front = forecast.front_after(position);
        let monster = front.min(forecast.count() - 1);
        let taken = (position - forecast.attacks_before(monster)) as u32;
        field.face(
            &forecast,
            monster,
            Thousandths::whole(forecast.siege.power()) * taken,
        );
        field.foe.1.0 = taken;
        field.assault.wasted = forecast.wasted_before(front);
    }
    field.judge(&forecast);
    jumps.write(Jumped);
}

/// One tick: a batch of attacks or of seconds, spent on one monster after another.
pub fn strike(mut field: Field) {
    let Some(forecast) = field.assault.playable().cloned() else {
        return;
    };
    let mut left = field.assault.playback.batch;
    while left > 0 && !field.assault.playback.is_over && field.assault.playback.held == 0.0 {
        let spent = if forecast.course.is_some() {
            field.duel(&forecast, left)
        } else {
            field.attack(left)
        };
        left -= spent;
        field.assault.playback.position += spent;
        if field.judge(&forecast) && field.assault.playback.is_running {
            field.assault.playback.held = pause_before(&forecast, field.assault.front);
        }
    }
}

/// With very many waves there is none, since the eye could not follow them.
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
