//! Under the table: the choice between tuning and editing, undo, and saving.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{App, InMut, Res, ResMut, Resource};
use bevy_egui::egui::Ui;
use tiltyard_roster::siege::{Outline, Row, SiegeDraft, SiegeFile};
use tiltyard_roster::undo::Direction;

use super::SCREEN;
use super::siege_choice::NEW_NAME;
use super::siege_document::{OpenSiege, SiegeDocument};
use super::siege_scene::SiegeScene;
use super::tries::Tries;
use crate::game::kit::commands::{AddCommands, Scope};
use crate::game::kit::documents::{Content, SAVE, SAVE_AS};
use crate::game::kit::notices::Notices;
use crate::game::kit::playback::controls::{ROLL, new_seed};
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::roster::{REDO, UNDO};
use crate::game::model::roster_document::RosterDocument;

/// What is shown under the table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    /// The attack power and its total, or how the gauntlet goes.
    #[default]
    Result,
    Party,
    Monsters,
}

/// What the user is doing with the open siege.
#[derive(Resource, Default)]
pub struct SiegeEditor {
    pub is_gauntlet: bool,
    /// Picks the run of the gauntlet that is played.
    pub seed: u64,
    pub tab: Tab,
    row: usize,
    /// The edited row and its file as the panels last showed them, to find the row again after a reload.
    shown: Option<(Row, Arc<SiegeFile>)>,
    /// Set when another siege is opened, until the previous siege's forecast has been dropped.
    pub has_new_siege: bool,
    pub wants_name: bool,
    pub tries: Tries,
    /// The number of attacks to finish within. `None` means the current total.
    pub budget: Option<u64>,
}

impl SiegeEditor {
    pub fn start_afresh(&mut self, siege: &OpenSiege) {
        let heroes = siege.outline().map_or(0, |outline| outline.party.len());
        // A party, or any of the gauntlet's options, means nothing while attacks are counted.
        let is_for_gauntlet = heroes > 1
            || siege
                .outline()
                .is_some_and(|outline| outline.gauntlet != Default::default());
        let is_new = siege.path().is_none() && siege.choice.name() == NEW_NAME;
        *self = Self {
            is_gauntlet: (self.is_gauntlet || is_for_gauntlet) && heroes > 0,
            tab: if is_new { Tab::Monsters } else { Tab::Result },
            wants_name: is_new,
            has_new_siege: true,
            ..Self::default()
        };
    }

    pub fn edited_row(&self) -> Option<usize> {
        (self.tab == Tab::Monsters).then_some(self.row)
    }

    pub fn edit(&mut self, row: usize) {
        self.tab = Tab::Monsters;
        self.row = row;
    }
}

pub fn commands(app: &mut App) {
    let roll = |mut siege_editor: ResMut<SiegeEditor>, mut siege_scene: ResMut<SiegeScene>| {
        siege_editor.seed = new_seed();
        siege_scene.playback.restart();
    };
    app.add_command(ROLL, Scope::Scene(SCREEN), roll);
    for (command, direction) in [(UNDO, Direction::Undo), (REDO, Direction::Redo)] {
        app.add_command(
            command,
            Scope::Scene(SCREEN),
            move |mut history: History| history.step(direction),
        );
    }
}

#[derive(SystemParam)]
struct History<'w> {
    siege_document: ResMut<'w, SiegeDocument>,
    siege_editor: ResMut<'w, SiegeEditor>,
    roster_document: ResMut<'w, RosterDocument>,
    notices: ResMut<'w, Notices>,
}

impl History<'_> {
    fn step(&mut self, direction: Direction) {
        let roster = &mut self.roster_document.draft;
        if !self
            .siege_editor
            .tries
            .is_next(direction, &self.siege_document, roster)
        {
            return replay(&mut self.siege_document, &mut self.siege_editor, direction);
        }
        match (self.siege_editor.tries.replay(direction, roster), direction) {
            (Ok(()), Direction::Undo) => self.notices.tell("Undid the change to the hero."),
            (Ok(()), Direction::Redo) => self.notices.tell("Redid the change to the hero."),
            (Err(error), _) => self.notices.fail("The hero was not changed", error),
        }
    }
}

