//! Arranges the panels by their [`Place`]. It knows nothing about specific scenes.

use bevy::prelude::*;
use bevy_egui::EguiContext;
use bevy_egui::egui::{self, Frame, Margin, Panel, Ui};

use super::kit::one_shot::expect_run;
use super::kit::screen::{BelowShares, Drawer, LeftWidths, Panels, Place, Screen, Title};
use super::kit::system::trail;
use super::kit::ui::{theme, widgets};
use super::kit::{commands, shell};

const TOP_HEIGHT: f32 = 44.0;
const LEFT_WIDTH: f32 = 264.0;
/// The left panel grows past this only while the centre keeps `LEAST_CENTRE_WIDTH`.
const WIDE_LEFT_WIDTH: f32 = 320.0;
const LEAST_CENTRE_WIDTH: f32 = 640.0;
const RIGHT_WIDTH: f32 = 296.0;
const DRAWER_WIDTH: f32 = 320.0;
const BELOW_HEIGHT: f32 = 196.0;

/// Draws into the real window.
pub fn draw_window(world: &mut World) {
    let Ok(mut context) = world.query::<&mut EguiContext>().single_mut(world) else {
        return;
    };
    let context = context.get_mut().clone();
    let root = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = Ui::new(context, "window".into(), root);
    draw(&mut ui, world);
    trail::log(&ui);
}

/// Runs one UI pass: shortcuts first, so that no control sees their keys, then panels, then clicked commands.
pub fn draw(ui: &mut Ui, world: &mut World) {
    if !theme::ready(ui.ctx()) {
        return;
    }
    commands::read_keys(ui, world);
    world.resource_mut::<Title>().0 = Screen::of(world).0.to_owned();
    top_bar(ui, world);
    status_line(ui, world);
    let has_drawer = world.resource::<Drawer>().is_open && is_taken(Place::Drawer, world);
    let (right, right_width) = if has_drawer {
        (Place::Drawer, DRAWER_WIDTH)
    } else {
        (Place::Right, RIGHT_WIDTH)
    };
    let beside = if is_taken(right, world) {
        right_width
    } else {
        0.0
    };
    left_side(
        ui.available_width() - beside - LEAST_CENTRE_WIDTH,
        ui,
        world,
    );
    let share = world.resource::<BelowShares>().0.get(&Screen::of(world));
    let below_height = share.map_or(BELOW_HEIGHT, |share| {
        (share * ui.content_rect().height()).round()
    });
    let mut edges = [
        (Panel::right("right").exact_size(right_width), right),
        (
            Panel::bottom("below").exact_size(below_height),
            Place::Below,
        ),
    ];
    // In a narrow window, the controls below need the width more than the drawer needs the height.
    if has_drawer && ui.available_width() - right_width < LEAST_CENTRE_WIDTH {
        edges.reverse();
    }
    for (panel, place) in edges {
        docked(panel, place, ui, world);
    }
    for place in [
        Place::Banner,
        Place::Centre,
        Place::Overlay,
        Place::Dialog,
        Place::Notice,
    ] {
        fill(place, ui, world);
    }
    raise_popups(ui);
    commands::read_buttons(ui, world);
}

/// Keeps popups on top. A click raises a dialog, even above the drop-down list that the same click opens.
fn raise_popups(context: &egui::Context) {
    let layers: Vec<egui::LayerId> = context.memory(|memory| memory.layer_ids().collect());
    for layer in layers {
        if egui::Popup::is_id_open(context, layer.id) {
            context.move_to_top(layer);
        }
    }
}

fn top_bar(ui: &mut Ui, world: &mut World) {
    let frame = Frame::new()
        .fill(theme::PANEL)
        .inner_margin(Margin::symmetric(14, 8));
    Panel::top("top bar")
        .frame(frame)
        .exact_size(TOP_HEIGHT)
        .show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                shell::top_bar::tabs(ui, world);
                widgets::right_aligned(ui, |ui| {
                    for place in [Place::TopButtons, Place::TopTools] {
                        fill(place, ui, world);
                    }
                });
            });
        });
}

fn status_line(ui: &mut Ui, world: &mut World) {
    let frame = Frame::new()
        .fill(theme::WELL)
        .inner_margin(Margin::symmetric(12, 0));
    let line = Panel::bottom("status").frame(frame).resizable(false);
    line.exact_size(theme::STATUS_HEIGHT).show(ui, |ui| {
        ui.horizontal_centered(|ui| fill(Place::Status, ui, world));
    });
}

fn left_side(room: f32, ui: &mut Ui, world: &mut World) {
    if !is_taken(Place::Left, world) {
        return;
    }
    let wanted = world.resource::<LeftWidths>().0.get(&Screen::of(world));
    let width = wanted.map_or(LEFT_WIDTH, |wanted| wanted.min(room.max(WIDE_LEFT_WIDTH)));
    let panel = Panel::left("left").frame(Frame::new().fill(theme::PANEL));
    panel.resizable(false).exact_size(width).show(ui, |ui| {
        docked(Panel::bottom("left foot"), Place::LeftFoot, ui, world);
        let rest = egui::CentralPanel::default().frame(widgets::panel_frame());
        rest.show(ui, |ui| fill(Place::Left, ui, world));
    });
}

/// Draws the panel at one edge, if the scene has anything to put there.
fn docked(panel: Panel, place: Place, ui: &mut Ui, world: &mut World) {
    if is_taken(place, world) {
        let panel = panel.frame(widgets::panel_frame()).resizable(false);
        panel.show(ui, |ui| fill(place, ui, world));
    }
}

fn is_taken(place: Place, world: &World) -> bool {
    !world
        .resource::<Panels>()
        .at(place, Screen::of(world))
        .is_empty()
}

fn fill(place: Place, ui: &mut Ui, world: &mut World) {
    for panel in world.resource::<Panels>().at(place, Screen::of(world)) {
        expect_run(world.run_system_with(panel, &mut *ui));
    }
}
