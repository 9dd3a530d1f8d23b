//! Reads and writes users' files: decoding, parsing, edits that keep the layout, and safe writes.

pub mod assets;
mod config;
pub mod diagnostic;
pub mod edit;
pub mod encoding;
pub mod format;
pub mod git;
mod ignored;
pub mod number;
pub mod record;
mod replace;
pub mod source;
pub mod spelling;
pub mod stored;
pub mod table;
pub mod tree;
mod write;

pub use config::config_folder;
pub use diagnostic::{Diagnostic, Report, quoted};
pub use encoding::CodePage;
pub use format::ROSTER_EXTENSIONS;
pub use number::{decimal, typed_stat, whole_number};
pub use replace::check_replaceable;
pub use source::{RawFile, Source, with_lf};
pub use spelling::words;
pub use stored::StoredFile;
pub use write::{Expect, Staged, commit_all, create_private_folder, folder_of, write, write_with};
