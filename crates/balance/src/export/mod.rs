//! Output for people to read: patch notes, the HTML report, the CSV matrix and gauntlet summaries.

pub mod gauntlet;
mod matrix;
mod notes;
pub mod odds;
mod report;
mod value_changes;

pub use matrix::write_matrix;
pub use notes::{Notes, Passage, rank_older};
pub use report::{Subject, write_report};
