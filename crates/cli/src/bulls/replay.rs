//! `tiltyard bulls replay`, and the `--record` flag that feeds it.

use std::path::PathBuf;

use clap::Args;
use tiltyard_bulls::Scorecard;
use tiltyard_bulls::recording::Recording;
use tiltyard_files::{Diagnostic, Expect, Source};
use tiltyard_roster::Request;
use tiltyard_util::wording::listed;

use super::report::Score;
use super::{Failure, Output, report};
use crate::launch::{Launch, Show};

/// Print a recorded match, turn by turn
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard bulls replay game.json --watch")]
pub(super) struct Arguments {
    /// A file that --record wrote
    file: PathBuf,
    /// Only game N of the recording
    #[arg(long, value_name = "N")]
    game: Option<u32>,
    /// Also step through it in the window
    #[arg(long)]
    watch: bool,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let mut recording = Recording::load(&arguments.file)?;
    if !recording.is_finished() {
        let help = "look at it, or resume it, in the window's History tab";
        return Err(Diagnostic::new(
            arguments.file.display(),
            "this saved game is unfinished",
            help,
        )
        .into());
    }
    if let Some(game) = arguments.game {
        let help = format!(
            "choose from {}",
            listed(recording.games.iter().map(|played| played.number), 5)
        );
        recording.games.retain(|played| played.number == game);
        if recording.games.is_empty() {
            return Err(Diagnostic::new(
                arguments.file.display(),
                format!("it holds no game {game}"),
                help,
            )
            .into());
        }
    }
    let mut tally = Scorecard::default();
    for played in &recording.games {
        tally.add(played);
        if !output.wants_json {
            report::transcript(played, &recording.players, output)?;
        }
    }
    Score {
        recording: &recording,
        tally: &tally,
        origins: recording.players.clone(),
        is_sequential: false,
    }
    .print(output)?;
    if arguments.watch {
        watch(recording, output)
    } else {
        Ok(())
    }
}

pub(super) fn watch(recording: Recording, output: &mut Output) -> Result<(), Failure> {
    output.flush()?;
    output.window(Launch {
        roster: Request::default(),
        show: Show::Bulls(Box::new(recording)),
    })
}

#[derive(Args)]
pub(super) struct RecordFlag {
    /// Save the moves and logs, for `bulls replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Replace that file if it holds anything but an earlier recording
    #[arg(long, requires = "record")]
    force: bool,
}

impl RecordFlag {
    pub(super) fn is_wanted(&self) -> bool {
        self.record.is_some()
    }

    /// Checks that the file may be overwritten. Without `--force`, a recording may be, but a saved game may not.
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let Some(path) = &self.record else {
            return Ok(());
        };
        tiltyard_files::check_replaceable(path, "json", self.force, |old| {
            let old = Source::decode(path, old).and_then(|old| Recording::read(&old));
            old.is_ok_and(|old| old.saved_session.is_none())
        })
    }

    pub(super) fn save(&self, recording: &Recording) -> Result<(), Diagnostic> {
        let Some(path) = &self.record else {
            return Ok(());
        };
        self.check()?;
        tiltyard_files::write(path, recording.to_json().as_bytes(), Expect::Anything)?;
        crate::output::note(format_args!("Wrote the recording to {}.", path.display()));
        Ok(())
    }
}
