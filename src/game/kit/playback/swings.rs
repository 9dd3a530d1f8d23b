//! Gathers one fighter's blows into the swings that are shown. It never changes the fight.

use tiltyard_combat::Thousandths;
use tiltyard_combat::rules::{Hit, HitKind};

use super::Playback;
use super::rhythm::{Clocks, Rhythm};
use crate::game::kit::blows::Force;

/// Blows that are shown as one.
#[derive(Clone, Copy, Default)]
pub struct Strikes {
    pub hits: u64,
    pub total: Thousandths,
    /// The damage of the last hit.
    damage: Thousandths,
    misses: u64,
    has_critical: bool,
}

#[derive(Default)]
pub struct Swings {
    pub rhythm: Rhythm,
    /// What has landed since the last swing was shown.
    unseen: Strikes,
    pub shown: Strikes,
    /// The force of the blows in `shown`, taken together.
    pub force: Force,
    /// How much of a slow fighter's wait is over, from 0 to 1.
    pub readiness: Option<f32>,
}

/// Formats health for display, rounded to a tenth unless it is below 1.
pub fn written(health: Thousandths) -> String {
    if health < Thousandths::ONE {
        return health.to_string();
    }
    Thousandths(health.0.saturating_add(50) / 100 * 100).grouped()
}

impl Swings {
    pub fn hear(&mut self, hit: Hit, hits: u32) {
        let unseen = &mut self.unseen;
        unseen.hits += u64::from(hits);
        unseen.total = unseen.total + hit.damage * hits;
        unseen.damage = hit.damage;
        match hit.kind {
            HitKind::Miss => unseen.misses += u64::from(hits),
            HitKind::Critical => unseen.has_critical = true,
            HitKind::Plain => {}
        }
    }

    /// Updates for this frame, given the target's full health. Returns `true` if a swing lands.
    pub fn advance(
        &mut self,
        clocks: &Clocks,
        playback: &Playback,
        full_health: Thousandths,
    ) -> bool {
        let lands = self.rhythm.advance(clocks, playback, self.unseen.hits > 0);
        if lands {
            self.shown = std::mem::take(&mut self.unseen);
            self.force = Force::of(self.shown.total, full_health);
            if self.is_critical() {
                self.force = self.force.critical();
            }
        }
        lands
    }

    /// Winds up for a strike that is `ticks_left` away. Strikes come `gap` ticks apart.
    pub fn keep_pace(&mut self, playback: &Playback, gap: f32, ticks_left: f32) {
        self.rhythm.wait(playback, gap, ticks_left);
        self.readiness = (gap > 1.0).then(|| (1.0 - ticks_left / gap).clamp(0.0, 1.0));
    }

    /// Stops winding up, for a fighter who has no strike to come.
    pub fn rest(&mut self) {
        self.rhythm.wind_up = 0.0;
        self.rhythm.drawn_back = 0.0;
        self.readiness = None;
    }

    /// Whether every blow of the last swing missed.
    pub fn is_miss(&self) -> bool {
        self.shown.hits > 0 && self.shown.misses == self.shown.hits
    }

    /// Whether the last swing is shown as a critical hit. In a fast fight, nearly every swing would hold one.
    pub fn is_critical(&self) -> bool {
        self.shown.has_critical && !self.rhythm.is_fast
    }

    /// The text for the last swing's damage.
    pub fn label(&self) -> String {
        let Strikes {
            hits,
            damage,
            total,
            ..
        } = self.shown;
        let are_alike = u32::try_from(hits).is_ok_and(|hits| hits > 1 && damage * hits == total);
        if self.is_miss() {
            "miss".to_owned()
        } else if total == Thousandths::ZERO {
            "blocked".to_owned()
        } else if self.is_critical() {
            format!("−{}!", written(total))
        } else if are_alike && !self.rhythm.is_fast {
            format!("−{} ×{hits}", written(damage))
        } else {
            format!("−{}", written(total))
        }
    }
}
