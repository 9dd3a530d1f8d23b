//! Helpers that every other crate may use: wording, progress, and what differs between systems.

pub mod progress;
pub mod system;
pub mod wording;
