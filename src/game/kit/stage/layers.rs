//! Rasterises the built-in SVG parts.
//!
//! A part's `viewBox` puts its pivot at the origin. Its group `dye` is drawn in greys and tinted,
//! and its group `plain` lies over that in its own colours.

use bevy::math::{Rect, Vec2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::game::kit::embedded;

const LARGEST_TEXTURE: f32 = 4096.0;
const DYE: &str = "id=\"dye\"";
const PLAIN: &str = "id=\"plain\"";

pub(super) struct Layer<Pixels> {
    pub pixels: Pixels,
    /// The area that the pixels cover, in stage units relative to the pivot.
    pub bounds: Rect,
    pub is_dyed: bool,
}

/// Rasterises a part's layers, back to front.
pub(super) fn of_part(part: &str, pixels_per_unit: f32) -> Vec<Layer<Pixmap>> {
    let svg = embedded::text(&format!("{part}.svg"));
    let layer = |(own, other): (&str, &str)| {
        let only_own = svg
            .contains(own)
            .then(|| svg.replace(other, "display=\"none\""))?;
        let (pixels, bounds) =
            rasterise(&only_own, pixels_per_unit).expect("the built-in art is sound");
        Some(Layer {
            pixels,
            bounds,
            is_dyed: own == DYE,
        })
    };
    [(DYE, PLAIN), (PLAIN, DYE)]
        .into_iter()
        .filter_map(layer)
        .collect()
}

fn rasterise(svg: &str, pixels_per_unit: f32) -> Option<(Pixmap, Rect)> {
    let (_, rest) = svg.split_once("viewBox=\"")?;
    let view_box: Vec<f32> = rest
        .split('"')
        .next()?
        .split(' ')
        .flat_map(str::parse)
        .collect();
    let [left, top, width, height] = view_box[..] else {
        return None;
    };
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
    let pixels = render(&tree, vec2(width, height) * pixels_per_unit)?;
    Some((pixels, Rect::new(left, top, left + width, top + height)))
}

/// Renders a whole SVG, stretched to `size` pixels.
pub(super) fn render(tree: &usvg::Tree, size: Vec2) -> Option<Pixmap> {
    let size = size.min(Vec2::splat(LARGEST_TEXTURE)).ceil();
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32)?;
    let scale = Transform::from_scale(size.x / tree.size().width(), size.y / tree.size().height());
    resvg::render(tree, scale, &mut pixmap.as_mut());
    Some(pixmap)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_draws_something() {
        for part in embedded::FILES
            .iter()
            .filter_map(|(path, _)| path.strip_suffix(".svg"))
        {
            let layers = of_part(part, 0.5);
            let is_visible =
                |layer: &Layer<Pixmap>| layer.pixels.pixels().iter().any(|pixel| pixel.alpha() > 0);
            assert!(
                !layers.is_empty() && layers.iter().all(is_visible),
                "{part:?}"
            );
        }
    }
}
