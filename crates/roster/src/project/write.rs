//! Changes to the project file, which keep its comments and layout.

use std::collections::HashMap;
use std::path::Path;

use tiltyard_combat::{Name, Warrior};
use tiltyard_files::edit::{Addition, Patch, literal};
use tiltyard_files::number::ValueError;
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, RawFile};

use super::place::path_entry;
use super::template::{fields_line, mapping_entries};
use super::{Note, Project, RulesAndGoals, Section, Setting};
use crate::{Field, Mapping, intent};

/// How a save changes one warrior's entry in the project file.
pub(crate) enum NoteEdit<'a> {
    Keep {
        /// The name it was last saved under. `None` for a new warrior.
        former_name: Option<&'a Name>,
        warrior: &'a Warrior,
        /// The optional fields that the roster file does not store.
        fields: Vec<Field>,
    },
    Remove(&'a Name),
}

impl NoteEdit<'_> {
    /// Whether there is any value to store in a project file.
    pub fn needs_project(&self) -> bool {
        matches!(self, Self::Keep { warrior, fields, .. } if fields.iter().any(|field| field.is_set(warrior)))
    }
}

impl Project {
    /// The file with `fields` set to `mapping`, and with `roster` added if it was missing.
    pub fn with_mapping(&self, roster: &Path, mapping: &Mapping) -> Result<RawFile, Diagnostic> {
        self.patched(|patch, root| {
            let mut added = Vec::new();
            if root.child("roster").is_none() {
                added.push(field(
                    "roster",
                    literal::ron_string(&path_entry(self.path(), roster)),
                ));
            }
            match root.child("fields") {
                Some(fields) if fields.optional().is_some() => {
                    self.set_fields(patch, fields.inner(), mapping)?
                }
                Some(none) => patch.set(none, &fields_line(mapping)),
                None => added.push(field("fields", fields_line(mapping))),
            }
            patch.rearrange(root, &[], &added)
        })
    }

    fn set_fields(
        &self,
        patch: &mut Patch,
        fields: Node,
        mapping: &Mapping,
    ) -> Result<(), ValueError> {
        let now = mapping_entries(&self.mapping);
        let wanted = mapping_entries(mapping);
        let mut added = Vec::new();
        for (key, value) in wanted.iter().filter(|entry| !now.contains(entry)) {
            match member(fields, key) {
                Some(old) => patch.set(old.inner(), value),
                None => added.push(field(key, value.clone())),
            }
        }
        let unwanted = now
            .iter()
            .filter(|(key, _)| wanted.iter().all(|(other, _)| other != key));
        let removed: Vec<Node> = unwanted
            .filter_map(|(key, _)| member(fields, key))
            .collect();
        patch.rearrange(fields, &removed, &added)
    }

    /// The file with these as its `rules` and `goals`.
    pub(crate) fn with_rules_and_goals(
        &self,
        rules_and_goals: &RulesAndGoals,
    ) -> Result<RawFile, Diagnostic> {
        self.patched(|patch, root| {
            let mut added = Vec::new();
            for section in [Section::Rules, Section::Goals] {
                let mut changed = Setting::of(section)
                    .filter(|setting| setting.differs(&self.rules_and_goals, rules_and_goals))
                    .peekable();
                if changed.peek().is_none() {
                    continue;
                }
                let whole = rules_and_goals.section_since(section, &self.rules_and_goals);
                match root.child(section.name()) {
                    Some(written) if written.optional().is_some() => {
                        set_settings(patch, written.inner(), changed, rules_and_goals)?
                    }
                    Some(none) => patch.set(none, &whole),
                    None => added.push(field(section.name(), whole)),
                }
            }
            patch.rearrange(root, &[], &added)
        })
    }

    /// The file after these edits to its `warriors`.
    pub(crate) fn with_notes(&self, edits: &[NoteEdit]) -> Result<RawFile, Diagnostic> {
        self.patched(|patch, root| {
            // An orphaned note goes to the warrior that takes its name, unless that warrior already has a note.
            let mut unclaimed: HashMap<&Name, &Note> = self.notes.iter().collect();
            let claimed: Vec<Option<&Note>> = edits
                .iter()
                .map(|edit| match edit {
                    NoteEdit::Keep { former_name, .. } => {
                        former_name.and_then(|name| unclaimed.remove(name))
                    }
                    NoteEdit::Remove(name) => unclaimed.remove(name),
                })
                .collect();
            let mut removed = Vec::new();
            let mut added = Vec::new();
            for (edit, note) in edits.iter().zip(claimed) {
                let NoteEdit::Keep {
                    warrior, fields, ..
                } = edit
                else {
                    removed.extend(note.map(|note| self.tree.node(note.node)));
                    continue;
                };
                let stray = unclaimed.remove(&warrior.name);
                if let (Some(_), Some(stray)) = (note, stray) {
                    removed.push(self.tree.node(stray.node));
                }
                match note.or(stray) {
                    Some(note) => removed.extend(self.edit_note(patch, note, warrior, fields)?),
                    None if edit.needs_project() => added.push(new_note(warrior, fields)),
                    None => {}
                }
            }
            self.rearrange_notes(patch, root, &removed, added)
        })
    }

