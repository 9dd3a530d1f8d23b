//! Calculates the result of a duel under any rules, without simulating it.

use crate::{Duel, Outcome, Side, Stats, TIME_LIMIT, Thousandths};

/// The damage and timing of one warrior's blows against one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub damage: Thousandths,
    /// The time between blows, in seconds.
    pub interval: Thousandths,
}

impl Attack {
    /// The blows that have landed by the end of `second`.
    pub fn blows_by(self, second: u32) -> u32 {
        (Thousandths::whole(second).0 / self.interval.0) as u32
    }

    /// The second in which blow number `blow` lands.
    pub fn second_of(self, blow: u32) -> u32 {
        (self.interval * blow).to_whole()
    }

    /// The number of blows needed to remove `health`, or `None` if they deal no damage.
    pub fn hits_for(self, health: u32) -> Option<u32> {
        let hurts = self.damage > Thousandths::ZERO;
        hurts.then(|| Thousandths::whole(health).0.div_ceil(self.damage.0) as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// Each side's starting health.
    pub healths: [u32; 2],
    /// Each side's attack on the other.
    pub attacks: [Attack; 2],
    pub time_limit: u32,
    /// The second in which each side would defeat the other, ignoring the time limit. `u32::MAX` means never.
    pub defeat_seconds: [u32; 2],
}

impl Prediction {
    pub fn new(healths: [u32; 2], attacks: [Attack; 2], time_limit: u32) -> Self {
        let defeat_seconds = Side::BOTH.map(|side| {
            let hits = attacks[side].hits_for(healths[side.other()]);
            hits.map_or(u32::MAX, |hits| attacks[side].second_of(hits))
        });
        Self {
            healths,
            attacks,
            time_limit,
            defeat_seconds,
        }
    }

    pub fn by_default_rule(first: Stats, second: Stats) -> Self {
        let duel = Duel::new(first, second);
        let attack = |side| Attack {
            damage: Thousandths::whole(duel.damage_by(side)),
            interval: Thousandths::ONE,
        };
        Self::new(
            [first.health(), second.health()],
            Side::BOTH.map(attack),
            TIME_LIMIT,
        )
    }

    pub fn hits_needed_by(&self, side: Side) -> Option<u32> {
        self.attacks[side].hits_for(self.healths[side.other()])
    }

    /// The second in which the duel ends.
    pub fn seconds(&self) -> u32 {
        let [first, second] = self.defeat_seconds;
        first.min(second).min(self.time_limit)
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::of_race(self.defeat_seconds, self.time_limit)
    }

    /// A side's health at the end of `second`. It stops changing once the duel is over.
    pub fn health_after(&self, side: Side, second: u32) -> Thousandths {
        let attack = self.attacks[side.other()];
        let blows = attack.blows_by(second.min(self.seconds()));
        Thousandths::whole(self.healths[side]).less(attack.damage * blows)
    }

    /// A side's health at the end of `second`, as a fraction of its starting health.
    pub fn share_after(&self, side: Side, second: u32) -> f64 {
        self.health_after(side, second).get() / f64::from(self.healths[side])
    }
}
