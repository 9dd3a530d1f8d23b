//! How much of the matrix is in view: its zoom and its scrolling.

use bevy_egui::egui::containers::scroll_area::ScrollSource;
use bevy_egui::egui::{self, Rect, Response, Sense, Ui, Vec2, vec2};

use crate::game::kit::ui::theme;

const LARGEST_CELL: f32 = 56.0;
const TALLEST_SPARE_ROW: f32 = 42.0;
const SMALLEST_VIEW: f32 = 20.0;

#[derive(Default)]
pub struct Viewport {
    /// The width of a cell, in points. `None` fits the whole group in view.
    pub cell_width: Option<f32>,
    pub offset: Vec2,
}

/// The matrix's layout in one frame.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// The visible area of the cells.
    pub rect: Rect,
    pub cell: Vec2,
    /// The size of the whole matrix, including what is scrolled out of view.
    whole: Vec2,
}

impl Viewport {
    /// Lays `counts` of rows and columns out in `room`, zoomed by `factor` and by any Ctrl+wheel, around the pointer.
    pub fn zoom(&mut self, ui: &Ui, room: Rect, counts: [usize; 2], mut factor: f32) -> Geometry {
        let count = vec2(counts[1] as f32, counts[0] as f32).max(Vec2::splat(1.0));
        let fit = (room.size().max(Vec2::splat(SMALLEST_VIEW)) / count)
            .min_elem()
            .min(LARGEST_CELL);
        let pointer = if ui.rect_contains_pointer(room) {
            ui.pointer_hover_pos()
        } else {
            None
        };
        if pointer.is_some() {
            factor *= ui.input(egui::InputState::zoom_delta);
        }
        // Rows use height that narrow columns would leave empty.
        let least_height = (room.height() / count.y).min(TALLEST_SPARE_ROW);
        let cell_of = |width: f32| vec2(width, width.max(least_height));
        let before = cell_of(self.cell_width.unwrap_or(fit).max(fit));
        let cell = cell_of((before.x * factor).clamp(fit, LARGEST_CELL));
        if factor != 1.0 {
            let anchor = pointer.map_or(Vec2::ZERO, |pointer| pointer - room.min);
            self.cell_width = Some(cell.x).filter(|&width| width > fit);
            self.offset = (self.offset + anchor) * (cell / before) - anchor;
        }
        let whole = cell * count;
        let size = room.size().min(whole).max(Vec2::splat(SMALLEST_VIEW));
        Geometry {
            rect: Rect::from_min_size(room.min, size),
            cell,
            whole,
        }
    }

    pub fn reveal(&mut self, row: usize, geometry: Geometry) {
        let top = row as f32 * geometry.cell.y;
        let bottom = top + geometry.cell.y;
        self.offset.y = self.offset.y.min(top).max(bottom - geometry.rect.height());
    }

    /// Handles scrolling, and returns the response of the cell area.
    pub fn scroll(&mut self, ui: &mut Ui, geometry: Geometry) -> Response {
        let farthest = (geometry.whole - geometry.rect.size()).max(Vec2::ZERO);
        let area = egui::ScrollArea::both()
            .scroll_offset(self.offset.clamp(Vec2::ZERO, farthest))
            .scroll_source(ScrollSource::ALL)
            .auto_shrink(false)
            .min_scrolled_height(theme::SHORTEST_SCROLL)
            .min_scrolled_width(theme::SHORTEST_SCROLL);
        // Slightly less than the full size, so that a matrix that just fits gets no scroll bars.
        let size = geometry.whole - Vec2::splat(0.01);
        let scope = ui.scope_builder(egui::UiBuilder::new().max_rect(geometry.rect), |ui| {
            ui.spacing_mut().scroll.floating_allocated_width = 0.0;
            area.show(ui, |ui| ui.allocate_response(size, Sense::CLICK))
        });
        self.offset = scope.inner.state.offset;
        scope.inner.inner
    }
}
