//! The values that a search or a slider may give a stat.

use tiltyard_combat::{Bounds, StatValue, Thousandths};

/// Evenly spaced values, numbered by notches. For dice they are the means that a flat bonus can give.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The value at notch 0: the mean of the dice alone, or 0.
    origin: Thousandths,
    step: i64,
    /// The lowest and the highest notch. If no value is in range, the first is the larger.
    pub first: i64,
    pub last: i64,
}

impl Scale {
    /// The values like `value` within `bounds`. A `step` of 1 means its own last decimal place.
    pub fn new(value: &StatValue, step: u32, mut bounds: Bounds) -> Self {
        let origin = value.mean - value.bonus();
        // A range that starts at 0 or above stays so.
        if value
            .ends()
            .is_some_and(|[low, _]| low >= Thousandths::ZERO)
        {
            bounds.min = bounds.min.max(origin);
        }
        let step = if step == 1 { value.unit() } else { step.into() };
        Self::stepped(origin, step, bounds)
    }

    /// The values within `bounds` that are whole steps from `origin`.
    pub(crate) fn stepped(origin: Thousandths, step: Thousandths, bounds: Bounds) -> Self {
        let scale = Self {
            origin,
            step: step.0,
            first: 0,
            last: 0,
        };
        Self {
            first: scale.notch_from(bounds.min),
            last: scale.notch_up_to(bounds.max),
            ..scale
        }
    }

    #[inline]
    pub fn at(self, notch: i64) -> Thousandths {
        Thousandths(self.origin.0 + notch * self.step)
    }

    /// The highest notch at or below `value`.
    #[inline]
    pub fn notch_up_to(self, value: Thousandths) -> i64 {
        (value.0 - self.origin.0).div_euclid(self.step)
    }

    /// The lowest notch at or above `value`.
    #[inline]
    pub fn notch_from(self, value: Thousandths) -> i64 {
        -(self.origin.0 - value.0).div_euclid(self.step)
    }

    /// The value on the scale that is nearest to `number`.
    pub fn nearest(self, number: f64) -> Thousandths {
        let notch = self.notch_up_to(Thousandths::nearest(number) + Thousandths(self.step / 2));
        self.at(notch.min(self.last).max(self.first))
    }

    /// The lowest value for which `holds` is true. It must stay true for all higher ones.
    pub fn lowest(self, mut holds: impl FnMut(Thousandths) -> bool) -> Option<Thousandths> {
        Some(self.at(lowest(self.first..=self.last, |notch| {
            holds(self.at(notch))
        })?))
    }

    /// The lowest value for which `holds` is true, where it may be false again further up.
    ///
    /// The first `every` values are all tried. After those the steps grow, so a narrow band of answers may be missed.
    pub fn first_found(
        self,
        every: i64,
        mut holds: impl FnMut(Thousandths) -> bool,
    ) -> Option<Thousandths> {
        const GROWTH: i64 = 16;
        let mut tried = self.first - 1;
        while tried < self.last {
            // Steps are finest near 0, since a scale that goes far below it has the usual values there.
            let stride = if (0..every).contains(&(tried - self.first.max(0) + 1)) {
                1
            } else {
                tried.abs() / GROWTH + 1
            };
            let next = (tried + stride).min(self.last);
            if let Some(notch) = lowest(tried + 1..=next, |notch| holds(self.at(notch))) {
                return Some(self.at(notch));
            }
            tried = next;
        }
        None
    }
}

/// Binary search for the lowest number in `range` where `holds` is true. It must stay true for higher numbers.
pub(crate) fn lowest(
    range: std::ops::RangeInclusive<i64>,
    mut holds: impl FnMut(i64) -> bool,
) -> Option<i64> {
    let (mut low, mut high) = range.into_inner();
    if low > high || !holds(high) {
        return None;
    }
    while low < high {
        let middle = low + (high - low) / 2;
        (low, high) = if holds(middle) {
            (low, middle)
        } else {
            (middle + 1, high)
        };
    }
    Some(low)
}
