//! Values that are rolled: dice such as `2d6+1`, and ranges such as `4-8`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::Thousandths;
use crate::formula::Formula;

/// The part of a value that is rolled, without the flat bonus.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Dice {
    /// From 0 to `width`, with each multiple of `step` equally likely.
    Range {
        width: Thousandths,
        step: Thousandths,
    },
    Written(Arc<WrittenDice>),
}

/// A formula that reads no fields, such as `2d6` or `(2d4+1)*3`.
#[derive(Debug)]
pub struct WrittenDice {
    pub text: String,
    pub formula: Formula,
    mean: f64,
}

impl PartialEq for WrittenDice {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for WrittenDice {}

impl Hash for WrittenDice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl Dice {
    pub fn mean(&self) -> f64 {
        match self {
            Self::Range { width, .. } => width.get() / 2.0,
            Self::Written(written) => written.mean,
        }
    }

    /// The count and the sides, if it is as simple as `2d6`.
    pub fn count_and_sides(&self) -> Option<[u32; 2]> {
        let Self::Written(written) = self else {
            return None;
        };
        let (count, sides) = written.text.split_once('d')?;
        Some([count.parse().ok()?, sides.parse().ok()?])
    }
}

/// A plain number, or dice with a flat bonus.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StatValue {
    /// The number, or the mean of the roll. Changing it shifts the dice: their bonus, or both ends of a range.
    pub mean: Thousandths,
    pub dice: Option<Dice>,
}

impl<T: Into<Thousandths>> From<T> for StatValue {
    fn from(number: T) -> Self {
        Self {
            mean: number.into(),
            dice: None,
        }
    }
}

impl PartialEq<u32> for StatValue {
    fn eq(&self, number: &u32) -> bool {
        self.dice.is_none() && self.mean == *number
    }
}

impl StatValue {
    /// A range, with both ends included. If an end is a fraction, the range moves by its last decimal place.
    pub fn between(low: f64, high: f64) -> Option<Self> {
        const LARGEST: f64 = 1e15;
        if !(-LARGEST <= low && low <= high && high <= LARGEST) {
            return None;
        }
        let [low, high] = [low, high].map(Thousandths::nearest);
        let dice = Dice::Range {
            width: high - low,
            step: low.last_place().min(high.last_place()),
        };
        Some(Self::rolled(dice, low))
    }

    /// Parses dice such as `2d6+1`, `d20` or `(2d4 + 1) * 3`. `None` if the text rolls nothing.
    pub fn of_dice(text: &str) -> Option<Self> {
        let has_die = |pair: &[u8]| matches!(pair, [b'd' | b'D', b'0'..=b'9']);
        if !text.as_bytes().windows(2).any(has_die) && !text.contains('(') {
            return None;
        }
        let formula = Formula::parse_rule(&text.replace(['−', '–'], "-").replace('×', "*")).ok()?;
        if !formula.paths().is_empty() || formula.first_roll().is_none() {
            return None;
        }
        let (text, bonus) = formula.split_bonus();
        let formula = Formula::parse_rule(&text).ok()?;
        let mean = formula.mean_without_fields().ok()?;
        let written = WrittenDice {
            text,
            formula,
            mean,
        };
        Some(Self::rolled(
            Dice::Written(Arc::new(written)),
            Thousandths::nearest(bonus),
        ))
    }

    fn rolled(dice: Dice, bonus: Thousandths) -> Self {
        Self {
            mean: Thousandths::nearest(dice.mean()) + bonus,
            dice: Some(dice),
        }
    }

    /// The same dice, shifted to have this mean.
    pub fn shifted_to(&self, mean: Thousandths) -> Self {
        Self {
            mean,
            dice: self.dice.clone(),
        }
    }

    /// What is added to the dice: a range's low end, or all of a plain number.
    pub fn bonus(&self) -> Thousandths {
        self.mean - Thousandths::nearest(self.dice.as_ref().map_or(0.0, Dice::mean))
    }

