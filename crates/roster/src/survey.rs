//! What was found and guessed while reading a roster, for the user to review and change.

use std::collections::BTreeMap;

use tiltyard_files::CodePage;
use tiltyard_files::tree::{Header, Kind, Node};

use crate::amount::amount;
use crate::{Field, Mapping};

/// How many entries are sampled for field paths. Later ones seldom add any.
const ENTRIES_SAMPLED: usize = 50;
const MOST_PATHS: usize = 300;
const MOST_ITEMS: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Whether it is RON as Tiltyard itself writes it, with nothing to explain.
    pub is_plain: bool,
    /// The lists or sheets to choose from, each with its number of entries that have a health.
    pub lists: Vec<(String, usize)>,
    pub list: Option<String>,
    /// The paths or headers to choose from, each with a sample value.
    pub paths: Vec<(String, String)>,
    /// What each field was read from, where that is the same for all warriors.
    pub used: BTreeMap<Field, String>,
    pub encoding: Option<CodePage>,
    /// The guesses, as a mapping that would make them explicit.
    pub guesses: Mapping,
    /// Suggested choices that would fix some of the errors.
    pub settling: Mapping,
    /// The fields that nothing was found for, and that only the user can choose.
    pub unanswered: Vec<Field>,
    /// The fields whose chosen source is invalid.
    pub badly_chosen: Vec<Field>,
}

impl Survey {
    /// Whether reading failed because the user must make a choice.
    pub fn needs_choices(&self) -> bool {
        self.settling != Mapping::default() || !self.unanswered.is_empty()
    }

    pub(crate) fn leave_unanswered(&mut self, field: Field) {
        if !self.unanswered.contains(&field) {
            self.unanswered.push(field);
        }
    }

    pub(crate) fn offer_columns<'a>(
        &mut self,
        header: &Header,
        rows: impl Iterator<Item = Node<'a>>,
    ) {
        for label in header.labels().iter().take(MOST_PATHS) {
            self.offer(label.clone(), None);
        }
        for cell in rows.take(ENTRIES_SAMPLED).flat_map(Node::children) {
            if cell.column() < Some(MOST_PATHS)
                && let Some(label) = cell.key()
            {
                self.offer(label.into_owned(), Some(cell));
            }
        }
    }

    pub(crate) fn offer_paths<'a>(&mut self, entries: impl Iterator<Item = Node<'a>>) {
        for entry in entries.take(ENTRIES_SAMPLED) {
            let mut pending = vec![entry];
            while self.paths.len() < MOST_PATHS
                && let Some(node) = pending.pop()
            {
                let value = node.inner();
                let is_amount = amount(value, Default::default()).is_some();
                if node != entry && (is_amount || !value.kind().is_container()) {
                    self.offer(entry.path_to(node).to_string(), Some(value));
                }
                let most = if value.kind().is_keyed() {
                    MOST_PATHS
                } else {
                    MOST_ITEMS
                };
                // Offer only the first record of a nested list, since the rest would bury the warrior's own fields.
                let is_offered = |child: &Node| {
                    value.kind() != Kind::List
                        || child.tag().is_some()
                        || !child.kind().is_container()
                        || value.children().next() == Some(*child)
                };
                let children: Vec<Node> = value.children().take(most).filter(is_offered).collect();
                pending.extend(children.into_iter().rev());
            }
        }
    }

    fn offer(&mut self, path: String, value: Option<Node>) {
        let sample = value
            .and_then(Node::optional)
            .map(|value| value.label().unwrap_or(value.raw().into()));
        let sample: String = sample
            .unwrap_or_default()
            .chars()
            .filter(|c| !c.is_control())
            .take(24)
            .collect();
        match self.paths.iter_mut().find(|(known, _)| *known == path) {
            Some((_, known)) if known.is_empty() => *known = sample,
            Some(_) => {}
            None => self.paths.push((path, sample)),
        }
    }

    /// The paths, formatted as a list for a help text.
    pub(crate) fn path_list(&self) -> String {
        let paths = self
            .paths
            .iter()
            .map(|(path, _)| tiltyard_files::quoted(path));
        tiltyard_util::wording::listed(paths, 30)
    }
}
