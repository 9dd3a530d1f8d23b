//! Numbers as people write them: `1_000`, `14u32`, `14 (natural)`, `4-8`, `2d5+1`.

use tiltyard_combat::{Bounds, Limits, Stat, StatValue, Thousandths};
use tiltyard_util::ValueError;

use crate::quoted;
use crate::spelling::words;

/// Reads `100`, `100.0`, `1_000` or `1e3` as a whole number within `limits`.
pub fn whole_number(text: &str, limits: Limits) -> Result<u32, ValueError> {
    match text.parse() {
        Ok(value) if limits.range().contains(&value) => Ok(value),
        _ => checked(decimal(text), text, limits),
    }
}

pub fn decimal(text: &str) -> Option<f64> {
    if let Ok(whole) = text.parse::<u32>() {
        return Some(whole.into());
    }
    // Rust parses `inf` and `NaN` as numbers, but to a user they are words.
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    text.trim().replace('_', "").parse().ok()
}

/// Checks that `number`, parsed from `text`, is a whole number within `limits`.
pub fn checked(number: Option<f64>, text: &str, limits: Limits) -> Result<u32, ValueError> {
    let fault = match number {
        None => "is not a number",
        Some(number) if number < limits.min.into() || number > limits.max.into() => {
            "is out of range"
        }
        Some(number) if number.fract() != 0.0 => "is a fraction",
        Some(number) => return Ok(number as u32),
    };
    Err(ValueError::new(
        format!("{} {} {fault}", limits.quantity, quoted(text)),
        format!("use {limits}"),
    ))
}

/// Parses a numeric literal as in source code, with an optional type suffix and base prefix.
pub fn literal(text: &str) -> Option<f64> {
    let (digits, _) = split_suffix(text);
    let radix = match digits.trim_start_matches(['+', '-']).get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => return decimal(digits),
    };
    let digits = digits.replacen(['x', 'o', 'b'], "", 1).replace('_', "");
    i64::from_str_radix(&digits, radix)
        .ok()
        .map(|whole| whole as f64)
}

/// Splits off a type suffix: `14u32` becomes `14` and `u32`.
pub fn split_suffix(text: &str) -> (&str, &str) {
    let letters: &[char] = if text.contains("0x") {
        &['u', 'i']
    } else {
        &['u', 'i', 'f']
    };
    match text.find(letters).map(|at| text.split_at(at)) {
        Some((digits, suffix)) if matches!(&suffix[1..], "8" | "16" | "32" | "64" | "128") => {
            let digits = digits.trim_end_matches('_');
            (digits, &text[digits.len()..])
        }
        _ => (text, ""),
    }
}

/// Whether the type that a suffix such as `u8` names can hold `value`.
pub fn fits_suffix(value: f64, suffix: &str) -> bool {
    let suffix = suffix.trim_start_matches('_');
    let Some(bits) = suffix.get(1..).and_then(|bits| bits.parse::<i32>().ok()) else {
        return true;
    };
    let count = 2_f64.powi(bits);
    match suffix.as_bytes()[0] {
        b'u' => value.fract() == 0.0 && (0.0..count).contains(&value),
        b'i' => value.fract() == 0.0 && (-count / 2.0..count / 2.0).contains(&value),
        _ => true,
    }
}

/// What may stand between the two ends of a range, in the order that they are looked for.
pub const RANGE_MARKS: [&str; 6] = ["..=", "..", " to ", "-", "–", "~"];

/// Parses a stat as a user types it: a number, a range or dice. A lone point is a decimal point.
pub fn typed_stat(text: &str, stat: Stat) -> Result<StatValue, ValueError> {
    let number = |digits: &str| decimal(digits).or_else(|| crate::table::read_number(digits));
    checked_stat(Amount::parse(text, number), text, stat)
}

/// Checks that `amount`, parsed from `text`, is within the bounds of `stat`.
pub fn checked_stat(
    amount: Option<Amount>,
    text: &str,
    stat: Stat,
) -> Result<StatValue, ValueError> {
    let bounds = Bounds::of(stat);
    let (fault, help) = match amount.map(Amount::into_stat) {
        Some(value) if bounds.range().contains(&value.mean) => return Ok(value),
        Some(_) => ("is out of range", format!("use {bounds}")),
        None => (
            "is not a number",
            format!("use {bounds}, dice such as 2d6+1, or a range such as 4-8"),
        ),
    };
    Err(ValueError::new(
        format!("{stat} {} {fault}", quoted(text)),
        help,
    ))
}

/// A number, a range or dice.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Exact(f64),
    Rolled(StatValue),
}

impl Amount {
    /// The number, or the mean of the roll.
    pub fn value(&self) -> f64 {
        match self {
            Self::Exact(value) => *value,
            Self::Rolled(value) => value.exact_mean(),
        }
    }

    fn into_stat(self) -> StatValue {
        match self {
            Self::Exact(number) if number.is_nan() => Thousandths(i64::MAX).into(),
            Self::Exact(number) => Thousandths::nearest(number).into(),
            Self::Rolled(value) => value,
        }
    }

    pub fn between(low: f64, high: f64) -> Option<Self> {
        StatValue::between(low, high).map(Self::Rolled)
    }

    /// Parses a number, range or dice, ignoring a non-arithmetic remark in brackets. `number` parses plain numbers.
    pub fn parse(text: &str, number: impl Fn(&str) -> Option<f64>) -> Option<Self> {
        if has_arithmetic_remark(text) {
            return None;
        }
        let text = without_remark(text).trim();
        if let Some(value) = number(text) {
            return Some(Self::Exact(value));
        }
        if let Some(dice) = StatValue::of_dice(text) {
            return Some(Self::Rolled(dice));
        }
        let (low, high) = RANGE_MARKS
            .into_iter()
            .find_map(|mark| text.split_once(mark))?;
        Self::between(number(low.trim())?, number(high.trim())?)
    }
}

/// Strips a trailing remark in brackets: `14 (natural)` becomes `14`.
pub fn without_remark(text: &str) -> &str {
    match text.split_once('(') {
        Some((before, remark))
            if remark.trim_end().ends_with(')') && StatValue::of_dice(text).is_none() =>
        {
            before.trim_end()
        }
        _ => text,
    }
}

/// Whether a remark adds to the number or multiplies it, as in `6 (+3 fire)` and `3 (x4)`.
/// `14 (natural)` only explains its number, and so does `7 (2d4+2)`.
pub fn has_arithmetic_remark(text: &str) -> bool {
    const MULTIPLIERS: [&str; 11] = [
        "x", "hits", "times", "attacks", "blows", "shots", "strikes", "twice", "thrice", "double",
        "plus",
    ];
    let number = without_remark(text);
    let remark = text[number.len()..].trim().trim_matches(['(', ')']).trim();
    if remark.is_empty() || !number.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let has_digit = remark.contains(|c: char| c.is_ascii_digit());
    let opens_with_sign = remark.starts_with(['+', '-', '−', '*', '/']);
    let multiplies = remark.contains('×')
        || words(remark)
            .iter()
            .any(|word| MULTIPLIERS.contains(&word.as_str()));
    (has_digit && opens_with_sign) || multiplies
}
