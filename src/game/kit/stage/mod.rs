//! The part of the window where fights are shown.
//!
//! Stage units have x to the right and y down, as in SVG, with the origin where a fighter in the
//! middle would stand. A [`Figure`] becomes Bevy sprites, and egui paints [`Lettering`] over them.

mod figure;
mod layers;
mod lettering;
pub mod photo;
mod picture;
mod portrait;
pub mod sprites;
pub mod svg;

use bevy::math::Affine2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, Ui};

pub use self::figure::{Artwork, Depth, Figure, Paint, place, stretch};
pub use self::lettering::Lettering;
pub use self::picture::Picture;
pub use self::portrait::PortraitRenderer;

/// The depth of the ground in front of the fighters' feet, in stage units.
pub const FOREGROUND: f32 = 58.0;
/// The smallest area that is always visible, in stage units.
const LEAST_VIEW: Vec2 = vec2(860.0, 480.0);

/// The stage's position and scale in the window, as of the last time the panels were drawn.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct StageView {
    pub rect: egui::Rect,
    /// The number of egui points per stage unit.
    pub scale: f32,
    /// The transform from stage units to Bevy's world coordinates.
    to_world: Affine2,
    pixels_per_unit: f32,
}

impl Default for StageView {
    fn default() -> Self {
        Self {
            rect: egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(LEAST_VIEW.x, LEAST_VIEW.y)),
            scale: 1.0,
            to_world: Affine2::from_scale(vec2(1.0, -1.0)),
            pixels_per_unit: 1.0,
        }
    }
}

impl StageView {
    /// Fits the stage into the space that the panels have left.
    fn of(ui: &Ui) -> Self {
        let rect = ui.available_rect_before_wrap();
        let room = vec2(rect.width(), rect.height()) / LEAST_VIEW;
        let scale = room.min_element().max(0.05);
        let feet = rect.center_bottom() - egui::vec2(0.0, FOREGROUND * scale);
        let origin = feet - ui.viewport_rect().center();
        let to_points = place(origin.x, origin.y, 0.0, scale);
        let zoom = ui.zoom_factor();
        Self {
            rect,
            scale,
            to_world: Affine2::from_scale(vec2(zoom, -zoom)) * to_points,
            pixels_per_unit: scale * ui.pixels_per_point(),
        }
    }

    /// The distance from the origin to the side and top edges, in stage units.
    pub fn reach(&self) -> Vec2 {
        vec2(
            self.rect.width() / 2.0 / self.scale,
            self.rect.height() / self.scale - FOREGROUND,
        )
    }

    pub fn point(&self, at: Vec2) -> Pos2 {
        self.rect.center_bottom() + egui::vec2(at.x, at.y - FOREGROUND) * self.scale
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<StageView>().add_plugins(photo::plugin);
}

/// Updates [`StageView`]. A scene that has figures adds it as its first centre panel.
pub fn measure(InMut(ui): InMut<Ui>, mut view: ResMut<StageView>) {
    if view.set_if_neq(StageView::of(ui)) {
        // This frame's figures were posed for the old view.
        ui.request_repaint();
    }
}
