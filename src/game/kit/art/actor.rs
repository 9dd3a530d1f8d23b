//! Animates a body by blending its poses. The same code drives every body.

use std::f32::consts::PI;

use bevy::math::{Affine2, Vec2, vec2};

use super::costume::Costume;
use super::effects;
use super::sheet::{Act, Attack, Pose};
use crate::game::kit::blows::Force;
use crate::game::kit::playback::rhythm::{CHEERING, ENDING, LANDING, Rhythm, ease};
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
    /// 1 for right and -1 for left.
    pub facing: f32,
}

/// How a fighter moves and aims to reach its foe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Approach {
    /// How far to lunge, in stage units.
    lunge: f32,
    /// How far down to aim, from 0 to 1.
    lowness: f32,
}

impl Approach {
    /// `room` is the gap between the fighters' fronts, in stage units. If both lunge at once, they meet half way.
    pub fn new(own: &Costume, foe: &Costume, room: f32, strike_together: bool) -> Self {
        let reach = |costume: &Costume| costume.body.build.reach * costume.scale();
        let lunge = if own.body.is_ranged() {
            0.0
        } else if strike_together && !foe.body.is_ranged() {
            (room - (reach(own) + reach(foe)).max(0.0) / 2.0) / 2.0
        } else {
            room - reach(own)
        };
        Self {
            lunge: lunge.max(0.0),
            lowness: ((own.height() - foe.height() - 30.0) / 80.0).clamp(0.0, 1.0),
        }
    }
}

/// Where a blow lands on a fighter, which may be lunging at that moment.
pub fn target(costume: &Costume, spot: Spot, lunging: Option<Approach>) -> Vec2 {
    let lunge = lunging.map_or(0.0, |approach| approach.lunge);
    vec2(
        spot.x + spot.facing * (0.8 * costume.front() + lunge),
        costume.chest_y(),
    )
}

/// Builds one fighter's pose for one frame.
pub struct Actor<'a> {
    costume: &'a Costume,
    blend: Vec<(&'static Pose, f32)>,
    /// How far it has moved forward from its spot, in stage units.
    advance: f32,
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

    fn act(&mut self, act: Act, weight: f32) {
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

    /// Winds up for the next swing, and recovers from the last.
    pub fn attack(&mut self, rhythm: &Rhythm, approach: Approach) {
        let last = attack_of(self.costume, rhythm.swings);
        let (since, next_jab) = rhythm.jab();
        if let Some(nearness) = next_jab {
            let raised = 0.6 * (nearness * PI).sin();
            self.add(&last.wind_up, raised);
            return self.strike(last, 1.0 - raised, approach);
        }
        let next = attack_of(self.costume, rhythm.swings + 1);
        let beat = rhythm.beat();
        let (lead, arrival, hold) = match &self.costume.body.missile {
            Some(missile) => (
                flight(rhythm) + 0.05,
                flight(rhythm),
                TRAIL * f32::from(missile.count.unwrap_or(0)),
            ),
            None => (LUNGE, 0.0, 0.0),
        };
        let hold = (hold - arrival).max(0.06);
        let striking = ease(-rhythm.until_impact(), -lead, -arrival);
        let recovering = (1.0 - ease(since, hold, hold + 0.26 * beat.sqrt())) * (1.0 - striking);
        let raised =
            ease(rhythm.wind_up, 0.3, (0.97 - lead / beat).max(0.35)).max(rhythm.drawn_back);
        self.add(&next.wind_up, raised * (1.0 - striking - recovering));
        self.advance -= 16.0 * rhythm.drawn_back * (1.0 - striking);
        self.strike(next, striking, approach);
        self.strike(last, recovering, approach);
    }

    fn strike(&mut self, attack: &'static Attack, weight: f32, approach: Approach) {
        self.add(&attack.strike, weight);
        self.act(Act::Low, weight * approach.lowness);
        // However weary it is, it straightens up to strike.
        self.act(Act::Weary, -0.5 * weight * self.weary);
        self.advance += weight * approach.lunge;
    }

    /// Reacts to the foe's latest swing by blocking or recoiling.
    pub fn suffer(&mut self, foe: &Rhythm, force: Force) {
        let age = foe.since_impact();
        // Full recoils and flashes would strobe in a fast fight.
        let pulse = ease(age, -0.02, 0.08)
            * (1.0 - ease(age, 0.16, 0.5))
            * if foe.is_fast { 0.3 } else { 1.0 };
        if force.is_blocked() {
            return self.act(Act::Block, pulse);
        }
        self.act(Act::Hurt, pulse * force.get());
        self.advance -= KNOCK_BACK * pulse * force.get();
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
        let feet = stand(costume, spot, self.advance);
        let head = feet * costume.joint(costume.body.bone("head"), &self.blend);
        let head = head.transform_point2(vec2(0.0, -24.0));
        let middle = (feet.translation.x + head.x * self.fallen) / (1.0 + self.fallen);
        let half_width = 0.36 * (costume.front() + costume.back()) + 18.0;
        effects::shadow(
            figure,
            middle,
            (half_width * (1.0 + 0.5 * self.fallen)) * self.opacity,
        );
        let paint = Paint {
            flash: self.flash,
            ..Paint::PLAIN
        }
        .faded(self.opacity);
        costume.draw(figure, &self.blend, feet, paint);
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
        0.0,
        spot.facing * costume.scale(),
        costume.scale(),
    )
}

fn flight(rhythm: &Rhythm) -> f32 {
    FLIGHT.min(0.35 * rhythm.beat())
}

/// Draws a ranged fighter's missiles in flight to `target`. The first arrives just as the blow lands.
pub fn missiles(figure: &mut Figure, costume: &Costume, spot: Spot, rhythm: &Rhythm, target: Vec2) {
    let Some(missile) = &costume.body.missile else {
        return;
    };
    let (since, next_jab) = rhythm.jab();
    let coming = next_jab.map_or(-rhythm.until_impact(), |nearness| {
        (nearness - 1.0) * flight(rhythm)
    });
    for (swing, seconds) in [(rhythm.swings, since), (rhythm.swings + 1, coming)] {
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
