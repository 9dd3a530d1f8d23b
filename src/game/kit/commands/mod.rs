//! The registry of commands. Shortcuts, buttons, tooltips and the help are all generated from it.

mod command;
mod keys;

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Id};

pub use self::command::Command;
pub use self::keys::read_keys;
use super::one_shot::expect_run;
use super::screen::Screen;

/// Where a command is available.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// Always, even while an overlay or a dialog is open.
    Everywhere,
    /// In any scene, while nothing covers it.
    AnyScene,
    Scene(Screen),
    /// While the overlay is on top and the function returns `true`.
    Overlay(fn(&World) -> bool),
}

/// The layer that receives input. The scene is paused while an overlay or a dialog covers it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TopLayer {
    #[default]
    Scene,
    Overlay,
    Dialog,
}

impl TopLayer {
    /// The id that the overlay's `egui::Modal` must use.
    pub fn overlay_id() -> Id {
        Id::new("overlay")
    }

    pub fn of(context: &Context) -> Self {
        match context.memory(|memory| memory.top_modal_layer()) {
            None => Self::Scene,
            Some(layer) if layer.id == Self::overlay_id() => Self::Overlay,
            Some(_) => Self::Dialog,
        }
    }
}

struct Binding {
    command: Command,
    scope: Scope,
    handler: SystemId,
}

#[derive(Resource, Default)]
struct Bindings(Vec<Binding>);

/// The commands available on `screen` with `layer` on top, in the order they were added.
pub fn available(world: &World, screen: Screen, layer: TopLayer) -> Vec<Command> {
    active(world, screen, layer)
        .map(|binding| binding.command)
        .collect()
}

fn active(world: &World, screen: Screen, layer: TopLayer) -> impl Iterator<Item = &Binding> {
    world
        .resource::<Bindings>()
        .0
        .iter()
        .filter(move |binding| match binding.scope {
            Scope::Everywhere => true,
            Scope::AnyScene => layer == TopLayer::Scene,
            Scope::Scene(own) => layer == TopLayer::Scene && own == screen,
            Scope::Overlay(holds) => layer == TopLayer::Overlay && holds(world),
        })
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Bindings>()
        .init_resource::<TopLayer>()
        .init_resource::<keys::WasTyping>();
}

pub trait AddCommands {
    /// Runs `handler` each time that `command` is issued within `scope`. A command may have a handler for each scope.
    fn add_command<M>(
        &mut self,
        command: Command,
        scope: Scope,
        handler: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self;
}

impl AddCommands for App {
    fn add_command<M>(
        &mut self,
        command: Command,
        scope: Scope,
        handler: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self {
        let handler = self.register_system(handler);
        let binding = Binding {
            command,
            scope,
            handler,
        };
        self.world_mut().resource_mut::<Bindings>().0.push(binding);
        self
    }
}

/// Queues a command from a panel. The queue is in egui's memory, so the panel needs only its `Ui`.
fn click(context: &Context, command: Command) {
    context.data_mut(|data| {
        data.get_temp_mut_or_default::<Vec<Command>>(Id::NULL)
            .push(command)
    });
}

/// Runs the commands of the buttons that were clicked, and records whether the user is typing.
pub fn read_buttons(context: &Context, world: &mut World) {
    let clicked = context.data_mut(|data| data.remove_temp::<Vec<Command>>(Id::NULL));
    carry_out(clicked.unwrap_or_default(), context, world);
    let is_typing = context.text_edit_focused() || egui::Popup::is_any_open(context);
    world.resource_mut::<keys::WasTyping>().0 = is_typing;
}

fn carry_out(issued: Vec<Command>, context: &Context, world: &mut World) {
    let layer = TopLayer::of(context);
    *world.resource_mut::<TopLayer>() = layer;
    for command in issued {
        let bindings =
            active(world, Screen::of(world), layer).filter(|binding| binding.command == command);
        let handlers: Vec<SystemId> = bindings.map(|binding| binding.handler).collect();
        for handler in handlers {
            expect_run(world.run_system(handler));
        }
        context.request_repaint();
    }
}
