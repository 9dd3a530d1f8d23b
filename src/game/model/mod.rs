//! What scenes share: the roster and its project, its rules and scores, who stands on each side, and what counts as balanced.

pub mod arithmetic;
pub mod goals;
pub mod lineup;
pub mod roster;
pub mod rules;
pub mod scores;
pub mod workshop;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        roster::plugin,
        lineup::plugin,
        goals::plugin,
        scores::plugin,
        rules::plugin,
    ));
}
