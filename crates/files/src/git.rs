//! Files as they were at a revision, which the `git` program is asked for.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::{Diagnostic, RawFile, folder_of, quoted};

pub struct Revision {
    /// As the user gave it.
    name: String,
    /// The top folder of the repository that it is a revision of, and of each submodule on the way down to the roster.
    /// Each has the commit that it was at.
    commits: Vec<(PathBuf, String)>,
}

impl Revision {
    /// For the roster at `path`. If that is in a submodule, `name` is a revision of the repository that holds the first
    /// of the `anchors` to be in any around it.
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
        // A submodule's own tags and branches are unknown outside it.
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

    /// The files of a folder whose names are wanted, in name order. None, if the folder is in another repository.
    ///
    /// They are named so that no message mistakes them for the files on disk.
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
        let listing = self.ask(folder, &["ls-tree", "-z", commit])?;
        let mut files = Vec::new();
        for entry in String::from_utf8_lossy(&listing).split('\0') {
            let Some((about, name)) = entry.split_once('\t') else {
                continue;
            };
            if about.contains(" blob ") && is_wanted(Path::new(name)) {
                // With its filters, since what is stored may be only a pointer to the file, as under LFS.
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

    /// `None` if the revision lacks it.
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

/// The commit `name` of the last of the `repositories`, and the one that this has each submodule before it at.
/// It stops at a submodule that was added later.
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

/// `None` if git has no answer.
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
        // A hook sets these relative to another folder.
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

/// Git keeps a link as a link, so it is asked for what that leads to.
fn real(path: &Path) -> PathBuf {
    match path.is_symlink().then(|| dunce::canonicalize(path)) {
        Some(Ok(target)) => target,
        _ => path.to_owned(),
    }
}
