//! Recognises entries that take their health from another, so that they are not skipped as items.

use std::borrow::Cow;
use std::collections::HashSet;

use tiltyard_files::tree::Node;

use super::open::Opened;
use crate::Field;
use crate::find::Locator;

/// Keys by which an entry takes the values that it leaves out from another.
const PARENT_KEYS: [&str; 4] = ["extends", "inherits", "parent", "copy-from"];
const ID_KEYS: [&str; 3] = ["id", "name", "abstract"];

#[derive(Default)]
pub(super) struct Heirs<'a> {
    /// The keys, ids and names of the file's entries that have a health. Collected at first need.
    parents: Option<HashSet<Cow<'a, str>>>,
}

impl<'a> Heirs<'a> {
    /// Whether `entry` names a parent that has a health.
    pub fn includes(
        &mut self,
        entry: Node<'a>,
        file: &'a Opened,
        locator: &mut Locator<'a>,
    ) -> bool {
        let Some(parent) = PARENT_KEYS.iter().find_map(|key| label_at(entry, key)) else {
            return false;
        };
        let parents = self.parents.get_or_insert_with(|| {
            let templates = file
                .tables()
                .into_iter()
                .flat_map(|table| table.inner().children());
            let entries = file.entries().chain(templates);
            let with_health = entries.filter(|&entry| locator.look_at(entry).has(Field::HEALTH));
            with_health.flat_map(ids_of).collect()
        });
        parents.contains(&parent)
    }
}

fn ids_of(entry: Node<'_>) -> impl Iterator<Item = Cow<'_, str>> {
    let written = ID_KEYS.iter().filter_map(move |key| label_at(entry, key));
    written.chain(entry.key())
}

fn label_at<'a>(entry: Node<'a>, key: &str) -> Option<Cow<'a, str>> {
    entry.inner().child(key)?.inner().label()
}
