//! The bot in the editor, and its file. Unsaved text is discarded only when the user says so.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_bulls::{Contender, starter_bot};
use tiltyard_files::{Expect, Report, Source, StoredFile, assets, with_lf};

use crate::game::kit::documents::{Content, Kind, Saving, Work};
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;

const UNTITLED: &str = "my_bot.js";

pub(crate) struct BotText {
    /// The text in the editor. It has LF line endings, whatever the file uses.
    pub text: String,
    /// The text as last read or saved.
    clean: String,
    file: Option<Source>,
    /// The file's new contents, if it changed on disk while there were unsaved edits.
    newer: Option<Source>,
    /// Whether the file has been deleted, which leaves the text here as the only copy.
    is_orphaned: bool,
    /// Set when the text is reloaded from the file. The Code battle tab resets it.
    pub was_reloaded: bool,
}

pub enum OnDisk {
    Deleted,
    Text(Source),
}

#[derive(Serialize, Deserialize)]
pub struct UnsavedBot {
    text: String,
    file: Option<StoredFile>,
}

impl Default for BotText {
    fn default() -> Self {
        let text = with_lf(starter_bot());
        Self {
            clean: text.clone(),
            text,
            file: None,
            newer: None,
            is_orphaned: false,
            was_reloaded: false,
        }
    }
}

impl From<Source> for BotText {
    fn from(source: Source) -> Self {
        let text = with_lf(&source.text);
        Self {
            clean: text.clone(),
            text,
            file: Some(source),
            newer: None,
            is_orphaned: false,
            was_reloaded: false,
        }
    }
}

impl BotText {
    pub fn read(path: &Path) -> Result<Self, Report> {
        Ok(Source::read(path)?.into())
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn is_in_conflict(&self) -> bool {
        self.newer.is_some()
    }

    /// A contender that runs the current text, including unsaved edits.
    pub fn contender(&self) -> Contender {
        Contender::Script(Source::from_text(self.name(), self.text.clone()))
    }

    pub fn take_theirs(&mut self) {
        if let Some(newer) = self.newer.take() {
            *self = newer.into();
            self.was_reloaded = true;
        }
    }

    /// Keeps the text in the editor, and lets the next save replace the newer file.
    pub fn keep_mine(&mut self) {
        if let Some(newer) = self.newer.take() {
            self.clean = with_lf(&newer.text);
            self.file = Some(newer);
        }
    }

    /// The text for a file at `path`, with the encoding and line ends of the one that was opened.
    fn as_file(&self, path: &Path) -> Source {
        let Some(old) = self.file.clone() else {
            return Source::from_text(path, self.text.clone());
        };
        // Untouched text keeps even mixed line ends.
        let is_untouched = with_lf(&old.text) == self.text;
        let text = if is_untouched {
            old.text.clone()
        } else {
            self.text.replace('\n', old.line_end())
        };
        let source = Source {
            path: path.to_owned(),
            text,
            ..old
        };
        if Source::decode(path, &source.bytes()).as_ref() == Ok(&source) {
            source
        } else {
            // The original encoding cannot represent the new text, so use UTF-8.
            Source::from_text(path, source.text)
        }
    }
}

impl Content for BotText {
    const KIND: Kind = Kind("bot");
    const EXTENSIONS: &[&str] = &["js"];

    type OnDisk = OnDisk;
    type Saved = Source;
    type Unsaved = UnsavedBot;

    fn recognises(path: &Path) -> bool {
        assets::has_extension(path, Self::EXTENSIONS)
    }

    fn name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or(UNTITLED.into(), |name| name.to_string_lossy().into())
    }

    fn is_unsaved(&self) -> bool {
        self.is_orphaned || self.text != self.clean
    }

    fn watched_paths(&self) -> Vec<PathBuf> {
        self.path().map(Path::to_owned).into_iter().collect()
    }

    fn reread(&self) -> Work<Option<OnDisk>> {
        let path = self.path().map(Path::to_owned);
        Box::new(move || match path {
            Some(path) if !path.exists() => Ok(Some(OnDisk::Deleted)),
            // Ignore read errors, since the file may be only partly written.
            Some(path) => Ok(Source::read(&path).ok().map(OnDisk::Text)),
            None => Ok(None),
        })
    }

