//! Which roster is meant, which project is in force, and the bytes of both.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiltyard_files::{Diagnostic, RawFile, Report, assets};

use crate::project::Project;
use crate::{Mapping, project};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    /// Started from nothing, and not yet saved.
    Untitled,
    /// A file or a folder.
    Disk(PathBuf),
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn | Self::Untitled => None,
            Self::Disk(path) => Some(path),
        }
    }

    /// Without its folders, for what is handed to others. A path may hold a user's name.
    pub fn short_name(&self) -> String {
        match self.path().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => self.to_string(),
        }
    }

    pub(crate) fn read(&self) -> Result<Vec<RawFile>, Diagnostic> {
        match self {
            Self::BuiltIn => Ok(assets::built_in_sources("warriors")
                .iter()
                .map(RawFile::from)
                .collect()),
            Self::Untitled => Ok(vec![RawFile {
                path: "roster.ron".into(),
                bytes: b"[\n]\n".to_vec(),
            }]),
            Self::Disk(path) if path.is_dir() => read_folder(path),
            Self::Disk(path) => Ok(vec![RawFile::read(path)?]),
        }
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("the built-in roster"),
            Self::Untitled => f.write_str("a new roster"),
            Self::Disk(path) => path.display().fmt(f),
        }
    }
}

/// The files of a folder that make its roster, given a way to read those with one extension.
pub(crate) fn folder_files(
    read: impl Fn(&str) -> Result<Vec<RawFile>, Diagnostic>,
) -> Result<Vec<RawFile>, Diagnostic> {
    for extension in ["ron", "json", "toml"] {
        let mut files = read(extension)?;
        files.retain(|file| !project::is_project(file));
        if !files.is_empty() {
            return Ok(files);
        }
    }
    Ok(Vec::new())
}

fn read_folder(folder: &Path) -> Result<Vec<RawFile>, Diagnostic> {
    let files = folder_files(|extension| {
        let paths = assets::files_in(folder, &[extension])?;
        paths.iter().map(|path| RawFile::read(path)).collect()
    })?;
    if !files.is_empty() {
        return Ok(files);
    }
    Err(Diagnostic::new(
        folder.display(),
        "this folder holds no .ron files, and no .json or .toml files",
        "name a roster file, or a folder of them; `tiltyard init` writes one into assets/warriors",
    ))
}

/// What the user asked to open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// With none, the project's roster, else `assets/warriors`, else the built-in one.
    pub roster: Option<Origin>,
    /// With none, the nearest.
    pub project: Option<PathBuf>,
    /// Choices that beat the project's.
    pub mapping: Mapping,
    /// Whether those are all the choices, so that the project's are not used at all.
    pub is_mapping_whole: bool,
    /// Whether the user has said that a nearby project about another roster has nothing to do with this one.
    pub is_another_game: bool,
}

impl From<Origin> for Request {
    fn from(origin: Origin) -> Self {
        Self {
            roster: Some(origin),
            ..Self::default()
        }
    }
}

impl Request {
    /// For a roster, or for a project file and so for the roster that it names.
    pub fn for_path(path: Option<&Path>) -> Self {
        let is_project = |path: &&Path| {
            path.ends_with(project::FILE_NAME)
                && RawFile::read(path).is_ok_and(|file| project::is_project(&file))
        };
        match path.filter(is_project) {
            Some(project) => Self {
                project: Some(project.to_owned()),
                ..Self::default()
            },
            None => Self {
                roster: path.map(|path| Origin::Disk(path.to_owned())),
                ..Self::default()
            },
        }
    }

    /// The project in force, if there is one.
    pub fn find_project(&self) -> Result<Option<Project>, Report> {
        match (&self.project, &self.roster) {
            (Some(path), _) => Project::parse(&RawFile::read(path)?).map(Some),
            (None, Some(Origin::BuiltIn | Origin::Untitled)) => Ok(None),
            (None, Some(Origin::Disk(path))) => {
                project::find_for_roster(path, !self.is_another_game)
            }
            (None, None) => project::find_for_folder(Path::new(".")),
        }
    }

    /// Where the roster is under this project.
    pub fn origin(&self, project: Option<&Project>) -> Origin {
        let by_project = || {
            let usual = project?.beside(&Path::new("assets").join("warriors"));
            usual.is_dir().then_some(usual)
        };
        let path = || {
            project
                .and_then(Project::roster_path)
                .or_else(|| assets::local("warriors"))
                .or_else(by_project)
        };
        self.roster
            .clone()
            .unwrap_or_else(|| path().map_or(Origin::BuiltIn, Origin::Disk))
    }

