//! The bot in the editor, and the file behind it. Unsaved text goes only when the user says so.

use std::path::Path;

use crate::{
    bulls::{Contender, starter_bot},
    files::{self, Diagnostic, Expect, Source},
};

const UNTITLED: &str = "my_bot.js";

pub struct Draft {
    /// With LF line ends, whatever the file uses.
    pub text: String,
    /// The text as last read or saved.
    clean: String,
    file: Option<Source>,
    /// What the file holds now, if it changed under unsaved text.
    newer: Option<Source>,
    /// Whether the file has been deleted, which leaves the text here as the only copy.
    is_orphaned: bool,
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl Default for Draft {
    fn default() -> Self {
        let text = with_lf(starter_bot());
        Self {
            clean: text.clone(),
            text,
            file: None,
            newer: None,
            is_orphaned: false,
        }
    }
}

impl From<Source> for Draft {
    fn from(source: Source) -> Self {
        let text = with_lf(&source.text);
        Self {
            clean: text.clone(),
            text,
            file: Some(source),
            newer: None,
            is_orphaned: false,
        }
    }
}

impl Draft {
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn name(&self) -> String {
        self.path()
            .and_then(Path::file_name)
            .map_or(UNTITLED.into(), |name| name.to_string_lossy().into())
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_orphaned || self.text != self.clean
    }

    pub fn is_in_conflict(&self) -> bool {
        self.newer.is_some()
    }

    /// The text as it stands, saved or not.
    pub fn contender(&self) -> Contender {
        Contender::Script(Source::from_text(self.name(), self.text.clone()))
    }

    /// Follows the file, unless that would drop unsaved text. Returns whether it reloaded.
    pub fn follow_file(&mut self) -> bool {
        self.is_orphaned = self.path().is_some_and(|path| !path.exists());
        // A file that is gone or half written leaves the text as it is.
        let Some(on_disk) = self.path().and_then(|path| Source::read(path).ok()) else {
            return false;
        };
        let changed = self.file.as_ref() != Some(&on_disk);
        let reloads = changed && (self.text == self.clean || with_lf(&on_disk.text) == self.text);
        self.newer = changed.then_some(on_disk);
        if reloads {
            self.take_theirs();
        }
        reloads
    }

    pub fn take_theirs(&mut self) {
        if let Some(newer) = self.newer.take() {
            *self = newer.into();
        }
    }

    /// Keeps the text in the editor, and lets the next save replace the newer file.
    pub fn keep_mine(&mut self) {
        if let Some(newer) = self.newer.take() {
            (self.clean, self.file) = (with_lf(&newer.text), Some(newer));
        }
    }

    /// Saves to `path`, with the encoding and line ends of the file that was opened.
    pub fn save(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let old = self
            .file
            .clone()
            .unwrap_or_else(|| Source::from_text(path, ""));
        let expect = match self.path() == Some(path) {
            true if path.exists() => Expect::Bytes(old.bytes()),
            true => Expect::Nothing,
            // The user has chosen this other path, and agreed to replace what is there.
            false => Expect::Anything,
        };
        // Untouched text keeps even mixed line ends.
        let untouched = with_lf(&old.text) == self.text;
        let text = if untouched {
            old.text.clone()
        } else {
            self.text.replace('\n', old.line_end())
        };
        let mut saved = Source {
            path: path.to_owned(),
            text,
            ..old
        };
        if Source::decode(path, &saved.bytes()).as_ref() != Ok(&saved) {
            // The old encoding has no room for something that was typed.
            saved = Source::from_text(path, saved.text);
        }
        let written = files::write(path, &saved.bytes(), expect);
        if written.is_ok() {
            *self = saved.into();
        } else {
            self.follow_file();
        }
        written
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn opened(bytes: &[u8]) -> (tempfile::TempDir, std::path::PathBuf, Draft) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.js");
        fs::write(&path, bytes).unwrap();
        let draft = Source::read(&path).unwrap().into();
        (folder, path, draft)
    }

    #[test]
    fn saving_keeps_the_encoding_and_line_ends_where_it_can() {
        let (_folder, path, mut draft) = opened(b"// caf\xe9\r\n");
        draft.text += "a();\n";
        draft.save(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"// caf\xe9\r\na();\r\n");
        draft.text += "// 牛\n";
        draft.save(&path).unwrap();
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            "// café\r\na();\r\n// 牛\r\n"
        );
    }

    #[test]
    fn an_outside_change_reloads_but_never_over_unsaved_text() {
        let (_folder, path, mut draft) = opened(b"one");
        fs::write(&path, "two").unwrap();
        assert!(draft.follow_file() && draft.text == "two");
        draft.text = "mine".to_owned();
        fs::write(&path, "three").unwrap();
        assert!(draft.save(&path).is_err() && draft.is_in_conflict());
        assert_eq!(
            (&*draft.text, &*fs::read_to_string(&path).unwrap()),
            ("mine", "three")
        );
        draft.keep_mine();
        draft.save(&path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    }

    #[test]
    fn a_deleted_file_leaves_unsaved_text_that_can_be_saved_again() {
        let (_folder, path, mut draft) = opened(b"one");
        fs::remove_file(&path).unwrap();
        assert!(!draft.follow_file() && draft.is_unsaved());
        draft.save(&path).unwrap();
        assert!(!draft.is_unsaved() && fs::read(&path).unwrap() == b"one");
    }
}
