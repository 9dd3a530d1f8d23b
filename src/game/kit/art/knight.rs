//! A warrior's body: bulk is health, the shield is defense, the weapon is offense.
//! Its name picks the rest.

use bevy::math::{Affine2, FloatExt, vec2};
use bevy_egui::egui::Color32;

use super::{Dice, effects};
use crate::combat::Stats;
use crate::game::kit::playback::rhythm::{ENDING, Rhythm, ease};
use crate::game::kit::stage::{Figure, Paint, place, stretch};

const HEADS: [&str; 6] = [
    "knight/head-great-helm",
    "knight/head-bascinet",
    "knight/head-horned",
    "knight/head-kettle",
    "knight/head-hood",
    "knight/head-sallet",
];
const CRESTS: [&str; 3] = [
    "knight/crest-plume",
    "knight/crest-fan",
    "knight/crest-pennant",
];
const EMBLEMS: [&str; 5] = [
    "shields/emblem-chevron",
    "shields/emblem-star",
    "shields/emblem-moon",
    "shields/emblem-bolt",
    "shields/emblem-keep",
];
const HIP: f32 = -72.0;
const LUNGE_OUT: f32 = 0.1;
const LUNGE_BACK: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    scale: f32,
    torso: &'static str,
    /// Half the torso's width.
    girth: f32,
    head: &'static str,
    crest: Option<&'static str>,
    weapon: (&'static str, f32),
    /// The part, its scale and its emblem's.
    shield: Option<(&'static str, f32, f32)>,
    emblem: &'static str,
    cloth: Color32,
    side: Color32,
}

/// From 0 at `low` to 1 at `high`, by ratio.
fn grade(value: u32, low: f32, high: f32) -> f32 {
    ((value.max(1) as f32 / low).ln() / (high / low).ln()).clamp(0.0, 1.0)
}

impl Look {
    /// `cloth` is the warrior's own colour, and `side` that of its side.
    pub fn new(name: &str, stats: Stats, cloth: Color32, side: Color32) -> Self {
        let mut dice = Dice::from_name(name);
        let head = dice.pick(&HEADS);
        let crest = dice.pick(&CRESTS);
        let emblem = dice.pick(&EMBLEMS);
        let (torso, girth) = match stats.health() {
            ..=150 => ("knight/torso-lean", 29.0),
            151..=499 => ("knight/torso-broad", 41.0),
            _ => ("knight/torso-huge", 54.0),
        };
        let weapons: &[_] = match stats.offense() {
            ..=9 => &["weapons/stick"],
            10..=34 => &["weapons/dagger"],
            35..=49 => &["weapons/sword", "weapons/mace"],
            50..=79 => &["weapons/axe", "weapons/halberd"],
            _ => &["weapons/greatsword", "weapons/maul"],
        };
        let shield = match stats.defense() {
            0 => None,
            defense @ 1..=12 => Some((
                "shields/buckler",
                0.7 + 0.4 * grade(defense, 1.0, 12.0),
                0.7,
            )),
            defense @ 13..=29 => Some((
                "shields/heater",
                0.85 + 0.25 * grade(defense, 13.0, 29.0),
                1.0,
            )),
            defense => Some((
                "shields/tower",
                0.95 + 0.3 * grade(defense, 30.0, 1000.0),
                1.2,
            )),
        };
        Self {
            scale: 0.74
                + 0.34 * grade(stats.health(), 40.0, 2000.0)
                + 0.08 * grade(stats.health(), 2000.0, 1e6),
            torso,
            girth,
            head,
            crest: (!head.ends_with("horned") && !head.ends_with("hood")).then_some(crest),
            weapon: (
                dice.pick(weapons),
                0.88 + 0.25 * grade(stats.offense(), 20.0, 1000.0),
            ),
            shield,
            emblem,
            cloth,
            side,
        }
    }

    /// Units from the feet to the top of the head.
    pub fn height(&self) -> f32 {
        232.0 * self.scale
    }

    /// Units from the body's middle to its front.
    pub fn half_width(&self) -> f32 {
        self.girth * self.scale
    }
}

/// How the fight ended for one knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Falls,
    Cheers,
    StandsDown,
}

