//! The program as users run it. One binary, since each would link Bevy again.

mod balance;
mod bulls;
mod dependents;
mod diff;
mod duel;
mod goals;
mod heroes;
mod looks;
mod manual;
#[cfg(all(feature = "game", target_os = "linux"))]
mod monkey;
mod other_games;
mod own_files;
mod project;
mod roster;
mod rules;
mod saving;
mod siege;
#[cfg(all(feature = "game", target_os = "linux"))]
mod sound;
mod support;
mod tables;
mod true_answers;
#[cfg(all(feature = "game", target_os = "linux"))]
mod window;
mod workbooks;
