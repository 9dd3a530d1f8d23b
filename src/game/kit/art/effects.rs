//! Shadows, sparks, rising numbers and health bars.

use bevy::math::{FloatExt, Vec2, vec2};
use bevy::prelude::Component;
use bevy_egui::egui::{Align2, Color32, Painter, Rect};

use crate::game::kit::playback::rhythm::{Rhythm, ease};
use crate::game::kit::stage::{Figure, Lettering, Paint, place, stretch};
use crate::game::kit::ui::theme;

const SPARK_SECONDS: f32 = 0.3;
const NUMBER_SECONDS: f32 = 0.6;
pub const SPARK_COLOR: Color32 = Color32::from_rgb(255, 240, 180);

/// The figure in which a scene shows its [`sparks`].
#[derive(Component)]
pub struct Sparks;

pub fn shadow(figure: &mut Figure, x: f32, half_width: f32) {
    if half_width > 1.0 {
        figure.put(
            "effects/shadow",
            stretch(x, 3.0, half_width / 100.0, 0.45 + half_width / 300.0),
            Paint::dyed(Color32::BLACK).faded(0.45),
        );
    }
}

/// The burst at `at`, `age` seconds after a blow. `turn` varies it from blow to blow.
pub fn sparks(figure: &mut Figure, at: Vec2, age: f32, turn: u64, color: Color32) {
    if age >= SPARK_SECONDS {
        return;
    }
    let spent = age / SPARK_SECONDS;
    let twist = (turn % 7) as f32 * 19.0;
    figure.put(
        "effects/burst",
        place(at.x, at.y, twist, 0.55 + spent),
        Paint::dyed(color).faded(1.0 - ease(spent, 0.0, 0.55)),
    );
    for spark in 0..9_u8 {
        let degrees = twist + f32::from(spark) * 40.0;
        let flown = Vec2::from_angle(degrees.to_radians())
            * (26.0 + (46.0 + f32::from(spark % 3) * 20.0) * spent.sqrt());
        figure.put(
            "effects/spark",
            place(at.x + flown.x, at.y + flown.y, degrees, 1.0 - 0.6 * spent),
            Paint::dyed(color).faded(1.0 - spent * spent),
        );
    }
}

/// The damage of the latest swing, rising from `at` and fading.
pub fn rising_number(
    lettering: &Lettering,
    at: Vec2,
    text: &str,
    color: Color32,
    rhythm: &Rhythm,
    is_calm: bool,
) {
    let age = rhythm.since_impact();
    // In a fast fight the number stays in place and only its digits change.
    let (rise, opacity) = match rhythm.is_fast {
        true => (0.5, 1.0),
        false => (
            ease(age, -0.4, NUMBER_SECONDS),
            1.0 - ease(age, NUMBER_SECONDS - 0.15, NUMBER_SECONDS + 0.1),
        ),
    };
    if age < NUMBER_SECONDS + 0.1 {
        let at = lettering
            .view
            .point(at - vec2(0.0, if is_calm { 20.0 } else { 44.0 * rise }));
        lettering.outlined(
            at,
            Align2::CENTER_CENTER,
            text,
            (32.0 * lettering.view.scale).clamp(20.0, 44.0),
            color.gamma_multiply(opacity),
        );
    }
}

/// Where a bar's pale chunk ends, as it follows the health from `before` down to `now`.
pub fn trail(before: f32, now: f32, rhythm: &Rhythm) -> f32 {
    let period = rhythm.period.min(0.8);
    before.lerp(now, ease(rhythm.since_impact(), 0.4 * period, period))
}

/// `health` and `trail` are shares of the bar, measured from its left end or its right.
pub fn health_bar(
    painter: &Painter,
    rect: Rect,
    [health, trail]: [f32; 2],
    color: Color32,
    from_right: bool,
) {
    let radius = (rect.height() / 3.0).min(6.0);
    painter.rect_filled(rect, radius, theme::WELL);
    let inner = rect.shrink(rect.height() / 9.0);
    for (share, color) in [(trail, theme::TEXT), (health, color)]
        .into_iter()
        .filter(|(share, _)| *share > 0.0)
    {
        let width = (inner.width() * share.min(1.0)).max(2.0);
        let filled = if from_right {
            inner.with_min_x(inner.right() - width)
        } else {
            inner.with_max_x(inner.left() + width)
        };
        painter.rect_filled(filled, radius - 1.0, color);
    }
}
