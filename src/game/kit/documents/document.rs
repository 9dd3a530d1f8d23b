//! One open document: opening, reloading and saving it.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_files::Report;

use super::open_documents::{Activity, Opened, Replace, Save, SaveEnded, Status};
use super::{Content, Guard, OpenDocuments, Saving, Work};
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::wake::wake;
use crate::game::kit::watcher::Watcher;

#[derive(Resource)]
pub struct Document<C: Content> {
    content: C,
    /// Why the file on disk cannot be read, while it cannot.
    pub problem: Option<Report>,
    /// Whether it was opened from a recovery copy.
    pub(super) is_recovered: bool,
    watcher: Watcher,
    /// The value of `awaits_merge` in the previous frame.
    awaited_merge: bool,
    reloading: Option<Job<Result<Option<C::OnDisk>, Report>>>,
    opening: Option<Job<Result<Successor<C>, Report>>>,
    /// A newly loaded document that replaces this one once the [`Guard`] allows it.
    successor: Option<Successor<C>>,
    writing: Option<Job<Result<Saving<C>, Report>>>,
    pub(super) save: SaveState,
}

struct Successor<C> {
    content: C,
    is_recovered: bool,
}

/// What a save is waiting for, apart from the disk.
#[derive(Default)]
pub(super) enum SaveState {
    #[default]
    Idle,
    /// A save is queued. It starts once no merge or earlier save is in progress.
    Wanted {
        accepts_risks: bool,
    },
    /// Like `Wanted`, but saves a copy at this path.
    WantedAt(PathBuf),
    AskingWhere(Box<Picker>),
    AskingAboutRisks(Report),
    CalledOff,
}

impl<C: Content> Deref for Document<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.content
    }
}

impl<C: Content> DerefMut for Document<C> {
    fn deref_mut(&mut self) -> &mut C {
        &mut self.content
    }
}

impl<C: Content> Document<C> {
    pub fn new(content: C) -> Self {
        Self {
            watcher: Watcher::new(content.watched_paths()),
            content,
            problem: None,
            is_recovered: false,
            awaited_merge: false,
            reloading: None,
            opening: None,
            successor: None,
            writing: None,
            save: SaveState::Idle,
        }
    }

    pub fn with_problem(self, problem: Option<Report>) -> Self {
        Self { problem, ..self }
    }

    /// Loads another document in the background. If that works, it replaces this one, after asking about unsaved edits.
    pub fn open(&mut self, read: impl FnOnce() -> Result<C, Report> + Send + 'static) {
        self.start_opening(read, false);
    }

    pub(super) fn recover(&mut self, read: impl FnOnce() -> Result<C, Report> + Send + 'static) {
        self.start_opening(read, true);
    }

    fn start_opening(
        &mut self,
        read: impl FnOnce() -> Result<C, Report> + Send + 'static,
        is_recovered: bool,
    ) {
        self.opening = Some(Job::start(move |_| {
            Ok(Successor {
                content: read()?,
                is_recovered,
            })
        }));
    }

    pub fn save(&mut self) {
        // The guard may be waiting for `SaveEnded`, so cancel the save explicitly when there is nothing to write.
        self.save = if self.content.is_read() {
            SaveState::Wanted {
                accepts_risks: false,
            }
        } else {
            SaveState::CalledOff
        };
    }

    pub fn save_as(&mut self) {
        if self.content.is_read() {
            self.save = SaveState::AskingWhere(Box::new(self.content.picker()));
        }
    }

    pub fn is_saving(&self) -> bool {
        self.writing.is_some()
    }

    fn write(&mut self, work: Work<Saving<C>>) {
        self.save = SaveState::Idle;
        // A reload in progress would return content older than this save.
        self.reloading = None;
        self.writing = Some(Job::start(|_| work()));
    }

    fn follow_opening(&mut self, window: &mut DocumentContext) {
        match Job::collect_result(&mut self.opening) {
            Some(Ok(successor)) => {
                self.successor = Some(successor);
                window.guard.ask_to_replace(C::KIND);
            }
            Some(Err(report)) => window
                .notices
                .fail(format!("That {} cannot be opened", C::KIND.0), report),
            None => {}
        }
        let replacement = window
            .replacements
            .read()
            .filter(|replace| replace.kind == C::KIND)
            .last();
        if let Some(replacement) = replacement
            && let Some(successor) = self.successor.take()
            && replacement.is_allowed
        {
            *self = Self::new(successor.content);
            self.is_recovered = successor.is_recovered;
            window.opened.write(Opened(C::KIND));
        }
    }

