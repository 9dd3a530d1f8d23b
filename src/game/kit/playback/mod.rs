//! The clock and the controls that the fights share.

mod clock;
pub mod controls;
mod replay;
pub mod rhythm;
pub mod swings;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

pub use self::clock::plugin;
pub use self::replay::replay;
use super::screen::Screen;

/// What "Fit" aims for, which leaves room for the ending.
const FIT_SECONDS: f64 = 9.0;
/// No duel is longer than this many seconds. Only a longer siege is played in batches.
const LONGEST_UNBATCHED: u64 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Speed {
    Times(f64),
    #[default]
    Fit,
}

/// Where a fight stands, counted in blows: seconds of a duel, or attacks of a siege.
#[derive(Debug, Default)]
pub struct Playback {
    pub speed: Speed,
    pub is_paused: bool,
    /// Blows landed so far. The scene's fixed-timestep system counts them.
    pub position: u64,
    /// From the closed form. It scales the charts and "Fit", and never ends a fight.
    pub length: u64,
    /// Set by the scene once the rules say so.
    pub is_over: bool,
    /// The blows that one tick may land.
    pub batch: u64,
    /// Whether time is passing in it.
    pub is_running: bool,
    /// Real seconds for which the clock is still to wait, as between waves.
    pub held: f32,
    seek: Option<u64>,
    ticks_to_replay: Option<u64>,
    steps: u32,
}

impl Playback {
    pub fn seek(&mut self, position: u64) {
        self.seek = Some(position);
        self.steps = 0;
    }

    /// The place that the scene must now jump to, if any.
    pub fn take_seek(&mut self, clock: &mut Time<Fixed>) -> Option<u64> {
        let position = self.seek.take()?;
        self.is_running = false;
        self.held = 0.0;
        clock::drop_overstep(clock);
        Some(position)
    }

    /// For a scene that has set its fight up as of `start`: asks [`replay`] to play it on to `target`.
    pub fn replay(&mut self, start: u64, target: u64) {
        self.position = start;
        self.ticks_to_replay = Some(target - start);
    }

    /// Whether it is too long to be played, or replayed, with one tick for each second or attack.
    pub fn is_batched(&self) -> bool {
        self.length > LONGEST_UNBATCHED
    }

    /// Has the scene set itself up again where the fight stood, unless it is to jump anyway.
    pub fn resume(&mut self) {
        self.seek.get_or_insert(self.position);
    }

    pub fn restart(&mut self) {
        self.seek(0);
        self.is_paused = false;
    }

    pub fn step(&mut self) {
        self.is_paused = true;
        self.held = 0.0;
        self.steps += 1;
    }

    /// Blows in a second of real time.
    pub fn rate(&self) -> f64 {
        match self.speed {
            Speed::Times(rate) => rate,
            Speed::Fit => (self.length as f64 / FIT_SECONDS).max(1.0),
        }
    }
}

/// A fight that is played by the fixed timestep.
pub trait PlayedScene: Resource + Component<Mutability = Mutable> {
    fn playback(&mut self) -> &mut Playback;
}

/// Gives a scene that plays `T` its clock and the commands of [`controls`].
pub fn add_to_scene<T: PlayedScene>(app: &mut App, screen: Screen) {
    clock::add_to_scene::<T>(app, screen);
    controls::add_to_scene::<T>(app, screen);
}
