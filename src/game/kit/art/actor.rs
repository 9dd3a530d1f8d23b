//! Animates a body by blending its poses. The same code drives every body.

use std::f32::consts::PI;

use bevy::math::{Affine2, Vec2, vec2};
use tiltyard_combat::Side;

use super::costume::Costume;
use super::effects;
use super::sheet::{Act, Attack, Pose};
use crate::game::kit::playback::rhythm::{CHEERING, ENDING, LANDING, Rhythm, ease};
use crate::game::kit::playback::swings::Swings;
use crate::game::kit::stage::{Figure, Paint, place, stretch};

/// How long a lunge lasts, in seconds. `FLIGHT` is the same for a missile.
const LUNGE: f32 = 0.13;
const FLIGHT: f32 = 0.2;
/// Seconds between the parts of a trail.
const TRAIL: f32 = 0.028;
/// How many times the winner hops while cheering.
const HOPS: f32 = 3.0;
/// How far the hardest blow knocks its target back, in stage units.
const KNOCK_BACK: f32 = 54.0;

/// How the fight ended for one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Falls,
    Cheers,
    StandsDown,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub x: f32,
    /// 0 at the front of the stage, and less further back.
    pub y: f32,
    /// 1 for right and -1 for left.
    pub facing: f32,
}

impl Spot {
    /// The spot that is `distance` from the middle on a team's own side, facing the other.
    pub fn of_team(team: Side, distance: f32, y: f32) -> Self {
        let facing = [1.0, -1.0][team];
        Self {
            x: -facing * distance,
            y,
            facing,
        }
    }
}

/// How far a fighter is into each part of its attack, from 0 to 1.
pub struct Swing {
    raised: f32,
    /// The swing that is about to land.
    pub striking: f32,
    /// The swing that has just landed.
    pub recovering: f32,
}

impl Swing {
    pub fn of(costume: &Costume, rhythm: &Rhythm) -> Self {
        let beat = rhythm.beat();
        let (lead, arrival, hold) = match &costume.body.missile {
            Some(missile) => (
                flight(rhythm) + 0.05,
                flight(rhythm),
                TRAIL * f32::from(missile.count.unwrap_or(0)),
            ),
            None => (LUNGE, 0.0, 0.0),
        };
        let hold = (hold - arrival).max(0.06);
        let striking = ease(-rhythm.until_impact(), -lead, -arrival);
        let recovering =
            (1.0 - ease(rhythm.since_impact(), hold, hold + 0.26 * beat.sqrt())) * (1.0 - striking);
        let raised =
            ease(rhythm.wind_up, 0.3, (0.97 - lead / beat).max(0.35)).max(rhythm.drawn_back);
        Self {
            raised: raised * (1.0 - striking - recovering),
            striking,
            recovering,
        }
    }
}

/// Builds one fighter's pose for one frame.
pub struct Actor<'a> {
    costume: &'a Costume,
    blend: Vec<(&'static Pose, f32)>,
    /// How far it has drawn back or been knocked back from its spot, as a negative number of stage units.
    advance: f32,
    /// How far it leans back from a blow that misses, from 0 to 1.
    lean: f32,
    flash: f32,
    fallen: f32,
    weary: f32,
    /// The phase of its breathing cycle, in radians.
    phase: f32,
    opacity: f32,
}

impl<'a> Actor<'a> {
    /// A fighter in its idle pose. `health` is the fraction of its health that is left.
    pub fn new(costume: &'a Costume, health: f32) -> Self {
        let mut actor = Self {
            costume,
            blend: Vec::new(),
            advance: 0.0,
            lean: 0.0,
            flash: 0.0,
            fallen: 0.0,
            weary: 1.0 - ease(health, 0.15, 0.45),
            phase: 0.0,
            opacity: 1.0,
        };
        actor.act(Act::Weary, actor.weary);
        actor
    }

