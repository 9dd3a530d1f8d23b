//! Changes to the project file, which keep its comments and layout.

use std::collections::HashMap;
use std::path::Path;

use tiltyard_combat::{Name, Warrior};
use tiltyard_files::edit::{Addition, MemberEdit, Patch, literal};
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, RawFile};
use tiltyard_util::ValueError;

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
            let mut edits = Vec::new();
            if root.child("roster").is_none() {
                let path = literal::ron_string(&path_entry(self.path(), roster));
                edits.push(member_edit(root, "roster", Some(path))?);
            }
            match root.child("fields").and_then(Node::optional) {
                Some(fields) => self.set_fields(patch, fields, mapping)?,
                None => edits.push(member_edit(root, "fields", Some(fields_line(mapping)))?),
            }
            if let Some(heroes) = mapping.of_heroes() {
                edits.push(member_edit(
                    root,
                    "heroes",
                    Some(super::heroes::list_entry(&heroes)),
                )?);
            }
            patch.edit_members(root, edits)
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
        let mut edits = Vec::new();
        for (key, value) in wanted.iter().filter(|entry| !now.contains(entry)) {
            edits.push(member_edit(fields, key, Some(value.clone()))?);
        }
        for (key, _) in &now {
            if wanted.iter().all(|(other, _)| other != key) {
                edits.push(member_edit(fields, key, None)?);
            }
        }
        patch.edit_members(fields, edits)
    }

    /// The file with these as its `rules` and `goals`.
    pub(crate) fn with_rules_and_goals(
        &self,
        rules_and_goals: &RulesAndGoals,
    ) -> Result<RawFile, Diagnostic> {
        self.patched(|patch, root| {
            let mut edits = Vec::new();
            for section in [Section::Rules, Section::Goals] {
                let mut changed = Setting::of(section)
                    .filter(|setting| setting.differs(&self.rules_and_goals, rules_and_goals))
                    .peekable();
                if changed.peek().is_none() {
                    continue;
                }
                let whole = rules_and_goals.section_since(section, &self.rules_and_goals);
                let Some(written) = root.child(section.name()).and_then(Node::optional) else {
                    edits.push(member_edit(root, section.name(), Some(whole))?);
                    continue;
                };
                let edit = |setting: Setting| {
                    member_edit(written, setting.name(), setting.as_ron(rules_and_goals))
                };
                patch.edit_members(written, changed.map(edit).collect::<Result<_, _>>()?)?;
            }
            patch.edit_members(root, edits)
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
        let mut edits = Vec::new();
        for changed in Field::OPTIONAL.into_iter().filter(is_changed) {
            let edit = member_edit(record, changed.name(), intent::as_ron(warrior, changed))?;
            match edit.old.map(Node::inner) {
                Some(list)
                    if changed == Field::Beats
                        && edit.value.is_some()
                        && list.kind().is_sequence() =>
                {
                    let quoted =
                        |_: Option<Node>, name: &Name| Ok(literal::ron_string(name.as_str()));
                    intent::edit_names(patch, list, &warrior.beats, quoted)?;
                }
                _ => edits.push(edit),
            }
        }
        let only_removes = edits.iter().all(|edit| edit.value.is_none());
        let removed = edits.iter().filter(|edit| edit.old.is_some()).count();
        if only_removes && removed > 0 && removed == record.children().count() {
            return Ok(Some(node));
        }
        if note.values.name != warrior.name {
            patch.set_key(node, &literal::ron_string(warrior.name.as_str()));
        }
        patch.edit_members(record, edits)?;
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
        patch.edit_members(root, vec![member_edit(root, "warriors", Some(map))?])
    }

    pub(super) fn patched(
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

/// The edit that gives `record` this value under `key`. A warrior's field may be there in any of its spellings.
pub(super) fn member_edit<'a>(
    record: Node<'a>,
    key: &str,
    value: Option<String>,
) -> Result<MemberEdit<'a>, ValueError> {
    let old = record.children().find(|member| {
        let written = member.key().unwrap_or_default();
        Field::named(&written).map_or(&*written, |field| field.name()) == key
    });
    let key = literal::key(record, key)?;
    Ok(MemberEdit { old, key, value })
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
