//! Draws the scenery behind a fight, filling the stage.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::game::kit::stage::{FOREGROUND, Figure, Paint, StageView, place, stretch};
use crate::game::kit::ui::theme;
use tiltyard_roster::look::Scenery;

/// The usual y at which the ground meets the wall, in stage units. A battle in several ranks needs it higher.
pub const HORIZON: f32 = -84.0;

#[derive(Component)]
pub struct Backdrop;

struct Painter<'a> {
    figure: &'a mut Figure,
    view: &'a StageView,
    /// How far from the origin to paint, which is slightly past the stage's edges.
    reach: Vec2,
    travelled: f32,
    horizon: f32,
}

/// `travelled` is how far the view has moved to the right. Far layers move less.
pub fn draw(figure: &mut Figure, scenery: Scenery, view: &StageView, travelled: f32, horizon: f32) {
    let mut painter = Painter {
        figure,
        view,
        reach: view.reach() + 2.0,
        travelled,
        horizon,
    };
    match scenery {
        Scenery::Yard => {
            painter.sky("yard/sky");
            painter.stars();
            painter.light("yard/sun", vec2(0.0, horizon - 88.0));
            painter.row("yard/hills", 1000.0, 0.04, horizon);
            painter.row("yard/wall", 720.0, 0.3, horizon);
            painter.towers();
            painter.ground("yard/ground", "yard/pebbles");
        }
        Scenery::Forest => {
            painter.sky("forest/sky");
            painter.stars();
            painter.light("forest/moon", vec2(0.0, horizon - 180.0));
            painter.row("forest/far", 1000.0, 0.06, horizon);
            painter.row("forest/near", 720.0, 0.3, horizon);
            painter.ground("forest/ground", "forest/grass");
        }
        Scenery::Crypt => {
            painter.sky("crypt/sky");
            painter.row("crypt/wall", 400.0, 0.3, horizon);
            painter.ground("crypt/ground", "crypt/flags");
        }
        Scenery::Cave => {
            painter.sky("cave/sky");
            painter.row("cave/far", 1000.0, 0.1, horizon);
            painter.row("cave/near", 720.0, 0.3, horizon);
            painter.row("cave/roof", 720.0, 0.3, -painter.reach.y);
            painter.ground("cave/ground", "yard/pebbles");
        }
        Scenery::Wastes => {
            painter.sky("wastes/sky");
            painter.light("wastes/eclipse", vec2(-240.0, horizon - 170.0));
            painter.row("wastes/peaks", 1000.0, 0.05, horizon);
            painter.ground("wastes/ground", "wastes/cracks");
        }
    }
}

/// Draws the ranks of a host that waits on a slope behind the stage: three for each digit of its `count`, from 100 up.
pub fn horde(figure: &mut Figure, view: &StageView, count: usize) {
    const TILE: f32 = 396.0;
    let ranks = 3 * count.max(1).ilog10().saturating_sub(1);
    for rank in (0..ranks).rev() {
        let distance = rank as f32;
        let size = 1.0 / (1.0 + 0.11 * distance);
        // Each rank stands higher than the one before it, by a share of its own height.
        let y = HORIZON + 20.0 + 290.0 * size.ln();
        // Every other rank is lighter, so that the one before it shows against it.
        let light = 0.06 * distance + 0.3 * (rank % 2) as f32;
        let haze = Color32::from_rgb(0x1a, 0x10, 0x18)
            .lerp_to_gamma(Color32::from_rgb(0x7a, 0x30, 0x2c), light);
        let mut x = -view.reach().x - 30.0 - 37.0 * distance;
        while x < view.reach().x {
            figure.put("effects/horde", place(x, y, 0.0, size), Paint::dyed(haze));
            x += TILE * size;
        }
    }
}

impl Painter<'_> {
    fn sky(&mut self, part: &'static str) {
        let whole = stretch(
            0.0,
            self.horizon,
            self.reach.x / 4.0,
            (self.reach.y + self.horizon) / 200.0,
        );
        self.figure.put(part, whole, Paint::PLAIN);
    }

    /// Draws the stars below the text at the top, where one could be mistaken for an accent on a letter.
    fn stars(&mut self) {
        self.row(
            "yard/stars",
            800.0,
            0.0,
            380.0 + 92.0 / self.view.scale - self.reach.y,
        );
    }

    fn light(&mut self, part: &'static str, at: Vec2) {
        self.figure
            .put(part, place(at.x, at.y, 0.0, 1.0), Paint::PLAIN);
    }

    fn row(&mut self, part: &'static str, width: f32, pace: f32, y: f32) {
        let reach = self.reach.x;
        let mut x = -reach - (self.travelled * pace - reach + width / 2.0).rem_euclid(width);
        while x < reach {
            // Each tile is slightly too wide, so that no seam shows.
            self.figure
                .put(part, stretch(x, y, 1.0 + 1.0 / width, 1.0), Paint::PLAIN);
            x += width;
        }
    }

    fn towers(&mut self) {
        for (x, color) in [
            (70.0 - self.reach.x, theme::BLUE),
            (self.reach.x - 70.0, theme::ORANGE),
        ] {
            let paint = Paint::dyed(color.lerp_to_gamma(theme::PANEL, 0.2));
            self.figure
                .put("yard/tower", place(x, self.horizon, 0.0, 1.0), paint);
        }
    }

    fn ground(&mut self, part: &'static str, strewn: &'static str) {
        let depth = (FOREGROUND - self.horizon + 3.0) / 100.0;
        self.figure.put(
            part,
            stretch(0.0, self.horizon - 1.0, self.reach.x / 4.0, depth),
            Paint::PLAIN,
        );
        self.row(strewn, 800.0, 1.0, self.horizon);
    }
}
