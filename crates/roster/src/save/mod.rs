//! Saving: patches the roster's own text, and checks that it reads back before writing anything.

mod copy;
mod entry;
mod field_styles;
mod file;
mod first_entry;
mod heirs;
mod identity;
mod list;
mod own_number;
mod prepared;
mod project_file;
mod references;
mod rewind;
mod risks;
mod sieges;
mod tokens;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use copy::is_folder_name;
pub(crate) use identity::is_id;
pub use prepared::Prepared;
pub(crate) use rewind::{Addition, Rewind};
use tiltyard_combat::{Name, Warrior};
use tiltyard_files::edit::Patch;
use tiltyard_files::{Diagnostic, Expect, RawFile, Report, Source, quoted};

use self::file::{FileWriter, Written};
use self::identity::Identities;
use self::sieges::NameChanges;
use crate::file::{EntryTemplate, RosterFile, Turn};
use crate::lineage::RosterParents;
use crate::project::{Project, RulesAndGoals};
use crate::{Field, Inputs, Mapping, Reading, Roster};

/// The edits that a save should make to a roster.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// For each warrior now in the roster, what it becomes, or `None` to delete it.
    pub kept: Vec<Option<Warrior>>,
    pub(crate) added: Vec<NewWarrior>,
    pub(crate) rules_and_goals: RulesAndGoals,
    pub(crate) rewind: Option<Rewind>,
    /// The siege open alongside this roster. Renames are applied to it wherever it is stored.
    pub open_siege: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct NewWarrior {
    pub warrior: Warrior,
    pub file: usize,
    /// The index of the saved warrior it follows. If not in this file, it goes last, or first if restored.
    pub after: Option<usize>,
    /// The entry to copy. `None` means that of the file's last warrior.
    pub template: Option<EntryTemplate>,
    /// Whether it is a restored warrior, whose template is its own former entry.
    pub is_returning: bool,
}

impl Changes {
    /// Adds `warrior` as a copy of the one at `like`. Returns its index, assuming no other additions or deletions.
    pub fn add(&mut self, roster: &Roster, warrior: Warrior, like: usize) -> usize {
        let file = roster.file_of(like);
        let after = if roster.takes_insertions(file) {
            like
        } else {
            roster.files[file].warriors().end - 1
        };
        self.added.push(NewWarrior {
            warrior,
            file,
            after: Some(after),
            template: Some(roster.template(like)),
            is_returning: false,
        });
        after + 1
    }

    /// Deletes the warrior at `index`, and removes it from the others' `beats`.
    pub fn remove(&mut self, index: usize) {
        let Some(removed) = self.kept[index].take() else {
            return;
        };
        for warrior in self.kept.iter_mut().flatten() {
            warrior.beats.retain(|rival| *rival != removed.name);
        }
    }
}

/// A roster with the changes made in its text.
struct Edited {
    roster: Roster,
    risks: Report,
    /// Each warrior's name in the draft, which may differ from the name written to its file.
    draft_names: Vec<Name>,
}

/// The roster's files after some changes.
#[derive(Default)]
struct Rewritten<'a> {
    sources: Vec<Source>,
    /// The heroes' own files.
    hero_sources: Vec<Source>,
    /// The edits to lists whose file comes again later, for another list.
    early_patches: Vec<Patch<'a>>,
    /// The ids in use, collected when the first new warrior needs them.
    identities: Option<Identities>,
    /// The warriors, in the order that they will be read back.
    warriors: Vec<Written<'a>>,
    risks: Report,
}

impl Roster {
    /// A set of changes that changes nothing, as a starting point for edits.
    pub fn changes(&self) -> Changes {
        Changes {
            kept: self.warriors.iter().cloned().map(Some).collect(),
            rules_and_goals: self.rules_and_goals(),
            ..Changes::default()
        }
    }

    pub fn is_workbook(&self) -> bool {
        self.files.iter().any(|file| file.style.is_workbook)
    }

    /// Fails if the roster cannot be saved in place, because it has no file or is a workbook.
    pub fn check_writable(&self) -> Result<(), Diagnostic> {
        if self.origin().path().is_none() {
            let help = "run `tiltyard init` to get a copy in assets/warriors, or name a roster with --roster";
            return Err(Diagnostic::new(
                "",
                "the built-in roster cannot be changed",
                help,
            ));
        }
        if self.is_workbook() {
            let help = "make the change in the spreadsheet program, or save the sheet as CSV, which can be edited";
            return Err(Diagnostic::new(
                self.origin(),
                "a workbook is read-only",
                help,
            ));
        }
        Ok(())
    }

