//! Evaluates the rules for one warrior against many others at once, using SIMD.
//!
//! It holds only for warriors that the rules are [fixed for](Rules::is_fixed_for).

use std::ops::Range;

use pulp::{Arch, Simd, WithSimd};

use super::attack::MOMENT_SLACK;
use super::{
    FixedAttack, INTERVALS, Interval, Moment, Prediction, Role, RuleKind, Rules, end_of,
    rounded_damage,
};
use crate::formula::FieldPath;
use crate::formula::lanes::{Codes, Input, LANES, Program, Stack};
use crate::{Combatant, FieldKey, Meaning, Stat, StatBlock, Thousandths, Warrior};

/// Stored instead of a moment when the rules fail to evaluate for a pair.
pub const UNDEFINED: Moment = 0;

/// Selects the attackers or the targets of a batch of attacks.
#[derive(Clone, Copy)]
pub enum Who {
    /// The warrior at this index in every lane, using these stats instead of its own.
    One(usize, StatBlock),
    /// Consecutive warriors starting at this index, one per lane.
    From(usize),
}

/// One field of every warrior.
#[derive(Clone)]
struct Column {
    role: Role,
    values: Vec<f64>,
    /// For each warrior, the stat that this field refers to, if any.
    stats: Vec<Option<Stat>>,
}

pub struct Batch<'a> {
    pub(super) arch: Arch,
    pub rules: &'a Rules,
    warriors: Vec<&'a Warrior>,
    /// The stats to fight with. They override the warriors' own stats.
    stats: Vec<StatBlock>,
    /// Each warrior's health, in thousandths.
    pub(super) healths: Vec<f64>,
    columns: Vec<Column>,
    damage: Program,
    interval: Program,
}

/// The damage and interval of each lane, in thousandths. The damage is NaN where the rules fail to evaluate.
pub(super) struct Blows {
    pub damages: [f64; LANES],
    pub intervals: [f64; LANES],
    stack: Stack,
}

impl Blows {
    pub fn new() -> Self {
        Self {
            damages: [0.0; LANES],
            intervals: [0.0; LANES],
            stack: Stack::default(),
        }
    }

    fn attack(&self, lane: usize) -> Option<FixedAttack> {
        (!self.damages[lane].is_nan()).then(|| FixedAttack {
            damage: Thousandths(self.damages[lane] as i64),
            interval: Interval(self.intervals[lane]),
        })
    }
}

impl<'a> Batch<'a> {
    pub fn new(rules: &'a Rules, warriors: Vec<&'a Warrior>) -> Self {
        let mut codes = Codes::default();
        let mut paths: Vec<&FieldPath> = Vec::new();
        let mut columns = Vec::new();
        for read in RuleKind::ALL
            .into_iter()
            .flat_map(|kind| &rules.rule(kind).reads)
        {
            if !paths.contains(&&read.path) {
                paths.push(&read.path);
                columns.push(Column::new(read.role, &read.key, &warriors, &mut codes));
            }
        }
        let column_for = |path: &FieldPath| {
            let column = paths.iter().position(|known| *known == path);
            column.expect("every field that a rule names has a column")
        };
        let stats: Vec<StatBlock> = warriors.iter().map(|warrior| warrior.stats).collect();
        Self {
            arch: Arch::new(),
            rules,
            healths: stats.iter().map(|&stats| health_of(stats)).collect(),
            damage: rules
                .rule(RuleKind::Damage)
                .formula
                .compile(&column_for, &mut codes),
            interval: rules
                .rule(RuleKind::Interval)
                .formula
                .compile(&column_for, &mut codes),
            warriors,
            stats,
            columns,
        }
    }

    pub fn stats(&self) -> &[StatBlock] {
        &self.stats
    }

    pub fn set(&mut self, index: usize, stats: StatBlock) {
        self.stats[index] = stats;
        self.healths[index] = health_of(stats);
        for column in &mut self.columns {
            column.values[index] = column.value(index, stats);
        }
    }

