//! The command-line interface, with one module per command.

mod adopt;
mod balance;
mod breakpoints;
mod bulls;
mod diff;
mod duel;
mod goals;
mod init;
pub mod launch;
mod output;
mod progress_bar;
mod rebalance;
mod roster;
mod roster_choice;
mod siege;
mod start_folder;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use tiltyard_files::RawFile;
use tiltyard_roster::Request;
use tiltyard_util::system::console;

use self::output::{Failure, Output};
use crate::launch::{Launch, OpenWindow};

/// Watch duels, count sieges and balance a roster of RPG warriors.
///
/// With no command, it opens the game.
#[derive(Parser)]
#[command(
    name = "tiltyard",
    version,
    after_help = "Examples:
  tiltyard
  tiltyard my-roster.ron
  tiltyard duel Rynos Unka-Tarkal"
)]
struct Arguments {
    /// A roster file or folder to open [default: the project's, else assets/warriors, else the built-in one]
    roster: Option<PathBuf>,

    /// The project file [default: the nearest tiltyard.ron at or above the roster]
    #[arg(long, global = true, value_name = "FILE")]
    project: Option<PathBuf>,

    /// Print the result as one JSON value
    #[arg(long, global = true)]
    json: bool,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Duel(duel::Arguments),
    Siege(siege::Arguments),
    Init(init::Arguments),
    Adopt(adopt::Arguments),
    Roster(roster::Arguments),
    Balance(balance::Arguments),
    Breakpoints(breakpoints::Arguments),
    Rebalance(rebalance::Arguments),
    Diff(diff::Arguments),
    Bulls(bulls::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  tiltyard completions bash > tiltyard.bash")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs the `tiltyard` program on this process's arguments.
///
/// The exit code is 0 on success, 1 for refused input or a failed check, and 2 for bad usage.
pub fn run(open_window: OpenWindow) -> ExitCode {
    if console::is_unheard() {
        console::attach();
    }
    let arguments = Arguments::parse();
    let mut output = Output::new(arguments.json, open_window);
    let result = dispatch(arguments, &mut output);
    output.finish(result)
}

fn dispatch(arguments: Arguments, output: &mut Output) -> Result<(), Failure> {
    let Some(command) = arguments.command else {
        return open_game(arguments, output);
    };
    if arguments.roster.is_some() {
        usage_error("a command takes its roster as `--roster R`, after the command's name");
    }
    match command {
        Command::Duel(arguments) => duel::run(&arguments, output),
        Command::Siege(arguments) => siege::run(&arguments, output),
        Command::Init(arguments) => init::run(&arguments, output),
        Command::Adopt(arguments) => adopt::run(&arguments, output),
        Command::Roster(arguments) => roster::run(&arguments, output),
        Command::Balance(arguments) => balance::run(&arguments, output),
        Command::Breakpoints(arguments) => breakpoints::run(&arguments, output),
        Command::Rebalance(arguments) => rebalance::run(&arguments, output),
        Command::Diff(arguments) => diff::run(&arguments, output),
        Command::Bulls(arguments) => bulls::run(&arguments, output),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tiltyard", &mut script);
            output.text(String::from_utf8_lossy(&script))
        }
    }
}

fn open_game(
    Arguments {
        roster,
        project,
        json,
        ..
    }: Arguments,
    output: &mut Output,
) -> Result<(), Failure> {
    if json {
        usage_error("--json needs a command, such as `tiltyard roster list --json`");
    }
    if let Some(path) = roster.as_ref().filter(|path| !path.exists()) {
        let typed = path.to_string_lossy();
        // A bare word is more likely a mistyped command than a missing file.
        if !typed.contains(['.', '/', '\\']) {
            let program = Arguments::command();
            let near = tiltyard_util::wording::near_miss(
                &typed,
                program.get_subcommands().map(clap::Command::get_name),
            );
            let hint = near
                .map(|command| format!(": did you mean `{command}`?"))
                .unwrap_or_default();
            usage_error(&format!(
                "`{typed}` is neither a command nor a roster{hint}"
            ));
        }
        RawFile::read(path)?;
    }
    if roster.is_none() && project.is_none() {
        start_folder::leave_root_folder();
    }
    let mut request = Request::for_path(roster.as_deref());
    if let Some(path) = project {
        RawFile::read(&path)?;
        request.project = Some(path);
    }
    output.window(Launch::new(request))
}

fn usage_error(message: &str) -> ! {
    Arguments::command()
        .error(clap::error::ErrorKind::InvalidValue, message)
        .exit()
}