/// Angles are degrees clockwise, for a knight that faces right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    advance: f32,
    hop: f32,
    lean: f32,
    stride: f32,
    arm: f32,
    weapon: f32,
    breath: f32,
    fallen: f32,
    flash: f32,
    slash: f32,
}

impl Pose {
    const GUARD: Self = Self {
        advance: 0.0,
        hop: 0.0,
        lean: 0.0,
        stride: 11.0,
        arm: 28.0,
        weapon: 26.0,
        breath: 0.0,
        fallen: 0.0,
        flash: 0.0,
        slash: 0.0,
    };
    const RAISED: Self = Self {
        advance: -14.0,
        lean: -9.0,
        stride: 15.0,
        arm: -48.0,
        weapon: -14.0,
        ..Self::GUARD
    };
    const STRUCK: Self = Self {
        advance: 52.0,
        lean: 11.0,
        stride: 27.0,
        arm: 4.0,
        weapon: 60.0,
        ..Self::GUARD
    };

    /// `fate` counts once the fight is over. A knight that was hurt flashes.
    pub fn at(rhythm: &Rhythm, fate: Fate, hurt_by: Option<&Rhythm>, is_calm: bool) -> Self {
        let ending = rhythm
            .since_end()
            .map(|seconds| if is_calm { ENDING } else { seconds });
        let mut pose = Self::GUARD;
        if !is_calm {
            let (since, next_jab) = rhythm.jab();
            let lunge = 1.0 - LUNGE_OUT / rhythm.period.min(1.0);
            let raised = ease(rhythm.wind_up, 0.42, lunge - 0.04);
            pose = pose.toward(Self::RAISED, raised.max(rhythm.drawn_back));
            pose.lean -= 9.0 * rhythm.drawn_back;
            pose.advance -= 16.0 * rhythm.drawn_back;
            pose = pose.toward(Self::STRUCK, ease(rhythm.wind_up, lunge, 1.0));
            pose = pose.toward(Self::STRUCK, 1.0 - ease(since, 0.06, 0.06 + LUNGE_BACK));
            if let Some(nearness) = next_jab {
                pose = Self::STRUCK
                    .toward(Self::RAISED, 0.6 * (nearness * std::f32::consts::PI).sin());
            }
            pose.breath = (rhythm.breath * 3.4).sin();
            pose.slash = 1.0 - ease(since, 0.0, 0.2);
            pose.flash = match hurt_by {
                Some(other) if !other.is_fast => 1.0 - ease(other.since_impact(), 0.03, 0.2),
                _ => 0.0,
            };
        }
        let Some(seconds) = ending else { return pose };
        let last = match fate {
            Fate::Falls => Self {
                advance: -6.0,
                stride: 7.0,
                arm: 68.0,
                weapon: 166.0,
                fallen: 1.0,
                ..Self::GUARD
            },
            Fate::Cheers => {
                let hop = 20.0
                    * ((seconds - 0.6).clamp(0.0, 1.2) / 0.4 * std::f32::consts::PI)
                        .sin()
                        .abs();
                Self {
                    hop,
                    lean: -5.0,
                    arm: -30.0,
                    weapon: 22.0,
                    ..Self::GUARD
                }
            }
            Fate::StandsDown => Self {
                advance: -34.0,
                lean: 7.0,
                stride: 5.0,
                arm: 52.0,
                weapon: 122.0,
                ..Self::GUARD
            },
        };
        Self {
            flash: pose.flash,
            slash: pose.slash,
            ..pose.toward(last, ease(seconds, 0.15, 0.65))
        }
    }

    /// Carries a blow further down, for a foe that is shorter than a knight.
    pub fn swinging_low(self) -> Self {
        let reach = (self.advance / Self::STRUCK.advance).clamp(0.0, 1.0);
        Self {
            arm: self.arm + 24.0 * reach,
            weapon: self.weapon + 48.0 * reach,
            ..self
        }
    }

    fn toward(self, other: Self, share: f32) -> Self {
        let mix = |part: fn(&Self) -> f32| part(&self).lerp(part(&other), share);
        Self {
            advance: mix(|pose| pose.advance),
            hop: mix(|pose| pose.hop),
            lean: mix(|pose| pose.lean),
            stride: mix(|pose| pose.stride),
            arm: mix(|pose| pose.arm),
            weapon: mix(|pose| pose.weapon),
            breath: mix(|pose| pose.breath),
            fallen: mix(|pose| pose.fallen),
            ..self
        }
    }
}

