//! What the benchmarks and examples reach in for. It is no part of the public interface, and may change.

use std::path::Path;

use tiltyard_balance::{Standings, Verdict};
pub use tiltyard_bulls::measure as bulls;
use tiltyard_combat::{Goals, Name, RuleKind, Rules, Stats, Warrior};
use tiltyard_roster::{Draft, Edit, Request, Roster};
use tiltyard_util::progress::Progress;

#[cfg(feature = "game")]
pub use crate::game::{contact_sheets::draw_contact_sheets, measure as game};

/// Reads and checks a roster as every command does, and gives the number of its warriors.
pub fn read_roster(path: &Path) -> Result<usize, String> {
    let roster =
        Roster::load(&Request::for_path(Some(path))).map_err(|report| report.to_string())?;
    Ok(roster.warriors.len())
}

/// Deletes a warrior and saves, `times` over, each save on a new thread as in the window.
pub fn delete_and_save(path: &Path, times: usize, mut after_save: impl FnMut()) {
    tiltyard_util::system::memory::return_large_blocks();
    let roster = Roster::load(&Request::for_path(Some(path))).expect("a sound roster");
    let mut draft = Draft::new(roster);
    for _ in 0..times {
        draft
            .apply([Edit::Delete(draft.ids()[1])])
            .expect("a deletion needs no room");
        let save = || draft.base().prepare(&draft.changes()).ok()?.write().ok();
        let saved = std::thread::scope(|scope| scope.spawn(save).join());
        draft.mark_saved(
            saved.ok().flatten().expect("a writable file"),
            &draft.snapshot(),
        );
        after_save();
    }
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
    tiltyard_balance::round_robin(stats, &Progress::default())
        .into_iter()
        .flatten()
        .map(|tally| tally.points() as u32)
        .collect()
}

/// Warriors of one group, and the rules that they fight by.
pub struct League {
    warriors: Vec<Warrior>,
    rules: Rules,
}

impl League {
    /// `damage` is a formula, or with `None` the default rule.
    pub fn new(stats: &[Stats], damage: Option<&str>) -> Self {
        let name = Name::new("Unit").expect("a legal name");
        let warrior = |(&stats, number)| Warrior::new(name.numbered(number), stats);
        let damage = damage.unwrap_or(RuleKind::Damage.default_text());
        Self {
            warriors: stats.iter().zip(1..).map(warrior).collect(),
            rules: Rules::default()
                .with(RuleKind::Damage, damage)
                .expect("a sound formula"),
        }
    }

    /// Scores and ranks them afresh, as each frame does while a slider moves.
    pub fn ranking(&self) -> Vec<usize> {
        let standings =
            Standings::new(&self.warriors, &self.rules, &Goals::default()).expect("sound rules");
        standings.ranking(&standings.groups[0])
    }
}
