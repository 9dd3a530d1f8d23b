//! Long tables with rows to click: a name, and then columns of numbers. Only the rows in view are drawn.

use bevy_egui::egui::{self, Align, Layout, Response, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder, TableRow};

use super::{theme, widgets};

pub const HEADING_HEIGHT: f32 = 20.0;
/// The padding between a row's edges and its text.
const INSET: f32 = 8.0;

/// Starts a table that fills the remaining space.
pub fn builder<'a>(ui: &'a mut Ui, name: &str, number_widths: &[f32]) -> TableBuilder<'a> {
    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    ui.spacing_mut().interact_size.y = 0.0;
    ui.style_mut().interaction.selectable_labels = false;
    ui.visuals_mut().selection.bg_fill = theme::RAISED;
    ui.visuals_mut().widgets.hovered.bg_fill = theme::RAISED.gamma_multiply(0.55);
    let mut table = TableBuilder::new(ui)
        .id_salt(name)
        .sense(Sense::CLICK)
        .cell_layout(Layout::left_to_right(Align::Center))
        .column(Column::remainder().clip(true))
        .min_scrolled_height(theme::SHORTEST_SCROLL)
        .max_scroll_height(f32::INFINITY)
        .animate_scrolling(false)
        .auto_shrink(false);
    for &width in number_widths {
        table = table.column(Column::exact(width).clip(true));
    }
    table
}

pub fn heading(title: impl Into<String>) -> RichText {
    widgets::muted(title).size(10.5)
}

/// Draws a left-aligned cell. Text that does not fit is truncated, and shown in full in a tooltip.
pub fn name_cell(row: &mut TableRow, text: RichText) -> Response {
    cell(
        row,
        Layout::left_to_right(Align::Center),
        egui::Label::new(text).truncate(),
    )
}

pub fn number_cell(row: &mut TableRow, text: RichText) -> Response {
    cell(
        row,
        Layout::right_to_left(Align::Center),
        egui::Label::new(text).extend(),
    )
}

fn cell(row: &mut TableRow, layout: Layout, label: egui::Label) -> Response {
    let (_, cell) = row.col(|ui| {
        // In a child that takes no room. The table adds a cell's width to what its contents
        // took, so the cell's response would reach into the next one.
        let mut child = ui.new_child(egui::UiBuilder::new().layout(layout));
        child.add_space(INSET);
        child.add(label);
    });
    cell
}

/// The width of a column for this many digits.
pub fn width_for(digits: usize) -> f32 {
    digits as f32 * 7.8 + INSET
}
