//! The list's headings, and one warrior's row.

use bevy_egui::egui::{Painter, Rect, Response, RichText, pos2, vec2};
use egui_extras::TableRow;
use tiltyard_balance::Verdict;
use tiltyard_balance::export::odds::summary;
use tiltyard_combat::Side;
use tiltyard_roster::WarriorId;

use super::Order;
use super::columns::{Column, Facts};
use crate::game::kit::ui::{table, theme, widgets};
use crate::game::model::lineup::Lineup;

pub const HEIGHT: f32 = 26.0;

fn cell(row: &mut TableRow, column: &Column, text: RichText) -> Response {
    if column.is_text() {
        table::name_cell(row, text)
    } else {
        table::number_cell(row, text)
    }
}

/// Draws the headings. One click sorts by a column, a second reverses it, and a third restores file order.
pub fn headings(row: &mut TableRow, columns: &[Column], facts: &Facts, order: &mut Option<Order>) {
    for column in columns {
        let own_order = order.as_ref().filter(|order| order.column == *column);
        let is_reversed = own_order.map(|order| order.is_reversed);
        let text = match is_reversed {
            None => table::heading(column.heading(facts)),
            Some(is_reversed) => {
                let arrow = if is_reversed == column.is_text() {
                    "↓"
                } else {
                    "↑"
                };
                table::heading(format!("{arrow}{}", column.heading(facts))).color(theme::GOLD)
            }
        };
        let cell = cell(row, column, text);
        let label = format!("Sort by {}", column.name());
        widgets::name_button(&cell, &label);
        let tip = column.meaning(facts).unwrap_or(label);
        if cell.on_hover_text(tip).clicked() {
            *order = (is_reversed != Some(true)).then(|| Order {
                column: column.clone(),
                is_reversed: is_reversed.is_some(),
            });
        }
    }
}

pub fn warrior(
    row: &mut TableRow,
    painter: &Painter,
    id: WarriorId,
    columns: &[Column],
    facts: &Facts,
    lineup: &mut Lineup,
) {
    let Some(warrior) = facts.draft.get(id) else {
        return;
    };
    let stands_on = Side::BOTH.map(|side| lineup.member(side) == Some(id));
    row.set_selected(stands_on.contains(&true));
    for column in columns {
        let cell = cell(row, column, column.cell(id, warrior, facts));
        if *column == Column::Score
            && cell.hovered()
            && let Some(band) = facts.scores.band(id, facts.draft)
        {
            cell.on_hover_text(format!("A balanced score for it is {band}"));
        } else if *column == Column::Versus
            && cell.hovered()
            && let Some((odds, opponent)) = facts.odds(warrior).zip(facts.opponent)
        {
            cell.on_hover_text(if facts.has_chance(warrior) {
                summary([&warrior.name, &opponent.name], &odds)
            } else {
                format!(
                    "A {} against {} in {} s",
                    Verdict::of_odds(&odds).word(),
                    opponent.name,
                    odds.seconds
                )
            });
        }
    }
    let response = row.response();
    widgets::name_button(&response, warrior.name.as_str());
    // The mark stands at the end of the row that its side is on.
    let ends = [response.rect.left() + 2.0, response.rect.right() - 2.0];
    for side in Side::BOTH.into_iter().filter(|&side| stands_on[side]) {
        let mark = Rect::from_center_size(
            pos2(ends[side], response.rect.center().y),
            vec2(4.0, HEIGHT),
        );
        painter.rect_filled(mark, 0, theme::side_color(side));
    }
    if response.clicked() {
        lineup.pick(lineup.active, id);
    } else if response.secondary_clicked() {
        lineup.pick(lineup.active.other(), id);
    }
}