    /// Updates a note. Returns its node, for the caller to remove, if it would be left empty.
    fn edit_note(
        &self,
        patch: &mut Patch,
        note: &Note,
        warrior: &Warrior,
        fields: &[Field],
    ) -> Result<Option<Node<'_>>, ValueError> {
        let node = self.tree.node(note.node);
        let record = node.inner();
        // If a field was cleared in the roster, clear it here too, or this value would take its place.
        let is_changed = |field: &Field| {
            (fields.contains(field) || !field.is_set(warrior))
                && field.differs(&note.values, warrior)
        };
        let mut replaced = Vec::new();
        let mut removed = Vec::new();
        let mut added = Vec::new();
        for changed in Field::OPTIONAL.into_iter().filter(is_changed) {
            match (
                member(record, changed.name()),
                intent::as_ron(warrior, changed),
            ) {
                (Some(old), Some(_))
                    if changed == Field::Beats && old.inner().kind().is_sequence() =>
                {
                    let quoted =
                        |_: Option<Node>, name: &Name| Ok(literal::ron_string(name.as_str()));
                    intent::edit_names(patch, old.inner(), &warrior.beats, quoted)?;
                }
                (Some(old), Some(value)) => replaced.push((old.inner(), value)),
                (Some(old), None) => removed.push(old),
                (None, Some(value)) => {
                    added.push(field(&literal::key(record, changed.name())?, value))
                }
                (None, None) => {}
            }
        }
        if added.is_empty() && !removed.is_empty() && removed.len() == record.children().count() {
            return Ok(Some(node));
        }
        for (old, value) in replaced {
            patch.set(old, &value);
        }
        if note.values.name != warrior.name {
            patch.set_key(node, &literal::ron_string(warrior.name.as_str()));
        }
        patch.rearrange(record, &removed, &added)?;
        Ok(None)
    }

    fn rearrange_notes(
        &self,
        patch: &mut Patch,
        root: Node,
        removed: &[Node],
        added: Vec<String>,
    ) -> Result<(), ValueError> {
        if let Some(notes) = root.child("warriors").and_then(Node::optional) {
            let added: Vec<Addition> = added.into_iter().map(Addition::Item).collect();
            return patch.rearrange(notes, removed, &added);
        }
        if added.is_empty() {
            return Ok(());
        }
        let line_end = self.tree.line_end;
        let lines: String = added
            .iter()
            .map(|note| format!("        {note},{line_end}"))
            .collect();
        let map = format!("{{{line_end}{lines}    }}");
        set_member(patch, root, "warriors", map)
    }

    fn patched(
        &self,
        edit: impl FnOnce(&mut Patch, Node) -> Result<(), ValueError>,
    ) -> Result<RawFile, Diagnostic> {
        self.tree.source.check_savable()?;
        let mut patch = Patch::new(&self.tree);
        if let Some(root) = self.tree.root() {
            edit(&mut patch, root).map_err(|fault| self.tree.problem(fault.cause, fault.help))?;
        }
        Ok(RawFile::from(&self.tree.source.with_text(patch.finish())))
    }
}

fn set_settings(
    patch: &mut Patch,
    section: Node,
    settings: impl Iterator<Item = Setting>,
    rules_and_goals: &RulesAndGoals,
) -> Result<(), ValueError> {
    let mut removed = Vec::new();
    let mut added = Vec::new();
    for setting in settings {
        match (
            member(section, setting.name()),
            setting.as_ron(rules_and_goals),
        ) {
            (Some(old), Some(value)) => patch.set(old.inner(), &value),
            (Some(old), None) => removed.push(old),
            (None, Some(value)) => {
                added.push(field(&literal::key(section, setting.name())?, value))
            }
            (None, None) => {}
        }
    }
    patch.rearrange(section, &removed, &added)
}

/// Sets a member of `record` that is missing or `None`.
fn set_member(patch: &mut Patch, record: Node, key: &str, value: String) -> Result<(), ValueError> {
    match record.child(key) {
        Some(none) => patch.set(none, &value),
        None => patch.rearrange(record, &[], &[field(key, value)])?,
    }
    Ok(())
}

fn field(key: &str, value: String) -> Addition {
    Addition::Field {
        key: key.to_owned(),
        value,
    }
}

/// The member with this key, which for a warrior's field may be in any of its spellings.
fn member<'a>(record: Node<'a>, key: &str) -> Option<Node<'a>> {
    record.children().find(|member| {
        let written = member.key().unwrap_or_default();
        Field::named(&written).map_or(&*written, |field| field.name()) == key
    })
}

fn new_note(warrior: &Warrior, fields: &[Field]) -> String {
    let values: Vec<String> = fields
        .iter()
        .filter_map(|&field| {
            Some(format!(
                "{}: {}",
                field.name(),
                intent::as_ron(warrior, field)?
            ))
        })
        .collect();
    format!(
        "{}: ({})",
        literal::ron_string(warrior.name.as_str()),
        values.join(", ")
    )
}
