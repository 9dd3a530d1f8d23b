//! Edits one warrior's entry, or a copy of it.

mod names;
mod stats;

use std::collections::BTreeMap;

use tiltyard_combat::{Name, Stat, Warrior};
use tiltyard_files::edit::{MemberEdit, Patch, literal};
use tiltyard_files::tree::{Format, Kind, Node, NodeId};
use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::ValueError;

use super::field_styles::Example;
use super::file::{FileWriter, Written};
use super::tokens::Old;
use crate::file::{NameFrom, Placement, RosterFile};
use crate::{Field, intent};

/// Edits one entry. `'a` borrows the roster, and `'m` the entry's file, which for a copy may be an older one.
pub(super) struct EntryWriter<'w, 'a, 'r, 'm> {
    pub writer: &'w mut FileWriter<'a, 'r>,
    patch: &'w mut Patch<'m>,
    file: &'m RosterFile,
    placement: &'m Placement,
    pub entry: Node<'m>,
    /// The members to add and remove, by the record that holds them.
    edits: BTreeMap<NodeId, Vec<MemberEdit<'m>>>,
    /// New text for cells that are currently empty, by column.
    filled_cells: Vec<(usize, String)>,
}

impl<'w, 'a, 'r, 'm> EntryWriter<'w, 'a, 'r, 'm> {
    pub fn new(
        writer: &'w mut FileWriter<'a, 'r>,
        patch: &'w mut Patch<'m>,
        file: &'m RosterFile,
        placement: &'m Placement,
    ) -> Self {
        Self {
            writer,
            patch,
            file,
            placement,
            entry: file.tree.node(placement.entry),
            edits: BTreeMap::new(),
            filled_cells: Vec::new(),
        }
    }

