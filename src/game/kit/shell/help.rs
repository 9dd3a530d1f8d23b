//! The help dialog: the rules, the shortcuts and the settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::top_bar::Tabs;
use crate::game::kit::commands;
use crate::game::kit::commands::{AddCommands, Command, Scope, TopLayer};
use crate::game::kit::screen::{AddPanels, Place};
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::{theme, widgets};

pub const HELP: Command =
    Command::new("?", Key::F1, "Help and settings").or(Modifiers::NONE, Key::Questionmark);
pub const ZOOM_IN: Command = Command::new("+", Key::Plus, "Larger interface")
    .with_ctrl()
    .or(Modifiers::COMMAND, Key::Equals);
const ZOOM_OUT: Command = Command::new("−", Key::Minus, "Smaller interface").with_ctrl();

const RULES: &str = "In a duel both sides strike each second for their offense minus the other's defense, until one falls or \
    1000 seconds pass, unless Rules says otherwise. In a siege each monster takes its health divided by the attack power, rounded up. \
    Save a roster or a siege in any editor, and the game follows at once.";
const COLUMNS: usize = 3;

/// The commands that the help lists: those of every scene, or of the overlay. `None` while it is closed.
#[derive(Resource, Default)]
struct Help(Option<Vec<Command>>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Help>()
        .add_panel(None, Place::TopButtons, |InMut(ui): InMut<Ui>| {
            HELP.button().width(32.0).show(ui)
        })
        .add_panel(None, Place::Dialog, dialog)
        .add_command(HELP, Scope::Everywhere, toggle)
        .add_command(
            ZOOM_IN,
            Scope::Everywhere,
            |mut settings: ResMut<Settings>| settings.step_zoom(1),
        )
        .add_command(
            ZOOM_OUT,
            Scope::Everywhere,
            |mut settings: ResMut<Settings>| settings.step_zoom(-1),
        );
}

fn toggle(world: &mut World) {
    if world.resource_mut::<Help>().0.take().is_some() {
        return;
    }
    let layer = match world.resource::<TopLayer>() {
        TopLayer::Overlay => TopLayer::Overlay,
        TopLayer::Scene | TopLayer::Dialog => TopLayer::Scene,
    };
    let mut listed = Vec::new();
    for (screen, _) in &world.resource::<Tabs>().0 {
        for command in commands::available(world, *screen, layer) {
            if !listed.contains(&command) {
                listed.push(command);
            }
        }
    }
    world.resource_mut::<Help>().0 = Some(listed);
}

fn dialog(InMut(ui): InMut<Ui>, mut help: ResMut<Help>, mut settings: ResMut<Settings>) {
    let Some(commands) = &help.0 else {
        return;
    };
    let (is_closed, is_escaped) = widgets::dialog(ui, "Help and settings", 860.0, |ui| {
        ui.label(widgets::muted(RULES));
        ui.add_space(6.0);
        let room = egui::ScrollArea::vertical()
            .max_height(ui.content_rect().height() - 240.0)
            .min_scrolled_height(ui.content_rect().height() - 240.0);
        widgets::card().show(ui, |ui| room.show(ui, |ui| topics(ui, commands)));
        ui.add_space(6.0);
        ui.horizontal(|ui| settings_row(ui, &mut settings)).inner
    });
    if is_closed || is_escaped {
        help.0 = None;
    }
}

/// Each topic goes in the column that is shortest so far, with the general one last.
fn topics(ui: &mut Ui, commands: &[Command]) {
    let mut topics: Vec<&str> = commands.iter().map(|command| command.topic).collect();
    topics.sort_by_key(|&topic| (topic == Command::GENERAL, topic));
    topics.dedup();
    // Plain keys first, which keeps the tabs' keys together.
    let mut commands = commands.to_vec();
    commands.sort_by_key(|command| command.shortcut.modifiers.any());
    ui.columns(COLUMNS, |columns| {
        for topic in topics {
            let Some(ui) = columns
                .iter_mut()
                .min_by_key(|column| column.cursor().top() as i32)
            else {
                return;
            };
            ui.label(widgets::strong(topic, 14.0, theme::GOLD));
            egui::Grid::new(topic)
                .num_columns(2)
                .spacing([10.0, 0.0])
                .min_row_height(19.0)
                .show(ui, |ui| {
                    for command in commands.iter().filter(|command| command.topic == topic) {
                        ui.label(widgets::strong(command.keys(), 12.0, theme::TEXT));
                        ui.add(egui::Label::new(widgets::muted(command.does).size(12.0)).wrap());
                        ui.end_row();
                    }
                });
        }
    });
}

/// Draws the row of settings. Returns whether Close was clicked.
fn settings_row(ui: &mut Ui, settings: &mut Settings) -> bool {
    ui.label("Interface size");
    ZOOM_OUT.button().show(ui);
    ui.label(format!("{:.0}%", settings.zoom * 100.0))
        .on_hover_text("It grows only as far as the window has room");
    ZOOM_IN.button().show(ui);
    ui.add_space(20.0);
    widgets::checkbox(ui, &mut settings.reduced_motion, "Reduced motion")
        .on_hover_text("No lunges, recoils, flashes, sparks, slow motion or sliding");
    ui.add_space(20.0);
    widgets::checkbox(ui, &mut settings.semicolons, "Semicolons in CSV")
        .on_hover_text("As Excel expects where the decimal mark is a comma");
    widgets::right_aligned(ui, |ui| {
        widgets::primary(ui, "Close", "Close this (Esc)").clicked()
    })
}
