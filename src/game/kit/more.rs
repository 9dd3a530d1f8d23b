//! The switch that shows the controls that the first minute does not need.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Id, Key, Ui};

use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::screen::{AddPanels, Place};
use crate::game::kit::settings::Settings;

const MORE: Command = Command::new(
    "Show advanced options",
    Key::A,
    "Show or hide the less usual controls, such as groups, locks and speeds",
);

pub fn plugin(app: &mut App) {
    let toggle = |mut settings: ResMut<Settings>| settings.shows_more = !settings.shows_more;
    app.add_panel(None, Place::TopButtons, button)
        .add_command(MORE, Scope::AnyScene, toggle);
}

fn button(InMut(ui): InMut<Ui>, settings: Res<Settings>) {
    MORE.button().lit(settings.shows_more).show(ui);
    // The top bar is drawn first, so every other panel can ask with only its `Ui`.
    ui.data_mut(|data| data.insert_temp(Id::new(MORE.label), settings.shows_more));
}

pub fn is_shown(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::new(MORE.label))) == Some(true)
}
