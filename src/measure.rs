//! What the benchmarks reach in for. It is no part of the public interface, and may change.

use std::path::Path;

pub use crate::bulls::measure as bulls;
#[cfg(feature = "game")]
pub use crate::game::measure as game;

use crate::balance::{self, Criteria, Standings, Verdict};
use crate::combat::{Name, Stats, Warrior};
use crate::files::roster::{Request, Roster};
use crate::progress::Progress;

/// Reads and checks a roster as every command does, and gives the number of its warriors.
pub fn read_roster(path: &Path) -> Result<usize, String> {
    let roster =
        Roster::load(&Request::for_path(Some(path))).map_err(|report| report.to_string())?;
    Ok(roster.warriors.len())
}

/// Each warrior's points against all the others, by the scalar closed form. Every pair is fought once.
pub fn scalar_points(stats: &[Stats]) -> Vec<u32> {
    let mut points = vec![0; stats.len()];
    for own in 0..stats.len() {
        for other in 0..own {
            let taken = Verdict::of(stats[own], stats[other]).points();
            points[own] += taken;
            points[other] += 2 - taken;
        }
    }
    points
}

/// The same by the vector kernel.
pub fn kernel_points(stats: &[Stats]) -> Vec<u32> {
    balance::round_robin(stats, &Progress::default())
        .into_iter()
        .flatten()
        .map(balance::Tally::points)
        .collect()
}

/// Gives a function that scores and ranks these warriors afresh.
pub fn ranker(stats: &[Stats]) -> impl Fn() -> Vec<usize> + use<> {
    let name = Name::new("Unit").expect("a legal name");
    let warriors: Vec<_> = stats
        .iter()
        .zip(1..)
        .map(|(&stats, number)| Warrior::new(name.numbered(number), stats))
        .collect();
    move || {
        let standings = Standings::new(&warriors, Criteria::DEFAULT);
        standings.ranking(&standings.groups[0])
    }
}
