//! Rewrites one file's text to change, remove and add warriors.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use tiltyard_combat::{Name, Warrior};
use tiltyard_files::edit::{Patch, literal};
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, Source, quoted};
use tiltyard_util::ValueError;

use super::entry::EntryWriter;
use super::field_styles::FieldStyles;
use super::identity::{Identities, NOT_IN_FILE_NAMES, sibling};
use super::tokens::Old;
use super::{Changes, NewWarrior, Rewritten};
use crate::field::ByField;
use crate::file::{EntryTemplate, NameFrom, RosterFile};
use crate::lineage::RosterParents;
use crate::project::NoteEdit;
use crate::{Field, Roster};

/// One warrior as a save leaves it.
pub(super) struct Written<'a> {
    /// The warrior before the save. `None` if it is new.
    pub former: Option<&'a Warrior>,
    pub warrior: &'a Warrior,
    /// The optional fields that its file does not hold.
    pub unheld: Vec<Field>,
    /// False if the file needed a different name, as when names are ids or enum variants.
    pub has_exact_name: bool,
}

impl Written<'_> {
    pub fn note_edit(&self) -> Option<NoteEdit<'_>> {
        (self.former != Some(self.warrior)).then(|| NoteEdit::Keep {
            former_name: self.former.map(|former| &former.name),
            warrior: self.warrior,
            fields: self.unheld.clone(),
        })
    }
}

pub(super) struct FileWriter<'a, 'r> {
    pub roster: &'a Roster,
    index: usize,
    pub file: &'a RosterFile,
    /// The file whose style new values follow: this one, or an older version if this one has no warriors.
    pattern: &'a RosterFile,
    pub field_styles: FieldStyles<'a>,
    /// In a table, each field's column, with those that this save adds.
    pub columns: ByField<Option<usize>>,
    /// The columns that this save adds.
    pub new_columns: Vec<(usize, Field)>,
    /// The keys of the list's entries that are not warriors.
    pub other_keys: HashSet<Cow<'a, str>>,
    /// The parents, whose numbers show how an heir's own are to be written.
    pub parents: &'r RosterParents,
    pub rewritten: &'r mut Rewritten<'a>,
}

impl<'a, 'r> FileWriter<'a, 'r> {
    pub fn new(
        roster: &'a Roster,
        index: usize,
        parents: &'r RosterParents,
        rewritten: &'r mut Rewritten<'a>,
    ) -> Self {
        let file = &*roster.files[index];
        Self {
            roster,
            index,
            file,
            pattern: file,
            field_styles: FieldStyles::of(file),
            columns: file.style.columns,
            new_columns: Vec::new(),
            other_keys: file.other_entries().filter_map(Node::key).collect(),
            parents,
            rewritten,
        }
    }

    pub fn write(&mut self, changes: &'a Changes) -> Result<(), Diagnostic> {
        let file = self.file;
        let added: Vec<&NewWarrior> = changes
            .added
            .iter()
            .filter(|new| new.file == self.index)
            .collect();
        if file.placements.is_empty()
            && let Some(template) = added
                .iter()
                .flat_map(|new| &new.template)
                .find(|template| self.can_copy(template))
        {
            self.pattern = &template.file;
            self.field_styles = FieldStyles::of(&template.file);
        }
        let mut patch = Patch::new(&file.tree);
        self.add_columns(&mut patch, changes, &added);
        let last_kept = file
            .warriors()
            .rfind(|&index| changes.kept[index].is_some());
        let is_in_folder = self
            .roster
            .inputs_of(file)
            .origin
            .path()
            .is_some_and(Path::is_dir);
        let has_own_file = is_in_folder && file.belongs_to_one_warrior();
        let mut added = added.into_iter().peekable();
        let goes_first = |new: &&NewWarrior| new.is_returning && new.after < Some(file.first);
        let mut leading = Vec::new();
        while let Some(new) =
            added.next_if(|new| goes_first(new) && (has_own_file || last_kept.is_some()))
        {
            if has_own_file {
                self.new_file(new)?;
            } else {
                leading.extend(self.unplaced_entry(&mut patch, new)?);
            }
        }
        let mut removed = Vec::new();
        for (index, placement) in file.warriors().zip(&file.placements) {
            let former = &self.roster.warriors[index];
            let Some(warrior) = &changes.kept[index] else {
                removed.push(file.tree.node(placement.entry));
                continue;
            };
            self.insert_before(
                &mut patch,
                file.tree.node(placement.entry),
                &std::mem::take(&mut leading),
            );
            let entry = EntryWriter::new(self, &mut patch, file, placement);
            let written = entry.change(former, warrior)?;
            self.rewritten.warriors.push(written);
            let mut texts = Vec::new();
            while let Some(new) =
                added.next_if(|new| new.after == Some(index) && new.after != last_kept)
            {
                texts.extend(self.unplaced_entry(&mut patch, new)?);
            }
            if !texts.is_empty() {
                self.insert_after(&mut patch, file.tree.node(placement.entry), &texts);
            }
        }
        if has_own_file {
            if removed.is_empty() {
                self.finish(patch);
            }
            return added.try_for_each(|new| self.new_file(new));
        }
        let mut texts = Vec::new();
        for new in added {
            texts.extend(self.unplaced_entry(&mut patch, new)?);
        }
        self.rearrange(&mut patch, &removed, texts)
            .map_err(|fault| file.tree.problem(fault.cause, fault.help))?;
        self.finish(patch);
        Ok(())
    }

