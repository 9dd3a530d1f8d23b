//! The game's own fields of a warrior, such as a speed or a cost, and how a formula finds one.

use std::fmt;
use std::sync::Arc;

use tiltyard_util::wording::letters;

use crate::formula::{FieldPath, Step, Value};
use crate::{Stat, StatValue, Warrior};

/// RPG Maker's names for the numbers in an enemy's `params`.
pub const RPG_MAKER_PARAMS: [&str; 8] = ["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"];

/// The path that identifies a field. Cheap to clone, so all warriors of a file share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldKey(Arc<Spelling>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Spelling {
    path: FieldPath,
    /// The path in lower case without punctuation, so that `attack_speed` matches `Attack Speed`.
    letters: String,
}

impl FieldKey {
    pub fn new(path: FieldPath) -> Self {
        let letters = letters(&path.to_string()).collect();
        Self(Arc::new(Spelling { path, letters }))
    }

    /// The key that a user means by `text`: a path, or else one name.
    pub fn parse(text: &str) -> Self {
        let path = crate::formula::Formula::parse(text)
            .ok()
            .and_then(|formula| formula.as_path().cloned());
        Self::new(path.unwrap_or_else(|| FieldPath::of_key(text)))
    }

    pub fn path(&self) -> &FieldPath {
        &self.0.path
    }

    /// The path's last key and any indices after it, for labels with no room for the whole path.
    pub fn short(&self) -> String {
        let steps = &self.path().0;
        let last_key = steps.iter().rposition(|step| matches!(step, Step::Key(_)));
        FieldPath(steps[last_key.unwrap_or(0)..].to_vec()).to_string()
    }

    /// The path prefixed with `warrior` (`a` or `b`), as a rule writes it: `a.speed`.
    pub fn of(&self, warrior: &str) -> String {
        let mut path = FieldPath::of_key(warrior);
        path.0.extend_from_slice(&self.path().0);
        path.to_string()
    }
}

impl fmt::Display for FieldKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path().fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldValue {
    /// An editable number.
    Number(f64),
    /// A read-only number: a boolean, a percentage, an id, or a part of dice.
    Fixed(f64),
    /// Dice or a range.
    Rolled(StatValue),
    Text(Arc<str>),
    /// The field that this stat is read from. It always has the stat's current value.
    Stat(Stat),
    Name,
    Group,
}

impl std::hash::Hash for FieldValue {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Number(number) | Self::Fixed(number) => number.to_bits().hash(state),
            Self::Rolled(value) => value.hash(state),
            Self::Text(text) => text.hash(state),
            Self::Stat(stat) => stat.hash(state),
            Self::Name | Self::Group => {}
        }
    }
}

/// Sound because the numbers are always finite, never NaN.
impl Eq for FieldValue {}

/// A warrior's game-specific fields, in file order with the least nested first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GameFields(Option<Arc<[(FieldKey, FieldValue)]>>);

impl FromIterator<(FieldKey, FieldValue)> for GameFields {
    fn from_iter<I: IntoIterator<Item = (FieldKey, FieldValue)>>(fields: I) -> Self {
        let mut fields = fields.into_iter().peekable();
        Self(fields.peek().is_some().then(|| fields.collect()))
    }
}

impl GameFields {
    pub fn iter(&self) -> impl Iterator<Item = &(FieldKey, FieldValue)> {
        self.0.as_deref().unwrap_or_default().iter()
    }

    pub fn get(&self, key: &FieldKey) -> Option<&FieldValue> {
        let (_, value) = self.iter().find(|(own, _)| own == key)?;
        Some(value)
    }

    /// Looks up a field, ignoring case and punctuation. An exact match is preferred.
    pub(crate) fn find(&self, key: &FieldKey) -> Option<&(FieldKey, FieldValue)> {
        let alike = self
            .iter()
            .filter(|(own, _)| own.0.letters == key.0.letters);
        let found = alike.min_by_key(|(own, _)| own != key);
        match &key.path().0[..] {
            // An RPG Maker enemy's fields go by the engine's names, and may be read by their paths too.
            [Step::Key(list), Step::Index(index)] if found.is_none() && list == "params" => {
                let name = RPG_MAKER_PARAMS.get(*index)?;
                self.iter().find(|(own, _)| own.0.letters == *name)
            }
            _ => found,
        }
    }

    /// The editable numeric fields.
    pub fn numbers(&self) -> impl Iterator<Item = (&FieldKey, f64)> {
        self.iter().filter_map(|(key, value)| match value {
            FieldValue::Number(number) => Some((key, *number)),
            _ => None,
        })
    }