    /// A new batch with only the warriors at `indices`, in that order.
    pub fn selected(&self, indices: &[usize]) -> Self {
        fn pick<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
            indices.iter().map(|&index| values[index]).collect()
        }
        let column = |column: &Column| Column {
            role: column.role,
            values: pick(&column.values, indices),
            stats: pick(&column.stats, indices),
        };
        Self {
            arch: self.arch,
            rules: self.rules,
            warriors: pick(&self.warriors, indices),
            stats: pick(&self.stats, indices),
            healths: pick(&self.healths, indices),
            columns: self.columns.iter().map(column).collect(),
            damage: self.damage.clone(),
            interval: self.interval.clone(),
        }
    }

    /// Orders two warriors by the attacker fields that the rules read. Equal warriors attack identically.
    pub fn compare_as_attackers(&self, one: usize, other: usize) -> std::cmp::Ordering {
        let columns = || {
            self.columns
                .iter()
                .filter(|column| column.role == Role::Attacker)
        };
        let values = |index: usize| columns().map(move |column| column.values[index].to_bits());
        values(one).cmp(values(other))
    }

    /// The moment that stands for a felling after the time limit, or none at all.
    pub fn never(&self) -> Moment {
        end_of(self.rules.time_limit) + 1
    }

    /// Writes when each attacker fells its target: [`never`](Self::never) if too late, and [`UNDEFINED`] on error.
    pub fn fellings(&self, attackers: Who, targets: Who, moments: &mut [Moment]) {
        self.arch.dispatch(Defeating {
            batch: self,
            attackers,
            targets,
            moments,
        });
    }

    /// Predicts the duel of warrior `own` with each of `others`. An entry is `None` if the rules fail to evaluate.
    pub fn predictions(&self, own: usize, others: Range<usize>) -> Vec<Option<Prediction>> {
        let one = Who::One(own, self.stats[own]);
        let many = Who::From(others.start);
        let mut dealt = Blows::new();
        let mut taken = Blows::new();
        let mut predictions = Vec::with_capacity(others.len());
        for start in (0..others.len()).step_by(LANES) {
            let lanes = start..others.len().min(start + LANES);
            for (attackers, targets, blows) in [(one, many, &mut dealt), (many, one, &mut taken)] {
                self.arch.dispatch(Working {
                    batch: self,
                    attackers,
                    targets,
                    lanes: lanes.clone(),
                    blows,
                });
            }
            predictions.extend((0..lanes.len()).map(|lane| {
                let healths =
                    [own, others.start + start + lane].map(|index| self.stats[index].health());
                let attacks = [dealt.attack(lane)?, taken.attack(lane)?];
                Some(Prediction::new(healths, attacks, self.rules.time_limit))
            }));
        }
        predictions
    }

    #[inline(always)]
    pub(super) fn work_out(
        &self,
        attackers: Who,
        targets: Who,
        lanes: Range<usize>,
        blows: &mut Blows,
    ) {
        let input = |index: usize| {
            let column = &self.columns[index];
            let who = if column.role == Role::Attacker {
                attackers
            } else {
                targets
            };
            match who {
                Who::One(warrior, stats) => Input::Same(column.value(warrior, stats)),
                Who::From(first) => Input::Each(&column.values[first..][lanes.clone()]),
            }
        };
        let damages = &mut blows.damages[..lanes.len()];
        let intervals = &mut blows.intervals[..lanes.len()];
        let checked_damage = |damage: f64| {
            if damage.is_finite() {
                rounded_damage(damage)
            } else {
                f64::NAN
            }
        };
        let checked_interval = |seconds: f64| {
            if INTERVALS.contains(&seconds) {
                seconds * 1000.0
            } else {
                f64::NAN
            }
        };
        self.damage
            .run(input, &mut blows.stack, checked_damage, damages);
        self.interval
            .run(input, &mut blows.stack, checked_interval, intervals);
        let mut is_any_in_doubt = false;
        for (damage, interval) in damages.iter().zip(&*intervals) {
            is_any_in_doubt |= (damage + interval).is_nan();
        }
        if is_any_in_doubt {
            self.settle_doubts(attackers, targets, lanes, blows);
        }
    }

    /// Recomputes the NaN lanes with the scalar evaluator, one pair at a time.
    #[cold]
    fn settle_doubts(&self, attackers: Who, targets: Who, lanes: Range<usize>, blows: &mut Blows) {
        for (lane, offset) in lanes.enumerate() {
            if (blows.damages[lane] + blows.intervals[lane]).is_nan() {
                let attack = self
                    .rules
                    .fixed_attack(
                        self.combatant(attackers, offset),
                        self.combatant(targets, offset),
                    )
                    .ok();
                blows.damages[lane] = attack.map_or(f64::NAN, |attack| attack.damage.0 as f64);
                blows.intervals[lane] = attack.map_or(f64::NAN, |attack| attack.interval.0);
            }
        }
    }

    fn combatant(&self, who: Who, offset: usize) -> Combatant<'a> {
        let (index, stats) = match who {
            Who::One(index, stats) => (index, stats),
            Who::From(first) => (first + offset, self.stats[first + offset]),
        };
        Combatant {
            warrior: self.warriors[index],
            stats,
        }
    }
}

