//! How a target fares, strike by strike, against one attacker.

use crate::rules::{Interval, Moment};

/// A chance below this is taken for none, and one this close to 1 for certainty.
pub(super) const NEGLIGIBLE: f64 = 1e-9;

/// Orders the events of a fight. A strike comes before the regeneration of the same moment.
pub(super) type Tick = u32;

#[inline]
pub(super) fn strike_tick(moment: Moment) -> Tick {
    moment.saturating_mul(2)
}

pub(super) fn regeneration_tick(moment: Moment) -> Tick {
    strike_tick(moment) + 1
}

/// When a curve's steps happen.
#[derive(Clone, Copy)]
pub(super) enum Clock<'a> {
    /// Each step is a strike.
    Strikes(Interval),
    /// The steps are strikes and regeneration, at these ticks.
    Listed(&'a [Tick]),
}

#[derive(Clone, Copy)]
pub(super) struct Curve<'a> {
    pub clock: Clock<'a>,
    /// How many steps the target is sure to outlast. The lists start with the step after those.
    pub safe_steps: u32,
    /// The share of its health that the target can expect to lose in each safe step.
    pub safe_loss: f64,
    /// The chance that the target stands after each step. The last holds from then on.
    pub standing: &'a [f32],
    /// The expected damage taken after each step, counted only where the target stands. Empty if nobody asked.
    pub taken: &'a [f32],
    /// Turns a number of `taken` into a share of the target's health.
    pub taken_scale: f64,
}

impl Curve<'_> {
    /// When the step at this index of the lists happens. `Tick::MAX` if there is none.
    #[inline]
    pub fn tick_at(&self, index: usize) -> Tick {
        if index >= self.standing.len() {
            return Tick::MAX;
        }
        let step = self.safe_steps as usize + index;
        match self.clock {
            Clock::Strikes(interval) => {
                strike_tick(interval.moment_of((step as u32).saturating_add(1)))
            }
            Clock::Listed(ticks) => ticks[step],
        }
    }

    /// The share of its health that the target can expect to have after `tick`. It has none once it has fallen.
    pub fn health_after(&self, tick: Tick) -> f64 {
        let steps = match self.clock {
            Clock::Strikes(interval) => interval.strikes_by(tick / 2) as usize,
            Clock::Listed(ticks) => ticks.partition_point(|&other| other <= tick),
        };
        let listed = steps
            .saturating_sub(self.safe_steps as usize)
            .min(self.standing.len());
        match listed.checked_sub(1) {
            None => 1.0 - steps as f64 * self.safe_loss,
            Some(last) => {
                f64::from(self.standing[last]) - f64::from(self.taken[last]) * self.taken_scale
            }
        }
    }
}

/// The lists of a [`Curve`] while they are being made.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub safe_steps: u32,
    pub standing: Vec<f32>,
    pub taken: Vec<f32>,
}

impl Row {
    /// Whether the target has surely fallen, so that later steps change nothing.
    pub fn has_ended(&self) -> bool {
        self.standing.last() == Some(&0.0)
    }

    /// Adds a strike, which is only counted while the target is sure to stand.
    pub fn push_strike(&mut self, standing: f64, taken: f64) {
        if self.standing.is_empty() && standing > 1.0 - NEGLIGIBLE {
            self.safe_steps += 1;
        } else {
            self.push(standing, taken);
        }
    }

    pub fn push(&mut self, standing: f64, taken: f64) {
        let has_fallen = standing < NEGLIGIBLE;
        self.standing
            .push(if has_fallen { 0.0 } else { standing as f32 });
        self.taken.push(if has_fallen { 0.0 } else { taken as f32 });
    }
}
