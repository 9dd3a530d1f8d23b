//! Lists the art that is built into the game, and gives a Windows program its icon.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const ART_EXTENSIONS: [&str; 4] = ["otf", "png", "ron", "svg"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=art");
    let mut list = String::from("&[\n");
    for name in art_below("")? {
        let path = std::path::absolute("art")?.join(&name);
        writeln!(list, "({name:?}, include_bytes!({path:?})),")?;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(folder.join("art.rs"), list + "]\n")?;
    #[cfg(feature = "game")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_icon();
    }
    Ok(())
}

/// The paths below `art` that start with `prefix`, in order. Editors' backups and hidden files are left out.
fn art_below(prefix: &str) -> io::Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new("art").join(prefix))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with(char::is_alphanumeric) {
            continue;
        }
        if path.is_dir() {
            found.extend(art_below(&format!("{prefix}{name}/"))?);
        } else if ART_EXTENSIONS
            .iter()
            .any(|extension| path.extension() == Some(extension.as_ref()))
        {
            found.push(format!("{prefix}{name}"));
        }
    }
    found.sort();
    Ok(found)
}

#[cfg(feature = "game")]
fn embed_icon() {
    const ICON: &str = "pack/icon.ico";
    println!("cargo::rerun-if-changed={ICON}");
    let compiled = winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Tiltyard")
        .set("FileDescription", "Tiltyard")
        .compile();
    if let Err(error) = compiled {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
