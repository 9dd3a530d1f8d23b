//! What a fight tells of itself. Effects only listen, in `Animation::Listen`.

use bevy::prelude::*;
use tiltyard_combat::Thousandths;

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

/// How hard a blow is shown: 0 if it was blocked, and 1 if it took half of its target's full health or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Force(f32);

impl Force {
    pub fn of(taken: Thousandths, full_health: u32) -> Self {
        const LEAST: f32 = 0.1;
        if taken == Thousandths::ZERO {
            return Self(0.0);
        }
        let share = taken.get() as f32 / full_health as f32;
        Self(LEAST + (1.0 - LEAST) * (2.0 * share).min(1.0).sqrt())
    }

    pub fn get(self) -> f32 {
        self.0
    }

    pub fn is_blocked(self) -> bool {
        self.0 == 0.0
    }
}

/// The fight started afresh, or was moved to another moment. It comes before any blow of its frame.
#[derive(Message, Clone, Copy, Debug)]
pub struct Jumped;

pub fn plugin(app: &mut App) {
    app.add_message::<Blow>().add_message::<Jumped>();
}
