//! The sounds of the swings that are shown, so a fast siege has no more of them than a slow one could.

use bevy::prelude::*;

use super::formation::Formation;
use crate::game::kit::playback::rhythm::CHEERING;
use crate::game::kit::sound::{Cue, Sound};

pub fn play(formation: Formation, mut sounds: MessageWriter<Sound>) {
    let Some(hero) = &formation.cast.hero else {
        return;
    };
    let effects = &formation.effects;
    let rhythm = &effects.rhythm;
    let weapon = hero.body.sounds.weapon;
    if rhythm.sets_off() {
        sounds.write(
            Sound::of(Cue::Swing(weapon))
                .at(formation.hero_x())
                .in_time_with(rhythm),
        );
    }
    if let Some(monster) = formation
        .cast
        .monster(effects.before.index)
        .filter(|_| rhythm.lands())
    {
        let flesh = monster.body.sounds.flesh;
        let fall = (effects.has_killed() && !rhythm.is_fast).then(|| Sound {
            gain: 0.6,
            ..Sound::of(Cue::Fall(flesh))
        });
        for sound in [Sound::of_blow(weapon, flesh, effects.force)]
            .into_iter()
            .chain(fall)
        {
            sounds.write(sound.at(formation.front_x()).in_time_with(rhythm));
        }
    }
    if rhythm.swings > 0 && rhythm.ending_reaches(CHEERING) {
        sounds.write(Sound::of(Cue::Fanfare));
    }
}
