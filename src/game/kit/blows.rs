//! The messages that a fight sends. Effects read them in `Animation::Listen`, and never change the fight.

use bevy::prelude::*;
use tiltyard_combat::Thousandths;
use tiltyard_combat::rules::HitKind;

/// Sent from `FixedUpdate`, as the target's `Health` is lowered.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub attacker: Entity,
    pub target: Entity,
    /// The attacker's and the target's places among the fighters of the fight.
    pub slots: [usize; 2],
    /// The damage of each hit. 0 if it missed or was blocked.
    pub damage: Thousandths,
    pub kind: HitKind,
    /// How many such hits landed. It is 1, unless attacks are counted too fast to play one by one.
    pub hits: u32,
}

/// Sent when a fighter regenerates.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Healing {
    /// Its place among the fighters of the fight.
    pub slot: usize,
    pub health: Thousandths,
}

/// How hard a blow is shown: 0 if it took nothing, and 1 if it took half of its target's full health or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Force(f32);

impl Force {
    pub fn of(taken: Thousandths, full_health: Thousandths) -> Self {
        const LEAST: f32 = 0.1;
        if taken == Thousandths::ZERO {
            return Self(0.0);
        }
        let share = (taken.get() / full_health.get()) as f32;
        Self(LEAST + (1.0 - LEAST) * (2.0 * share).min(1.0).sqrt())
    }

    /// The force of the same blow as a critical hit.
    pub fn critical(self) -> Self {
        Self(self.0.lerp(1.0, 0.7))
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
    app.add_message::<Blow>()
        .add_message::<Healing>()
        .add_message::<Jumped>();
}
