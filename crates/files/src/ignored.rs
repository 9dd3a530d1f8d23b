//! Filters out hidden files, and those that editors and file managers leave behind.

use std::path::Path;

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|wanted| found.eq_ignore_ascii_case(wanted))
    })
}

pub(crate) fn has_ignored_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#', '~']) || name == "__MACOSX"
}

/// Whether a file has one of these extensions, and is not an editor's backup or a hidden file.
pub fn is_wanted(path: &Path, extensions: &[&str]) -> bool {
    !has_ignored_name(path) && has_extension(path, extensions)
}

#[test]
fn what_editors_and_file_managers_leave_is_ignored() {
    let names =
        "a.ron .DS_Store ._a.ron a.ron~ .a.ron.swp #a.ron# a.ron.bak Thumbs.db ~a.ron B.RON";
    let wanted: Vec<&str> = names
        .split(' ')
        .filter(|name| is_wanted(Path::new(name), &["ron"]))
        .collect();
    assert_eq!(wanted, ["a.ron", "B.RON"]);
}
