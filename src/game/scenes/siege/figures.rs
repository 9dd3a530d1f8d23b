//! The backdrop, and the figures of a lone hero and a line of monsters. Monsters out of view have no entity.

use bevy::prelude::*;
use tiltyard_combat::GauntletEnd;
use tiltyard_roster::look::Scenery;

use super::formation::{FOE, Formation, HERO, SPACING, monster_spot};
use super::siege_document::SiegeDocument;
use super::{SCREEN, battle};
use crate::game::kit::art::actor::{Actor, Fate};
use crate::game::kit::art::backdrop;
use crate::game::kit::art::backdrop::{Backdrop, HORIZON};
use crate::game::kit::art::effects::Sparks;
use crate::game::kit::playback::rhythm::{ENDING, LANDING, ease};
use crate::game::kit::stage::{Depth, Figure};
use crate::game::staging;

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
    let seconds = formation.motions.since_end()?;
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
    let engaged = formation
        .marks()
        .map(|marks| (marks[FOE].1, formation.stances(marks)[FOE]));
    for (&InView(index), mut figure, mut transform) in &mut monsters {
        figure.clear();
        let (Some(forecast), Some(costume), [hero, foe]) = (
            formation.siege_scene.playable(),
            formation.cast.monster(index),
            &formation.motions[..],
        ) else {
            continue;
        };
        let is_front = index == effects.front.index;
        let health = if is_front {
            effects.front.health.get() as f32 / forecast.siege.healths()[index] as f32
        } else {
            1.0
        };
        let mut actor = Actor::new(costume, health);
        let mut lunge = 0.0;
        if !formation.is_calm() {
            actor.breathe(hero.swings.rhythm.breath + 0.6 * (index % 7) as f32);
            if index == effects.before.index {
                actor.suffer(&hero.swings);
            }
            if index == formation.engaged()
                && let Some((rest, stance)) = engaged
            {
                actor.attack(&foe.swings.rhythm, stance.lowness);
                actor.dodge(stance.dodge);
                lunge = stance.spot.x - rest.x;
            }
        }
        let x = if formation.dying() == Some(index) {
            actor.end(Fate::Falls, 2.0 * LANDING * formation.clearing());
            actor.fade(1.0 - ease(formation.clearing(), 0.55, 0.9));
            formation.front_x() - (1.0 - formation.lag()) * SPACING
        } else {
            if let Some((GauntletEnd::Falls, seconds)) = since_end(&formation) {
                actor.end(Fate::Cheers, seconds);
            }
            if let Some(left) = formation.entrance(index) {
                actor.roar(ease(left, 0.0, 0.2) * (1.0 - ease(left, 0.6, 0.8)));
            }
            formation.x_of(index)
        };
        // Those nearer the hero stand in front, or the parts of two would mingle.
        let places_back = (index + 1).saturating_sub(effects.front.index).min(16);
        transform.translation.z = Depth::Rear.z() - places_back as f32 * 0.5;
        actor.draw(&mut figure, monster_spot(costume, x + lunge));
    }
}

/// The backdrop in the settings, and the siege whose own backdrop the user has overruled by changing that.
#[derive(Default)]
pub struct BackdropChoice {
    setting: Option<Scenery>,
    overruled: Option<String>,
}

pub fn pose_backdrop(
    mut figure: Single<&mut Figure, With<Backdrop>>,
    formation: Formation,
    siege_document: Res<SiegeDocument>,
    mut choice: Local<BackdropChoice>,
) {
    let setting = formation.settings.scenery;
    let siege = Some(siege_document.choice.label());
    if choice
        .setting
        .replace(setting)
        .is_some_and(|old| old != setting)
    {
        choice.overruled.clone_from(&siege);
    }
    let own = siege_document
        .outline()
        .and_then(|outline| outline.backdrop);
    let scenery = if choice.overruled == siege {
        setting
    } else {
        own.unwrap_or(setting)
    };
    let places = if formation.is_calm() {
        0.0
    } else {
        f32::from(formation.effects.steps) - formation.lag()
    };
    let horizon = battle::field(&formation.siege_scene, &formation.view)
        .map_or(HORIZON, |field| field.horizon());
    figure.clear();
    backdrop::draw(
        &mut figure,
        scenery,
        &formation.view,
        places * SPACING,
        horizon,
    );
    if let Some(forecast) = formation
        .siege_scene
        .playable()
        .filter(|forecast| !forecast.is_battle())
    {
        let waiting = forecast
            .count()
            .saturating_sub(formation.effects.front.index);
        backdrop::horde(&mut figure, &formation.view, waiting);
    }
}

pub fn pose_hero(mut figure: Single<&mut Figure, With<HeroFigure>>, formation: Formation) {
    figure.clear();
    let Some(marks) = formation.marks() else {
        return;
    };
    let stance = formation.stances(marks)[HERO];
    let mut actor = staging::pose(
        marks[HERO].0,
        HERO,
        stance,
        &formation.motions,
        formation.is_calm(),
    );
    let mut spot = stance.spot;
    match since_end(&formation) {
        Some((GauntletEnd::Survives, seconds)) => actor.end(Fate::Cheers, seconds),
        Some((GauntletEnd::TimesOut, seconds)) => actor.end(Fate::StandsDown, seconds),
        Some((GauntletEnd::Falls, seconds)) => {
            actor.end(Fate::Falls, seconds);
            // The hero slides forward as it falls backwards, or it would fall off the stage.
            spot.x += 80.0 * ease(seconds, 0.1, LANDING);
        }
        None => {}
    }
    actor.draw(&mut figure, spot);
}

pub fn pose_effects(mut figure: Single<&mut Figure, With<Sparks>>, formation: Formation) {
    figure.clear();
    if !formation.is_calm()
        && let Some(marks) = formation.marks()
    {
        staging::blow_effects(&mut figure, &marks, &formation.motions);
    }
}
