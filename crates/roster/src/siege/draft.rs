//! A siege being edited, with its undo history.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tiltyard_files::{Report, assets};

use super::SiegeFile;
use super::merge::recognised;
use super::outline::{Outline, Renames, Row};
use crate::conflict::{Conflict, Merge};
use crate::draft::next_revision;
use crate::look::Move;
use crate::undo::{Direction, UndoStack};

/// The change that one undo reverts.
struct UndoEntry {
    before: Outline,
    after: Outline,
    /// How many of the draft's `shifts` have been applied to `before` and `after`.
    shifts: usize,
}

/// A rename of warriors or a move of picture paths. It is not a siege edit, so it is never undone.
enum Shift {
    Warriors(Renames),
    Pictures(Move),
}

impl Shift {
    fn applied_to(&self, outline: &Outline) -> Outline {
        match self {
            Self::Warriors(renames) => outline.renamed(renames),
            Self::Pictures(moving) => outline.moved(moving),
        }
    }
}

pub struct SiegeDraft {
    /// The file as last read or saved.
    file: Arc<SiegeFile>,
    /// The contents of `file`, with this draft's row ids.
    saved: Outline,
    now: Outline,
    history: UndoStack<UndoEntry>,
    /// Every shift so far. Applied to undo entries, so that undo does not restore stale names or paths.
    shifts: Vec<Shift>,
    is_unsaved: bool,
    next_id: u32,
    revision: u64,
}

impl SiegeDraft {
    pub fn new(file: Arc<SiegeFile>) -> Self {
        Self {
            saved: file.outline.clone(),
            now: file.outline.clone(),
            history: UndoStack::default(),
            shifts: Vec::new(),
            is_unsaved: false,
            next_id: file.outline.rows.len() as u32,
            revision: next_revision(),
            file,
        }
    }

    pub fn file(&self) -> &Arc<SiegeFile> {
        &self.file
    }

    pub fn outline(&self) -> &Outline {
        &self.now
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// A number that changes with every edit, and is unique among all siege drafts.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn set(&mut self, outline: Outline) {
        self.now = outline;
        self.is_unsaved = self.now != self.saved;
        self.revision = next_revision();
    }

    /// Applies `change` as its own undo entry.
    pub fn edit(&mut self, change: impl FnOnce(&mut Outline)) {
        self.end_gesture();
        self.adjust(change);
        self.end_gesture();
    }

    /// Applies `change`, merging it into the previous adjustment until `end_gesture`.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Outline)) {
        let mut after = self.now.clone();
        change(&mut after);
        if after == self.now {
            return;
        }
        let open = self
            .history
            .take_open_gesture(|last| last.after == self.now);
        let before = open.map_or_else(|| self.now.clone(), |undo_entry| undo_entry.before);
        self.history.push(UndoEntry {
            before,
            after: after.clone(),
            shifts: self.shifts.len(),
        });

