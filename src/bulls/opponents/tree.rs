//! The guessing tree that needs the fewest guesses on average.
//!
//! It is stored, since the search takes long enough for a person to notice. `tree.txt` lists the
//! guess for each position with a real choice, depth first in order of [`Clue::slot`].

use std::sync::LazyLock;

use crate::bulls::{Clue, Code};

pub(super) const STORED: &str = include_str!("tree.txt");

pub(super) struct Node {
    pub(super) guess: Code,
    next: Vec<Option<Node>>,
}

impl Node {
    pub(super) fn root() -> &'static Self {
        static ROOT: LazyLock<Node> = LazyLock::new(|| {
            let mut guesses = STORED
                .split_whitespace()
                .filter_map(|word| word.parse().ok());
            Node::grow(&Code::all().collect::<Vec<_>>(), &mut |_| guesses.next())
        });
        &ROOT
    }

    /// Builds the tree for some candidates, asking `choose` wherever more than two are left.
    pub(super) fn grow(
        candidates: &[Code],
        choose: &mut impl FnMut(&[Code]) -> Option<Code>,
    ) -> Self {
        let chosen = if candidates.len() > 2 {
            choose(candidates)
        } else {
            None
        };
        let guess = chosen.unwrap_or(candidates[0]);
        let groups = guess.split(candidates);
        let unsolved = groups[..Clue::SOLVED.slot()].iter();
        let next = unsolved.map(|group| (!group.is_empty()).then(|| Self::grow(group, choose)));
        Self {
            guess,
            next: next.collect(),
        }
    }

    pub(super) fn after(&self, clue: Clue) -> Option<&Self> {
        self.next.get(clue.slot())?.as_ref()
    }
}
