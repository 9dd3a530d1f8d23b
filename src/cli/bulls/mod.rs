//! `tiltyard bulls`.

use super::output::{Failure, Output};

/// Play bulls and cows
#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments, _: &mut Output) -> Result<(), Failure> {
    Err(crate::files::Diagnostic::new("", "bulls and cows has no commands yet", "").into())
}
