//! Paths to fields, such as `stats.hp` or `params[2]`.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    /// A zero-based list index.
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldPath(pub Vec<Step>);

impl FieldPath {
    pub fn of_key(key: impl Into<String>) -> Self {
        Self(vec![Step::Key(key.into())])
    }
}

/// The unquoted name for `key` in a formula, if it has one: `Sp. Atk` becomes `sp_atk`.
fn as_name(key: &str) -> Option<String> {
    let is_name_part = |c: char| c.is_alphanumeric() || c == '_';
    let is_column_number = key
        .strip_prefix('#')
        .is_some_and(|digits| digits.parse::<usize>().is_ok());
    if is_column_number {
        return Some(key.to_owned());
    }
    if !key.starts_with(|c: char| c.is_alphabetic() || c == '_') || matches!(key, "true" | "false")
    {
        return None;
    }
    if key.chars().all(is_name_part) {
        return Some(key.to_owned());
    }
    let words: Vec<&str> = key
        .split([' ', '.', '-', '(', ')'])
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("_").to_lowercase();
    name.chars().all(is_name_part).then_some(name)
}

/// Formats the path in formula syntax.
impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (place, step) in self.0.iter().enumerate() {
            match step {
                Step::Index(index) => write!(f, "[{index}]")?,
                Step::Key(key) => match as_name(key) {
                    Some(name) if place == 0 => f.write_str(&name)?,
                    Some(name) => write!(f, ".{name}")?,
                    None if key.contains('\'') => write!(f, "[\"{key}\"]")?,
                    None => write!(f, "['{key}']")?,
                },
            }
        }
        Ok(())
    }
}
