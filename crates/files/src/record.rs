//! Matches a struct's fields to the expected ones, for Tiltyard's own file formats.

use std::collections::HashSet;

use tiltyard_util::ValueError;
use tiltyard_util::wording::near_miss;

use crate::spelling::is_spelled;
use crate::tree::Node;
use crate::{Report, quoted};

/// A field that a struct may have.
#[derive(Clone, Copy)]
pub struct Expected {
    /// The accepted names of the field, with the canonical one first.
    pub spellings: &'static [&'static str],
    pub need: Need,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
    /// Optional and secondary to the file's main purpose, so a duplicate is ignored instead of being an error.
    Extra,
}

/// Collects the errors and warnings found while reading a file.
#[derive(Default)]
pub struct Checker {
    pub errors: Report,
    pub warnings: Report,
    unknown_keys: HashSet<String>,
}

impl Checker {
    /// Returns the value, or reports its error at `node` and returns `None`.
    pub fn accept<T>(&mut self, node: Node, value: Result<T, ValueError>) -> Option<T> {
        value.map_err(|fault| self.refuse(node, fault)).ok()
    }

    pub fn refuse(&mut self, node: Node, fault: ValueError) {
        self.errors.add(|| node.blame(fault));
    }

    /// Finds the node of each expected field. Missing or repeated fields are errors, and unknown ones warnings.
    pub fn sort_fields<'a, const N: usize>(
        &mut self,
        record: Node<'a>,
        expected: &[Expected; N],
    ) -> [Option<Node<'a>>; N] {
        let mut found: [Option<Node>; N] = [None; N];
        let mut unknown = Vec::new();
        for field in record.children() {
            let Some(index) = position(expected, field) else {
                unknown.push(field);
                continue;
            };
            match found[index] {
                None => found[index] = Some(field),
                Some(_) if expected[index].need == Need::Extra => {}
                Some(first) => self.errors.add(|| {
                    let cause = format!(
                        "{} is repeated: it is given as {} and again as {}",
                        expected[index].spellings[0],
                        quoted(&key_of(first)),
                        quoted(&key_of(field))
                    );
                    field.key_problem(cause, "remove one of the two")
                }),
            }
        }
        let absent: Vec<&Expected> = (0..N)
            .filter(|&index| found[index].is_none())
            .map(|index| &expected[index])
            .collect();
        for wanted in absent.iter().filter(|wanted| wanted.need == Need::Required) {
            let name = wanted.spellings[0];
            let cause = format!("the field `{name}` is missing");
            self.errors.add(
                || match unknown.iter().find(|&&field| is_typo_for(field, wanted)) {
                    Some(&typo) => {
                        let key = quoted(&key_of(typo));
                        typo.key_problem(
                            cause,
                            format!("{key} is not a known field: did you mean `{name}`?"),
                        )
                    }
                    None => record.problem(cause, format!("add `{name}: …`")),
                },
            );
        }
        for field in unknown {
            self.warn_of_unknown(field, &absent);
        }
        found
    }

    fn warn_of_unknown(&mut self, field: Node, absent: &[&Expected]) {
        let key = key_of(field);
        if self.unknown_keys.insert(key.to_lowercase()) {
            let meant = absent.iter().find(|wanted| is_typo_for(field, wanted));
            let help = meant.map(|wanted| format!("did you mean `{}`?", wanted.spellings[0]));
            let cause = format!(
                "the unknown field {} is kept, but has no effect",
                quoted(&key)
            );
            self.warnings
                .add(|| field.key_problem(cause, help.unwrap_or_default()));
        }
    }
}

fn key_of(field: Node<'_>) -> std::borrow::Cow<'_, str> {
    field.key().unwrap_or_default()
}

pub fn is_typo_for(field: Node, wanted: &Expected) -> bool {
    near_miss(&key_of(field), wanted.spellings.iter().copied()).is_some()
}

/// The index in `expected` that matches this field's key.
pub fn position(expected: &[Expected], field: Node) -> Option<usize> {
    let key = field.key()?;
    let exact = expected
        .iter()
        .position(|wanted| wanted.spellings.contains(&&*key));
    exact.or_else(|| {
        expected
            .iter()
            .position(|wanted| is_spelled(&key, wanted.spellings))
    })
}
