//! Gives each figure a child sprite for each layer of its parts, rasterised at the size they are shown.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::{AssetEventSystems, RenderAssetUsages};
use bevy::camera::visibility::VisibilitySystems;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::EguiPostUpdateSet;
use resvg::tiny_skia::Pixmap;

use super::layers::Layer;
use super::{Artwork, Figure, Paint, Picture, StageView, layers, stretch};

const LAYER_DEPTH: f32 = 0.01;

pub fn plugin(app: &mut App) {
    // Run after the panels and before rendering, so that sprites and the text over them move together.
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

type Texture = Layer<Handle<Image>>;

#[derive(Default)]
struct Atlas {
    pixels_per_unit: f32,
    parts: HashMap<&'static str, Vec<Texture>>,
    pictures: Vec<(Arc<Picture>, [Texture; 1])>,
}

impl Atlas {
    /// Matches the resolution to the view, in steps, so that resizing the window does not rasterise every frame.
    fn fit(&mut self, view: &StageView) {
        const STEP: f32 = 1.4;
        self.pictures
            .retain(|(picture, _)| Arc::strong_count(picture) > 1);
        let wanted = view.pixels_per_unit.max(0.3) * 1.1;
        let pixels_per_unit = STEP.powf(wanted.log(STEP).ceil());
        if self.pixels_per_unit != pixels_per_unit {
            self.pixels_per_unit = pixels_per_unit;
            self.parts.clear();
        }
    }

    fn layers(&mut self, artwork: &Artwork, images: &mut Assets<Image>) -> &[Texture] {
        match artwork {
            Artwork::BuiltIn(part) => self
                .parts
                .entry(part)
                .or_insert_with(|| {
                    let layers = layers::of_part(part, self.pixels_per_unit).into_iter();
                    layers
                        .map(|layer| upload(layer, images))
                        .collect::<Vec<_>>()
                })
                .as_slice(),
            Artwork::Own(picture) => {
                let known = self
                    .pictures
                    .iter()
                    .position(|(known, _)| Arc::ptr_eq(known, picture));
                let place = known.unwrap_or_else(|| {
                    self.pictures
                        .push((Arc::clone(picture), [upload(picture.layer(), images)]));
                    self.pictures.len() - 1
                });
                &self.pictures[place].1
            }
        }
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
            for layer in atlas.layers(&part.artwork, &mut images) {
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

impl Texture {
    fn sprite(&self, paint: Paint) -> Sprite {
        let [red, green, blue, _] = if self.is_dyed {
            paint.dye.to_array()
        } else {
            [255; 4]
        };
        let tint = Color::srgb_u8(red, green, blue).to_linear();
        let lit = tint + LinearRgba::rgb(0.7, 0.4, 0.3) * paint.flash;
        Sprite {
            image: self.pixels.clone(),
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

fn upload(layer: Layer<Pixmap>, images: &mut Assets<Image>) -> Texture {
    let extent = Extent3d {
        width: layer.pixels.width(),
        height: layer.pixels.height(),
        depth_or_array_layers: 1,
    };
    let image = Image::new(
        extent,
        TextureDimension::D2,
        layer.pixels.take_demultiplied(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    Layer {
        pixels: images.add(image),
        bounds: layer.bounds,
        is_dyed: layer.is_dyed,
    }
}
