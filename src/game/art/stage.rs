//! The part of the window where fights are shown.
//!
//! Stage units have x to the right and y down, as in SVG, with the origin where a fighter in the
//! middle would stand. Parts become Bevy sprites, and text is painted over them by egui.

use bevy::math::{Affine2, Vec2, vec2};
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Ui};

use crate::game::ui::{theme, widgets};

/// The units that are always in view.
const LEAST_VIEW: Vec2 = vec2(860.0, 480.0);
/// Units of ground in front of the fighters' feet.
pub(super) const FOREGROUND: f32 = 58.0;
const INK: Color32 = Color32::from_rgb(0x19, 0x14, 0x23);

/// How a part is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// Multiplies the part's `dye` layer.
    pub dye: Color32,
    pub opacity: f32,
    /// From 0 to 1, as when hit.
    pub flash: f32,
}

impl Paint {
    pub const PLAIN: Self = Self::dyed(Color32::WHITE);

    pub const fn dyed(dye: Color32) -> Self {
        Self {
            dye,
            opacity: 1.0,
            flash: 0.0,
        }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self {
            opacity: self.opacity * opacity,
            ..self
        }
    }
}

/// The parts of this frame, back to front. Only what is in view is ever put here.
#[derive(Resource, Default)]
pub struct Canvas {
    pub(super) parts: Vec<(&'static str, Affine2, Paint)>,
    /// From stage units to the camera's world.
    pub(super) to_world: Affine2,
    pub(super) pixels_per_unit: f32,
}

impl Canvas {
    pub fn clear(&mut self) {
        self.parts.clear();
    }
}

pub struct Stage<'a> {
    pub ui: &'a Ui,
    pub painter: egui::Painter,
    pub rect: Rect,
    /// Points to a unit.
    pub scale: f32,
    canvas: &'a mut Canvas,
}

impl<'a> Stage<'a> {
    /// Takes the space that the panels have left.
    pub fn new(ui: &'a Ui, canvas: &'a mut Canvas) -> Self {
        let rect = ui.available_rect_before_wrap();
        let scale = (vec2(rect.width(), rect.height()) / LEAST_VIEW)
            .min_element()
            .max(0.05);
        let stage = Self {
            ui,
            painter: ui.painter_at(rect),
            rect,
            scale,
            canvas,
        };
        let (origin, zoom) = (
            stage.point(Vec2::ZERO) - ui.viewport_rect().center(),
            ui.zoom_factor(),
        );
        stage.canvas.to_world = Affine2::from_scale(vec2(zoom, -zoom))
            * Affine2::from_scale_angle_translation(
                Vec2::splat(scale),
                0.0,
                vec2(origin.x, origin.y),
            );
        stage.canvas.pixels_per_unit = scale * ui.pixels_per_point();
        stage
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

    /// Draws `assets/art/<part>.svg`, whose own origin `place` puts on the stage.
    pub fn put(&mut self, part: &'static str, place: Affine2, paint: Paint) {
        if paint.opacity > 0.0 {
            self.canvas.parts.push((part, place, paint));
        }
    }

    /// Bold text with a dark outline, which reads on any backdrop.
    pub fn outlined(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        size: f32,
        color: Color32,
    ) -> Rect {
        let galley = self.painter.layout_no_wrap(
            text.to_owned(),
            theme::bold(size.round()),
            Color32::PLACEHOLDER,
        );
        let rect = anchor.anchor_size(at, galley.size());
        let ink = INK.gamma_multiply((f32::from(color.a()) / 255.0).powi(3));
        for step in 0..8 {
            let offset = egui::Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4)
                * (size / 14.0).clamp(1.2, 2.5);
            self.painter.galley(rect.min + offset, galley.clone(), ink);
        }
        self.painter.galley(rect.min, galley, color);
        rect
    }

    /// One line, cut at `width`.
    pub fn caption(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        font: egui::FontId,
        width: f32,
    ) -> Rect {
        let rect = widgets::paint_galley(
            &self.painter,
            at,
            anchor,
            widgets::elided(&self.painter, text, font, theme::TEXT, width),
        );
        widgets::announce(self.ui, rect, text);
        rect
    }

    /// A plate with a headline and a line below it, hanging from `top`.
    pub fn banner(&self, top: Pos2, headline: &str, detail: &str, color: Color32, opacity: f32) {
        let mut painter = self.painter.clone();
        painter.set_opacity(opacity);
        let width = self.rect.width() - 70.0;
        let lines = [
            (headline, theme::bold(22.0), color),
            (detail, theme::regular(13.5), theme::TEXT),
        ]
        .map(|(text, font, color)| widgets::elided(&painter, text, font, color, width));
        let size = egui::vec2(lines[0].size().x.max(lines[1].size().x) + 44.0, 66.0);
        let plate = Align2::CENTER_TOP.anchor_size(top, size);
        painter.rect(
            plate,
            10,
            theme::WELL.gamma_multiply(0.92),
            egui::Stroke::new(1.5, color),
            egui::StrokeKind::Inside,
        );
        for (line, drop) in lines.into_iter().zip([9.0, 39.0]) {
            widgets::paint_galley(
                &painter,
                top + egui::vec2(0.0, drop),
                Align2::CENTER_TOP,
                line,
            );
        }
        widgets::announce(self.ui, plate, headline);
    }
}

/// Moves to `(x, y)`, turned clockwise by `degrees` and scaled.
pub fn place(x: f32, y: f32, degrees: f32, scale: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), degrees.to_radians(), vec2(x, y))
}

/// Moves to `(x, y)`, stretched.
pub fn stretch(x: f32, y: f32, wide: f32, tall: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(vec2(wide, tall), 0.0, vec2(x, y))
}
