//! The parts of a warrior that are edited, undone and merged independently.

use std::fmt;

use tiltyard_combat::{FieldKey, Warrior};

use crate::{Field, intent};

pub(super) enum Part<'a> {
    Field(Field),
    /// A game-specific number, such as a speed.
    Number(&'a FieldKey),
}

impl<'a> Part<'a> {
    /// The parts that differ between `old` and `new`, except fixed stats, which are derived from other values.
    pub fn changed(old: &'a Warrior, new: &'a Warrior) -> impl Iterator<Item = Self> {
        let is_worked_out = |field: Field| matches!(field, Field::Stat(stat) if old.fixed.holds(stat) && new.fixed.holds(stat));
        let fields = Field::changed(old, new).filter(move |&field| !is_worked_out(field));
        let numbers = new.fields.numbers_unlike(&old.fields);
        fields
            .map(Self::Field)
            .chain(numbers.map(|(key, _)| Self::Number(key)))
    }

    pub fn differs(&self, one: &Warrior, other: &Warrior) -> bool {
        match self {
            Self::Field(field) => field.differs(one, other),
            Self::Number(key) => one.fields.number(key) != other.fields.number(key),
        }
    }

    pub fn copy(&self, from: &Warrior, to: &mut Warrior) {
        match self {
            Self::Field(field) => field.copy(from, to),
            Self::Number(key) => {
                if let Some(number) = from.fields.number(key) {
                    to.fields.set_number(key, number);
                }
            }
        }
    }

    pub fn shown(&self, warrior: &Warrior) -> String {
        let value = match self {
            Self::Field(field) => intent::as_ron(warrior, *field),
            Self::Number(key) => warrior.fields.number(key).map(|number| number.to_string()),
        };
        value.unwrap_or("none".into())
    }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field(field) => f.write_str(field.name()),
            Self::Number(key) => key.fmt(f),
        }
    }
}
