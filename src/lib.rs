//! Tiltyard: a game and workbench for balancing RPG warriors.
//!
//! The library offers the rules in [`combat`], and the whole program as [`run`].
//! Without the default feature `game`, it builds without Bevy.
//!
//! ```
//! let result = tiltyard::first_defeated("Rynos 100 20 30", "Unka-Tarkal 1000 7 50")?;
//! assert_eq!(result, "Rynos 4");
//! # Ok::<(), tiltyard::combat::WarriorError>(())
//! ```

#[cfg(feature = "game")]
mod game;
#[doc(hidden)]
pub mod measure;

use std::process::ExitCode;

pub use combat::first_defeated;

pub mod combat {
    //! The rules of duels and sieges: pure arithmetic, with no files and no engine.

    pub use tiltyard_combat::{
        Duel, OutOfRange, Outcome, Side, Siege, Stat, Stats, TIME_LIMIT, attacks_needed, damage,
        first_defeated, strike,
    };
    pub use tiltyard_util::ValueError as WarriorError;
}

/// Runs the `tiltyard` program on this process's arguments.
///
/// The exit code is 0 on success, 1 for refused input or a failed check, and 2 for bad usage.
pub fn run() -> ExitCode {
    #[cfg(feature = "game")]
    return game::draw_svg_if_asked().unwrap_or_else(|| tiltyard_cli::run(game::run));
    #[cfg(not(feature = "game"))]
    tiltyard_cli::run(|_| {
        Err(tiltyard_files::Diagnostic::new(
            "",
            "this build has no window",
            "build Tiltyard without --no-default-features",
        ))
    })
}
