//! The clock and the controls that the duel and the siege share.

pub mod controls;
pub mod rhythm;

use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::Screen;
use super::shell::Covered;

/// One fixed tick is one battle second.
const TICK: Duration = Duration::from_secs(1);
/// What "Fit" aims for, which leaves room for the ending.
const FIT_SECONDS: f64 = 9.0;
/// Above this rate a tick carries a batch of blows, since catching up on ticks has no bound.
const MOST_TICKS_A_SECOND: f64 = 120.0;
/// A stall longer than this does not skip more of the fight.
const LONGEST_FRAME: f64 = 0.5;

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
    seek: Option<u64>,
    steps: u32,
}

impl Playback {
    pub fn seek(&mut self, position: u64) {
        (self.seek, self.steps) = (Some(position), 0);
    }

    /// The place that the scene must now jump to, if any.
    pub fn take_seek(&mut self, clock: &mut Time<Fixed>) -> Option<u64> {
        self.position = self.seek.take()?.min(self.length);
        self.is_running = false;
        let overstep = clock.overstep();
        clock.discard_overstep(overstep);
        Some(self.position)
    }

    pub fn restart(&mut self) {
        self.seek(0);
        self.is_paused = false;
    }

    pub fn step(&mut self) {
        (self.is_paused, self.steps) = (true, self.steps + 1);
    }

    /// Blows in a second of real time.
    pub fn rate(&self) -> f64 {
        match self.speed {
            Speed::Times(rate) => rate,
            Speed::Fit => (self.length as f64 / FIT_SECONDS).max(1.0),
        }
    }
}

/// A scene whose fight is played by the fixed timestep.
pub trait Played: Resource + Component<Mutability = Mutable> {
    const SCREEN: Screen;

    fn playback(&mut self) -> &mut Playback;
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_duration(TICK));
    // Only `run_clock` feeds the fixed timestep, so a pause or a seek holds from that very frame.
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
}

pub fn run_clock<T: Played>(
    mut scene: ResMut<T>,
    screen: Res<Screen>,
    covered: Res<Covered>,
    real: Res<Time<Real>>,
    mut clock: ResMut<Time<Fixed>>,
) {
    let playback = scene.playback();
    let was_running = playback.is_running;
    playback.is_running =
        *screen == T::SCREEN && !covered.0 && !playback.is_paused && !playback.is_over;
    if *screen != T::SCREEN {
        return;
    }
    let steps = std::mem::take(&mut playback.steps);
    if steps > 0 {
        let overstep = clock.overstep();
        clock.discard_overstep(overstep);
        clock.accumulate_overstep(TICK * steps);
        playback.batch = 1;
    } else if playback.is_running && was_running {
        // The frame that starts the clock may follow a long rest, so its time does not count.
        playback.batch = (playback.rate() / MOST_TICKS_A_SECOND).ceil() as u64;
        let ticks =
            real.delta_secs_f64().min(LONGEST_FRAME) * playback.rate() / playback.batch as f64;
        clock.accumulate_overstep(TICK.mul_f64(ticks));
    }
}
