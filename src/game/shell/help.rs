//! The rules, the keys and the settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::game::system::settings::{Settings, ZOOMS};
use crate::game::ui::{keys, theme, widgets};

const RULES: &str = "In a duel both sides strike each second for their offense minus the other's defense, until one falls or \
    1000 seconds pass. In a siege each monster takes its health divided by the attack power, rounded up. \
    Save a roster or a siege in any editor, and the game follows at once.";

#[derive(Resource, Default)]
pub struct Help {
    pub is_open: bool,
}

pub fn step_zoom(settings: &mut Settings, steps: i8) {
    if steps != 0 {
        settings.zoom = (((settings.zoom * 10.0).round() + f32::from(steps)) / 10.0)
            .clamp(*ZOOMS.start(), *ZOOMS.end());
    }
}

pub fn dialog(InMut(ui): InMut<Ui>, mut help: ResMut<Help>, mut settings: ResMut<Settings>) {
    if !help.is_open {
        return;
    }
    let (closed, escaped) = widgets::dialog(ui, "Help and settings", 860.0, |ui| {
        ui.label(widgets::muted(RULES));
        ui.add_space(6.0);
        widgets::card().show(ui, |ui| {
            ui.columns_const(|columns: &mut [Ui; 3]| {
                columns.iter_mut().zip(keys::SECTIONS).for_each(section)
            })
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.label("Interface size");
            let smaller = widgets::button(ui, "−", &keys::ZOOM_OUT.tip(ui)).clicked();
            ui.label(format!("{:.0}%", settings.zoom * 100.0))
                .on_hover_text("It grows only as far as the window has room");
            let larger = widgets::button(ui, "+", &keys::ZOOM_IN.tip(ui)).clicked();
            step_zoom(&mut settings, i8::from(larger) - i8::from(smaller));
            ui.add_space(20.0);
            widgets::checkbox(ui, &mut settings.reduced_motion, "Reduced motion")
                .on_hover_text("No lunges, flashes, sparks or sliding");
            widgets::right_aligned(ui, |ui| {
                widgets::primary(ui, "Close", "Close this (Esc)").clicked()
            })
        })
        .inner
    });
    let toggled = ui.input_mut(|input| input.consume_shortcut(&keys::HELP.shortcut));
    help.is_open = !(closed || escaped || toggled);
}

fn section((ui, (title, hotkeys)): (&mut Ui, (&str, &[keys::Hotkey]))) {
    ui.label(widgets::strong(title, 14.0, theme::GOLD));
    egui::Grid::new(title).spacing([10.0, 0.0]).show(ui, |ui| {
        for hotkey in hotkeys {
            ui.label(widgets::strong(hotkey.keys(ui), 12.0, theme::TEXT));
            ui.label(widgets::muted(hotkey.does).size(12.0));
            ui.end_row();
        }
    });
}
