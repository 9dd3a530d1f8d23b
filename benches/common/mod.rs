//! Seeded inputs, and targets as ratios within one run.

use std::ops::RangeBounds;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiltyard::combat::Stats;

pub fn random_stats(count: usize, seed: u64) -> Vec<Stats> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut roll = |range| random.random_range(range);
    (0..count)
        .map(|_| Stats::new(roll(80..=400), roll(0..=30), roll(25..=70)).unwrap())
        .collect()
}

pub fn roster_text(stats: &[Stats]) -> String {
    let line = |(index, stats): (usize, &Stats)| {
        format!(
            "    (name: \"Unit {index}\", health: {}, defense: {}, offense: {}),\n",
            stats.health(),
            stats.defense(),
            stats.offense()
        )
    };
    format!(
        "[\n{}]\n",
        stats.iter().enumerate().map(line).collect::<String>()
    )
}

pub fn siege_text(monsters: usize) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let healths: Vec<_> = (0..monsters)
        .map(|_| random.random_range(1..=100_000_u32).to_string())
        .collect();
    format!("{monsters} 7\n{}\n", healths.join(" "))
}

/// The median seconds of `runs` runs, and the last result.
#[allow(dead_code, reason = "not every benchmark uses it")]
pub fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let timed = |_| {
        let started = std::time::Instant::now();
        let result = std::hint::black_box(work());
        (started.elapsed().as_secs_f64(), result)
    };
    let (seconds, mut results): (Vec<_>, Vec<_>) = (0..runs).map(timed).unzip();
    (median(seconds), results.pop().unwrap())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints each figure beside its target, and fails the run if any was missed.
#[derive(Default)]
pub struct Targets {
    missed: usize,
}

impl Targets {
    pub fn check(
        &mut self,
        what: &str,
        figure: f64,
        target: impl RangeBounds<f64> + std::fmt::Debug,
    ) {
        let is_met = target.contains(&figure);
        self.missed += usize::from(!is_met);
        println!(
            "{} {what}: {figure:.3} (target {target:?})",
            if is_met { "met   " } else { "MISSED" }
        );
    }

    pub fn finish(self) -> std::process::ExitCode {
        u8::from(self.missed > 0).into()
    }
}
