//! The sounds of a line of monsters, and of a siege's ending.

use bevy::prelude::*;
use tiltyard_combat::GauntletEnd;

use super::formation::Formation;
use crate::game::kit::playback::rhythm::{CHEERING, LANDING};
use crate::game::kit::sound::{Cue, Sound};

pub fn play_line(formation: Formation, mut sounds: MessageWriter<Sound>) {
    let (Some(costume), [hero, foe]) = (&formation.cast.hero, &formation.motions[..]) else {
        return;
    };
    let voice = costume.body.sounds;
    let effects = &formation.effects;
    let rhythm = &hero.swings.rhythm;
    let struck = if rhythm.lands() {
        effects.before.index
    } else {
        effects.front.index
    };
    if let Some(foe_voice) = formation.cast.monster(struck).map(|foe| foe.body.sounds) {
        let [left, right] = [formation.hero_x(), formation.front_x()];
        sounds.write_batch(Sound::of_swings(
            &hero.swings,
            voice.weapon,
            foe_voice.flesh,
            [left, right],
        ));
        sounds.write_batch(Sound::of_swings(
            &foe.swings,
            foe_voice.weapon,
            voice.flesh,
            [right, left],
        ));
        if rhythm.lands() && effects.has_killed() && !rhythm.is_fast {
            sounds.write(
                Sound {
                    gain: 0.6,
                    ..Sound::of(Cue::Fall(foe_voice.flesh))
                }
                .at(right),
            );
        }
    }
    if formation.motions.has_swung()
        && formation.siege_scene.end == Some(GauntletEnd::Falls)
        && rhythm.ending_reaches(LANDING)
    {
        sounds.write(Sound::of(Cue::Fall(voice.flesh)).at(formation.hero_x()));
    }
}

pub fn play_ending(formation: Formation, mut sounds: MessageWriter<Sound>) {
    // An ending reached by seeking is silent.
    if formation.motions.has_swung()
        && formation.motions.ending_reaches(CHEERING)
        && let Some(end) = formation.siege_scene.end
    {
        sounds.write(Sound::of(match end {
            GauntletEnd::Survives => Cue::Fanfare,
            GauntletEnd::Falls => Cue::Defeat,
            GauntletEnd::TimesOut => Cue::Draw,
        }));
    }
}
