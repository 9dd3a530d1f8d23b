//! Draws a figure into pixels without the GPU, for thumbnails.

use std::collections::HashMap;

use bevy::math::{Affine2, Vec2};
use bevy_egui::egui::{Color32, ColorImage};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::layers::Layer;
use super::picture::scaled;
use super::{Artwork, Figure, Paint, layers, stretch};

/// Draws figures on the CPU, caching the parts that it has rasterised.
pub struct PortraitRenderer {
    pixels_per_unit: f32,
    parts: HashMap<&'static str, Vec<Layer<Pixmap>>>,
}

impl PortraitRenderer {
    pub fn new(pixels_per_unit: f32) -> Self {
        Self {
            pixels_per_unit,
            parts: HashMap::new(),
        }
    }

    /// Draws a square picture at one pixel per stage unit, then halves it `halvings` times to smooth it.
    pub fn square(
        &mut self,
        figure: &Figure,
        side: u32,
        feet: Vec2,
        halvings: u8,
    ) -> Option<ColorImage> {
        let mut canvas = Pixmap::new(side, side)?;
        self.draw(figure, Affine2::from_translation(feet), &mut canvas);
        for _ in 0..halvings {
            canvas = scaled(&canvas, 0.5, FilterQuality::Bilinear)?;
        }
        Some(ColorImage::from_rgba_premultiplied(
            [canvas.width() as usize; 2],
            canvas.data(),
        ))
    }

    /// Draws `figure` on `canvas`. `to_canvas` maps stage units to the canvas's pixels.
    pub fn draw(&mut self, figure: &Figure, to_canvas: Affine2, canvas: &mut Pixmap) {
        for part in &figure.parts {
            let place = to_canvas * part.place;
            match &part.artwork {
                Artwork::Own(picture) => draw_layer(&picture.layer(), place, part.paint, canvas),
                Artwork::BuiltIn(name) => {
                    let rasterise = || layers::of_part(name, self.pixels_per_unit);
                    for layer in self.parts.entry(name).or_insert_with(rasterise) {
                        draw_layer(layer, place, part.paint, canvas);
                    }
                }
            }
        }
    }
}

fn draw_layer(layer: &Layer<Pixmap>, place: Affine2, paint: Paint, canvas: &mut Pixmap) {
    let Layer {
        pixels,
        bounds,
        is_dyed,
    } = layer;
    let dyed = is_dyed.then(|| dyed(pixels, paint.dye));
    let wide = bounds.width() / pixels.width() as f32;
    let tall = bounds.height() / pixels.height() as f32;
    let [xx, xy, yx, yy, x, y] =
        (place * stretch(bounds.min.x, bounds.min.y, wide, tall)).to_cols_array();
    let style = PixmapPaint {
        opacity: paint.opacity,
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    };
    let pixels = dyed.as_ref().unwrap_or(pixels).as_ref();
    canvas.draw_pixmap(
        0,
        0,
        pixels,
        &style,
        Transform::from_row(xx, xy, yx, yy, x, y),
        None,
    );
}

fn dyed(pixels: &Pixmap, dye: Color32) -> Pixmap {
    let mut dyed = pixels.clone();
    for (channel, share) in dyed
        .data_mut()
        .iter_mut()
        .zip(dye.to_array().into_iter().cycle())
    {
        *channel = (u16::from(*channel) * u16::from(share) / 255) as u8;
    }
    dyed
}
