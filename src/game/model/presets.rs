//! The damage formulas that games use most.

use tiltyard_combat::{FieldKey, RuleKind, Stat, Warrior, number_keys};
use tiltyard_util::wording::letters;

const HIT: &[&str] = &["hit", "accuracy", "acc"];
const DODGE: &[&str] = &["dodge", "evasion", "evade", "eva"];
const CRITICAL: &[&str] = &["crit", "critical", "cri"];
const TO_HIT: &[&str] = &["tohit", "attackbonus", "hitbonus", "atkbonus", "bab"];

const ARMOUR_CLASS: &[&str] = &["ac", "armorclass", "armourclass"];

pub const D20: &str = "d20";

/// Whether the field at this path is an armour class, which makes blows miss and does not weaken them.
pub fn is_armour_class(path: &str) -> bool {
    let name: String = letters(&FieldKey::parse(path).short()).collect();
    ARMOUR_CLASS.contains(&name.as_str())
}

pub struct Preset {
    pub label: &'static str,
    pub about: &'static str,
    pub formula: String,
    /// Whether to offer it for a new file: it is a common one, or the roster has the fields that it reads.
    pub fits: bool,
}

/// The preset formulas. Those that roll use the roster's own fields, where it has them.
pub fn presets(warriors: &[Warrior]) -> [Preset; 8] {
    let preset = |label, about, formula: &str| Preset {
        label,
        about,
        formula: formula.to_owned(),
        fits: true,
    };
    let when = |fits: bool, preset: Preset| Preset { fits, ..preset };
    let has_dice = warriors
        .iter()
        .any(|warrior| warrior.stat(Stat::Offense).dice.is_some());
    let fields = Fields {
        warriors,
        keys: number_keys(warriors),
    };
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
        when(
            false,
            preset(
                "Attack squared",
                "Attack squared over attack plus defense: equal ones halve the blow",
                "a.offense ^ 2 / max(1, a.offense + b.defense)",
            ),
        ),
        when(
            false,
            preset(
                "RPG Maker",
                "The formula of its plain attack, without its rolls",
                "a.offense * 4 - b.defense * 2",
            ),
        ),
        when(
            [HIT, DODGE, CRITICAL]
                .iter()
                .any(|names| fields.named(names).is_some()),
            preset(
                "Hits and crits",
                "A chance to miss, and a chance to hit twice as hard",
                &fields.hits_and_crits(),
            ),
        ),
        when(
            has_dice || fields.named(TO_HIT).is_some(),
            preset(
                D20,
                "A d20 plus a bonus must reach the armour class. A 20 rolls the damage twice, and a 1 misses",
                &fields.d20(),
            ),
        ),
        preset(
            "Spread of ±20%",
            "Offense minus defense, give or take a fifth",
            "round((a.offense - b.defense) * between(80, 120) / 100)",
        ),
    ]
}

struct Fields<'a> {
    warriors: &'a [Warrior],
    keys: Vec<FieldKey>,
}

impl Fields<'_> {
    fn hits_and_crits(&self) -> String {
        let hit = self.chance("a", HIT, 1.0);
        let dodge = self.chance("b", DODGE, 0.0);
        let lands = match (hit, dodge) {
            (Some(hit), Some(dodge)) => format!("{hit} * (1 - {dodge})"),
            (Some(hit), None) => hit,
            (None, Some(dodge)) => format!("1 - {dodge}"),
            (None, None) => "0.9".to_owned(),
        };
        let critical = self.chance("a", CRITICAL, 0.0).unwrap_or("0.1".to_owned());
        format!("chance({lands}) ? (a.offense - b.defense) * (chance({critical}) ? 2 : 1) : miss")
    }

    fn d20(&self) -> String {
        let number =
            |owner, names, usual| self.named(names).map(|key| self.read(key, owner, usual));
        let bonus = number("a", TO_HIT, 0.0).unwrap_or("5".to_owned());
        let armour = number("b", ARMOUR_CLASS, 10.0).unwrap_or("b.defense".to_owned());
        format!(
            "let r = 1d20; r == 20 ? a.offense + roll(a.offense) : r > 1 && r + {bonus} >= {armour} ? a.offense : miss"
        )
    }

    /// The first number field with one of these names, alone or with `chance` or `rate` after it.
    fn named(&self, names: &[&str]) -> Option<&FieldKey> {
        self.keys.iter().find(|key| {
            let name: String = letters(&key.short()).collect();
            names.contains(&name.trim_end_matches("chance").trim_end_matches("rate"))
        })
    }

    /// A formula that reads a field of `owner` (`a` or `b`), with `usual` for a warrior that lacks it.
    fn read(&self, key: &FieldKey, owner: &str, usual: f64) -> String {
        if self
            .warriors
            .iter()
            .any(|warrior| warrior.fields.number(key).is_none())
        {
            return format!("({} ?? {usual})", key.of(owner));
        }
        key.of(owner)
    }

    /// A formula that reads such a field as a chance from 0 to 1.
    fn chance(&self, owner: &str, names: &[&str], usual: f64) -> Option<String> {
        let key = self.named(names)?;
        if self
            .warriors
            .iter()
            .any(|warrior| warrior.fields.number(key) > Some(1.0))
        {
            return Some(format!("{} / 100", self.read(key, owner, 100.0 * usual)));
        }
        Some(self.read(key, owner, usual))
    }
}
