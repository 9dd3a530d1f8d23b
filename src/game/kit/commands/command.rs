//! A user action with its keyboard shortcut, and the button for it.

use bevy_egui::egui::{Key, KeyboardShortcut, ModifierNames, Modifiers, Ui};

use crate::game::kit::ui::widgets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    /// The text on its button.
    pub label: &'static str,
    /// The description shown in its tooltip and in the help.
    pub does: &'static str,
    /// The heading that the help puts it under.
    pub topic: &'static str,
    pub shortcut: KeyboardShortcut,
    /// An alternative shortcut, which the help does not list.
    pub other_shortcut: Option<KeyboardShortcut>,
}

impl Command {
    pub const GENERAL: &str = "Everywhere";

    pub const fn new(label: &'static str, key: Key, does: &'static str) -> Self {
        Self {
            label,
            does,
            topic: Self::GENERAL,
            shortcut: KeyboardShortcut::new(Modifiers::NONE, key),
            other_shortcut: None,
        }
    }

    /// Adds Ctrl (Cmd on macOS) to the shortcut.
    pub const fn with_ctrl(self) -> Self {
        self.with(Modifiers::COMMAND)
    }

    pub const fn with(mut self, modifiers: Modifiers) -> Self {
        self.shortcut.modifiers = self.shortcut.modifiers.plus(modifiers);
        self
    }

    pub const fn or(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.other_shortcut = Some(KeyboardShortcut::new(modifiers, key));
        self
    }

    pub const fn under(mut self, topic: &'static str) -> Self {
        self.topic = topic;
        self
    }

    /// A button for this command with a different label.
    pub const fn labelled(self, label: &str) -> CommandButton<'_> {
        CommandButton {
            command: self,
            label,
            is_lit: false,
            is_enabled: true,
            width: 0.0,
        }
    }

    pub const fn button(self) -> CommandButton<'static> {
        self.labelled(self.label)
    }

    /// The shortcut as text, such as `Ctrl+S`.
    pub fn keys(&self) -> String {
        let key = self.shortcut.logical_key;
        let name = match key {
            Key::Minus | Key::Plus | Key::Slash => key.symbol_or_name(),
            _ => key.name(),
        };
        let held = ModifierNames::NAMES.format(&self.shortcut.modifiers, cfg!(target_os = "macos"));
        if held.is_empty() {
            name.to_owned()
        } else {
            format!("{held}+{name}")
        }
    }

    pub fn tip(&self) -> String {
        format!("{} ({})", self.does, self.keys())
    }
}

/// A button that issues a command, and whose tooltip names its key.
#[must_use]
pub struct CommandButton<'a> {
    command: Command,
    label: &'a str,
    is_lit: bool,
    is_enabled: bool,
    width: f32,
}

impl CommandButton<'_> {
    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn show(self, ui: &mut Ui) {
        self.clicked(ui);
    }

    /// Draws the button. If it was clicked, issues the command and returns `true`.
    pub fn clicked(self, ui: &mut Ui) -> bool {
        let tip = self.command.tip();
        let button =
            |ui: &mut Ui| widgets::sized_toggle(ui, self.label, self.is_lit, &tip, self.width);
        let is_clicked = widgets::enabled(ui, self.is_enabled, button).clicked();
        if is_clicked {
            super::click(ui, self.command);
        }
        is_clicked
    }
}
