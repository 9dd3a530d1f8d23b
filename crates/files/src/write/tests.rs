use std::fs;
use std::path::Path;

use super::{Expect, Method, Staged, commit_all};
use crate::RawFile;

fn staged(path: &Path, expect: Expect) -> Staged {
    Staged::new(path, b"mine", expect).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_write_never_replaces_a_file_that_changed_since_it_was_read() {
    for method in [Method::Rename, Method::Overwrite] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("roster.ron");
        fs::write(&path, "read").unwrap();
        let mut write = staged(&path, Expect::Bytes(b"read".to_vec()));
        write.method = method;
        assert_eq!(fs::read(&path).unwrap(), b"read");
        fs::write(&path, "theirs").unwrap();
        let refusal = write.commit().unwrap_err();
        assert!(refusal.cause.contains("changed on disk"));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(names_in(folder.path()), ["roster.ron"]);
    }
}

#[test]
fn a_save_of_several_files_is_refused_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.ron", "b.ron"].map(|name| folder.path().join(name));
    let writes = vec![
        staged(&first, Expect::Nothing),
        staged(&second, Expect::Nothing),
    ];
    fs::create_dir(&second).unwrap();
    let refusal = commit_all(writes, &[]).unwrap_err();
    assert!(refusal.cause.contains("already exists"));
    assert!(!first.exists());
}

#[test]
fn a_save_that_fails_halfway_is_rolled_back() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, gone] = ["old.ron", "new.ron", "gone.ron"].map(|name| folder.path().join(name));
    fs::write(&old, "old").unwrap();
    fs::write(&gone, "gone").unwrap();
    let writes = vec![
        staged(&old, Expect::Bytes(b"old".to_vec())),
        staged(&new, Expect::Nothing),
    ];
    // The last step fails, since the one before it has taken the file.
    let removal = RawFile::read(&gone).unwrap();
    let refusal = commit_all(writes, &[removal.clone(), removal]).unwrap_err();
    assert!(refusal.cause.ends_with("No file was changed"), "{refusal}");
    assert_eq!(names_in(folder.path()), ["gone.ron", "old.ron"]);
    assert_eq!(fs::read(old).unwrap(), b"old");
    assert_eq!(fs::read(gone).unwrap(), b"gone");
}

#[test]
fn a_read_only_file_is_not_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rat.ron");
    fs::write(&path, "rat").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let refusal = commit_all(Vec::new(), &[RawFile::read(&path).unwrap()]).unwrap_err();
    assert!(refusal.cause.contains("read-only"));
    assert!(path.exists());
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_matched_is_written_in_place() {
    use std::os::unix::fs::MetadataExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("roster.ron");
    fs::write(&path, "a longer text").unwrap();
    let inode = fs::metadata(&path).unwrap().ino();
    let mut write = staged(&path, Expect::Anything);
    write.method = Method::Overwrite;
    write.commit().unwrap();
    assert_eq!(fs::metadata(&path).unwrap().ino(), inode);
    assert_eq!(fs::read(&path).unwrap(), b"mine");
    assert_eq!(names_in(folder.path()), ["roster.ron"]);
}

#[cfg(unix)]
#[test]
fn a_write_keeps_extended_attributes() {
    // Beside the test program, since a temporary file system may have no attributes.
    let program = std::env::current_exe().unwrap();
    let folder = tempfile::tempdir_in(program.parent().unwrap()).unwrap();
    let path = folder.path().join("roster.ron");
    fs::write(&path, "old").unwrap();
    xattr::set(&path, "user.reviewed", b"yes").unwrap();
    staged(&path, Expect::Anything).commit().unwrap();
    assert_eq!(xattr::get(&path, "user.reviewed").unwrap().unwrap(), b"yes");
}

/// A pipe refuses a sync as some network drives do.
#[cfg(unix)]
#[test]
fn a_file_system_that_cannot_sync_stops_no_save() {
    let (_reader, writer) = std::io::pipe().unwrap();
    let pipe = fs::File::from(std::os::fd::OwnedFd::from(writer));
    assert!(pipe.sync_all().is_err());
    assert!(super::metadata::sync(&pipe).is_ok());
}