    /// The mean, without rounding it to a thousandth.
    pub fn exact_mean(&self) -> f64 {
        let mean = self.bonus().get() + self.dice.as_ref().map_or(0.0, Dice::mean);
        // Adding up the outcomes in floating point can turn 7 into 7.000000000000001.
        if (mean - self.mean.get()).abs() < 1e-9 {
            self.mean.get()
        } else {
            mean
        }
    }

    /// The smallest change that sliders and searches make, so that whole numbers stay whole.
    pub fn unit(&self) -> Thousandths {
        match self.dice {
            Some(Dice::Range { step, .. }) => step,
            _ => self.bonus().last_place(),
        }
    }

    /// The notation, with thousands separators if it is a plain number.
    pub fn grouped(&self) -> String {
        if self.dice.is_some() {
            self.to_string()
        } else {
            self.mean.grouped()
        }
    }

    /// Both ends, if it is a range.
    pub fn ends(&self) -> Option<[Thousandths; 2]> {
        let Some(Dice::Range { width, .. }) = self.dice else {
            return None;
        };
        Some([self.bonus(), self.bonus() + width])
    }
}

impl fmt::Display for StatValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bonus = self.bonus();
        match &self.dice {
            None => bonus.fmt(f),
            Some(Dice::Range { width, .. }) => {
                let mark = if bonus < Thousandths::ZERO {
                    " to "
                } else {
                    "-"
                };
                write!(f, "{bonus}{mark}{}", bonus + *width)
            }
            Some(Dice::Written(written)) if bonus > Thousandths::ZERO => {
                write!(f, "{}+{bonus}", written.text)
            }
            Some(Dice::Written(written)) if bonus < Thousandths::ZERO => {
                write!(f, "{}{bonus}", written.text)
            }
            Some(Dice::Written(written)) => f.write_str(&written.text),
        }
    }
}

/// Serialises as the exact mean.
impl serde::Serialize for StatValue {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        tiltyard_util::JsonNumber(self.exact_mean()).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_keep_their_notation_and_a_shift_changes_only_the_bonus() {
        for (written, shown, mean, two_more) in [
            ("2d6+1", "2d6+1", 8.0, "2d6+3"),
            ("D6 - 2", "1d6-2", 1.5, "1d6"),
            ("3 + 1d4", "1d4+3", 5.5, "1d4+5"),
            ("(2d4+1)*3", "(2d4+1)*3", 18.0, "(2d4+1)*3+2"),
            ("1d8 + 1d6 - 2", "1d8+1d6-2", 6.0, "1d8+1d6"),
            ("max(2, 1d4)", "max(2, 1d4)", 2.75, "max(2, 1d4)+2"),
            (
                "1d2 > 1 ? 8 : 0",
                "(1d2>1 ? 8 : 0)",
                4.0,
                "(1d2>1 ? 8 : 0)+2",
            ),
            ("0d0", "0d0", 0.0, "0d0+2"),
            ("between(5, 9)", "between(5, 9)", 7.0, "between(5, 9)+2"),
        ] {
            let value = StatValue::of_dice(written).unwrap();
            assert_eq!(
                (value.to_string().as_str(), value.exact_mean()),
                (shown, mean)
            );
            let shifted = value.shifted_to(value.mean + 2.into());
            assert_eq!(shifted.to_string(), two_more);
            assert_eq!(StatValue::of_dice(two_more), Some(shifted));
        }
        for word in ["Droid2", "12", "max(1, 2)", "1d6 fire", "2d6 + str"] {
            assert_eq!(StatValue::of_dice(word), None, "{word}");
        }
    }

    #[test]
    fn a_range_shifts_at_both_ends() {
        let range = StatValue::between(4.0, 7.0).unwrap();
        assert_eq!(range.exact_mean(), 5.5);
        assert_eq!(range.shifted_to(Thousandths(7_500)).to_string(), "6-9");
    }
}
