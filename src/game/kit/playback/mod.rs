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

/// How many real seconds a fight lasts at "Fit" speed, not counting the ending.
const FIT_SECONDS: f64 = 9.0;
/// No duel is longer than this many seconds. Only a longer siege is played in batches.
const LONGEST_UNBATCHED: u64 = 10_000;

/// Above this many blows in a real second, they are merged into fewer swings.
const FASTEST_SWINGS: f64 = 2.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Speed {
    Times(f64),
    #[default]
    Fit,
}

/// The playback state of a fight. Positions count "blows": seconds of a duel, or attacks of a siege.
#[derive(Debug, Default)]
pub struct Playback {
    pub speed: Speed,
    pub is_paused: bool,
    /// The seconds fought, or the attacks counted, so far. The scene's fixed-timestep system counts them.
    pub position: u64,
    /// The predicted length. It scales the charts and "Fit", but never ends a fight.
    pub length: u64,
    /// Whether the fight has ended. The scene sets it.
    pub is_over: bool,
    /// The most seconds or attacks that one tick may play.
    pub batch: u64,
    /// Whether the fight's clock is advancing.
    pub is_running: bool,
    /// How many take part. "Fit" slows a short battle of many down, so that each blow can be followed.
    pub fighters: usize,
    /// Real seconds left of a temporary pause, such as the one between waves.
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

    /// Takes the position that the scene must now jump to, if a seek is pending.
    pub fn take_seek(&mut self, clock: &mut Time<Fixed>) -> Option<u64> {
        let position = self.seek.take()?;
        self.is_running = false;
        self.held = 0.0;
        clock::drop_overstep(clock);
        Some(position)
    }

    /// Asks [`replay`] to run the fight to `target`. The scene must already have set the fight up at `start`.
    pub fn replay(&mut self, start: u64, target: u64) {
        self.position = start;
        self.ticks_to_replay = Some(target - start);
    }

    /// Whether it is too long to be played, or replayed, with one tick for each second or attack.
    pub fn is_batched(&self) -> bool {
        self.length > LONGEST_UNBATCHED
    }

    /// Asks the scene to rebuild the fight at the current position, unless a seek is already pending.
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

    /// Pauses for some real seconds, and drops any ticks that were still to run in this frame.
    pub fn hold(&mut self, seconds: f32, clock: &mut Time<Fixed>) {
        self.held = seconds;
        clock::drop_overstep(clock);
    }

    /// Whether blows come too fast to be shown one by one.
    pub fn is_fast(&self) -> bool {
        self.rate() > FASTEST_SWINGS
    }

    /// The playback speed, in blows per real second.
    pub fn rate(&self) -> f64 {
        match self.speed {
            Speed::Times(rate) => rate,
            Speed::Fit if self.fighters > 2 => (self.length as f64 / (2.0 * FIT_SECONDS))
                .max((3.0 / self.fighters as f64).max(0.3)),
            Speed::Fit => (self.length as f64 / FIT_SECONDS).max(1.0),
        }
    }
}

/// A fight that is played by the fixed timestep.
pub trait PlayedScene: Resource + Component<Mutability = Mutable> {
    fn playback(&mut self) -> &mut Playback;
}

/// Adds the clock and the commands of [`controls`] to the scene that plays `T`.
pub fn add_to_scene<T: PlayedScene>(app: &mut App, screen: Screen) {
    clock::add_to_scene::<T>(app, screen);
    controls::add_to_scene::<T>(app, screen);
}
