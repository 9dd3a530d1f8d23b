//! A warrior together with its current defense and offense.

use crate::formula::Value;
use crate::{FieldKey, Meaning, Stat, Warrior};

/// A warrior with its current defense and offense. A fight may change these, even past a roster's limits.
#[derive(Clone, Copy, Debug)]
pub struct Combatant<'a> {
    /// Supplies the name, the full health and the game's own fields.
    pub warrior: &'a Warrior,
    pub defense: u32,
    pub offense: u32,
}

impl<'a> From<&'a Warrior> for Combatant<'a> {
    fn from(warrior: &'a Warrior) -> Self {
        Self {
            warrior,
            defense: warrior.stats.defense(),
            offense: warrior.stats.offense(),
        }
    }
}

impl<'a> Combatant<'a> {
    /// The value of a field named in a formula, or `None` if the warrior has no such field.
    pub fn value(self, key: &FieldKey) -> Option<Value<'a>> {
        let stat = match self.warrior.meaning(key)? {
            Meaning::Value(value) => return Some(value),
            Meaning::Stat(Stat::Health) => self.warrior.stats.health(),
            Meaning::Stat(Stat::Defense) => self.defense,
            Meaning::Stat(Stat::Offense) => self.offense,
        };
        Some(Value::Number(stat.into()))
    }
}
