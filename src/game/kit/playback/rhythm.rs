//! When blows are seen to land. A slow fight shows each one. A fast one merges them into swings
//! at a pace that the eye can follow, so that nothing strobes.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Fixed, Real, Res, Time};

use super::Playback;

const FASTEST_SWINGS: f64 = 2.5;
/// Seconds after the last impact by which every effect has faded.
const AFTERMATH: f32 = 0.9;
/// The most jabs that a flurry shows. `JAB` is the seconds between them.
const MOST_JABS: u32 = 4;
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
    pub fn ticks_until(&self, ticks: u32) -> f32 {
        ticks as f32 - self.fixed.overstep_fraction()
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
    earlier_since_impact: f32,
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
    /// How many blows each impact stands for, in a fast fighter's flurry.
    pub flurry: u32,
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
        self.earlier_since_impact = self.since_impact();
        let now = clocks.real.elapsed_secs_f64();
        if playback.is_running || self.since_end().is_some_and(|seconds| seconds < ENDING) {
            self.breath += (now - self.now).min(0.1) as f32;
        }
        self.now = now;
        self.is_fast = playback.rate() > FASTEST_SWINGS && playback.is_running;
        self.period = (1.0 / playback.rate().min(FASTEST_SWINGS)) as f32;
        self.ended_at = playback.is_over.then(|| self.ended_at.unwrap_or(now));
        let is_due = !self.is_fast || playback.is_over || self.since_impact() >= self.period;
        let lands = has_unseen_blows && is_due;
        if lands {
            self.last_impact = Some(now);
            self.swings += 1;
        }
        self.wind_up = match self.last_impact {
            _ if playback.is_over || (playback.rate() > FASTEST_SWINGS && !playback.is_running) => {
                0.0
            }
            Some(_) if self.is_fast => (self.since_impact() / self.period).min(1.0),
            _ => clocks.fixed.overstep_fraction(),
        };
        lands
    }

    /// Winds up a slow fighter, whose blows are `gap` ticks apart with `left` to go. Call it after `advance`.
    pub fn wait(&mut self, clocks: &Clocks, playback: &Playback, gap: u32, left: u32) {
        self.drawn_back = 0.0;
        let rate = playback.rate() as f32;
        if gap <= 1 || gap as f32 / rate <= self.period || playback.is_over {
            return;
        }
        let ticks_left = clocks.ticks_until(left);
        self.drawn_back = ease(1.0 - ticks_left / gap as f32, 0.2, 0.85);
        self.wind_up = (1.0 - ticks_left / rate / self.period).max(0.0);
    }

    /// Seconds since the latest jab of a flurry, and how near the next is, from 0 to 1, if there is one.
    pub fn jab(&self) -> (f32, Option<f32>) {
        let since = self.since_impact();
        let later_jabs = self.later_jabs();
        if since < later_jabs * JAB {
            (since % JAB, Some(since % JAB / JAB))
        } else {
            (since - later_jabs * JAB, None)
        }
    }

    fn later_jabs(&self) -> f32 {
        let room = (0.6 * self.period / JAB) as u32 + 1;
        self.flurry.min(MOST_JABS).min(room).saturating_sub(1) as f32
    }

    pub fn since_impact(&self) -> f32 {
        self.last_impact
            .map_or(f32::MAX, |then| (self.shown_now() - then) as f32)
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

    /// Whether a swing, or a later jab of its flurry, has landed in this frame.
    pub fn lands(&self) -> bool {
        let jabs_by = |seconds: f32| (seconds / JAB).floor().min(self.later_jabs());
        let jabs_again =
            self.swings > 0 && jabs_by(self.since_impact()) > jabs_by(self.earlier_since_impact);
        self.swings > self.earlier_swings || jabs_again
    }

    /// Whether the ending's animation passed `seconds` in this frame.
    pub fn ending_reaches(&self, seconds: f32) -> bool {
        self.earlier_since_end < Some(seconds) && self.since_end() >= Some(seconds)
    }

    /// The animation's current time: real time, minus what the ending's freeze and slow motion held back.
    fn shown_now(&self) -> f64 {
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
        self.ended_at.map(|then| (self.shown_now() - then) as f32)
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
