//! The safe mix: a distribution for picking secrets and guesses, against which every secret does about equally well.
//!
//! `safe.txt` has a weight for each of the 720 standard codes, smallest first. `derive.rs` works them out.

use super::odds::Odds;
use crate::{Codebook, Rules, TieBreak};

const STORED: &str = include_str!("safe.txt");

/// The safe mix for `rules`. Other codebooks reuse the standard weights by rank, which is only approximate.
pub(super) fn mix(rules: Rules) -> Odds {
    let book = rules.codebook();
    if rules.dead_heat == TieBreak::Draw {
        return Odds::even(book);
    }
    let weights: Vec<f32> = STORED
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    Odds::from_weights(book, |code| {
        weights[book.index(code) * Codebook::STANDARD.count() / book.count()]
    })
}