    /// Reloads the text if the file changed. If that would lose unsaved edits, it records a conflict instead.
    fn take_in(&mut self, reading: OnDisk, notices: &mut Notices) {
        self.is_orphaned = matches!(reading, OnDisk::Deleted);
        let OnDisk::Text(on_disk) = reading else {
            return;
        };
        let has_changed = self.file.as_ref() != Some(&on_disk);
        let loses_nothing = self.text == self.clean || with_lf(&on_disk.text) == self.text;
        self.newer = has_changed.then_some(on_disk);
        if has_changed && loses_nothing {
            self.take_theirs();
            notices.tell(format!("Reloaded {}", self.name()));
        }
    }

    /// Saves to the bot's file. It fails if the file has changed on disk, since the texts cannot be merged.
    fn save(&self, _: bool) -> Option<Work<Saving<Self>>> {
        let work = self.save_copy(self.path()?.to_owned());
        Some(Box::new(|| work().map(Saving::Done)))
    }

    fn picker(&self) -> Picker {
        Picker::save(
            "Save the bot",
            Self::EXTENSIONS,
            self.path().unwrap_or(Path::new(UNTITLED)),
        )
    }

    fn save_copy(&self, path: PathBuf) -> Work<Source> {
        let new = self.as_file(&path);
        let own_file = self.file.clone().filter(|file| file.path == path);
        Box::new(move || {
            let expect = match own_file {
                Some(old) if path.exists() => old.expect_unchanged()?,
                Some(_) => Expect::Nothing,
                None => Expect::Anything,
            };
            tiltyard_files::write(&path, &new.bytes(), expect)?;
            Ok(new)
        })
    }

    fn mark_saved(&mut self, saved: Source) {
        let text = std::mem::take(&mut self.text);
        *self = Self {
            text,
            ..saved.into()
        };
    }

    fn edition(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((&self.text, &self.clean, self.path()))
    }

    fn unsaved(&self) -> Work<UnsavedBot> {
        let unsaved = UnsavedBot {
            text: self.text.clone(),
            file: self.file.as_ref().map(|file| StoredFile::of(file.into())),
        };
        Box::new(|| Ok(unsaved))
    }

    fn recover(unsaved: UnsavedBot) -> Result<Self, Report> {
        let file = unsaved.file.map(StoredFile::into_source).transpose()?;
        Ok(Self {
            text: unsaved.text,
            ..file.map(Self::from).unwrap_or_default()
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn opened(bytes: &[u8]) -> (tempfile::TempDir, std::path::PathBuf, BotText) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.js");
        fs::write(&path, bytes).unwrap();
        let draft = Source::read(&path).unwrap().into();
        (folder, path, draft)
    }

    /// Whether it reloaded.
    fn follow_file(bot: &mut BotText) -> bool {
        let reading = bot.reread()().unwrap().unwrap();
        bot.take_in(reading, &mut Notices::default());
        std::mem::take(&mut bot.was_reloaded)
    }

    /// With the look at the file that the watcher brings about.
    fn save(bot: &mut BotText) -> Result<(), Report> {
        let outcome = bot.save(false).unwrap()().map(|saving| match saving {
            Saving::Done(saved) => bot.mark_saved(saved),
            Saving::Outdated(_) | Saving::Risky(_) => panic!("a bot is saved or it is not"),
        });
        follow_file(bot);
        outcome
    }

    #[test]
    fn saving_keeps_the_encoding_and_line_ends_where_it_can() {
        let (_folder, path, mut draft) = opened(b"// caf\xe9\r\n");
        draft.text += "a();\n";
        save(&mut draft).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"// caf\xe9\r\na();\r\n");
        draft.text += "// 牛\n";
        save(&mut draft).unwrap();
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            "// café\r\na();\r\n// 牛\r\n"
        );
    }

    #[test]
    fn an_outside_change_reloads_but_never_over_unsaved_text() {
        let (_folder, path, mut draft) = opened(b"one");
        fs::write(&path, "two").unwrap();
        assert!(follow_file(&mut draft) && draft.text == "two");
        draft.text = "mine".to_owned();
        fs::write(&path, "three").unwrap();
        assert!(save(&mut draft).is_err() && draft.is_in_conflict());
        assert_eq!(
            (&*draft.text, &*fs::read_to_string(&path).unwrap()),
            ("mine", "three")
        );
        draft.keep_mine();
        save(&mut draft).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    }

    #[test]
    fn a_deleted_file_leaves_unsaved_text_that_can_be_saved_again() {
        let (_folder, path, mut draft) = opened(b"one");
        fs::remove_file(&path).unwrap();
        assert!(!follow_file(&mut draft) && draft.is_unsaved());
        save(&mut draft).unwrap();
        assert!(!draft.is_unsaved() && fs::read(&path).unwrap() == b"one");
    }
}
