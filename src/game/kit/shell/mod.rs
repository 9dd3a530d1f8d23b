//! What surrounds every scene: the tabs, the help, and the menu for sound and the stage.

pub mod help;
pub mod stage_menu;
pub mod top_bar;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((top_bar::plugin, help::plugin, stage_menu::plugin));
}
