//! Whole numbers as people write them.

use super::quoted;
use crate::combat::Limits;

/// A cause and its cure, still without a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub cause: String,
    pub cure: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            cure: cure.into(),
        }
    }
}

impl From<crate::combat::WarriorError> for Fault {
    fn from(error: crate::combat::WarriorError) -> Self {
        Self::new(error.cause, error.cure)
    }
}

/// Reads `100`, `100.0`, `1_000` or `1e3` as a whole number within `limits`.
pub(crate) fn whole_number(text: &str, limits: Limits) -> Result<u32, Fault> {
    match text.parse() {
        Ok(value) if limits.range().contains(&value) => Ok(value),
        _ => checked(decimal(text), text, limits),
    }
}

pub(super) fn decimal(text: &str) -> Option<f64> {
    // `inf` and `NaN` parse, but are words to a user.
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    text.trim()
        .replace('_', "")
        .parse()
        .ok()
        .filter(|_| has_digit)
}

/// Judges the `number` that was made of `text`.
pub(super) fn checked(number: Option<f64>, text: &str, limits: Limits) -> Result<u32, Fault> {
    let fault = match number {
        None => "is not a number",
        Some(number) if number < limits.min.into() || number > limits.max.into() => {
            "is out of range"
        }
        Some(number) if number.fract() != 0.0 => "is a fraction",
        Some(number) => return Ok(number as u32),
    };
    Err(Fault::new(
        format!("{} {} {fault}", limits.quantity, quoted(text)),
        format!("use {limits}"),
    ))
}
