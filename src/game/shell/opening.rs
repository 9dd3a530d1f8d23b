//! Opens whatever a path holds, whether it was picked, typed or dropped.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::guard::{Document, Guard, Intent};
use crate::files::roster::Origin;
use crate::files::{Source, assets, siege};
use crate::game::siege::SiegeChoice;
use crate::game::system::settings::Settings;
use crate::game::ui::picker::Picker;

/// Sent once nothing unsaved stands in the way.
#[derive(Message, Clone)]
pub enum Opening {
    Roster(Origin),
    Table(PathBuf),
    Siege(SiegeChoice),
    Bot(PathBuf),
}

impl Opening {
    fn of(path: &Path) -> Self {
        let path = path.to_owned();
        if assets::has_extension(&path, &["js"]) {
            Self::Bot(path)
        } else if assets::has_extension(&path, &["csv", "tsv", "xlsx", "xls", "ods"]) {
            Self::Table(path)
        } else if Source::read(&path).is_ok_and(|source| siege::is_siege(&source)) {
            Self::Siege(SiegeChoice::File(path))
        } else if assets::has_extension(&path, &["txt"]) {
            Self::Table(path)
        } else {
            Self::Roster(Origin::Disk(path))
        }
    }

    pub fn replaces(&self) -> Option<Document> {
        match self {
            Self::Roster(_) => Some(Document::Roster),
            Self::Table(_) => None,
            Self::Siege(_) => Some(Document::Siege),
            Self::Bot(_) => Some(Document::Bot),
        }
    }
}

#[derive(Resource, Default)]
pub struct OpenDialog(Option<Picker>);

impl OpenDialog {
    pub fn start(&mut self, settings: &Settings) {
        // Dropped files never arrive on native Wayland.
        let drop_hint = if std::env::var_os("WAYLAND_DISPLAY").is_some() {
            ""
        } else {
            " You can also drop one on the window."
        };
        let note = format!(
            "A roster file or folder, a siege, a spreadsheet's CSV or TSV, or a bot.{drop_hint}"
        );
        self.0 = Some(
            Picker::open("Open", &["ron", "csv", "tsv", "txt", "js"])
                .with_note(note)
                .with_recent(&settings.recent),
        );
    }
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut dialog: ResMut<OpenDialog>,
    mut guard: ResMut<Guard>,
    mut settings: ResMut<Settings>,
) {
    let dropped = ui.input(|input| {
        input
            .raw
            .dropped_files
            .first()
            .map(|file| file.path().to_owned())
    });
    if let Some(path) = Picker::ask(&mut dialog.0, ui).or(dropped) {
        dialog.0 = None;
        settings.remember(&path);
        guard.request(Intent::Open(Opening::of(&path)));
    }
}
