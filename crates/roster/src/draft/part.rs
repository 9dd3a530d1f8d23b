//! The parts of a warrior that are edited, undone and merged independently.

use std::fmt;

use tiltyard_combat::{FieldKey, Warrior};

use crate::conflict::Mergeable;
use crate::{Field, intent};

pub(crate) enum Part {
    Field(Field),
    /// A game-specific number, such as a speed.
    Number(FieldKey),
    /// Whether it is marked as a hero.
    Hero,
}

impl Part {
    /// The parts that differ between `old` and `new`, except fixed stats, which are derived from other values.
    pub fn changed<'a>(old: &'a Warrior, new: &'a Warrior) -> impl Iterator<Item = Self> {
        let is_worked_out = |field: Field| matches!(field, Field::Stat(stat) if old.fixed.holds(stat) && new.fixed.holds(stat));
        let fields = Field::changed(old, new).filter(move |&field| !is_worked_out(field));
        let numbers = new.fields.numbers_unlike(&old.fields);
        fields
            .map(Self::Field)
            .chain(numbers.map(|(key, _)| Self::Number(key.clone())))
            .chain((old.is_hero != new.is_hero).then_some(Self::Hero))
    }

    pub fn differs(&self, one: &Warrior, other: &Warrior) -> bool {
        match self {
            Self::Field(field) => field.differs(one, other),
            Self::Hero => one.is_hero != other.is_hero,
            Self::Number(key) => one.fields.number(key) != other.fields.number(key),
        }
    }

    pub fn copy(&self, from: &Warrior, to: &mut Warrior) {
        match self {
            Self::Field(field) => field.copy(from, to),
            Self::Hero => to.is_hero = from.is_hero,
            Self::Number(key) => {
                if let Some(number) = from.fields.number(key) {
                    to.fields.set_number(key, number);
                }
            }
        }
    }
}

impl Mergeable for Warrior {
    type Part = Part;

    fn title(&self) -> &str {
        self.name.as_str()
    }

    fn parts_unlike(&self, other: &Self) -> Vec<Part> {
        Part::changed(other, self).collect()
    }

    fn shown(&self, part: &Part) -> String {
        let value = match part {
            Part::Field(field) => intent::as_ron(self, *field),
            Part::Hero => Some(self.is_hero.to_string()),
            Part::Number(key) => self.fields.number(key).map(|number| number.to_string()),
        };
        value.unwrap_or("none".into())
    }

    fn take(&mut self, part: &Part, from: &Self) {
        part.copy(from, self);
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field(field) => f.write_str(field.name()),
            Self::Hero => f.write_str("hero"),
            Self::Number(key) => key.fmt(f),
        }
    }
}
