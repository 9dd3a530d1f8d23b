//! Codes of three different digits, and the clue that one gives about another.

use std::{fmt, str::FromStr, sync::LazyLock};

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// How many codes there are: 10 x 9 x 8.
pub(crate) const CODES: usize = 720;

/// Three different digits. Codes order as the numbers they spell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Code(u16);

/// Why some text is not a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CodeError {
    #[error("a code has 3 digits, not {0}")]
    Length(usize),
    #[error("{0:?} is not a digit")]
    NotADigit(char),
    #[error("{0} appears twice, and the 3 digits must differ")]
    Repeated(u8),
}

static DIGITS: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    (0..1000_u16)
        .map(|number| [number / 100, number / 10 % 10, number % 10].map(|digit| digit as u8))
        .filter(|[a, b, c]| a != b && a != c && b != c)
        .collect()
});

/// Every clue, by guess and then by secret. Solvers read a whole row at a time.
static CLUES: LazyLock<Vec<[Clue; CODES]>> = LazyLock::new(|| {
    let digits = &*DIGITS;
    let row = |&guess| std::array::from_fn(|secret| Clue::between(guess, digits[secret]));
    digits.iter().map(row).collect()
});

impl Code {
    /// Every code, smallest first.
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..CODES as u16).map(Self)
    }

    pub(crate) fn random(rng: &mut impl Rng) -> Self {
        Self(rng.random_range(0..CODES as u16))
    }

    /// The code at this place in ascending order, wrapping round at the end.
    pub(crate) fn nth(index: usize) -> Self {
        Self((index % CODES) as u16)
    }

    pub(crate) fn from_digits(digits: &[u8]) -> Result<Self, CodeError> {
        let &[a, b, c] = digits else {
            return Err(CodeError::Length(digits.len()));
        };
        let repeated = if a == b || a == c { a } else { b };
        let index = DIGITS.binary_search(&[a, b, c]);
        index
            .map(Self::nth)
            .map_err(|_| CodeError::Repeated(repeated))
    }

    /// How many codes are smaller than this one.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn digits(self) -> [u8; 3] {
        DIGITS[self.index()]
    }

    /// What guessing this code reveals about `secret`.
    pub(crate) fn clue(self, secret: Self) -> Clue {
        self.clues()[secret.index()]
    }

    /// What guessing this code reveals about each secret, by [`Code::index`].
    pub(crate) fn clues(self) -> &'static [Clue; CODES] {
        &CLUES[self.index()]
    }

    /// Drops the candidates that would not have answered this guess with `clue`.
    pub(crate) fn narrow(self, clue: Clue, candidates: &mut Vec<Self>) {
        let clues = self.clues();
        candidates.retain(|secret| clues[secret.index()] == clue);
    }

    /// The candidates in groups, by the [`Clue::slot`] that each would answer this guess with.
    pub(crate) fn split(self, candidates: &[Self]) -> [Vec<Self>; Clue::SLOTS] {
        let mut groups = [const { Vec::new() }; Clue::SLOTS];
        for &secret in candidates {
            groups[self.clue(secret).slot()].push(secret);
        }
        groups
    }
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let digit = |c: char| {
            c.to_digit(10)
                .map(|d| d as u8)
                .ok_or(CodeError::NotADigit(c))
        };
        Self::from_digits(&text.chars().map(digit).collect::<Result<Vec<_>, _>>()?)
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
        let [a, b, c] = self.digits();
        write!(f, "{a}{b}{c}")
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
pub(crate) struct Clue(u8);

impl Clue {
    /// The length of an array indexed by [`Clue::slot`].
    pub(crate) const SLOTS: usize = 13;
    /// Three bulls. It has the last slot.
    pub(crate) const SOLVED: Self = Self(12);

    fn between(guess: [u8; 3], secret: [u8; 3]) -> Self {
        let bulls = (0..3)
            .filter(|&place| guess[place] == secret[place])
            .count();
        let shared = guess.iter().filter(|digit| secret.contains(digit)).count();
        Self((bulls * 4 + shared - bulls) as u8)
    }

    pub(crate) fn bulls(self) -> u8 {
        self.0 / 4
    }

    pub(crate) fn cows(self) -> u8 {
        self.0 % 4
    }

    pub(crate) fn slot(self) -> usize {
        usize::from(self.0)
    }
}

impl TryFrom<[u8; 2]> for Clue {
    type Error = &'static str;

    fn try_from([bulls, cows]: [u8; 2]) -> Result<Self, Self::Error> {
        if bulls.saturating_add(cows) > 3 {
            return Err("bulls and cows add up to 3 at most");
        }
        Ok(Self(bulls * 4 + cows))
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
pub(crate) fn code(text: &str) -> Code {
    text.parse().unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_scores_as_a_letter_by_letter_comparison_does() {
        let spelled: Vec<_> = Code::all().map(|code| (code, code.to_string())).collect();
        assert_eq!(spelled.len(), 720);
        for (guess, guess_text) in &spelled {
            for (secret, secret_text) in &spelled {
                let mut expected = [0, 0];
                for (i, a) in guess_text.bytes().enumerate() {
                    for (j, b) in secret_text.bytes().enumerate() {
                        expected[usize::from(i != j)] += u8::from(a == b);
                    }
                }
                assert_eq!(<[u8; 2]>::from(guess.clue(*secret)), expected);
            }
        }
    }

    #[test]
    fn codes_order_as_numbers_and_survive_spelling() {
        let spelled: Vec<_> = Code::all().map(|code| code.to_string()).collect();
        assert!(spelled.is_sorted_by(|a, b| a < b));
        assert_eq!([&spelled[0], &spelled[719]], ["012", "987"]);
        assert!(Code::all().eq(spelled.iter().map(|text| code(text))));
    }

    #[test]
    fn bad_text_is_explained() {
        for (text, error) in [
            ("12", CodeError::Length(2)),
            ("1234", CodeError::Length(4)),
            ("1x3", CodeError::NotADigit('x')),
            ("121", CodeError::Repeated(1)),
            ("133", CodeError::Repeated(3)),
        ] {
            assert_eq!(text.parse::<Code>(), Err(error));
        }
    }
}
