//! Rasterises the SVG parts at the size they are shown, and gives each figure a child sprite for each.
//!
//! A part's `viewBox` puts its pivot at the origin. Its group `dye` is drawn in greys and tinted,
//! and its group `plain` lies over that in its own colours.

use std::collections::HashMap;

use bevy::asset::{AssetEventSystems, RenderAssetUsages};
use bevy::camera::visibility::VisibilitySystems;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::EguiPostUpdateSet;
use resvg::{tiny_skia, usvg};

use super::{Figure, Paint, StageView, stretch};
use crate::files::assets;

const LARGEST_TEXTURE: f32 = 4096.0;
const LAYER_DEPTH: f32 = 0.01;

pub fn plugin(app: &mut App) {
    // Between the panels and the renderer, so that sprites and the text over them move as one.
    let show = show_figures
        .after(EguiPostUpdateSet::EndPass)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(VisibilitySystems::CalculateBounds)
        .before(AssetEventSystems);
    // Otherwise a glyph reaches the GPU a frame after it is first drawn.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    )
    .add_systems(PostUpdate, show);
}

struct Layer {
    image: Handle<Image>,
    /// In stage units, around the pivot.
    bounds: Rect,
    is_dyed: bool,
}

#[derive(Default)]
struct Atlas {
    pixels_per_unit: f32,
    parts: HashMap<&'static str, Vec<Layer>>,
}

impl Atlas {
    /// In steps, so that dragging the window's edge does not rasterise every frame.
    fn fit(&mut self, view: &StageView) {
        const STEP: f32 = 1.4;
        let wanted = view.pixels_per_unit.max(0.3) * 1.1;
        let pixels_per_unit = STEP.powf(wanted.log(STEP).ceil());
        if self.pixels_per_unit != pixels_per_unit {
            self.pixels_per_unit = pixels_per_unit;
            self.parts.clear();
        }
    }

    fn layers(&mut self, part: &'static str, images: &mut Assets<Image>) -> &[Layer] {
        self.parts
            .entry(part)
            .or_insert_with(|| load(part, self.pixels_per_unit, images))
    }
}

/// Marks the children that show a figure's parts. No other sprite is touched.
#[derive(Component)]
pub struct PartSprite;

type PartSprites<'w, 's> = Query<
    'w,
    's,
    (
        &'static mut Sprite,
        &'static mut Transform,
        &'static mut Visibility,
    ),
    With<PartSprite>,
>;

fn show_figures(
    view: Res<StageView>,
    figures: Query<(Entity, &Figure, Option<&Children>)>,
    mut sprites: PartSprites,
    mut atlas: Local<Atlas>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    atlas.fit(&view);
    for (owner, figure, children) in &figures {
        let mut spare = sprites.iter_many_mut(children.into_iter().flatten());
        let mut depth = 0.0;
        for part in &figure.parts {
            for layer in atlas.layers(part.name, &mut images) {
                depth += LAYER_DEPTH;
                let sprite = layer.sprite(part.paint);
                let transform = layer.transform(view.to_world * part.place, depth);
                if let Some((mut old_sprite, mut old_transform, mut visibility)) =
                    spare.fetch_next()
                {
                    *old_sprite = sprite;
                    *old_transform = transform;
                    visibility.set_if_neq(Visibility::Inherited);
                } else {
                    commands.spawn((PartSprite, sprite, transform, ChildOf(owner)));
                }
            }
        }
        while let Some((.., mut visibility)) = spare.fetch_next() {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
}

impl Layer {
    fn sprite(&self, paint: Paint) -> Sprite {
        let [red, green, blue, _] = if self.is_dyed {
            paint.dye.to_array()
        } else {
            [255; 4]
        };
        let tint = Color::srgb_u8(red, green, blue).to_linear();
        let lit = tint + LinearRgba::rgb(0.7, 0.4, 0.3) * paint.flash;
        Sprite {
            image: self.image.clone(),
            color: lit.with_alpha(paint.opacity).into(),
            custom_size: Some(self.bounds.size()),
            ..default()
        }
    }

    fn transform(&self, pivot: Affine2, depth: f32) -> Transform {
        let centre = self.bounds.center();
        // A sprite's y points up.
        let to_world = pivot * stretch(centre.x, centre.y, 1.0, -1.0);
        let (scale, angle, at) = to_world.to_scale_angle_translation();
        Transform {
            translation: at.extend(depth),
            rotation: Quat::from_rotation_z(angle),
            scale: scale.extend(1.0),
        }
    }
}

fn load(part: &str, pixels_per_unit: f32, images: &mut Assets<Image>) -> Vec<Layer> {
    let files = assets::built_in(&format!("art/{part}.svg"));
    let svg = files
        .first()
        .and_then(|file| file.contents_utf8())
        .expect("every part that is drawn is built in");
    let layer = |(own, other): (&str, &str)| {
        let only_own = svg
            .contains(own)
            .then(|| svg.replace(other, "display=\"none\""))?;
        let (image, bounds) =
            rasterise(&only_own, pixels_per_unit).expect("the built-in art is sound");
        Some(Layer {
            image: images.add(image),
            bounds,
            is_dyed: own.contains("dye"),
        })
    };
    [
        ("id=\"dye\"", "id=\"plain\""),
        ("id=\"plain\"", "id=\"dye\""),
    ]
    .into_iter()
    .filter_map(layer)
    .collect()
}

fn rasterise(svg: &str, pixels_per_unit: f32) -> Option<(Image, Rect)> {
    let view_box: Vec<f32> = svg
        .split_once("viewBox=\"")?
        .1
        .split('"')
        .next()?
        .split(' ')
        .flat_map(str::parse)
        .collect();
    let [left, top, width, height] = view_box[..] else {
        return None;
    };
    let size = (vec2(width, height) * pixels_per_unit)
        .min(Vec2::splat(LARGEST_TEXTURE))
        .ceil();
    let mut pixmap = tiny_skia::Pixmap::new(size.x as u32, size.y as u32)?;
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(size.x / width, size.y / height),
        &mut pixmap.as_mut(),
    );
    let extent = Extent3d {
        width: pixmap.width(),
        height: pixmap.height(),
        depth_or_array_layers: 1,
    };
    let image = Image::new(
        extent,
        TextureDimension::D2,
        pixmap.take_demultiplied(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    Some((image, Rect::new(left, top, left + width, top + height)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_draws_something() {
        let mut images = Assets::default();
        for file in assets::built_in("art") {
            let part = file.path().strip_prefix("art").unwrap().with_extension("");
            let layers = load(part.to_str().unwrap(), 0.5, &mut images);
            let is_visible = |layer: &Layer| {
                images
                    .get(&layer.image)
                    .unwrap()
                    .data
                    .as_ref()
                    .unwrap()
                    .chunks(4)
                    .any(|pixel| pixel[3] > 0)
            };
            assert!(
                !layers.is_empty() && layers.iter().all(is_visible),
                "{part:?}"
            );
        }
    }
}
