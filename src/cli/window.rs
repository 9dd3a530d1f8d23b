//! Where the command line hands over to the window, in a build that has one.

use crate::files::Diagnostic;
use crate::launch::Launch;

/// Runs the game until its window closes.
#[cfg(feature = "game")]
pub(super) fn open(launch: Launch) -> Result<(), Diagnostic> {
    crate::game::run(launch)
}

#[cfg(not(feature = "game"))]
pub(super) fn open(_: Launch) -> Result<(), Diagnostic> {
    Err(Diagnostic::new(
        "",
        "this build has no window",
        "build Tiltyard without --no-default-features",
    ))
}
