//! Which siege is open and at what power, and its life on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use crate::files::siege::{self, SiegeFile};
use crate::files::{self, Expect, Report, Source, assets};
use crate::game::Screen;
use crate::game::shell::guard::{Document, Save, Unsaved};
use crate::game::shell::notices::Notices;
use crate::game::shell::opening::Opening;
use crate::game::system::job::Job;
use crate::game::system::watcher::Watcher;
use crate::game::ui::picker::Picker;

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
            .and_then(|folder| assets::files_in(&folder, &["ron", "txt"]).ok())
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

#[derive(Resource)]
pub struct Plan {
    pub choice: SiegeChoice,
    /// The last good reading. `None` if there has been none.
    pub file: Option<Arc<SiegeFile>>,
    pub power: u32,
    pub problem: Option<Report>,
    pub save_as: Option<Picker>,
    watcher: Option<Watcher>,
    loading: Option<Job<Result<Arc<SiegeFile>, Report>>>,
}

impl Plan {
    pub fn first_on_shelf() -> Self {
        Self::open(SiegeChoice::shelf().swap_remove(0))
    }

    /// A file that cannot be read is watched all the same, until it is mended.
    fn open(choice: SiegeChoice) -> Self {
        let loaded = choice.load();
        let mut plan = Self::unread(choice);
        plan.take_in(loaded);
        plan
    }

    fn unread(choice: SiegeChoice) -> Self {
        let watcher = if let SiegeChoice::File(path) = &choice {
            Some(Watcher::new(path))
        } else {
            None
        };
        Self {
            choice,
            file: None,
            power: 1,
            problem: None,
            save_as: None,
            watcher,
            loading: None,
        }
    }

    /// Takes a siege that is already read.
    pub fn adopt(&mut self, file: SiegeFile, on_disk: bool) {
        let choice = if on_disk {
            SiegeChoice::File(file.source.path.clone())
        } else {
            SiegeChoice::BuiltIn(file.source.clone())
        };
        *self = Self::unread(choice);
        self.take_in(Ok(Arc::new(file)));
    }

    /// A power set here outlasts a reload, unless the file's own power changed too.
    fn take_in(&mut self, loaded: Result<Arc<SiegeFile>, Report>) {
        match loaded {
            Ok(file) => {
                if self
                    .file
                    .as_ref()
                    .is_none_or(|old| old.siege.power() != file.siege.power())
                {
                    self.power = file.siege.power();
                }
                self.file = self
                    .file
                    .take()
                    .filter(|old| old.source == file.source)
                    .or(Some(file));
                self.problem = None;
            }
            Err(report) => self.problem = Some(report),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        matches!(self.choice, SiegeChoice::Fresh(_))
            || self
                .file
                .as_ref()
                .is_some_and(|file| file.siege.power() != self.power)
    }

    fn save(&mut self, notices: &mut Notices) {
        let SiegeChoice::File(path) = self.choice.clone() else {
            return self.ask_where();
        };
        // On top of the file as it is now, so that an edit made there meanwhile is kept.
        let saved = self.choice.load().and_then(|now| {
            self.write(
                &path,
                now.with_power(self.power),
                Expect::Bytes(now.source.bytes()),
                notices,
            )
        });
        saved.unwrap_or_else(|report| notices.fail("The siege was not saved", report));
    }

    pub fn ask_where(&mut self) {
        let suggested = assets::local("sieges")
            .unwrap_or_default()
            .join(format!("{}.ron", self.choice.name()));
        self.save_as = Some(Picker::save(
            "Where should the siege go?",
            &["ron", "txt"],
            &suggested,
        ));
    }

    pub fn save_copy(&mut self, path: &Path, notices: &mut Notices) {
        let Some(file) = &self.file else { return };
        let mut source = file.with_power(self.power);
        if assets::has_extension(path, &["ron"]) && !source.text.contains('(') {
            let monsters: Vec<_> = file
                .siege
                .healths()
                .iter()
                .map(|&health| (None, health))
                .collect();
            source = Source::from_text(path, siege::to_ron(self.power, &monsters));
        }
        self.write(path, source, Expect::Anything, notices)
            .unwrap_or_else(|report| notices.fail("The siege was not saved", report));
    }

    fn write(
        &mut self,
        path: &Path,
        source: Source,
        expect: Expect,
        notices: &mut Notices,
    ) -> Result<(), Report> {
        let file = SiegeFile::parse(Source {
            path: path.to_owned(),
            ..source
        })?;
        files::write(path, &file.source.bytes(), expect)?;
        notices.tell(format!("Saved {}", path.display()));
        self.adopt(file, true);
        Ok(())
    }

    fn load_in_background(&mut self) {
        let choice = self.choice.clone();
        self.loading = Some(Job::start(move |_| choice.load()));
    }
}

pub fn take_requests(
    mut plan: ResMut<Plan>,
    mut screen: ResMut<Screen>,
    mut notices: ResMut<Notices>,
    mut openings: MessageReader<Opening>,
    mut saves: MessageReader<Save>,
) {
    for opening in openings.read() {
        if let Opening::Siege(choice) = opening {
            (*plan, *screen) = (Plan::unread(choice.clone()), Screen::Siege);
            plan.load_in_background();
        }
    }
    if saves
        .read()
        .filter(|save| save.0 == Document::Siege)
        .count()
        > 0
    {
        plan.save(&mut notices);
    }
}

pub fn follow_disk(
    mut plan: ResMut<Plan>,
    mut notices: ResMut<Notices>,
    mut unsaved: ResMut<Unsaved>,
) {
    if plan.watcher.as_ref().is_some_and(Watcher::changed) {
        plan.load_in_background();
    }
    if let Some(loaded) = Job::collect(&mut plan.loading) {
        let (old, mine) = (plan.file.clone(), plan.power);
        plan.take_in(loaded);
        if let Some(file) = plan
            .file
            .as_ref()
            .filter(|file| old.as_ref().is_none_or(|old| !Arc::ptr_eq(old, file)))
        {
            file.warnings
                .diagnostics()
                .iter()
                .take(2)
                .for_each(|warning| notices.warn(warning.headline()));
        }
        if old.is_some_and(|old| old.siege.power() != mine) && plan.power != mine {
            notices.warn(format!(
                "The file now sets attack power {}, in place of the {mine} that you were trying.",
                plan.power
            ));
        }
    }
    unsaved.set(Document::Siege, plan.is_unsaved());
}
