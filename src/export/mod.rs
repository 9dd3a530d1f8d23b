//! What is made for others to read: patch notes, the report, the matrix as a table, and how a gauntlet ended.

pub(crate) mod gauntlet;
mod matrix;
mod notes;
mod report;

pub(crate) use matrix::write_matrix;
pub(crate) use notes::{Notes, Passage, rank_older};
pub(crate) use report::{Subject, write_report};
