//! `cargo pack [--windows]`: a zip of the game, for someone who has no Rust.

mod layout;
mod licences;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;
use serde_json::Value;
use zip::write::SimpleFileOptions;

use self::layout::{Entry, System};

type Outcome<T> = Result<T, Box<dyn Error>>;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const WINDOWS: &str = "x86_64-pc-windows-gnu";

/// Build the game for release, and zip it with its icon, manual and licences
#[derive(Parser)]
#[command(bin_name = "cargo pack")]
struct Arguments {
    /// For 64-bit Windows, and not for this system. It needs what `.ci/windows` installs
    #[arg(long)]
    windows: bool,
}

fn main() -> ExitCode {
    match pack(&Arguments::parse()) {
        Ok(zip) => {
            println!("Wrote {}", zip.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn pack(arguments: &Arguments) -> Outcome<PathBuf> {
    let host = output_of("rustc", &["--print", "host-tuple"])?;
    let is_foreign = arguments.windows && !cfg!(windows);
    let target = if is_foreign { WINDOWS } else { &host };
    let metadata = output_of(
        "cargo",
        &[
            "metadata",
            "--locked",
            "--format-version",
            "1",
            "--filter-platform",
            target,
        ],
    )?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let folder = Path::new(
        metadata["target_directory"]
            .as_str()
            .ok_or("cargo named no target folder")?,
    );

    let system = System::of(target);
    let program = if is_foreign {
        build_for(target)?;
        folder.join(target).join("release").join(system.program())
    } else {
        run(Command::new("cargo").args(["build", "--locked", "--release"]))?;
        folder.join("release").join(system.program())
    };
    let mut entries = system.entries(fs::read(program)?)?;
    entries.push(Entry::file(
        "LICENCES.txt",
        licences::of_all(&metadata, target)?,
    ));
    entries.extend(manual("README.md")?);
    entries.extend(manual("docs")?);

    let name = format!("tiltyard-{}-{target}", env!("CARGO_PKG_VERSION"));
    let path = folder.join(format!("{name}.zip"));
    write_zip(&path, &name, &entries)?;
    Ok(path)
}

fn build_for(target: &str) -> Outcome<()> {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--locked", "--release", "--target", target]);
    let libraries = output_of("rustc", &["--print", "target-libdir", "--target", target])?;
    // Where rustup cannot add the target, its standard library is built from source.
    if !Path::new(&libraries).exists() {
        cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
    }
    run(&mut cargo)
        .map_err(|error| format!("{error}; `.ci/windows` installs what this build needs").into())
}

fn run(command: &mut Command) -> Outcome<()> {
    if command.current_dir(PROJECT).status()?.success() {
        Ok(())
    } else {
        Err("the build failed".into())
    }
}

fn output_of(program: &str, arguments: &[&str]) -> Outcome<String> {
    let output = Command::new(program)
        .args(arguments)
        .current_dir(PROJECT)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("`{program} {}` failed", arguments.join(" ")).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// The pages and pictures at or under this path of the project.
fn manual(name: &str) -> Outcome<Vec<Entry>> {
    let path = Path::new(PROJECT).join(name);
    if path.is_file() {
        let is_wanted = [".md", ".png", ".gif"]
            .iter()
            .any(|end| name.ends_with(end));
        let entry = Entry::file(&format!("manual/{name}"), fs::read(path)?);
        return Ok(is_wanted.then_some(entry).into_iter().collect());
    }
    let mut entries = Vec::new();
    for entry in fs::read_dir(path)? {
        entries.extend(manual(&format!("{name}/{}", entry?.file_name().display()))?);
    }
    Ok(entries)
}

fn write_zip(path: &Path, folder: &str, entries: &[Entry]) -> Outcome<()> {
    let mut zip = zip::ZipWriter::new(File::create(path)?);
    for entry in entries {
        let mode = if entry.is_program { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        zip.start_file(format!("{folder}/{}", entry.name), options)?;
        zip.write_all(&entry.bytes)?;
    }
    zip.finish()?;
    Ok(())
}
