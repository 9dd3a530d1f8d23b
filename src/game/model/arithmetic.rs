//! A duel's sums, in words.

use crate::combat::{Duel, Side};
use crate::wording::counted;

/// How one side's damage comes about.
pub fn arithmetic(duel: &Duel, side: Side) -> String {
    let offense = duel.stats(side).offense();
    let defense = duel.stats(side.other()).defense();
    match duel.hits_needed_by(side) {
        Some(hits) => format!(
            "deals {offense} − {defense} = {} a second, needs {}",
            duel.damage_by(side),
            counted(hits.into(), "hit")
        ),
        None => format!("deals nothing: offense {offense} against defense {defense}"),
    }
}
