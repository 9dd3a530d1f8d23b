//! Saving: changes made in the roster's own text, and read back before anything is written.

mod copy;
mod entry;
mod file;
mod habits;
mod identity;
mod list;
mod own_number;
mod tokens;

use std::collections::HashMap;
use std::sync::Arc;

pub(super) use copy::is_folder_name;
pub(super) use identity::is_id;

use self::file::{FileWriter, Written};
use self::identity::Identities;
use super::file::Model;
use super::find::ListPlace;
use super::{Inputs, Reading, Roster};
use crate::combat::Warrior;
use crate::files::project::{self, NoteEdit, Project, Terms};
use crate::files::{Diagnostic, Expect, Field, RawFile, Report, Source, Staged, commit_all};

/// What a roster should become.
#[derive(Clone, Debug)]
pub(crate) struct Changes {
    /// For each warrior now in the roster, what it becomes, or `None` to delete it.
    pub kept: Vec<Option<Warrior>>,
    pub(super) added: Vec<NewWarrior>,
    pub(super) terms: Terms,
}

#[derive(Clone, Debug)]
pub(super) struct NewWarrior {
    pub warrior: Warrior,
    pub file: usize,
    /// The saved warrior that it comes after. Unless that is in the same file, it goes at the end.
    pub after: Option<usize>,
    /// Whose text it starts as. With none, that of the file's last warrior.
    pub model: Option<Model>,
}

impl Changes {
    /// Adds `warrior` as a copy of the one at `like`, and gives its place if nothing else is added or deleted.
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
            model: Some(roster.model(like)),
        });
        after + 1
    }
}

/// A save that is known to read back as it was meant, and is not yet on disk.
pub(crate) struct Prepared {
    /// The roster as it will stand.
    pub roster: Roster,
    /// What the game will not load until its code changes too. The user must agree to these.
    pub risks: Report,
    writes: Vec<(RawFile, Expect)>,
    /// The files of deleted warriors that had one each.
    removals: Vec<RawFile>,
}

impl Prepared {
    /// The files that it will write.
    pub fn paths(&self) -> impl Iterator<Item = &std::path::Path> {
        self.writes.iter().map(|(file, _)| file.path.as_path())
    }

    /// The project file, if that is among them.
    pub fn project_written(&self) -> Option<&std::path::Path> {
        let project = self.roster.inputs.project.as_ref()?.path();
        self.paths().find(|&path| path == project)
    }

    pub fn write(self) -> Result<Roster, Diagnostic> {
        // Every file is readied before any is replaced, so one that is read-only stops them all.
        let staged: Vec<Staged> = self
            .writes
            .into_iter()
            .map(|(file, expect)| Staged::new(&file.path, &file.bytes, expect))
            .collect::<Result<_, _>>()?;
        commit_all(staged, &self.removals)?;
        Ok(self.roster)
    }
}

/// The roster's files after some changes.
#[derive(Default)]
struct Rewritten<'a> {
    sources: Vec<Source>,
    /// Gathered when the first copy needs them.
    identities: Option<Identities>,
    /// In the order that they will be read.
    warriors: Vec<Written<'a>>,
    risks: Report,
}

impl Roster {
    /// No changes yet.
    pub fn changes(&self) -> Changes {
        Changes {
            kept: self.warriors.iter().cloned().map(Some).collect(),
            added: Vec::new(),
            terms: self.terms(),
        }
    }

    pub fn is_workbook(&self) -> bool {
        self.files.iter().any(|file| file.style.is_workbook)
    }

    /// Whether its stats can be saved where they are.
    pub fn check_writable(&self) -> Result<(), Diagnostic> {
        if self.origin().path().is_none() {
            let cure = "run `tiltyard init` to get a copy in assets/warriors, or name a roster with --roster";
            return Err(Diagnostic::new(
                "",
                "the built-in roster cannot be changed",
                cure,
            ));
        }
        if self.is_workbook() {
            let cure = "make the change in the spreadsheet program, or save the sheet as CSV, which can be edited";
            return Err(Diagnostic::new(
                self.origin(),
                "a workbook is read-only",
                cure,
            ));
        }
        Ok(())
    }

    pub fn prepare(&self, changes: &Changes) -> Result<Prepared, Report> {
        if self.origin().path().is_none() {
            self.check_writable()?;
        }
        let Rewritten {
            sources,
            warriors,
            risks,
            ..
        } = self.rewritten(changes)?;
        if sources.is_empty() {
            return Err(Diagnostic::new(
                self.origin(),
                "the folder's last file would be deleted",
                "keep one warrior",
            )
            .into());
        }
        let mut former: HashMap<_, _> = self
            .files
            .iter()
            .zip(self.inputs.files.iter())
            .map(|(file, raw)| (&raw.path, (&file.tree.source, raw)))
            .collect();
        let mut files = Vec::new();
        let mut writes = Vec::new();
        for source in &sources {
            match former.remove(&source.path) {
                Some((old, raw)) if old == source => files.push(raw.clone()),
                old => {
                    self.check_writable()?;
                    let file = RawFile::from(source);
                    files.push(file.clone());
                    writes.push((
                        file,
                        old.map_or(Expect::Nothing, |(_, raw)| Expect::Bytes(raw.bytes.clone())),
                    ));
                }
            }
        }
        let removals = former.into_values().map(|(_, raw)| raw.clone()).collect();
        let mut inputs = Inputs {
            files: Arc::new(files),
            ..self.inputs.clone()
        };
        if let Some((file, expect)) = self.project_after(changes, &warriors)? {
            inputs.is_described |= inputs.project.is_none();
            inputs.project = Some(Arc::new(Project::parse(&file)?));
            writes.push((file, expect));
        }
        let roster = self.read_back(inputs)?;
        self.verify(&roster, &warriors)?;
        Ok(Prepared {
            roster,
            risks,
            writes,
            removals,
        })
    }

