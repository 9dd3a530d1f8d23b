//! The crash-recovery format of a roster's [`Inputs`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_files::stored::{StoredFile, StoredPath};
use tiltyard_files::{CodePage, Report};

use crate::project::Project;
use crate::{Field, Inputs, Mapping, Origin, Request};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredInputs {
    origin: StoredOrigin,
    files: Vec<StoredFile>,
    #[serde(default)]
    hero_files: Vec<StoredFile>,
    #[serde(default)]
    skills: Option<StoredFile>,
    project: Option<StoredFile>,
    /// The choices made in the window or by flags, which no project file stores.
    choices: StoredMapping,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredOrigin {
    BuiltIn,
    Untitled,
    Disk(StoredPath),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredMapping {
    list: Option<String>,
    more_lists: Vec<String>,
    heroes: Option<String>,
    fields: BTreeMap<String, String>,
    parts: BTreeMap<String, usize>,
    number_duplicates: bool,
    skip_incomplete: bool,
    encoding: Option<String>,
    is_whole: bool,
    is_another_game: bool,
    /// Whether the project was used only because it was nearby.
    is_project_assumed: bool,
}

impl StoredInputs {
    pub fn of(inputs: &Inputs) -> Self {
        Self {
            origin: match &inputs.origin {
                Origin::BuiltIn => StoredOrigin::BuiltIn,
                Origin::Untitled => StoredOrigin::Untitled,
                Origin::Disk(path) => StoredOrigin::Disk(StoredPath::of(path)),
            },
            files: inputs.files.iter().cloned().map(StoredFile::of).collect(),
            hero_files: inputs
                .hero_files
                .iter()
                .cloned()
                .map(StoredFile::of)
                .collect(),
            skills: inputs.skills.as_deref().cloned().map(StoredFile::of),
            project: inputs
                .project
                .as_ref()
                .map(|project| StoredFile::of(project.raw())),
            choices: StoredMapping::of(inputs),
        }
    }

    /// Rebuilds the inputs with explicit roster and project paths, since the current folder may have changed.
    pub fn into_inputs(self) -> Result<Inputs, Report> {
        let origin = match self.origin {
            StoredOrigin::BuiltIn => Origin::BuiltIn,
            StoredOrigin::Untitled => Origin::Untitled,
            StoredOrigin::Disk(path) => Origin::Disk(path.path()),
        };
        let project = self
            .project
            .map(|file| Project::parse(&file.into_raw()))
            .transpose()?;
        let request = Request {
            roster: Some(origin.clone()),
            project: match &project {
                Some(project) if !self.choices.is_project_assumed => {
                    Some(project.path().to_owned())
                }
                _ => None,
            },
            is_another_game: self.choices.is_another_game,
            is_mapping_whole: self.choices.is_whole,
            mapping: self.choices.into_mapping(),
        };
        let files = self.files.into_iter().map(StoredFile::into_raw).collect();
        let mut inputs = Inputs::new(request, origin, files, project);
        inputs.set_hero_files(
            self.hero_files
                .into_iter()
                .map(StoredFile::into_raw)
                .collect(),
        );
        inputs.skills = self.skills.map(|file| file.into_raw().into());
        Ok(inputs)
    }
}

impl StoredMapping {
    fn of(inputs: &Inputs) -> Self {
        let request = &inputs.request;
        let mapping = request.mapping.clone();
        let fields = mapping.fields.into_iter();
        let parts = mapping.parts.into_iter();
        Self {
            list: mapping.list,
            more_lists: mapping.more_lists,
            heroes: mapping.heroes,
            fields: fields
                .map(|(field, source)| (field.name().to_owned(), source))
                .collect(),
            parts: parts.map(|(stat, part)| (stat.to_string(), part)).collect(),
            number_duplicates: mapping.number_duplicates,
            skip_incomplete: mapping.skip_incomplete,
            encoding: mapping.encoding.map(CodePage::label),
            is_whole: request.is_mapping_whole,
            is_another_game: request.is_another_game,
            is_project_assumed: inputs.assumed_project().is_some(),
        }
    }

    fn into_mapping(self) -> Mapping {
        let fields = self.fields.into_iter();
        let parts = self.parts.into_iter();
        Mapping {
            list: self.list,
            more_lists: self.more_lists,
            heroes: self.heroes,
            fields: fields
                .filter_map(|(name, source)| Some((Field::named(&name)?, source)))
                .collect(),
            parts: parts
                .filter_map(|(name, part)| Some((Field::stat_named(&name)?, part)))
                .collect(),
            number_duplicates: self.number_duplicates,
            skip_incomplete: self.skip_incomplete,
            encoding: self.encoding.and_then(|label| CodePage::named(&label).ok()),
        }
    }
}
