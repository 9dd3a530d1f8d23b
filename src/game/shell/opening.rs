//! Opens whatever a path holds, whether it was picked, typed or dropped.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::guard::{Document, Guard, Intent};
use crate::files::roster::Request;
use crate::files::{ROSTER_EXTENSIONS, Source, assets, siege};
use crate::game::siege::SiegeChoice;
use crate::game::system::settings::Settings;
use crate::game::ui::picker::Picker;

/// Sent once nothing unsaved stands in the way.
#[derive(Message, Clone)]
pub enum Opening {
    /// A roster that may need the user's choices first.
    Unexamined(Request),
    Roster(Request),
    Siege(SiegeChoice),
    Bot(PathBuf),
}

impl Opening {
    fn of(path: &Path) -> Self {
        let path = path.to_owned();
        let may_be_siege = assets::has_extension(&path, &["ron"])
            || !assets::has_extension(&path, &ROSTER_EXTENSIONS);
        if assets::has_extension(&path, &["js"]) {
            Self::Bot(path)
        } else if may_be_siege && Source::read(&path).is_ok_and(|source| siege::is_siege(&source)) {
            Self::Siege(SiegeChoice::File(path))
        } else {
            Self::Unexamined(Request::for_path(Some(&path)))
        }
    }

    pub fn replaces(&self) -> Option<Document> {
        match self {
            Self::Roster(_) => Some(Document::Roster),
            Self::Unexamined(_) => None,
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
            "Your game's RON, JSON or TOML, a spreadsheet, a folder of warriors, a siege or a bot.{drop_hint}"
        );
        self.0 = Some(
            Picker::open("Open", &[&ROSTER_EXTENSIONS[..], &["txt", "js"]].concat())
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