    pub fn number(&self, key: &FieldKey) -> Option<f64> {
        match self.get(key)? {
            FieldValue::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn set_number(&mut self, key: &FieldKey, number: f64) {
        self.set(key, FieldValue::Number(number));
    }

    pub fn set(&mut self, key: &FieldKey, new: FieldValue) {
        let mut fields: Vec<_> = self.iter().cloned().collect();
        match fields.iter_mut().find(|(own, _)| own == key) {
            Some((_, value)) => *value = new,
            None => fields.push((key.clone(), new)),
        }
        *self = fields.into_iter().collect();
    }

    /// The editable numbers that are missing from `other` or have a different value there.
    pub fn numbers_unlike<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a FieldKey, f64)> {
        let is_same = self == other;
        let numbers = self.numbers().take_while(move |_| !is_same);
        numbers.filter(|&(key, number)| other.number(key) != Some(number))
    }
}

/// What a field name in a formula refers to: a stat, or a plain value.
pub enum Meaning<'a> {
    Stat(Stat),
    Value(Value<'a>),
}

impl Warrior {
    /// Resolves a name in a rule. Tries the three stats, then the file's fields, then aliases such as `hp`.
    pub fn meaning(&self, key: &FieldKey) -> Option<Meaning<'_>> {
        let stat_where =
            |holds: &dyn Fn(Stat) -> bool| Stat::ALL.into_iter().find(|&stat| holds(stat));
        let written = key.0.letters.as_str();
        if let Some(stat) = stat_where(&|stat| written == stat.name()) {
            return Some(Meaning::Stat(stat));
        }
        if let Some((key, value)) = self.fields.find(key) {
            return self.meaning_of(value, &key.0.letters);
        }
        let is_written = |spelling: &&str| {
            spelling
                .bytes()
                .filter(|&byte| byte != b'_')
                .eq(written.bytes())
        };
        match written {
            "name" => self.meaning_of(&FieldValue::Name, ""),
            "group" => self.meaning_of(&FieldValue::Group, ""),
            _ => stat_where(&|stat| stat.spellings().iter().any(is_written)).map(Meaning::Stat),
        }
    }

    fn meaning_of<'a>(&'a self, value: &'a FieldValue, key: &'a str) -> Option<Meaning<'a>> {
        // Numeric text becomes a number, since a group may be a tier and a name may be an id.
        let label = |text: &'a str| match text.parse::<i32>() {
            Ok(number) if number.to_string() == text => Value::Number(number.into()),
            _ => Value::Text(text.into()),
        };
        Some(Meaning::Value(match value {
            FieldValue::Stat(stat) => return Some(Meaning::Stat(*stat)),
            FieldValue::Number(number) | FieldValue::Fixed(number) => Value::Number(*number),
            FieldValue::Rolled(value) => Value::Rolled {
                value: value.clone(),
                roll: key.into(),
            },
            FieldValue::Text(text) => Value::Text((&**text).into()),
            FieldValue::Name => label(self.name.as_str()),
            FieldValue::Group => label(self.group.as_ref()?.as_str()),
        }))
    }

    /// The value that a rule reads for this field, or `None` if the warrior lacks it.
    pub fn value(&self, key: &FieldKey) -> Option<Value<'_>> {
        crate::Combatant::from(self).value(key)
    }

    /// The editable number that `name` means, with its key as the file has it.
    pub fn number_named(&self, name: &FieldKey) -> Option<(&FieldKey, f64)> {
        match self.fields.find(name) {
            Some((key, FieldValue::Number(number))) => Some((key, *number)),
            Some(_) => None,
            None => self
                .fields
                .numbers()
                .find(|(key, _)| key.short() == name.to_string()),
        }
    }

    /// Resolves a name among the file's own fields only, as formulas for stats do.
    pub(super) fn meaning_in_file(&self, key: &FieldKey) -> Option<Meaning<'_>> {
        let (key, value) = self.fields.find(key)?;
        self.meaning_of(value, &key.0.letters)
    }
}

/// The keys of the editable numeric fields, in file order. Only the first warriors are sampled.
pub fn number_keys(warriors: &[Warrior]) -> Vec<FieldKey> {
    /// How many warriors to look at. Later ones rarely add new fields.
    const SAMPLED: usize = 200;
    let mut seen = std::collections::HashSet::new();
    let numbers = warriors
        .iter()
        .take(SAMPLED)
        .flat_map(|warrior| warrior.fields.numbers());
    numbers
        .filter(|&(key, _)| seen.insert(key))
        .map(|(key, _)| key.clone())
        .collect()
}
