//! Anything on the stage that is put together from SVG parts.

use std::sync::Arc;

use bevy::math::Affine2;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::Picture;

/// Its parts, back to front. The entity gets child sprites for them, and systems pose it in `Animation::Pose`.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct Figure {
    pub(super) parts: Vec<Part>,
}

/// What a part shows.
#[derive(Clone, Debug)]
pub enum Artwork {
    /// The built-in file `art/<name>.svg`.
    BuiltIn(&'static str),
    Own(Arc<Picture>),
}

impl From<&'static str> for Artwork {
    fn from(name: &'static str) -> Self {
        Self::BuiltIn(name)
    }
}

pub(super) struct Part {
    pub artwork: Artwork,
    pub place: Affine2,
    pub paint: Paint,
}

impl Figure {
    /// Starts a new pose.
    pub fn clear(&mut self) {
        self.parts.clear();
    }

    /// Adds a part. `place` is the transform from the part's coordinates to the stage's.
    pub fn put(&mut self, artwork: impl Into<Artwork>, place: Affine2, paint: Paint) {
        if paint.opacity > 0.0 {
            self.parts.push(Part {
                artwork: artwork.into(),
                place,
                paint,
            });
        }
    }
}

/// How far forward a figure stands. A sprite at Bevy's default depth is just in front of the backdrop.
#[derive(Clone, Copy, Debug)]
pub enum Depth {
    Backdrop = -10,
    Rear = 10,
    Front = 20,
    Effects = 120,
}

impl Depth {
    pub fn z(self) -> f32 {
        f32::from(self as i8)
    }

    /// An empty figure at this depth.
    pub fn figure(self) -> (Figure, Transform) {
        (Figure::default(), Transform::from_xyz(0.0, 0.0, self.z()))
    }
}

/// How a part is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// Multiplies the part's `dye` layer.
    pub dye: Color32,
    pub opacity: f32,
    /// The strength of the flash shown on a hit, from 0 to 1.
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

/// A transform that scales, rotates clockwise by `degrees`, and moves to `(x, y)`.
pub fn place(x: f32, y: f32, degrees: f32, scale: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), degrees.to_radians(), vec2(x, y))
}

/// A transform that scales each axis separately, and moves to `(x, y)`.
pub fn stretch(x: f32, y: f32, wide: f32, tall: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(vec2(wide, tall), 0.0, vec2(x, y))
}
