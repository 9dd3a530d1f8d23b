//! The trait that each kind of document implements.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_files::Report;

use super::Kind;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;

/// A read or write to run on a background thread.
pub type Work<T> = Box<dyn FnOnce() -> Result<T, Report> + Send>;

/// The outcome of an attempt to save.
pub enum Saving<C: Content> {
    Done(C::Saved),
    /// The file has changed on disk, and this is its new content. Nothing was written.
    Outdated(C::OnDisk),
    /// The user must accept these warnings first. Nothing was written.
    Risky(Report),
}

/// A document as it is being edited.
pub trait Content: Sized + Send + Sync + 'static {
    const KIND: Kind;
    /// The file extensions that the Open dialog lists for this kind.
    const EXTENSIONS: &[&str];

    /// The content as read from disk.
    type OnDisk: Send + 'static;
    /// The result of a save: what was written, and what is needed to tell later edits from it.
    type Saved: Send + 'static;
    /// The data of a recovery copy: the edits and the file they apply to. It is stored, so keep it compatible.
    type Unsaved: Serialize + DeserializeOwned;

    /// Whether a file is of this kind. It runs in the background, and kinds added later are asked first.
    fn recognises(path: &Path) -> bool;

    /// The name shown in the top bar and in notices.
    fn name(&self) -> String;

    /// Whether the file has ever been read successfully. If not, it is watched until it is fixed.
    fn is_read(&self) -> bool {
        true
    }

    fn is_unsaved(&self) -> bool;

    fn watched_paths(&self) -> Vec<PathBuf>;

    /// Work that reads the file again. It returns `None` if nothing has changed.
    fn reread(&self) -> Work<Option<Self::OnDisk>>;

    /// Merges what is on disk with the unsaved edits. Conflicts are left for the user.
    fn take_in(&mut self, reading: Self::OnDisk, notices: &mut Notices);

    /// Whether a merge is waiting for the user to resolve conflicts. Saving waits until then.
    fn awaits_merge(&self) -> bool {
        false
    }

    /// Work that saves the document. `None` if it needs a path first.
    fn save(&self, accepts_risks: bool) -> Option<Work<Saving<Self>>>;

    /// The file picker for Save as.
    fn picker(&self) -> Picker;

    /// Work that saves to `path`. The user has already agreed to replace any file there.
    fn save_copy(&self, path: PathBuf) -> Work<Self::Saved>;

    fn mark_saved(&mut self, saved: Self::Saved);

    /// What the last save wrote, for the "Saved" notice.
    fn last_written(&self) -> String {
        self.name()
    }

    /// A number that changes whenever the recovery copy needs rewriting.
    fn edition(&self) -> u64;

    fn unsaved(&self) -> Work<Self::Unsaved>;

    /// Restores the document from a recovery copy. Later changes to the file are then merged like any others.
    fn recover(unsaved: Self::Unsaved) -> Result<Self, Report>;
}
