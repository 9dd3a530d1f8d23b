//! Stores a user's file inside a recovery copy.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, RawFile, Source};

/// An absolute path, which stays valid if the current folder changes.
#[derive(Serialize, Deserialize)]
pub struct StoredPath(PathBuf);

impl StoredPath {
    pub fn of(path: &Path) -> Self {
        Self(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    }

    /// The path relative to the current folder if it is inside it, as messages show it. Otherwise absolute.
    pub fn path(&self) -> PathBuf {
        let current = std::env::current_dir().unwrap_or_default();
        match self.0.strip_prefix(current) {
            Ok(below) if below.as_os_str().is_empty() => PathBuf::from("."),
            Ok(below) => below.to_owned(),
            Err(_) => self.0.clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredFile {
    path: StoredPath,
    contents: Contents,
}

/// A file's contents, stored as text if they are valid UTF-8 so that a person can read the copy.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Contents {
    Text(String),
    Bytes(Vec<u8>),
}

impl StoredFile {
    pub fn of(file: RawFile) -> Self {
        Self {
            path: StoredPath::of(&file.path),
            contents: match String::from_utf8(file.bytes) {
                Ok(text) => Contents::Text(text),
                Err(error) => Contents::Bytes(error.into_bytes()),
            },
        }
    }

    pub fn into_raw(self) -> RawFile {
        RawFile {
            path: self.path.path(),
            bytes: match self.contents {
                Contents::Text(text) => text.into_bytes(),
                Contents::Bytes(bytes) => bytes,
            },
        }
    }

    pub fn into_source(self) -> Result<Source, Diagnostic> {
        let file = self.into_raw();
        Source::decode(&file.path, &file.bytes)
    }
}
