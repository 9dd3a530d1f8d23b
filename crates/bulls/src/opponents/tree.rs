//! The trees of guesses that `LEVEL3` follows.
//!
//! The tree for three different digits needs the fewest possible guesses on average. It is precomputed,
//! since the search takes long enough for a person to notice. `tree.txt` lists the guess for each
//! position with a real choice, depth first in order of [`Clue::slot`]. The other trees look one
//! guess ahead, and are built lazily.

use std::f32::consts::LN_2;
use std::sync::OnceLock;

use crate::guesses::cheapest_guess;
use crate::{Clue, Code, Codebook};

pub(super) const STORED: &str = include_str!("tree.txt");

pub(super) struct Node {
    book: Codebook,
    pub(super) guess: Code,
    /// The guesses on the path from the root, including this node's.
    tried: Vec<Code>,
    groups: [Vec<Code>; Clue::SLOTS],
    next: [OnceLock<Box<Node>>; Clue::SLOTS],
}

/// Larmouth's heuristic for the search effort left after a guess. Lower is better.
fn work_left(guess: Code, candidates: &[Code]) -> f32 {
    let sizes = guess.split_sizes(candidates);
    let may_be_right = (sizes.iter().sum::<u32>() as usize) < candidates.len();
    let work = sizes
        .iter()
        .filter(|&&size| size > 1)
        .map(|&size| size as f32 * (size as f32).ln());
    work.sum::<f32>() - if may_be_right { 2.0 * LN_2 } else { 0.0 }
}

impl Node {
    pub(super) fn root(book: Codebook) -> &'static Self {
        static ROOTS: [OnceLock<Node>; Codebook::ALL.len()] = [const { OnceLock::new() }; _];
        ROOTS[book.ordinal()].get_or_init(|| {
            if book != Codebook::STANDARD {
                return Self::looking_ahead(book, &[], book.codes());
            }
            let mut guesses = STORED
                .split_whitespace()
                .filter_map(|word| word.parse().ok());
            Self::grow(book.codes(), &mut |_| guesses.next())
        })
    }

    fn new(book: Codebook, earlier: &[Code], guess: Code, candidates: &[Code]) -> Self {
        Self {
            book,
            guess,
            tried: [earlier, &[guess]].concat(),
            groups: guess.split(candidates),
            next: Default::default(),
        }
    }

    fn looking_ahead(book: Codebook, earlier: &[Code], candidates: &[Code]) -> Self {
        let guess = match *candidates {
            [first] | [first, _] => first,
            _ => {
                cheapest_guess(book, earlier, candidates, |guess| {
                    work_left(guess, candidates)
                })
                .0
            }
        };
        Self::new(book, earlier, guess, candidates)
    }

    /// Builds the whole tree for the standard codes, calling `choose` wherever more than two candidates are left.
    pub(super) fn grow(
        candidates: &[Code],
        choose: &mut impl FnMut(&[Code]) -> Option<Code>,
    ) -> Self {
        let chosen = if candidates.len() > 2 {
            choose(candidates)
        } else {
            None
        };
        let node = Self::new(
            Codebook::STANDARD,
            &[],
            chosen.unwrap_or(candidates[0]),
            candidates,
        );
        for (group, next) in node.groups.iter().zip(&node.next) {
            if !group.is_empty() {
                next.get_or_init(|| Box::new(Self::grow(group, choose)));
            }
        }
        node
    }

    pub(super) fn after(&self, clue: Clue) -> Option<&Self> {
        let group = Some(&self.groups[clue.slot()]).filter(|group| !group.is_empty())?;
        let grown = || Box::new(Self::looking_ahead(self.book, &self.tried, group));
        Some(self.next[clue.slot()].get_or_init(grown))
    }
}
