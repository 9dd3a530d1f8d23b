//! The tiltyard at dusk, as wide and as tall as the stage.

use bevy::prelude::*;

use crate::game::kit::stage::{FOREGROUND, Figure, Paint, StageView, place, stretch};
use crate::game::kit::ui::theme;

/// Where the ground meets the wall.
const HORIZON: f32 = -84.0;

#[derive(Component)]
pub struct Backdrop;

/// `travelled` is how far the view has moved to the right. Far layers move less.
pub fn draw(figure: &mut Figure, view: &StageView, travelled: f32) {
    let reach = view.reach() + 2.0;
    let row = |figure: &mut Figure, part, width: f32, pace: f32, y: f32| {
        let mut x = -reach.x - (travelled * pace - reach.x + width / 2.0).rem_euclid(width);
        while x < reach.x {
            // A hair wider than its place, so that no seam shows.
            figure.put(part, stretch(x, y, 1.0 + 1.0 / width, 1.0), Paint::PLAIN);
            x += width;
        }
    };
    figure.put(
        "backdrop/sky",
        stretch(0.0, HORIZON, reach.x / 4.0, (reach.y + HORIZON) / 200.0),
        Paint::PLAIN,
    );
    // Below the text at the top, where a star would pass for an accent.
    row(
        figure,
        "backdrop/stars",
        800.0,
        0.0,
        380.0 + 92.0 / view.scale - reach.y,
    );
    figure.put(
        "backdrop/sun",
        place(0.0, HORIZON - 88.0, 0.0, 1.0),
        Paint::PLAIN,
    );
    row(figure, "backdrop/hills", 1000.0, 0.04, HORIZON);
    row(figure, "backdrop/wall", 720.0, 0.3, HORIZON);
    for (x, color) in [
        (70.0 - reach.x, theme::BLUE),
        (reach.x - 70.0, theme::ORANGE),
    ] {
        figure.put(
            "backdrop/tower",
            place(x, HORIZON, 0.0, 1.0),
            Paint::dyed(color.lerp_to_gamma(theme::PANEL, 0.2)),
        );
    }
    figure.put(
        "backdrop/ground",
        stretch(
            0.0,
            HORIZON - 1.0,
            reach.x / 4.0,
            (FOREGROUND - HORIZON + 3.0) / 100.0,
        ),
        Paint::PLAIN,
    );
    row(figure, "backdrop/pebbles", 800.0, 1.0, HORIZON);
}
