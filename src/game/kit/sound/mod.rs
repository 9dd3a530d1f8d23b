//! What the game sounds like. Scenes send a [`Sound`], and only the real window has a speaker for it.

mod device;
mod mixer;
#[cfg_attr(windows, path = "outlet_windows.rs")]
#[cfg_attr(not(windows), path = "outlet_unix.rs")]
mod outlet;
mod recipes;
mod synth;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use serde::Deserialize;

use self::device::{Order, Speaker};
use super::blows::Force;
use super::playback::rhythm::Rhythm;
use super::playback::swings::Swings;
use super::settings::Settings;

/// What a body strikes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Weapon {
    Blade,
    Blunt,
    Bite,
    Arrow,
    Magic,
    Fire,
    Squelch,
}

/// What a body is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Flesh {
    Metal,
    Cloth,
    Hide,
    Bone,
    Stone,
    Goo,
    Air,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Swing(Weapon),
    Hit(Weapon, Flesh),
    Block,
    Fall(Flesh),
    Victory,
    Draw,
    Defeat,
    Fanfare,
    /// A high note for each bull, and then a low one for each cow.
    Clue {
        bulls: u8,
        cows: u8,
    },
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub cue: Cue,
    pub gain: f32,
    /// The playback rate: 1 is the original pitch, and 2 is an octave higher.
    pub pitch: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl Sound {
    pub fn of(cue: Cue) -> Self {
        Self {
            cue,
            gain: 1.0,
            pitch: 1.0,
            pan: 0.0,
        }
    }

    /// The sound of a blow landing. A harder blow is louder and deeper.
    fn of_blow(weapon: Weapon, flesh: Flesh, force: Force) -> Self {
        if force.is_blocked() {
            return Self::of(Cue::Block);
        }
        Self {
            gain: 0.35 + 0.65 * force.get(),
            pitch: 1.2 - 0.35 * force.get(),
            ..Self::of(Cue::Hit(weapon, flesh))
        }
    }

    /// The sounds of a fighter's swings in this frame. `from` and `to` are the stage x of attacker and target.
    pub fn of_swings(
        swings: &Swings,
        weapon: Weapon,
        flesh: Flesh,
        [from, to]: [f32; 2],
    ) -> impl Iterator<Item = Self> {
        let rhythm = &swings.rhythm;
        let swing = rhythm
            .sets_off()
            .then(|| Self::of(Cue::Swing(weapon)).at(from));
        let blow = (rhythm.lands() && !swings.is_miss())
            .then(|| Self::of_blow(weapon, flesh, swings.force).at(to));
        swing
            .into_iter()
            .chain(blow)
            .map(|sound| sound.in_time_with(rhythm))
    }

    /// Pans the sound to this x on the stage.
    pub fn at(self, x: f32) -> Self {
        Self {
            pan: (x / 500.0).clamp(-1.0, 1.0),
            ..self
        }
    }

    /// Varies the pitch slightly from swing to swing, and lowers the volume in a fast fight.
    fn in_time_with(self, rhythm: &Rhythm) -> Self {
        Self {
            gain: self.gain * if rhythm.is_fast { 0.5 } else { 1.0 },
            pitch: self.pitch * (1.0 + 0.05 * (2.4 * rhythm.swings as f32).sin()),
            ..self
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>();
}

/// Plays sounds on the audio device. Headless apps leave it out.
pub fn speaker_plugin(app: &mut App) {
    app.insert_resource(Speaker::start())
        .add_systems(Last, play);
}

fn play(
    speaker: Res<Speaker>,
    settings: Res<Settings>,
    mut sounds: MessageReader<Sound>,
    mut told: Local<f32>,
) {
    // Squaring makes the slider's steps sound even.
    let volume = if settings.is_muted {
        0.0
    } else {
        (f32::from(settings.volume) / 100.0).powi(2)
    };
    if *told != volume {
        *told = volume;
        speaker.order(Order::Volume(volume));
    }
    for &sound in sounds.read() {
        if volume > 0.0 {
            speaker.order(Order::Play(sound));
        }
    }
}
