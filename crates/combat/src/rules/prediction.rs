//! Calculates a duel in which nothing is rolled, nobody goes first and nobody heals.

use super::{Interval, Moment, end_of, second_of};
use crate::{Odds, Outcome, Side, StatBlock, TIME_LIMIT, Thousandths};

/// Strikes that all deal the same damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedAttack {
    pub damage: Thousandths,
    pub interval: Interval,
}

impl FixedAttack {
    /// When these strikes have removed `health`. `Moment::MAX` means never.
    pub fn felling(self, health: Thousandths) -> Moment {
        if self.damage == Thousandths::ZERO {
            return Moment::MAX;
        }
        let strikes = health
            .0
            .unsigned_abs()
            .div_ceil(self.damage.0.unsigned_abs());
        self.interval
            .moment_of(u32::try_from(strikes).unwrap_or(u32::MAX))
    }

    /// The damage dealt at or before `moment`.
    pub fn dealt_by(self, moment: Moment) -> Thousandths {
        self.damage * self.interval.strikes_by(moment)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// Each side's starting health.
    pub healths: [Thousandths; 2],
    /// Each side's attack on the other.
    pub attacks: [FixedAttack; 2],
    pub time_limit: u32,
    /// When each side would defeat the other, ignoring the time limit.
    pub fellings: [Moment; 2],
}

impl Prediction {
    pub fn new(healths: [Thousandths; 2], attacks: [FixedAttack; 2], time_limit: u32) -> Self {
        let fellings = Side::BOTH.map(|side| attacks[side].felling(healths[side.other()]));
        Self {
            healths,
            attacks,
            time_limit,
            fellings,
        }
    }

    pub fn by_default_rule(first: StatBlock, second: StatBlock) -> Self {
        let attack = |attacker: StatBlock, target: StatBlock| FixedAttack {
            damage: attacker.offense().less(target.defense()),
            interval: Interval::SECOND,
        };
        Self::new(
            [first.health(), second.health()],
            [attack(first, second), attack(second, first)],
            TIME_LIMIT,
        )
    }

    fn end(&self) -> Moment {
        self.fellings[0]
            .min(self.fellings[1])
            .min(end_of(self.time_limit))
    }

    /// The second in which the duel ends.
    pub fn seconds(&self) -> u32 {
        second_of(self.end())
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::of_race(self.fellings, end_of(self.time_limit))
    }

    /// A side's health at the end of `second`. It stops changing once the duel is over.
    pub fn health_after(&self, side: Side, second: u32) -> Thousandths {
        self.healths[side].less(self.attacks[side.other()].dealt_by(end_of(second).min(self.end())))
    }

    pub fn odds(&self) -> Odds {
        let seconds = self.seconds();
        let share = |side| self.health_after(side, seconds).get() / self.healths[side].get();
        Odds::certain(self.outcome(), seconds, Side::BOTH.map(share))
    }
}
