//! The one place that turns key presses into commands.

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Event, Key, KeyboardShortcut};

use super::{Command, TopLayer, available, carry_out};
use crate::game::kit::screen::Screen;

/// Whether a text field or menu had focus in the last pass. Stored because Escape clears focus before keys are read.
#[derive(Resource, Default)]
pub(super) struct WasTyping(pub bool);

/// Consumes the key presses that match a command, and runs those commands.
pub fn read_keys(context: &Context, world: &mut World) {
    let commands = available(world, Screen::of(world), TopLayer::of(context));
    let owner = KeyOwner {
        is_typing: world.resource::<WasTyping>().0,
        has_focus: context.egui_wants_keyboard_input(),
    };
    let mut issued = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let command = command_for(event, &commands, owner);
            issued.extend(command);
            command.is_none()
        });
    });
    carry_out(issued, context, world);
}

/// The focus state, which decides whether a key goes to a control instead of a command.
#[derive(Clone, Copy)]
struct KeyOwner {
    is_typing: bool,
    /// Whether any control has keyboard focus.
    has_focus: bool,
}

impl KeyOwner {
    fn wants(self, shortcut: KeyboardShortcut) -> bool {
        match shortcut.logical_key {
            Key::F1 | Key::F2 => false,
            // A text field has an undo of its own.
            Key::Z | Key::Y => self.is_typing,
            _ if shortcut.modifiers.any() => false,
            Key::Enter
            | Key::Space
            | Key::ArrowLeft
            | Key::ArrowRight
            | Key::ArrowUp
            | Key::ArrowDown => self.is_typing || self.has_focus,
            _ => self.is_typing,
        }
    }
}

fn command_for(event: &Event, commands: &[Command], owner: KeyOwner) -> Option<Command> {
    let &Event::Key {
        key,
        modifiers,
        pressed: true,
        ..
    } = event
    else {
        return None;
    };
    let fitting = commands.iter().flat_map(|&command| {
        let shortcuts = [Some(command.shortcut), command.other_shortcut]
            .into_iter()
            .flatten();
        let is_pressed = move |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers)
        };
        shortcuts
            .filter(is_pressed)
            .map(move |shortcut| (command, shortcut))
    });
    // An extra Shift still matches, as some layouts need it for digits. So prefer Ctrl+Shift+S to Ctrl+S.
    let (command, shortcut) =
        fitting.max_by_key(|(_, shortcut)| shortcut.modifiers.contains(egui::Modifiers::SHIFT))?;
    (!owner.wants(shortcut)).then_some(command)
}
