//! The hero, the monsters in view, the backdrop and the sparks. A monster out of view has no figure.

use bevy::prelude::*;

use super::SCREEN;
use super::assault::Hero;
use super::formation::{Formation, SPACING};
use crate::game::kit::art::actor::{Actor, Approach, Fate, Spot};
use crate::game::kit::art::backdrop::{self, Backdrop};
use crate::game::kit::art::costume::Costume;
use crate::game::kit::art::effects::{self, Sparks};
use crate::game::kit::playback::rhythm::{ENDING, LANDING, ease};
use crate::game::kit::stage::{Depth, Figure};

/// A monster that has a figure, by its place in the siege.
#[derive(Component)]
pub struct InView(usize);

pub fn spawn(mut commands: Commands, hero: Single<Entity, With<Hero>>) {
    commands.spawn((Backdrop, Depth::Backdrop.figure(), DespawnOnExit(SCREEN)));
    commands.spawn((Sparks, Depth::Effects.figure(), DespawnOnExit(SCREEN)));
    commands.entity(*hero).insert(Depth::Front.figure());
}

pub fn keep_monsters_in_view(
    mut commands: Commands,
    formation: Formation,
    shown: Query<(Entity, &InView)>,
) {
    let wanted: Vec<usize> = formation.standing().chain(formation.dying()).collect();
    for (monster, InView(index)) in &shown {
        if !wanted.contains(index) {
            hide(&mut commands, monster);
        }
    }
    for index in wanted {
        let monster = formation.assault.monsters[index];
        if !shown.contains(monster) {
            commands
                .entity(monster)
                .insert((InView(index), Depth::Rear.figure()));
        }
    }
}

pub fn hide_monsters(mut commands: Commands, shown: Query<Entity, With<InView>>) {
    for monster in &shown {
        hide(&mut commands, monster);
    }
}

fn hide(commands: &mut Commands, monster: Entity) {
    commands
        .entity(monster)
        .despawn_children()
        .remove_with_requires::<(InView, Figure)>();
}

/// Its middle is at `x`, though its tail may be longer than its snout.
fn spot_of(monster: &Costume, x: f32) -> Spot {
    Spot {
        x: x - (monster.back() - monster.front()) / 2.0,
        facing: -1.0,
    }
}

pub fn pose_monsters(
    mut monsters: Query<(&InView, &mut Figure, &mut Transform)>,
    formation: Formation,
) {
    let Some(forecast) = &formation.assault.forecast else {
        return;
    };
    let effects = &*formation.effects;
    for (&InView(index), mut figure, mut transform) in &mut monsters {
        figure.clear();
        let Some(costume) = formation.cast.monster(index) else {
            continue;
        };
        let is_front = index == effects.front.index;
        let is_dying = formation.dying() == Some(index);
        let health = if is_front {
            effects.front.health as f32 / forecast.siege.healths()[index] as f32
        } else {
            1.0
        };
        let mut actor = Actor::new(costume, health);
        if !formation.is_calm() {
            actor.breathe(effects.rhythm.breath + 0.6 * (index % 7) as f32);
            if index == effects.before.index {
                actor.suffer(&effects.rhythm, effects.force);
            }
        }
        let x = if is_dying {
            actor.end(Fate::Falls, 2.0 * LANDING * formation.clearing());
            actor.fade(1.0 - ease(formation.clearing(), 0.55, 0.9));
            formation.front_x() - (1.0 - formation.lag()) * SPACING
        } else {
            formation.x_of(index)
        };
        // Those nearer the hero stand in front, or the parts of two would mingle.
        transform.translation.z =
            Depth::Rear.z() - (index + 1).saturating_sub(effects.front.index).min(16) as f32 * 0.5;
        actor.draw(&mut figure, spot_of(costume, x));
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

/// The monster that the hero has just struck, or else the one that it will.
fn target<'a>(formation: &'a Formation) -> Option<&'a Costume> {
    formation
        .cast
        .monster(formation.dying().unwrap_or(formation.effects.front.index))
}

pub fn pose_hero(mut figure: Single<&mut Figure, With<Hero>>, formation: Formation) {
    figure.clear();
    let Some(costume) = &formation.cast.hero else {
        return;
    };
    let rhythm = &formation.effects.rhythm;
    let spot = Spot {
        x: formation.hero_x(),
        facing: 1.0,
    };
    let mut actor = Actor::new(costume, 1.0);
    if !formation.is_calm() {
        let approach = target(&formation).map_or_else(Approach::default, |monster| {
            let room = spot_of(monster, formation.front_x()).x
                - monster.front()
                - spot.x
                - costume.front();
            Approach::new(costume, monster, room, false)
        });
        actor.breathe(rhythm.breath);
        actor.attack(rhythm, approach);
    }
    if let Some(seconds) = rhythm.since_end() {
        actor.end(
            Fate::Cheers,
            if formation.is_calm() { ENDING } else { seconds },
        );
    }
    actor.draw(&mut figure, spot);
}

pub fn pose_effects(mut figure: Single<&mut Figure, With<Sparks>>, formation: Formation) {
    figure.clear();
    if let Some(monster) = target(&formation).filter(|_| !formation.is_calm()) {
        let at = vec2(
            spot_of(monster, formation.front_x()).x - 0.6 * monster.front(),
            monster.chest_y(),
        );
        effects::sparks(
            &mut figure,
            at,
            &formation.effects.rhythm,
            formation.effects.force,
        );
    }
}
