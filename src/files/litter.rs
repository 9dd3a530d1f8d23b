//! Tells files that matter from what editors and file managers leave beside them.
//!
//! `build.rs` includes this file too, so it uses nothing else of the crate.

use std::path::{Path, PathBuf};
use std::{fs, io};

const ASSET_EXTENSIONS: [&str; 7] = ["js", "otf", "png", "py", "ron", "svg", "txt"];

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|wanted| found.eq_ignore_ascii_case(wanted))
    })
}

fn has_litters_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#', '~']) || name == "__MACOSX"
}

/// Whether a file has one of these extensions, and is no litter.
pub(crate) fn is_wanted(path: &Path, extensions: &[&str]) -> bool {
    !has_litters_name(path) && has_extension(path, extensions)
}

/// The files at any depth of `folder` that belong in the program, in name order.
#[cfg_attr(not(test), allow(dead_code, reason = "it is for build.rs"))]
pub(crate) fn assets_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !has_litters_name(&path) {
            found.extend(assets_in(&path)?);
        } else if is_wanted(&path, &ASSET_EXTENSIONS) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn litter_is_not_built_in() {
        let folder = tempfile::tempdir().unwrap();
        let names = "warriors/a.ron warriors/.DS_Store warriors/._a.ron warriors/a.ron~ warriors/.a.ron.swp \
            warriors/#a.ron# warriors/a.ron.bak warriors/Thumbs.db .history/a.ron __MACOSX/a.ron art/b/c.svg";
        for name in names.split_whitespace() {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        assert_eq!(
            assets_in(folder.path()).unwrap(),
            ["art/b/c.svg", "warriors/a.ron"].map(|name| folder.path().join(name))
        );
    }
}
