//! Runs two sides' curves against each other.

use super::Odds;
use super::curve::{Curve, NEGLIGIBLE, Tick, regeneration_tick};
use crate::Side;
use crate::rules::{end_of, second_of};

/// The odds of a duel. `curves` holds each side's attack on the other.
///
/// `goes_first` is each side's chance to have the higher initiative. `health_left` is 0 unless `measures_health`.
pub(super) fn race(
    curves: [Curve; 2],
    goes_first: [f64; 2],
    time_limit: u32,
    measures_health: bool,
) -> Odds {
    let last_tick = regeneration_tick(end_of(time_limit));
    let mut next = [0; 2];
    let mut ticks: [Tick; 2] = [curves[0].tick_at(0), curves[1].tick_at(0)];
    // For each side, the chance that it has not yet felled its foe.
    let mut unfinished = [1.0; 2];
    let mut wins = [0.0; 2];
    let mut together = 0.0;
    let mut health_left = [0.0; 2];
    let mut median = None;
    let mut going_on = 1.0;
    loop {
        let tick = ticks[0].min(ticks[1]);
        if tick > last_tick {
            break;
        }
        let mut fells = [0.0; 2];
        for side in 0..2 {
            if ticks[side] == tick {
                let standing = f64::from(curves[side].standing[next[side]]);
                fells[side] = unfinished[side] - standing;
                unfinished[side] = standing;
                next[side] += 1;
                ticks[side] = curves[side].tick_at(next[side]);
            }
        }
        wins[0] += fells[0] * unfinished[1];
        wins[1] += fells[1] * unfinished[0];
        together += fells[0] * fells[1];
        if measures_health {
            for side in Side::BOTH.into_iter().filter(|&side| fells[side] > 0.0) {
                let incoming = &curves[side.other()];
                let mut left = incoming.health_after(tick);
                if goes_first[side] > 0.0 {
                    left += goes_first[side] * (incoming.health_after(tick - 1) - left);
                }
                health_left[side] += fells[side] * left;
            }
        }
        going_on = unfinished[0] * unfinished[1];
        if going_on <= 0.5 + super::TOLERANCE {
            median.get_or_insert(tick);
            if going_on < NEGLIGIBLE {
                going_on = 0.0;
                break;
            }
        }
    }
    if measures_health && going_on > 0.0 {
        for side in Side::BOTH {
            health_left[side] += unfinished[side] * curves[side.other()].health_after(last_tick);
        }
    }
    let mut odds = Odds {
        wins: Side::BOTH.map(|side| wins[side] + together * goes_first[side]),
        double_knockout: together * (1.0 - goes_first[0] - goes_first[1]).max(0.0),
        time_out: going_on,
        seconds: median.map_or(time_limit, |tick| second_of(tick / 2)),
        health_left,
    };
    // What was cut off as negligible must not make a sure ending look unsure.
    if odds.chance_of(odds.likeliest()) > 1.0 - 2.0 * NEGLIGIBLE {
        odds = Odds::certain(odds.likeliest(), odds.seconds, health_left);
    }
    odds
}

/// Each side's chance to roll the higher initiative. Both lists are in rising order.
pub(super) fn goes_first(initiatives: [&[(f64, f64)]; 2]) -> [f64; 2] {
    Side::BOTH.map(|side| {
        let mut others = initiatives[side.other()].iter().peekable();
        let mut lower = 0.0;
        let mut ahead = 0.0;
        for &(own, chance) in initiatives[side] {
            while let Some((_, chance)) = others.next_if(|(other, _)| *other < own) {
                lower += chance;
            }
            ahead += chance * lower;
        }
        ahead
    })
}
