//! The figures of the hero, the visible monsters, the backdrop and effects. Monsters out of view have no entity.

use bevy::prelude::*;
use tiltyard_combat::{GauntletEnd, Side};

use super::SCREEN;
use super::formation::{Formation, SPACING, monster_spot};
use crate::game::kit::art::actor::{Actor, Fate};
use crate::game::kit::art::backdrop::Backdrop;
use crate::game::kit::art::effects::Sparks;
use crate::game::kit::art::{actor, backdrop, effects};
use crate::game::kit::playback::rhythm::{ENDING, LANDING, ease};
use crate::game::kit::stage::{Depth, Figure};

/// Marks a monster's figure, and holds the monster's index in the siege.
#[derive(Component)]
pub struct InView(usize);

#[derive(Component)]
pub struct HeroFigure;

pub fn spawn(mut commands: Commands) {
    commands.spawn((Backdrop, Depth::Backdrop.figure(), DespawnOnExit(SCREEN)));
    commands.spawn((Sparks, Depth::Effects.figure(), DespawnOnExit(SCREEN)));
    commands.spawn((HeroFigure, Depth::Front.figure(), DespawnOnExit(SCREEN)));
}

/// Gives each visible monster a figure. Those that leave the view are reused, to avoid respawning sprites.
pub fn keep_monsters_in_view(
    mut commands: Commands,
    formation: Formation,
    mut shown: Query<(Entity, &mut InView)>,
) {
    let wanted: Vec<usize> = formation.standing().chain(formation.dying()).collect();
    let is_shown = |index: &usize| shown.iter().any(|(_, in_view)| in_view.0 == *index);
    let mut missing: Vec<usize> = wanted
        .iter()
        .copied()
        .filter(|index| !is_shown(index))
        .collect();
    for (monster, mut in_view) in &mut shown {
        if !wanted.contains(&in_view.0) {
            match missing.pop() {
                Some(index) => in_view.0 = index,
                None => commands.entity(monster).despawn(),
            }
        }
    }
    for index in missing {
        commands.spawn((InView(index), Depth::Rear.figure(), DespawnOnExit(SCREEN)));
    }
}

fn since_end(formation: &Formation) -> Option<(GauntletEnd, f32)> {
    let seconds = formation.effects.swings.rhythm.since_end()?;
    Some((
        formation.siege_scene.end?,
        if formation.is_calm() { ENDING } else { seconds },
    ))
}

pub fn pose_monsters(
    mut monsters: Query<(&InView, &mut Figure, &mut Transform)>,
    formation: Formation,
) {
    let effects = &*formation.effects;
    let rhythm = &effects.swings.rhythm;
    let pair = if formation.is_gauntlet() {
        formation.pair()
    } else {
        None
    };
    for (&InView(index), mut figure, mut transform) in &mut monsters {
        figure.clear();
        let Some((forecast, costume)) = formation
            .siege_scene
            .playable()
            .zip(formation.cast.monster(index))
        else {
            continue;
        };
        let is_front = index == effects.front.index;
        let is_dying = formation.dying() == Some(index);
        let health = if is_front {
            effects.front.health.get() as f32 / forecast.siege.healths()[index] as f32
        } else {
            1.0
        };
        let mut actor = Actor::new(costume, health);
        if !formation.is_calm() {
            actor.breathe(rhythm.breath + 0.6 * (index % 7) as f32);
            if index == effects.before.index {
                actor.suffer(rhythm, effects.swings.force);
            }
            if index == formation.dying().unwrap_or(effects.front.index)
                && let Some(pair) = pair.as_ref()
            {
                actor.attack(&effects.counters.rhythm, pair.approaches[Side::Second]);
            }
        }
        let x = if is_dying {
            actor.end(Fate::Falls, 2.0 * LANDING * formation.clearing());
            actor.fade(1.0 - ease(formation.clearing(), 0.55, 0.9));
            formation.front_x() - (1.0 - formation.lag()) * SPACING
        } else {
            if let Some((GauntletEnd::Falls, seconds)) = since_end(&formation) {
                actor.end(Fate::Cheers, seconds);
            }
            formation.x_of(index)
        };
        // Those nearer the hero stand in front, or the parts of two would mingle.
        let places_back = (index + 1).saturating_sub(effects.front.index).min(16);
        transform.translation.z = Depth::Rear.z() - places_back as f32 * 0.5;
        actor.draw(&mut figure, monster_spot(costume, x));
    }
}

pub fn pose_backdrop(mut figure: Single<&mut Figure, With<Backdrop>>, formation: Formation) {
    let places = if formation.is_calm() {
        0.0
    } else {
        f32::from(formation.effects.steps) - formation.lag()
    };
    figure.clear();
    backdrop::draw(
        &mut figure,
        formation.settings.scenery,
        &formation.view,
        places * SPACING,
    );
}

pub fn pose_hero(mut figure: Single<&mut Figure, With<HeroFigure>>, formation: Formation) {
    figure.clear();
    let Some((forecast, costume)) = formation
        .siege_scene
        .playable()
        .zip(formation.cast.hero.as_ref())
    else {
        return;
    };
    let effects = &*formation.effects;
    let health = forecast.course.as_ref().map_or(1.0, |course| {
        effects.counters.trail() / course.hero.stats.health() as f32
    });
    let mut actor = Actor::new(costume, health);
    if !formation.is_calm() {
        let approach = formation.pair().map(|pair| pair.approaches[Side::First]);
        actor.breathe(effects.swings.rhythm.breath);
        actor.attack(&effects.swings.rhythm, approach.unwrap_or_default());
        actor.suffer(&effects.counters.rhythm, effects.counters.force);
    }
    if let Some((end, seconds)) = since_end(&formation) {
        let fate = match end {
            GauntletEnd::Survives => Fate::Cheers,
            GauntletEnd::Falls => Fate::Falls,
            GauntletEnd::TimesOut => Fate::StandsDown,
        };
        actor.end(fate, seconds);
    }
    let mut spot = formation.hero_spot();
    // Slide the hero forward as it falls backwards, or it would fall off the stage.
    if let Some((GauntletEnd::Falls, seconds)) = since_end(&formation) {
        spot.x += 80.0 * ease(seconds, 0.1, LANDING);
    }
    actor.draw(&mut figure, spot);
}

pub fn pose_effects(mut figure: Single<&mut Figure, With<Sparks>>, formation: Formation) {
    figure.clear();
    if formation.is_calm() {
        return;
    }
    let Some(pair) = formation.pair() else {
        return;
    };
    let strikers = if formation.is_gauntlet() { 2 } else { 1 };
    for (side, swings) in Side::BOTH
        .into_iter()
        .zip([&formation.effects.swings, &formation.effects.counters])
        .take(strikers)
    {
        let foe = side.other();
        let target = actor::target(
            pair.costumes[foe],
            pair.spots[foe],
            pair.together.then_some(pair.approaches[foe]),
        );
        actor::missiles(
            &mut figure,
            pair.costumes[side],
            pair.spots[side],
            &swings.rhythm,
            target,
        );
        effects::sparks(&mut figure, target, &swings.rhythm, swings.force);
    }
}
