//! What surrounds the scenes: the top bar, help, notices, and opening and quitting.

pub mod guard;
mod help;
pub mod notices;
pub mod opening;
mod top_bar;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::art::Canvas;
use super::ui::{keys, theme};
use super::{Screen, Step, balance, bulls, duel, roster, siege};

/// What the window's title says. Whatever draws last has the last word.
#[derive(Resource, Default)]
pub struct Title(pub String);

/// Whether a dialog or an overlay lies over the scene, which then stands still.
#[derive(Resource, Default)]
pub struct Covered(pub bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<Title>()
        .init_resource::<Covered>()
        .init_resource::<guard::Guard>()
        .init_resource::<guard::Unsaved>()
        .init_resource::<help::Help>()
        .init_resource::<notices::Notices>()
        .init_resource::<opening::OpenDialog>()
        .add_message::<guard::Save>()
        .add_message::<opening::Opening>()
        .add_message::<AppExit>()
        .add_systems(PreUpdate, guard::carry_out.before(Step::Requests));
}

/// Runs one panel: a system that takes the `Ui` to draw in.
pub fn show<M, S>(ui: &mut Ui, world: &mut World, panel: S)
where
    S: IntoSystem<InMut<'static, Ui>, (), M> + 'static,
{
    world
        .run_system_cached_with(panel, ui)
        .expect("every panel's resources are added by its plugin");
}

/// Draws the whole window.
pub fn draw(ui: &mut Ui, world: &mut World) {
    if !theme::ready(ui.ctx()) {
        return;
    }
    world.resource_mut::<Canvas>().clear();
    let top = egui::Frame::new()
        .fill(theme::PANEL)
        .inner_margin(egui::Margin::symmetric(14, 8));
    egui::Panel::top("top bar")
        .frame(top)
        .exact_size(44.0)
        .show(ui, |ui| show(ui, world, top_bar::panel));
    match *world.resource::<Screen>() {
        Screen::Duel => {
            roster::side_panel(ui, world);
            duel::draw(ui, world);
        }
        Screen::Siege => siege::draw(ui, world),
        Screen::Balance => {
            roster::side_panel(ui, world);
            balance::draw(ui, world);
        }
    }
    bulls::draw(ui, world);
    show(ui, world, help::dialog);
    show(ui, world, opening::dialog);
    show(ui, world, guard::dialog);
    roster::dialogs(ui, world);
    siege::dialogs(ui, world);
    show(ui, world, notices::toasts);
    world.resource_mut::<Covered>().0 = keys::is_covered(ui.ctx());
}
