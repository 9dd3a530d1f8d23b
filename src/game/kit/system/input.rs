//! Hands input to the panels one action at a time, however much of it arrives within a frame.
//!
//! egui takes a frame's input as if it all happened at once. On a slow machine, text would then land in the field that
//! Enter, Tab or a click leads to, and a quick Ctrl+S would arrive as a plain S.

use std::collections::VecDeque;

use bevy::ecs::message::{MessageCursor, MessageUpdateSystems};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::EguiContext;

use crate::game::kit::wake::wake;

pub fn plugin(app: &mut App) {
    app.add_systems(First, pace_input.after(MessageUpdateSystems));
}

fn pace_input(
    mut events: ResMut<Messages<WindowEvent>>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut context: Single<&mut EguiContext>,
    mut cursor: Local<MessageCursor<WindowEvent>>,
    mut queue: Local<InputQueue>,
) {
    let mut due = Vec::new();
    for event in cursor.read(&events).cloned() {
        match event {
            WindowEvent::KeyboardInput(key) => queue.push_key(as_typed(key)),
            WindowEvent::CursorMoved(_) | WindowEvent::MouseButtonInput(_) => {
                queue.waiting.push_back(event)
            }
            _ => due.push(event),
        }
    }
    due.extend(queue.next_frame(context.get_mut().text_edit_focused()));

    keys.clear();
    for event in &due {
        if let WindowEvent::KeyboardInput(key) = event {
            keys.write(key.clone());
        }
    }
    events.clear();
    events.write_batch(due);
    cursor.clear(&events);
    if !queue.waiting.is_empty() {
        wake();
    }
}

/// Replaces a key's name with its text, as bevy_egui types the name. They differ after a dead key such as `^`.
fn as_typed(mut key: KeyboardInput) -> KeyboardInput {
    if matches!(key.logical_key, Key::Space | Key::Character(_))
        && let Some(text) = &key.text
        && !text.contains(|letter: char| letter.is_control() || letter == ' ')
    {
        key.logical_key = Key::Character(text.clone());
    }
    key
}

#[derive(Default)]
struct InputQueue {
    waiting: VecDeque<WindowEvent>,
    /// Whether Ctrl or Cmd is down, as of the events that have been handed on.
    is_command_held: bool,
    /// Whether the last frame had an action. Anything that it opened gets keyboard focus only a frame later.
    is_settling: bool,
}

/// What one event does, as far as its timing matters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// A key release, or a modifier such as Shift that is already applied to the text.
    Nothing,
    Text,
    /// Ctrl or Cmd changing. bevy_egui gives every key of a frame the modifiers held at the frame's end.
    Command,
    /// Any other key going down.
    Action,
    Move,
    Button,
}

impl InputQueue {
    fn push_key(&mut self, key: KeyboardInput) {
        // A held key must not go on repeating after it is let go.
        let is_key = |event: &WindowEvent| matches!(event, WindowEvent::KeyboardInput(_));
        if !(key.repeat && self.waiting.iter().any(is_key)) {
            self.waiting.push_back(WindowEvent::KeyboardInput(key));
        }
    }

    /// The events for one frame: a run of text, or one key that does something, or one click.
    fn next_frame(&mut self, is_typing: bool) -> Vec<WindowEvent> {
        let is_settling = std::mem::take(&mut self.is_settling);
        let mut frame = Vec::new();
        let mut has_text = false;
        let mut has_moved = false;
        while let Some(event) = self.waiting.front() {
            let effect = self.effect_of(event, is_typing);
            let must_wait = match effect {
                Effect::Nothing | Effect::Move => false,
                Effect::Text => is_settling,
                Effect::Command => has_text,
                Effect::Action => has_text || is_settling,
                // A drag must be seen to move before it ends.
                Effect::Button => has_text || (has_moved && !is_press(event)),
            };
            if must_wait {
                break;
            }
            if effect == Effect::Command {
                self.is_command_held = is_press(event);
            }
            has_text |= effect == Effect::Text;
            has_moved |= effect == Effect::Move;
            let is_repeat = matches!(event, WindowEvent::KeyboardInput(key) if key.repeat);
            frame.extend(self.waiting.pop_front());
            if effect == Effect::Button {
                // Send the release in the same frame, or a slow frame would make the press too long for a click.
                let is_release = |next: &mut WindowEvent| {
                    matches!(next, WindowEvent::MouseButtonInput(_)) && !is_press(next)
                };
                frame.extend(self.waiting.pop_front_if(is_release));
            }
            if matches!(effect, Effect::Action | Effect::Button) {
                self.is_settling = !is_repeat;
                break;
            }
        }
        frame
    }

    fn effect_of(&self, event: &WindowEvent, is_typing: bool) -> Effect {
        let key = match event {
            WindowEvent::KeyboardInput(key) => key,
            WindowEvent::MouseButtonInput(_) => return Effect::Button,
            _ => return Effect::Move,
        };
        match key.logical_key {
            Key::Control | Key::Super | Key::Meta => Effect::Command,
            _ if !key.state.is_pressed() => Effect::Nothing,
            Key::Shift | Key::Alt | Key::AltGraph => Effect::Nothing,
            Key::Character(_) | Key::Space | Key::Backspace
                if is_typing && !self.is_command_held =>
            {
                Effect::Text
            }
            _ => Effect::Action,
        }
    }
}

fn is_press(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput(key) => key.state.is_pressed(),
        WindowEvent::MouseButtonInput(button) => button.state.is_pressed(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;
    use bevy::input::mouse::MouseButtonInput;

    use super::*;

    /// The frames that these events are spread over. `+x` is a key going down, `-x` is one coming up, and `*` a button.
    fn frames(events: &str, is_typing: bool) -> Vec<String> {
        let mut queue = InputQueue::default();
        let mut words: VecDeque<&str> = events.split(' ').collect();
        queue.waiting = words.iter().map(|word| event(word)).collect();
        let mut frames = Vec::new();
        while !queue.waiting.is_empty() {
            let count = queue.next_frame(is_typing).len();
            frames.push(words.drain(..count).collect::<Vec<_>>().join(" "));
        }
        frames
    }

    fn event(word: &str) -> WindowEvent {
        let (sign, name) = word.split_at(1);
        let state = if sign == "+" {
            ButtonState::Pressed
        } else {
            ButtonState::Released
        };
        let window = Entity::PLACEHOLDER;
        let logical_key = match name {
            "*" => {
                let button = MouseButton::Left;
                return WindowEvent::MouseButtonInput(MouseButtonInput {
                    button,
                    state,
                    window,
                });
            }
            "Enter" => Key::Enter,
            "Ctrl" => Key::Control,
            letter => Key::Character(letter.into()),
        };
        WindowEvent::KeyboardInput(KeyboardInput {
            key_code: KeyCode::KeyA,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        })
    }

    #[test]
    fn text_gets_a_frame_before_whatever_ends_it() {
        assert_eq!(
            frames("+l -l +l +Enter +x", true),
            ["+l -l +l", "+Enter", "", "+x"]
        );
        assert_eq!(frames("+l +* -* +x", true), ["+l", "+* -*", "", "+x"]);
    }

    #[test]
    fn a_chord_keeps_its_modifier() {
        assert_eq!(
            frames("+l +Ctrl +s -s -Ctrl", true),
            ["+l", "+Ctrl +s", "-s -Ctrl"]
        );
    }

    #[test]
    fn each_shortcut_sees_what_the_one_before_it_did() {
        assert_eq!(frames("+b -b +1", false), ["+b", "-b", "+1"]);
    }
}