/// A SIMD task. This and [`Working`] are structs because closures would not be compiled with SIMD features.
struct Defeating<'a> {
    batch: &'a Batch<'a>,
    attackers: Who,
    targets: Who,
    moments: &'a mut [Moment],
}

impl WithSimd for Defeating<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self {
            batch,
            attackers,
            targets,
            moments,
        } = self;
        let never = f64::from(batch.never());
        let mut blows = Blows::new();
        let mut healths = [0.0; LANES];
        for (chunk, moments) in moments.chunks_mut(LANES).enumerate() {
            let lanes = chunk * LANES..chunk * LANES + moments.len();
            batch.work_out(attackers, targets, lanes.clone(), &mut blows);
            let healths = &mut healths[..moments.len()];
            match targets {
                Who::One(_, stats) => healths.fill(health_of(stats)),
                Who::From(first) => healths.copy_from_slice(&batch.healths[first..][lanes]),
            }
            let attacks = blows.damages.iter().zip(&blows.intervals);
            for ((moment, &health), (&damage, &interval)) in
                moments.iter_mut().zip(&*healths).zip(attacks)
            {
                *moment = felling(health, damage, interval, never);
            }
        }
    }
}

struct Working<'a> {
    batch: &'a Batch<'a>,
    attackers: Who,
    targets: Who,
    lanes: Range<usize>,
    blows: &'a mut Blows,
}

impl WithSimd for Working<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        self.batch
            .work_out(self.attackers, self.targets, self.lanes, self.blows);
    }
}

impl Column {
    fn new(role: Role, key: &FieldKey, warriors: &[&Warrior], codes: &mut Codes) -> Self {
        let cell = |warrior: &&Warrior| match warrior.meaning(key) {
            Some(Meaning::Stat(stat)) => (warrior.stats.get(stat).get(), Some(stat)),
            Some(Meaning::Value(value)) => (codes.of(Some(value)), None),
            None => (codes.of(None), None),
        };
        let (values, stats) = warriors.iter().map(cell).unzip();
        Self {
            role,
            values,
            stats,
        }
    }

    /// The field's value for the warrior at `index` if it had these stats.
    #[inline(always)]
    fn value(&self, index: usize, stats: StatBlock) -> f64 {
        self.stats[index].map_or(self.values[index], |stat| stats.get(stat).get())
    }
}

pub(super) fn health_of(stats: StatBlock) -> f64 {
    stats.health().0 as f64
}

/// When the target falls, capped at `never`. The count of hits is exact, since its inputs are integers below 2^53.
#[inline(always)]
pub(super) fn felling(health: f64, damage: f64, interval: f64, never: f64) -> u32 {
    /// Adding this puts an integer in the float's lowest bits.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    // `abs`, because rounding may have produced -0, and dividing by that gives negative infinity.
    let hits = (health / damage.abs()).ceil();
    let moment = (hits * interval + (0.5 + MOMENT_SLACK)).floor();
    let moment = if moment < never { moment } else { never };
    let moment = if damage.is_nan() {
        f64::from(UNDEFINED)
    } else {
        moment
    };
    (moment + SHIFT).to_bits() as u32
}
