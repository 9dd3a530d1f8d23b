//! When blows are seen to land. A slow fight shows each one. A fast one merges them into swings
//! at a pace that the eye can follow, so that nothing strobes.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Fixed, Real, Res, Time};

use super::{FASTEST_SWINGS, Playback};

/// Seconds after the last impact by which every effect has faded.
const AFTERMATH: f32 = 0.9;
/// The fewest seconds between two swings of a quick fighter.
const JAB: f32 = 0.15;
/// Seconds that an ending's animation takes.
pub const ENDING: f32 = 2.0;
/// Seconds into the ending at which the loser hits the ground.
pub const LANDING: f32 = 0.55;
/// Seconds into the ending at which the winner starts to cheer.
pub const CHEERING: f32 = 0.8;
/// Real seconds for which the picture freezes after a killing blow. `SLOW_MOTION` seconds of slow motion follow.
const HIT_STOP: f64 = 0.16;
const SLOW_MOTION: f64 = 0.6;
const SLOW_RATE: f64 = 0.35;

/// The two clocks of an animation: real time for effects, and the fixed timestep for wind-ups.
#[derive(SystemParam)]
pub struct Clocks<'w> {
    real: Res<'w, Time<Real>>,
    fixed: Res<'w, Time<Fixed>>,
}

impl Clocks<'_> {
    /// The time until `ticks` ticks after the last one, measured in ticks.
    pub fn ticks_until(&self, ticks: f32) -> f32 {
        ticks - self.fixed.overstep_fraction()
    }
}

#[derive(Debug, Default)]
pub struct Rhythm {
    now: f64,
    last_impact: Option<f64>,
    ended_at: Option<f64>,
    /// The `earlier_` fields hold the previous frame's values, to detect what happened in this one.
    earlier_wind_up: f32,
    earlier_since_end: Option<f32>,
    earlier_now: f64,
    earlier_swings: u32,
    /// Whether the ending starts with a freeze and slow motion. This affects only the animation.
    pub lingers: bool,
    /// How many swings have been shown landing.
    pub swings: u32,
    pub is_fast: bool,
    /// How near the next impact is, from 0 to 1.
    pub wind_up: f32,
    /// How far a slow fighter has drawn back while it waits, from 0 to 1.
    pub drawn_back: f32,
    /// Seconds from one swing to the next.
    pub period: f32,
    /// The idle animation's clock, in seconds. It stops while the fight is paused.
    pub breath: f32,
}

impl Rhythm {
    /// Updates for this frame. Returns `true` if the blows since the last impact should be shown now.
    pub fn advance(
        &mut self,
        clocks: &Clocks,
        playback: &Playback,
        has_unseen_blows: bool,
    ) -> bool {
        self.earlier_wind_up = self.wind_up;
        self.earlier_since_end = self.since_end();
        self.earlier_swings = self.swings;
        self.earlier_now = self.now();
        let now = clocks.real.elapsed_secs_f64();
        if playback.is_running || self.since_end().is_some_and(|seconds| seconds < ENDING) {
            self.breath += (now - self.now).min(0.1) as f32;
        }
        self.now = now;
        self.is_fast = playback.is_fast() && playback.is_running;
        self.period = (1.0 / playback.rate().min(FASTEST_SWINGS)) as f32;
        self.ended_at = playback.is_over.then(|| self.ended_at.unwrap_or(now));
        let least_gap = if self.is_fast { self.period } else { JAB };
        let is_due = !playback.is_running || playback.is_over || self.since_impact() >= least_gap;
        let lands = has_unseen_blows && is_due;
        if lands {
            self.last_impact = Some(now);
            self.swings += 1;
        }
        self.wind_up = match self.last_impact {
            _ if playback.is_over || (playback.is_fast() && !playback.is_running) => 0.0,
            Some(_) if self.is_fast => (self.since_impact() / self.period).min(1.0),
            _ => clocks.fixed.overstep_fraction(),
        };
        lands
    }

    /// Winds up for a strike that is `ticks_left` away, when strikes come `gap` ticks apart. Call it after `advance`.
    pub fn wait(&mut self, playback: &Playback, gap: f32, ticks_left: f32) {
        self.drawn_back = 0.0;
        let ticks_a_swing = (playback.rate() / FASTEST_SWINGS).max(1.0) as f32;
        if gap > ticks_a_swing {
            self.drawn_back = ease(1.0 - ticks_left / gap, 0.2, 0.85);
        } else if playback.is_fast() {
            return;
        }
        self.wind_up = (1.0 - ticks_left / ticks_a_swing).clamp(0.0, 1.0);
    }

    pub fn since_impact(&self) -> f32 {
        self.last_impact
            .map_or(f32::MAX, |then| (self.now() - then) as f32)
    }

    /// The seconds that a swing takes, at most 1.
    pub fn beat(&self) -> f32 {
        self.period.clamp(0.01, 1.0)
    }

    pub fn until_impact(&self) -> f32 {
        (1.0 - self.wind_up) * self.beat()
    }

    /// Whether a swing started in this frame. Always `false` in a fast fight.
    pub fn sets_off(&self) -> bool {
        const SETTING_OFF: f32 = 0.78;
        !self.is_fast && self.earlier_wind_up < SETTING_OFF && self.wind_up >= SETTING_OFF
    }

    /// Whether a swing has landed in this frame.
    pub fn lands(&self) -> bool {
        self.swings > self.earlier_swings
    }

    /// Whether the animation's clock passed `time` in this frame.
    pub fn passes(&self, time: f64) -> bool {
        self.earlier_now < time && time <= self.now()
    }

    /// Whether the ending's animation passed `seconds` in this frame.
    pub fn ending_reaches(&self, seconds: f32) -> bool {
        self.earlier_since_end < Some(seconds) && self.since_end() >= Some(seconds)
    }

    /// The animation's current time: real time, minus what the ending's freeze and slow motion held back.
    pub fn now(&self) -> f64 {
        if !self.lingers {
            return self.now;
        }
        let Some(end) = self.ended_at else {
            return self.now;
        };
        let after_stop = (self.now - end - HIT_STOP).max(0.0);
        end + SLOW_RATE * after_stop.min(SLOW_MOTION) + (after_stop - SLOW_MOTION).max(0.0)
    }

    pub fn since_end(&self) -> Option<f32> {
        self.ended_at.map(|then| (self.now() - then) as f32)
    }

    /// Whether anything is still moving, apart from the fight itself.
    pub fn is_settling(&self) -> bool {
        self.since_impact() < AFTERMATH || self.since_end().is_some_and(|seconds| seconds < ENDING)
    }
}

/// Smoothstep: 0 at `from` and 1 at `to`, easing in and out.
pub fn ease(value: f32, from: f32, to: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