    fn add(&mut self, pose: &'static Pose, weight: f32) {
        if weight != 0.0 {
            self.blend.push((pose, weight));
        }
    }

    pub(super) fn act(&mut self, act: Act, weight: f32) {
        if let Some(pose) = self.costume.body.poses.get(&act) {
            self.add(pose, weight);
        }
    }

    /// Adds the idle breathing, which is heavier when the fighter is badly hurt.
    pub fn breathe(&mut self, seconds: f32) {
        self.phase = seconds * 3.4 * self.costume.body.build.tempo;
        self.act(Act::Breath, self.phase.sin() * (1.0 + 0.7 * self.weary));
        self.act(Act::Sway, self.phase.cos());
    }

    /// Winds up for the next swing, and recovers from the last. `lowness` is how far down it aims, from 0 to 1.
    pub fn attack(&mut self, rhythm: &Rhythm, lowness: f32) {
        let swing = Swing::of(self.costume, rhythm);
        let next = attack_of(self.costume, rhythm.swings + 1);
        self.add(&next.wind_up, swing.raised);
        self.advance -= 16.0 * rhythm.drawn_back * (1.0 - swing.striking);
        self.strike(next, swing.striking, lowness);
        self.strike(
            attack_of(self.costume, rhythm.swings),
            swing.recovering,
            lowness,
        );
    }

    fn strike(&mut self, attack: &'static Attack, weight: f32, lowness: f32) {
        self.add(&attack.strike, weight);
        self.act(Act::Low, weight * lowness);
        // However weary it is, it straightens up to strike.
        self.act(Act::Weary, -0.5 * weight * self.weary);
    }

    /// Leans away from a blow that misses.
    pub fn dodge(&mut self, weight: f32) {
        self.lean = weight;
    }

    /// Rears up, as a boss does when it comes on.
    pub fn roar(&mut self, weight: f32) {
        self.act(Act::Cheer, weight);
    }

    /// Reacts to the foe's latest swing by blocking or recoiling.
    pub fn suffer(&mut self, swings: &Swings) {
        if swings.is_miss() {
            return;
        }
        let (foe, force) = (&swings.rhythm, swings.force);
        let age = foe.since_impact();
        // Full recoils and flashes would strobe in a fast fight.
        let pulse = ease(age, -0.02, 0.08)
            * (1.0 - ease(age, 0.16, 0.5))
            * if foe.is_fast { 0.3 } else { 1.0 };
        if force.is_blocked() {
            return self.act(Act::Block, pulse);
        }
        self.act(Act::Hurt, pulse * force.get());
        self.advance -= KNOCK_BACK * self.costume.scale().min(1.0) * pulse * force.get();
        if !foe.is_fast {
            self.flash = (0.4 + 0.6 * force.get()) * (1.0 - ease(age, 0.03, 0.2));
        }
    }

    /// Blends into the final pose, `seconds` after the fight ended. Call it after the other animations.
    pub fn end(&mut self, fate: Fate, seconds: f32) {
        let settled = match fate {
            Fate::Falls => ((seconds - 0.1) / (LANDING - 0.1)).clamp(0.0, 1.0).powi(2),
            Fate::Cheers | Fate::StandsDown => ease(seconds, 0.4, CHEERING),
        };
        for (_, weight) in &mut self.blend {
            *weight *= 1.0 - settled;
        }
        self.advance *= 1.0 - settled;
        self.lean *= 1.0 - settled;
        self.weary *= 1.0 - settled;
        match fate {
            Fate::Falls => {
                let rebound = (((seconds - LANDING) / 0.22).clamp(0.0, 1.0) * PI).sin();
                self.fallen = settled;
                self.act(Act::Fall, settled - 0.07 * rebound);
            }
            Fate::Cheers => {
                let hops = HOPS * ((seconds - CHEERING) / (ENDING - CHEERING)).clamp(0.0, 1.0);
                self.act(Act::Cheer, settled);
                self.act(Act::Bounce, (hops * PI).sin().abs());
            }
            Fate::StandsDown => {
                self.advance -= 30.0 * settled;
                self.act(Act::Weary, 0.5 * settled);
            }
        }
    }

