//! The changes to one warrior's values between two versions of a roster.

use crate::Standings;
use std::fmt;
use tiltyard_combat::{FieldKey, FieldValue, Name, Stat, StatValue, Warrior};
use tiltyard_roster::Field;
use tiltyard_util::wording::{letters, listed};

/// The value of a warrior's field before or after a change.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Number(f64),
    Stat(StatValue),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Number(number) => number.fmt(f),
            Self::Stat(value) => value.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::None => serializer.serialize_none(),
            Self::Number(number) => tiltyard_util::JsonNumber(number).serialize(serializer),
            Self::Stat(ref value) => value.serialize(serializer),
            Self::Text(ref text) => serializer.serialize_str(text),
        }
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct ValueChange {
    /// The warrior's name in the new version.
    pub name: String,
    pub field: String,
    /// The field as the game's own file names it.
    #[serde(skip)]
    pub title: String,
    pub from: Value,
    pub to: Value,
    /// Whether this is a text field that no rule reads, such as a designer's note.
    #[serde(skip)]
    pub is_private: bool,
}

/// One warrior's changes in name, stats, group, counters and the game's own fields.
pub(super) fn value_changes(
    old: &Warrior,
    new: &Warrior,
    standings: &Standings,
) -> Vec<ValueChange> {
    if old == new {
        return Vec::new();
    }
    let text = |name: Option<&Name>| name.map_or(Value::None, |name| Value::Text(name.to_string()));
    let mut values = vec![(
        "name".to_owned(),
        [old, new].map(|warrior| text(Some(&warrior.name))),
    )];
    for stat in Stat::ALL {
        values.push((
            stat.to_string(),
            [old, new].map(|warrior| Value::Stat(warrior.stat(stat))),
        ));
    }
    values.push((
        "group".to_owned(),
        [old, new].map(|warrior| text(warrior.group.as_ref())),
    ));
    let rivals = |warrior: &Warrior| match &warrior.beats[..] {
        [] => Value::None,
        names => Value::Text(listed(names, usize::MAX)),
    };
    values.push((Field::Beats.name().to_owned(), [old, new].map(rivals)));
    // In a table, `beats` is also an ordinary field that rules can read. Do not list it twice.
    let has_rivals = !old.beats.is_empty() || !new.beats.is_empty();
    let is_listed = |key: &FieldKey| has_rivals && Field::named(&key.short()) == Some(Field::Beats);
    let own = |warrior: &Warrior, key: &FieldKey| match warrior.fields.get(key) {
        Some(FieldValue::Number(number) | FieldValue::Fixed(number)) => {
            Some(Value::Number(*number))
        }
        Some(FieldValue::Rolled(value)) => Some(Value::Stat(value.clone())),
        Some(FieldValue::Text(text)) => Some(Value::Text(text.to_string())),
        Some(FieldValue::Stat(_) | FieldValue::Name | FieldValue::Group) => None,
        None => Some(Value::None),
    };
    let dropped = old
        .fields
        .iter()
        .filter(|(key, _)| new.fields.get(key).is_none());
    let mut private_fields = Vec::new();
    for (key, _) in new
        .fields
        .iter()
        .chain(dropped)
        .filter(|(key, _)| !is_listed(key))
    {
        if let (Some(from), Some(to)) = (own(old, key), own(new, key)) {
            let is_text = matches!(from, Value::Text(_)) || matches!(to, Value::Text(_));
            if is_text && !is_read_by_rules(key, standings) {
                private_fields.push(key.to_string());
            }
            values.push((key.to_string(), [from, to]));
        }
    }
    let change = |(field, [from, to]): (String, [Value; 2])| {
        (from != to).then(|| ValueChange {
            name: new.name.to_string(),
            is_private: private_fields.contains(&field),
            title: title(&field, new),
            field,
            from,
            to,
        })
    };
    values.into_iter().filter_map(change).collect()
}

/// The name that a warrior's file has for `field`. Only a stat's may differ.
fn title(field: &str, warrior: &Warrior) -> String {
    let mut fields = warrior.fields.iter();
    let source =
        fields.find(|(_, value)| matches!(value, FieldValue::Stat(stat) if stat.name() == field));
    let name = source.map(|(key, _)| key.short());
    name.filter(|name| name.chars().all(|c| c.is_alphabetic() || c == '_'))
        .unwrap_or(field.to_owned())
}

fn is_read_by_rules(key: &FieldKey, standings: &Standings) -> bool {
    let is_read = |read: &FieldKey| letters(&read.to_string()).eq(letters(&key.to_string()));
    standings.rules.keys().any(is_read)
}
