//! The sounds of the swings that are shown, so a fast siege has no more of them than a slow one could.

use bevy::prelude::*;
use tiltyard_combat::GauntletEnd;

use super::formation::Formation;
use crate::game::kit::playback::rhythm::{CHEERING, LANDING};
use crate::game::kit::sound::{Cue, Sound};

pub fn play(formation: Formation, mut sounds: MessageWriter<Sound>) {
    let Some(hero) = formation.cast.hero.as_ref().map(|hero| hero.body.sounds) else {
        return;
    };
    let effects = &formation.effects;
    let rhythm = &effects.swings.rhythm;
    let struck = if rhythm.lands() {
        effects.before.index
    } else {
        effects.front.index
    };
    if let Some(foe) = formation.cast.monster(struck).map(|foe| foe.body.sounds) {
        sounds.write_batch(Sound::of_swings(
            &effects.swings,
            hero.weapon,
            foe.flesh,
            [formation.hero_x(), formation.front_x()],
        ));
        sounds.write_batch(Sound::of_swings(
            &effects.counters,
            foe.weapon,
            hero.flesh,
            [formation.front_x(), formation.hero_x()],
        ));
        if rhythm.lands() && effects.has_killed() && !rhythm.is_fast {
            sounds.write(
                Sound {
                    gain: 0.6,
                    ..Sound::of(Cue::Fall(foe.flesh))
                }
                .at(formation.front_x()),
            );
        }
    }
    // An ending reached by seeking is silent.
    if !effects.has_swung() {
        return;
    }
    let Some(end) = formation.siege_scene.end else {
        return;
    };
    if end == GauntletEnd::Falls && rhythm.ending_reaches(LANDING) {
        sounds.write(Sound::of(Cue::Fall(hero.flesh)).at(formation.hero_x()));
    }
    if rhythm.ending_reaches(CHEERING) {
        sounds.write(Sound::of(match end {
            GauntletEnd::Survives => Cue::Fanfare,
            GauntletEnd::Falls => Cue::Defeat,
            GauntletEnd::TimesOut => Cue::Draw,
        }));
    }
}
