//! What surrounds a duel: the backdrop, a champion's confetti, and the sound of the ending.

use bevy::prelude::*;
use tiltyard_combat::Outcome;

use super::fight::DuelScene;
use super::scoreboard::Captions;
use crate::game::kit::art::backdrop::{Backdrop, HORIZON};
use crate::game::kit::art::{backdrop, effects};
use crate::game::kit::playback::rhythm::{CHEERING, ENDING, LANDING};
use crate::game::kit::screen::Screen;
use crate::game::kit::settings::Settings;
use crate::game::kit::sound::{Cue, Sound};
use crate::game::kit::stage::{Depth, Figure, StageView};
use crate::game::staging::Motions;

#[derive(Component)]
pub struct Confetti;

pub fn spawn(mut commands: Commands, screen: Res<State<Screen>>) {
    let screen = *screen.get();
    commands.spawn((Backdrop, Depth::Backdrop.figure(), DespawnOnExit(screen)));
    commands.spawn((Confetti, Depth::Effects.figure(), DespawnOnExit(screen)));
}

pub fn pose_backdrop(
    mut figure: Single<&mut Figure, With<Backdrop>>,
    view: Res<StageView>,
    settings: Res<Settings>,
) {
    figure.clear();
    backdrop::draw(&mut figure, settings.scenery, &view, 0.0, HORIZON);
}

pub fn pose_confetti(
    mut figure: Single<&mut Figure, With<Confetti>>,
    motions: Res<Motions>,
    captions: Res<Captions>,
    view: Res<StageView>,
    settings: Res<Settings>,
) {
    figure.clear();
    if captions.has_champion
        && !settings.reduced_motion
        && let Some(seconds) = motions.since_end()
    {
        effects::confetti(
            &mut figure,
            view.reach(),
            (seconds - LANDING) / (ENDING - LANDING),
        );
    }
}

pub fn play_ending(
    fight: Res<DuelScene>,
    motions: Res<Motions>,
    captions: Res<Captions>,
    mut sounds: MessageWriter<Sound>,
) {
    // An ending reached by seeking is silent, or dragging in the chart would keep playing it.
    let is_heard = motions.has_swung() || captions.has_champion;
    if is_heard
        && motions.ending_reaches(CHEERING)
        && let Some(outcome) = fight.outcome
    {
        sounds.write(Sound::of(match outcome {
            _ if captions.has_champion => Cue::Fanfare,
            Outcome::Defeat(_) => Cue::Victory,
            Outcome::DoubleKnockout | Outcome::TimeOut => Cue::Draw,
        }));
    }
}