    pub fn fade(&mut self, opacity: f32) {
        self.opacity = opacity;
    }

    pub fn draw(&self, figure: &mut Figure, spot: Spot) {
        let costume = self.costume;
        let feet = stand(costume, spot, self.advance) * Affine2::from_angle(-0.2 * self.lean);
        let head = feet * costume.joint(costume.body.bone("head"), &self.blend);
        let head = head.transform_point2(vec2(0.0, -24.0));
        let middle = (feet.translation.x + head.x * self.fallen) / (1.0 + self.fallen);
        let half_width = 0.36 * (costume.front() + costume.back()) + 18.0 * costume.scale();
        effects::shadow(
            figure,
            vec2(middle, spot.y),
            (half_width * (1.0 + 0.5 * self.fallen)) * self.opacity,
        );
        let paint = Paint {
            flash: self.flash,
            ..Paint::PLAIN
        }
        .faded(self.opacity);
        costume.draw(figure, &self.blend, feet, paint);
        // Drops and stars are drawn at one size, which would hide a small fighter.
        if costume.scale() < 0.6 {
            return;
        }
        effects::sweat(
            figure,
            head,
            spot.facing,
            self.phase,
            self.weary * self.opacity,
        );
        effects::stars(figure, head, ease(self.fallen, 0.9, 1.0) * self.opacity);
    }
}

fn attack_of(costume: &Costume, swing: u32) -> &'static Attack {
    let attacks = &costume.body.attacks;
    // The last term keeps two attacks from simply alternating.
    &attacks[(costume.habit + swing + swing / 5) as usize % attacks.len()]
}

fn stand(costume: &Costume, spot: Spot, advance: f32) -> Affine2 {
    stretch(
        spot.x + advance * spot.facing,
        spot.y,
        spot.facing * costume.scale(),
        costume.scale(),
    )
}

fn flight(rhythm: &Rhythm) -> f32 {
    FLIGHT.min(0.35 * rhythm.beat())
}

/// Draws a ranged fighter's missiles in flight to its last target and its next. The first arrives just as the blow lands.
pub fn missiles(
    figure: &mut Figure,
    costume: &Costume,
    spot: Spot,
    rhythm: &Rhythm,
    [last, next]: [Vec2; 2],
) {
    let Some(missile) = &costume.body.missile else {
        return;
    };
    for (swing, seconds, target) in [
        (rhythm.swings, rhythm.since_impact(), last),
        (rhythm.swings + 1, -rhythm.until_impact(), next),
    ] {
        let pose = [(&attack_of(costume, swing).strike, 1.0)];
        let source =
            stand(costume, spot, 0.0) * costume.joint(costume.body.bone(&missile.source), &pose);
        let along = |share: f32| {
            source.translation.lerp(target, share) - Vec2::Y * missile.arc * (share * PI).sin()
        };
        for follower in (0..missile.count.unwrap_or(1)).rev().map(f32::from) {
            let share = 1.0 + (seconds - follower * TRAIL) / flight(rhythm);
            if !(0.0..1.0).contains(&share) {
                continue;
            }
            let heading = (along(share + 0.01) - along(share)).to_angle().to_degrees();
            // The parts of a stream grow as they fly. Those of a trail get smaller towards its tail.
            let (size, stray) = if missile.growth > 0.0 {
                (
                    0.5 + missile.growth * share,
                    22.0 * share * (2.4 * follower).sin(),
                )
            } else {
                (1.0 / (1.0 + 0.45 * follower), 0.0)
            };
            let at = along(share);
            figure.put(
                missile.part.as_str(),
                place(at.x, at.y + stray, heading, size * costume.scale()),
                Paint::PLAIN,
            );
        }
    }
}
