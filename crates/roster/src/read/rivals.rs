//! Checks `beats` across the whole roster: whether it is Tiltyard's field, and whether its names exist.

use std::collections::HashSet;
use std::sync::Arc;

use tiltyard_combat::{FieldValue, Name, Warrior};
use tiltyard_files::tree::Node;

use super::Reader;
use crate::file::RosterFile;
use crate::{Field, intent};

impl Reader<'_> {
    /// Treats `beats` as a game-specific field if it names classes and no warriors.
    pub(super) fn release_foreign_beats(&mut self, files: &mut [Arc<RosterFile>]) {
        let named: HashSet<&str> = self
            .warriors
            .iter()
            .flat_map(|warrior| &warrior.beats)
            .map(Name::as_str)
            .collect();
        if named.is_empty()
            || self
                .warriors
                .iter()
                .any(|warrior| named.contains(warrior.name.as_str()))
        {
            return;
        }
        if !self
            .warriors
            .iter()
            .flat_map(classes)
            .any(|class| named.contains(class))
        {
            return;
        }
        for warrior in &mut self.warriors {
            warrior.beats.clear();
        }
        for file in files.iter_mut().filter_map(Arc::get_mut) {
            file.style.is_foreign[Field::Beats] = true;
            file.style.has_own_fields = true;
            file.style.columns[Field::Beats] = None;
            for placement in &mut file.placements {
                placement.slots[Field::Beats] = None;
            }
        }
    }

    /// Warns of unknown names in the roster's `beats` lists, and of a `beats` that is a single name, not a list.
    pub(super) fn check_rivals(&mut self, files: &[Arc<RosterFile>]) {
        let has_foreign = files.iter().any(|file| file.style.is_foreign[Field::Beats]);
        if !has_foreign && self.warriors.iter().all(|warrior| warrior.beats.is_empty()) {
            return;
        }
        let warriors = std::mem::take(&mut self.warriors);
        let known: HashSet<&str> = warriors
            .iter()
            .map(|warrior| warrior.name.as_str())
            .collect();
        for file in files {
            for (warrior, placement) in warriors[file.warriors()].iter().zip(&file.placements) {
                let Some(slot) = file.slot(placement, Field::Beats).map(Node::inner) else {
                    let entry = file.tree.node(placement.entry).inner();
                    if let Some(lone) = entry.child(Field::Beats.name())
                        && lone
                            .inner()
                            .label()
                            .is_some_and(|name| known.contains(&*name))
                    {
                        let cause =
                            "`beats` is no list here, so it is taken for a field of the game's own";
                        let help = format!("to make it a goal, write [{}]", lone.inner().raw());
                        if self.doubts.has_room()
                            && !self.mapping.fields.contains_key(&Field::Beats)
                        {
                            self.warn_of_field(Field::Beats, lone.problem(cause, help));
                        }
                    }
                    continue;
                };
                let unknown = warrior
                    .beats
                    .iter()
                    .enumerate()
                    .filter(|(_, name)| !known.contains(name.as_str()));
                for (place, name) in unknown {
                    let node = slot.children().nth(place).unwrap_or(slot);
                    self.warnings
                        .add(|| intent::unknown_name(node, "warrior", name.as_str(), &known));
                }
            }
        }
        self.warriors = warriors;
    }
}

/// The text values of a warrior's game-specific fields, any of which may be its class.
fn classes(warrior: &Warrior) -> impl Iterator<Item = &str> {
    warrior.fields.iter().filter_map(|(key, value)| {
        let key = key.to_string().to_lowercase();
        match value {
            FieldValue::Text(text) if !key.contains(Field::Beats.name()) => Some(&**text),
            FieldValue::Group if key != Field::Group.name() => {
                warrior.group.as_ref().map(Name::as_str)
            }
            _ => None,
        }
    })
}
