//! Poses the fighters of the cast, and draws what flies between them.

use bevy::prelude::*;

use super::cast::Cast;
use super::motion::Motions;
use super::stance::{MOST_WHO_CROSS, Stance, stances};
use crate::game::kit::art::actor::{Actor, Fate, Spot};
use crate::game::kit::art::costume::Costume;
use crate::game::kit::art::{actor, effects};
use crate::game::kit::playback::rhythm::{ENDING, ease};
use crate::game::kit::screen::Screen;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::{Depth, Figure};
use crate::game::kit::ui::theme;

/// The depth that one figure's parts take up.
const THICKNESS: f32 = 0.8;

/// The figure that shows the fighter in this slot.
#[derive(Component)]
pub struct FighterFigure(pub usize);

/// The figure that shows missiles, impacts and healing.
#[derive(Component)]
pub struct BlowEffects;

pub fn spawn(mut commands: Commands, screen: Res<State<Screen>>) {
    commands.spawn((
        BlowEffects,
        Depth::Effects.figure(),
        DespawnOnExit(*screen.get()),
    ));
}

/// Keeps one figure for each role.
pub fn keep_figures(
    mut commands: Commands,
    cast: Res<Cast>,
    figures: Query<(Entity, &FighterFigure)>,
    screen: Res<State<Screen>>,
) {
    for (entity, &FighterFigure(slot)) in &figures {
        if slot >= cast.roles.len() {
            commands.entity(entity).despawn();
        }
    }
    for slot in figures.iter().count()..cast.roles.len() {
        commands.spawn((
            FighterFigure(slot),
            Depth::Rear.figure(),
            DespawnOnExit(*screen.get()),
        ));
    }
}

/// The fighter in `slot` as it breathes, strikes, dodges and is struck.
pub fn pose<'a>(
    costume: &'a Costume,
    slot: usize,
    stance: Stance,
    motions: &Motions,
    is_calm: bool,
) -> Actor<'a> {
    let [_, trail] = motions.shares(slot);
    let mut actor = Actor::new(costume, trail);
    if is_calm {
        return actor;
    }
    let rhythm = &motions[slot].swings.rhythm;
    // Each breathes in its own time, or fighters that look alike would move in unison.
    actor.breathe(rhythm.breath + 0.7 * slot as f32);
    actor.attack(rhythm, stance.lowness);
    actor.dodge(stance.dodge);
    if let Some(incoming) = motions.incoming(slot) {
        actor.suffer(incoming);
    }
    actor
}

pub fn pose_fighters(
    mut figures: Query<(&FighterFigure, &mut Figure, &mut Transform)>,
    cast: Res<Cast>,
    motions: Res<Motions>,
    settings: Res<Settings>,
) {
    let is_calm = settings.reduced_motion;
    let stances = stances(&cast.marks(), &motions, is_calm);
    let has_fallen = |slot: usize| motions[slot].condition.fell_at.is_some();
    // The fallen lie behind everyone, and the rest stand from the back of the stage to its front.
    let mut order: Vec<usize> = (0..stances.len()).collect();
    order.sort_by_key(|&slot| {
        (
            stances.len() == 2 || !has_fallen(slot),
            stances[slot].spot.y as i32,
        )
    });
    for (&FighterFigure(slot), mut figure, mut transform) in &mut figures {
        figure.clear();
        let Some(role) = cast.roles.get(slot) else {
            continue;
        };
        let motion = &motions[slot];
        let mut actor = pose(&role.costume, slot, stances[slot], &motions, is_calm);
        let fell_at = if cast.survivor == Some(role.team) {
            None
        } else {
            motion.condition.fell_at
        };
        let falling = motion.since(fell_at).map(|seconds| (Fate::Falls, seconds));
        if let Some((fate, seconds)) = falling.or(cast.fate(role.team).zip(motions.since_end())) {
            actor.end(fate, if is_calm { ENDING } else { seconds.min(ENDING) });
        }
        if let Some((_, seconds)) = falling
            && stances.len() > 2
        {
            actor.fade(1.0 - 0.65 * ease(seconds, 0.5, 0.9));
        } else if let Some(seconds) = motion.since(motion.condition.entered_at)
            && !is_calm
            && !motion.swings.rhythm.is_fast
        {
            actor.fade(ease(seconds, -0.1, 0.3));
        }
        let place = order.iter().position(|&other| other == slot).unwrap_or(0);
        transform.translation.z = Depth::Rear.z() + THICKNESS * place as f32;
        actor.draw(&mut figure, stances[slot].spot);
    }
}

pub fn pose_effects(
    mut figure: Single<&mut Figure, With<BlowEffects>>,
    cast: Res<Cast>,
    motions: Res<Motions>,
    settings: Res<Settings>,
) {
    figure.clear();
    if !settings.reduced_motion {
        blow_effects(&mut figure, &cast.marks(), &motions);
    }
}

/// Draws the missiles, impacts and healing of the fighters that rest at `marks`.
pub fn blow_effects(figure: &mut Figure, marks: &[(&Costume, Spot)], motions: &Motions) {
    let stances = stances(marks, motions, false);
    for (slot, &(costume, spot)) in marks.iter().enumerate() {
        let motion = &motions[slot];
        let swings = &motion.swings;
        let [last, next] =
            [motion.target, motion.next_target].map(|target| target.min(marks.len() - 1));
        let [impact, aim] = [last, next].map(|target| stances[target].chest);
        if marks[next].1.facing != spot.facing {
            actor::missiles(figure, costume, spot, &swings.rhythm, [impact, aim]);
        }
        let size = marks[last].0.scale().clamp(0.4, 1.0);
        if swings.is_miss() {
            effects::whiff(figure, impact, spot.facing, size, &swings.rhythm);
        } else {
            effects::sparks(figure, impact, size, swings);
        }
        if marks.len() > 2 && (costume.body.is_ranged() || marks.len() > MOST_WHO_CROSS) {
            let color = if spot.facing > 0.0 {
                theme::BLUE
            } else {
                theme::ORANGE
            };
            effects::streak(figure, [stances[slot].chest, impact], color, &swings.rhythm);
        }
        if let Some((_, healed_at)) = motion.condition.healing
            && let Some(age) = motion.since(Some(healed_at))
        {
            effects::healing(figure, costume, stances[slot].spot, age);
        }
    }
}
