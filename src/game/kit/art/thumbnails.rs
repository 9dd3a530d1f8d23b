//! Small pictures of bodies, for panels.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bevy::prelude::{Resource, vec2};
use bevy_egui::egui::{Color32, TextureHandle, TextureOptions, Ui};
use tiltyard_combat::{Look, Stats};

use super::actor::{Actor, Spot};
use super::bodies::{self, Body};
use super::costume::{Costume, Wearer};
use super::sheet::Act;
use crate::game::kit::stage::{Figure, Picture, PortraitRenderer};
use crate::game::kit::ui::theme;

const PIXELS: u32 = 176;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    Tile,
    Icon,
}

/// How a face looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mood {
    Calm,
    Pleased,
    Worried,
    Beaten,
}

#[derive(Resource)]
pub struct Thumbnails {
    renderer: PortraitRenderer,
    tiles: HashMap<&'static str, TextureHandle>,
    /// The most recently shown body with its colour, and its icon.
    icon: Option<((&'static str, Option<Color32>), TextureHandle)>,
    faces: HashMap<(&'static str, Mood, Color32), TextureHandle>,
    /// The most recently shown custom picture, and its thumbnail.
    own: Option<(Weak<Picture>, TextureHandle)>,
}

impl Default for Thumbnails {
    fn default() -> Self {
        Self {
            renderer: PortraitRenderer::new(0.8),
            tiles: HashMap::new(),
            icon: None,
            faces: HashMap::new(),
            own: None,
        }
    }
}

impl Thumbnails {
    pub fn tile(&mut self, ui: &Ui, body: &'static Body) -> TextureHandle {
        let look = Look::Body(body.name);
        let draw = || {
            draw(
                ui,
                &mut self.renderer,
                &sitter(Some(&look), None),
                Size::Tile,
            )
        };
        self.tiles.entry(body.name).or_insert_with(draw).clone()
    }

    pub fn icon_of_body(
        &mut self,
        ui: &Ui,
        body: &'static Body,
        color: Option<Color32>,
    ) -> TextureHandle {
        let wanted = (body.name, color);
        self.icon.take_if(|(shown, _)| *shown != wanted);
        let look = Look::Body(body.name);
        let wearer = Wearer {
            color,
            ..sitter(Some(&look), None)
        };
        let draw = || (wanted, draw(ui, &mut self.renderer, &wearer, Size::Icon));
        let (_, texture) = self.icon.get_or_insert_with(draw);
        texture.clone()
    }

    /// The upper part of a body, close up.
    pub fn face(
        &mut self,
        ui: &Ui,
        body: &'static Body,
        mood: Mood,
        side_color: Color32,
    ) -> TextureHandle {
        let draw = || {
            let side = PIXELS as f32;
            let look = Look::Body(body.name);
            let costume = Costume::new(&Wearer {
                side_color,
                ..sitter(Some(&look), None)
            })
            .fitted(1.15, vec2(f32::MAX, 1.6 * side));
            let mut actor = Actor::new(&costume, 1.0);
            match mood {
                Mood::Calm => {}
                Mood::Pleased => actor.act(Act::Cheer, 0.7),
                Mood::Worried => actor.act(Act::Block, 0.7),
                Mood::Beaten => actor.act(Act::Hurt, 0.6),
            }
            let mut figure = Figure::default();
            actor.draw(
                &mut figure,
                Spot {
                    x: 0.0,
                    y: 0.0,
                    facing: 1.0,
                },
            );
            let feet = vec2(0.46 * side, (costume.height() + 6.0).max(side));
            let image = self
                .renderer
                .square(&figure, PIXELS, feet, 0)
                .expect("it has a size");
            ui.ctx().load_texture("face", image, TextureOptions::LINEAR)
        };
        self.faces
            .entry((body.name, mood, side_color))
            .or_insert_with(draw)
            .clone()
    }

    pub fn icon_of_picture(&mut self, ui: &Ui, picture: Arc<Picture>) -> TextureHandle {
        let wanted = Arc::downgrade(&picture);
        self.own.take_if(|(shown, _)| !shown.ptr_eq(&wanted));
        let wearer = sitter(None, Some(picture));
        let draw = || (wanted, draw(ui, &mut self.renderer, &wearer, Size::Icon));
        let (_, texture) = self.own.get_or_insert_with(draw);
        texture.clone()
    }
}

fn sitter(look: Option<&Look>, picture: Option<Arc<Picture>>) -> Wearer<'_> {
    Wearer {
        name: "Knight",
        stats: Stats::clamped([200, 0, 30]),
        look,
        usual_body: bodies::knight(),
        picture,
        color: None,
        side_color: theme::BLUE,
    }
}

fn draw(ui: &Ui, renderer: &mut PortraitRenderer, wearer: &Wearer, size: Size) -> TextureHandle {
    let side = PIXELS as f32;
    let costume = Costume::new(wearer).fitted(0.85, side * vec2(0.94, 0.8));
    let mut figure = Figure::default();
    let spot = Spot {
        x: (costume.back() - costume.front()) / 2.0,
        y: 0.0,
        facing: 1.0,
    };
    Actor::new(&costume, 1.0).draw(&mut figure, spot);
    let halvings = if size == Size::Icon { 2 } else { 0 };
    let image = renderer
        .square(&figure, PIXELS, side * vec2(0.5, 0.91), halvings)
        .expect("it has a size");
    ui.ctx()
        .load_texture("thumbnail", image, TextureOptions::LINEAR)
}
