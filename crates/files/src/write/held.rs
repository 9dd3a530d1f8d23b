//! Retries on files that another program has open, which on Windows blocks replacing and sometimes reading.

use std::time::{Duration, Instant};
use std::{io, thread};

/// How long to keep retrying. A virus scanner or indexer releases a file within this time, but Excel does not.
const TIMEOUT: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_millis(40);

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;

pub const HELP: &str = "close it there, and try again";

pub fn is_held(error: &io::Error) -> bool {
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

/// Maps Windows' "access denied" on renaming to a sharing violation. Read-only files were rejected earlier.
pub fn from_renaming(error: io::Error) -> io::Error {
    if cfg!(windows) && error.raw_os_error() == Some(ACCESS_DENIED) {
        return io::Error::from_raw_os_error(SHARING_VIOLATION);
    }
    error
}

/// The deadline for another program to release a file.
pub struct Grace(Instant);

impl Grace {
    pub fn new() -> Self {
        Self(Instant::now() + TIMEOUT)
    }

    /// Sleeps briefly and returns true if the operation that failed with `error` should be retried.
    pub fn waits_out(&self, error: &io::Error) -> bool {
        let may_pass = is_held(error) && Instant::now() < self.0;
        if may_pass {
            thread::sleep(PAUSE);
        }
        may_pass
    }
}

pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let grace = Grace::new();
    loop {
        match attempt() {
            Err(error) if grace.waits_out(&error) => {}
            outcome => return outcome,
        }
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    use super::*;
    use crate::{Expect, RawFile, write};

    const SHARE_NOTHING: u32 = 0;
    const SHARE_READING: u32 = 1;

    fn hold(path: &Path, sharing: u32) -> File {
        fs::write(path, "old").unwrap();
        File::options()
            .read(true)
            .share_mode(sharing)
            .open(path)
            .unwrap()
    }

    #[test]
    fn a_file_that_stays_held_is_left_as_it_is_and_the_cure_is_to_close_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("units.csv");
        let _excel = hold(&path, SHARE_READING);
        let refusal = write(&path, b"new", Expect::Bytes(b"old".into())).unwrap_err();
        assert!(refusal.cause.contains("such as Excel"), "{refusal}");
        assert_eq!(refusal.help, HELP);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_brief_hold_is_waited_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("units.csv");
        let scan = |sharing| {
            let scanner = hold(&path, sharing);
            thread::spawn(move || {
                thread::sleep(2 * PAUSE);
                drop(scanner);
            });
        };
        scan(SHARE_NOTHING);
        assert_eq!(RawFile::read(&path).unwrap().bytes, b"old");
        scan(SHARE_READING);
        write(&path, b"new", Expect::Bytes(b"old".into())).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
