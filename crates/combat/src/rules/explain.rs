//! Says what is wrong with a rule, or may be, and shows it with a pair's own numbers.

use std::collections::BTreeMap;

use tiltyard_util::wording::{decimal, letters, listed, near_miss};

use super::rule::Read;
use super::{FormulaKind, Rule, RuleError};
use crate::formula::{FieldPath, FormulaError, Value};
use crate::{Combatant, FieldKey, Stat, Warrior};

impl Rule {
    /// Converts a formula error to a [`RuleError`] that names the warrior or pair that caused it.
    pub(super) fn explained(
        &self,
        error: FormulaError,
        attacker: Combatant,
        target: Combatant,
    ) -> RuleError {
        let read = self.reads.iter().find(|read| read.span == error.span);
        let (cause, help) = match read.map(|read| {
            (
                read,
                read.subject(attacker, target).warrior,
                read.value(attacker, target),
            )
        }) {
            Some((read, warrior, None)) => (
                format!("{} has no field `{}`", warrior.name, read.key),
                format!(
                    "give it one in the roster, or say what stands in for it, as in `({} ?? 1)`",
                    read.path
                ),
            ),
            Some((read, warrior, Some(Value::Text(text)))) => (
                format!(
                    "the {} of {} is {text:?}, which is not a number",
                    read.key, warrior.name
                ),
                match self.kind {
                    FormulaKind::Rule(_) => error.help,
                    FormulaKind::Ladder => "give it a number, or list groups from weakest to strongest, as in `ladder: [\"Militia\", \"Elite\"]`".to_owned(),
                },
            ),
            _ if !self.kind.has_target() => {
                (format!("{} for {}", error.cause, attacker.warrior.name), error.help)
            }
            _ => (
                format!(
                    "{} when {} strikes {}",
                    error.cause, attacker.warrior.name, target.warrior.name
                ),
                error.help,
            ),
        };
        self.error(error.span, cause, help)
    }

    /// Fails if the formula reads a field that no warrior has, unless `??` gives it a fallback.
    pub fn check_names(&self, warriors: &[Warrior]) -> Result<(), RuleError> {
        let is_unknown = |read: &&Read| {
            !self.formula.may_lack(&read.span)
                && warriors
                    .iter()
                    .all(|warrior| warrior.meaning(&read.key).is_none())
        };
        if warriors.is_empty() {
            return Ok(());
        }
        let Some(read) = self.reads.iter().find(is_unknown) else {
            return Ok(());
        };
        let keys = field_keys(warriors);
        let typed = read.key.short();
        let short_names: Vec<String> = keys.iter().map(FieldKey::short).collect();
        let near = near_miss(&typed, short_names.iter().map(String::as_str));
        let help = match short_names
            .iter()
            .position(|name| Some(name.as_str()) == near)
        {
            Some(place) if self.kind == FormulaKind::Ladder => {
                format!("did you mean `{}`?", keys[place])
            }
            Some(place) => format!("did you mean `{}`?", keys[place].of(read.role.letter())),
            None => format!(
                "the fields are {}",
                listed(keys.iter().map(|key| format!("`{key}`")), 20)
            ),
        };
        let cause = format!("no warrior has a field `{}`", read.key);
        Err(self.error(read.span.clone(), cause, help))
    }

    /// Warns of a likely typo in a text comparison. Text must match exactly, so `fly` never equals `"Fly"`.
    pub fn doubt(&self, warriors: &[Warrior]) -> Option<RuleError> {
        let texts = self.formula.texts();
        if texts.is_empty() {
            return None;
        }
        let mut owners = BTreeMap::new();
        for warrior in warriors {
            for read in &self.reads {
                if let Some(Value::Text(value)) = warrior.value(&read.key) {
                    owners.entry(value).or_insert(&warrior.name);
                }
            }
        }
        let untested = || {
            owners
                .iter()
                .filter(|(value, _)| texts.iter().all(|(text, _)| text != value))
        };
        texts.iter().find_map(|(text, span)| {
            let is_unused = !owners.contains_key(*text);
            let is_typo = |value: &str| {
                letters(value).eq(letters(text))
                    || (is_unused && near_miss(text, [value]).is_some())
            };
            let (value, owner) = untested().find(|(value, _)| is_typo(value))?;
            let cause = format!("{owner} has {value:?}, which is not equal to {text:?}");
            Some(self.error(
                span.clone(),
                cause,
                "if they are meant to be one, spell them alike".to_owned(),
            ))
        })
    }

    /// The formula's text with each field name replaced by its value, for display.
    pub fn filled_in(&self, attacker: &Warrior, target: &Warrior) -> String {
        let as_printed = |operators: &str| {
            // Leave operators alone if there are string literals, whose contents must not change.
            if self.text.contains(['"', '\'']) {
                return operators.to_owned();
            }
            operators
                .replace("**", "^")
                .replace('*', "×")
                .replace('-', "−")
        };
        let mut filled = String::new();
        let mut copied = 0;
        for read in &self.reads {
            filled += &as_printed(&self.text[copied..read.span.start]);
            filled += &match read.value(attacker.into(), target.into()) {
                Some(Value::Number(number)) if number < 0.0 => format!("(−{})", decimal(-number)),
                Some(Value::Number(number)) => decimal(number),
                Some(Value::Rolled { value, .. })
                    if value.bonus() == 0 && value.ends().is_none() =>
                {
                    value.to_string()
                }
                Some(Value::Rolled { value, .. }) => format!("({value})"),
                Some(Value::Text(text)) => format!("\"{text}\""),
                None => "none".to_owned(),
            };
            copied = read.span.end;
        }
        filled + &as_printed(&self.text[copied..])
    }
}

/// The fields that a rule can read: the stats, then the other fields found in the first warriors.
pub fn field_keys(warriors: &[Warrior]) -> Vec<FieldKey> {
    const SAMPLED: usize = 200;
    let mut keys = Stat::ALL
        .map(|stat| FieldKey::new(FieldPath::of_key(stat.name())))
        .to_vec();
    let mut seen: std::collections::HashSet<FieldKey> = keys.iter().cloned().collect();
    for (key, _) in warriors
        .iter()
        .take(SAMPLED)
        .flat_map(|warrior| warrior.fields.iter())
    {
        if seen.insert(key.clone()) {
            keys.push(key.clone());
        }
    }
    keys
}
