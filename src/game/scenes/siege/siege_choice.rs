//! Where a siege comes from: a file, the built-in ones, or nowhere yet.

use super::siege_document::OpenSiege;
use crate::game::kit::documents::Content;
use bevy::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use tiltyard_files::{Report, Source, assets};
use tiltyard_roster::siege::SiegeFile;

/// What a new siege is called until it is saved.
pub const NEW_NAME: &str = "new-siege";

#[derive(Clone)]
pub enum SiegeChoice {
    File(PathBuf),
    BuiltIn(Source),
    /// A new, pasted or random siege that has not been saved yet.
    Fresh(Arc<SiegeFile>),
}

impl SiegeChoice {
    /// The sieges in these files and folders, else those in `assets/sieges`, else the built-in ones.
    pub fn shelf(mut places: Vec<PathBuf>) -> Vec<Self> {
        if places.is_empty() {
            places.extend(assets::local("sieges"));
        }
        let files_at = |place: PathBuf| {
            if place.is_dir() {
                assets::files_in(&place, OpenSiege::EXTENSIONS).unwrap_or_default()
            } else {
                vec![place]
            }
        };
        let files: Vec<Self> = places
            .into_iter()
            .flat_map(files_at)
            .map(Self::File)
            .collect();
        if !files.is_empty() {
            return files;
        }
        assets::built_in_sources("sieges")
            .into_iter()
            .map(Self::BuiltIn)
            .collect()
    }

    pub fn name(&self) -> String {
        let path = match self {
            Self::File(path) => path,
            Self::BuiltIn(source) => &source.path,
            Self::Fresh(file) => &file.source.path,
        };
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// The name for the menu. It keeps any extension but `.ron`, since a text siege may have a RON copy beside it.
    pub fn label(&self) -> String {
        match self {
            Self::File(path) if !assets::has_extension(path, &["ron"]) => {
                path.file_name().unwrap_or_default().display().to_string()
            }
            _ => self.name(),
        }
    }

    pub fn load(&self) -> Result<Arc<SiegeFile>, Report> {
        match self {
            Self::File(path) => SiegeFile::parse(Source::read(path)?).map(Arc::new),
            Self::BuiltIn(source) => SiegeFile::parse(source.clone()).map(Arc::new),
            Self::Fresh(file) => Ok(Arc::clone(file)),
        }
    }
}
