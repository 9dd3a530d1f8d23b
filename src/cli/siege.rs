//! `tiltyard siege`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::output::{self, Failure, Output};
use crate::cli::window;
use crate::combat::ATTACK_POWER;
use crate::files::roster::Request;
use crate::files::siege::SiegeFile;
use crate::files::{Diagnostic, Source, assets, whole_number};
use crate::launch::{Launch, Show};

/// Count the attacks that a hero needs for a line of monsters
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard siege gatehouse --each
  echo 3 25 30 30 200 | tiltyard siege --power 40")]
pub(super) struct Arguments {
    /// A RON siege, a text file of `N K` and N healths, or the name of one in assets/sieges [default: standard input]
    file: Option<PathBuf>,
    /// Use this attack power in place of the file's
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    power: Option<String>,
    /// Print each monster's attacks, one a line, in place of the total
    #[arg(long)]
    each: bool,
    /// Also play the siege in the window
    #[arg(long)]
    watch: bool,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let power = arguments
        .power
        .as_ref()
        .map(|text| whole_number(text, ATTACK_POWER))
        .transpose();
    let power = power.map_err(|fault| Diagnostic::new("--power", fault.cause, fault.cure))?;
    let file = SiegeFile::parse(read(arguments.file.as_deref())?)?;
    output::warn(&file.warnings);
    let siege = file.siege.at_power(power.unwrap_or(file.siege.power()));
    if output.wants_json {
        let attacks: Vec<u32> = siege.attacks().collect();
        output.json(&json!({ "total": siege.total_attacks(), "attacks": attacks, "attack_power": siege.power(), "wasted": siege.wasted_damage() }))?;
    } else if arguments.each {
        siege
            .attacks()
            .try_for_each(|attacks| output.line(attacks))?;
    } else {
        output.line(siege.total_attacks())?;
    }
    if arguments.watch {
        output.flush()?;
        let show = Show::Siege {
            on_disk: file.source.path.is_file(),
            file: Box::new(file),
            power: siege.power(),
        };
        window::open(Launch {
            roster: Request::default(),
            show,
        })?;
    }
    Ok(())
}

fn read(path: Option<&Path>) -> Result<Source, Diagnostic> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            output::note(
                "Type `N K` and N healths, then end the input (Ctrl+D, or Ctrl+Z on Windows).",
            );
        }
        return Source::read_from(Path::new("standard input"), io::stdin());
    };
    assets::read(path, "sieges", &["ron", "txt"])
}
