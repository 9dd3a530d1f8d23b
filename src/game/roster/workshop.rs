//! Keeps the draft and the roster on disk in step: opening, reloading and saving.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::Lineup;
use crate::combat::Warrior;
use crate::files::roster::{Conflict, Draft, Origin, Request, Roster, WarriorId};
use crate::files::{ROSTER_EXTENSIONS, Report};
use crate::game::Screen;
use crate::game::shell::guard::{Document, Save, Unsaved};
use crate::game::shell::notices::Notices;
use crate::game::shell::opening::Opening;
use crate::game::system::job::Job;
use crate::game::system::watcher::Watcher;
use crate::game::ui::picker::Picker;

/// The warriors at one moment. Cheap to take, and safe to hand to a thread.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub warriors: Arc<Vec<Warrior>>,
    pub ids: Arc<Vec<WarriorId>>,
    pub revision: u64,
}

impl Snapshot {
    pub fn of(draft: &Draft) -> Self {
        Self {
            warriors: Arc::clone(draft.warriors()),
            ids: Arc::clone(draft.ids()),
            revision: draft.revision(),
        }
    }
}

/// A roster from disk that waits for the user to settle its conflicts with the draft.
pub struct Standoff {
    theirs: Roster,
    pub conflicts: Vec<Conflict>,
    pub keep_mine: Vec<bool>,
    then_save: bool,
}

/// What a save does about changes that the game's code may not load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Risks {
    Ask,
    Accept,
}

#[derive(Resource)]
pub struct Workshop {
    pub draft: Draft,
    /// Why the roster on disk cannot be read, while it cannot.
    pub problem: Option<Report>,
    /// What "What changed" compares with: the last save, or the state before the last reload.
    pub baseline: Snapshot,
    pub(super) standoff: Option<Standoff>,
    pub(super) save_as: Option<Picker>,
    /// What the game may not load, while a save waits for the user's word on it.
    pub(super) risks: Option<Report>,
    watcher: Watcher,
    reloading: Option<Job<Result<Option<Roster>, Report>>>,
    opening: Option<Job<Result<Roster, Report>>>,
}

impl Workshop {
    /// A roster that cannot be read is watched all the same, until it is mended.
    pub fn open(request: Request, read: Result<Roster, Report>) -> Self {
        match read {
            Ok(roster) => Self::new(roster),
            Err(report) => Self {
                problem: Some(report),
                ..Self::new(Roster::unread(request))
            },
        }
    }

    fn new(roster: Roster) -> Self {
        let watcher = watch(&roster);
        let draft = Draft::new(roster);
        Self {
            baseline: Snapshot::of(&draft),
            draft,
            problem: None,
            standoff: None,
            save_as: None,
            risks: None,
            watcher,
            reloading: None,
            opening: None,
        }
    }

    /// The roster's path, or its last two parts if it is long.
    pub fn short_name(&self) -> String {
        match self.draft.base().origin() {
            Origin::Disk(path) if path.as_os_str().len() > 36 => {
                let parts = path.iter().count();
                Path::new("…")
                    .join(
                        path.iter()
                            .skip(parts.saturating_sub(2))
                            .collect::<std::path::PathBuf>(),
                    )
                    .display()
                    .to_string()
            }
            origin => origin.to_string(),
        }
    }

    fn take_in(&mut self, theirs: Roster, then_save: bool) {
        let conflicts = self.draft.conflicts(&theirs);
        self.standoff = Some(Standoff {
            theirs,
            keep_mine: vec![true; conflicts.len()],
            conflicts,
            then_save,
        });
        if self
            .standoff
            .as_ref()
            .is_some_and(|standoff| standoff.conflicts.is_empty())
        {
            self.settle();
        }
    }

    /// Merges the waiting roster as the user chose. `true` if a save was waiting for that.
    pub(super) fn settle(&mut self) -> bool {
        let Some(Standoff {
            theirs,
            keep_mine,
            then_save,
            ..
        }) = self.standoff.take()
        else {
            return false;
        };
        let before = Snapshot::of(&self.draft);
        if theirs.origin() != self.draft.base().origin() {
            self.watcher = watch(&theirs);
        }
        self.draft.rebase(theirs, &keep_mine);
        if before.warriors != *self.draft.warriors() {
            self.baseline = before;
        }
        self.reloading = None;
        then_save
    }

