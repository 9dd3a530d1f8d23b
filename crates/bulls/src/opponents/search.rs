//! The exact search that derives the stored tree: branch and bound with digit symmetry.

use std::collections::{HashMap, HashSet};

use super::tree::{Node, STORED};
use crate::guesses::AlikeDigits;
use crate::{Code, Codebook};

const BOOK: Codebook = Codebook::STANDARD;

/// A lower bound on the total guesses to find all of `count` secrets. A wrong guess has 8 possible clues.
fn floor(count: usize) -> u32 {
    let mut left = count;
    let mut width = 1;
    let mut total = 0;
    while left > 0 {
        total += left;
        left = left.saturating_sub(width);
        width *= 8;
    }
    total as u32
}

/// Groups the digits that can be swapped without changing the set of candidates.
fn twins(candidates: &[Code]) -> AlikeDigits {
    AlikeDigits::by(|a, b| {
        let swap = |&digit: &u8| match digit {
            _ if digit == a => b,
            _ if digit == b => a,
            _ => digit,
        };
        candidates.iter().all(|code| {
            let swapped: Vec<_> = code.digits().iter().map(swap).collect();
            candidates
                .binary_search(&BOOK.code(&swapped).unwrap())
                .is_ok()
        })
    })
}

#[derive(Default)]
struct Search {
    /// For each set of candidates, its lowest total and best guess. Without a guess, the total is a lower bound.
    known: HashMap<Vec<Code>, (u32, Option<Code>)>,
}

impl Search {
    /// The lowest total of guesses over all candidates. If that is not below `bound`, returns at least `bound`.
    fn total(&mut self, candidates: &[Code], bound: u32) -> u32 {
        if candidates.len() <= 2 {
            return floor(candidates.len());
        }
        match self.known.get(candidates) {
            Some(&(total, guess)) if guess.is_some() || total >= bound => return total,
            _ => {}
        }
        let mut best = (bound, None);
        for (least, guess) in Self::promising_guesses(candidates) {
            if least >= best.0 {
                break;
            }
            let mut total = least;
            for group in &guess.split(candidates) {
                if total < best.0 {
                    total -= floor(group.len());
                    total += self.total(group, best.0 - total);
                }
            }
            if total < best.0 {
                best = (total, Some(guess));
            }
        }
        self.known.insert(candidates.to_vec(), best);
        best.0
    }

    /// The informative guesses, without equivalent ones, each with a lower bound on its total. Sorted by that bound.
    fn promising_guesses(candidates: &[Code]) -> Vec<(u32, Code)> {
        let mut seen = HashSet::new();
        let mut guesses = Vec::new();
        for guess in twins(candidates).among(BOOK.codes()) {
            let clues: Vec<_> = candidates.iter().map(|&code| guess.clue(code)).collect();
            let sizes = guess.split_sizes(candidates).map(|size| size as usize);
            if !sizes.contains(&candidates.len()) && seen.insert(clues) {
                let later: u32 = sizes.into_iter().map(floor).sum();
                guesses.push((candidates.len() as u32 + later, guess));
            }
        }
        guesses.sort();
        guesses
    }
}

#[test]
fn the_search_derives_the_stored_tree() {
    let all = BOOK.codes();
    let mut search = Search::default();
    assert_eq!(search.total(all, u32::MAX), 3575);
    let mut guesses = Vec::new();
    Node::grow(all, &mut |candidates| {
        let guess = search.known[candidates].1;
        guesses.extend(guess.map(String::from));
        guess
    });
    let derived: String = guesses
        .chunks(20)
        .map(|line| line.join(" ") + "\n")
        .collect();
    assert!(
        STORED.split_whitespace().eq(&guesses),
        "tree.txt should read:\n{derived}"
    );
}
