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

/// Units of ground in front of the fighters' feet.
pub const FOREGROUND: f32 = 58.0;
/// The units that are always in view.
const LEAST_VIEW: Vec2 = vec2(860.0, 480.0);

/// Where the stage lay when the panels were last drawn.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct StageView {
    pub rect: egui::Rect,
    /// Points to a unit.
    pub scale: f32,
    /// From stage units to the camera's world.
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
    /// The space that the panels have left.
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

    /// Units from the middle to either side, and from the feet to the top.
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

/// The first panel at the centre of a scene that has figures.
pub fn measure(InMut(ui): InMut<Ui>, mut view: ResMut<StageView>) {
    if view.set_if_neq(StageView::of(ui)) {
        // The figures of this frame were posed for the old one.
        ui.request_repaint();
    }
}
