//! The values that one stat of one warrior may take.

use tiltyard_combat::Stat;

/// The value that a change is measured against. It is at least 10, so that small stats can still move.
pub(crate) fn change_base(value: u32) -> u32 {
    value.max(10)
}

/// The values allowed for a stat: its original value, and the multiples of `step` (notches) within the change limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct StatRange {
    pub original: u32,
    step: u32,
    /// The lowest and highest values, divided by `step`. If no multiple is in range, the first is larger.
    first_notch: u32,
    last_notch: u32,
    /// The reciprocal of [`change_base`] of the original value.
    per_unit: f64,
}

impl StatRange {
    /// The range within `max_change` percent of `original`.
    pub fn new(stat: Stat, original: u32, max_change: u32, step: u32) -> Self {
        let reach = u64::from(change_base(original)) * u64::from(max_change) / 100;
        let reach = u32::try_from(reach).unwrap_or(u32::MAX);
        let lowest = original.saturating_sub(reach).max(stat.limits().min);
        let highest = original.saturating_add(reach).min(stat.limits().max);
        Self {
            original,
            step,
            first_notch: lowest.div_ceil(step),
            last_notch: highest / step,
            per_unit: 1.0 / f64::from(change_base(original)),
        }
    }

    /// This range, extended as far as `value`.
    pub fn reaching(self, stat: Stat, value: u32) -> Self {
        Self {
            first_notch: self
                .first_notch
                .min(value.max(stat.limits().min).div_ceil(self.step)),
            last_notch: self.last_notch.max(value / self.step),
            ..self
        }
    }

    pub fn is_free(self) -> bool {
        self.notches(Way::Down) + self.notches(Way::Up) > 0
    }

    /// The distance of `value` from the original, as a fraction of the original's [`change_base`].
    pub fn change(self, value: u32) -> f64 {
        f64::from(value.abs_diff(self.original)) * self.per_unit
    }

    /// The number of allowed values in this direction from the original.
    pub fn notches(self, way: Way) -> u32 {
        match way {
            Way::Down => self
                .original
                .div_ceil(self.step)
                .saturating_sub(self.first_notch),
            Way::Up => self.last_notch.saturating_sub(self.original / self.step),
        }
    }

    /// The value `notches` steps from the original. `notches` must not exceed [`Self::notches`].
    pub fn at(self, way: Way, notches: u32) -> u32 {
        match way {
            _ if notches == 0 => self.original,
            Way::Down => (self.original.div_ceil(self.step) - notches) * self.step,
            Way::Up => (self.original / self.step + notches) * self.step,
        }
    }

    /// The direction and number of steps from the original to `value`. The inverse of [`Self::at`].
    pub fn place_of(self, value: u32) -> (Way, u32) {
        let way = if value < self.original {
            Way::Down
        } else {
            Way::Up
        };
        (way, value.abs_diff(self.original).div_ceil(self.step))
    }

    /// Every value, the original first.
    pub fn values(self) -> impl Iterator<Item = u32> {
        let along = move |way| (1..=self.notches(way)).map(move |notches| self.at(way, notches));
        std::iter::once(self.original).chain(Way::BOTH.into_iter().flat_map(along))
    }

    /// Moves `value` by the signed fraction `share` of the range: at least one step, but not past the ends.
    pub fn turned(self, value: u32, share: f32) -> u32 {
        if self.first_notch > self.last_notch {
            return value;
        }
        let notches = (share.abs() * (self.last_notch - self.first_notch) as f32) as u32 + 1;
        let notch = if share < 0.0 {
            value.div_ceil(self.step).saturating_sub(notches)
        } else {
            value / self.step + notches
        };
        notch.clamp(self.first_notch, self.last_notch) * self.step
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
