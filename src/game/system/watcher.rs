//! Notices when a file, or the files of a folder, change.
//!
//! It compares what the file system says of them a few times a second. Unlike change events, that
//! sees every way of saving alike: a rename over the file, a symlink's target, a folder deleted
//! and made again by git, a network drive.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use super::rest;

const INTERVAL: Duration = Duration::from_millis(120);

/// Stops when dropped.
pub struct Watcher {
    changed: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new(path: &Path) -> Self {
        Self::of_all(vec![path.to_owned()])
    }

    /// Reports once soon after it starts, so that no save can slip in between a read and the watch.
    pub fn of_all(paths: Vec<PathBuf>) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::downgrade(&changed);
        std::thread::spawn(move || {
            let (mut reported, mut previous) = (None, None);
            while let Some(flag) = flag.upgrade() {
                let started = Instant::now();
                let now: Option<Vec<Stamp>> =
                    Some(paths.iter().flat_map(|path| stamps(path)).collect());
                // Only a state seen twice is reported, which lets a save in several steps finish.
                if now == previous && now != reported {
                    reported.clone_from(&now);
                    flag.store(true, Ordering::Relaxed);
                    rest::wake();
                }
                previous = now;
                drop(flag);
                std::thread::sleep(INTERVAL.max(started.elapsed() * 30).min(3 * INTERVAL));
            }
        });
        Self { changed }
    }

    /// Whether it may have changed since this was last asked.
    pub fn changed(&self) -> bool {
        self.changed.swap(false, Ordering::Relaxed)
    }
}

#[derive(Clone, PartialEq)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// Tells of a copy that kept the length and the time.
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
