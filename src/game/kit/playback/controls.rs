//! The playback commands, and their row of buttons.

use bevy::prelude::{App, ResMut};
use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::{Playback, PlayedScene, Speed};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::more;
use crate::game::kit::screen::Screen;
use crate::game::kit::ui::{theme, widgets};

pub const TOPIC: &str = "Playback";
const PAUSE: Command = Command::new("Pause", Key::Space, "Pause or play").under(TOPIC);
const STEP: Command = Command::new("Step", Key::ArrowRight, "One blow on").under(TOPIC);
const STEP_BACK: Command = Command::new("Back", Key::ArrowLeft, "One blow back").under(TOPIC);
const RESTART: Command = Command::new("Restart", Key::R, "Start again").under(TOPIC);
const TO_END: Command = Command::new("To end", Key::E, "Skip to the end").under(TOPIC);
const SLOWER: Command = Command::new("Slower", Key::Minus, "Slower").under(TOPIC);
const FASTER: Command = Command::new("Faster", Key::Plus, "Faster")
    .or(Modifiers::NONE, Key::Equals)
    .under(TOPIC);
const FIT: Command = Command::new(
    "Auto",
    Key::F,
    "Play at real speed, or faster to end within 10 seconds",
)
.under(TOPIC);

/// Plays the same fight with other rolls. A scene that can roll adds a handler for it.
pub const ROLL: Command =
    Command::new("Roll again", Key::D, "Fight again, with new rolls").under(TOPIC);

const RATES: [(f64, &str); 6] = [
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (3.0, "3×"),
    (10.0, "10×"),
    (100.0, "100×"),
];

/// A seed for [`ROLL`], short enough to type after `--seed`.
pub fn new_seed() -> u64 {
    rand::random_range(1..1_000_000)
}

pub(super) fn add_to_scene<T: PlayedScene>(app: &mut App, screen: Screen) {
    let mut add = |command, act: fn(&mut Playback)| {
        app.add_command(
            command,
            Scope::Scene(screen),
            move |mut scene: ResMut<T>| act(scene.playback()),
        );
    };
    add(PAUSE, pause_or_play);
    add(STEP, step);
    add(STEP_BACK, step_back);
    add(RESTART, Playback::restart);
    add(TO_END, skip_to_end);
    add(SLOWER, slow_down);
    add(FASTER, speed_up);
    add(FIT, |playback| playback.speed = Speed::Fit);
}

fn pause_or_play(playback: &mut Playback) {
    if playback.is_over {
        playback.restart();
    } else {
        playback.is_paused = !playback.is_paused;
    }
}

fn step(playback: &mut Playback) {
    if !playback.is_over {
        playback.step();
    }
}

fn step_back(playback: &mut Playback) {
    playback.seek(playback.position.saturating_sub(1));
    playback.is_paused = true;
}

fn skip_to_end(playback: &mut Playback) {
    if !playback.is_over {
        playback.seek(u64::MAX);
    }
}

fn slow_down(playback: &mut Playback) {
    if let Some(&(rate, _)) = RATES.iter().rfind(|(rate, _)| *rate < playback.rate()) {
        playback.speed = Speed::Times(rate);
    }
}

fn speed_up(playback: &mut Playback) {
    if let Some(&(rate, _)) = RATES.iter().find(|(rate, _)| *rate > playback.rate()) {
        playback.speed = Speed::Times(rate);
    }
}

const LEAST_SUMMARY_WIDTH: f32 = 120.0;

/// Shows the fight's result beside the controls, if there is room.
pub fn summary(ui: &mut Ui, text: &str) {
    if ui.available_width() >= LEAST_SUMMARY_WIDTH {
        ui.add(egui::Label::new(widgets::strong(text, 14.0, theme::GOLD)).truncate());
    }
}

/// Draws the row of playback buttons. `trailing` fills the rest of the row from the right.
pub fn controls(ui: &mut Ui, playback: &mut Playback, trailing: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        let label = if playback.is_over {
            "Replay"
        } else if playback.is_paused {
            "Play"
        } else {
            "Pause"
        };
        PAUSE.labelled(label).width(62.0).show(ui);
        if more::is_shown(ui) {
            STEP.button().enabled(!playback.is_over).show(ui);
        }
        // Once it is over, Replay does the same.
        RESTART.button().enabled(!playback.is_over).show(ui);
        TO_END.button().enabled(!playback.is_over).show(ui);
        ui.add_space(10.0);
        ui.scope(|ui| speeds(ui, playback));
        widgets::right_aligned(ui, trailing);
    });
    ui.add_space(2.0);
}

fn speeds(ui: &mut Ui, playback: &mut Playback) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 5.0;
    let shows_all = more::is_shown(ui);

    for (rate, label) in RATES {
        let tip = format!(
            "{rate} times real speed ({} and {})",
            SLOWER.keys(),
            FASTER.keys()
        );
        let is_chosen = playback.speed == Speed::Times(rate);
        let is_offered = shows_all || is_chosen || rate == 1.0;
        if is_offered && widgets::sized_toggle(ui, label, is_chosen, &tip, 32.0).clicked() {
            playback.speed = Speed::Times(rate);
        }
    }
    let (label, width) = if shows_all {
        ("Auto", 38.0)
    } else {
        ("Auto speed", 84.0)
    };
    FIT.labelled(label)
        .lit(playback.speed == Speed::Fit)
        .width(width)
        .show(ui);
}
