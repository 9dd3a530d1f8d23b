//! Keeps a quick Ctrl+S from arriving as a plain S, and a dead key's accent from being lost.
//!
//! bevy_egui gives every key of a frame the modifiers that are held at the frame's end. So a
//! frame's keys are cut off where a modifier changes after a key, and the rest wait for the next.
//! A key that moves to another field gets a frame of its own too, or the text around it would land in one field.

use std::collections::VecDeque;

use bevy::ecs::message::{MessageCursor, MessageUpdateSystems};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::game::kit::wake::wake;

pub fn plugin(app: &mut App) {
    app.add_systems(First, pace_keys.after(MessageUpdateSystems));
}

/// bevy_egui types a key's name and not its text. They differ after a dead key, as when ^ and Space give `^`.
fn as_typed(mut key: KeyboardInput) -> KeyboardInput {
    if matches!(key.logical_key, Key::Space | Key::Character(_))
        && let Some(text) = &key.text
        && !text.contains(|letter: char| letter.is_control() || letter == ' ')
    {
        key.logical_key = Key::Character(text.clone());
    }
    key
}

fn pace_keys(
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
) {
    waiting.extend(cursor.read(&keys).cloned().map(as_typed));
    if waiting.is_empty() {
        return;
    }
    let is_command =
        |key: &KeyboardInput| matches!(key.logical_key, Key::Control | Key::Super | Key::Meta);
    // Text arrives already shifted, so plain typing is never held up.
    let is_typing = |key: &KeyboardInput| {
        matches!(
            key.logical_key,
            Key::Character(_) | Key::Space | Key::Enter | Key::Shift
        )
    };
    let has_chord = !waiting.iter().all(is_typing);
    let is_modifier =
        |key: &KeyboardInput| is_command(key) || (has_chord && key.logical_key == Key::Shift);
    let first_key = waiting
        .iter()
        .position(|key| !is_modifier(key) && key.state.is_pressed())
        .unwrap_or(waiting.len());
    let cut = (first_key..waiting.len())
        .find(|&place| is_modifier(&waiting[place]))
        .unwrap_or(waiting.len());
    let moves_focus = |key: &KeyboardInput| {
        key.state.is_pressed() && matches!(key.logical_key, Key::Tab | Key::F2)
    };
    let cut = match waiting.iter().position(moves_focus) {
        Some(place) if place == first_key => cut.min(place + 1),
        Some(place) => cut.min(place),
        None => cut,
    };
    keys.clear();
    keys.write_batch(waiting.drain(..cut));
    cursor.clear(&keys);
    if !waiting.is_empty() {
        wake();
    }
}
