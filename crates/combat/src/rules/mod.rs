//! The combat rules: the damage of a blow, the time between blows, and the time limit.

mod batch;
mod prediction;
mod races;
mod rule;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

pub use batch::{Batch, UNDEFINED, Who};
pub use prediction::{Attack, Prediction};
pub use races::Races;
pub use rule::{FormulaKind, Rule, RuleError, RuleKind, field_keys};
use tiltyard_util::wording::decimal;

use crate::{Combatant, FieldKey, Limits, Stat, TIME_LIMIT, Thousandths, Warrior};

pub const TIME_LIMITS: Limits = Limits::new("time_limit", 1, 10_000);
/// The allowed time between blows, in thousandths of a second.
const INTERVALS: RangeInclusive<f64> = 10.0..=1_000_000.0;
/// The damage cap in thousandths. It is 1,000 times the maximum health, which keeps products exact.
const MOST_DAMAGE: f64 = 1e12;
/// The floating-point error tolerated when rounding damage and intervals.
const SLACK: f64 = 1e-9;

/// The damage formula, interval formula and time limit of a fight. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    damage: Arc<Rule>,
    interval: Arc<Rule>,
    pub time_limit: u32,
}

impl Default for Rules {
    fn default() -> Self {
        static DEFAULT: LazyLock<Rules> = LazyLock::new(|| {
            let rule = |kind: RuleKind| {
                Rule::parse(FormulaKind::Rule(kind), kind.default_text()).expect("a sound formula")
            };
            Rules {
                damage: Arc::new(rule(RuleKind::Damage)),
                interval: Arc::new(rule(RuleKind::Interval)),
                time_limit: TIME_LIMIT,
            }
        });
        DEFAULT.clone()
    }
}

impl Rules {
    pub fn rule(&self, kind: RuleKind) -> &Rule {
        match kind {
            RuleKind::Damage => &self.damage,
            RuleKind::Interval => &self.interval,
        }
    }

    /// Returns these rules with the `kind` formula replaced by parsing `text`.
    pub fn with(mut self, kind: RuleKind, text: &str) -> Result<Self, RuleError> {
        let rule = Arc::new(Rule::parse(FormulaKind::Rule(kind), text)?);
        match kind {
            RuleKind::Damage => self.damage = rule,
            RuleKind::Interval => self.interval = rule,
        }
        Ok(self)
    }

    pub fn copy_rule(&mut self, kind: RuleKind, from: &Self) {
        match kind {
            RuleKind::Damage => self.damage = Arc::clone(&from.damage),
            RuleKind::Interval => self.interval = Arc::clone(&from.interval),
        }
    }

    pub fn is_default(&self) -> bool {
        self.damage.is_default() && self.interval.is_default() && self.time_limit == TIME_LIMIT
    }

    /// Fails on a mistyped field name, even in a branch that is never evaluated.
    pub fn check_names(&self, warriors: &[Warrior]) -> Result<(), RuleError> {
        self.damage.check_names(warriors)?;
        self.interval.check_names(warriors)
    }

    /// Every field that the formulas read, from the attacker or the target.
    pub fn keys(&self) -> impl Iterator<Item = &FieldKey> {
        self.damage
            .reads
            .iter()
            .chain(&self.interval.reads)
            .map(|read| &read.key)
    }

    /// Whether the damage or interval formula reads this stat of this warrior.
    pub fn reads(&self, warrior: &Warrior, stat: Stat) -> bool {
        self.damage.reads_stat(warrior, stat) || self.interval.reads_stat(warrior, stat)
    }

    /// The damage that `attacker` deals to `target` per hit, and the time between hits.
    pub fn attack<'a>(
        &self,
        attacker: impl Into<Combatant<'a>>,
        target: impl Into<Combatant<'a>>,
    ) -> Result<Attack, RuleError> {
        let attacker = attacker.into();
        let target = target.into();
        let damage = rounded_damage(self.damage.evaluate(attacker, target)?);
        let seconds = self.interval.evaluate(attacker, target)?;
        let interval = rounded_interval(seconds);
        if !INTERVALS.contains(&interval) {
            return Err(self.interval.error(
                0..self.interval.text.len(),
                format!(
                    "this gives {} seconds between the blows of {}",
                    decimal(seconds),
                    attacker.warrior.name
                ),
                "keep it from 0.01 to 1000, as with `clamp(…, 0.01, 1000)`".to_owned(),
            ));
        }
        Ok(Attack {
            damage: Thousandths(damage as u64),
            interval: Thousandths(interval as u64),
        })
    }

    pub fn prediction(&self, first: &Warrior, second: &Warrior) -> Result<Prediction, RuleError> {
        let attacks = [self.attack(first, second)?, self.attack(second, first)?];
        Ok(Prediction::new(
            [first.stats.health(), second.stats.health()],
            attacks,
            self.time_limit,
        ))
    }
}

/// Converts damage to thousandths, rounded up and clamped to the allowed range.
#[inline(always)]
fn rounded_damage(damage: f64) -> f64 {
    ((damage - SLACK) * 1000.0).ceil().clamp(0.0, MOST_DAMAGE)
}

/// Converts seconds to thousandths of a second, rounded down.
#[inline(always)]
fn rounded_interval(seconds: f64) -> f64 {
    ((seconds + SLACK) * 1000.0).floor()
}
