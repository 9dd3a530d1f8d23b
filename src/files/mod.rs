//! Users' files: text to checked values, and back without loss.

pub(crate) mod assets;
mod diagnostic;
mod field;
mod number;
mod record;
mod ron_text;
mod ron_tree;
pub(crate) mod roster;
pub(crate) mod siege;
mod source;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use diagnostic::{Diagnostic, Report, quoted};
pub(crate) use field::Field;
pub(crate) use number::whole_number;
pub(crate) use source::Source;
pub(crate) use write::{Expect, Staged, folder_of, write};
