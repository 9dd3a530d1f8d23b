//! What a fight tells of itself. Effects only listen, in `Animation::Listen`.

use bevy::prelude::*;

use crate::combat::Thousandths;

/// Sent from `FixedUpdate`, once the target's `Health` has been lowered.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub attacker: Entity,
    pub target: Entity,
    /// Of each hit. 0 if it was blocked.
    pub damage: Thousandths,
    /// More than one for a fast fighter, and in a siege too fast to play hit by hit.
    pub hits: u32,
}

/// The fight started afresh, or was moved to another moment. It comes before any blow of its frame.
#[derive(Message, Clone, Copy, Debug)]
pub struct Jumped;

pub fn plugin(app: &mut App) {
    app.add_message::<Blow>().add_message::<Jumped>();
}
