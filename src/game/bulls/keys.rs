//! The overlay's keys. They work while it is the top layer, which is when the scenes' keys do not.

use bevy_egui::egui::{Context, Id, Key, Ui};

pub use crate::game::ui::keys::{BULLS as TOGGLE, SAVE, SAVE_AS};
use crate::game::ui::{keys::Hotkey, widgets};

pub const CLOSE: Hotkey = Hotkey::plain(Key::Escape, "Close");
pub const PLAY_TAB: Hotkey = Hotkey::command(Key::Num1, "Play a bot yourself");
pub const CODE_TAB: Hotkey = Hotkey::command(Key::Num2, "Write a bot, and watch it fight");
pub const TOURNAMENT_TAB: Hotkey = Hotkey::command(Key::Num3, "Rank several bots");
pub const ONLINE_TAB: Hotkey = Hotkey::command(Key::Num4, "Play someone on another machine");
pub const REPLAY_TAB: Hotkey = Hotkey::command(Key::Num5, "Step through the recording");

pub const BEGIN: Hotkey = Hotkey::plain(Key::Enter, "Begin");
pub const HINT: Hotkey = Hotkey::plain(Key::H, "Suggest a guess, and say why");
pub const COUNT: Hotkey = Hotkey::plain(Key::C, "Show how many codes still fit the clues");
pub const LEAVE: Hotkey = Hotkey::plain(Key::N, "Leave this game, and set up another");

pub const OPEN: Hotkey = Hotkey::command(Key::O, "Open a bot");
pub const START_GAME: Hotkey = Hotkey::command(Key::Enter, "Play one game, and watch it");
pub const RUN_MANY: Hotkey =
    Hotkey::command(Key::R, "Play the same 200 games as last time, and compare");

pub const PAUSE: Hotkey = Hotkey::plain(Key::Space, "Pause or play");
pub const STEP: Hotkey = Hotkey::plain(Key::ArrowRight, "One turn on");
pub const STEP_BACK: Hotkey = Hotkey::plain(Key::ArrowLeft, "One turn back");
pub const RESTART: Hotkey = Hotkey::plain(Key::R, "Back to the first turn");
pub const TO_END: Hotkey = Hotkey::plain(Key::E, "Skip to the result");

pub fn overlay_id() -> Id {
    Id::new("bulls and cows")
}

/// Whether keys are the overlay's, and not those of a dialog or a menu above it.
pub fn has_keyboard(context: &Context) -> bool {
    context.memory(|memory| {
        memory
            .top_modal_layer()
            .is_some_and(|layer| layer.id == overlay_id())
    }) && !bevy_egui::egui::Popup::is_any_open(context)
}

/// Takes the key press, unless it belongs to the control that has the keyboard.
pub fn pressed(context: &Context, hotkey: &Hotkey) -> bool {
    let is_theirs = hotkey.shortcut.modifiers.is_none()
        && match hotkey.shortcut.logical_key {
            Key::Enter | Key::Space | Key::ArrowLeft | Key::ArrowRight => {
                context.egui_wants_keyboard_input()
            }
            _ => context.text_edit_focused(),
        };
    !is_theirs
        && has_keyboard(context)
        && context.input_mut(|input| input.consume_shortcut(&hotkey.shortcut))
}

/// A button whose tooltip names its key. `true` if either was pressed.
pub fn action(ui: &mut Ui, label: &str, hotkey: &Hotkey, on: bool, width: f32) -> bool {
    widgets::sized_toggle(ui, label, on, &hotkey.tip(ui), width).clicked()
        | (ui.is_enabled() && pressed(ui, hotkey))
}
