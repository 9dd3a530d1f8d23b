//! The game's own fields of a warrior, such as a speed or a cost, and how a formula finds one.

use std::fmt;
use std::sync::Arc;

use tiltyard_util::wording::letters;

use crate::formula::{FieldPath, Step, Value};
use crate::{Stat, Warrior};

/// A field's path. Warriors of one file share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldKey(Arc<Spelling>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Spelling {
    path: FieldPath,
    /// What is left without case and punctuation, so that `attack_speed` finds `Attack Speed`.
    letters: String,
}

impl FieldKey {
    pub fn new(path: FieldPath) -> Self {
        let letters = letters(&path.to_string()).collect();
        Self(Arc::new(Spelling { path, letters }))
    }

    pub fn path(&self) -> &FieldPath {
        &self.0.path
    }

    /// Its last key and any positions after that, where there is no room for the whole path.
    pub fn short(&self) -> String {
        let steps = &self.path().0;
        let last_key = steps.iter().rposition(|step| matches!(step, Step::Key(_)));
        FieldPath(steps[last_key.unwrap_or(0)..].to_vec()).to_string()
    }

    /// As it follows `a` or `b` in a rule.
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
    /// One that can be edited.
    Number(f64),
    /// One that cannot: the mean of dice or a range, a switch, or an id.
    Fixed(f64),
    Text(Arc<str>),
    /// The field that this stat is read from, which so follows its edits.
    Stat(Stat),
    Name,
    Group,
}

/// Its numbers are finite.
impl Eq for FieldValue {}

/// In the order of the file, the shallow ones first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

    /// An exact spelling beats a loose one.
    fn find(&self, key: &FieldKey) -> Option<&FieldValue> {
        let alike = self
            .iter()
            .filter(|(own, _)| own.0.letters == key.0.letters);
        let (_, value) = alike.min_by_key(|(own, _)| own != key)?;
        Some(value)
    }

    /// Those that can be edited.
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
        let mut fields: Vec<_> = self.iter().cloned().collect();
        match fields.iter_mut().find(|(own, _)| own == key) {
            Some((_, value)) => *value = FieldValue::Number(number),
            None => fields.push((key.clone(), FieldValue::Number(number))),
        }
        *self = fields.into_iter().collect();
    }

    /// Those of its numbers that `other` lacks, or has another value for.
    pub fn numbers_unlike<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a FieldKey, f64)> {
        let is_same = self == other;
        let numbers = self.numbers().take_while(move |_| !is_same);
        numbers.filter(|&(key, number)| other.number(key) != Some(number))
    }
}

/// What a name in a formula stands for.
pub enum Meaning<'a> {
    Stat(Stat),
    Value(Value<'a>),
}

impl Warrior {
    /// For a rule: one of the three stats, else a field of the file, else a stat by another name.
    pub fn meaning(&self, key: &FieldKey) -> Option<Meaning<'_>> {
        let stat_where =
            |holds: &dyn Fn(Stat) -> bool| Stat::ALL.into_iter().find(|&stat| holds(stat));
        let written = key.0.letters.as_str();
        if let Some(stat) = stat_where(&|stat| written == stat.name()) {
            return Some(Meaning::Stat(stat));
        }
        if let Some(value) = self.fields.find(key) {
            return self.meaning_of(value);
        }
        let is_written = |spelling: &&str| {
            spelling
                .bytes()
                .filter(|&byte| byte != b'_')
                .eq(written.bytes())
        };
        match written {
            "name" => self.meaning_of(&FieldValue::Name),
            "group" => self.meaning_of(&FieldValue::Group),
            _ => stat_where(&|stat| stat.spellings().iter().any(is_written)).map(Meaning::Stat),
        }
    }

    fn meaning_of<'a>(&'a self, value: &'a FieldValue) -> Option<Meaning<'a>> {
        // A group may be a tier, and a name an id.
        let label = |text: &'a str| match text.parse::<i32>() {
            Ok(number) if number.to_string() == text => Value::Number(number.into()),
            _ => Value::Text(text.into()),
        };
        Some(Meaning::Value(match value {
            FieldValue::Stat(stat) => return Some(Meaning::Stat(*stat)),
            FieldValue::Number(number) | FieldValue::Fixed(number) => Value::Number(*number),
            FieldValue::Text(text) => Value::Text((&**text).into()),
            FieldValue::Name => label(self.name.as_str()),
            FieldValue::Group => label(self.group.as_ref()?.as_str()),
        }))
    }

    /// What a rule sees.
    pub fn value(&self, key: &FieldKey) -> Option<Value<'_>> {
        crate::Combatant::from(self).value(key)
    }

    /// What the file itself has at this path, as a formula for a stat sees it.
    pub(super) fn meaning_in_file(&self, key: &FieldKey) -> Option<Meaning<'_>> {
        self.meaning_of(self.fields.find(key)?)
    }
}

/// The numbers that the first warriors have and that can be edited, in the order of their file.
pub fn number_keys(warriors: &[Warrior]) -> Vec<FieldKey> {
    /// Later ones seldom have others.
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