    pub fn prepare(&self, changes: &Changes) -> Result<Prepared, Report> {
        if self.origin().path().is_none() {
            self.check_writable()?;
        }
        let rewound = changes
            .rewind
            .as_ref()
            .and_then(|rewind| self.rewound(rewind, changes));
        let mut edited = match rewound {
            Some(edited) => edited,
            None => self.edited(changes)?,
        };
        let names = self.name_changes(changes, &edited);
        let Edited { roster, risks, .. } = &mut edited;
        self.find_dependents(changes, risks);
        self.pin_list(roster, risks)?;

        let mut former: HashMap<&Path, &RawFile> = self
            .inputs
            .all_files()
            .map(|file| (file.path.as_path(), file))
            .collect();
        let mut writes = Vec::new();
        for file in roster.inputs.all_files() {
            writes.extend(write_of(file, former.remove(file.path.as_path())));
        }
        for source in self.files.iter().map(|file| &file.tree.source) {
            if let Err(refusal) = source.check_savable()
                && writes.iter().any(|(file, _)| file.path == source.path)
            {
                return Err(refusal.into());
            }
        }
        if let Some(project) = &roster.inputs.project {
            let old = self.inputs.project.as_deref().map(Project::raw);
            writes.extend(write_of(&project.raw(), old.as_ref()));
        }
        if changes.rules_and_goals != self.rules_and_goals()
            && let Some(project) = self.inputs.assumed_project()
        {
            risks.add(|| self.other_games_project(project));
        }
        writes.extend(self.follow_in_sieges(&names, changes.open_siege.as_deref(), risks)?);
        Ok(Prepared {
            roster: edited.roster,
            risks: edited.risks,
            writes,
            removals: former.into_values().cloned().collect(),
            read_from: self.inputs.clone(),
        })
    }

    fn other_games_project(&self, project: &Project) -> Diagnostic {
        let own_roster = project.roster_path().unwrap_or_default();
        Diagnostic::new(
            project.path().display(),
            format!(
                "this project is about {}, and its rules and goals would be replaced by those of {}",
                own_roster.display(),
                self.origin()
            ),
            "save only if the two are the same game",
        )
    }

    fn name_changes(&self, changes: &Changes, edited: &Edited) -> NameChanges {
        let saved_names = edited.roster.warriors.iter().map(|warrior| &warrior.name);
        let saved_as: HashMap<&Name, &Name> = edited.draft_names.iter().zip(saved_names).collect();
        let added: HashSet<&Name> = changes.added.iter().map(|new| &new.warrior.name).collect();
        let mut names = NameChanges::default();
        for (former, kept) in self.warriors.iter().zip(&changes.kept) {
            match kept.as_ref().and_then(|kept| saved_as.get(&kept.name)) {
                Some(&name) if *name != former.name => {
                    names.renamed.insert(former.name.clone(), name.clone());
                }
                None if !added.contains(&former.name) => {
                    names.removed.insert(former.name.clone());
                }
                _ => {}
            }
        }
        names
    }

    /// Records the list in the project if, after deletions, another list would be mistaken for it on the next read.
    fn pin_list(&self, edited: &mut Self, risks: &mut Report) -> Result<(), Report> {
        let own_mapping = edited
            .inputs
            .own_project()
            .map(|project| project.mapping.clone());
        let own_mapping = own_mapping.unwrap_or_default();
        // Joined lists came from a question, which is asked again next time.
        if own_mapping.list.is_some() || !self.inputs.mapping().more_lists.is_empty() {
            return Ok(());
        }
        let Some(list) = self.survey.list.as_ref() else {
            return Ok(());
        };
        let count_in = |roster: &Self, list: &str| {
            let found = roster.survey.lists.iter().find(|(name, _)| name == list);
            found.map_or(0, |&(_, count)| count)
        };
        let left = count_in(edited, list);
        let is_rival = |(name, count): &&(String, usize)| name != list && *count >= left.max(1);
        let rival = edited.survey.lists.iter().find(is_rival);
        if left >= count_in(self, list) {
            return Ok(());
        }
        let Some((rival, _)) = rival else {
            return Ok(());
        };
        let roster = self.origin().path().unwrap_or(".".as_ref());
        let mapping = Mapping {
            list: Some(list.clone()),
            ..own_mapping
        };
        let project = match edited.inputs.own_project() {
            Some(project) => project.with_mapping(roster, &mapping),
            None => self.new_project_with(&mapping.over(&self.found_mapping())),
        };
        let has_list = |file: &Arc<RosterFile>| {
            file.turn != Turn::Last
                || file
                    .list
                    .as_ref()
                    .is_none_or(|own| own.name(&file.tree) == *list)
        };
        match project {
            Ok(file) if edited.files.iter().all(has_list) => {
                edited.inputs.project = Some(Arc::new(Project::parse(&file)?));
                edited.inputs.is_described = true;
            }
            _ => {
                let cause = format!(
                    "the list {} would be taken for the warriors next time",
                    quoted(rival)
                );
                let help = format!("give this roster a project with `fields: (list: {list:?})`");
                risks.add(|| Diagnostic::new(self.origin(), cause, help));
            }
        }
        Ok(())
    }

