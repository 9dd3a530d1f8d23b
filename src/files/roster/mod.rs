//! Rosters: the warriors in a file or a folder, in whatever shape the game keeps them.

mod convert;
mod draft;
mod excerpt;
mod file;
mod find;
mod older;
mod read;
mod request;
mod rules;
mod save;
mod stored;
mod survey;
#[cfg(test)]
pub(super) mod tests;

use std::sync::Arc;

pub(crate) use convert::OwnFields;
pub(crate) use draft::{Draft, Edit, Replayed, Snapshot, UnsavedRoster, WarriorId};
pub(crate) use older::Older;
pub(crate) use read::Reading;
pub(crate) use request::{Inputs, Origin, Request};
pub(crate) use rules::IgnoredSpeed;
pub(crate) use save::{Changes, Prepared};
pub(crate) use survey::Survey;

use self::file::RosterFile;
use super::{Diagnostic, Mapping, Report, quoted};
use crate::combat::Warrior;
use crate::wording::{listed, near_miss};

pub(crate) const MOST_WARRIORS: usize = 100_000;

/// A checked roster, with the text it was read from.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub inputs: Inputs,
    files: Vec<Arc<RosterFile>>,
    /// In file order.
    pub warriors: Vec<Warrior>,
    pub warnings: Report,
    /// The warnings that may hide a goal, such as a misspelt `target`. No check passes while there is one.
    pub doubts: Report,
    pub survey: Survey,
}

impl Roster {
    pub fn load(request: &Request) -> Result<Self, Report> {
        Reading::of(request.gather()?).into_result()
    }

    /// Stands in for a roster that could not be read. With no files, it takes no warriors.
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

    /// Lets go of its text, which for a large roster takes more memory than all that is done with it.
    pub fn forget_text(&mut self) {
        self.files = Vec::new();
        self.inputs.files = Arc::default();
    }

    pub fn is_unread(&self) -> bool {
        self.files.is_empty()
    }

    pub fn origin(&self) -> &Origin {
        &self.inputs.origin
    }

    /// The choices that it was read by, guesses included.
    pub fn found_mapping(&self) -> Mapping {
        self.survey.guesses.over(&self.inputs.mapping())
    }

    /// The roster as it is on disk now, or `None` if that is as it was read.
    pub fn reread(&self) -> Result<Option<Self>, Report> {
        let inputs = self.inputs.request.gather()?;
        if self.inputs.first_change(&inputs).is_none() {
            return Ok(None);
        }
        Reading::of(inputs).into_result().map(Some)
    }

    /// The file that holds a warrior.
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
        let (cause, cure) = match matches[..] {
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
        Err(Diagnostic::new("", cause, cure))
    }
}
