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

// Some helpers serve only the window. The build with the window still reports what nothing uses.
#![cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]

// Imports point one way: `game` and `cli` use `export`, all three use `files`, `balance` and `bulls`,
// and those use `combat`.
mod balance;
mod bulls;
mod cli;
pub mod combat;
mod export;
mod files;
#[cfg(feature = "game")]
mod game;
mod launch;
#[doc(hidden)]
pub mod measure;
mod progress;
#[cfg(test)]
mod strategies;
mod system;
mod wording;

pub use cli::run;
pub use combat::first_defeated;
