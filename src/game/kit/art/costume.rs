//! A body dressed for one warrior: its size shows health, its armour defense, and its weapon offense.

use std::sync::Arc;

use bevy::math::{Affine2, Vec2, vec2};
use bevy_egui::egui::Color32;
use tiltyard_combat::{Look, Stats};
use tiltyard_files::words;

use super::bodies;
use super::bodies::{Body, EASEL, ROOT};
use super::sheet::{Art, Bone, Dye, Move, Pose};
use crate::game::kit::stage::{Artwork, Figure, Paint, Picture};

/// Poses, each with its weight.
pub(super) type Blend = [(&'static Pose, f32)];

/// The warrior that a [`Costume`] is built for.
#[derive(Clone)]
pub struct Wearer<'a> {
    pub name: &'a str,
    pub stats: Stats,
    pub look: Option<&'a Look>,
    /// Its body if neither its look nor its name suggests one.
    pub usual_body: &'static Body,
    /// The warrior's custom picture, once it has loaded.
    pub picture: Option<Arc<Picture>>,
    pub color: Option<Color32>,
    pub side_color: Color32,
}

pub struct Costume {
    pub body: &'static Body,
    /// Which attack it starts with, so that two fighters with the same body do not move in unison.
    pub(super) habit: u32,
    scale: f32,
    /// The height before `scale` is applied.
    height: f32,
    front: f32,
    back: f32,
    stats: Stats,
    /// The artwork for each of the body's bones, in the same order.
    artworks: Vec<Option<Artwork>>,
    color: Color32,
    side_color: Color32,
}

/// Maps `value` to 0 at `low` and 1 at `high`, on a logarithmic scale.
fn grade(value: u32, low: f32, high: f32) -> f32 {
    ((value.max(1) as f32 / low).ln() / (high / low).ln()).clamp(0.0, 1.0)
}

impl Wearer<'_> {
    fn artwork(&self, art: &'static Art, words: &[String]) -> Option<Artwork> {
        let chosen = match art {
            Art::Nothing => return None,
            Art::Part(name) => return Some(Artwork::BuiltIn(name)),
            Art::Picture => return self.picture.clone().map(Artwork::Own),
            Art::Gear(name) => bodies::gear(name),
            Art::AnyOf(choices) => super::pick(self.name, choices)?,
            Art::By(stat, steps) => steps.range(..=stat.of(self.stats)).next_back()?.1,
            Art::Named(cases) => {
                let fits = |asking: &[String]| {
                    asking.is_empty() || words.iter().any(|word| asking.contains(word))
                };
                &cases.iter().find(|(asking, _)| fits(asking))?.1
            }
        };
        self.artwork(chosen, words)
    }
}

impl Costume {
    pub fn new(wearer: &Wearer) -> Self {
        let words = words(wearer.name);
        let body = match (wearer.look, &wearer.picture) {
            (_, Some(_)) => &*EASEL,
            (Some(Look::Body(name)), None) => bodies::named(name),
            (Some(Look::Picture(_)) | None, None) => bodies::asked_for(&words, wearer.usual_body),
        };
        let health = wearer.stats.health();
        let step = body.build.front.range(..=health).next_back();
        let mut costume = Self {
            body,
            habit: super::pick(wearer.name, &[0, 1, 2, 3, 4, 5])
                .copied()
                .unwrap_or(0),
            scale: 0.74 + 0.34 * grade(health, 40.0, 2000.0) + 0.08 * grade(health, 2000.0, 1e6),
            height: body.build.height,
            front: step.map_or(0.0, |(_, &front)| front),
            back: body.build.back,
            stats: wearer.stats,
            artworks: body
                .bones
                .iter()
                .map(|bone| wearer.artwork(&bone.art, &words))
                .collect(),
            color: wearer
                .color
                .or_else(|| body.hide_for(wearer.name))
                .unwrap_or(wearer.side_color),
            side_color: wearer.side_color,
        };
        if let Some(picture) = &wearer.picture {
            costume.height = picture.bounds.height();
            costume.front = picture.bounds.max.x;
            costume.back = picture.bounds.max.x;
        }
        costume
    }

    /// Replaces the health-based scale with `scale`, reduced if needed to fit in `room`.
    pub fn fitted(self, scale: f32, room: Vec2) -> Self {
        let most = (room / vec2(self.front + self.back, self.height)).min_element();
        Self {
            scale: scale.min(most),
            ..self
        }
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The distance from the feet to the top of the head, in stage units.
    pub fn height(&self) -> f32 {
        self.height * self.scale
    }

    /// The distance from its middle to its chest or snout, in stage units.
    pub fn front(&self) -> f32 {
        self.front * self.scale
    }

    pub fn back(&self) -> f32 {
        self.back * self.scale
    }

    /// How far its weapon reaches past its front, in stage units.
    pub fn reach(&self) -> f32 {
        self.body.build.reach * self.scale
    }

    /// The y at which blows land on it.
    pub fn chest_y(&self) -> f32 {
        -0.58 * self.height()
    }

    /// Adds the posed body's parts to `figure`. `feet` places its origin. `paint.dye` is ignored.
    pub(super) fn draw(&self, figure: &mut Figure, blend: &Blend, feet: Affine2, paint: Paint) {
        for (bone, artwork) in self.body.bones.iter().zip(&self.artworks) {
            let Some(artwork) = artwork else {
                continue;
            };
            let at_rest = if bone.is_hidden { 0.0 } else { 1.0 };
            let opacity = (at_rest + moved(blend, &bone.name).show).clamp(0.0, 1.0);
            let dye = match bone.dye {
                Dye::Own => self.color,
                Dye::Far => self.color.lerp_to_gamma(Color32::BLACK, 0.28),
                Dye::Side => self.side_color,
                Dye::Light => Color32::WHITE,
            };
            let place = feet * self.joint(Some(bone), blend);
            figure.put(
                artwork.clone(),
                place,
                Paint { dye, ..paint }.faded(opacity),
            );
        }
    }

    /// The transform from a bone's coordinates to the body's. `None` means the root bone.
    pub(super) fn joint(&self, bone: Option<&Bone>, blend: &Blend) -> Affine2 {
        let Some(bone) = bone else {
            return displaced(Vec2::ZERO, 0.0, 1.0, moved(blend, ROOT));
        };
        let rest = |bone: &Bone| vec2(bone.at.0 + bone.spread * self.front, bone.at.1);
        let parent = bone.on.as_deref().and_then(|name| self.body.bone(name));
        let growth = bone.grows.map_or(0.0, |(stat, share)| {
            share * (2.0 * grade(stat.of(self.stats), 5.0, 300.0) - 1.0)
        });
        let from_parent = rest(bone) - parent.map_or(Vec2::ZERO, rest);
        let size = bone.size * (1.0 + growth);
        self.joint(parent, blend)
            * displaced(from_parent, bone.turn, size, moved(blend, &bone.name))
    }
}

fn moved(blend: &Blend, bone: &str) -> Move {
    let mut sum = Move::default();
    for (pose, weight) in blend {
        if let Some(part) = pose.get(bone) {
            sum.add(part, *weight);
        }
    }
    sum
}

fn displaced(at: Vec2, turn: f32, size: f32, by: Move) -> Affine2 {
    // Poses that add up could turn a part inside out.
    let stretch = vec2(1.0 + by.wide, 1.0 + by.tall).max(Vec2::splat(0.1));
    Affine2::from_scale_angle_translation(
        size * stretch,
        (turn + by.turn).to_radians(),
        at + vec2(by.x, by.y),
    )
}
