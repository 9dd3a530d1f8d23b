//! Decides which roster and project to open, and loads their bytes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiltyard_files::{Diagnostic, RawFile, Report, assets};

use crate::project::Project;
use crate::{Mapping, folder, project, rpg_maker};

/// How many files are looked at for another of the same name. Few folders have more files for one warrior.
const NAMESAKES_SOUGHT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    /// A new roster that has not been saved.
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

    /// The name without its folders, for output that is shared. A full path may reveal a user's name.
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
            Self::Disk(path) if path.is_dir() => folder::read(path),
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

/// What the user asked to open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// The roster to open. `None` means the project's roster, else `assets/warriors`, else the built-in one.
    pub roster: Option<Origin>,
    /// The project file to use. `None` means the nearest one.
    pub project: Option<PathBuf>,
    /// Choices that override the project's mapping.
    pub mapping: Mapping,
    /// Whether `mapping` replaces the project's mapping entirely, rather than adding to it.
    pub is_mapping_whole: bool,
    /// Whether the user has said to ignore a nearby project that describes another roster.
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
    /// A request for the roster at `path`, or if that is a project file, for the roster it names.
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

    /// Finds and parses the project file that applies, if there is one.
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

    /// Where to read the roster from, given this project.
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

    /// The paths to watch for changes that would affect the roster at `origin`.
    pub fn watched_paths(&self, origin: &Origin) -> Vec<PathBuf> {
        let mut paths = match (&self.project, &self.roster) {
            (Some(path), _) => vec![path.clone()],
            (None, Some(Origin::BuiltIn | Origin::Untitled)) => Vec::new(),
            (None, Some(Origin::Disk(path))) => project::candidates(path),
            (None, None) => project::candidates(Path::new(".")),
        };
        if let Some(path) = origin.path() {
            paths.push(path.to_owned());
            paths.extend(folder::subfolders(path));
            paths.extend(rpg_maker::skills_path(path));
        }
        let project = self.find_project().ok().flatten();
        paths.extend(project.and_then(|project| project.heroes_path()));
        paths
    }

    pub fn gather(&self) -> Result<Inputs, Report> {
        self.gather_under(self.find_project()?)
    }

    pub fn gather_under(&self, project: Option<Project>) -> Result<Inputs, Report> {
        let origin = self.origin(project.as_ref());
        let files = origin.read()?;
        let mut inputs = Inputs::new(self.clone(), origin, files, project);
        if let Some(path) = inputs.origin.path().and_then(rpg_maker::skills_path)
            && inputs.project.is_none()
            && path.is_file()
        {
            inputs.skills = Some(Arc::new(RawFile::read(&path)?));
        }
        if let Some(path) = inputs.heroes_path() {
            inputs.set_hero_files(Origin::Disk(path).read()?);
        }
        Ok(inputs)
    }
}

/// Everything needed to read a roster: the request, the files' bytes and the project.
#[derive(Clone, Debug)]
pub struct Inputs {
    pub request: Request,
    pub origin: Origin,
    pub files: Arc<Vec<RawFile>>,
    /// The heroes' files, unless they are in the roster's own.
    pub(crate) hero_files: Arc<Vec<RawFile>>,
    /// RPG Maker's `Skills.json`, which gives the rules while there is no project.
    pub(crate) skills: Option<Arc<RawFile>>,
    pub project: Option<Arc<Project>>,
    /// Whether the project's `fields` and `warriors` apply to these files.
    pub(crate) is_described: bool,
    /// Whether templates count as warriors, because a recovery copy holds edits to one.
    pub(crate) keeps_templates: bool,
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
            hero_files: Arc::default(),
            skills: None,
            project: project.map(Arc::new),
            is_described,
            keeps_templates: false,
        }
    }

    /// The heroes' files and then the roster's.
    pub fn all_files(&self) -> impl Iterator<Item = &RawFile> {
        self.hero_files.iter().chain(self.files.iter())
    }

    pub(crate) fn heroes_path(&self) -> Option<PathBuf> {
        self.own_project()?.heroes_path()
    }

    /// Takes these as the heroes' files. One that lies in the roster's folder is no longer part of the roster.
    pub(crate) fn set_hero_files(&mut self, files: Vec<RawFile>) {
        if let Some(project) = self.project.as_deref().filter(|_| self.is_folder()) {
            Arc::make_mut(&mut self.files).retain(|file| !project.holds_heroes_in(&file.path));
        }
        self.hero_files = Arc::new(files);
    }

    /// The inputs for reading the heroes, if they have a file or a list of their own.
    pub(crate) fn of_heroes(&self) -> Option<Self> {
        let listed = || Some(self.own_project()?.heroes.list.as_ref()?.mapping.clone());
        let mut inputs = self.with_mapping(self.mapping().of_heroes().or_else(listed)?);
        if let Some(path) = self.heroes_path().filter(|_| !self.hero_files.is_empty()) {
            inputs.origin = Origin::Disk(path);
            inputs.files = Arc::clone(&self.hero_files);
        }
        Some(inputs)
    }

    /// Whether the roster is a folder, even one with a single file.
    pub(crate) fn is_folder(&self) -> bool {
        self.files.len() > 1 || self.origin.path().is_some_and(Path::is_dir)
    }

    /// The folder of the file at `path`, if each warrior has a folder and in it a file of the same name.
    pub(crate) fn own_folder<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let is_namesake =
            |file: &RawFile| file.path != path && file.path.file_name() == path.file_name();
        let folder = path
            .parent()
            .filter(|&folder| Some(folder) != self.origin.path())?;
        self.files
            .iter()
            .take(NAMESAKES_SOUGHT)
            .any(is_namesake)
            .then_some(folder)
    }

    /// The project, if it describes this roster.
    pub fn own_project(&self) -> Option<&Project> {
        if self.is_described {
            self.project.as_deref()
        } else {
            None
        }
    }

    /// The project, if it describes another roster and supplies only rules and goals to this one.
    pub fn borrowed_project(&self) -> Option<&Project> {
        let is_borrowed = !self.is_described && self.origin.path().is_some();
        if is_borrowed {
            self.project.as_deref()
        } else {
            None
        }
    }

    /// The borrowed project, if it was found nearby rather than named, and so may be another game's.
    pub fn assumed_project(&self) -> Option<&Project> {
        if self.request.project.is_none() {
            self.borrowed_project()
        } else {
            None
        }
    }

    /// The effective mapping: the request's, over the project's.
    pub fn mapping(&self) -> Mapping {
        match self.own_project() {
            Some(project) if !self.request.is_mapping_whole => {
                self.request.mapping.over(&project.mapping)
            }
            _ => self.request.mapping.clone(),
        }
    }

    /// The same inputs with `mapping` replacing all other choices.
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
        // Compare bytes only: a project that a save created may be found again under another path.
        if old_project.as_ref().map(|file| &file.bytes)
            != new_project.as_ref().map(|file| &file.bytes)
        {
            return old_project.or(new_project).map(|file| file.path);
        }
        if self.project.is_none() && self.skills != now.skills {
            return self
                .skills
                .iter()
                .chain(&now.skills)
                .next()
                .map(|file| file.path.clone());
        }
        // Match by path, not order: a save lists a new file next to its template, not in name order.
        let mut old_files: HashMap<&Path, &RawFile> = self
            .all_files()
            .map(|file| (file.path.as_path(), file))
            .collect();
        let changed = now
            .all_files()
            .find(|file| old_files.remove(file.path.as_path()) != Some(file));
        let changed = changed.or(old_files.into_values().next());
        changed.map(|file| file.path.clone())
    }
}
