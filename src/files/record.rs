//! Matches a RON struct's fields to the ones expected, for rosters and sieges alike.

use std::collections::HashSet;

use super::field::is_spelled;
use super::number::Fault;
use super::ron_tree::Node;
use super::{Report, Source, quoted};
use crate::wording::near_miss;

/// A field that a struct may have.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// Our own spelling first.
    pub spellings: &'static [&'static str],
    pub required: bool,
}

/// A key and its value.
pub(super) type Pair<'a> = (Node<'a>, Node<'a>);

/// Gathers what is wrong, and what is odd, over all the files of one reading.
#[derive(Default)]
pub(super) struct Checker {
    pub errors: Report,
    pub warnings: Report,
    unknown_keys: HashSet<String>,
}

impl Checker {
    /// The value, or `None` once its fault is reported at `node`.
    pub fn accept<T>(&mut self, source: &Source, node: Node, value: Result<T, Fault>) -> Option<T> {
        value.map_err(|fault| self.refuse(source, node, fault)).ok()
    }

    pub fn refuse(&mut self, source: &Source, node: Node, fault: Fault) {
        self.errors
            .add(|| source.diagnostic(node.span().start, fault.cause, fault.cure));
    }

    /// The value for each expected field, and the fields that are none of them.
    pub fn sort_fields<'a, const N: usize>(
        &mut self,
        source: &Source,
        record: Node,
        fields: &[Pair<'a>],
        expected: &[Expected; N],
    ) -> ([Option<Node<'a>>; N], Vec<Pair<'a>>) {
        let mut found: [Option<Pair>; N] = [None; N];
        let mut unknown = Vec::new();
        for &(key, value) in fields {
            let Some(index) = position(expected, key.text) else {
                unknown.push((key, value));
                continue;
            };
            match found[index] {
                None => found[index] = Some((key, value)),
                Some((first, _)) => {
                    let name = expected[index].spellings[0];
                    let cause = format!(
                        "{name} is repeated: it is given as {} and again as {}",
                        quoted(first.text),
                        quoted(key.text)
                    );
                    self.refuse(source, key, Fault::new(cause, "remove one of the two"));
                }
            }
        }
        let absent = || {
            expected
                .iter()
                .zip(&found)
                .filter(|(_, found)| found.is_none())
                .map(|(field, _)| field)
        };
        let is_slip_for = |key: Node, field: &Expected| {
            near_miss(key.text, field.spellings.iter().copied()).is_some()
        };
        for field in absent().filter(|field| field.required) {
            let name = field.spellings[0];
            let (at, cure) = match unknown.iter().find(|(key, _)| is_slip_for(*key, field)) {
                Some(&(key, _)) => (
                    key,
                    format!(
                        "{} is not a known field: did you mean `{name}`?",
                        quoted(key.text)
                    ),
                ),
                None => (record, format!("add `{name}: …`")),
            };
            self.refuse(
                source,
                at,
                Fault::new(format!("the field `{name}` is missing"), cure),
            );
        }
        for &(key, _) in &unknown {
            if self.unknown_keys.insert(key.text.to_lowercase()) {
                self.warnings.add(|| {
                    let meant = absent().find(|field| is_slip_for(key, field));
                    let cure = meant.map(|field| format!("did you mean `{}`?", field.spellings[0]));
                    let cause = format!(
                        "the unknown field {} is kept, but has no effect",
                        quoted(key.text)
                    );
                    source.diagnostic(key.span().start, cause, cure.unwrap_or_default())
                });
            }
        }
        (found.map(|pair| pair.map(|(_, value)| value)), unknown)
    }
}

/// Which of the expected fields `key` names.
pub(super) fn position(expected: &[Expected], key: &str) -> Option<usize> {
    let exact = expected
        .iter()
        .position(|field| field.spellings.contains(&key));
    exact.or_else(|| {
        expected
            .iter()
            .position(|field| is_spelled(key, field.spellings))
    })
}
