//! The row of playback buttons, and their keys.

use bevy_egui::egui::{self, Ui};

use super::{Playback, Speed};
use crate::game::ui::{keys, theme, widgets};

const RATES: [f64; 6] = [0.25, 0.5, 1.0, 3.0, 10.0, 100.0];
pub const PANEL_HEIGHT: f32 = 196.0;

/// `summary` is the fight's result, shown at the right end if there is room.
pub fn controls(ui: &mut Ui, playback: &mut Playback, summary: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        let label = if playback.is_over {
            "Replay"
        } else if playback.is_paused {
            "Play"
        } else {
            "Pause"
        };
        if widgets::action(ui, label, &keys::PAUSE, false, 62.0) {
            if playback.is_over {
                playback.restart()
            } else {
                playback.is_paused ^= true
            }
        }
        if widgets::enabled(ui, !playback.is_over, |ui| {
            widgets::action(ui, "Step", &keys::STEP, false, 0.0)
        }) {
            playback.step();
        }
        if keys::STEP_BACK.pressed(ui) {
            playback.seek(playback.position.saturating_sub(1));
            playback.is_paused = true;
        }
        if widgets::action(ui, "Restart", &keys::RESTART, false, 0.0) {
            playback.restart();
        }
        if widgets::enabled(ui, !playback.is_over, |ui| {
            widgets::action(ui, "To end", &keys::TO_END, false, 0.0)
        }) {
            playback.seek(playback.length);
        }
        ui.add_space(10.0);
        speeds(ui, playback);
        widgets::right_aligned(ui, |ui| {
            ui.add(egui::Label::new(widgets::strong(summary, 14.0, theme::GOLD)).truncate())
        });
    });
    ui.add_space(2.0);
}

fn speeds(ui: &mut Ui, playback: &mut Playback) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 5.0;
    for rate in RATES {
        let label = match rate {
            0.25 => "¼×".to_owned(),
            0.5 => "½×".to_owned(),
            _ => format!("{rate}×"),
        };
        let tip = format!(
            "{rate} times real speed ({} and {})",
            keys::SLOWER.keys(ui),
            keys::FASTER.keys(ui)
        );
        if widgets::sized_toggle(ui, &label, playback.speed == Speed::Times(rate), &tip, 32.0)
            .clicked()
        {
            playback.speed = Speed::Times(rate);
        }
    }
    if widgets::action(ui, "Fit", &keys::FIT, playback.speed == Speed::Fit, 38.0) {
        playback.speed = Speed::Fit;
    }
    let now = playback.rate();
    let slower = RATES
        .into_iter()
        .rfind(|&rate| rate < now)
        .filter(|_| keys::SLOWER.pressed(ui));
    let faster = RATES
        .into_iter()
        .find(|&rate| rate > now)
        .filter(|_| keys::FASTER.pressed(ui) | keys::FASTER_UNSHIFTED.pressed(ui));
    if let Some(rate) = slower.or(faster) {
        playback.speed = Speed::Times(rate);
    }
}
