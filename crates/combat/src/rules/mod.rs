//! The combat rules: what a blow does, when strikes land, who goes first, and who heals.

mod attack;
mod batch;
mod explain;
mod kinds;
mod prediction;
mod races;
mod rule;
#[cfg(test)]
mod tests;

use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

pub use attack::{Attack, Damage, Hit, HitKind, Interval, Moment, end_of, second_of};
pub use batch::{Batch, UNDEFINED, Who};
pub use explain::field_keys;
pub use kinds::{FormulaKind, RuleKind, Targeting};
pub use prediction::{FixedAttack, Prediction};
pub use races::Races;
pub use rule::{Role, Rule, RuleError};
use tiltyard_util::wording::decimal;

use crate::odds::Cache;
use crate::{Combatant, FieldKey, Limits, Odds, Oddsmaker, Stat, TIME_LIMIT, Thousandths, Warrior};

pub const TIME_LIMITS: Limits = Limits::new("time_limit", 1, 10_000);
const BLOWS: Limits = Limits::new("blows", 1, 100);
/// The floating-point error tolerated in damage, intervals and blows.
const SLACK: f64 = 1e-9;
/// The allowed time between strikes, in seconds.
const INTERVALS: RangeInclusive<f64> = 0.01 - SLACK..=1000.0 + SLACK;
/// The damage cap in thousandths. It is the largest health, which keeps products exact.
const MOST_DAMAGE: f64 = 1e12;

/// The rules of a fight. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Rules {
    /// In the order of [`RuleKind::ALL`].
    formulas: [Arc<Rule>; 5],
    pub time_limit: u32,
    /// Whom the first side strikes, and whom the second does.
    pub targeting: [Targeting; 2],
    /// What has been worked out under these formulas. Clones share it, so an edit to one warrior redoes little.
    pub(crate) cache: Arc<Cache>,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.formulas == other.formulas
            && self.time_limit == other.time_limit
            && self.targeting == other.targeting
    }
}

impl Default for Rules {
    fn default() -> Self {
        static DEFAULT: LazyLock<Rules> = LazyLock::new(|| {
            let rule = |kind: RuleKind| {
                Arc::new(
                    Rule::parse(FormulaKind::Rule(kind), kind.default_text())
                        .expect("a sound formula"),
                )
            };
            Rules {
                formulas: RuleKind::ALL.map(rule),
                time_limit: TIME_LIMIT,
                targeting: Default::default(),
                cache: Arc::default(),
            }
        });
        DEFAULT.clone()
    }
}

/// What the rules give one warrior, whoever it fights.
#[derive(Clone, Debug, PartialEq)]
pub struct Traits {
    /// Each initiative that it may roll, lowest first, with its chance.
    pub initiative: Arc<[(f64, f64)]>,
    /// The health that it regains at the end of each second.
    pub regeneration: Thousandths,
}

impl Rules {
    pub fn rule(&self, kind: RuleKind) -> &Rule {
        &self.formulas[kind as usize]
    }

    /// Returns these rules with the `kind` formula replaced by parsing `text`.
    pub fn with(mut self, kind: RuleKind, text: &str) -> Result<Self, RuleError> {
        self.set(kind, Arc::new(Rule::parse(FormulaKind::Rule(kind), text)?));
        Ok(self)
    }

    pub fn copy_rule(&mut self, kind: RuleKind, from: &Self) {
        self.set(kind, Arc::clone(&from.formulas[kind as usize]));
    }

    fn set(&mut self, kind: RuleKind, rule: Arc<Rule>) {
        self.formulas[kind as usize] = rule;
        self.cache = Arc::default();
    }

    /// Whether a duel goes by the default rule. Targeting never matters in a duel.
    pub fn is_default(&self) -> bool {
        self.formulas.iter().all(|rule| rule.is_default()) && self.time_limit == TIME_LIMIT
    }

    /// Fails on a mistyped field name, even in a branch that is never evaluated.
    pub fn check_names(&self, warriors: &[Warrior]) -> Result<(), RuleError> {
        self.formulas
            .iter()
            .try_for_each(|rule| rule.check_names(warriors))
    }

    /// Every field that the formulas name, of the attacker or the target.
    pub fn keys(&self) -> impl Iterator<Item = &FieldKey> {
        self.formulas
            .iter()
            .flat_map(|rule| &rule.reads)
            .map(|read| &read.key)
    }

    /// Whether any formula reads this stat of this warrior.
    pub fn reads(&self, warrior: &Warrior, stat: Stat) -> bool {
        self.formulas
            .iter()
            .any(|rule| rule.reads_stat(warrior, stat))
    }

    /// Whether anything is rolled in a fight that this warrior is in.
    pub fn rolls_for(&self, warrior: &Warrior) -> bool {
        self.formulas.iter().any(|rule| rule.rolls_for(warrior))
    }

    /// Whether a [`Prediction`] and a [`Batch`] hold for this warrior: one fixed blow a strike, and nothing else.
    pub fn is_fixed_for(&self, warrior: &Warrior) -> bool {
        let [damage, interval, others @ ..] = &self.formulas;
        others.iter().all(|rule| rule.is_default())
            && [damage, interval]
                .iter()
                .all(|rule| rule.can_compile && !rule.rolls_for(warrior))
    }

    /// A number that is equal for combatants that the formulas cannot tell apart in this role.
    pub fn fingerprint(&self, combatant: Combatant, role: Role) -> u64 {
        let mut hasher = DefaultHasher::new();
        for kind in RuleKind::ALL.into_iter().filter(|kind| kind.has_target()) {
            self.rule(kind).hash_reads(combatant, role, &mut hasher);
        }
        hasher.finish()
    }

