//! The sounds of the swings that are shown, so a fast fight has no more of them than a slow one could.

use bevy::prelude::*;
use tiltyard_combat::{Outcome, Side};

use super::cast::Cast;
use super::effects::Effects;
use super::fight::DuelScene;
use super::figures::fate;
use super::scoreboard::Captions;
use crate::game::kit::art::actor::Fate;
use crate::game::kit::playback::rhythm::{CHEERING, LANDING};
use crate::game::kit::sound::{Cue, Sound};

pub fn play(
    fight: Res<DuelScene>,
    cast: Res<Cast>,
    effects: Res<Effects>,
    captions: Res<Captions>,
    mut sounds: MessageWriter<Sound>,
) {
    let Some(roles) = &cast.roles else {
        return;
    };
    // An ending reached by seeking is silent, or dragging in the chart would keep playing it.
    let ending = if effects.has_swung() || captions.has_champion {
        fight.outcome
    } else {
        None
    };
    for side in Side::BOTH {
        let own = &roles[side];
        let foe = &roles[side.other()];
        let voice = own.costume.body.sounds;
        let swings = &effects[side];
        let rhythm = &swings.rhythm;
        sounds.write_batch(Sound::of_swings(
            swings,
            voice.weapon,
            foe.costume.body.sounds.flesh,
            [own.spot.x, foe.spot.x],
        ));
        if ending.is_some_and(|outcome| fate(outcome, side) == Fate::Falls)
            && rhythm.ending_reaches(LANDING)
        {
            sounds.write(Sound::of(Cue::Fall(voice.flesh)).at(own.spot.x));
        }
    }
    if effects.latest().rhythm.ending_reaches(CHEERING)
        && let Some(outcome) = ending
    {
        sounds.write(Sound::of(match outcome {
            _ if captions.has_champion => Cue::Fanfare,
            Outcome::Defeat(_) => Cue::Victory,
            Outcome::DoubleKnockout | Outcome::TimeOut => Cue::Draw,
        }));
    }
}
