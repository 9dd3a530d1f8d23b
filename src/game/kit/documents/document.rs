//! One open document, and its life on disk.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::ledger::{MayReplace, Opened, Save, SaveEnded, Status};
use super::{Content, Guard, Ledger, Saving, Work};
use crate::files::Report;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::watcher::Watcher;

#[derive(Resource)]
pub struct Document<C: Content> {
    content: C,
    /// Why the file on disk cannot be read, while it cannot.
    pub problem: Option<Report>,
    watcher: Watcher,
    reloading: Option<Job<Result<Option<C::Reading>, Report>>>,
    opening: Option<Job<Result<C, Report>>>,
    /// Another that has been read, and waits until this one may go.
    successor: Option<C>,
    writing: Option<Job<Result<Saving<C>, Report>>>,
    pub(super) save: SaveState,
}

/// What a save is waiting for, apart from the disk.
#[derive(Default)]
pub(super) enum SaveState {
    #[default]
    Idle,
    /// Its turn, which comes once no merge and no earlier save is under way.
    Wanted {
        accepts_risks: bool,
    },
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

    /// Reads another off the frame. It takes this one's place only if it can be read, and nothing is lost unasked.
    pub fn open(&mut self, read: impl FnOnce() -> Result<C, Report> + Send + 'static) {
        self.opening = Some(Job::start(|_| read()));
    }

    pub fn save(&mut self) {
        if self.content.is_read() {
            self.save = SaveState::Wanted {
                accepts_risks: false,
            };
        }
    }

    pub fn save_as(&mut self) {
        if self.content.is_read() {
            self.save = SaveState::AskingWhere(Box::new(self.content.picker()));
        }
    }

    pub(super) fn save_copy(&mut self, path: PathBuf) {
        let work = self.content.save_copy(path);
        self.write(Box::new(|| work().map(Saving::Done)));
    }

    pub fn is_saving(&self) -> bool {
        self.writing.is_some()
    }

    fn write(&mut self, work: Work<Saving<C>>) {
        self.save = SaveState::Idle;
        // What it finds would be older than the save.
        self.reloading = None;
        self.writing = Some(Job::start(|_| work()));
    }

    fn follow_opening(&mut self, window: &mut Surroundings) {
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
        let may_replace = window
            .permissions
            .read()
            .filter(|permission| permission.0 == C::KIND)
            .count()
            > 0;
        if let Some(successor) = self.successor.take_if(|_| may_replace) {
            *self = Self::new(successor);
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
                self.problem = None;
                if let Some(reading) = reading {
                    self.content.take_in(reading, notices);
                }
                self.watcher.follow(self.content.watched_paths());
            }
            Some(Err(report)) => self.problem = Some(report),
            None => {}
        }
    }

    /// Whether a save has just ended with the document saved, or has just ended otherwise.
    fn follow_save(&mut self, notices: &mut Notices) -> Option<bool> {
        match self.save {
            SaveState::Wanted { accepts_risks }
                if !self.is_saving() && !self.content.awaits_merge() =>
            {
                match self.content.save(accepts_risks) {
                    Some(work) => self.write(work),
                    None => self.save_as(),
                }
            }
            SaveState::CalledOff => {
                self.save = SaveState::Idle;
                return Some(false);
            }
            _ => {}
        }
        match Job::collect_result(&mut self.writing)? {
            Ok(Saving::Done(saved)) => {
                self.content.mark_saved(saved);
                self.watcher.follow(self.content.watched_paths());
                self.problem = None;
                notices.tell(format!("Saved {}", self.content.name()));
                return Some(true);
            }
            Ok(Saving::Outdated(reading)) => {
                self.content.take_in(reading, notices);
                self.save();
            }
            Ok(Saving::Risky(risks)) => self.save = SaveState::AskingAboutRisks(risks),
            Err(report) => {
                let title = format!(
                    "The {} was not saved. Your changes are still here, and Save as can put them elsewhere",
                    C::KIND.0
                );
                notices.fail(title, report);
                return Some(false);
            }
        }
        None
    }

    fn status(&self) -> Status {
        let is_due = matches!(self.save, SaveState::Wanted { .. }) && !self.content.awaits_merge();
        Status {
            is_unsaved: self.content.is_unsaved(),
            is_busy: is_due || self.is_saving() || self.opening.is_some(),
        }
    }
}

/// What a document hears from, and tells, the rest of the window.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    notices: ResMut<'w, Notices>,
    guard: ResMut<'w, Guard>,
    ledger: ResMut<'w, Ledger>,
    saves: MessageReader<'w, 's, Save>,
    permissions: MessageReader<'w, 's, MayReplace>,
    ended: MessageWriter<'w, SaveEnded>,
    opened: MessageWriter<'w, Opened>,
}

pub(super) fn follow<C: Content>(mut document: ResMut<Document<C>>, mut window: Surroundings) {
    if window.saves.read().filter(|save| save.0 == C::KIND).count() > 0 {
        document.save();
    }
    document.follow_opening(&mut window);
    if let Some(is_saved) = document.follow_save(&mut window.notices) {
        window.ended.write(SaveEnded {
            kind: C::KIND,
            is_saved,
        });
    }
    document.follow_disk(&mut window.notices);
    window.ledger.0.insert(C::KIND, document.status());
}
