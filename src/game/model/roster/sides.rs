//! Above the list: who stands on each side, and which side a click picks for.

use bevy::prelude::{App, InMut, Res, ResMut};
use bevy_egui::egui::{self, Align2, Key, Sense, Ui, vec2};
use tiltyard_combat::Side;

use super::TOPIC;
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

const OTHER_SIDE: Command =
    Command::new("Other side", Key::S, "Pick and edit the other side").under(TOPIC);
const SWAP: Command = Command::new("↔", Key::X, "Swap the sides").under(TOPIC);

pub fn add_commands(app: &mut App, scope: Scope) {
    app.add_command(OTHER_SIDE, scope, |mut lineup: ResMut<Lineup>| {
        lineup.active = lineup.active.other()
    })
    .add_command(SWAP, scope, |mut lineup: ResMut<Lineup>| lineup.swap());
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut lineup: ResMut<Lineup>,
    roster_document: Res<RosterDocument>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        let width = (ui.available_width() - 44.0) / 2.0;
        for side in Side::BOTH {
            let warrior = lineup.warrior(side, &roster_document.draft);
            let name = warrior.map_or("Nobody", |warrior| warrior.name.as_str());
            if card(ui, side, name, lineup.active == side, width).clicked() {
                lineup.active = side;
            }
            if side == Side::First {
                SWAP.button().width(32.0).show(ui);
            }
        }
    });
}

fn card(ui: &mut Ui, side: Side, name: &str, is_active: bool, width: f32) -> egui::Response {
    let word = ["Left", "Right"][side];
    let color = theme::side_color(side);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 38.0), Sense::click());
    widgets::name_button(&response, &format!("{word} side"));
    let painter = ui.painter();
    let outline = egui::Stroke::new(if is_active { 1.5 } else { 0.0 }, color);
    let fill = if is_active || response.hovered() {
        theme::RAISED
    } else {
        theme::WELL
    };
    painter.rect(rect, theme::RADIUS, fill, outline, egui::StrokeKind::Inside);
    let heading = if is_active {
        format!("{word} · editing")
    } else {
        format!("{word} · click to edit")
    };
    painter.text(
        rect.min + vec2(8.0, 4.0),
        Align2::LEFT_TOP,
        heading,
        theme::regular(10.5),
        theme::MUTED,
    );
    let name = widgets::elided(painter, name, theme::bold(12.5), color, width - 12.0);
    widgets::paint_galley(painter, rect.min + vec2(8.0, 18.0), Align2::LEFT_TOP, name);
    let keys = OTHER_SIDE.keys();
    response.on_hover_text(format!(
        "Pick and edit this side ({keys}). A right-click in the list picks for the other."
    ))
}
