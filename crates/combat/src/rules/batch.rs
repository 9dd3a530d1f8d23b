//! Evaluates the rules for one warrior against many others at once, using SIMD.

use std::ops::Range;

use pulp::{Arch, Simd, WithSimd};

use super::rule::Role;
use super::{Attack, INTERVALS, Prediction, RuleKind, Rules, rounded_damage, rounded_interval};
use crate::formula::FieldPath;
use crate::formula::lanes::{Codes, Input, LANES, Program, Stack};
use crate::{FieldKey, Meaning, Stat, Stats, Thousandths, Warrior};

/// Stored instead of a second when the rules fail to evaluate for a pair.
pub const UNDEFINED: u32 = 0;

/// Selects the attackers or the targets of a batch of attacks.
#[derive(Clone, Copy)]
pub enum Who {
    /// The warrior at this index in every lane, using these stats instead of its own.
    One(usize, Stats),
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
    stats: Vec<Stats>,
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

    fn attack(&self, lane: usize) -> Option<Attack> {
        (!self.damages[lane].is_nan()).then(|| Attack {
            damage: Thousandths(self.damages[lane] as u64),
            interval: Thousandths(self.intervals[lane] as u64),
        })
    }
}

impl<'a> Batch<'a> {
    pub fn new(rules: &'a Rules, warriors: Vec<&'a Warrior>) -> Self {
        let mut codes = Codes::default();
        let mut paths: Vec<&FieldPath> = Vec::new();
        let mut columns = Vec::new();
        for read in RuleKind::BOTH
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
        let stats: Vec<Stats> = warriors.iter().map(|warrior| warrior.stats).collect();
        Self {
            arch: Arch::new(),
            rules,
            healths: stats.iter().map(|&stats| health_of(stats)).collect(),
            damage: rules.damage.formula.compile(&column_for, &mut codes),
            interval: rules.interval.formula.compile(&column_for, &mut codes),
            warriors,
            stats,
            columns,
        }
    }

    pub fn stats(&self) -> &[Stats] {
        &self.stats
    }

    pub fn set(&mut self, index: usize, stats: Stats) {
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

    /// Writes the second in which each attacker defeats its target: time limit + 1 if never, [`UNDEFINED`] on error.
    pub fn defeat_seconds(&self, attackers: Who, targets: Who, seconds: &mut [u32]) {
        self.arch.dispatch(Defeating {
            batch: self,
            attackers,
            targets,
            seconds,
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
            let interval = rounded_interval(seconds);
            if INTERVALS.contains(&interval) {
                interval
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
                    .attack(
                        &self.warrior(attackers, offset),
                        &self.warrior(targets, offset),
                    )
                    .ok();
                blows.damages[lane] = attack.map_or(f64::NAN, |attack| attack.damage.0 as f64);
                blows.intervals[lane] = attack.map_or(f64::NAN, |attack| attack.interval.0 as f64);
            }
        }
    }

    fn warrior(&self, who: Who, offset: usize) -> Warrior {
        match who {
            Who::One(index, stats) => self.warriors[index].with_stats(stats),
            Who::From(first) => {
                self.warriors[first + offset].with_stats(self.stats[first + offset])
            }
        }
    }
}

/// A SIMD task. This and [`Working`] are structs because closures would not be compiled with SIMD features.
struct Defeating<'a> {
    batch: &'a Batch<'a>,
    attackers: Who,
    targets: Who,
    seconds: &'a mut [u32],
}

impl WithSimd for Defeating<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self {
            batch,
            attackers,
            targets,
            seconds,
        } = self;
        let never = f64::from(batch.rules.time_limit + 1);
        let mut blows = Blows::new();
        let mut healths = [0.0; LANES];
        for (chunk, seconds) in seconds.chunks_mut(LANES).enumerate() {
            let lanes = chunk * LANES..chunk * LANES + seconds.len();
            batch.work_out(attackers, targets, lanes.clone(), &mut blows);
            let healths = &mut healths[..seconds.len()];
            match targets {
                Who::One(_, stats) => healths.fill(health_of(stats)),
                Who::From(first) => healths.copy_from_slice(&batch.healths[first..][lanes]),
            }
            let attacks = blows.damages.iter().zip(&blows.intervals);
            for ((second, &health), (&damage, &interval)) in
                seconds.iter_mut().zip(&*healths).zip(attacks)
            {
                *second = defeat_second(health, damage, interval, never);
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
            Some(Meaning::Stat(stat)) => (f64::from(warrior.stats.get(stat)), Some(stat)),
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
    fn value(&self, index: usize, stats: Stats) -> f64 {
        self.stats[index].map_or(self.values[index], |stat| stats.get(stat).into())
    }
}

pub(super) fn health_of(stats: Stats) -> f64 {
    Thousandths::whole(stats.health()).0 as f64
}

/// The second in which the target is defeated, capped at `never`. Exact, since the inputs are integers below 2^53.
#[inline(always)]
pub(super) fn defeat_second(health: f64, damage: f64, interval: f64, never: f64) -> u32 {
    /// Adding this puts an integer in the float's lowest bits.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    // `abs`, because rounding may have produced -0, and dividing by that gives negative infinity.
    let hits = (health / damage.abs()).ceil();
    // Subtract half a thousandth, so that multiplying by 0.001 rounds like dividing by 1000.
    let second = ((hits * interval - 0.5) * 0.001).ceil();
    let second = if second < never { second } else { never };
    let second = if damage.is_nan() {
        f64::from(UNDEFINED)
    } else {
        second
    };
    (second + SHIFT).to_bits() as u32
}
