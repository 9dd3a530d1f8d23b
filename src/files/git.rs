//! Files as they were at a revision, which the `git` program is asked for.

use std::io::{self, BufRead, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::{Diagnostic, RawFile, folder_of, quoted};

pub(super) struct Revision {
    /// As the user gave it.
    name: String,
    commit: String,
}

/// A file of a revision, not yet read.
pub(super) struct Blob {
    pub name: PathBuf,
    id: String,
}

impl Revision {
    /// In the repository that holds `path`.
    pub fn find(path: &Path, name: &str) -> Result<Self, Diagnostic> {
        let path = real(path);
        let folder = if path.is_dir() {
            &path
        } else {
            folder_of(&path)
        };
        let refuse = |cause: String, cure: &str| {
            Diagnostic::new(
                "",
                format!("{} is no file, and {cause}", quoted(name)),
                cure,
            )
        };
        let wanted = format!("{name}^{{commit}}");
        let found = git(
            folder,
            &[
                "rev-parse",
                "--verify",
                "--quiet",
                "--end-of-options",
                &wanted,
            ],
            Stdio::null(),
        );
        let found = found.map_err(|error| {
            refuse(
                format!("git could not be run: {error}"),
                "install git, or name an older copy of the roster",
            )
        })?;
        match found.status.code() {
            Some(0) => Ok(Self {
                name: name.to_owned(),
                commit: String::from_utf8_lossy(&found.stdout).trim().to_owned(),
            }),
            Some(1) => Err(refuse(
                "no revision of the roster's repository".to_owned(),
                "name an older copy of the roster, or a commit, branch or tag, such as HEAD",
            )),
            _ => Err(refuse(
                format!(
                    "git cannot look for it as a revision ({})",
                    complaint(&found)
                ),
                "name an older copy of the roster",
            )),
        }
    }

    /// `None` if the revision lacks it.
    pub fn read(&self, path: &Path) -> Result<Option<RawFile>, Diagnostic> {
        let path = real(path);
        let folder = folder_of(&path);
        let mut blobs = self.list(folder)?;
        blobs.retain(|blob| Some(blob.name.as_os_str()) == path.file_name());
        Ok(self.read_all(folder, &blobs)?.pop())
    }

    /// The files that were in a folder, in name order.
    pub fn list(&self, folder: &Path) -> Result<Vec<Blob>, Diagnostic> {
        let listing = self.ask(folder, &["ls-tree", "-z", &self.commit], Stdio::null())?;
        let blob = |entry: &str| {
            let (about, name) = entry.split_once('\t')?;
            let (_, id) = about.split_once(" blob ")?;
            Some(Blob {
                name: name.into(),
                id: id.to_owned(),
            })
        };
        Ok(String::from_utf8_lossy(&listing)
            .split('\0')
            .filter_map(blob)
            .collect())
    }

    /// They are named so that no message mistakes them for the files on disk.
    pub fn read_all(&self, folder: &Path, blobs: &[Blob]) -> Result<Vec<RawFile>, Diagnostic> {
        let failed = |error: io::Error| Diagnostic::io("read", Path::new(&self.name), &error);
        // From a file, since two pipes could fill and wait for each other.
        let mut requests = tempfile::tempfile().map_err(failed)?;
        for blob in blobs {
            writeln!(requests, "{}", blob.id).map_err(failed)?;
        }
        requests.rewind().map_err(failed)?;
        let answers = self.ask(folder, &["cat-file", "--batch"], requests.into())?;
        let mut answers = &answers[..];
        let mut files = Vec::new();
        for blob in blobs {
            let mut header = String::new();
            answers.read_line(&mut header).map_err(failed)?;
            let size = header
                .split_whitespace()
                .nth(2)
                .and_then(|size| size.parse().ok());
            let size = size.ok_or_else(|| failed(io::ErrorKind::NotFound.into()))?;
            let path = Path::new(&format!("({})", self.name)).join(&blob.name);
            files.push(RawFile::read_from(&path, answers.by_ref().take(size))?);
            answers.skip_until(b'\n').map_err(failed)?;
        }
        Ok(files)
    }

    fn ask(&self, folder: &Path, arguments: &[&str], input: Stdio) -> Result<Vec<u8>, Diagnostic> {
        let output = git(folder, arguments, input)
            .map_err(|error| Diagnostic::io("run", Path::new("git"), &error))?;
        if !output.status.success() {
            return Err(Diagnostic::new(
                &self.name,
                format!("git could not read it ({})", complaint(&output)),
                "",
            ));
        }
        Ok(output.stdout)
    }
}

fn git(folder: &Path, arguments: &[&str], input: Stdio) -> io::Result<Output> {
    crate::system::console::hidden(&mut Command::new("git"))
        .arg("-C")
        .arg(folder)
        .args(arguments)
        // A hook sets these relative to another folder.
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .stdin(input)
        .output()
}

fn complaint(output: &Output) -> String {
    let said = String::from_utf8_lossy(&output.stderr);
    let first = said.lines().next().unwrap_or_default();
    first.trim_start_matches("fatal: ").to_owned()
}

/// Git keeps a link as a link, so it is asked for what that leads to.
fn real(path: &Path) -> PathBuf {
    match path.is_symlink().then(|| dunce::canonicalize(path)) {
        Some(Ok(target)) => target,
        _ => path.to_owned(),
    }
}
