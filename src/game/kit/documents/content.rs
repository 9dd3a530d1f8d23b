//! What a kind of document has to say for itself.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_files::Report;

use super::Kind;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;

/// Reading or writing, to be done off the frame. It owns all that it needs.
pub type Work<T> = Box<dyn FnOnce() -> Result<T, Report> + Send>;

/// How far a save got.
pub enum Saving<C: Content> {
    Done(C::Saved),
    /// The file had changed on disk, to this. Nothing was written.
    Outdated(C::OnDisk),
    /// The user must agree to these first. Nothing was written.
    Risky(Report),
}

/// A document as it is being edited.
pub trait Content: Sized + Send + Sync + 'static {
    const KIND: Kind;
    /// Those that the Open dialog lists for it.
    const EXTENSIONS: &[&str];

    /// What is on disk at one moment.
    type OnDisk: Send + 'static;
    /// What a save left on disk, with whatever tells it from the edits made since.
    type Saved: Send + 'static;
    /// Its recovery copy, which is a stored format: the edits, and the file that they were made to.
    type Unsaved: Serialize + DeserializeOwned;

    /// Whether a file of unknown kind is one of these. It runs off the frame, and kinds added later are asked first.
    fn recognises(path: &Path) -> bool;

    /// As the top bar and notices call it.
    fn name(&self) -> String;

    /// Whether it could be read at all. One that could not is watched until it is mended.
    fn is_read(&self) -> bool {
        true
    }

    fn is_unsaved(&self) -> bool;

    fn watched_paths(&self) -> Vec<PathBuf>;

    /// Gives `None` if the disk holds what it did.
    fn reread(&self) -> Work<Option<Self::OnDisk>>;

    /// Merges what is on disk with the unsaved edits, as far as that can be done unasked.
    fn take_in(&mut self, reading: Self::OnDisk, notices: &mut Notices);

    /// Whether that merge waits for the user, which a save then does too.
    fn awaits_merge(&self) -> bool {
        false
    }

    /// `None` if it has no file yet.
    fn save(&self, accepts_risks: bool) -> Option<Work<Saving<Self>>>;

    /// Asks where a copy should go.
    fn picker(&self) -> Picker;

    /// The user has agreed to replace any file at `path`.
    fn save_copy(&self, path: PathBuf) -> Work<Self::Saved>;

    fn mark_saved(&mut self, saved: Self::Saved);

    /// What the last save wrote, as its notice names that.
    fn last_written(&self) -> String {
        self.name()
    }

    /// Differs whenever its recovery copy would.
    fn edition(&self) -> u64;

    fn unsaved(&self) -> Work<Self::Unsaved>;

    /// As it was when the copy was made. What is on disk by now is then taken in like any other change.
    fn recover(unsaved: Self::Unsaved) -> Result<Self, Report>;
}