        self.history.is_gesture_open = true;
        self.set(after);
    }

    pub fn end_gesture(&mut self) {
        self.history.is_gesture_open = false;
    }

    pub fn insert(&mut self, place: usize, row: Row) {
        let id = self.new_id();
        self.edit(|outline| outline.rows.insert(place, Row { id, ..row }));
    }

    pub fn can_undo(&self) -> bool {
        self.history.peek(Direction::Undo).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.peek(Direction::Redo).is_some()
    }

    /// Undoes or redoes one entry as a merge, to keep anything reloaded from disk since.
    pub fn replay(&mut self, direction: Direction) {
        let Some(entry) = self.history.step(direction) else {
            return;
        };
        let (mut from, mut to) = direction.order(entry.before.clone(), entry.after.clone());
        for shift in &self.shifts[entry.shifts..] {
            from = shift.applied_to(&from);
            to = shift.applied_to(&to);
        }
        let mut merge = Merge {
            keep_mine: &[],
            conflicts: Vec::new(),
        };
        self.set(merge.outline([&from, &to, &self.now]));
    }

    /// Applies the roster's renames. They are roster edits, so this draft's undo does not revert them.
    /// Returns whether the siege changed.
    pub fn rename(&mut self, renames: Renames) -> bool {
        self.shift(Shift::Warriors(renames))
    }

    /// Adjusts picture paths after the siege is saved to another location.
    pub fn follow_move(&mut self, moving: Move) {
        self.shift(Shift::Pictures(moving));
    }

    fn shift(&mut self, shift: Shift) -> bool {
        let shifted = shift.applied_to(&self.now);
        self.shifts.push(shift);
        self.end_gesture();
        let is_changed = shifted != self.now;
        if is_changed {
            self.set(shifted);
        }
        is_changed
    }

    /// Returns a job, to run on any thread, that builds the file with the edits applied.
    pub fn edited(&self) -> impl FnOnce() -> Result<SiegeFile, Report> + Send + use<> {
        let file = Arc::clone(&self.file);
        let saved = self.saved.clone();
        let now = self.now.clone();
        move || file.edited(&saved, &now, false)
    }

    /// Like `edited`, for a copy elsewhere; also gives its outline. A `.ron` path turns plain numbers into RON.
    pub fn copied(
        &self,
        moving: Move,
    ) -> impl FnOnce() -> Result<(SiegeFile, Outline), Report> + Send + use<> {
        let file = Arc::clone(&self.file);
        let saved = self.saved.clone();
        let now = self.now.clone();
        move || {
            let written = now.moved(&moving);
            let as_ron = assets::has_extension(&moving.to, &["ron"]);
            let mut copy = file.edited(&saved, &written, as_ron)?;
            copy.source.path = moving.to;
            Ok((copy, written))
        }
    }

    /// Returns a job, to run on any thread, that finds each row's index in the saved file, if it has one.
    pub fn origins(&self) -> impl FnOnce() -> Vec<Option<u32>> + Send + use<> {
        let saved = self.saved.rows.clone();
        let now = self.now.rows.clone();
        move || {
            let places: HashMap<u32, u32> = saved.iter().map(|row| row.id).zip(0..).collect();
            now.iter().map(|row| places.get(&row.id).copied()).collect()
        }
    }

    /// Rebuilds a draft of `file` from the results of [`edited`](Self::edited) and [`origins`](Self::origins).
    pub fn restored(file: Arc<SiegeFile>, edited: &SiegeFile, origins: &[Option<u32>]) -> Self {
        let mut draft = Self::new(file);
        // In a new draft, a row's id is its index in the file.
        let mut free: HashSet<u32> = (0..draft.next_id).collect();
        let mut rows = Vec::new();
        for (place, row) in edited.outline.rows.iter().enumerate() {
            let origin = origins
                .get(place)
                .copied()
                .flatten()
                .filter(|id| free.remove(id));
            rows.push(Row {
                id: origin.unwrap_or_else(|| draft.new_id()),
                ..row.clone()
            });
        }
        draft.edit(|outline| {
            *outline = Outline {
                rows: rows.into_iter().collect(),
                ..edited.outline.clone()
            }
        });
        draft
    }

    fn new_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id - 1
    }

    /// Records that `written` was saved as `file`. Edits made since then stay unsaved.
    pub fn mark_saved(&mut self, file: SiegeFile, written: Outline) {
        self.file = Arc::new(file);
        self.saved = written;
        self.set(self.now.clone());
    }

    pub fn conflicts(&self, theirs: &SiegeFile) -> Vec<Conflict> {
        let mut next_id = self.next_id;
        let theirs = recognised(&self.saved.rows, &theirs.outline, &mut next_id);
        let mut merge = Merge {
            keep_mine: &[],
            conflicts: Vec::new(),
        };
        merge.outline([&self.saved, &self.now, &theirs]);
        merge.conflicts
    }

    /// Merges the edits into a file that has changed. `keep_mine` answers its [`conflicts`](Self::conflicts).
    pub fn rebase(&mut self, file: Arc<SiegeFile>, keep_mine: &[bool]) {
        let theirs = recognised(&self.saved.rows, &file.outline, &mut self.next_id);
        let merged = if theirs.says_the_same(&self.now) {
            theirs.clone()
        } else {
            Merge {
                keep_mine,
                conflicts: Vec::new(),
            }
            .outline([&self.saved, &self.now, &theirs])
        };
        self.file = file;
        self.saved = theirs;
        self.end_gesture();
        self.set(merged);
    }
}