    /// Makes the changes in this roster's text, and checks that they read back.
    fn edited(&self, changes: &Changes) -> Result<Edited, Report> {
        let Rewritten {
            sources,
            hero_sources,
            warriors,
            mut risks,
            ..
        } = self.rewritten(changes)?;
        if sources.is_empty() || (hero_sources.is_empty() && !self.inputs.hero_files.is_empty()) {
            return Err(Diagnostic::new(
                self.origin(),
                "the folder's last file would be deleted",
                "keep one warrior",
            )
            .into());
        }
        let former: HashMap<_, _> = self
            .files
            .iter()
            .filter(|file| !self.is_read_again(file))
            .zip(self.inputs.all_files())
            .map(|(file, raw)| (&raw.path, (&file.tree.source, raw)))
            .collect();
        // Reuse the bytes of unchanged files, since a workbook cannot be rebuilt from its text.
        let bytes_of = |source: Source| match former.get(&source.path) {
            Some(&(old, raw)) if *old == source => raw.clone(),
            _ => RawFile::from(&source),
        };
        let mut inputs = Inputs {
            files: Arc::new(sources.into_iter().map(bytes_of).collect()),
            hero_files: Arc::new(hero_sources.into_iter().map(bytes_of).collect()),
            ..self.inputs.clone()
        };
        if self.is_workbook() && !inputs.all_files().eq(self.inputs.all_files()) {
            self.check_writable()?;
        }
        if let Some(file) = self.project_after(changes, &warriors)? {
            inputs.is_described |= inputs.project.is_none();
            inputs.project = Some(Arc::new(Project::parse(&file)?));
        }
        let roster = self.read_back(inputs)?;
        self.verify(&roster, &warriors)?;
        roster.find_followers(&warriors, &mut risks);
        Ok(Edited {
            roster,
            risks,
            draft_names: warriors
                .iter()
                .map(|written| written.warrior.name.clone())
                .collect(),
        })
    }

    fn rewritten<'a>(&'a self, changes: &'a Changes) -> Result<Rewritten<'a>, Diagnostic> {
        let removed = (0..changes.kept.len()).filter(|&index| changes.kept[index].is_none());
        let grown = changes.added.iter().map(|new| new.file);
        for file in removed.map(|index| self.file_of(index)).chain(grown) {
            self.check_resizable(file)?;
        }
        let parents = RosterParents::new(&self.inputs);
        self.check_parents_stay(changes, &parents)?;
        let mut rewritten = Rewritten::default();
        for index in 0..self.files.len() {
            FileWriter::new(self, index, &parents, &mut rewritten).write(changes)?;
        }
        Ok(rewritten)
    }

    /// Reads edited files with the original lists and encoding, even if others would now be guessed.
    fn read_back(&self, mut inputs: Inputs) -> Result<Self, Report> {
        let known_list = |file: &Arc<RosterFile>| {
            let list = file.list.as_ref().filter(|list| !list.is_whole_file())?;
            let path = file.tree.source.path.clone();
            Some(((path, file.turn), list.name(&file.tree)))
        };
        let lists = self.files.iter().filter_map(known_list).collect();
        let request = inputs.request.clone();
        if let ([_], Some(only)) = (&self.inputs.files[..], self.files.last()) {
            inputs.request.mapping.encoding = only.tree.source.encoding.code_page();
        }
        let mut roster = Reading::with_lists(inputs, &lists).into_result()?;
        roster.inputs.request = request;
        Ok(roster)
    }

    fn verify(&self, read: &Self, wanted: &[Written]) -> Result<(), Diagnostic> {
        let numbers_names = self.inputs.mapping().number_duplicates;
        let is_beats_foreign = read
            .files
            .iter()
            .all(|file| file.style.is_foreign[Field::Beats]);
        let holds = |(index, wanted): (usize, &Written)| {
            let (_, placement) = read.placement(index);
            let read = &read.warriors[index];
            Field::changed(wanted.warrior, read).all(|field| match field {
                Field::Name => numbers_names || !wanted.has_exact_name,
                Field::Stat(_) if placement.is_heir && placement.slots[field].is_none() => true,
                // A formula stat changes with its inputs, so it may differ.
                Field::Stat(stat) => wanted.warrior.fixed.holds(stat) || read.fixed.holds(stat),
                // Once no warrior it names is left, `beats` may be read as a game-specific field.
                Field::Beats => is_beats_foreign,
                _ => false,
            })
        };
        if wanted.len() == read.warriors.len() && wanted.iter().enumerate().all(holds) {
            return Ok(());
        }
        if let Some(divider) = wanted
            .iter()
            .map(|wanted| &wanted.warrior.name)
            .find(|name| crate::read::is_divider(name.as_str()))
        {
            let cause =
                format!("the name `{divider}` would be read as a divider, so nothing was written");
            return Err(Diagnostic::new(
                self.origin(),
                cause,
                "give it a name that does not begin with `--` or `==`",
            ));
        }
        let cause = "the changes would not read back as they were made, so nothing was written";
        Err(Diagnostic::new(
            self.origin(),
            cause,
            "make this change in a text editor",
        ))
    }
}

/// The write that turns `old` into `new`, or `None` if they are equal.
fn write_of(new: &RawFile, old: Option<&RawFile>) -> Option<(RawFile, Expect)> {
    match old {
        Some(old) if old == new => None,
        Some(old) => Some((new.clone(), Expect::Bytes(old.bytes.clone()))),
        None => Some((new.clone(), Expect::Nothing)),
    }
}
