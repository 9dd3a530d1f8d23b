//! The top bar's menu for sound and stage settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};
use tiltyard_roster::look::Scenery;

use crate::game::kit::commands;
use crate::game::kit::commands::{AddCommands, Command, Scope, TopLayer};
use crate::game::kit::screen::{AddPanels, Place, Screen};
use crate::game::kit::settings::Settings;
use crate::game::kit::sound::{Cue, Sound};
use crate::game::kit::stage::photo;
use crate::game::kit::ui::widgets;

const TOPIC: &str = "Stage";
const MUTE: Command = Command::new("Mute", Key::M, "Mute the sound");
const BACKDROP: Command = Command::new("Backdrop", Key::V, "The next backdrop").under(TOPIC);
const PHOTO: Command =
    Command::new("Save a picture", Key::P, "Save a PNG of the stage").under(TOPIC);
/// Toggles hiding results. Only scenes that have a result to hide register a handler for it.
pub const HIDE_RESULTS: Command = Command::new(
    "Hide results",
    Key::H,
    "Hide a duel's result until it happens",
)
.under(TOPIC);

pub fn plugin(app: &mut App) {
    app.add_panel(None, Place::TopButtons, menu).add_command(
        MUTE,
        Scope::Everywhere,
        |mut settings: ResMut<Settings>| settings.is_muted = !settings.is_muted,
    );
}

/// Adds the backdrop and screenshot commands to a scene that has a stage.
pub fn add_to_scene(app: &mut App, screen: Screen) {
    let next_backdrop = |mut settings: ResMut<Settings>| settings.scenery = settings.scenery.next();
    app.add_command(BACKDROP, Scope::Scene(screen), next_backdrop)
        .add_command(PHOTO, Scope::Scene(screen), photo::take);
}

fn menu(InMut(ui): InMut<Ui>, world: &mut World) {
    let mut settings = world.resource::<Settings>().clone();
    let is_silent = settings.is_muted || settings.volume == 0;
    let button = widgets::sized_toggle(
        ui,
        if is_silent { "🔇" } else { "🔊" },
        false,
        "Sound and stage",
        32.0,
    );
    widgets::name_button(&button, "Sound and stage");
    let menu =
        egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let usual_style = ui.style().clone();
    menu.show(|ui| {
        ui.set_style(usual_style);
        ui.set_width(270.0);
        if sound_rows(ui, &mut settings) {
            world.write_message(Sound::of(Cue::Block));
        }
        let offered = commands::available(world, Screen::of(world), TopLayer::Scene);
        if offered.contains(&BACKDROP) {
            ui.separator();
            stage_rows(ui, &mut settings, offered.contains(&HIDE_RESULTS));
        }
        *world.resource_mut::<Settings>() = settings;
    });
}

/// Draws the sound controls. Returns `true` if the volume was just set, so that a sample sound can play.
fn sound_rows(ui: &mut Ui, settings: &mut Settings) -> bool {
    let volume = ui.horizontal(|ui| {
        widgets::row_label(ui, "Volume", 64.0);
        ui.spacing_mut().slider_width = 146.0;
        let slider = ui.add(egui::Slider::new(&mut settings.volume, 0..=100).show_value(false));
        widgets::name_control(ui, &slider, "Volume");
        ui.label(format!("{}%", settings.volume));
        slider
    });
    widgets::checkbox(ui, &mut settings.is_muted, MUTE.label).on_hover_text(MUTE.tip());
    volume.inner.drag_stopped() || volume.inner.clicked()
}

fn stage_rows(ui: &mut Ui, settings: &mut Settings, has_results: bool) {
    ui.label(widgets::muted(BACKDROP.label));
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        for scenery in Scenery::ALL {
            if widgets::toggle(
                ui,
                scenery.name(),
                settings.scenery == scenery,
                &BACKDROP.tip(),
            )
            .clicked()
            {
                settings.scenery = scenery;
            }
        }
    });
    if has_results {
        widgets::checkbox(ui, &mut settings.hides_results, HIDE_RESULTS.label)
            .on_hover_text(HIDE_RESULTS.tip());
    }
    if PHOTO.button().clicked(ui) {
        ui.close();
    }
}
