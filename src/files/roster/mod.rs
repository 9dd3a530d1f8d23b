//! Rosters: one RON file of warriors, or a folder of them.

mod draft;
mod merge;
mod read;
mod render;
mod rewrite;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub(crate) use draft::{Draft, Edit, WarriorId};
pub(crate) use merge::Conflict;
pub(crate) use render::to_ron;
pub(crate) use rewrite::FileEdits;

use super::{Diagnostic, Expect, Report, Source, Staged, assets, quoted};
use crate::combat::Warrior;
use crate::wording::{listed, near_miss};

pub(crate) const MOST_WARRIORS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BuiltIn,
    /// A file or a folder.
    Disk(PathBuf),
}

impl Origin {
    /// The path given, else `assets/warriors` under the current folder, else the built-in copy.
    pub fn find(given: Option<&Path>) -> Self {
        given
            .map(Path::to_owned)
            .or_else(|| assets::local("warriors"))
            .map_or(Self::BuiltIn, Self::Disk)
    }

    pub fn read(&self) -> Result<Vec<Source>, Report> {
        let path = match self {
            Self::BuiltIn => return Ok(assets::built_in_sources("warriors")),
            Self::Disk(path) if path.is_dir() => path,
            Self::Disk(path) => return Ok(vec![Source::read(path)?]),
        };
        let paths = assets::files_in(path, &["ron"])?;
        if paths.is_empty() {
            let cure = "name a roster file, or a folder of them; `tiltyard init` writes one into assets/warriors";
            return Err(
                Diagnostic::new(path.display(), "this folder holds no .ron files", cure).into(),
            );
        }
        Ok(paths
            .iter()
            .map(|path| Source::read(path))
            .collect::<Result<_, _>>()?)
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("the built-in roster"),
            Self::Disk(path) => path.display().fmt(f),
        }
    }
}

/// A checked roster, with the text it was read from.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub origin: Origin,
    pub files: Vec<RosterFile>,
    /// In file order.
    pub warriors: Vec<Warrior>,
    pub warnings: Report,
}

#[derive(Clone, Debug)]
pub(crate) struct RosterFile {
    pub source: Source,
    /// Which of the roster's warriors it holds.
    pub warriors: std::ops::Range<usize>,
}

impl Roster {
    pub fn load(origin: Origin) -> Result<Self, Report> {
        Self::parse(origin.read()?, origin)
    }

    /// Stands in for a roster that could not be read. With no files, it takes no warriors.
    pub fn unread(origin: Origin) -> Self {
        Self {
            origin,
            files: Vec::new(),
            warriors: Vec::new(),
            warnings: Report::default(),
        }
    }

    /// The roster as it is on disk now, or `None` if that is as it was read.
    pub fn reread(&self) -> Result<Option<Self>, Report> {
        let sources = self.origin.read()?;
        if sources
            .iter()
            .eq(self.files.iter().map(|file| &file.source))
        {
            return Ok(None);
        }
        Self::parse(sources, self.origin.clone()).map(Some)
    }

    /// The file that holds a warrior.
    fn file_of(&self, warrior: usize) -> usize {
        self.files
            .partition_point(|file| file.warriors.end <= warrior)
    }

    /// Writes a copy with its comments: into one file if `path` ends in `.ron`, else into a folder.
    /// That one file is replaced if it exists. A file in the folder never is.
    pub fn save_copy(&self, path: &Path) -> Result<Self, Report> {
        if assets::has_extension(path, &["ron"]) {
            let bytes = match &self.files[..] {
                [only] => only.source.bytes(),
                files => rewrite::joined(files)?.into_bytes(),
            };
            super::write(path, &bytes, Expect::Anything)?;
        } else {
            if path.is_dir() && !assets::files_in(path, &["ron"])?.is_empty() {
                let cure = "choose a new folder, or a file name that ends in .ron";
                return Err(Diagnostic::new(
                    path.display(),
                    "this folder already holds .ron files, which would join the roster",
                    cure,
                )
                .into());
            }
            let stage = |file: &RosterFile| {
                let name = Path::new(file.source.path.file_name().unwrap_or_default())
                    .with_extension("ron");
                Staged::new(&path.join(name), &file.source.bytes(), Expect::Nothing)
            };
            self.files
                .iter()
                .map(stage)
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .try_for_each(Staged::commit)?;
        }
        Self::load(Origin::Disk(path.to_owned()))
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
                format!("no warrior in {} is named {}", self.origin, quoted(name)),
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

    /// The edits that turn this roster into `changed`, which has the same warriors in the same order.
    pub fn edits_to<'a>(&self, changed: &'a [Warrior]) -> Vec<FileEdits<'a>> {
        let edits = |file: &RosterFile| FileEdits {
            kept: changed[file.warriors.clone()].iter().map(Some).collect(),
            added: Vec::new(),
        };
        self.files.iter().map(edits).collect()
    }

    /// The roster with one set of edits made in each file, read back to prove that they hold.
    pub fn edited(&self, edits: &[FileEdits]) -> Result<Self, Report> {
        let mut sources = Vec::new();
        for (file, edits) in self.files.iter().zip(edits) {
            let text = rewrite::apply(&file.source, &self.warriors[file.warriors.clone()], edits)?;
            sources.push(Source::decode(
                &file.source.path,
                &file.source.encoding.encode(&text),
            )?);
        }
        let edited = Self::parse(sources, self.origin.clone())?;
        let wanted = edits
            .iter()
            .flat_map(|edits| edits.kept.iter().flatten().chain(&edits.added));
        let holds = wanted.clone().count() == edited.warriors.len()
            && wanted
                .zip(&edited.warriors)
                .all(|(wanted, read)| super::Field::changed(wanted, read).next().is_none());
        if !holds {
            let cause = "the changes would not read back as they were made, so nothing was written";
            return Err(
                Diagnostic::new(&self.origin, cause, "make this change in a text editor").into(),
            );
        }
        Ok(edited)
    }

    pub fn check_writable(&self) -> Result<(), Diagnostic> {
        if self.origin == Origin::BuiltIn {
            let cure = "run `tiltyard init` to get a copy in assets/warriors, or name a roster with --roster";
            return Err(Diagnostic::new(
                "",
                "the built-in roster cannot be changed",
                cure,
            ));
        }
        Ok(())
    }

    /// Writes the edits into the files they touch, and gives the roster as it then stands.
    pub fn save(&self, edits: &[FileEdits]) -> Result<Self, Report> {
        self.check_writable()?;
        let edited = self.edited(edits)?;
        let files = self
            .files
            .iter()
            .zip(&edited.files)
            .map(|(old, new)| (&old.source, &new.source));
        // Every file is readied before any is replaced, so one that is read-only stops them all.
        let staged: Result<Vec<_>, _> = files
            .filter(|(old, new)| old != new)
            .map(|(old, new)| Staged::new(&old.path, &new.bytes(), Expect::Bytes(old.bytes())))
            .collect();
        staged?.into_iter().try_for_each(Staged::commit)?;
        Ok(edited)
    }
}
