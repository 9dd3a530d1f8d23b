//! A duel's odds in words.

use tiltyard_combat::{Name, Odds, Outcome, Side};
use tiltyard_util::wording::percent;

/// Each ending that is likely enough to mention, with its chance: `Ogre wins 37.6%`.
pub fn endings(names: [&Name; 2], odds: &Odds) -> Vec<String> {
    const WORTH_MENTION: f64 = 0.0005;
    let mut endings: Vec<String> = Side::BOTH
        .map(|side| format!("{} wins {}", names[side], percent(odds.wins[side], 1)))
        .into();
    for (outcome, words) in [
        (Outcome::DoubleKnockout, "both fall"),
        (Outcome::TimeOut, "time runs out"),
    ] {
        if odds.chance_of(outcome) >= WORTH_MENTION {
            endings.push(format!("{words} {}", percent(odds.chance_of(outcome), 1)));
        }
    }
    endings
}

/// The whole of the odds in a line.
pub fn summary(names: [&Name; 2], odds: &Odds) -> String {
    format!(
        "{}. The median fight takes {} s.",
        endings(names, odds).join(", "),
        odds.seconds
    )
}
