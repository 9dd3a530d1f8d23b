//! What scenes share: the roster and its project, its rules and scores, and who stands on each side.

pub mod active_rules;
pub mod arithmetic;
pub mod lineup;
pub mod roster;
pub mod roster_document;
pub mod rules;
pub mod scores;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        roster::plugin,
        lineup::plugin,
        scores::plugin,
        rules::plugin,
    ));
}
