//! The `art` folder, which `build.rs` builds into the program.

/// Each file's path below `art`, and its bytes, in order of path.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/art.rs"));

/// Panics if there is no such file, since only the game's own code and art name them.
pub fn bytes(path: &str) -> &'static [u8] {
    let file = FILES.iter().find(|(name, _)| *name == path);
    file.unwrap_or_else(|| panic!("art/{path} is not built in"))
        .1
}

/// As [`bytes`], for an SVG or a RON file.
pub fn text(path: &str) -> &'static str {
    str::from_utf8(bytes(path)).expect("the built-in art is UTF-8")
}
