//! The numbers of one warrior that a search may change.

use tiltyard_combat::{Bounds, FieldKey, Stat, StatValue, Thousandths, Warrior};

use super::stat_range::{StatRange, Way};
use super::{Number, RebalanceOptions, StatChange};
use crate::Standings;
use crate::breakpoints::reach;

/// One number, and the values that it may take.
#[derive(Clone)]
pub(super) struct Knob {
    pub warrior: usize,
    pub number: Number,
    original: StatValue,
    pub range: StatRange,
}

/// The values that a warrior's stat may take. If it is locked, that is only the value that it has.
pub(super) fn stat_range(
    roster: &[Warrior],
    index: usize,
    stat: Stat,
    bounds: Bounds,
    today: &Standings,
    options: &RebalanceOptions,
) -> StatRange {
    let warrior = &roster[index];
    // Changing a stat that the ladder reads could move the warrior to another rung.
    let sets_rung = today
        .goals
        .ladder
        .as_ref()
        .is_some_and(|ladder| ladder.reads(warrior, stat));
    let is_locked = warrior.all_locks().holds(stat) || options.locked.holds(stat) || sets_rung;
    let is_free = options.may_change(index, today) && !is_locked;
    let max_change = if is_free { options.max_change } else { 0 };
    StatRange::new(
        &warrior.stat(stat),
        bounds,
        max_change,
        today.goals.steps.of(stat),
    )
}

/// The bounds of one of the game's own numbers: its sign stays, and a share stays within 1.
fn field_bounds(roster: &[Warrior], key: &FieldKey) -> Bounds {
    let values = || {
        roster
            .iter()
            .filter_map(|warrior| warrior.fields.number(key))
    };
    let widest = Bounds::of(Stat::Health).max;
    Bounds {
        min: if values().all(|value| value >= 0.0) {
            Thousandths::ZERO
        } else {
            Thousandths(-widest.0)
        },
        max: if values().all(|value| value <= 1.0) {
            1.into()
        } else {
            widest
        },
    }
}

impl Knob {
    /// A warrior's free stats, and the fields that the goals give a step.
    pub fn all(
        roster: &[Warrior],
        index: usize,
        today: &Standings,
        options: &RebalanceOptions,
    ) -> Vec<Self> {
        let warrior = &roster[index];
        let mut knobs = Vec::new();
        for stat in Stat::ALL {
            knobs.push(Self {
                warrior: index,
                number: Number::Stat(stat),
                original: warrior.stat(stat),
                range: stat_range(
                    roster,
                    index,
                    stat,
                    reach(stat, roster.iter()),
                    today,
                    options,
                ),
            });
        }
        for (name, step) in &today.goals.field_steps {
            if let Some((key, value)) = warrior.number_named(name)
                && options.may_change(index, today)
            {
                let mean = Thousandths::nearest(value);
                knobs.push(Self {
                    warrior: index,
                    number: Number::Own(key.clone()),
                    original: StatValue { mean, dice: None },
                    range: StatRange::of_field(
                        mean,
                        field_bounds(roster, key),
                        options.max_change,
                        *step,
                    ),
                });
            }
        }
        knobs.retain(|knob| knob.range.is_free());
        knobs
    }

    /// The lowest and the highest notch, counted from the original value.
    pub fn notches(&self) -> [i64; 2] {
        [-self.range.notches(Way::Down), self.range.notches(Way::Up)]
    }

    /// The notch that the value `mean` is at.
    pub fn notch_of(&self, mean: Thousandths) -> i64 {
        match self.range.place_of(mean) {
            (Way::Down, notches) => -notches,
            (Way::Up, notches) => notches,
        }
    }

    /// The change from the original value to the one at `notch`.
    pub fn change(&self, notch: i64) -> StatChange {
        let way = if notch < 0 { Way::Down } else { Way::Up };
        StatChange {
            warrior: self.warrior,
            number: self.number.clone(),
            from: self.original.clone(),
            to: self.original.shifted_to(self.range.at(way, notch.abs())),
        }
    }
}
