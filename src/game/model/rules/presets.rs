//! The damage formulas that games use most.

use tiltyard_combat::{RuleKind, Warrior, number_keys};

pub struct Preset {
    pub label: &'static str,
    pub about: &'static str,
    pub formula: String,
}

/// The preset formulas. The last uses the roster's own dodge and critical fields, if it has them.
pub fn presets(warriors: &[Warrior]) -> [Preset; 6] {
    let preset = |label, about, formula: &str| Preset {
        label,
        about,
        formula: formula.to_owned(),
    };
    let dodge = chance(warriors, "b", &["dodge", "evasion", "evade"]).unwrap_or("0.1".to_owned());
    let critical = chance(warriors, "a", &["crit", "critical"]).unwrap_or("0.2".to_owned());
    [
        preset(
            "Subtraction",
            "Offense minus defense, which is the default",
            RuleKind::Damage.default_text(),
        ),
        preset(
            "At least 1",
            "The same, but no blow is wholly blocked",
            "max(1, a.offense - b.defense)",
        ),
        preset(
            "Percent armour",
            "A defense of 100 halves each blow",
            "a.offense * 100 / (100 + b.defense)",
        ),
        preset(
            "Attack squared",
            "Attack squared over attack plus defense: equal ones halve the blow",
            "a.offense ^ 2 / max(1, a.offense + b.defense)",
        ),
        preset(
            "RPG Maker",
            "The formula of its plain attack",
            "a.offense * 4 - b.defense * 2",
        ),
        preset(
            "Dodge and crits",
            "The average blow, with a chance to miss and a chance to hit twice as hard",
            &format!("max(0, a.offense - b.defense) * (1 - {dodge}) * (1 + {critical})"),
        ),
    ]
}

/// A formula that reads a field such as `dodge` or `dodge_chance` of `owner` (`a` or `b`) as a chance from 0 to 1.
fn chance(warriors: &[Warrior], owner: &str, names: &[&str]) -> Option<String> {
    let key = number_keys(warriors).into_iter().find(|key| {
        let name = key.short().to_lowercase();
        let stem = name
            .trim_end_matches("chance")
            .trim_end_matches("rate")
            .trim_end_matches('_');
        names.contains(&stem)
    })?;
    let values = || warriors.iter().map(|warrior| warrior.fields.number(&key));
    let mut share = key.of(owner);
    if values().any(|value| value.is_none()) {
        share = format!("({share} ?? 0)");
    }
    if values().flatten().any(|value| value > 1.0) {
        share += " / 100";
    }
    Some(share)
}
