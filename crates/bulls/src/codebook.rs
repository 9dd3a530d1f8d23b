//! The codes that a game allows.

use std::fmt;
use std::sync::LazyLock;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::code::{Code, CodeError, digits_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(try_from = "usize", into = "usize")]
pub enum Digits {
    #[default]
    #[value(name = "3")]
    Three = 3,
    #[value(name = "4")]
    Four = 4,
}

impl TryFrom<usize> for Digits {
    type Error = CodeError;

    fn try_from(count: usize) -> Result<Self, CodeError> {
        match count {
            3 => Ok(Self::Three),
            4 => Ok(Self::Four),
            _ => Err(CodeError::AnyLength(count)),
        }
    }
}

impl From<Digits> for usize {
    fn from(digits: Digits) -> Self {
        digits as Self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Codebook {
    pub digits: Digits,
    pub repeats: bool,
}

struct Listing {
    codes: Vec<Code>,
    /// For each number, how many codes are smaller. For a valid code, that is its index in `codes`.
    places: Vec<u16>,
}

static LISTINGS: [LazyLock<Listing>; 4] = [
    LazyLock::new(|| Codebook::ALL[0].list()),
    LazyLock::new(|| Codebook::ALL[1].list()),
    LazyLock::new(|| Codebook::ALL[2].list()),
    LazyLock::new(|| Codebook::ALL[3].list()),
];

impl Codebook {
    /// The standard codes: three different digits.
    pub const STANDARD: Self = Self::new(Digits::Three, false);

    pub const ALL: [Self; 4] = [
        Self::STANDARD,
        Self::new(Digits::Three, true),
        Self::new(Digits::Four, false),
        Self::new(Digits::Four, true),
    ];

    pub const fn new(digits: Digits, repeats: bool) -> Self {
        Self { digits, repeats }
    }

    /// This codebook's index in [`Codebook::ALL`].
    pub fn ordinal(self) -> usize {
        2 * usize::from(self.digits == Digits::Four) + usize::from(self.repeats)
    }

    fn list(self) -> Listing {
        let length = self.length();
        let mut codes = Vec::new();
        let mut places = Vec::new();
        for number in 0..10_u32.pow(length as u32) {
            places.push(codes.len() as u16);
            codes.extend(self.parse(&format!("{number:0length$}")));
        }
        Listing { codes, places }
    }

    /// How many digits a code has.
    pub fn length(self) -> usize {
        self.digits.into()
    }

    /// All valid codes, in ascending order.
    pub fn codes(self) -> &'static [Code] {
        &LISTINGS[self.ordinal()].codes
    }

    pub fn count(self) -> usize {
        self.codes().len()
    }

    /// The index of `code` in [`Codebook::codes`].
    pub fn index(self, code: Code) -> usize {
        LISTINGS[self.ordinal()].places[code.number()].into()
    }

    /// The code at `index` in ascending order, wrapping around at the end.
    pub fn nth(self, index: usize) -> Code {
        self.codes()[index % self.count()]
    }

    pub fn largest(self) -> Code {
        self.nth(self.count() - 1)
    }

    pub fn random(self, rng: &mut impl Rng) -> Code {
        // Keep this a `u16`: drawing another integer type would change seeded games.
        self.nth(rng.random_range(0..self.count() as u16).into())
    }

    pub fn code(self, digits: &[u8]) -> Result<Code, CodeError> {
        let length = self.length();
        if digits.len() != length {
            return Err(CodeError::Length {
                wanted: length,
                found: digits.len(),
            });
        }
        let repeated = (1..length).find(|&place| digits[..place].contains(&digits[place]));
        match repeated {
            Some(place) if !self.repeats => Err(CodeError::Repeated {
                digit: digits[place],
                length,
            }),
            _ => Code::from_digits(digits),
        }
    }

    pub fn parse(self, text: &str) -> Result<Code, CodeError> {
        self.code(&digits_of(text)?)
    }

    /// Checks that a code, such as one from a file or a peer, is valid in this codebook.
    pub fn check(self, code: Code) -> Result<Code, CodeError> {
        self.code(code.digits())
    }
}

impl fmt::Display for Codebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.repeats {
            write!(f, "{} digits that may repeat", self.length())
        } else {
            write!(f, "{} different digits", self.length())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_order_as_numbers_and_survive_spelling() {
        let expected = [
            (720, "012", "987"),
            (1000, "000", "999"),
            (5040, "0123", "9876"),
            (10_000, "0000", "9999"),
        ];
        for (book, (count, first, last)) in Codebook::ALL.into_iter().zip(expected) {
            let spelled: Vec<_> = book.codes().iter().map(Code::to_string).collect();
            assert!(book.codes().is_sorted() && spelled.is_sorted_by(|a, b| a < b));
            assert_eq!(spelled.len(), count);
            assert_eq!([&spelled[0], &spelled[count - 1]], [first, last]);
            for (index, text) in spelled.iter().enumerate() {
                assert_eq!(book.index(book.parse(text).unwrap()), index);
            }
        }
    }

    #[test]
    fn bad_text_is_explained() {
        let [three, _, four, _] = Codebook::ALL;
        for (book, text, error) in [
            (three, "12", "a code has 3 digits, not 2"),
            (three, "1234", "a code has 3 digits, not 4"),
            (three, "1x3", "'x' is not a digit"),
            (
                three,
                "121",
                "1 appears twice, and the 3 digits must differ",
            ),
            (four, "123", "a code has 4 digits, not 3"),
            (
                four,
                "1233",
                "3 appears twice, and the 4 digits must differ",
            ),
        ] {
            assert_eq!(book.parse(text).unwrap_err().to_string(), error);
        }
    }
}
