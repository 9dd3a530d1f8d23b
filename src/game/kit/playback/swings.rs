//! Gathers one fighter's blows into the swings that are shown. It never changes the fight.

use bevy::math::FloatExt;
use tiltyard_combat::Thousandths;
use tiltyard_combat::rules::Attack;
use tiltyard_util::wording::grouped;

use super::Playback;
use super::rhythm::{Clocks, Rhythm, ease};
use crate::game::kit::blows::{Blow, Force};

/// Blows that are shown as one.
#[derive(Clone, Copy, Default)]
pub struct Strikes {
    pub hits: u64,
    /// The damage of the last hit. `total` is the sum of all hits.
    pub damage: Thousandths,
    pub total: Thousandths,
}

#[derive(Default)]
pub struct Swings {
    pub rhythm: Rhythm,
    /// What has landed since the last swing was shown.
    unseen: Strikes,
    pub shown: Strikes,
    /// The force of the blows in `shown`, taken together.
    pub force: Force,
    /// The target's health before the last swing. The health bar's trail drains from this to `after`.
    before: Thousandths,
    after: Thousandths,
    /// How much of a slow fighter's wait is over, from 0 to 1.
    pub readiness: Option<f32>,
}

/// Formats damage for display, rounded to a tenth unless it is below 1.
fn written(taken: Thousandths) -> String {
    let shown = if taken < Thousandths::ONE {
        taken
    } else {
        Thousandths(taken.0.saturating_add(50) / 100 * 100)
    };
    format!("−{}{}", grouped(shown.get() as u64), shown.fraction())
}

impl Swings {
    /// Starts with no swings, against a target that has this much health.
    pub fn starting_at(health: Thousandths) -> Self {
        Self {
            before: health,
            after: health,
            ..Self::default()
        }
    }

    pub fn hear(&mut self, blow: &Blow) {
        self.unseen.hits += u64::from(blow.hits);
        self.unseen.damage = blow.damage;
        self.unseen.total.0 = self
            .unseen
            .total
            .0
            .saturating_add((blow.damage * blow.hits).0);
    }

    /// Updates for this frame, given the target's current and full health. Returns `true` if a swing lands.
    pub fn advance(
        &mut self,
        clocks: &Clocks,
        playback: &Playback,
        health: Thousandths,
        full: u32,
    ) -> bool {
        let lands = self.rhythm.advance(clocks, playback, self.unseen.hits > 0);
        if lands {
            self.shown = std::mem::take(&mut self.unseen);
            self.force = Force::of(self.shown.total, full);
            self.before = self.after;
            self.after = health;
        }
        lands
    }

    /// Sets up a fast fighter's flurry or a slow one's wind-up. `fought` is the seconds of this duel so far.
    pub fn keep_pace(&mut self, attack: Attack, fought: u32, clocks: &Clocks, playback: &Playback) {
        let struck = attack.blows_by(fought);
        let next = attack.second_of(struck + 1);
        let gap = next - attack.second_of(struck);
        self.rhythm.flurry = if attack.interval < Thousandths::ONE {
            u32::try_from(self.shown.hits).unwrap_or(u32::MAX)
        } else {
            1
        };
        self.rhythm.wait(clocks, playback, gap, next - fought);
        let is_slow = attack.interval > Thousandths::ONE && !playback.is_over;
        self.readiness = is_slow.then(|| 1.0 - clocks.ticks_until(next - fought) / gap as f32);
    }

    /// The health that the bar's trail shows, which lags behind the target's real health.
    pub fn trail(&self) -> f32 {
        let period = self.rhythm.period.min(0.8);
        let drained = ease(self.rhythm.since_impact(), 0.4 * period, period);
        (self.before.get() as f32).lerp(self.after.get() as f32, drained)
    }

    /// The text for the last swing's damage.
    pub fn label(&self) -> String {
        let Strikes {
            hits,
            damage,
            total,
        } = self.shown;
        if total == Thousandths::ZERO {
            "blocked".to_owned()
        } else if self.rhythm.flurry > 1 && !self.rhythm.is_fast {
            format!("{} ×{hits}", written(damage))
        } else {
            written(total)
        }
    }
}
