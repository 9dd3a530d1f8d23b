//! Every key of the scenes, written once for the controls, their tooltips and the help.

use bevy_egui::egui::{Context, Key, KeyboardShortcut, Modifiers};

pub struct Hotkey {
    pub shortcut: KeyboardShortcut,
    pub does: &'static str,
}

impl Hotkey {
    pub const fn plain(key: Key, does: &'static str) -> Self {
        Self {
            shortcut: KeyboardShortcut::new(Modifiers::NONE, key),
            does,
        }
    }

    pub const fn command(key: Key, does: &'static str) -> Self {
        Self {
            shortcut: KeyboardShortcut::new(Modifiers::COMMAND, key),
            does,
        }
    }

    pub fn keys(&self, context: &Context) -> String {
        let KeyboardShortcut {
            modifiers,
            logical_key: key,
        } = self.shortcut;
        let name = match key {
            Key::Minus | Key::Plus | Key::Slash => key.symbol_or_name(),
            _ => key.name(),
        };
        let held = context.format_modifiers(modifiers);
        if held.is_empty() {
            name.to_owned()
        } else {
            format!("{held}+{name}")
        }
    }

    pub fn tip(&self, context: &Context) -> String {
        format!("{} ({})", self.does, self.keys(context))
    }

    /// Takes the key press, unless it belongs to a dialog or to the control that has the keyboard.
    pub fn pressed(&self, context: &Context) -> bool {
        let is_theirs = match self.shortcut.logical_key {
            Key::Z | Key::Y => context.text_edit_focused(),
            Key::F1 => false,
            _ => self.shortcut.modifiers.is_none() && context.egui_wants_keyboard_input(),
        };
        !is_theirs
            && !is_covered(context)
            && context.input_mut(|input| input.consume_shortcut(&self.shortcut))
    }
}

/// Whether a dialog or an overlay lies over the scene.
pub fn is_covered(context: &Context) -> bool {
    context.memory(|memory| memory.top_modal_layer().is_some())
}

pub const PAUSE: Hotkey = Hotkey::plain(Key::Space, "Pause or play");
pub const STEP: Hotkey = Hotkey::plain(Key::ArrowRight, "One blow on");
pub const STEP_BACK: Hotkey = Hotkey::plain(Key::ArrowLeft, "One blow back");
pub const RESTART: Hotkey = Hotkey::plain(Key::R, "Start again");
pub const TO_END: Hotkey = Hotkey::plain(Key::E, "Skip to the end");
pub const SLOWER: Hotkey = Hotkey::plain(Key::Minus, "Slower");
pub const FASTER: Hotkey = Hotkey::plain(Key::Plus, "Faster");
pub const FIT: Hotkey = Hotkey::plain(Key::F, "Fit the fight into 10 seconds");

pub const PREVIOUS: Hotkey = Hotkey::plain(Key::ArrowUp, "The warrior or monster before");
pub const NEXT: Hotkey = Hotkey::plain(Key::ArrowDown, "The warrior or monster after");
pub const OTHER_SIDE: Hotkey = Hotkey::plain(Key::S, "Pick and edit the other side");
pub const SWAP: Hotkey = Hotkey::plain(Key::X, "Swap the sides");
pub const SEARCH: Hotkey = Hotkey::plain(Key::Slash, "Search the roster");
pub const NEW: Hotkey = Hotkey::command(Key::N, "Add a warrior");
pub const DUPLICATE: Hotkey = Hotkey::command(Key::D, "Copy this warrior");
pub const DELETE: Hotkey = Hotkey::plain(Key::Delete, "Delete this warrior");
pub const UNDO: Hotkey = Hotkey::command(Key::Z, "Undo");
pub const REDO: Hotkey = Hotkey::command(Key::Y, "Redo");

pub const DUEL: Hotkey = Hotkey::plain(Key::Num1, "Watch a duel");
pub const SIEGE: Hotkey = Hotkey::plain(Key::Num2, "Count a siege");
pub const BALANCE: Hotkey = Hotkey::plain(Key::Num3, "Balance the roster");
pub const BULLS: Hotkey = Hotkey::plain(Key::B, "Play bulls and cows");
pub const OPEN: Hotkey = Hotkey::command(Key::O, "Open a roster, siege, table or bot");
pub const SAVE: Hotkey = Hotkey::command(Key::S, "Save");
pub const SAVE_AS: Hotkey = Hotkey {
    shortcut: KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::S),
    does: "Save a copy, and go on in it",
};
pub const ZOOM_IN: Hotkey = Hotkey::command(Key::Plus, "Larger interface");
pub const ZOOM_OUT: Hotkey = Hotkey::command(Key::Minus, "Smaller interface");
pub const HELP: Hotkey = Hotkey::plain(Key::F1, "Help and settings");
pub const QUIT: Hotkey = Hotkey::command(Key::Q, "Quit");

/// Second keys that people expect, which the help leaves out.
pub const FASTER_UNSHIFTED: Hotkey = Hotkey::plain(Key::Equals, FASTER.does);
pub const ZOOM_IN_UNSHIFTED: Hotkey = Hotkey::command(Key::Equals, ZOOM_IN.does);
pub const HELP_BY_MARK: Hotkey = Hotkey::plain(Key::Questionmark, HELP.does);
pub const REDO_SHIFTED: Hotkey = Hotkey {
    shortcut: KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
    does: REDO.does,
};

pub const SECTIONS: [(&str, &[Hotkey]); 3] = [
    (
        "Playback",
        &[PAUSE, STEP, STEP_BACK, RESTART, TO_END, SLOWER, FASTER, FIT],
    ),
    (
        "Roster",
        &[
            PREVIOUS, NEXT, OTHER_SIDE, SWAP, SEARCH, NEW, DUPLICATE, DELETE, UNDO, REDO,
        ],
    ),
    (
        "Everywhere",
        &[
            DUEL, SIEGE, BALANCE, BULLS, OPEN, SAVE, SAVE_AS, ZOOM_IN, ZOOM_OUT, HELP, QUIT,
        ],
    ),
];
