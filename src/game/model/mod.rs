//! What scenes share: the roster and its project, its rules and scores, and who stands on each side.

pub mod active_rules;
pub mod arithmetic;
pub mod lineup;
mod presets;
pub mod roster;
pub mod roster_document;
pub mod rules;
pub mod scores;
pub mod wardrobe;
mod yardstick;

use bevy::prelude::*;

use crate::game::kit::schedule::Step;

pub fn plugin(app: &mut App) {
    app.init_resource::<yardstick::Yardstick>()
        .add_systems(PreUpdate, yardstick::follow_roster.in_set(Step::Model));
    app.add_plugins((
        roster::plugin,
        lineup::plugin,
        scores::plugin,
        rules::plugin,
    ));
}
