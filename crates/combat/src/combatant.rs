//! A warrior as the rules see it.

use crate::formula::Value;
use crate::{FieldKey, Meaning, Stat, StatBlock, StatValue, Warrior};

/// A warrior with the stats that it fights with. A search or a system of the game may have changed them.
#[derive(Clone, Copy, Debug)]
pub struct Combatant<'a> {
    /// Supplies the name, the dice and the game's own fields.
    pub warrior: &'a Warrior,
    /// Its health here is the starting health.
    pub stats: StatBlock,
}

impl<'a> From<&'a Warrior> for Combatant<'a> {
    fn from(warrior: &'a Warrior) -> Self {
        Self {
            warrior,
            stats: warrior.stats,
        }
    }
}

impl<'a> Combatant<'a> {
    /// The value of a field named in a formula, or `None` if the warrior has no such field.
    pub fn value(self, key: &FieldKey) -> Option<Value<'a>> {
        Some(self.value_of(self.warrior.meaning(key)?))
    }

    pub(crate) fn value_of(self, meaning: Meaning<'a>) -> Value<'a> {
        let stat = match meaning {
            Meaning::Value(value) => return value,
            Meaning::Stat(stat) => stat,
        };
        let mean = self.stats.get(stat);
        match &self.warrior.dice[stat as usize] {
            // Health is never rolled.
            Some(dice) if stat != Stat::Health => Value::Rolled {
                value: StatValue {
                    mean,
                    dice: Some(dice.clone()),
                },
                roll: stat.name().into(),
            },
            _ => Value::Number(mean.get()),
        }
    }
}
