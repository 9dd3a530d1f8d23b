//! What the game needs of the machine: a window, threads, fonts, files that change, and rest.

pub mod fonts;
pub mod job;
pub mod keyboard;
pub mod rest;
pub mod settings;
pub mod watcher;
pub mod window;
