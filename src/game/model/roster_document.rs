//! The roster and its project as an open document.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiltyard_files::{ROSTER_EXTENSIONS, Report};
use tiltyard_roster::{Draft, Prepared, Roster, Snapshot, UnsavedRoster};
use tiltyard_util::wording::listed;

use crate::game::kit::documents::{Content, Document, Kind, PendingMerge, Saving, Work};
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;

/// The resource that holds the open roster.
pub type RosterDocument = Document<OpenRoster>;

pub(crate) struct OpenRoster {
    pub draft: Draft,
    /// The last save, or the state before the last reload.
    pub baseline: Snapshot,
    /// The roster as it was first opened. Saves and reloads do not change it.
    pub opened: Snapshot,
    pub(super) pending_merge: Option<PendingMerge<Roster>>,
    /// The path of the open siege, if it has one. Saving a renamed warrior updates that file too.
    pub open_siege: Option<PathBuf>,
    /// The files that the last save wrote, as text, if it wrote more than the roster.
    files_written: Option<String>,
}

pub struct SavedRoster {
    /// The roster as read back after the save.
    roster: Roster,
    written: Snapshot,
    files_written: Option<String>,
}

impl OpenRoster {
    pub fn new(roster: Roster) -> Self {
        let draft = Draft::new(roster);
        Self {
            baseline: draft.snapshot(),
            opened: draft.snapshot(),
            draft,
            pending_merge: None,
            open_siege: None,
            files_written: None,
        }
    }

    /// Gives one answer to every conflict, and merges.
    #[cfg(test)]
    pub fn answer_all(&mut self, keeps_mine: bool) {
        if let Some(merge) = &mut self.pending_merge {
            merge.keep_mine.fill(keeps_mine);
        }
        self.finish_merge();
    }

    /// Merges the waiting roster as the user chose.
    pub(super) fn finish_merge(&mut self) {
        let Some(merge) = self.pending_merge.take() else {
            return;
        };
        let before = self.draft.snapshot();
        let was_unread = !self.is_read();
        self.draft.rebase(merge.theirs, &merge.keep_mine);
        if was_unread {
            self.opened = self.draft.snapshot();
            self.baseline = self.draft.snapshot();
        } else if before.warriors != *self.draft.warriors() {
            self.baseline = before;
        }
    }
}

impl Content for OpenRoster {
    const KIND: Kind = Kind("roster");
    const EXTENSIONS: &[&str] = &ROSTER_EXTENSIONS;

    type OnDisk = Roster;
    type Saved = SavedRoster;
    type Unsaved = UnsavedRoster;

    /// Accepts any file that no other kind claims, since the roster reader gives the best error messages.
    fn recognises(_: &Path) -> bool {
        true
    }

    fn name(&self) -> String {
        self.draft.base().origin().to_string()
    }

    fn is_read(&self) -> bool {
        !self.draft.base().is_unread()
    }

    fn is_unsaved(&self) -> bool {
        self.draft.is_unsaved()
    }

    fn watched_paths(&self) -> Vec<PathBuf> {
        let roster = self.draft.base();
        roster.inputs.request.watched_paths(roster.origin())
    }

    fn reread(&self) -> Work<Option<Roster>> {
        let base = Arc::clone(self.draft.base());
        let awaits_merge = self.awaits_merge();
        Box::new(move || match base.reread()? {
            // The file has changed back, so merging it clears the pending conflicts.
            None if awaits_merge => Ok(Some(Roster::clone(&base))),
            theirs => Ok(theirs),
        })
    }

    fn take_in(&mut self, theirs: Roster, notices: &mut Notices) {
        let conflicts = self.draft.conflicts(&theirs);
        let needs_answers = !conflicts.is_empty();
        self.pending_merge = Some(PendingMerge::new(
            theirs,
            conflicts,
            self.pending_merge.as_ref(),
        ));
        if !needs_answers {
            self.finish_merge();
            notices.tell(format!("Reloaded {}", self.name()));
        }
    }

    fn awaits_merge(&self) -> bool {
        self.pending_merge.is_some()
    }

    fn save(&self, accepts_risks: bool) -> Option<Work<Saving<Self>>> {
        let base = Arc::clone(self.draft.base());
        base.origin().path()?;
        let mut changes = self.draft.changes();
        changes.open_siege.clone_from(&self.open_siege);
        let written = self.draft.snapshot();
        Some(Box::new(move || {
            if let Some(theirs) = base.reread()? {
                return Ok(Saving::Outdated(theirs));
            }
            let prepared = base.prepare(&changes)?;
            if !accepts_risks && !prepared.risks.is_empty() {
                return Ok(Saving::Risky(prepared.risks));
            }
            let files_written = files_written(&prepared);
            let roster = prepared.write()?;
            Ok(Saving::Done(SavedRoster {
                roster,
                written,
                files_written,
            }))
        }))
    }

    fn picker(&self) -> Picker {
        let roster = self.draft.base();
        let suggested = roster.path_for_copy();
        let note = "For one file, end the name in .ron, .csv or the roster's own ending. Any other name makes a folder. \
            Tiltyard opens assets/warriors by itself.";
        Picker::save(
            "Where should the roster go?",
            &ROSTER_EXTENSIONS,
            &suggested,
        )
        .with_note(note)
    }

    fn save_copy(&self, path: PathBuf) -> Work<SavedRoster> {
        let base = Arc::clone(self.draft.base());
        let changes = self.draft.changes_for_copy(&path);
        let written = self.draft.snapshot();
        Box::new(move || {
            let roster = base.save_copy(&changes, &path)?;
            Ok(SavedRoster {
                roster,
                written,
                files_written: None,
            })
        })
    }

    fn mark_saved(&mut self, saved: SavedRoster) {
        self.files_written = saved.files_written;
        self.draft.mark_saved(saved.roster, &saved.written);
        self.baseline = if self.draft.is_unsaved() {
            saved.written
        } else {
            self.draft.snapshot()
        };
    }

    fn last_written(&self) -> String {
        self.files_written.clone().unwrap_or_else(|| self.name())
    }

    fn edition(&self) -> u64 {
        self.draft.revision()
    }

    fn unsaved(&self) -> Work<UnsavedRoster> {
        let base = Arc::clone(self.draft.base());
        let changes = self.draft.changes();
        Box::new(move || Ok(UnsavedRoster::new(&base, &changes)))
    }

    fn recover(unsaved: UnsavedRoster) -> Result<Self, Report> {
        let (draft, baseline) = unsaved.into_draft()?;
        Ok(Self {
            draft,
            opened: baseline.clone(),
            baseline,
            pending_merge: None,
            open_siege: None,
            files_written: None,
        })
    }
}

/// Lists the files that a save writes, for its notice. `None` if they are only the roster's own.
fn files_written(prepared: &Prepared) -> Option<String> {
    let roster = &prepared.roster;
    let own: HashSet<&Path> = roster
        .inputs
        .all_files()
        .map(|file| file.path.as_path())
        .collect();
    let others = prepared.paths().filter(|path| !own.contains(path));
    let mut names: Vec<String> = others.map(|path| path.display().to_string()).collect();
    if names.is_empty() {
        return None;
    }
    if names.len() < prepared.paths().count() {
        names.insert(0, roster.origin().to_string());
    }
    Some(listed(names, 4))
}
