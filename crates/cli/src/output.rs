//! Results to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;
use tiltyard_files::{Diagnostic, Report};
use tiltyard_util::ValueError;
use unicode_width::UnicodeWidthStr;

use crate::launch::{Launch, OpenWindow};

/// Why a command stopped.
pub(super) enum Failure {
    /// Refused input, or a failed check.
    Refused(Report),
    /// The reader closed the pipe, as with `| head`.
    ClosedPipe,
    /// Ctrl+C stopped the work, and what was done by then has been reported.
    Interrupted,
}

/// The usual exit code after Ctrl+C.
pub(super) const INTERRUPTED: u8 = 130;

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Refused(report)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic.into())
    }
}

impl From<ValueError> for Failure {
    fn from(error: ValueError) -> Self {
        Diagnostic::of("", error).into()
    }
}

fn output_failure(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Diagnostic::io("write", Path::new("standard output"), &error).into(),
    }
}

/// Buffered standard output.
pub(super) struct Output {
    pub wants_json: bool,
    open_window: OpenWindow,
    is_terminal: bool,
    writer: BufWriter<Stdout>,
}

impl Output {
    pub fn new(wants_json: bool, open_window: OpenWindow) -> Self {
        Self {
            wants_json,
            open_window,
            is_terminal: io::stdout().is_terminal(),
            writer: BufWriter::with_capacity(1 << 16, io::stdout()),
        }
    }

    pub fn text(&mut self, text: impl Display) -> Result<(), Failure> {
        // Piped output may be a user's file, so only sanitize text for a terminal.
        let written = if self.is_terminal {
            write!(self.writer, "{}", harmless(text))
        } else {
            write!(self.writer, "{text}")
        };
        written.map_err(output_failure)
    }

    pub fn line(&mut self, line: impl Display) -> Result<(), Failure> {
        self.text(format_args!("{line}\n"))
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        serde_json::to_writer(&mut self.writer, value)
            .map_err(|error| output_failure(error.into()))?;
        self.line("")
    }

    /// Prints rows in aligned columns. `alignments` has a `<` (left) or a `>` (right) for each column.
    pub fn table(&mut self, alignments: &str, rows: &[Vec<String>]) -> Result<(), Failure> {
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.width())
                .max()
                .unwrap_or(0)
        };
        let columns: Vec<_> = alignments
            .chars()
            .enumerate()
            .map(|(column, alignment)| (alignment, width(column)))
            .collect();
        rows.iter().try_for_each(|row| {
            let cells = row.iter().zip(&columns).map(|(cell, &(alignment, width))| {
                let padding = " ".repeat(width - cell.width());
                if alignment == '>' {
                    padding + cell
                } else {
                    format!("{cell}{padding}")
                }
            });
            self.line(cells.collect::<Vec<_>>().join("  ").trim_end())
        })
    }

    /// Opens the game window, and returns when it closes.
    pub fn window(&mut self, launch: Launch) -> Result<(), Failure> {
        self.flush()?;
        Ok((self.open_window)(launch)?)
    }

    /// Writes out buffered output. Call it before a long wait.
    pub fn flush(&mut self) -> Result<(), Failure> {
        self.writer.flush().map_err(output_failure)
    }

    pub fn finish(mut self, result: Result<(), Failure>) -> ExitCode {
        match result.and(self.flush()) {
            Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
            Err(Failure::Interrupted) => INTERRUPTED.into(),
            Err(Failure::Refused(report)) => {
                note(report.render("error: "));
                ExitCode::FAILURE
            }
        }
    }
}

/// Replaces control characters that a terminal would act on. They can come from a file name or a bot's log.
fn harmless(text: impl Display) -> String {
    let is_obeyed = |c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t');
    let text = text.to_string();
    if text.contains(is_obeyed) {
        text.replace(is_obeyed, "\u{fffd}")
    } else {
        text
    }
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if the stream is closed.
pub(super) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", harmless(line));
}

pub(super) fn warn(warnings: &Report) {
    if !warnings.is_empty() {
        note(warnings.render("warning: "));
    }
}