    /// A failed save changes nothing in the draft, so every edit is still there.
    pub(super) fn save(&mut self, risks: Risks, notices: &mut Notices) {
        if *self.draft.base().origin() == Origin::BuiltIn {
            return self.ask_where();
        }
        match self.try_to_save(risks) {
            Ok(Some(saved)) => self.mark_saved(saved, notices),
            Ok(None) => {}
            Err(report) => notices.fail(
                "Not saved. Your changes are still here, and Save as can put them elsewhere",
                report,
            ),
        }
    }

    /// `None` if the user must be asked something first.
    fn try_to_save(&mut self, risks: Risks) -> Result<Option<Roster>, Report> {
        let theirs = self.draft.base().reread()?;
        self.standoff = None;
        if let Some(theirs) = theirs {
            self.take_in(theirs, true);
        }
        if self.standoff.is_some() {
            return Ok(None);
        }
        let prepared = self.draft.base().prepare(&self.draft.changes())?;
        if risks == Risks::Ask && !prepared.risks.is_empty() {
            self.risks = Some(prepared.risks);
            return Ok(None);
        }
        Ok(Some(prepared.write()?))
    }

    pub(super) fn ask_where(&mut self) {
        let roster = self.draft.base();
        let suggested = match roster.origin() {
            Origin::BuiltIn => Path::new("assets").join("warriors"),
            Origin::Disk(path) => {
                let stem = path.file_stem().unwrap_or_default().display();
                path.with_file_name(format!("{stem}-copy.{}", roster.extension_for_copy()))
            }
        };
        let note = "A name that ends in .ron or .csv, or as the roster's does, makes one file, and any other a folder. \
            Tiltyard opens assets/warriors by itself.";
        let picker = Picker::save(
            "Where should the roster go?",
            &ROSTER_EXTENSIONS,
            &suggested,
        );
        self.save_as = Some(picker.with_note(note));
    }

    pub(super) fn save_copy(&mut self, path: &Path, notices: &mut Notices) {
        match self.draft.base().save_copy(&self.draft.changes(), path) {
            Ok(saved) => {
                self.watcher = watch(&saved);
                self.mark_saved(saved, notices);
            }
            Err(report) => notices.fail("Not saved. Your changes are still here", report),
        }
    }

    fn mark_saved(&mut self, saved: Roster, notices: &mut Notices) {
        notices.tell(format!("Saved {}", saved.origin()));
        self.draft.mark_saved(saved);
        (self.baseline, self.problem, self.reloading) = (Snapshot::of(&self.draft), None, None);
    }
}

fn watch(roster: &Roster) -> Watcher {
    Watcher::of_all(roster.inputs.request.watched_paths(roster.origin()))
}

pub fn take_requests(
    mut workshop: ResMut<Workshop>,
    mut notices: ResMut<Notices>,
    mut openings: MessageReader<Opening>,
    mut saves: MessageReader<Save>,
) {
    for opening in openings.read() {
        if let Opening::Roster(request) = opening.clone() {
            workshop.opening = Some(Job::start(move |_| Roster::load(&request)));
        }
    }
    if saves
        .read()
        .filter(|save| save.0 == Document::Roster)
        .count()
        > 0
    {
        workshop.save(Risks::Ask, &mut notices);
    }
}

pub fn follow_disk(
    mut workshop: ResMut<Workshop>,
    mut lineup: ResMut<Lineup>,
    mut screen: ResMut<Screen>,
    mut notices: ResMut<Notices>,
    mut unsaved: ResMut<Unsaved>,
) {
    match Job::collect(&mut workshop.opening) {
        Some(Ok(roster)) => {
            notices.tell(format!("Opened {}", roster.origin()));
            (*workshop, *lineup) = (Workshop::new(roster), Lineup::default());
            if *screen == Screen::Siege {
                *screen = Screen::Duel;
            }
        }
        Some(Err(report)) => notices.fail("That roster cannot be opened", report),
        None => {}
    }
    if workshop.watcher.changed() {
        let base = Arc::clone(workshop.draft.base());
        workshop.reloading = Some(Job::start(move |_| base.reread()));
    }
    match Job::collect(&mut workshop.reloading) {
        Some(Ok(theirs)) => {
            workshop.problem = None;
            let then_save = workshop
                .standoff
                .take()
                .is_some_and(|standoff| standoff.then_save);
            if let Some(theirs) = theirs {
                workshop.take_in(theirs, then_save);
                if workshop.standoff.is_none() {
                    notices.tell(format!("Reloaded {}", workshop.draft.base().origin()));
                }
            }
        }
        Some(Err(report)) => workshop.problem = Some(report),
        None => {}
    }
    unsaved.set(Document::Roster, workshop.draft.is_unsaved());
}