    /// Whether the two would fight alike, if they had the same health.
    pub fn sees_alike(&self, one: Combatant, other: Combatant) -> bool {
        let is_alike = |role| self.fingerprint(one, role) == self.fingerprint(other, role);
        is_alike(Role::Attacker)
            && is_alike(Role::Target)
            && self.traits(one).ok() == self.traits(other).ok()
    }

    /// How `attacker` attacks `target`.
    pub fn attack<'a>(
        &self,
        attacker: impl Into<Combatant<'a>>,
        target: impl Into<Combatant<'a>>,
    ) -> Result<Arc<Attack>, RuleError> {
        let (attacker, target) = (attacker.into(), target.into());
        let pair = [
            self.fingerprint(attacker, Role::Attacker),
            self.fingerprint(target, Role::Target),
        ];
        self.cache
            .attack(pair, || self.work_out_attack(attacker, target))
    }

    pub(crate) fn work_out_attack(
        &self,
        attacker: Combatant,
        target: Combatant,
    ) -> Result<Attack, RuleError> {
        let outcomes = self.rule(RuleKind::Damage).outcomes(attacker, target)?;
        let rounded = |(damage, chance): (Option<f64>, f64)| (damage.map(to_damage), chance);
        Ok(Attack {
            damage: Damage::new(outcomes.into_iter().map(rounded)),
            interval: self.interval(attacker, target)?,
            blows: self.blows(attacker, target)?,
        })
    }

    fn interval(&self, attacker: Combatant, target: Combatant) -> Result<Interval, RuleError> {
        let rule = self.rule(RuleKind::Interval);
        let seconds = rule.number(attacker, target)?;
        if !INTERVALS.contains(&seconds) {
            let cause = format!(
                "this gives {} seconds between the blows of {}",
                decimal(seconds),
                attacker.warrior.name
            );
            return Err(rule.refuse(
                cause,
                "keep it from 0.01 to 1000, as with `clamp(…, 0.01, 1000)`",
            ));
        }
        Ok(Interval(seconds * 1000.0))
    }

    fn blows(&self, attacker: Combatant, target: Combatant) -> Result<u32, RuleError> {
        let rule = self.rule(RuleKind::Blows);
        let blows = rule.number(attacker, target)?;
        if (blows - blows.round()).abs() > SLACK || !BLOWS.range().contains(&(blows.round() as u32))
        {
            let cause = format!(
                "this gives {} {} blows in a strike",
                attacker.warrior.name,
                decimal(blows)
            );
            return Err(rule.refuse(
                cause,
                &format!("keep it to {BLOWS}, as with `clamp(floor(…), 1, 100)`"),
            ));
        }
        Ok(blows.round() as u32)
    }

    pub fn traits(&self, own: Combatant) -> Result<Traits, RuleError> {
        let rule = self.rule(RuleKind::Regeneration);
        let regeneration = Thousandths::nearest(rule.number(own, own)?);
        if regeneration < Thousandths::ZERO {
            let cause = format!(
                "this gives {} a regeneration of {regeneration}",
                own.warrior.name
            );
            return Err(rule.refuse(cause, "keep it from going below 0, as with `max(0, …)`"));
        }
        let initiatives = self
            .rule(RuleKind::Initiative)
            .outcomes(own, own)?
            .into_iter();
        // Rounded, so that an error of floats does not break a tie.
        let rounded = |(value, chance): (Option<f64>, f64)| {
            ((value.unwrap_or(0.0) / SLACK).round() * SLACK, chance)
        };
        Ok(Traits {
            initiative: initiatives.map(rounded).collect(),
            regeneration: regeneration.min(own.stats.health()),
        })
    }

    /// The attack, for two warriors that the rules are [fixed for](Self::is_fixed_for).
    pub(crate) fn fixed_attack(
        &self,
        attacker: Combatant,
        target: Combatant,
    ) -> Result<FixedAttack, RuleError> {
        Ok(FixedAttack {
            damage: to_damage(self.rule(RuleKind::Damage).number(attacker, target)?),
            interval: self.interval(attacker, target)?,
        })
    }

    /// The duel of two warriors that the rules are [fixed for](Self::is_fixed_for).
    pub(crate) fn prediction(
        &self,
        first: Combatant,
        second: Combatant,
    ) -> Result<Prediction, RuleError> {
        let attacks = [
            self.fixed_attack(first, second)?,
            self.fixed_attack(second, first)?,
        ];
        Ok(Prediction::new(
            [first.stats.health(), second.stats.health()],
            attacks,
            self.time_limit,
        ))
    }

    /// The odds of one duel. Where anything is rolled, [`Odds::health_left`] is not measured.
    ///
    /// For that, and for many duels, keep an [`Oddsmaker`].
    pub fn odds<'a>(
        &self,
        first: impl Into<Combatant<'a>>,
        second: impl Into<Combatant<'a>>,
    ) -> Result<Odds, RuleError> {
        let (first, second) = (first.into(), second.into());
        if self.is_fixed_for(first.warrior) && self.is_fixed_for(second.warrior) {
            return Ok(self.prediction(first, second)?.odds());
        }
        let has_chance = self.rolls_for(first.warrior) || self.rolls_for(second.warrior);
        Oddsmaker::new(self, !has_chance).odds(&self.duelist(first)?, &self.duelist(second)?)
    }
}

fn to_damage(points: f64) -> Thousandths {
    Thousandths(rounded_damage(points) as i64)
}

/// Converts damage to thousandths, rounded up and clamped to the allowed range.
#[inline(always)]
fn rounded_damage(damage: f64) -> f64 {
    // A large number has a larger error than `SLACK`, so a share of it is tolerated too.
    ((damage * (1.0 - 4.0 * f64::EPSILON) - SLACK) * 1000.0)
        .ceil()
        .clamp(0.0, MOST_DAMAGE)
}