    /// Adds the edited file to the result. One with several lists gets the edits to all of them.
    fn finish(&mut self, mut patch: Patch<'a>) {
        let source = &self.file.tree.source;
        if self.roster.is_read_again(self.file) {
            return self.rewritten.early_patches.push(patch);
        }
        for early in self
            .rewritten
            .early_patches
            .iter()
            .filter(|early| early.tree.source.path == source.path)
        {
            patch.include(early);
        }
        self.add_source(source.with_text(patch.finish()));
    }

    fn add_source(&mut self, source: Source) {
        if self.file.holds_heroes() {
            self.rewritten.hero_sources.push(source);
        } else {
            self.rewritten.sources.push(source);
        }
    }

    pub fn identities(&mut self) -> &mut Identities {
        self.rewritten
            .identities
            .get_or_insert_with(|| Identities::of(self.roster))
    }

    pub fn risk(&mut self, node: Node, fault: ValueError) {
        self.rewritten.risks.add(|| node.blame(fault));
    }

    /// Whether a value for `field` goes into this file, for a warrior that has none there yet.
    pub fn takes(&self, field: Field, name: &Name) -> bool {
        let style = &self.pattern.style;
        let field_style = &self.field_styles.fields[field];
        // `target: None` may be of any type, but a group can only be a label of some kind.
        let is_used = field_style.example.is_some()
            || style.columns[field].is_some()
            || (field == Field::Group && field_style.has_none);
        let is_in_project = self
            .roster
            .inputs
            .own_project()
            .is_some_and(|project| project.sets(name, field));
        !is_in_project && style.takes(field, || is_used)
    }

    /// Formats a name for the `beats` of `entry`, with the same type as the existing item `like`.
    pub fn rival(
        &mut self,
        entry: Node,
        like: Option<Node>,
        name: &Name,
    ) -> Result<String, ValueError> {
        let Some(like) = like else {
            return literal::string(entry.tree, name.as_str(), None);
        };
        let is_known = |variant: &str| {
            let mut field_styles = [Field::Beats, Field::Name]
                .into_iter()
                .map(|field| &self.field_styles.fields[field]);
            field_styles.any(|field_style| field_style.variants.contains(variant))
        };
        let token = Old::Value(like.inner()).rewritten(name.as_str(), is_known)?;
        if let Some(risk) = token.risk {
            self.risk(entry, risk);
        }
        Ok(token.text)
    }

    /// Adds a column to a Tiltyard table for each optional field that is now needed.
    fn add_columns(&mut self, patch: &mut Patch, changes: &Changes, added: &[&NewWarrior]) {
        let Some(header) = &self.file.tree.header else {
            return;
        };
        for field in Field::OPTIONAL {
            let kept = self
                .roster
                .warriors
                .iter()
                .zip(&changes.kept)
                .filter_map(|(former, kept)| Some((former, kept.as_ref()?)));
            let mut warriors = kept.chain(added.iter().map(|new| (&new.warrior, &new.warrior)));
            let needs_it = |(former, warrior): (&Warrior, &Warrior)| {
                field.is_set(warrior) && self.takes(field, &former.name)
            };
            if self.columns[field].is_none() && warriors.any(needs_it) {
                let column = header.titles.len() + self.new_columns.len();
                self.columns[field] = Some(column);
                self.new_columns.push((column, field));
            }
        }
        let Some(&(last, _)) = self.new_columns.last() else {
            return;
        };
        let titles: Vec<_> = self
            .new_columns
            .iter()
            .map(|&(column, field)| (column, field.name().to_owned()))
            .collect();
        patch.set_cells(header.span.start, &titles);
        for row in self.file.other_entries() {
            patch.set_cells(row.span().start, &[(last, String::new())]);
        }
    }

