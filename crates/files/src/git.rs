//! Reads files as they were at a git revision, by running the `git` program.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::{Diagnostic, RawFile, folder_of, quoted};

pub struct Revision {
    /// The revision's name as the user typed it.
    name: String,
    /// The root folder and commit of the revision's repository, followed by those of each
    /// submodule on the way down to the roster.
    commits: Vec<(PathBuf, String)>,
}

impl Revision {
    /// Resolves revision `name` for the roster at `path`. If the roster is in a submodule, the lookup starts in the
    /// enclosing repository of the first of `anchors` that is in one.
    pub fn find(path: &Path, anchors: &[&Path], name: &str) -> Result<Self, Diagnostic> {
        let refuse = |cause: String, help: &str| {
            Diagnostic::new(
                "",
                format!("{} is no file, and {cause}", quoted(name)),
                help,
            )
        };
        let path = real(path);
        let folder = if path.is_dir() {
            &path
        } else {
            folder_of(&path)
        };
        let found = git(folder, &["rev-parse", "--show-toplevel"]).map_err(|error| {
            refuse(
                format!("git could not be run: {error}"),
                "install git, or name an older copy of the roster",
            )
        })?;
        if !found.status.success() {
            return Err(refuse(
                format!(
                    "git cannot look for it as a revision ({})",
                    complaint(&found)
                ),
                "name an older copy of the roster",
            ));
        }
        let superproject = |top: &PathBuf| {
            rev_parse(top, &["--show-superproject-working-tree"]).map(PathBuf::from)
        };
        let repositories: Vec<PathBuf> =
            std::iter::successors(top_of(folder), superproject).collect();
        let position = |anchor: &&Path| {
            let top = top_of(anchor)?;
            repositories
                .iter()
                .position(|repository| *repository == top)
        };
        let outermost = anchors.iter().find_map(position).unwrap_or(0);
        // Fall back to inner repositories, since a submodule's tags and branches are unknown outside it.
        let commits = (0..=outermost)
            .rev()
            .find_map(|outer| commits_down(repositories.get(..=outer)?, name));
        let commits = commits.ok_or_else(|| {
            refuse(
                "no revision of the roster's repository".to_owned(),
                "name an older copy of the roster, or a commit, branch or tag, such as HEAD",
            )
        })?;
        Ok(Self {
            name: name.to_owned(),
            commits,
        })
    }

    /// Reads the wanted files in and below a folder at this revision, sorted by path.
    /// Empty if it is in another repository.
    ///
    /// Their paths start with the revision's name, so that messages tell them from the files on disk.
    pub fn read_folder(
        &self,
        folder: &Path,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<Vec<RawFile>, Diagnostic> {
        let top = top_of(folder);
        let Some((_, commit)) = self
            .commits
            .iter()
            .find(|(own, _)| Some(own) == top.as_ref())
        else {
            return Ok(Vec::new());
        };
        let listing = self.ask(folder, &["ls-tree", "-r", "-z", commit])?;
        let mut files = Vec::new();
        for entry in String::from_utf8_lossy(&listing).split('\0') {
            let Some((about, name)) = entry.split_once('\t') else {
                continue;
            };
            if about.contains(" blob ") && is_wanted(Path::new(name)) {
                // Apply git's filters, since the stored blob may be only a pointer to the file, as with LFS.
                let bytes = self.ask(
                    folder,
                    &["cat-file", "--filters", &format!("{commit}:./{name}")],
                )?;
                let path = Path::new(&format!("({})", self.name)).join(name);
                files.push(RawFile::read_from(&path, &bytes[..])?);
            }
        }
        Ok(files)
    }

    /// Reads a file at this revision. Returns `None` if it did not exist then.
    pub fn read(&self, path: &Path) -> Result<Option<RawFile>, Diagnostic> {
        let path = real(path);
        let is_wanted = |name: &Path| Some(name.as_os_str()) == path.file_name();
        Ok(self.read_folder(folder_of(&path), is_wanted)?.pop())
    }

    fn ask(&self, folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Diagnostic> {
        let output = git(folder, arguments)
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

/// Resolves `name` in the last (outermost) of `repositories`, then the commit recorded for each submodule in turn.
/// Stops at a submodule that did not exist at that commit.
fn commits_down(repositories: &[PathBuf], name: &str) -> Option<Vec<(PathBuf, String)>> {
    let object =
        |top: &Path, name: &str| rev_parse(top, &["--verify", "--quiet", "--end-of-options", name]);
    let (outermost, submodules) = repositories.split_last()?;
    let mut commits = vec![(
        outermost.clone(),
        object(outermost, &format!("{name}^{{commit}}"))?,
    )];
    for submodule in submodules.iter().rev() {
        let (top, commit) = commits.last()?;
        let below = submodule.strip_prefix(top).ok()?.to_string_lossy();
        let Some(commit) = object(top, &format!("{commit}:{below}")) else {
            break;
        };
        commits.push((submodule.clone(), commit));
    }
    Some(commits)
}

fn top_of(folder: &Path) -> Option<PathBuf> {
    rev_parse(folder, &["--show-toplevel"]).map(PathBuf::from)
}

/// Runs `git rev-parse`. Returns `None` if it fails or prints nothing.
fn rev_parse(folder: &Path, arguments: &[&str]) -> Option<String> {
    let output = git(folder, &[&["rev-parse"], arguments].concat()).ok()?;
    let answer = String::from_utf8_lossy(&output.stdout)
        .trim_end()
        .to_owned();
    (output.status.success() && !answer.is_empty()).then_some(answer)
}

fn git(folder: &Path, arguments: &[&str]) -> io::Result<Output> {
    tiltyard_util::system::console::hidden(&mut Command::new("git"))
        .arg("-C")
        .arg(folder)
        .args(arguments)
        // Inside a git hook, these are set relative to a different folder.
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .stdin(Stdio::null())
        .output()
}

fn complaint(output: &Output) -> String {
    let said = String::from_utf8_lossy(&output.stderr);
    let first = said.lines().next().unwrap_or_default();
    first.trim_start_matches("fatal: ").to_owned()
}

/// Resolves `path` if it is a symlink, since git stores the link itself and not its target's contents.
fn real(path: &Path) -> PathBuf {
    match path.is_symlink().then(|| dunce::canonicalize(path)) {
        Some(Ok(target)) => target,
        _ => path.to_owned(),
    }
}
