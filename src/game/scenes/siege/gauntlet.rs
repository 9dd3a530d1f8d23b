//! Plays a gauntlet, fight after fight. The shared `strike` plays each second, and [`follow_fight`] moves the siege on.

use tiltyard_combat::{GauntletEnd, Outcome, Side, Thousandths, nth_seed, rested};

use super::forecast::Forecast;
use super::run::PlannedRun;
use super::siege_scene::Battlefield;
use crate::game::fight::CurrentFight;

/// Sets the gauntlet up to be replayed to `second`. A very long one starts from the fight in which that falls.
pub fn seek(field: &mut Battlefield, forecast: &Forecast, course: &PlannedRun, mut second: u64) {
    let mut fight = 0;
    if field.siege_scene.playback.is_batched() {
        second = second.min(course.result.seconds);
        fight = course.fight_at(second);
    }
    jump_to(field, forecast, course, fight);
    field
        .siege_scene
        .playback
        .replay(course.fights[fight].second, second);
}

/// Starts one of the run's fights, with the heroes as the forecast has them then.
fn jump_to(field: &mut Battlefield, forecast: &Forecast, course: &PlannedRun, fight: usize) {
    field.keep_fighters(0);
    let heroes = course.party.iter().zip(course.healths_at(fight));
    field.arena.fight.fighters = heroes
        .map(|(hero, &health)| field.spawn(Side::First, hero.clone(), health))
        .collect();
    field.siege_scene.playback.position = course.fights[fight].second;
    start_fight(field, forecast, course, course.fights[fight].monster);
}

/// Replaces the monsters with those of the fight that starts with `monster`.
fn start_fight(field: &mut Battlefield, forecast: &Forecast, course: &PlannedRun, monster: usize) {
    let mut fighters = field.keep_fighters(course.party.len());
    for foe in forecast
        .fight_of(monster)
        .map(|monster| forecast.warrior(monster))
    {
        let health = foe.stats.health();
        fighters.push(field.spawn(Side::Second, foe, health));
    }
    let scene = &mut *field.siege_scene;
    scene.front = monster;
    scene.fight_start = scene.playback.position;
    scene.playback.fighters = fighters.len();
    *field.arena.fight = CurrentFight::new(
        forecast.inputs.key.rules.clone(),
        nth_seed(forecast.inputs.seed, monster as u64),
        fighters,
    );
}

/// Goes on to the fight that starts with `monster`, after a rest if that opens a wave.
fn go_on(field: &mut Battlefield, forecast: &Forecast, course: &PlannedRun, monster: usize) {
    if forecast.opens_wave(monster) {
        for hero in 0..course.party.len() {
            let [health, full] = field.arena.healths(hero);
            field
                .arena
                .set_health(hero, rested(health, full, forecast.casting.line.rest));
        }
    }
    start_fight(field, forecast, course, monster);
}

/// Brings the next monsters on once the pause after a battle is over.
pub fn end_pause(mut field: Battlefield) {
    if field.siege_scene.playback.held == 0.0
        && let Some(monster) = field.siege_scene.awaited.take()
        && let Some(forecast) = field.siege_scene.playable().cloned()
        && let Some(course) = &forecast.course
    {
        go_on(&mut field, &forecast, course, monster);
    }
}

/// In a gauntlet that is too long to play second by second, skips to the last fight that this tick reaches.
pub fn skip_ahead(mut field: Battlefield) {
    let Some(forecast) = field.siege_scene.playable().cloned() else {
        return;
    };
    let playback = &field.siege_scene.playback;
    let (position, batch) = (playback.position, playback.batch);
    let Some(course) = forecast.course.as_ref().filter(|_| !playback.is_over) else {
        return;
    };
    let target = (position + batch)
        .min(course.result.seconds)
        .max(position + 1);
    let fight = course.fight_at(target - 1);
    if course.fights[fight].second > position {
        jump_to(&mut field, &forecast, course, fight);
    }
    field.arena.fight.seconds_per_tick = (target - field.siege_scene.playback.position) as u32;
}

/// Updates the siege after each tick of a gauntlet.
pub fn follow_fight(mut field: Battlefield) {
    let Some(forecast) = field.siege_scene.playable().cloned() else {
        return;
    };
    field.siege_scene.playback.position =
        field.siege_scene.fight_start + u64::from(field.arena.fight.second);
    let (Some(course), Some(outcome)) = (&forecast.course, field.arena.fight.outcome) else {
        return;
    };
    let next = field.siege_scene.engaged().end;
    if outcome != Outcome::Defeat(Side::Second) || next == forecast.count() {
        let [foe_health, _] = field.arena.healths(course.party.len());
        if !course.is_battle && foe_health == Thousandths::ZERO {
            field.siege_scene.front = next;
        }
        field.siege_scene.set_end(Some(GauntletEnd::after(outcome)));
    } else if field.pause_before(&forecast, next) && course.is_battle {
        field.siege_scene.awaited = Some(next);
    } else {
        go_on(&mut field, &forecast, course, next);
    }
}
