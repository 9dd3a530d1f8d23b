//! What surrounds every scene: the tabs, and the help.

pub mod help;
pub mod top_bar;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((top_bar::plugin, help::plugin));
}
