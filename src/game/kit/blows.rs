//! The messages that a fight sends. Effects read them in `Animation::Listen`, and never change the fight.

use bevy::prelude::*;
use tiltyard_combat::Thousandths;

/// Sent from `FixedUpdate`, once the target's `Health` has been lowered.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub attacker: Entity,
    pub target: Entity,
    /// The damage of each hit. 0 if it was blocked.
    pub damage: Thousandths,
    /// How many hits landed. More than one for a fast fighter, or in a siege too fast to play hit by hit.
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

/// Sent when the fight restarts or seeks to another moment, before any `Blow` of the same frame.
#[derive(Message, Clone, Copy, Debug)]
pub struct Jumped;

pub fn plugin(app: &mut App) {
    app.add_message::<Blow>().add_message::<Jumped>();
}