/// Draws a knight that stands at `x`. `facing` is 1 for right and -1 for left.
pub fn draw(figure: &mut Figure, look: &Look, pose: Pose, x: f32, facing: f32) {
    let Look { scale, girth, .. } = *look;
    let feet = x + pose.advance * facing;
    effects::shadow(
        figure,
        feet - facing * pose.fallen * 110.0 * scale,
        (girth + 42.0 + 70.0 * pose.fallen) * scale,
    );
    let sink = 72.0 * (1.0 - pose.stride.to_radians().cos());
    let root = stretch(feet, 0.0, facing * scale, scale)
        * place(
            0.0,
            sink - pose.hop - pose.fallen * girth * 0.55,
            -86.0 * pose.fallen,
            1.0,
        );
    let body = root * place(0.0, HIP + 1.6 * pose.breath, pose.lean, 1.0);
    let head = body * place(3.0, -88.0, pose.lean * 0.4, 0.98);
    let arm = body * place(girth - 8.0, -70.0, pose.arm + 2.0 * pose.breath, 1.0);
    let hand = arm * place(54.0, 0.0, pose.weapon - pose.arm, look.weapon.1);
    let cloth = Paint {
        flash: pose.flash,
        ..Paint::dyed(look.cloth)
    };
    let colors = Paint {
        dye: look.side,
        ..cloth
    };

    let cape = body
        * place(
            14.0 - girth,
            -86.0,
            2.0 * pose.breath + pose.advance * 0.2 - 20.0 * pose.fallen,
            1.0,
        );
    figure.put(
        "knight/cape",
        cape * stretch(0.0, 0.0, 1.0 - 0.5 * pose.fallen, 1.0),
        cloth,
    );
    for sign in [1.0, -1.0] {
        figure.put(
            "knight/leg",
            root * place(sign * girth * 0.42, HIP, -sign * pose.stride, 1.0),
            cloth,
        );
    }
    figure.put(look.torso, body, cloth);
    if let Some(crest) = look.crest {
        figure.put(
            crest,
            head * place(-2.0, -66.0, 3.0 * pose.breath, 1.0),
            colors,
        );
    }
    figure.put(look.head, head, cloth);
    figure.put(
        "effects/slash",
        body * place(girth + 20.0, -78.0, 0.0, look.weapon.1),
        Paint::PLAIN.faded(0.55 * pose.slash),
    );
    figure.put(look.weapon.0, hand, cloth);
    figure.put("knight/arm", arm, cloth);
    if let Some((shield, size, emblem)) = look.shield {
        let held = body * place(8.0 - girth * 0.55, -36.0, -4.0 - pose.lean * 0.5, size);
        figure.put(shield, held, colors);
        figure.put(look.emblem, held * place(0.0, 0.0, 0.0, emblem), cloth);
    }
    let dazed = head.transform_point2(vec2(62.0, -38.0));
    for (dx, dy, size) in [(-30.0, 0.0, 0.9), (0.0, -14.0, 1.15), (30.0, -2.0, 0.8)] {
        let star = Affine2::from_translation(dazed) * place(dx, dy, dx, size);
        figure.put(
            "effects/star",
            star,
            Paint::dyed(crate::game::kit::ui::theme::GOLD).faded(ease(pose.fallen, 0.9, 1.0)),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_body_shows_the_stats_and_the_name_picks_the_rest() {
        let look =
            |name, stats| Look::new(name, Stats::clamped(stats), Color32::RED, Color32::BLUE);
        let weak = look("Rynos", [50, 0, 5]);
        let strong = look("Rynos", [5000, 90, 200]);
        assert!(strong.height() > weak.height() && strong.half_width() > weak.half_width());
        assert_eq!(
            (weak.shield, strong.shield.unwrap().0),
            (None, "shields/tower")
        );
        assert_ne!(weak.weapon.0, strong.weapon.0);
        assert_eq!((weak.head, weak.emblem), (strong.head, strong.emblem));
        let heads: std::collections::HashSet<_> = ["W0", "W1", "W2", "W3", "W4", "W5", "W6", "W7"]
            .map(|name| look(name, [1; 3]).head)
            .into();
        assert!(heads.len() >= 4, "{heads:?}");
    }
}
