//! The order of a frame, declared once.

use bevy::ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy::prelude::*;

/// The steps of `PreUpdate`. The fights then run in `FixedUpdate`, and the panels come last of all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Apply changed files and the results of finished jobs.
    Documents,
    /// Update the state that scenes share from the documents.
    Model,
    /// Update each scene from the shared state, and seek.
    Scenes,
    /// Hand the frame's time to the fixed timestep.
    Clock,
}

/// The steps of `Update`, which only show what has happened.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Animation {
    /// Read the messages of the fight.
    Listen,
    /// Move figures and their parts.
    Pose,
}

pub fn plugin(app: &mut App) {
    let steps = (Step::Documents, Step::Model, Step::Scenes, Step::Clock);
    app.configure_sets(PreUpdate, steps.chain())
        .configure_sets(Update, (Animation::Listen, Animation::Pose).chain())
        .add_systems(Last, keep_messages_moving);
}

/// Bevy drops old messages only after a fixed tick, and a paused fight has none.
fn keep_messages_moving(mut registry: ResMut<MessageRegistry>) {
    registry.should_update = ShouldUpdateMessages::Always;
}
