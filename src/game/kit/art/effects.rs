//! Shadows, sparks, confetti, rising numbers and health bars.

use std::f32::consts::TAU;

use bevy::math::{FloatExt, Vec2, vec2};
use bevy::prelude::Component;
use bevy_egui::egui::{Align2, Color32, Painter, Rect};

use super::actor::Spot;
use super::costume::Costume;
use crate::game::kit::playback::rhythm::{Rhythm, ease};
use crate::game::kit::playback::swings::Swings;
use crate::game::kit::stage::{Figure, Lettering, Paint, place, stretch};
use crate::game::kit::ui::theme;

const SPARK_SECONDS: f32 = 0.3;
const NUMBER_SECONDS: f32 = 0.6;
const SPARK_COLOR: Color32 = Color32::from_rgb(255, 240, 180);

/// The figure in which a scene shows its [`sparks`].
#[derive(Component)]
pub struct Sparks;

pub fn shadow(figure: &mut Figure, feet: Vec2, half_width: f32) {
    if half_width > 1.0 {
        figure.put(
            "effects/shadow",
            stretch(
                feet.x,
                feet.y + 3.0,
                half_width / 100.0,
                (0.45 + half_width / 300.0).min(half_width / 60.0),
            ),
            Paint::dyed(Color32::BLACK).faded(0.45),
        );
    }
}

/// Draws the drops of sweat that fly off a badly hurt fighter with each breath.
pub(super) fn sweat(figure: &mut Figure, head: Vec2, facing: f32, phase: f32, opacity: f32) {
    for (delay, height) in [(0.15, 26.0), (0.65, 6.0)] {
        let flown = (phase / TAU + delay).fract();
        let at = head
            + vec2(
                -facing * (34.0 + 30.0 * flown),
                60.0 * flown * flown - 30.0 * flown - height,
            );
        let paint = Paint::PLAIN.faded(opacity * (1.0 - ease(flown, 0.7, 1.0)));
        figure.put(
            "effects/drop",
            place(at.x, at.y, facing * 60.0 * (1.0 - flown), 0.9),
            paint,
        );
    }
}

/// Draws stars over the head of a defeated fighter.
pub(super) fn stars(figure: &mut Figure, head: Vec2, opacity: f32) {
    for (x, y, size) in [(-30.0, -58.0, 0.9), (0.0, -72.0, 1.15), (30.0, -60.0, 0.8)] {
        let paint = Paint::dyed(theme::GOLD).faded(opacity);
        figure.put(
            "effects/star",
            place(head.x + x, head.y + y, x, size),
            paint,
        );
    }
}

/// Draws the impact of the latest swing: a burst sized by its force, or a ring if it was blocked.
pub fn sparks(figure: &mut Figure, at: Vec2, scale: f32, swings: &Swings) {
    let (rhythm, force) = (&swings.rhythm, swings.force);
    let age = rhythm.since_impact();
    if age >= SPARK_SECONDS || rhythm.is_fast {
        return;
    }
    let spent = age / SPARK_SECONDS;
    let twist = (rhythm.swings % 7) as f32 * 19.0;
    let (size, count, color) = if force.is_blocked() {
        for ring in [0.3 + spent, 0.1 + 0.7 * spent] {
            let paint = Paint::PLAIN.faded(1.0 - spent);
            figure.put(
                "effects/ring",
                stretch(at.x, at.y, 0.7 * ring * scale, 1.2 * ring * scale),
                paint,
            );
        }
        (0.5, 4, theme::MUTED)
    } else {
        (
            0.35 + 1.15 * force.get(),
            3 + (11.0 * force.get()) as u8,
            SPARK_COLOR,
        )
    };
    let size = size * scale;
    if swings.is_critical() {
        for ring in [0.8 + 2.6 * spent, 0.4 + 1.8 * spent] {
            figure.put(
                "effects/ring",
                place(at.x, at.y, 0.0, ring * scale),
                Paint::dyed(theme::GOLD).faded(1.0 - spent),
            );
        }
    }
    let paint = Paint::dyed(color);
    let burst = place(
        at.x,
        at.y,
        twist,
        size * (0.9 + spent) * (1.0 - ease(spent, 0.1, 0.6)),
    );
    figure.put(
        "effects/burst",
        burst,
        paint.faded(1.0 - ease(spent, 0.5, 0.6)),
    );
    for spark in 0..count {
        let degrees = twist + f32::from(spark) * 360.0 / f32::from(count);
        let distance = size * (26.0 + (46.0 + f32::from(spark % 3) * 20.0) * spent.sqrt());
        let flown = at + Vec2::from_angle(degrees.to_radians()) * distance;
        let spark = place(
            flown.x,
            flown.y,
            degrees,
            size.min(1.1) * (1.0 - 0.6 * spent),
        );
        figure.put("effects/spark", spark, paint.faded(1.0 - spent * spent));
    }
}