    fn rewritten<'a>(&'a self, changes: &'a Changes) -> Result<Rewritten<'a>, Diagnostic> {
        let mut rewritten = Rewritten::default();
        for index in 0..self.files.len() {
            FileWriter::new(self, index, &mut rewritten).write(changes)?;
        }
        Ok(rewritten)
    }

    /// The project file as the changes leave it, if they touch it.
    fn project_after(
        &self,
        changes: &Changes,
        warriors: &[Written],
    ) -> Result<Option<(RawFile, Expect)>, Report> {
        let removed = self
            .warriors
            .iter()
            .zip(&changes.kept)
            .filter(|(_, kept)| kept.is_none());
        let mut edits: Vec<NoteEdit> = removed
            .map(|(warrior, _)| NoteEdit::Remove(&warrior.name))
            .collect();
        edits.extend(warriors.iter().filter_map(Written::note_edit));
        let has_notes = edits.iter().any(NoteEdit::needs_project);
        let has_new_terms = changes.terms != self.terms();
        let mut file = match self.inputs.project.as_deref() {
            Some(own) if self.inputs.is_described => own.with_notes(&edits)?,
            // Its rules and goals are in force for any roster.
            Some(other) if !has_notes => other.raw(),
            None if !has_notes && !has_new_terms => return Ok(None),
            _ => Project::parse(&self.new_project()?)?.with_notes(&edits)?,
        };
        if has_new_terms {
            file = Project::parse(&file)?.with_terms(&changes.terms)?;
        }
        Ok(match self.inputs.project.as_deref().map(Project::raw) {
            Some(old) if old == file => None,
            Some(old) => Some((file, Expect::Bytes(old.bytes))),
            None => Some((file, Expect::Nothing)),
        })
    }

    /// A project for this roster, which has none.
    fn new_project(&self) -> Result<RawFile, Diagnostic> {
        if let Some(other) = &self.inputs.project {
            return Err(Diagnostic::new(
                other.path().display(),
                format!(
                    "this project is about another roster, so it cannot keep what {} has no field for",
                    self.origin()
                ),
                "run `tiltyard adopt` for this roster in another folder, and name that project with --project",
            ));
        }
        let roster = self.origin().path().unwrap_or(".".as_ref());
        let path = project::place_for(roster)?;
        let text = project::new_text(&path, roster, &self.found_mapping());
        Ok(RawFile::from(&Source::from_text(path, text)))
    }

    /// Puts the choices that it was read by, guesses included, into its project or a new one.
    pub fn keep_mapping(&self) -> Result<std::path::PathBuf, Report> {
        let (file, expect) = match (self.inputs.own_project(), self.origin().path()) {
            (Some(project), Some(roster)) => (
                project.with_mapping(roster, &self.found_mapping())?,
                Expect::Bytes(project.raw().bytes),
            ),
            _ => (self.new_project()?, Expect::Nothing),
        };
        Project::parse(&file)?;
        crate::files::write(&file.path, &file.bytes, expect)?;
        Ok(file.path)
    }

    /// Reads edited files as these were read, though another list may now be longer, or another encoding likelier.
    fn read_back(&self, mut inputs: Inputs) -> Result<Self, Report> {
        let places = self.files.iter().filter_map(|file| {
            Some((
                file.tree.source.path.clone(),
                file.list.as_ref()?.place(&file.tree),
            ))
        });
        let lists = places
            .filter(|(_, place)| *place != ListPlace::Whole)
            .collect();
        let request = inputs.request.clone();
        if let [only] = &self.files[..] {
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
        let holds = |(wanted, read): (&Written, &Warrior)| {
            Field::changed(wanted.warrior, read).all(|field| match field {
                Field::Name => numbers_names || !wanted.has_exact_name,
                // What a formula gives follows the fields that it is made of.
                Field::Stat(stat) => wanted.warrior.fixed.holds(stat) || read.fixed.holds(stat),
                // Once the last warrior that it names is gone, it may be taken for the game's own.
                Field::Beats => is_beats_foreign,
                _ => false,
            })
        };
        if wanted.len() == read.warriors.len() && wanted.iter().zip(&read.warriors).all(holds) {
            return Ok(());
        }
        let cause = "the changes would not read back as they were made, so nothing was written";
        Err(Diagnostic::new(
            self.origin(),
            cause,
            "make this change in a text editor",
        ))
    }
}
