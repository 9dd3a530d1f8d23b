//! What any scene is built from. Nothing here knows of a scene or of the roster.

pub mod art;
pub mod blows;
pub mod commands;
pub mod derived;
pub mod documents;
pub mod embedded;
pub mod jobs;
pub mod more;
pub mod notices;
pub mod one_shot;
pub mod playback;
pub mod schedule;
pub mod screen;
pub mod settings;
pub mod shell;
pub mod sound;
pub mod stage;
pub mod system;
pub mod ui;
pub mod wake;
pub mod watcher;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        screen::plugin,
        commands::plugin,
        notices::plugin,
        shell::plugin,
        more::plugin,
        documents::plugin,
        playback::plugin,
        stage::plugin,
        blows::plugin,
        sound::plugin,
        art::plugin,
    ));
}
