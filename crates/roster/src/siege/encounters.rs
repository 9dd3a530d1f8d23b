//! The project's sieges, whose survival the check, the notes and rebalancing cover.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiltyard_files::{Diagnostic, Report, Source, assets};

use super::{Outline, SiegeFile, is_siege};
use crate::Roster;

/// A siege that has heroes to fight it.
#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    /// Its file's name, without the extension.
    pub name: String,
    pub outline: Arc<Outline>,
}

#[derive(Clone, Debug, Default)]
pub struct Encounters {
    pub sieges: Vec<Encounter>,
    /// Why a siege's `survival` goal cannot be checked.
    pub doubts: Report,
}

impl Roster {
    /// The files and folders that hold the sieges of this roster.
    pub fn siege_places(&self) -> Vec<PathBuf> {
        match self.inputs.own_project() {
            Some(project) => project.siege_places(),
            None if self.inputs.request.roster.is_none() => {
                assets::local("sieges").into_iter().collect()
            }
            None => Vec::new(),
        }
    }

    pub fn encounters(&self) -> Encounters {
        self.encounters_from(Source::read)
    }

    pub(crate) fn encounters_from(
        &self,
        read: impl Fn(&Path) -> Result<Source, Diagnostic>,
    ) -> Encounters {
        let mut encounters = Encounters::default();
        let mut paths = Vec::new();
        for place in self.siege_places() {
            if !place.is_dir() {
                paths.push((place, true));
                continue;
            }
            match assets::files_in(&place, &["ron"]) {
                Ok(files) => paths.extend(files.into_iter().map(|path| (path, false))),
                Err(error) => encounters.doubts.add(|| error),
            }
        }
        for (path, is_listed) in paths {
            let source = read(&path);
            // A folder may also hold other files, and sieges that only count attacks.
            let may_have_goal = source
                .as_ref()
                .map_or(true, |source| source.text.contains("surviv"));
            let encounter = match source {
                Ok(source) if !is_listed && !may_have_goal && !is_siege(&source) => continue,
                Ok(source) => self.encounter(source),
                Err(error) => Err(error.into()),
            };
            match encounter {
                Ok(encounter) => encounters.sieges.extend(encounter),
                Err(report) if is_listed || may_have_goal => encounters.doubts.append(report),
                Err(_) => {}
            }
        }
        encounters
    }

    /// `None` if the siege is not to be fought: it has no heroes, or has no goal and no project to list it.
    fn encounter(&self, source: Source) -> Result<Option<Encounter>, Report> {
        let name = source
            .path
            .file_prefix()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let file = SiegeFile::parse(source)?;
        let outline = &file.outline;
        file.check_gauntlet(outline)?;
        let has_goal = outline.gauntlet.survival.is_some();
        if outline.party.is_empty() && has_goal {
            let cause = "this siege has a `survival` goal, but nobody to fight it";
            return Err(file
                .source
                .diagnostic(0, cause, "add `hero: \"…\"` or `party: […]`")
                .into());
        }
        if outline.party.is_empty() || (!has_goal && self.inputs.own_project().is_none()) {
            return Ok(None);
        }
        let casting = outline.cast(&Arc::new(self.warriors.clone()));
        casting.unknown_names(&file, true).into_result()?;
        Ok(Some(Encounter {
            name,
            outline: Arc::new(file.outline),
        }))
    }
}
