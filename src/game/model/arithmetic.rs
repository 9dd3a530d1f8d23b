//! Describes a duel's damage calculation and its ending in words.

use tiltyard_combat::{Outcome, Prediction, RuleKind, Rules, Side, Thousandths, Warrior};
use tiltyard_util::wording::counted;

/// Describes one side's damage calculation, and how many hits it needs to win.
pub fn arithmetic(
    warriors: [&Warrior; 2],
    rules: &Rules,
    prediction: &Prediction,
    side: Side,
    room: usize,
) -> String {
    let damage = damage_dealt(warriors, rules, prediction, side, room);
    match prediction.hits_needed_by(side) {
        Some(hits) => format!("{damage}, needs {}", counted(hits.into(), "hit")),
        None => damage,
    }
}

/// Describes one side's damage. The calculation is left out if it is longer than `room` characters.
pub fn damage_dealt(
    warriors: [&Warrior; 2],
    rules: &Rules,
    prediction: &Prediction,
    side: Side,
    room: usize,
) -> String {
    let attacker = warriors[side];
    let target = warriors[side.other()];
    let attack = prediction.attacks[side];
    let rule = rules.rule(RuleKind::Damage);
    let working = Some(rule.filled_in(attacker, target))
        .filter(|working| working.chars().count() <= room && *working != attack.damage.to_string());
    if prediction.hits_needed_by(side).is_none() {
        return match working {
            _ if rule.is_default() => format!(
                "deals nothing: offense {} against defense {}",
                attacker.stats.offense(),
                target.stats.defense()
            ),
            Some(working) => format!("deals nothing: {working} is not above 0"),
            None => "deals nothing".to_owned(),
        };
    }
    let working = working.map(|working| working + " = ").unwrap_or_default();
    let pace = match attack.interval {
        Thousandths::ONE => "a second".to_owned(),
        interval => format!("every {interval} s"),
    };
    format!("deals {working}{} {pace}", attack.damage)
}

/// The ending in a few words.
pub fn ending(warriors: [&Warrior; 2], outcome: Outcome, seconds: u64) -> String {
    match outcome {
        Outcome::Defeat(side) => format!("{} falls at {seconds} s", warriors[side].name),
        Outcome::DoubleKnockout => format!("Both fall at {seconds} s"),
        Outcome::TimeOut => format!("Called off at {seconds} s"),
    }
}