/// Undoes or redoes an edit, and selects the first row that it changed.
fn replay(
    siege_document: &mut SiegeDocument,
    siege_editor: &mut SiegeEditor,
    direction: Direction,
) {
    let Some(draft) = &mut siege_document.draft else {
        return;
    };
    let before = draft.outline().clone();
    draft.replay(direction);
    let Outline { rows, .. } = draft.outline();
    if *rows != before.rows {
        let alike = rows
            .iter()
            .zip(before.rows.iter())
            .take_while(|(now, before)| now == before);
        siege_editor.row = alike.count().min(rows.len() - 1);
    }
}

/// When the file changes on disk, the editor stays with its row, wherever that now stands.
pub fn follow_row(mut siege_editor: ResMut<SiegeEditor>, siege_document: Res<SiegeDocument>) {
    let Some(draft) = &siege_document.draft else {
        return;
    };
    let rows = &draft.outline().rows;
    if let Some((shown, _)) = siege_editor
        .shown
        .take_if(|(_, file)| !Arc::ptr_eq(file, draft.file()))
        && let Some(place) = rows.iter().position(|row| row.is(&shown))
    {
        siege_editor.row = place;
    }
    siege_editor.row = siege_editor.row.min(rows.len() - 1);
}

/// Warns if the siege uses an unsaved roster, since the saved files could then play differently.
pub fn roster_reminder(
    InMut(ui): InMut<Ui>,
    siege_scene: Res<SiegeScene>,
    mut roster_document: ResMut<RosterDocument>,
) {
    if !roster_document.is_unsaved()
        || !siege_scene
            .forecast
            .as_ref()
            .is_some_and(|forecast| forecast.casting.uses_roster)
    {
        return;
    }
    ui.horizontal(|ui| {
        ui.colored_label(theme::GOLD, "Its warriors are unsaved");
        if widgets::right_aligned(ui, |ui| ui.button("Save the roster")).clicked() {
            roster_document.save();
        }
    });
}

pub fn tabs(InMut(ui): InMut<Ui>, mut siege_editor: ResMut<SiegeEditor>) {
    ui.horizontal(|ui| {
        let mut tabs = if siege_editor.is_gauntlet {
            vec![
                (Tab::Result, "Outcome", "How the heroes fare"),
                (
                    Tab::Party,
                    "Party",
                    "Who fights, at what level, and how the monsters come",
                ),
            ]
        } else {
            vec![(Tab::Result, "Tune", "The attack power, and the total")]
        };
        tabs.push((
            Tab::Monsters,
            "Edit monsters",
            "Add, change, move and delete them",
        ));
        ui.spacing_mut().button_padding.x = 2.0;
        let width = widgets::share_of_row(ui, tabs.len() as u8);
        for (tab, label, tip) in tabs {
            if widgets::sized_toggle(ui, label, siege_editor.tab == tab, tip, width).clicked() {
                siege_editor.tab = tab;
            }
        }
    });
}

pub fn buttons(
    InMut(ui): InMut<Ui>,
    mut siege_document: ResMut<SiegeDocument>,
    mut siege_editor: ResMut<SiegeEditor>,
    roster_document: Res<RosterDocument>,
) {
    ui.spacing_mut().button_padding.x = 2.0;
    let draft = siege_document.draft.as_ref();
    siege_editor.shown = draft.and_then(|draft| {
        Some((
            draft.outline().rows.get(siege_editor.row)?.clone(),
            Arc::clone(draft.file()),
        ))
    });
    let has_try = |direction| {
        siege_editor
            .tries
            .is_next(direction, &siege_document, &roster_document.draft)
    };
    let can_undo = draft.is_some_and(SiegeDraft::can_undo) || has_try(Direction::Undo);
    let can_redo = draft.is_some_and(SiegeDraft::can_redo) || has_try(Direction::Redo);
    ui.horizontal(|ui| {
        let width = widgets::share_of_row(ui, 4);
        UNDO.button().enabled(can_undo).width(width).show(ui);
        REDO.button().enabled(can_redo).width(width).show(ui);
        for button in [
            SAVE_AS.button(),
            SAVE.button().lit(siege_document.is_unsaved()),
        ] {
            button
                .enabled(siege_document.is_read())
                .width(width)
                .show(ui);
        }
    });
    let is_at_rest = !ui.input(|input| input.pointer.any_down()) && !ui.egui_wants_keyboard_input();
    if is_at_rest && let Some(draft) = siege_document.draft.as_mut() {
        draft.end_gesture();
    }
}
