//! A fixed-point number with three decimals, used for stats, health and damage.

use std::fmt;
use std::ops::{Add, Mul, MulAssign, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thousandths(pub i64);

impl Thousandths {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(number: u32) -> Self {
        Self(number as i64 * 1000)
    }

    /// The thousandth that is nearest to `number`.
    pub fn nearest(number: f64) -> Self {
        Self(crate::formula::round_half_up(number * 1000.0) as i64)
    }

    #[inline]
    pub fn get(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    pub fn is_whole(self) -> bool {
        self.0 % 1000 == 0
    }

    /// Converts to an integer, rounding up. A negative number gives 0.
    #[inline]
    pub fn to_whole(self) -> u32 {
        u32::try_from(self.0.max(0).unsigned_abs().div_ceil(1000)).unwrap_or(u32::MAX)
    }

    /// Converts to the nearest integer, halves up. A negative number gives 0.
    pub fn rounded(self) -> u32 {
        Self(self.0 - 499).to_whole()
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// Subtracts `taken`, stopping at zero.
    #[inline]
    pub fn less(self, taken: Self) -> Self {
        Self((self.0 - taken.0).max(0))
    }

    /// The value of its last decimal place: 1 for `12`, and 0.01 for `0.25`.
    pub fn last_place(self) -> Self {
        let place = [1000, 100, 10]
            .into_iter()
            .find(|place| self.0 % place == 0);
        Self(place.unwrap_or(1))
    }

    /// The fractional part as text, such as `.25`. Empty for a whole number.
    pub fn fraction(self) -> String {
        let digits = format!(".{:03}", self.0.abs() % 1000);
        digits.trim_end_matches(['0', '.']).to_owned()
    }

    /// The number with thousands separators.
    pub fn grouped(self) -> String {
        let whole = tiltyard_util::wording::grouped(self.0.unsigned_abs() / 1000);
        format!("{}{whole}{}", self.sign(), self.fraction())
    }

    fn sign(self) -> &'static str {
        if self.0 < 0 { "-" } else { "" }
    }
}

impl From<u32> for Thousandths {
    fn from(number: u32) -> Self {
        Self::whole(number)
    }
}

impl PartialEq<u32> for Thousandths {
    fn eq(&self, number: &u32) -> bool {
        *self == Self::whole(*number)
    }
}

impl Add for Thousandths {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Thousandths {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Thousandths {
    type Output = Self;

    fn mul(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count.into()))
    }
}

impl MulAssign<u32> for Thousandths {
    fn mul_assign(&mut self, count: u32) {
        *self = *self * count;
    }
}

impl std::iter::Sum for Thousandths {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Thousandths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}{}",
            self.sign(),
            self.0.abs() / 1000,
            self.fraction()
        )
    }
}

impl serde::Serialize for Thousandths {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        tiltyard_util::JsonNumber(self.get()).serialize(serializer)
    }
}
