//! What is made for others to read: patch notes, the report, the matrix as a table, and how a gauntlet ended.

pub mod gauntlet;
mod matrix;
mod notes;
mod report;

pub use matrix::write_matrix;
pub use notes::{Notes, Passage, rank_older};
pub use report::{Subject, write_report};
