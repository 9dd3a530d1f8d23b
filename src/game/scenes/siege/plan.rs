//! Which siege is open and at what power, and its life on disk.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::SCREEN;
use super::assault::Assault;
use crate::combat::ATTACK_POWER;
use crate::files::siege::{self, SiegeFile};
use crate::files::{self, Expect, ROSTER_EXTENSIONS, Report, Source, StoredFile, assets};
use crate::game::kit::documents::{Content, Document, Kind, OpenPath, Opened, Saving, Work};
use crate::game::kit::notices::Notices;
use crate::game::kit::screen::Screen;
use crate::game::kit::ui::picker::Picker;

/// The resource that holds the open siege.
pub type Plan = Document<OpenSiege>;

#[derive(Clone)]
pub enum SiegeChoice {
    File(PathBuf),
    BuiltIn(Source),
    /// Pasted or rolled, and not yet saved anywhere.
    Fresh(Arc<SiegeFile>),
}

impl SiegeChoice {
    /// The sieges in `assets/sieges`, else the built-in ones.
    pub fn shelf() -> Vec<Self> {
        match assets::local("sieges")
            .and_then(|folder| assets::files_in(&folder, OpenSiege::EXTENSIONS).ok())
        {
            Some(paths) if !paths.is_empty() => paths.into_iter().map(Self::File).collect(),
            _ => assets::built_in_sources("sieges")
                .into_iter()
                .map(Self::BuiltIn)
                .collect(),
        }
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

    fn load(&self) -> Result<Arc<SiegeFile>, Report> {
        match self {
            Self::File(path) => SiegeFile::parse(Source::read(path)?).map(Arc::new),
            Self::BuiltIn(source) => SiegeFile::parse(source.clone()).map(Arc::new),
            Self::Fresh(file) => Ok(Arc::clone(file)),
        }
    }
}

pub(crate) struct OpenSiege {
    pub choice: SiegeChoice,
    /// The last good reading. `None` if there has been none.
    pub file: Option<Arc<SiegeFile>>,
    pub power: u32,
}

#[derive(Serialize, Deserialize)]
pub struct UnsavedSiege {
    file: StoredFile,
    is_on_disk: bool,
    power: u32,
}

impl OpenSiege {
    fn read(choice: SiegeChoice) -> Result<Self, Report> {
        let file = choice.load()?;
        Ok(Self {
            choice,
            power: file.siege.power(),
            file: Some(file),
        })
    }

    fn warn_of_file(&self, notices: &mut Notices) {
        const MOST_WARNINGS: usize = 2;
        let warnings = self
            .file
            .iter()
            .flat_map(|file| file.warnings.diagnostics());
        for warning in warnings.take(MOST_WARNINGS) {
            notices.warn(warning.headline());
        }
    }
}

impl Content for OpenSiege {
    const KIND: Kind = Kind("siege");
    const EXTENSIONS: &[&str] = &["ron", "txt"];

    type OnDisk = Arc<SiegeFile>;
    type Saved = SiegeFile;
    type Unsaved = UnsavedSiege;

    fn recognises(path: &Path) -> bool {
        let may_be_siege = assets::has_extension(path, &["ron"])
            || !assets::has_extension(path, &ROSTER_EXTENSIONS);
        may_be_siege && Source::read(path).is_ok_and(|source| siege::is_siege(&source))
    }

    fn name(&self) -> String {
        match &self.choice {
            SiegeChoice::File(path) => path.display().to_string(),
            choice => choice.name(),
        }
    }

    fn is_read(&self) -> bool {
        self.file.is_some()
    }

    fn is_unsaved(&self) -> bool {
        let has_other_power = self
            .file
            .as_ref()
            .is_some_and(|file| file.siege.power() != self.power);
        has_other_power || matches!(self.choice, SiegeChoice::Fresh(_))
    }

    fn watched_paths(&self) -> Vec<PathBuf> {
        match &self.choice {
            SiegeChoice::File(path) => vec![path.clone()],
            SiegeChoice::BuiltIn(_) | SiegeChoice::Fresh(_) => Vec::new(),
        }
    }

    fn reread(&self) -> Work<Option<Arc<SiegeFile>>> {
        let choice = self.choice.clone();
        let known = self.file.clone();
        Box::new(move || {
            let file = choice.load()?;
            let is_new = known.is_none_or(|known| known.source != file.source);
            Ok(is_new.then_some(file))
        })
    }

