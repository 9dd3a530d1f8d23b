//! The scenes' tabs.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::screen::Screen;
use crate::game::kit::ui::{theme, widgets};

const TAB_WIDTH: f32 = 64.0;
/// In a narrower window, the buttons need the room that the game's name takes.
const LEAST_WIDTH_FOR_NAME: f32 = 1040.0;

/// Each scene, and the command that shows it.
#[derive(Resource, Default)]
pub struct Tabs(pub Vec<(Screen, Command)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Tabs>();
}

pub trait AddTabs {
    /// Gives a scene a tab, which is the button of `command`.
    fn add_tab(&mut self, screen: Screen, command: Command) -> &mut Self;
}

impl AddTabs for App {
    fn add_tab(&mut self, screen: Screen, command: Command) -> &mut Self {
        self.world_mut()
            .resource_mut::<Tabs>()
            .0
            .push((screen, command));
        let show =
            move |mut next: ResMut<NextState<Screen>>| NextState::set_if_neq(&mut next, screen);
        self.add_command(command, Scope::AnyScene, show)
    }
}

pub fn tabs(ui: &mut Ui, world: &World) {
    let current = Screen::of(world);
    if ui.content_rect().width() >= LEAST_WIDTH_FOR_NAME {
        ui.label(widgets::strong("Tiltyard", 19.0, theme::GOLD));
        ui.add_space(12.0);
    }
    for (screen, command) in &world.resource::<Tabs>().0 {
        command
            .button()
            .lit(*screen == current)
            .width(TAB_WIDTH)
            .show(ui);
    }
}
