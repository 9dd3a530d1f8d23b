//! The licences of everything that is linked into the game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Outcome, output_of};

const PREFACE: &str = "Tiltyard contains the work of others, under these licences.

The Rust standard library: MIT OR Apache-2.0, https://www.rust-lang.org/policies/licenses
The Inter font: OFL-1.1
";
const MINGW: &str = "The MinGW-w64 runtime: permissive licences, https://www.mingw-w64.org\n";

/// A list of the crates, and then each different text once.
pub fn of_all(metadata: &Value, target: &str) -> Outcome<String> {
    let linked = linked_crates(target)?;
    let mut page = PREFACE.to_owned();
    if target.ends_with("windows-gnu") {
        page += MINGW;
    }
    let font_licence = include_str!("../art/fonts/OFL.txt").to_owned();
    let mut users = BTreeMap::from([(font_licence, BTreeSet::from(["Inter".to_owned()]))]);
    for package in metadata["packages"]
        .as_array()
        .ok_or("cargo listed no packages")?
    {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&name) || package["source"].is_null() {
            continue;
        }
        writeln!(
            page,
            "{name}: {}, {}",
            field("license"),
            field("repository")
        )?;
        for path in licence_files(&Path::new(field("manifest_path")).with_file_name(""))? {
            let text = String::from_utf8_lossy(&fs::read(path)?).replace("\r\n", "\n");
            // Some crates have data of such a name among their tests.
            if text.contains('\0') {
                continue;
            }
            users
                .entry(text.trim().to_owned())
                .or_default()
                .insert(name.clone());
        }
    }
    for (text, names) in users {
        let names = Vec::from_iter(names).join(", ");
        writeln!(page, "\n{:=<80}\nFor {names}:\n\n{text}", "")?;
    }
    Ok(page)
}

/// Each as `name vVERSION`.
fn linked_crates(target: &str) -> Outcome<BTreeSet<String>> {
    let arguments = [
        "tree",
        "--locked",
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
        "--target",
        target,
    ];
    let tree = output_of("cargo", &arguments)?;
    Ok(tree
        .lines()
        .map(|line| line.split(" (").next().unwrap_or(line).to_owned())
        .collect())
}

/// At any depth, since a crate may bundle a C library or fonts.
fn licence_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_licence = ["licen", "copying", "copyright", "notice"]
            .iter()
            .any(|word| name.contains(word));
        let is_for_a_font = folder.ends_with("fonts") && name.ends_with(".txt");
        if path.is_dir() {
            found.extend(licence_files(&path)?);
        } else if (is_licence || is_for_a_font) && !name.ends_with(".rs") {
            found.push(path);
        }
    }
    Ok(found)
}
