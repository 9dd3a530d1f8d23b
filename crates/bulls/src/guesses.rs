//! Compares guesses. Of guesses that differ only by interchangeable digits, a solver needs to try just one.

use crate::{Code, Codebook};

/// Groups of interchangeable digits. For each digit, it stores the next smaller digit in the same group.
#[derive(Clone, Copy)]
pub struct AlikeDigits([Option<u8>; 10]);

fn digits_in(codes: &[Code]) -> [bool; 10] {
    let mut seen = [false; 10];
    for &digit in codes.iter().flat_map(Code::digits) {
        seen[usize::from(digit)] = true;
    }
    seen
}

impl AlikeDigits {
    /// Groups the digits for which `are_alike` returns true.
    pub fn by(are_alike: impl Fn(u8, u8) -> bool) -> Self {
        Self(std::array::from_fn(|digit| {
            let digit = digit as u8;
            (0..digit).rev().find(|&smaller| are_alike(smaller, digit))
        }))
    }

    /// Groups the digits that appear in no candidate, and separately those that appear in no `tried` guess.
    /// If the candidates are not equally likely, untried digits are not interchangeable: pass them as `tried` too.
    pub fn after(tried: &[Code], candidates: &[Code]) -> Self {
        let is_tried = digits_in(tried);
        let is_held = digits_in(candidates);
        Self::by(|a, b| {
            let [a, b] = [a, b].map(usize::from);
            is_held[a] == is_held[b] && !(is_held[a] && (is_tried[a] || is_tried[b]))
        })
    }

    /// Whether `guess` is the smallest of the guesses equivalent to it.
    pub fn admits(self, guess: Code) -> bool {
        let digits = guess.digits();
        (0..digits.len()).all(|place| {
            self.0[usize::from(digits[place])]
                .is_none_or(|smaller| digits[..place].contains(&smaller))
        })
    }

    pub fn among(self, codes: &[Code]) -> impl Iterator<Item = Code> {
        codes
            .iter()
            .copied()
            .filter(move |&guess| self.admits(guess))
    }
}

/// The guess with the lowest `cost`, and that cost. Ties go to a candidate, then to the smallest code.
pub fn cheapest_guess(
    book: Codebook,
    tried: &[Code],
    candidates: &[Code],
    cost: impl Fn(Code) -> f32,
) -> (Code, f32) {
    let alike = AlikeDigits::after(tried, candidates);
    let guesses = alike.among(candidates).chain(alike.among(book.codes()));
    guesses
        .map(|guess| (guess, cost(guess)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or((book.nth(0), 0.0))
}

/// How many candidates remain after `guess`, on average. A correct guess counts as 0.
pub fn mean_left(guess: Code, candidates: &[Code]) -> f32 {
    let sizes = guess.split_sizes(candidates);
    sizes.iter().map(|size| size * size).sum::<u32>() as f32 / candidates.len().max(1) as f32
}

/// Whether `guess` narrows the candidates at least as well as the median candidate would.
pub fn is_probe(guess: Code, candidates: &[Code]) -> bool {
    let own = mean_left(guess, candidates);
    let half = candidates.len() / 2;
    let mut better = candidates
        .iter()
        .filter(|&&other| mean_left(other, candidates) < own);
    better.nth(half).is_none()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn leaving_out_alike_guesses_loses_no_way_to_split_the_candidates() {
        for book in &Codebook::ALL[..3] {
            let secret = book.nth(377);
            let mut candidates = book.codes().to_vec();
            let mut tried = Vec::new();
            for guess in [book.nth(15), book.nth(700), book.nth(300)] {
                guess.narrow(guess.clue(secret), &mut candidates);
                tried.push(guess);
                let sizes = |guess: Code| guess.split_sizes(&candidates);
                let all: BTreeSet<_> = book.codes().iter().copied().map(sizes).collect();
                let kept = AlikeDigits::after(&tried, &candidates).among(book.codes());
                assert_eq!(kept.map(sizes).collect::<BTreeSet<_>>(), all);
            }
            let openers = AlikeDigits::after(&[], book.codes()).among(book.codes());
            assert_eq!(openers.count(), if book.repeats { 5 } else { 1 });
        }
    }
}
