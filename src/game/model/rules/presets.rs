//! The damage formulas that games use most.

use tiltyard_combat::{FieldKey, RuleKind, Warrior, number_keys};
use tiltyard_util::wording::letters;

pub struct Preset {
    pub label: &'static str,
    pub about: &'static str,
    pub formula: String,
}

/// The preset formulas. Those that roll use the roster's own fields, where it has them.
pub fn presets(warriors: &[Warrior]) -> [Preset; 8] {
    let preset = |label, about, formula: &str| Preset {
        label,
        about,
        formula: formula.to_owned(),
    };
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
        preset(
            "Attack squared",
            "Attack squared over attack plus defense: equal ones halve the blow",
            "a.offense ^ 2 / max(1, a.offense + b.defense)",
        ),
        preset(
            "RPG Maker",
            "The formula of its plain attack, without its rolls",
            "a.offense * 4 - b.defense * 2",
        ),
        preset(
            "Hits and crits",
            "A chance to miss, and a chance to hit twice as hard",
            &fields.hits_and_crits(),
        ),
        preset(
            "d20",
            "A d20 plus a bonus must reach the armour class. A 20 rolls the damage twice, and a 1 misses",
            &fields.d20(),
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
        let hit = self.chance("a", &["hit", "accuracy", "acc"], 1.0);
        let dodge = self.chance("b", &["dodge", "evasion", "evade", "eva"], 0.0);
        let lands = match (hit, dodge) {
            (Some(hit), Some(dodge)) => format!("{hit} * (1 - {dodge})"),
            (Some(hit), None) => hit,
            (None, Some(dodge)) => format!("1 - {dodge}"),
            (None, None) => "0.9".to_owned(),
        };
        let critical = self
            .chance("a", &["crit", "critical", "cri"], 0.0)
            .unwrap_or("0.1".to_owned());
        format!("chance({lands}) ? (a.offense - b.defense) * (chance({critical}) ? 2 : 1) : miss")
    }

    fn d20(&self) -> String {
        let number =
            |owner, names, usual| self.named(names).map(|key| self.read(key, owner, usual));
        let bonus = number(
            "a",
            &["tohit", "attackbonus", "hitbonus", "atkbonus", "bab"],
            0.0,
        )
        .unwrap_or("5".to_owned());
        let armour = number("b", &["ac", "armorclass", "armourclass"], 10.0)
            .unwrap_or("b.defense".to_owned());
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
