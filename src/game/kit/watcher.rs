//! Notices when a file, or the files of a folder, change.
//!
//! It compares what the file system says of them a few times a second. Unlike change events, that
//! sees every way of saving alike: a rename over the file, a symlink's target, a folder deleted
//! and made again by git, a network drive.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant, SystemTime};

use super::wake::wake;

const INTERVAL: Duration = Duration::from_millis(120);

/// Polls some paths for changes on a background thread, which stops when this is dropped.
pub struct Watcher {
    paths: Vec<PathBuf>,
    changed: Arc<AtomicBool>,
}

impl Watcher {
    /// Starts watching. It always reports one change at first, so that a save just before the watch is not missed.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        if !paths.is_empty() {
            let paths = paths.clone();
            let flag = Arc::downgrade(&changed);
            std::thread::spawn(move || watch(&paths, &flag));
        }
        Self { paths, changed }
    }

    /// Switches to watching `paths`, if they differ from the current ones.
    pub fn follow(&mut self, paths: Vec<PathBuf>) {
        if self.paths != paths {
            *self = Self::new(paths);
        }
    }

    /// Whether the files may have changed since the last call.
    pub fn changed(&self) -> bool {
        self.changed.swap(false, Ordering::Relaxed)
    }
}

/// Sets `changed` on each change, until the `Watcher` is dropped.
fn watch(paths: &[PathBuf], changed: &Weak<AtomicBool>) {
    let mut reported = None;
    let mut previous = None;
    while changed.strong_count() > 0 {
        let started = Instant::now();
        let now: Option<Vec<Stamp>> = Some(paths.iter().flat_map(|path| stamps(path)).collect());
        // Only a state seen twice is reported, which lets a save in several steps finish.
        if now == previous
            && now != reported
            && let Some(changed) = changed.upgrade()
        {
            reported.clone_from(&now);
            changed.store(true, Ordering::Relaxed);
            wake();
        }
        previous = now;
        std::thread::sleep(INTERVAL.max(started.elapsed() * 30).min(3 * INTERVAL));
    }
}

#[derive(Clone, PartialEq)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// The ctime, which reveals a copy that preserved the length and the modification time.
    #[cfg(unix)]
    status_changed: (i64, i64),
}

fn stamps(path: &Path) -> Vec<Stamp> {
    let mut paths = match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => vec![path.to_owned()],
    };
    paths.sort();
    let stamp = |path: PathBuf| {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(&path).ok()?;
        Some(Stamp {
            path,
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            status_changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    };
    paths.into_iter().filter_map(stamp).collect()
}