    fn follow_disk(&mut self, notices: &mut Notices) {
        if !self.is_saving() && self.watcher.changed() {
            let work = self.content.reread();
            self.reloading = Some(Job::start(|_| work()));
        }
        match Job::collect_result(&mut self.reloading) {
            Some(Ok(reading)) => {
                if self.problem.take().is_some() {
                    notices.withdraw(&Self::unsaved_title());
                }
                if let Some(reading) = reading {
                    self.content.take_in(reading, notices);
                }
                self.watcher.follow(self.content.watched_paths());
            }
            Some(Err(report)) => self.problem = Some(report),
            None => {}
        }
        // A merge that the user has just resolved may have changed which files to watch.
        if self.awaited_merge && !self.content.awaits_merge() {
            self.watcher.follow(self.content.watched_paths());
        }
        self.awaited_merge = self.content.awaits_merge();
    }

    fn collect_save(&mut self, window: &mut DocumentContext) {
        match Job::collect_result(&mut self.writing) {
            None => {}
            Some(Ok(Saving::Done(saved))) => {
                window.notices.withdraw(&Self::unsaved_title());
                self.content.mark_saved(saved);
                self.watcher.follow(self.content.watched_paths());
                self.problem = None;
                window
                    .notices
                    .tell(format!("Saved {}", self.content.last_written()));
                window.ended.write(SaveEnded(C::KIND));
            }
            Some(Ok(Saving::Outdated(on_disk))) => {
                self.content.take_in(on_disk, &mut window.notices);
                self.watcher.follow(self.content.watched_paths());
                if matches!(self.save, SaveState::Idle) {
                    self.save();
                }
            }
            Some(Ok(Saving::Risky(risks))) => self.save = SaveState::AskingAboutRisks(risks),
            Some(Err(report)) => {
                window.notices.fail(Self::unsaved_title(), report);
                window.ended.write(SaveEnded(C::KIND));
            }
        }
    }

    fn unsaved_title() -> String {
        format!(
            "The {} was not saved. Your changes are still here, and Save as ({}) can put them elsewhere",
            C::KIND.0,
            super::SAVE_AS.keys()
        )
    }

    fn start_save(&mut self, window: &mut DocumentContext) {
        let has_turn = !self.is_saving() && !self.content.awaits_merge();
        match &self.save {
            &SaveState::Wanted { accepts_risks } if has_turn => {
                match self.content.save(accepts_risks) {
                    Some(work) => self.write(work),
                    None => self.save_as(),
                }
            }
            SaveState::WantedAt(path) if has_turn => {
                let work = self.content.save_copy(path.clone());
                self.write(Box::new(|| work().map(Saving::Done)));
            }
            SaveState::CalledOff => {
                self.save = SaveState::Idle;
                window.ended.write(SaveEnded(C::KIND));
            }
            _ => return,
        }
        wake();
    }

    fn status(&self) -> Status {
        let activity = if self.is_saving() {
            Activity::Saving
        } else if self.opening.is_some() {
            Activity::Opening
        } else {
            Activity::Idle
        };
        Status {
            is_unsaved: self.content.is_unsaved(),
            activity,
        }
    }
}

/// The resources and messages through which a document talks to the rest of the app.
#[derive(SystemParam)]
pub(super) struct DocumentContext<'w, 's> {
    notices: ResMut<'w, Notices>,
    guard: ResMut<'w, Guard>,
    open_documents: ResMut<'w, OpenDocuments>,
    saves: MessageReader<'w, 's, Save>,
    replacements: MessageReader<'w, 's, Replace>,
    ended: MessageWriter<'w, SaveEnded>,
    opened: MessageWriter<'w, Opened>,
}

pub(super) fn follow<C: Content>(mut document: ResMut<Document<C>>, mut window: DocumentContext) {
    if window.saves.read().filter(|save| save.0 == C::KIND).count() > 0 {
        document.save();
    }
    document.follow_opening(&mut window);
    document.collect_save(&mut window);
    document.start_save(&mut window);
    document.follow_disk(&mut window.notices);
    window.open_documents.0.insert(C::KIND, document.status());
}
