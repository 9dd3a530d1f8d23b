//! The button that opens the example dungeon game.

use std::path::{Path, PathBuf};

use bevy::prelude::{InMut, MessageWriter, Res, ResMut};
use bevy_egui::egui::Ui;
use tiltyard_files::{Diagnostic, assets};
use tiltyard_roster::{Origin, project};

use crate::game::kit::documents::{Content, OpenPath};
use crate::game::kit::notices::Notices;
use crate::game::kit::settings::Store;
use crate::game::kit::ui::widgets;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};

const EXAMPLE: &str = "examples/cinderdeep";

pub fn offer(
    InMut(ui): InMut<Ui>,
    roster_document: Res<RosterDocument>,
    store: Option<Res<Store>>,
    mut paths: MessageWriter<OpenPath>,
    mut notices: ResMut<Notices>,
) {
    if *roster_document.draft.base().origin() != Origin::BuiltIn || roster_document.is_unsaved() {
        return;
    }
    let tip = "Open a small example with three classes, dice, levels and three floors";
    if !widgets::button(ui, "Dungeon example", tip).clicked() {
        return;
    }
    match write_example(store.as_deref().and_then(Store::folder)) {
        Ok(path) => {
            paths.write(OpenPath {
                kind: OpenRoster::KIND,
                path,
            });
        }
        Err(error) => notices.fail("The example was not opened", error),
    }
}

/// Writes the example's files into the settings folder, but for those already there. Returns its project's path.
fn write_example(folder: Option<&Path>) -> Result<PathBuf, Diagnostic> {
    let help = "run `tiltyard init`, and open assets/examples/cinderdeep/tiltyard.ron";
    let folder = folder
        .ok_or_else(|| Diagnostic::new("", "there is no settings folder to put it in", help))?;
    assets::write_built_in(EXAMPLE, folder)?;
    Ok(folder.join(EXAMPLE).join(project::FILE_NAME))
}
