//! Lists the assets that are built into the program, and gives a Windows program its icon.

#[path = "src/files/litter.rs"]
mod litter;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    list_assets()?;
    #[cfg(feature = "game")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_icon();
    }
    Ok(())
}

fn list_assets() -> Result<(), Box<dyn Error>> {
    let mut list = String::from("&[\n");
    for path in litter::assets_in("assets".as_ref())? {
        let parts: Vec<_> = path
            .iter()
            .skip(1)
            .map(|part| part.to_string_lossy())
            .collect();
        writeln!(list, "asset!({:?}),", parts.join("/"))?;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    Ok(fs::write(folder.join("assets.rs"), list + "]\n")?)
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
