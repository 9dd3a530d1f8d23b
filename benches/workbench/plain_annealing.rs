//! The baseline for rebalancing: textbook simulated annealing, one stat a move, with fixed penalties.

use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiltyard::combat::{Duel, Outcome, Side, Stat, Stats};

#[derive(Clone)]
struct Roster {
    stats: Vec<Stats>,
    points: Vec<i32>,
    draws: i32,
    change: f64,
}

impl Roster {
    /// Adds one duel to the counts, or with `sign` -1 takes it out.
    fn count(&mut self, own: usize, other: usize, sign: i32) {
        let points = match Duel::new(self.stats[own], self.stats[other]).outcome() {
            Outcome::Defeat(loser) => 2 * i32::from(loser == Side::Second),
            _ => 1,
        };
        self.points[own] += sign * points;
        self.points[other] += sign * (2 - points);
        self.draws += sign * i32::from(points == 1);
    }

    /// How far each score that is outside 40% to 60% is from it.
    fn misses(&self) -> impl Iterator<Item = f64> {
        let most = 2.0 * (self.stats.len() - 1) as f64;
        self.points
            .iter()
            .map(move |&points| (f64::from(points) / most - 0.5).abs() - 0.1)
            .filter(|&miss| miss > 1e-9)
    }
}

/// The warriors left outside the default band, and the mean change of a stat.
pub fn search(original: &[Stats], seconds: f64) -> (usize, f64) {
    let count = original.len();
    let mut now = Roster {
        stats: original.to_vec(),
        points: vec![0; count],
        draws: 0,
        change: 0.0,
    };
    (0..count)
        .flat_map(|own| (0..own).map(move |other| (own, other)))
        .for_each(|(own, other)| now.count(own, other, 1));
    let most_draws = now.draws.max((count * (count - 1) / 20) as i32);
    let cost = |roster: &Roster| {
        roster.change
            + roster.misses().map(|miss| 0.5 + 60.0 * miss).sum::<f64>()
            + f64::from((roster.draws - most_draws).max(0))
    };
    let (mut random, started) = (Xoshiro256PlusPlus::seed_from_u64(1), Instant::now());
    let (mut best, mut current) = ((now.misses().count(), 0.0), cost(&now));
    while let spent @ ..1.0 = started.elapsed().as_secs_f64() / seconds {
        let (own, stat) = (
            random.random_range(0..count),
            Stat::ALL[random.random_range(0..3)],
        );
        let (old, was) = (original[own].get(stat), now.stats[own].get(stat));
        let reach = old.max(10) / 2;
        let step = (reach / 4).max(1);
        let value = (was + random.random_range(0..=2 * step))
            .saturating_sub(step)
            .clamp(old.saturating_sub(reach), old + reach);
        let [health, defense, offense] = Stat::ALL.map(|other| {
            if other == stat {
                value
            } else {
                now.stats[own].get(other)
            }
        });
        let Ok(stats) = Stats::new(health, defense, offense) else {
            continue;
        };
        let mut next = now.clone();
        for (sign, stats) in [(-1, now.stats[own]), (1, stats)] {
            next.stats[own] = stats;
            (0..count)
                .filter(|&other| other != own)
                .for_each(|other| next.count(own, other, sign));
        }
        next.change += (f64::from(value.abs_diff(old)) - f64::from(was.abs_diff(old)))
            / f64::from(old.max(10));
        let proposed = cost(&next);
        if proposed - current < -0.5 * 0.01_f64.powf(spent) * random.random::<f64>().ln() {
            (now, current) = (next, proposed);
            if now.draws <= most_draws && (now.misses().count(), now.change) < best {
                best = (now.misses().count(), now.change);
            }
        }
    }
    (best.0, best.1 / (3 * count) as f64)
}