    /// A power set here outlasts a reload, unless the file's own power changed too.
    fn take_in(&mut self, file: Arc<SiegeFile>, notices: &mut Notices) {
        let mine = self.power;
        let theirs = file.siege.power();
        let was = self.file.replace(file).map(|old| old.siege.power());
        self.warn_of_file(notices);
        if was == Some(theirs) {
            return;
        }
        self.power = theirs;
        if mine != theirs && was.is_some_and(|was| was != mine) {
            notices.warn(format!("The file now sets attack power {theirs}, in place of the {mine} that you were trying."));
        }
    }

    fn save(&self, _: bool) -> Option<Work<Saving<Self>>> {
        let SiegeChoice::File(path) = self.choice.clone() else {
            return None;
        };
        let power = self.power;
        Some(Box::new(move || {
            // On top of the file as it is now, so that an edit made there meanwhile is kept.
            let now = SiegeFile::parse(Source::read(&path)?)?;
            write(
                path,
                now.with_power(power),
                Expect::Bytes(now.source.bytes()),
            )
            .map(Saving::Done)
        }))
    }

    fn picker(&self) -> Picker {
        let folder = assets::local("sieges").unwrap_or_default();
        let suggested = folder.join(format!("{}.ron", self.choice.name()));
        Picker::save("Where should the siege go?", Self::EXTENSIONS, &suggested)
    }

    fn save_copy(&self, path: PathBuf) -> Work<SiegeFile> {
        let file = self
            .file
            .clone()
            .expect("only a siege that was read is saved");
        let power = self.power;
        Box::new(move || {
            let mut source = file.with_power(power);
            if assets::has_extension(&path, &["ron"]) && !source.text.contains('(') {
                let monsters: Vec<_> = file
                    .siege
                    .healths()
                    .iter()
                    .map(|&health| (None, health))
                    .collect();
                source = Source::from_text(&path, siege::to_ron(power, &monsters));
            }
            write(path, source, Expect::Anything)
        })
    }

    fn mark_saved(&mut self, saved: SiegeFile) {
        self.choice = SiegeChoice::File(saved.source.path.clone());
        self.file = Some(Arc::new(saved));
    }

    fn edition(&self) -> u64 {
        let file = self.file.as_ref().map(Arc::as_ptr);
        BuildHasherDefault::<DefaultHasher>::new().hash_one((file, self.power))
    }

    fn unsaved(&self) -> Work<UnsavedSiege> {
        let file = self
            .file
            .clone()
            .expect("only a siege that was read is unsaved");
        let is_on_disk = matches!(self.choice, SiegeChoice::File(_));
        let power = self.power;
        Box::new(move || {
            Ok(UnsavedSiege {
                file: StoredFile::of((&file.source).into()),
                is_on_disk,
                power,
            })
        })
    }

    fn recover(unsaved: UnsavedSiege) -> Result<Self, Report> {
        let file = Arc::new(SiegeFile::parse(unsaved.file.into_source()?)?);
        let choice = if unsaved.is_on_disk {
            SiegeChoice::File(file.source.path.clone())
        } else {
            SiegeChoice::Fresh(Arc::clone(&file))
        };
        Ok(Self {
            choice,
            file: Some(file),
            power: unsaved.power.clamp(ATTACK_POWER.min, ATTACK_POWER.max),
        })
    }
}

/// Only what reads back as a siege is written.
fn write(path: PathBuf, source: Source, expect: Expect) -> Result<SiegeFile, Report> {
    let file = SiegeFile::parse(Source { path, ..source })?;
    files::write(&file.source.path, &file.source.bytes(), expect)?;
    Ok(file)
}

/// One that cannot be read is watched all the same, until it is mended.
pub fn first_on_shelf() -> Plan {
    let choice = SiegeChoice::shelf().swap_remove(0);
    match OpenSiege::read(choice.clone()) {
        Ok(siege) => Plan::new(siege),
        Err(report) => Plan::new(OpenSiege {
            choice,
            file: None,
            power: 1,
        })
        .with_problem(Some(report)),
    }
}

pub fn open(plan: &mut Plan, choice: SiegeChoice) {
    plan.open(|| OpenSiege::read(choice));
}

/// Opens the siege that the user picked, and brings it into view once it is open.
pub fn follow_requests(
    mut plan: ResMut<Plan>,
    mut paths: MessageReader<OpenPath>,
    mut opened: MessageReader<Opened>,
    mut assault: ResMut<Assault>,
    mut notices: ResMut<Notices>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if let Some(path) = OpenPath::latest(&mut paths, OpenSiege::KIND) {
        open(&mut plan, SiegeChoice::File(path));
    }
    if Opened::includes(&mut opened, OpenSiege::KIND) {
        plan.warn_of_file(&mut notices);
        assault.playback.seek(0);
        NextState::set_if_neq(&mut screen, SCREEN);
    }
}
