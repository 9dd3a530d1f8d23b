//! Standings under a formula, against the default rule's kernel.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiltyard::combat::Stats;
use tiltyard::measure::League;

use crate::common::{Targets, median, random_stats};
use crate::time;

const PERCENT_ARMOUR: &str = "a.offense * 100 / (100 + b.defense)";

/// With every offense and defense that there is, so that few warriors strike alike.
fn widely_spread(count: usize) -> Vec<Stats> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut roll = |range| random.random_range(range);
    (0..count)
        .map(|_| Stats::new(roll(500..=9000), roll(0..=1000), roll(1..=1000)).unwrap())
        .collect()
}

pub fn compare_with_default(one_thread: &rayon::ThreadPool, targets: &mut Targets) {
    for (roster, stats, runs) in [
        ("1,000", random_stats(1_000, 2), 101),
        ("10,000", random_stats(10_000, 2), 15),
        ("10,000 widely spread", widely_spread(10_000), 15),
    ] {
        let leagues = [None, Some(PERCENT_ARMOUR)].map(|damage| League::new(&stats, damage));
        // They take turns, so that a busy machine slows both.
        let turn = |_| {
            leagues
                .each_ref()
                .map(|league| time(1, || one_thread.install(|| league.ranking())).0)
                .into()
        };
        let (default, formula): (Vec<f64>, Vec<f64>) = (0..runs)
            .map(turn)
            .collect::<Vec<(f64, f64)>>()
            .into_iter()
            .unzip();
        let [default, formula] = [default, formula].map(median);
        targets.check(
            &format!("standings of {roster} under percent armour over the default rule ({:.2} ms, {:.2} ms)", formula * 1e3, default * 1e3),
            formula / default,
            ..=6.0,
        );
    }
    for (roster, stats) in [
        ("1,000", random_stats(1_000, 2)),
        ("1,000 widely spread", widely_spread(1_000)),
    ] {
        let league = League::new(&stats, Some(PERCENT_ARMOUR));
        let (seconds, _) = time(51, || league.ranking());
        targets.check(
            &format!(
                "ranking {roster} under percent armour over a 60 Hz frame ({:.2} ms)",
                seconds * 1e3
            ),
            seconds * 60.0,
            ..1.0,
        );
    }
}
