//! Above the table: which siege is open, who its hero is, and whether the monsters strike back.

use std::sync::Arc;

use bevy::prelude::{App, InMut, Local, Res, ResMut};
use bevy_egui::egui::{self, Key, Modifiers, Ui};
use tiltyard_files::Source;
use tiltyard_roster::siege::{Outline, Rows, SiegeFile};
use tiltyard_roster::{Roster, siege};
use tiltyard_util::wording::listed;

use super::dialogs::{Dialog, Dialogs};
use super::foot::{SiegeEditor, Tab};
use super::row_commands::placeholder;
use super::siege_choice::{NEW_NAME, SiegeChoice};
use super::siege_document::SiegeDocument;
use super::warriors::Purpose;
use super::{SCREEN, TOPIC, siege_document, warriors};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::roster_document::RosterDocument;

pub const NEW_SIEGE: Command = Command::new("New", Key::N, "Start a new siege")
    .with_ctrl()
    .with(Modifiers::SHIFT)
    .under(TOPIC);
const GAUNTLET: Command =
    Command::new("Gauntlet", Key::G, "Fight the gauntlet, or count attacks").under(TOPIC);
pub const HEROES: Command = Command::new(
    "Heroes",
    Key::T,
    "Compare all warriors, and choose the hero",
)
.under(TOPIC);

pub fn commands(app: &mut App) {
    let scope = Scope::Scene(SCREEN);
    app.add_command(NEW_SIEGE, scope, start_siege)
        .add_command(GAUNTLET, scope, switch_gauntlet)
        .add_command(HEROES, scope, |mut dialog: ResMut<warriors::Dialog>| {
            dialog.open(Purpose::Hero)
        });
}

fn start_siege(mut siege_document: ResMut<SiegeDocument>, roster_document: Res<RosterDocument>) {
    let outline = Outline {
        power: Some(25),
        rows: Rows::numbered([placeholder("Slime", &roster_document.draft)]),
        ..Outline::default()
    };
    let file = SiegeFile::parse(Source::from_text(NEW_NAME, siege::to_ron(&outline)))
        .expect("a sound siege");
    siege_document::open(&mut siege_document, SiegeChoice::Fresh(Arc::new(file)));
}

fn switch_gauntlet(
    mut siege_editor: ResMut<SiegeEditor>,
    siege_document: Res<SiegeDocument>,
    mut dialog: ResMut<warriors::Dialog>,
) {
    siege_editor.is_gauntlet = !siege_editor.is_gauntlet;
    siege_editor.tab = Tab::Result;
    if siege_editor.is_gauntlet
        && siege_document
            .outline()
            .is_some_and(|outline| outline.party.is_empty())
    {
        dialog.open(Purpose::Hero);
    }
}

/// Draws the panel. `shelf` caches the list of sieges while the menu is open.
pub fn panel(
    InMut(ui): InMut<Ui>,
    mut siege_document: ResMut<SiegeDocument>,
    mut dialogs: ResMut<Dialogs>,
    mut warriors: ResMut<warriors::Dialog>,
    siege_editor: Res<SiegeEditor>,
    roster_document: Res<RosterDocument>,
    mut shelf: Local<Option<Vec<SiegeChoice>>>,
) {
    ui.spacing_mut().button_padding.x = 6.0;
    ui.horizontal(|ui| {
        widgets::right_aligned(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (label, tip, dialog) in [
                ("Random", "Roll a horde from a seed", Dialog::RandomSiege),
                ("Paste", "Type or paste a siege", Dialog::Paste),
            ] {
                if widgets::button(ui, label, tip).clicked() {
                    dialogs.open = Some(dialog);
                }
            }
            NEW_SIEGE.button().show(ui);
            menu(
                ui,
                &mut siege_document,
                &mut shelf,
                roster_document.draft.base(),
            );
        });
    });
    ui.horizontal(|ui| modes(ui, siege_editor.is_gauntlet));
    let ignored = if siege_editor.is_gauntlet {
        "Both sides fight by the rules. Power is ignored."
    } else {
        "Monsters stand still. Defense and rules are ignored."
    };
    ui.add(egui::Label::new(widgets::muted(ignored).size(11.0)).wrap());
    let party = siege_document
        .outline()
        .map_or(&[][..], |outline| &outline.party);
    let label = match party {
        [] => "Choose a hero…".to_owned(),
        [hero] => format!("Hero: {hero}"),
        _ => format!("Party: {}", listed(party, usize::MAX)),
    };
    let button = egui::Button::new(widgets::strong(label, 13.0, theme::TEXT)).truncate();
    if ui
        .add_sized([ui.available_width(), theme::CONTROL_HEIGHT], button)
        .on_hover_text(HEROES.tip())
        .clicked()
    {
        warriors.open(Purpose::Hero);
    }
    ui.separator();
}

/// Draws a button for each of the two ways to play a siege. The one that is not chosen switches to itself.
fn modes(ui: &mut Ui, is_gauntlet: bool) {
    let width = widgets::share_of_row(ui, 2);
    for (is_chosen, label) in [
        (!is_gauntlet, "Count attacks"),
        (is_gauntlet, "Fight the gauntlet"),
    ] {
        if is_chosen {
            widgets::sized_toggle(ui, label, true, &GAUNTLET.tip(), width);
        } else {
            GAUNTLET.labelled(label).width(width).show(ui);
        }
    }
}

fn menu(
    ui: &mut Ui,
    siege_document: &mut SiegeDocument,
    shelf: &mut Option<Vec<SiegeChoice>>,
    roster: &Roster,
) {
    let current = siege_document.choice.label();
    ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT;
    let menu = egui::ComboBox::from_id_salt("sieges")
        .width(ui.available_width())
        .truncate()
        .selected_text(&current);
    let menu = menu.show_ui(ui, |ui| {
        for choice in shelf.get_or_insert_with(|| SiegeChoice::shelf(roster.siege_places())) {
            if ui
                .selectable_label(choice.label() == current, choice.label())
                .clicked()
            {
                siege_document::open(siege_document, choice.clone());
            }
        }
    });
    if menu.inner.is_none() {
        *shelf = None;
    }
    widgets::name_control(ui, &menu.response, "Sieges");
    menu.response
        .on_hover_text("The project's sieges, those in assets/sieges, or the built-in ones");
}
