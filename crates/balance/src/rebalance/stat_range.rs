//! The values that one stat of one warrior may take.

use tiltyard_combat::Stat;

/// What a change is a share of. Small values count as 10, or they could hardly move.
pub(crate) fn change_base(value: u32) -> u32 {
    value.max(10)
}

/// Its original value, and the multiples of its step within reach.
#[derive(Clone, Copy, Debug)]
pub(super) struct StatRange {
    pub original: u32,
    step: u32,
    /// The ends, in steps. With no multiple in reach, the first is the larger.
    first_notch: u32,
    last_notch: u32,
    /// One over the base of a change.
    per_unit: f64,
}

impl StatRange {
    /// `max_change` is in percent.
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

    /// The same, but reaching as far as `value` too.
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

    /// As a share of the original.
    pub fn change(self, value: u32) -> f64 {
        f64::from(value.abs_diff(self.original)) * self.per_unit
    }

    /// How many values lie this way from the original.
    pub fn notches(self, way: Way) -> u32 {
        match way {
            Way::Down => self
                .original
                .div_ceil(self.step)
                .saturating_sub(self.first_notch),
            Way::Up => self.last_notch.saturating_sub(self.original / self.step),
        }
    }

    /// The value so many notches from the original, of those that there are.
    pub fn at(self, way: Way, notches: u32) -> u32 {
        match way {
            _ if notches == 0 => self.original,
            Way::Down => (self.original.div_ceil(self.step) - notches) * self.step,
            Way::Up => (self.original / self.step + notches) * self.step,
        }
    }

    /// The way and the notches from the original to one of its values.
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

    /// The value that lies this share of the whole range from `value`, and at least a notch.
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