    fn template_for(&self, new: &'a NewWarrior) -> Option<Cow<'a, EntryTemplate>> {
        let last = || {
            self.file
                .warriors()
                .last()
                .map(|last| Cow::Owned(self.roster.template(last)))
        };
        new.template
            .as_ref()
            .filter(|template| self.can_copy(template))
            .map(Cow::Borrowed)
            .or_else(last)
    }

    /// Returns a new entry's text to insert, or `None` after writing it over the `null` that its deletion left.
    fn unplaced_entry(
        &mut self,
        patch: &mut Patch,
        new: &'a NewWarrior,
    ) -> Result<Option<String>, Diagnostic> {
        let text = self.new_entry(new)?;
        let Some(slot) = self.vacant_slot(new) else {
            return Ok(Some(text));
        };
        patch.set(slot, &text);
        Ok(None)
    }

    /// Builds the text of a new warrior's entry.
    fn new_entry(&mut self, new: &'a NewWarrior) -> Result<String, Diagnostic> {
        let Some(template) = self.template_for(new) else {
            return self
                .first_entry(&new.warrior)
                .map_err(|fault| self.file.tree.problem(fault.cause, fault.help));
        };
        let patch = self.copy(&template, new)?;
        let comments = if new.is_returning {
            patch.comments_beside(template.entry())
        } else {
            String::new()
        };
        Ok(comments + &patch.copy(template.entry()))
    }

    /// Creates a file for a new warrior, for a game that keeps one file per warrior.
    fn new_file(&mut self, new: &'a NewWarrior) -> Result<(), Diagnostic> {
        let Some(template) = self
            .template_for(new)
            .filter(|template| template.file.belongs_to_one_warrior())
        else {
            return Err(self
                .file
                .tree
                .problem("there is no warrior to copy", "copy a file of the folder"));
        };
        let name = &new.warrior.name;
        let old = &template.file.tree.source;
        let mut source = old.with_text(self.copy(&template, new)?.finish());
        let is_taken = self
            .roster
            .inputs
            .all_files()
            .any(|file| file.path == old.path);
        let has_old_path = new.is_returning
            && !is_taken
            && old.path.parent() == self.file.tree.source.path.parent();
        let own_folder = self.roster.inputs.own_folder(&old.path);
        source.path = match template.placement.name_from {
            NameFrom::FileName if name.as_str().contains(NOT_IN_FILE_NAMES) => {
                let cause = format!(
                    "warriors here are named after their files, and {} cannot be a file's name",
                    quoted(name.as_str())
                );
                return Err(Diagnostic::new(
                    self.roster.origin(),
                    cause,
                    "use letters, digits and spaces",
                ));
            }
            _ if let Some(folder) = own_folder => {
                let folder = match template.placement.name_from {
                    NameFrom::FileName => folder.with_file_name(name.as_str()),
                    _ if new.is_returning && !is_taken => folder.to_owned(),
                    _ => self
                        .identities()
                        .fresh_path(folder, &template.warrior.name, name),
                };
                folder.join(old.path.file_name().unwrap_or_default())
            }
            NameFrom::FileName => sibling(&old.path, name.as_str()),
            _ if has_old_path => old.path.clone(),
            _ => self
                .identities()
                .fresh_path(&old.path, &template.warrior.name, name),
        };
        self.add_source(source);
        Ok(())
    }

    /// The patch that turns the template's text into the new warrior's.
    fn copy<'m>(
        &mut self,
        template: &'m EntryTemplate,
        new: &'a NewWarrior,
    ) -> Result<Patch<'m>, Diagnostic> {
        let mut patch = Patch::new(&template.file.tree);
        let entry = EntryWriter::new(self, &mut patch, &template.file, &template.placement);
        let written = entry.copy(&template.warrior, &new.warrior, new.is_returning)?;
        self.rewritten.warriors.push(written);
        Ok(patch)
    }

    /// Whether the template fits this file. It may come from an older version with a different layout.
    fn can_copy(&self, template: &EntryTemplate) -> bool {
        let layout = |file: &'_ RosterFile| {
            let header = file
                .tree
                .header
                .as_ref()
                .map(|header| (header.delimiter, header.titles.clone()));
            let place = file
                .list
                .as_ref()
                .filter(|list| !list.is_top(&file.tree))
                .map(|list| list.name(&file.tree));
            (file.tree.format, header, place)
        };
        let is_keyed = self
            .file
            .container()
            .is_some_and(|container| container.kind().is_keyed());
        std::ptr::eq(&*template.file, self.file)
            || (layout(&template.file) == layout(self.file)
                && template.entry().key_span().is_some() == is_keyed)
    }
}
