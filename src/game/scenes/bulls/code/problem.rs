//! What stopped or faulted a bot, for the banner over the editor.

use tiltyard_bulls::{Contender, Failure, Scorecard, Side, Stopped};
use tiltyard_files::Diagnostic;

/// Something wrong with a bot, and the line of the editor that it points at.
pub struct Problem {
    pub diagnostic: Diagnostic,
    pub line: Option<u32>,
}

impl Problem {
    fn new(diagnostic: Diagnostic, side: Side, failure: &Failure) -> Self {
        Self {
            diagnostic,
            line: if side == Side::First {
                failure.line
            } else {
                None
            },
        }
    }

    pub fn of_stop(stopped: &Stopped, contenders: &[Contender; 2]) -> Self {
        match stopped {
            Stopped::NotLoaded { side, failure } => {
                Self::new(stopped.diagnostic(contenders), *side, failure)
            }
            Stopped::Cancelled => stopped.diagnostic(contenders).into(),
        }
    }

    /// The first fault of a run, preferring a fault of the bot in the editor.
    pub fn in_tally(tally: &Scorecard, names: &[String; 2]) -> Option<Self> {
        let fault = tally
            .faults
            .iter()
            .min_by_key(|fault| fault.first.side as u8)?;
        let diagnostic = Diagnostic::new("", fault.describe(&names[fault.first.side]), "");
        Some(Self::new(
            diagnostic,
            fault.first.side,
            &fault.first.failure,
        ))
    }
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostic,
            line: None,
        }
    }
}
