//! A game's own types for its units, and the collections that hold them.

use super::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::Debug;
use tiltyard_combat::Name;

/// One of a game's unit types.
pub(super) trait Unit: Serialize + DeserializeOwned + Clone + PartialEq + Debug {
    /// The `number`th of its file. `dice` decides the fields that Tiltyard knows nothing of.
    fn new(number: u32, dice: u8) -> Self;

    /// Takes on what Tiltyard knows of it.
    fn become_like(&mut self, warrior: &Warrior);

    /// Clears the id that a copy gets afresh, and gives it.
    fn take_id(&mut self) -> Option<String> {
        None
    }

    /// The groups that it can have with no new variant, among warriors that have `present`.
    fn can_have_group(_group: &Name, _present: &[Warrior]) -> bool {
        true
    }
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Debug)]
enum Rank {
    Grunt,
    Elite,
}

#[derive(Serialize, Deserialize, Clone, PartialEq, Debug)]
enum Habit {
    Idle,
    Patrol(i32, i32),
    Guard { radius: f32, glyph: char },
    Follow(String),
}

fn habit(dice: u8) -> Habit {
    match dice % 4 {
        0 => Habit::Idle,
        1 => Habit::Patrol(-3, 4),
        2 => Habit::Guard {
            radius: 2.5,
            glyph: ['\'', ')', '"', '#'][usize::from(dice / 4 % 4)],
        },
        _ => Habit::Follow("// \"the\" boss,\n) ]".into()),
    }
}

#[derive(Serialize, Deserialize, Clone, PartialEq, Debug)]
#[serde(deny_unknown_fields)]
pub(super) struct Flat {
    id: u32,
    name: String,
    hp: u32,
    armor: Option<u16>,
    damage: f32,
    attack_speed: f64,
    habit: Habit,
    color: (f32, f32, f32),
    group: Option<String>,
}

impl Unit for Flat {
    fn new(number: u32, dice: u8) -> Self {
        Self {
            id: 10 - number,
            name: String::new(),
            hp: 1,
            armor: None,
            damage: 0.0,
            attack_speed: f64::from(dice) / 8.0,
            habit: habit(dice),
            color: (0.5, 1.0, 0.0),
            group: None,
        }
    }

    fn become_like(&mut self, warrior: &Warrior) {
        self.name = warrior.name.to_string();
        self.hp = warrior.stats.health().to_whole();
        self.armor = Some(warrior.stats.defense().to_whole() as u16);
        self.damage = warrior.stats.offense().to_whole() as f32;
        self.group = warrior.group.as_ref().map(Name::to_string);
    }

    fn take_id(&mut self) -> Option<String> {
        // Where nothing shows that a group may be missing, it is emptied instead.
        self.group.take_if(|group| group.is_empty());
        Some(std::mem::take(&mut self.id).to_string())
    }
}

#[derive(Serialize, Deserialize, Clone, PartialEq, Debug)]
struct Points(u32);

#[derive(Serialize, Deserialize, Clone, PartialEq, Debug)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Combat {
    max_hp: Points,
    hp: Points,
    base_defense: f64,
    attack: Option<Points>,
}

#[derive(Serialize, Deserialize, Clone, PartialEq, Debug)]
#[serde(deny_unknown_fields)]
pub(super) struct Nested {
    name: String,
    slug: String,
    group: Option<Rank>,
    stats: Combat,
    drops: Vec<Item>,
    habits: BTreeMap<String, Habit>,
}

impl Unit for Nested {
    fn new(number: u32, dice: u8) -> Self {
        Self {
            name: String::new(),
            slug: format!("u{number}"),
            group: None,
            stats: Combat {
                max_hp: Points(1),
                hp: Points(1),
                base_defense: 0.0,
                attack: None,
            },
            drops: loot()[..usize::from(dice % 3)].to_vec(),
            habits: (0..dice % 2)
                .map(|_| ("at night".to_owned(), habit(dice / 2)))
                .collect(),
        }
    }

    fn become_like(&mut self, warrior: &Warrior) {
        self.name = warrior.name.to_string();
        self.stats = Combat {
            max_hp: Points(warrior.stats.health().to_whole()),
            hp: Points(warrior.stats.health().to_whole()),
            base_defense: warrior.stats.defense().to_whole().into(),
            attack: Some(Points(warrior.stats.offense().to_whole())),
        };
        self.group = warrior.group.as_ref().map(|group| {
            if group.as_str() == "Elite" {
                Rank::Elite
            } else {
                Rank::Grunt
            }
        });
    }

    fn take_id(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.slug))
    }

    fn can_have_group(group: &Name, present: &[Warrior]) -> bool {
        present
            .iter()
            .any(|warrior| warrior.group.as_ref() == Some(group))
    }
}

/// With no name but its key, no defense, and no room for a group.
#[derive(Serialize, Deserialize, Clone, PartialEq, Debug)]
#[serde(deny_unknown_fields)]
pub(super) struct Bare {
    health: i64,
    attack_strength: u16,
    target: Habit,
    locked: bool,
}

impl Unit for Bare {
    fn new(_: u32, dice: u8) -> Self {
        Self {
            health: 1,
            attack_strength: 0,
            target: [Habit::Idle, habit(2)][usize::from(dice % 2)].clone(),
            locked: dice > 99,
        }
    }

    fn become_like(&mut self, warrior: &Warrior) {
        self.health = warrior.stats.health().to_whole().into();
        self.attack_strength = warrior.stats.offense().to_whole() as u16;
    }
}

#[derive(Serialize, Deserialize, Clone, PartialEq, Debug)]
#[serde(deny_unknown_fields)]
struct Item {
    name: String,
    damage: u8,
}

fn loot() -> Vec<Item> {
    ["Axe", "Bow"]
        .map(|name| Item {
            name: name.into(),
            damage: 3,
        })
        .to_vec()
}

/// How a game's file holds its units.
pub(super) trait Holder<U>: Serialize + DeserializeOwned {
    fn of(units: Vec<(String, U)>) -> Self;

    /// Each unit with its key, if it has one. Whatever else the file holds must be as it was.
    fn units(self) -> Vec<(Option<String>, U)>;
}

impl<U: Unit> Holder<U> for Vec<U> {
    fn of(units: Vec<(String, U)>) -> Self {
        units.into_iter().map(|(_, unit)| unit).collect()
    }

    fn units(self) -> Vec<(Option<String>, U)> {
        self.into_iter().map(|unit| (None, unit)).collect()
    }
}

impl<U: Unit> Holder<U> for BTreeMap<String, U> {
    fn of(units: Vec<(String, U)>) -> Self {
        units.into_iter().collect()
    }

    fn units(self) -> Vec<(Option<String>, U)> {
        self.into_iter()
            .map(|(key, unit)| (Some(key), unit))
            .collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wrapper<H> {
    version: u8,
    units: H,
    loot: Vec<Item>,
}

impl<U, H: Holder<U>> Holder<U> for Wrapper<H> {
    fn of(units: Vec<(String, U)>) -> Self {
        Self {
            version: 2,
            units: H::of(units),
            loot: loot(),
        }
    }

    fn units(self) -> Vec<(Option<String>, U)> {
        assert_eq!((self.version, self.loot), (2, loot()));
        self.units.units()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Newtype<H>(H);

impl<U, H: Holder<U>> Holder<U> for Newtype<H> {
    fn of(units: Vec<(String, U)>) -> Self {
        Self(H::of(units))
    }

    fn units(self) -> Vec<(Option<String>, U)> {
        self.0.units()
    }
}