/// Draws the rush of air where a swing has just missed. `facing` is the attacker's.
pub fn whiff(figure: &mut Figure, at: Vec2, facing: f32, scale: f32, rhythm: &Rhythm) {
    let spent = rhythm.since_impact() / SPARK_SECONDS;
    if spent < 1.0 && !rhythm.is_fast {
        let size = scale * (0.9 + 0.3 * spent);
        figure.put(
            "effects/whiff",
            stretch(
                at.x + facing * 20.0 * scale * spent,
                at.y,
                facing * size,
                size,
            ),
            Paint::PLAIN.faded(0.8 * (1.0 - spent)),
        );
    }
}

/// Draws a fading line from an attacker to the target of its latest swing.
pub fn streak(figure: &mut Figure, [from, to]: [Vec2; 2], color: Color32, rhythm: &Rhythm) {
    /// The length of the part that is stretched.
    const LENGTH: f32 = 38.0;
    let spent = rhythm.since_impact() / SPARK_SECONDS;
    if spent < 1.0 && !rhythm.is_fast {
        let from = from.lerp(to, spent * spent);
        let middle = from.midpoint(to);
        let line = place(middle.x, middle.y, (to - from).to_angle().to_degrees(), 1.0)
            * stretch(0.0, 0.0, from.distance(to) / LENGTH, 0.55);
        figure.put(
            "effects/spark",
            line,
            Paint::dyed(color).faded(0.85 * (1.0 - spent)),
        );
    }
}

/// Draws crosses that rise around a fighter who regenerated `age` seconds ago.
pub fn healing(figure: &mut Figure, costume: &Costume, spot: Spot, age: f32) {
    for (across, delay) in [(-0.8, 0.0), (0.9, 0.12), (0.1, 0.24)] {
        let risen = (age - delay) / 0.5;
        if (0.0..1.0).contains(&risen) {
            let at = place(
                spot.x + across * 40.0 * costume.scale(),
                spot.y - costume.height() * (0.3 + 0.5 * risen),
                0.0,
                costume.scale(),
            );
            figure.put(
                "effects/plus",
                at,
                Paint::dyed(theme::GREEN).faded(1.0 - ease(risen, 0.6, 1.0)),
            );
        }
    }
}

/// Draws confetti falling over the whole stage. `share` is the animation's progress, from 0 to 1.
pub fn confetti(figure: &mut Figure, reach: Vec2, share: f32) {
    const COLORS: [Color32; 5] = [
        theme::GOLD,
        theme::BLUE,
        theme::RED,
        theme::GREEN,
        theme::TEXT,
    ];
    for (piece, color) in (0..70_u8).map(f32::from).zip(COLORS.into_iter().cycle()) {
        // Irrational steps spread the pieces evenly, with no pattern to see.
        let [across, delay, depth] = [0.618, 0.414, 0.732].map(|step: f32| (piece * step).fract());
        let fallen = ((share - 0.4 * delay) / 0.6).clamp(0.0, 1.0);
        let flutter = piece + 9.0 * fallen;
        let x = reach.x * (2.0 * across - 1.0) + 22.0 * flutter.sin();
        let y = (-reach.y - 10.0).lerp(70.0 * depth - 60.0, fallen);
        let turned = place(x, y, 40.0 * flutter.cos(), 0.9)
            * stretch(0.0, 0.0, 1.0, 0.4 + 0.6 * flutter.sin().abs());
        figure.put("effects/confetti", turned, Paint::dyed(color));
    }
}

/// Draws the latest swing's damage, rising from `at` and fading. A harder blow gets a larger number.
pub fn rising_number(
    lettering: &Lettering,
    at: Vec2,
    scale: f32,
    text: &str,
    swings: &Swings,
    is_calm: bool,
) {
    let (rhythm, force) = (&swings.rhythm, swings.force);
    let age = rhythm.since_impact();
    // In a fast fight the number stays in place and only its digits change.
    let (rise, opacity) = match rhythm.is_fast {
        true => (0.5, 1.0),
        false => (
            ease(age, -0.4, NUMBER_SECONDS),
            1.0 - ease(age, NUMBER_SECONDS - 0.15, NUMBER_SECONDS + 0.1),
        ),
    };
    let color = if force.is_blocked() {
        theme::MUTED
    } else {
        theme::TEXT.lerp_to_gamma(theme::GOLD, ease(force.get(), 0.6, 0.9))
    };
    if age < NUMBER_SECONDS + 0.1 {
        let at = lettering
            .view
            .point(at - vec2(0.0, if is_calm { 20.0 } else { 44.0 * scale * rise }));
        if swings.is_critical() && scale == 1.0 {
            lettering.outlined(
                at - bevy_egui::egui::vec2(0.0, 20.0 * lettering.view.scale),
                Align2::CENTER_BOTTOM,
                "critical",
                16.0,
                color.gamma_multiply(opacity),
            );
        }
        lettering.outlined(
            at,
            Align2::CENTER_CENTER,
            text,
            // The size is rounded to steps, since each new size is rasterised into the font atlas.
            (lettering.view.scale * scale * (6.0 + 5.0 * force.get()))
                .round()
                .clamp((5.0 * scale).round().max(3.0), 14.0)
                * 4.0,
            color.gamma_multiply(opacity),
        );
    }
}

/// Draws a health bar. `health` and `trail` (the health just lost, still draining) are fractions of its width.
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
