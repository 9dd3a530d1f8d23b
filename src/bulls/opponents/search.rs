//! The exact search that derives the stored tree: branch and bound with digit symmetry.

use std::collections::{HashMap, HashSet};

use super::tree::{Node, STORED};
use crate::bulls::{Clue, Code};

/// The fewest guesses that could find each of `count` secrets: a guess has 8 answers that miss.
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

/// For each digit, the next smaller one that it can trade places with, leaving the set as it is.
fn twins(candidates: &[Code]) -> [Option<u8>; 10] {
    let interchangeable = |a: u8, b: u8| {
        candidates.iter().all(|code| {
            let swapped = code.digits().map(|d| {
                if d == a {
                    b
                } else if d == b {
                    a
                } else {
                    d
                }
            });
            candidates
                .binary_search(&Code::from_digits(&swapped).unwrap())
                .is_ok()
        })
    };
    std::array::from_fn(|digit| {
        (0..digit as u8)
            .rev()
            .find(|&d| interchangeable(d, digit as u8))
    })
}

#[derive(Default)]
struct Search {
    /// A set's least total and the guess that gives it, or with no guess only a lower bound.
    known: HashMap<Vec<Code>, (u32, Option<Code>)>,
}

impl Search {
    /// The least total of guesses over all candidates, or some number from `bound` up if none is less.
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
            for group in &guess.split(candidates)[..Clue::SOLVED.slot()] {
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

    /// One guess of each kind that tells something, each with a lower bound, lowest first.
    fn promising_guesses(candidates: &[Code]) -> Vec<(u32, Code)> {
        let twins = twins(candidates);
        let mut seen = HashSet::new();
        let mut guesses = Vec::new();
        for guess in Code::all() {
            let digits = guess.digits();
            let in_order = |place: usize| {
                twins[usize::from(digits[place])].is_none_or(|twin| digits[..place].contains(&twin))
            };
            if !(0..3).all(in_order) {
                continue;
            }
            let row = guess.clues();
            let clues: Vec<_> = candidates
                .iter()
                .map(|code| row[code.index()].slot() as u8)
                .collect();
            let mut sizes = [0; Clue::SLOTS];
            for &slot in &clues {
                sizes[usize::from(slot)] += 1;
            }
            if !sizes.contains(&candidates.len()) && seen.insert(clues) {
                let later: u32 = sizes[..Clue::SOLVED.slot()].iter().map(|&n| floor(n)).sum();
                guesses.push((candidates.len() as u32 + later, guess));
            }
        }
        guesses.sort();
        guesses
    }
}

#[test]
fn the_search_derives_the_stored_tree() {
    let all: Vec<_> = Code::all().collect();
    let mut search = Search::default();
    assert_eq!(search.total(&all, u32::MAX), 3575);
    let mut guesses = Vec::new();
    Node::grow(&all, &mut |candidates| {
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
