//! Codes, and the clue that one gives about another.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LONGEST: usize = 4;
const LENGTHS: RangeInclusive<usize> = 3..=LONGEST;

/// A secret or a guess, of three or four digits. Codes of the same length sort numerically.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Code {
    number: u16,
    length: u8,
    /// The digits from left to right. An unused last position is 0.
    places: [u8; LONGEST],
    /// A bit set with four bits per digit value. One of them is set for each occurrence of that digit.
    held: u64,
}

/// Why some text is not a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("a code has 3 or 4 digits, not {0}")]
    AnyLength(usize),
    #[error("a code has {wanted} digits, not {found}")]
    Length { wanted: usize, found: usize },
    #[error("{0:?} is not a digit")]
    NotADigit(char),
    #[error("{digit} appears twice, and the {length} digits must differ")]
    Repeated { digit: u8, length: usize },
}

pub(super) fn digits_of(text: &str) -> Result<Vec<u8>, CodeError> {
    let digit = |letter: char| match letter.to_digit(10) {
        Some(digit) => Ok(digit as u8),
        None => Err(CodeError::NotADigit(letter)),
    };
    text.chars().map(digit).collect()
}

impl Code {
    /// Builds a code, checking only its length. [`Codebook`](super::Codebook) checks it against a game's rules.
    pub(super) fn from_digits(digits: &[u8]) -> Result<Self, CodeError> {
        if !LENGTHS.contains(&digits.len()) {
            return Err(CodeError::AnyLength(digits.len()));
        }
        let mut code = Self {
            number: 0,
            length: digits.len() as u8,
            places: [0; LONGEST],
            held: 0,
        };
        for (place, &digit) in digits.iter().enumerate() {
            let earlier = digits[..place]
                .iter()
                .filter(|&&other| other == digit)
                .count();
            code.number = code.number * 10 + u16::from(digit);
            code.places[place] = digit;
            code.held |= 1 << (LONGEST * usize::from(digit) + earlier);
        }
        Ok(code)
    }

    pub(super) fn number(self) -> usize {
        self.number.into()
    }

    pub fn digits(&self) -> &[u8] {
        &self.places[..usize::from(self.length)]
    }

    /// The clue for guessing this code against `secret`. Solvers call it millions of times, so it has no loop.
    #[inline]
    pub fn clue(self, secret: Self) -> Clue {
        let differences = u32::from_ne_bytes(self.places) ^ u32::from_ne_bytes(secret.places);
        // Any difference carries into the top bit of its byte.
        let misplaced = ((differences + 0x7f7f_7f7f) & 0x8080_8080).count_ones() as u8;
        let bulls = self.length - misplaced;
        let shared = (self.held & secret.held).count_ones() as u8;
        Clue::new(bulls, shared - bulls)
    }

    /// Whether `clue` says that this guess is correct.
    pub fn is_right_by(self, clue: Clue) -> bool {
        clue.bulls() == self.length
    }

    /// Drops the candidates that would not have answered this guess with `clue`.
    pub fn narrow(self, clue: Clue, candidates: &mut Vec<Self>) {
        candidates.retain(|&secret| self.clue(secret) == clue);
    }

    /// Groups the candidates by the [`Clue::slot`] that each gives for this guess. The guess itself is left out.
    pub fn split(self, candidates: &[Self]) -> [Vec<Self>; Clue::SLOTS] {
        let mut groups = [const { Vec::new() }; Clue::SLOTS];
        for &secret in candidates.iter().filter(|&&secret| secret != self) {
            groups[self.clue(secret).slot()].push(secret);
        }
        groups
    }

    /// The sizes of the groups that [`Code::split`] gives.
    pub fn split_sizes(self, candidates: &[Self]) -> [u32; Clue::SLOTS] {
        let mut sizes = [0; Clue::SLOTS];
        for &secret in candidates {
            sizes[self.clue(secret).slot()] += 1;
        }
        sizes[self.clue(self).slot()] = 0;
        sizes
    }
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        Self::from_digits(&digits_of(text)?)
    }
}

impl TryFrom<String> for Code {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        text.parse()
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0width$}", self.number, width = self.length.into())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Bulls (right digit, right place) and cows (right digit, other place).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; 2]", into = "[u8; 2]")]
pub struct Clue(u8);

impl Clue {
    const COW_COUNTS: u8 = LONGEST as u8 + 1;
    /// The length of an array indexed by [`Clue::slot`].
    pub const SLOTS: usize = LONGEST * Self::COW_COUNTS as usize + 1;

    #[inline]
    fn new(bulls: u8, cows: u8) -> Self {
        Self(bulls * Self::COW_COUNTS + cows)
    }

    pub fn bulls(self) -> u8 {
        self.0 / Self::COW_COUNTS
    }

    pub fn cows(self) -> u8 {
        self.0 % Self::COW_COUNTS
    }

    /// The clue as an array index. Clues are ordered by bulls, then by cows.
    #[inline]
    pub fn slot(self) -> usize {
        usize::from(self.0)
    }
}

impl TryFrom<[u8; 2]> for Clue {
    type Error = &'static str;

    fn try_from([bulls, cows]: [u8; 2]) -> Result<Self, Self::Error> {
        if usize::from(bulls.saturating_add(cows)) > LONGEST {
            return Err("there are more bulls and cows than digits");
        }
        Ok(Self::new(bulls, cows))
    }
}

impl From<Clue> for [u8; 2] {
    fn from(clue: Clue) -> Self {
        [clue.bulls(), clue.cows()]
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let bulls = self.bulls();
        let cows = self.cows();
        write!(
            f,
            "{bulls} bull{}, {cows} cow{}",
            plural(bulls),
            plural(cows)
        )
    }
}

/// Shorthand for tests.
#[cfg(test)]
pub fn code(text: &str) -> Code {
    text.parse().unwrap()
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::Codebook;

    /// Sets the bulls aside, and then spends one spare digit of the secret on each cow.
    fn by_hand(guess: &[u8], secret: &[u8]) -> [u8; 2] {
        let mut spare = [0_u8; 10];
        let mut bulls = 0;
        let mut cows = 0;
        for place in 0..guess.len() {
            if guess[place] == secret[place] {
                bulls += 1;
            } else {
                spare[usize::from(secret[place])] += 1;
            }
        }
        for place in 0..guess.len() {
            let digit = usize::from(guess[place]);
            if guess[place] != secret[place] && spare[digit] > 0 {
                spare[digit] -= 1;
                cows += 1;
            }
        }
        [bulls, cows]
    }

    #[test]
    fn every_pair_in_every_variant_scores_as_it_does_by_hand() {
        for book in Codebook::ALL {
            book.codes().par_iter().for_each(|guess| {
                for secret in book.codes() {
                    let scored = <[u8; 2]>::from(guess.clue(*secret));
                    assert_eq!(
                        scored,
                        by_hand(guess.digits(), secret.digits()),
                        "{guess} {secret}"
                    );
                }
            });
        }
    }

    #[test]
    fn a_digit_is_a_cow_only_as_often_as_the_secret_has_it_to_spare() {
        for (guess, secret, expected) in [
            ("111", "123", [1, 0]),
            ("1122", "2211", [0, 4]),
            ("0110", "1234", [0, 1]),
            ("1230", "1234", [3, 0]),
        ] {
            let clue = code(guess).clue(code(secret));
            assert_eq!(<[u8; 2]>::from(clue), expected);
            assert!(!code(guess).is_right_by(clue));
        }
    }
}
