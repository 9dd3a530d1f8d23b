//! One recovery copy on disk: a JSON line with its header, then a JSON line with its content.
//!
//! A lock on a file beside it shows that a running process owns it. The OS releases the lock even after a crash.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tiltyard_files::{Diagnostic, Expect, assets};

const FORMAT: u32 = 1;
const EXTENSION: &str = "jsonl";

#[derive(Serialize, Deserialize)]
pub struct Header {
    format: u32,
    pub kind: String,
    pub name: String,
    /// The process's working directory, which tells two games' `units.ron` apart.
    #[serde(default)]
    pub folder: String,
}

impl Header {
    pub fn new(kind: &str, name: String) -> Self {
        Self {
            format: FORMAT,
            kind: kind.to_owned(),
            name,
            folder: std::env::current_dir()
                .unwrap_or_default()
                .display()
                .to_string(),
        }
    }
}

/// The path of a recovery copy, locked against other processes until this is dropped.
pub struct Slot {
    pub path: PathBuf,
    _lock: File,
}

/// A recovery copy whose process is no longer running.
pub struct AbandonedCopy {
    pub slot: Slot,
    pub header: Header,
    pub written_at: SystemTime,
}

impl Slot {
    pub fn create(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(format!("{:016x}.{EXTENSION}", rand::random::<u64>()));
        tiltyard_files::create_private_folder(folder)
            .and_then(|()| Self::claim(&path))
            .map_err(|error| Diagnostic::io("write", folder, &error))
    }

    fn claim(path: &Path) -> std::io::Result<Self> {
        let lock = File::options()
            .create(true)
            .append(true)
            .open(lock_of(path))?;
        lock.try_lock()?;
        Ok(Self {
            path: path.to_owned(),
            _lock: lock,
        })
    }

    pub fn write(&self, header: &Header, unsaved: &impl Serialize) -> Result<(), Diagnostic> {
        tiltyard_files::write_with(&self.path, Expect::Anything, |file| {
            #[cfg(unix)]
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
            let mut file = BufWriter::new(file);
            serde_json::to_writer(&mut file, header)?;
            writeln!(file)?;
            serde_json::to_writer(&mut file, unsaved)?;
            writeln!(file)?;
            file.flush()
        })
    }

    pub fn discard(self) {
        // If deleting fails, the copy is merely offered again.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(lock_of(&self.path));
    }
}

fn lock_of(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

/// Locks and returns the unowned copies in `folder`, newest first. Copies in another format version are skipped.
pub fn abandoned_copies(folder: &Path) -> Vec<AbandonedCopy> {
    let abandoned = |path: &PathBuf| {
        let header = header_of(path).filter(|header| header.format == FORMAT)?;
        let slot = Slot::claim(path).ok()?;
        let written_at = fs::metadata(path).and_then(|file| file.modified()).ok()?;
        Some(AbandonedCopy {
            slot,
            header,
            written_at,
        })
    };
    let paths = assets::files_in(folder, &[EXTENSION]).unwrap_or_default();
    if !paths.is_empty() {
        // Restrict the permissions of an existing folder too. Its copies are offered even if that fails.
        let _ = tiltyard_files::create_private_folder(folder);
    }
    let mut abandoned_copies: Vec<AbandonedCopy> = paths.iter().filter_map(abandoned).collect();
    abandoned_copies.sort_by_key(|abandoned| std::cmp::Reverse(abandoned.written_at));
    abandoned_copies
}

fn header_of(path: &Path) -> Option<Header> {
    let line = BufReader::new(File::open(path).ok()?).lines().next()?;
    serde_json::from_str(&line.ok()?).ok()
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Diagnostic> {
    let text = fs::read_to_string(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    let (_, body) = text.split_once('\n').unwrap_or_default();
    serde_json::from_str(body).map_err(|error| {
        Diagnostic::new(
            path.display(),
            format!("this recovery copy is damaged: {error}"),
            "it is kept, and a text editor shows what is left of it",
        )
    })
}
