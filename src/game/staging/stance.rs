//! Where each fighter is in this frame, as it lunges at its target or dodges a blow.

use bevy::math::{Vec2, vec2};

use super::motion::Motions;
use crate::game::kit::art::actor::{Spot, Swing};
use crate::game::kit::art::costume::Costume;
use crate::game::kit::playback::rhythm::ease;

/// With more fighters than this, they only step towards their targets, or the stage would be a blur.
pub(super) const MOST_WHO_CROSS: usize = 16;
/// How far a fighter steps in a crowd, and how far it dodges, in units of its own scale.
const STEP: f32 = 70.0;
const DODGE: f32 = 56.0;

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub spot: Spot,
    /// How far down it aims, from 0 to 1.
    pub lowness: f32,
    /// How far it leans away from a blow that misses, from 0 to 1.
    pub dodge: f32,
    /// Where a blow at it would land. A blow that misses goes through there too.
    pub chest: Vec2,
}

/// One fighter's way to its target.
struct Lunge {
    target: usize,
    /// How far along the way it is, from 0 to 1.
    weight: f32,
    offset: Vec2,
}

/// The stances of the fighters that rest at `marks`, slot by slot. With `is_calm`, nobody moves.
pub fn stances(marks: &[(&Costume, Spot)], motions: &Motions, is_calm: bool) -> Vec<Stance> {
    let lunges: Vec<Lunge> = (0..marks.len())
        .map(|slot| lunge(slot, marks, motions))
        .collect();
    let stance = |(slot, own): (usize, &Lunge)| {
        let (costume, mut spot) = marks[slot];
        let (foe, _) = marks[own.target];
        let other = &lunges[own.target];
        let mut offset = if other.target == slot {
            own.offset * share_of_way(marks, [slot, own.target], [own, other])
        } else {
            own.offset + own.weight * other.offset
        };
        let mut dodge = dodge(slot, motions);
        if is_calm {
            (offset, dodge) = (Vec2::ZERO, 0.0);
        }
        spot.x += offset.x;
        spot.y += offset.y;
        let chest = vec2(
            spot.x + spot.facing * 0.8 * costume.front(),
            spot.y + costume.chest_y(),
        );
        // One who strikes at the same moment only leans back, or its own blow would fall short.
        spot.x -= spot.facing * DODGE * costume.scale() * dodge * (1.0 - 0.75 * own.weight);
        let lowness = ((costume.height() - foe.height()) / costume.scale() - 30.0) / 80.0;
        Stance {
            spot,
            lowness: lowness.clamp(0.0, 1.0),
            dodge,
            chest,
        }
    };
    lunges.iter().enumerate().map(stance).collect()
}

/// The distance along the stage between the fronts of two fighters at rest.
fn room(marks: &[(&Costume, Spot)], [own, other]: [usize; 2]) -> f32 {
    let ((costume, spot), (foe, foe_spot)) = (marks[own], marks[other]);
    spot.facing * (foe_spot.x - spot.x) - costume.front() - foe.front()
}

fn lunge(slot: usize, marks: &[(&Costume, Spot)], motions: &Motions) -> Lunge {
    let (costume, spot) = marks[slot];
    let motion = &motions[slot];
    let is_foe = |&target: &usize| {
        marks
            .get(target)
            .is_some_and(|(_, foe)| foe.facing != spot.facing)
    };
    let any_foe = || (0..marks.len()).find(is_foe).unwrap_or(slot);
    let [last, next] = [motion.target, motion.next_target]
        .map(|target| Some(target).filter(is_foe).unwrap_or_else(any_foe));
    let Swing {
        striking,
        recovering,
        ..
    } = Swing::of(costume, &motion.swings.rhythm);
    let target = if striking > recovering { next } else { last };
    if costume.body.is_ranged() {
        return Lunge {
            target,
            weight: 0.0,
            offset: Vec2::ZERO,
        };
    }
    let way_to = |target: usize| {
        vec2(
            spot.facing * (room(marks, [slot, target]) - costume.reach()).max(0.0),
            marks[target].1.y - spot.y,
        )
    };
    let offset = striking * way_to(next) + recovering * way_to(last);
    if marks.len() > MOST_WHO_CROSS {
        let step = STEP * costume.scale() * (striking + recovering);
        return Lunge {
            target,
            weight: 0.0,
            offset: offset.clamp_length_max(step),
        };
    }
    Lunge {
        target,
        weight: striking + recovering,
        offset,
    }
}

/// For two who lunge at each other, how much of its lunge each can make before they meet.
fn share_of_way(marks: &[(&Costume, Spot)], slots: [usize; 2], lunges: [&Lunge; 2]) -> f32 {
    let advances = lunges.map(|lunge| lunge.offset.x.abs());
    let both = advances[0] + advances[1];
    if both == 0.0 {
        return 1.0;
    }
    let reaches = slots.map(|slot| marks[slot].0.reach());
    let reach = (advances[0] * reaches[0] + advances[1] * reaches[1]) / both;
    ((room(marks, slots) - reach.max(0.0)) / both).clamp(0.0, 1.0)
}

fn dodge(slot: usize, motions: &Motions) -> f32 {
    let coming = motions[slot]
        .condition
        .missed_by
        .map(|attacker| &motions[attacker].swings.rhythm);
    let ducking = coming
        .filter(|rhythm| !rhythm.is_fast)
        .map_or(0.0, |rhythm| ease(-rhythm.until_impact(), -0.17, -0.03));
    let missed = motions
        .incoming(slot)
        .filter(|swings| swings.is_miss() && !swings.rhythm.is_fast);
    ducking.max(missed.map_or(0.0, |swings| {
        1.0 - ease(swings.rhythm.since_impact(), 0.15, 0.45)
    }))
}
