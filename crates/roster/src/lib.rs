//! Reads, edits and saves rosters: the warriors in a file or folder, in whatever format the game uses.
//!
//! Also covers the project file and sieges, since both name warriors, and drafts with their undo and merging.

mod amount;
mod conflict;
mod convert;
mod draft;
mod excerpt;
mod field;
mod file;
mod find;
mod folder;
mod intent;
mod lineage;
pub mod look;
mod lookup;
mod mapping;
pub mod project;
mod question;
mod read;
mod request;
mod revision;
mod rpg_maker;
mod rules;
mod save;
pub mod siege;
mod stored;
mod survey;
#[cfg(test)]
mod tests;
pub mod undo;

use std::sync::Arc;

pub use conflict::Conflict;
pub use convert::OwnFields;
pub use draft::{Draft, Edit, Replayed, Snapshot, UnsavedRoster, WarriorId};
pub use field::Field;
pub use mapping::Mapping;
pub use question::{Answer, Question};
pub use read::{Reading, Settled};
pub use request::{Inputs, Origin, Request};
pub use revision::OldRevision;
pub use rules::IgnoredSpeed;
pub use save::{Changes, Prepared};
pub use survey::Survey;
use tiltyard_combat::Warrior;
use tiltyard_files::{Diagnostic, Report, quoted};
use tiltyard_util::wording::{listed, near_miss};

use self::file::RosterFile;

pub const MOST_WARRIORS: usize = 100_000;

/// A validated roster, with the text it was read from.
#[derive(Clone, Debug)]
pub struct Roster {
    pub inputs: Inputs,
    files: Vec<Arc<RosterFile>>,
    /// The warriors, in file order.
    pub warriors: Vec<Warrior>,
    pub warnings: Report,
    /// Warnings that a goal may have been missed, such as a misspelt `target`. Any of them makes a check fail.
    pub doubts: Report,
    pub survey: Survey,
}

impl Roster {
    pub fn load(request: &Request) -> Result<Self, Report> {
        Reading::of(request.gather()?).into_result()
    }

    /// A placeholder for a roster that could not be read. It has no files, so warriors cannot be added.
    pub fn unread(request: Request) -> Self {
        let project = request.find_project().ok().flatten();
        let origin = request.origin(project.as_ref());
        Self::empty(Inputs::new(request, origin, Vec::new(), project))
    }

    fn empty(inputs: Inputs) -> Self {
        Self {
            inputs,
            files: Vec::new(),
            warriors: Vec::new(),
            warnings: Report::default(),
            doubts: Report::default(),
            survey: Survey::default(),
        }
    }

    /// Frees the source text, which dominates memory use for a large roster.
    pub fn forget_text(&mut self) {
        self.files = Vec::new();
        self.inputs.files = Arc::default();
        self.inputs.hero_files = Arc::default();
    }

    pub fn is_unread(&self) -> bool {
        self.files.is_empty()
    }

    pub fn origin(&self) -> &Origin {
        &self.inputs.origin
    }

    /// The mapping that the roster was read with, including what was found by name.
    pub fn found_mapping(&self) -> Mapping {
        self.survey.found.over(&self.inputs.mapping())
    }

    /// The file's lists of warriors that are not in the roster, each with its number of them.
    pub fn lists_left_out(&self) -> Vec<&(String, usize)> {
        let mapping = self.inputs.mapping();
        let heroes = self
            .inputs
            .of_heroes()
            .and_then(|heroes| heroes.mapping().list);
        let read: Vec<&String> = [&self.survey.list, &mapping.list, &heroes]
            .into_iter()
            .flatten()
            .chain(&mapping.more_lists)
            .collect();
        self.survey
            .lists
            .iter()
            .filter(|(name, count)| *count > 0 && !read.contains(&name))
            .collect()
    }

    /// Reads the roster from disk again. Returns `None` if nothing has changed.
    pub fn reread(&self) -> Result<Option<Self>, Report> {
        let inputs = self.inputs.request.gather()?;
        if self.inputs.first_change(&inputs).is_none() {
            return Ok(None);
        }
        Reading::of(inputs).into_result().map(Some)
    }

    /// The index of the file that holds the warrior at this index.
    fn file_of(&self, warrior: usize) -> usize {
        self.files
            .partition_point(|file| file.warriors().end <= warrior)
    }

    /// The index of the warrior with this name. Case is ignored when that leaves one match.
    pub fn find(&self, name: &str) -> Result<usize, Diagnostic> {
        let name = name.trim();
        let names = || self.warriors.iter().map(|warrior| warrior.name.as_str());
        if let Some(exact) = names().position(|other| other == name) {
            return Ok(exact);
        }
        let folded = name.to_lowercase();
        let matches: Vec<_> = names()
            .enumerate()
            .filter(|(_, other)| other.to_lowercase() == folded)
            .collect();
        let (cause, help) = match matches[..] {
            [(only, _)] => return Ok(only),
            [] => (
                format!("no warrior in {} is named {}", self.origin(), quoted(name)),
                match near_miss(name, names()) {
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => "`tiltyard roster list` shows the names".to_owned(),
                },
            ),
            _ => (
                format!(
                    "{} could mean any of {}",
                    quoted(name),
                    listed(matches.iter().map(|(_, name)| quoted(name)), 5)
                ),
                "write the name in its exact letter case".to_owned(),
            ),
        };
        Err(Diagnostic::new("", cause, help))
    }
}