    /// Rewrites the entry of `former` to describe `warrior`.
    pub fn change(
        mut self,
        former: &'a Warrior,
        warrior: &'a Warrior,
    ) -> Result<Written<'a>, Diagnostic> {
        let entry = self.entry;
        let at_entry = |fault: ValueError| entry.blame(fault);
        let numbers: Vec<_> = warrior.fields.numbers_unlike(&former.fields).collect();
        for &(key, number) in &numbers {
            self.set_own_number(key.path(), number)?;
        }
        // A formula stat may change only because its inputs did.
        let has_new_inputs = !numbers.is_empty()
            || former
                .feeding
                .stats()
                .any(|stat| Field::Stat(stat).differs(former, warrior));
        let is_forced =
            |&stat: &Stat| !has_new_inputs && Field::Stat(stat).differs(former, warrior);
        if let Some(stat) = former.fixed.stats().find(is_forced) {
            let cause = format!(
                "the {stat} of {} is no plain number in the file, so it cannot be saved",
                quoted(former.name.as_str())
            );
            return Err(entry.problem(cause, "undo that change, and make it in a text editor"));
        }
        if former.name != warrior.name {
            self.rename(warrior.name.as_str()).map_err(at_entry)?;
            self.rename_identifiers(&warrior.name).map_err(at_entry)?;
        }
        let mut unheld = Vec::new();
        if former != warrior {
            unheld = self
                .write_fields(former, warrior, &former.name)
                .map_err(at_entry)?;
        }
        self.finish().map_err(at_entry)?;
        Ok(Written {
            former: Some(former),
            warrior,
            unheld,
            has_exact_name: true,
        })
    }

    /// Rewrites the entry of `template` to describe a new warrior, with a fresh key and id.
    pub fn copy(
        mut self,
        template: &Warrior,
        warrior: &'a Warrior,
        is_returning: bool,
    ) -> Result<Written<'a>, Diagnostic> {
        let entry = self.entry;
        let at_entry = |fault: ValueError| entry.blame(fault);
        let name = self
            .identify(&template.name, &warrior.name)
            .map_err(at_entry)?;
        if !is_returning {
            self.keep_enums_unique(&template.name, &warrior.name)
                .map_err(at_entry)?;
        }
        for (key, number) in warrior.fields.numbers_unlike(&template.fields) {
            if template.fields.number(key).is_some() {
                self.set_own_number(key.path(), number)?;
            }
        }
        let unheld = self
            .write_fields(template, warrior, &warrior.name)
            .map_err(at_entry)?;
        self.finish().map_err(at_entry)?;
        let has_exact_name =
            name == warrior.name.as_str() && self.placement.name_from != NameFrom::Joined;
        Ok(Written {
            former: None,
            warrior,
            unheld,
            has_exact_name,
        })
    }

    /// Writes changed fields, and returns the optional ones not stored here. `listed_as` is the name in the project.
    fn write_fields(
        &mut self,
        old: &Warrior,
        new: &Warrior,
        listed_as: &Name,
    ) -> Result<Vec<Field>, ValueError> {
        for stat in old
            .fixed
            .free_stats()
            .filter(|&stat| Field::Stat(stat).differs(old, new))
        {
            self.set_stat(stat, &old.stat(stat), &new.stat(stat))?;
        }
        let mut unheld = Vec::new();
        for field in Field::OPTIONAL {
            if !self.write_optional(field, old, new, listed_as)? {
                unheld.push(field);
            }
        }
        Ok(unheld)
    }

    fn slot(&self, field: Field) -> Option<Node<'m>> {
        self.file.slot(self.placement, field)
    }

    /// Writes one optional field. Returns whether this file, rather than the project, stores it.
    fn write_optional(
        &mut self,
        field: Field,
        old: &Warrior,
        new: &Warrior,
        listed_as: &Name,
    ) -> Result<bool, ValueError> {
        let slot = self.slot(field);
        let held = slot.filter(|&slot| intent::is_set(field, slot));
        if !field.differs(old, new) {
            return Ok(held.is_some());
        }
        let Some(words) = intent::in_words(new, field) else {
            if let Some(slot) = held {
                self.clear(field, slot);
            }
            return Ok(held.is_some());
        };
        if self.file.style.is_workbook || (held.is_none() && !self.writer.takes(field, listed_as)) {
            return Ok(false);
        }
        let example = self.writer.field_styles.fields[field].example;
        let like = slot
            .and_then(Node::optional)
            .or(example.map(|example| example.slot.inner()));
        let is_split = |name: &&Name| {
            field == Field::Beats
                && self.entry.tree.format == Format::Table
                && name.as_str().contains(';')
        };
        if let Some(name) = new.beats.iter().find(is_split) {
            let cause = format!(
                "{} cannot stand in a beats cell, where a semicolon parts names",
                quoted(name.as_str())
            );
            return Err(ValueError::new(
                cause,
                "rename that warrior, or drop the counter",
            ));
        }
        let list = slot
            .and_then(Node::optional)
            .filter(|list| list.kind().is_sequence());
        let example_item = example.and_then(|example| example.slot.inner().children().next());
        if let (Field::Beats, Some(list)) = (field, list) {
            return self
                .edit_beats(list, example_item, &new.beats)
                .map(|()| true);
        }
        let value = match like {
            Some(like) if field == Field::Group => self.token(Old::Value(like), &words, field)?,
            Some(_) if field == Field::Beats && example_item.is_some() => {
                let names = new
                    .beats
                    .iter()
                    .map(|name| self.writer.rival(self.entry, example_item, name));
                format!("[{}]", names.collect::<Result<Vec<_>, _>>()?.join(", "))
            }
            _ => intent::written(self.entry.tree, new, field, like)?.unwrap_or_default(),
        };
        let column = self.writer.columns[field];
        self.put(slot, example, column, field.name(), value)
    }

    fn edit_beats(
        &mut self,
        list: Node,
        example_item: Option<Node>,
        names: &[Name],
    ) -> Result<(), ValueError> {
        let Self {
            writer,
            patch,
            entry,
            ..
        } = self;
        intent::edit_names(patch, list, names, |like, name| {
            writer.rival(*entry, like.or(example_item), name)
        })
    }

    /// Writes `value` into `slot`, or adds the field the way `example` has it. Returns false if it has no place.
    pub fn put(
        &mut self,
        slot: Option<Node<'m>>,
        example: Option<Example>,
        column: Option<usize>,
        key: &str,
        value: String,
    ) -> Result<bool, ValueError> {
        let slot = slot.map(Node::unlabelled);
        if let Some(old) = slot.and_then(Node::optional) {
            self.patch.set(old, &value);
            return Ok(true);
        }
        if let Some(column) = column {
            self.filled_cells.push((column, value));
            return Ok(true);
        }
        let field_styles = &self.writer.field_styles;
        let value = example.map_or(value.clone(), |example| {
            wrapped_like(example.slot.unlabelled(), &value)
        });
        let needs_some = match slot {
            Some(none) => {
                none.raw() == "None"
                    && !field_styles.has_implicit_some
                    && !value.starts_with("Some")
            }
            None => example.is_none() && field_styles.needs_some,
        };
        let value = if needs_some {
            format!("Some({value})")
        } else {
            value
        };
        if let Some(none) = slot {
            self.patch.set(none, &value);
            return Ok(true);
        }
        let mut path = example
            .map(|example| example.entry.path_to(example.slot))
            .unwrap_or_default();
        path.0.pop();
        let Some(parent) = self
            .entry
            .at(&path)
            .map(Node::inner)
            .filter(|parent| parent.kind().is_keyed())
        else {
            return Ok(false);
        };
        let key = match example.and_then(|example| example.slot.raw_key()) {
            Some(written) => written.to_owned(),
            None => literal::key(parent, key)?,
        };
        self.edits.entry(parent.id).or_default().push(MemberEdit {
            old: None,
            key,
            value: Some(value),
        });
        Ok(true)
    }

    /// Clears a field in a way that the file's other entries show the game accepts.
    fn clear(&mut self, field: Field, slot: Node<'m>) {
        let field_style = &self.writer.field_styles.fields[field];
        let may_be_none = slot.tag() == Some("Some") || field_style.has_none;
        let may_be_absent = field_style.has_gap || !self.file.style.has_own_fields;
        let empty = match (self.entry.tree.format, slot.inner().kind()) {
            (Format::Table, _) => Some((slot, "")),
            (Format::Ron, _) if may_be_none => Some((slot, "None")),
            (Format::Json | Format::Yaml, _) if may_be_none => Some((slot, "null")),
            _ if may_be_absent => None,
            // RON only: in other formats, a string may be an enum variant, which cannot be empty.
            (Format::Ron, Kind::Text) if field == Field::Group => Some((slot.inner(), "\"\"")),
            (_, Kind::List) if matches!(field, Field::Locked | Field::Beats) => {
                Some((slot.inner(), "[]"))
            }
            _ => {
                let cause = format!(
                    "every warrior in this file has a {}, so the game may need one",
                    field.name()
                );
                self.writer.risk(
                    slot,
                    ValueError::new(cause, "the game's code must make it optional"),
                );
                None
            }
        };
        match (empty, self.entry.parent_of(slot)) {
            (Some((node, text)), _) => self.patch.set(node.unlabelled(), text),
            (None, Some(parent)) => self.edits.entry(parent.id).or_default().push(MemberEdit {
                old: Some(slot),
                key: String::new(),
                value: None,
            }),
            (None, None) => {}
        }
    }

    fn finish(&mut self) -> Result<(), ValueError> {
        if let Some(&(last, _)) = self.writer.new_columns.last() {
            self.filled_cells.insert(0, (last, String::new()));
        }
        if !self.filled_cells.is_empty() {
            self.patch
                .set_cells(self.entry.span().start, &self.filled_cells);
        }
        for (record, edits) in std::mem::take(&mut self.edits) {
            self.patch
                .edit_members(self.file.tree.node(record), edits)?;
        }
        Ok(())
    }
}

/// Wraps `value` in the same wrappers as `slot`, such as `Some(Tier(…))`.
fn wrapped_like(slot: Node, value: &str) -> String {
    match slot.wrapped() {
        Some(wrapped) => format!(
            "{}({})",
            slot.tag().unwrap_or_default(),
            wrapped_like(wrapped, value)
        ),
        None => value.to_owned(),
    }
}