    /// Every path at which a change could change what is read, for a roster that is at `origin` now.
    pub fn watched_paths(&self, origin: &Origin) -> Vec<PathBuf> {
        let mut paths = match (&self.project, &self.roster) {
            (Some(path), _) => vec![path.clone()],
            (None, Some(Origin::BuiltIn | Origin::Untitled)) => Vec::new(),
            (None, Some(Origin::Disk(path))) => project::candidates(path),
            (None, None) => project::candidates(Path::new(".")),
        };
        paths.extend(origin.path().map(Path::to_owned));
        paths
    }

    pub fn gather(&self) -> Result<Inputs, Report> {
        self.gather_under(self.find_project()?)
    }

    pub fn gather_under(&self, project: Option<Project>) -> Result<Inputs, Report> {
        let origin = self.origin(project.as_ref());
        let files = origin.read()?;
        Ok(Inputs::new(self.clone(), origin, files, project))
    }
}

/// Everything that a reading depends on.
#[derive(Clone, Debug)]
pub struct Inputs {
    pub request: Request,
    pub origin: Origin,
    pub files: Arc<Vec<RawFile>>,
    pub project: Option<Arc<Project>>,
    /// Whether the project's `fields` and `warriors` are about these files.
    pub(crate) is_described: bool,
}

impl Inputs {
    pub fn new(
        request: Request,
        origin: Origin,
        files: Vec<RawFile>,
        project: Option<Project>,
    ) -> Self {
        let is_described = project
            .as_ref()
            .zip(origin.path())
            .is_some_and(|(project, path)| project.describes(path));
        Self {
            request,
            origin,
            files: Arc::new(files),
            project: project.map(Arc::new),
            is_described,
        }
    }

    /// Whether the files are a folder's, though it may be down to one.
    pub(crate) fn is_folder(&self) -> bool {
        self.files.len() > 1 || self.origin.path().is_some_and(Path::is_dir)
    }

    /// The project, if it is about this roster.
    pub fn own_project(&self) -> Option<&Project> {
        if self.is_described {
            self.project.as_deref()
        } else {
            None
        }
    }

    /// The project, if it is about another roster, and only lends this one its rules and goals.
    pub fn borrowed_project(&self) -> Option<&Project> {
        let is_borrowed = !self.is_described && self.origin.path().is_some();
        if is_borrowed {
            self.project.as_deref()
        } else {
            None
        }
    }

    /// The borrowed project, if it is in force only because it is nearby, and so may be another game's.
    pub fn assumed_project(&self) -> Option<&Project> {
        if self.request.project.is_none() {
            self.borrowed_project()
        } else {
            None
        }
    }

    /// The choices in force.
    pub fn mapping(&self) -> Mapping {
        match self.own_project() {
            Some(project) if !self.request.is_mapping_whole => {
                self.request.mapping.over(&project.mapping)
            }
            _ => self.request.mapping.clone(),
        }
    }

    /// The same files, read by these choices alone.
    pub fn with_mapping(&self, mapping: Mapping) -> Self {
        let mut inputs = self.clone();
        inputs.request.mapping = mapping;
        inputs.request.is_mapping_whole = true;
        inputs
    }

    /// A file that differs in `now`, or that only one of the two has.
    pub(crate) fn first_change(&self, now: &Self) -> Option<PathBuf> {
        let [old_project, new_project] =
            [self, now].map(|inputs| inputs.project.as_deref().map(Project::raw));
        // A project that a save has made may be found again by another path.
        if old_project.as_ref().map(|file| &file.bytes)
            != new_project.as_ref().map(|file| &file.bytes)
        {
            return old_project.or(new_project).map(|file| file.path);
        }
        // By path, since a save puts a new file beside its model, and not where its name would.
        let mut old_files: HashMap<&Path, &RawFile> = self
            .files
            .iter()
            .map(|file| (file.path.as_path(), file))
            .collect();
        let changed = now
            .files
            .iter()
            .find(|file| old_files.remove(file.path.as_path()) != Some(file));
        let changed = changed.or(old_files.into_values().next());
        changed.map(|file| file.path.clone())
    }
}
