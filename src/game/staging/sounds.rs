//! The sounds of the swings that are shown, so a fast fight has no more of them than a slow one could.

use bevy::prelude::*;

use super::cast::Cast;
use super::motion::Motions;
use crate::game::kit::playback::rhythm::LANDING;
use crate::game::kit::sound::{Cue, Sound};

/// The most sounds that a battle starts in one frame.
const MOST_AT_ONCE: usize = 4;

pub fn play(cast: Res<Cast>, motions: Res<Motions>, mut sounds: MessageWriter<Sound>) {
    let mut heard = Vec::new();
    for (role, motion) in cast.roles.iter().zip(motions.iter()) {
        let voice = role.costume.body.sounds;
        let rhythm = &motion.swings.rhythm;
        if let Some(foe) = cast.roles.get(motion.target) {
            heard.extend(Sound::of_swings(
                &motion.swings,
                voice.weapon,
                foe.costume.body.sounds.flesh,
                [role.spot.x, foe.spot.x],
            ));
        }
        // A fall that is reached by seeking is silent, or dragging in the chart would keep playing it.
        if motions.has_swung()
            && motion
                .condition
                .fell_at
                .is_some_and(|fell_at| rhythm.passes(fell_at + f64::from(LANDING)))
        {
            heard.push(Sound::of(Cue::Fall(voice.flesh)).at(role.spot.x));
        }
    }
    let gain = (4.0 / cast.roles.len() as f32).sqrt().clamp(0.35, 1.0);
    sounds.write_batch(heard.into_iter().take(MOST_AT_ONCE).map(|sound| Sound {
        gain: sound.gain * gain,
        ..sound
    }));
}
