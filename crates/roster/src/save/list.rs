//! Inserts and removes entries in a file's list of warriors.

use tiltyard_files::edit::{Addition, Patch};
use tiltyard_files::tree::{Format, Kind, Node};
use tiltyard_util::ValueError;

use super::NewWarrior;
use super::file::FileWriter;
use super::identity::identifiers;
use crate::Roster;
use crate::file::RosterFile;

impl Roster {
    /// Whether a new warrior may be inserted mid-list. False if the game may depend on positions.
    pub(crate) fn takes_insertions(&self, file: usize) -> bool {
        let file = &self.files[file];
        let Some(container) = file.container() else {
            return false;
        };
        let has_room = match container.kind() {
            _ if file.tree.header.is_some() => !has_sums(file),
            Kind::Struct | Kind::Tuple => false,
            // In TOML, a header inserted among plain lines would capture the lines below it.
            Kind::Section => {
                file.entries().all(|entry| entry.raw().starts_with('['))
                    || file.entries().all(|entry| entry.kind() == Kind::Map)
            }
            Kind::Map => true,
            Kind::Sections
                if container.raw().contains(['&', '*']) && file.tree.format == Format::Yaml =>
            {
                false
            }
            _ => {
                !has_lists_beside(container)
                    && file.entries().all(|entry| entry.kind() != Kind::Null)
            }
        };
        has_room && !is_numbered(file)
    }
}

fn is_numbered(file: &RosterFile) -> bool {
    let first = file
        .placements
        .first()
        .map(|first| file.tree.node(first.entry));
    let ids = first.map(identifiers).unwrap_or_default();
    ids.iter()
        .any(|(_, id)| id.label().trim_start_matches('#').parse::<i64>().is_ok())
}

/// Whether the file has other containers, such as waves or shops, that may refer to warriors by index.
fn has_lists_beside(list: Node) -> bool {
    let is_beside =
        |node: Node| !node.holds(list) && !list.holds(node) && node.inner().kind().is_container();
    list.tree
        .root()
        .is_some_and(|root| root.descendants().any(is_beside))
}

/// Whether the table has trailing rows, such as totals, or formulas. Inserting a row could break either.
fn has_sums(table: &RosterFile) -> bool {
    let last_warrior = table.placements.last().map(|last| last.entry);
    let is_formula = |cell: Node| cell.text().is_some_and(|text| text.starts_with('='));
    table.entries().last().map(|row| row.id) != last_warrior
        || table.entries().flat_map(Node::children).any(is_formula)
}

impl FileWriter<'_, '_> {
    /// Inserts entries after `entry`, which must not be the last one kept.
    pub(super) fn insert_after(&self, patch: &mut Patch, entry: Node, added: &[String]) {
        if self.file.tree.header.is_some() {
            patch.add_rows(entry.span().end, added);
        } else if let Some(container) = self.file.container() {
            patch.insert_after(container, entry, added);
        }
    }

    /// Inserts entries before `entry`, the first one kept.
    pub(super) fn insert_before(&self, patch: &mut Patch, entry: Node, added: &[String]) {
        for text in added {
            patch.insert_entry_before(entry, text);
        }
    }

    /// In a list indexed by id, the `null` that a restored warrior left when it was deleted.
    pub(super) fn vacant_slot(&self, new: &NewWarrior) -> Option<Node<'_>> {
        if !new.is_returning {
            return None;
        }
        let template = new.template.as_ref()?;
        let list = self
            .file
            .container()
            .filter(|&list| is_indexed_by_id(list))?;
        let ids = identifiers(template.entry());
        let place = ids.iter().find_map(|(_, id)| id.label().parse().ok())?;
        list.children()
            .nth(place)
            .filter(|slot| slot.kind() == Kind::Null)
    }

    /// Removes entries, and appends others.
    pub(super) fn rearrange(
        &mut self,
        patch: &mut Patch,
        removed: &[Node],
        added: Vec<String>,
    ) -> Result<(), ValueError> {
        if removed.is_empty() && added.is_empty() {
            return Ok(());
        }
        let tree = &self.file.tree;
        if let Some(header) = &tree.header {
            for &row in removed {
                patch.remove_row(row);
            }
            let last = self
                .file
                .placements
                .last()
                .map(|last| tree.node(last.entry).span());
            patch.add_rows(last.unwrap_or(header.span.clone()).end, &added);
            return Ok(());
        }
        let Some(container) = self.file.container() else {
            return self.make_list(patch, !removed.is_empty(), &added);
        };
        if container.kind() == Kind::Struct
            || (container.kind() == Kind::Tuple && removed.len() != added.len())
        {
            let cause = "these warriors are the fields of a struct or the items of an array, so their number is fixed";
            self.risk(
                container,
                ValueError::new(cause, "the game's code must change too"),
            );
        }
        let mut removed = removed;
        if is_indexed_by_id(container) {
            // Closing the gap would give every later warrior another's id.
            for &entry in std::mem::take(&mut removed) {
                patch.set(entry, "null");
            }
        }
        let added: Vec<Addition> = added.into_iter().map(Addition::Item).collect();
        patch.rearrange(container, removed, &added)
    }

    /// Turns a file that is blank, or is one warrior, into a list.
    fn make_list(
        &mut self,
        patch: &mut Patch,
        is_removed: bool,
        added: &[String],
    ) -> Result<(), ValueError> {
        let tree = &self.file.tree;
        let line_end = tree.line_end;
        if matches!(tree.format, Format::Toml | Format::Yaml)
            || (tree.root().is_some() && self.file.list.is_none())
        {
            let help = "add or delete a whole file, with a file manager";
            return Err(ValueError::new(
                "this file has no list of warriors to add to or remove from",
                help,
            ));
        }
        let last_comma = if tree.format == Format::Ron { "," } else { "" };
        let lines = |indent: &str| {
            format!(
                "{line_end}{indent}{}{last_comma}{line_end}",
                added.join(&format!(",{line_end}{indent}"))
            )
        };
        let Some(root) = tree.root() else {
            patch.insert(
                tree.source.text.len(),
                &format!("{line_end}[{}]{line_end}", lines("    ")),
            );
            return Ok(());
        };
        if self.file.is_games_single() {
            let cause = "this file is one warrior, and would become a list";
            self.risk(
                root,
                ValueError::new(
                    cause,
                    "the game's code must change too; or open the whole folder, where each warrior gets a file",
                ),
            );
        }
        match (is_removed, added.is_empty()) {
            (true, true) => patch.replace(root.span(), "[]"),
            (true, false) => patch.replace(root.span(), &format!("[{}]", lines(""))),
            (false, _) => {
                patch.insert(root.span().start, &format!("[{line_end}"));
                patch.insert(root.span().end, &format!(",{}]", lines("")));
            }
        }
        Ok(())
    }
}

/// Whether each entry's id is its index, with `null` in the gaps, as in RPG Maker.
pub(super) fn is_indexed_by_id(list: Node) -> bool {
    let has_id = |(place, entry): (usize, Node)| {
        entry.kind() == Kind::Null
            || identifiers(entry)
                .iter()
                .any(|(_, id)| id.label() == place.to_string())
    };
    let opens_with_null = list
        .children()
        .next()
        .is_some_and(|first| first.raw() == "null");
    list.kind() == Kind::List && opens_with_null && list.children().enumerate().all(has_id)
}
