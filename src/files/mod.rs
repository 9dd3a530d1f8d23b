//! Users' files: text to checked values, and back without loss.

mod amount;
pub(crate) mod assets;
mod config;
mod conflict;
mod diagnostic;
mod edit;
mod encoding;
mod field;
mod format;
mod git;
mod intent;
mod litter;
pub(crate) mod look;
mod mapping;
mod number;
pub(crate) mod project;
mod record;
mod replace;
pub(crate) mod roster;
pub(crate) mod siege;
mod source;
mod spelling;
mod stored;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub(crate) use config::config_folder;
pub(crate) use conflict::Conflict;
pub(crate) use diagnostic::{Diagnostic, Report, quoted};
pub(crate) use encoding::CodePage;
pub(crate) use field::Field;
pub(crate) use format::ROSTER_EXTENSIONS;
pub(crate) use mapping::Mapping;
pub(crate) use number::{decimal, whole_number};
pub(crate) use replace::check_replaceable;
pub(crate) use source::{RawFile, Source, with_lf};
pub(crate) use spelling::words;
pub(crate) use stored::StoredFile;
pub(crate) use write::{
    Expect, Staged, commit_all, create_private_folder, folder_of, write, write_with,
};
