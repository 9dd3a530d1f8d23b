//! The values that one stat of one warrior may take.

use tiltyard_combat::{Bounds, StatValue, Thousandths};

use crate::Scale;

/// The value that a change is measured against. It is at least ten steps, so that small stats can still move.
pub(crate) fn change_base(value: &StatValue) -> Thousandths {
    value.mean.abs().max(value.unit() * 10)
}

/// The part of `bounds` that is no further from `original` than `max_change` percent of `base`.
fn within(original: Thousandths, base: Thousandths, max_change: u32, bounds: Bounds) -> Bounds {
    let reach = Thousandths((base * max_change).0 / 100);
    Bounds {
        min: (original - reach).max(bounds.min),
        max: (original + reach).min(bounds.max),
    }
}

/// The values allowed for a stat: its original value, and the notches of its scale within the change limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct StatRange {
    pub original: Thousandths,
    scale: Scale,
    /// The reciprocal of [`change_base`] of the original value.
    per_unit: f64,
}

impl StatRange {
    /// The range within `bounds`, and within `max_change` percent of `original`.
    pub fn new(original: &StatValue, bounds: Bounds, max_change: u32, step: u32) -> Self {
        let base = change_base(original);
        let bounds = within(original.mean, base, max_change, bounds);
        Self {
            original: original.mean,
            scale: Scale::new(original, step, bounds),
            per_unit: (base.0 as f64).recip(),
        }
    }

    /// The same for one of the game's own numbers, whose changed values are multiples of `step`.
    pub fn of_field(
        original: Thousandths,
        bounds: Bounds,
        max_change: u32,
        step: Thousandths,
    ) -> Self {
        let base = original.abs().max(step * 2);
        let bounds = within(original, base, max_change, bounds);
        Self {
            original,
            scale: Scale::stepped(Thousandths::ZERO, step, bounds),
            per_unit: (base.0 as f64).recip(),
        }
    }

    /// This range, extended as far as `value`.
    pub fn reaching(mut self, value: Thousandths) -> Self {
        self.scale.first = self.scale.first.min(self.scale.notch_from(value));
        self.scale.last = self.scale.last.max(self.scale.notch_up_to(value));
        self
    }

    pub fn is_free(self) -> bool {
        self.notches(Way::Down) + self.notches(Way::Up) > 0
    }

    /// The distance of `value` from the original, as a fraction of the original's [`change_base`].
    pub fn change(self, value: Thousandths) -> f64 {
        (value.0 - self.original.0).abs() as f64 * self.per_unit
    }

    /// The number of allowed values in this direction from the original.
    pub fn notches(self, way: Way) -> i64 {
        let notches = match way {
            Way::Down => self.scale.notch_from(self.original) - self.scale.first,
            Way::Up => self.scale.last - self.scale.notch_up_to(self.original),
        };
        notches.max(0)
    }

    /// The value `notches` steps from the original. `notches` must not exceed [`Self::notches`].
    pub fn at(self, way: Way, notches: i64) -> Thousandths {
        match way {
            _ if notches == 0 => self.original,
            Way::Down => self
                .scale
                .at(self.scale.notch_from(self.original) - notches),
            Way::Up => self
                .scale
                .at(self.scale.notch_up_to(self.original) + notches),
        }
    }

    /// The direction and number of steps from the original to `value`. The inverse of [`Self::at`].
    pub fn place_of(self, value: Thousandths) -> (Way, i64) {
        let scale = self.scale;
        if value < self.original {
            (
                Way::Down,
                scale.notch_from(self.original) - scale.notch_from(value),
            )
        } else {
            (
                Way::Up,
                scale.notch_up_to(value) - scale.notch_up_to(self.original),
            )
        }
    }

    /// Up to `most` values, the nearest to the original first.
    pub fn nearest_values(self, most: usize) -> Vec<Thousandths> {
        let along = |way| {
            (1..=self.notches(way))
                .take(most)
                .map(move |notches| self.at(way, notches))
        };
        let mut values = vec![self.original];
        values.extend(Way::BOTH.into_iter().flat_map(along));
        values.sort_by_key(|&value| (value - self.original).abs());
        values.truncate(most);
        values
    }

    /// Moves `value` by the signed fraction `share` of the range: at least one step, but not past the ends.
    pub fn turned(self, value: Thousandths, share: f32) -> Thousandths {
        let Scale { first, last, .. } = self.scale;
        if first > last {
            return value;
        }
        let notches = (share.abs() * (last - first) as f32) as i64 + 1;
        let notch = if share < 0.0 {
            self.scale.notch_from(value) - notches
        } else {
            self.scale.notch_up_to(value) + notches
        };
        self.scale.at(notch.clamp(first, last))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Down,
    Up,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Down, Self::Up];
}
