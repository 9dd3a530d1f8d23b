//! Utilities shared by all crates: text formatting, progress reporting and platform-specific code.

pub mod progress;
pub mod system;
pub mod wording;

mod value_error;

pub use value_error::ValueError;
mod json_number;
pub use json_number::JsonNumber;
