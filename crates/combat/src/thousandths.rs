//! A fixed-point number with three decimals, used for health, damage and time under custom rules.

use std::fmt;
use std::ops::Mul;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thousandths(pub u64);

impl Thousandths {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(number: u32) -> Self {
        Self(number as u64 * 1000)
    }

    pub fn get(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    /// Converts to an integer, rounding up.
    pub fn to_whole(self) -> u32 {
        u32::try_from(self.0.div_ceil(1000)).unwrap_or(u32::MAX)
    }

    /// Subtracts `taken`, stopping at zero.
    pub fn less(self, taken: Self) -> Self {
        Self(self.0.saturating_sub(taken.0))
    }

    /// The fractional part as text, such as `.25`. Empty for a whole number.
    pub fn fraction(self) -> String {
        let digits = format!(".{:03}", self.0 % 1000);
        digits.trim_end_matches(['0', '.']).to_owned()
    }
}

impl Mul<u32> for Thousandths {
    type Output = Self;

    fn mul(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count.into()))
    }
}

impl fmt::Display for Thousandths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0 / 1000, self.fraction())
    }
}
