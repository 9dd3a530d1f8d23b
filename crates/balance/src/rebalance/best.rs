//! Tracks the best solution found, ranked by violations, then unmet goals, then amount of change.

use tiltyard_combat::{Stat, StatBlock};

use super::anneal::MOST_ODDS_WORK;
use super::problem::Problem;
use super::progress_share::ProgressShare;
use super::state::{Measures, State};

/// The best stats found so far that have no violations.
#[derive(Clone)]
pub(super) struct Best {
    pub stats: Vec<StatBlock>,
    pub measures: Measures,
    wants_fewest: bool,
}

impl Best {
    pub fn new(today: &State, wants_fewest: bool) -> Self {
        Self {
            stats: today.stats().to_vec(),
            measures: today.measures,
            wants_fewest,
        }
    }

    pub fn is_beaten_by(&self, other: Measures) -> bool {
        let rank = |measures: Measures| {
            let touched = if self.wants_fewest {
                measures.touched
            } else {
                0
            };
            (
                measures.violations,
                measures.unmet,
                touched,
                measures.change,
            )
        };
        rank(other) < rank(self.measures)
    }

    pub fn consider(&mut self, state: &State) {
        if self.is_beaten_by(state.measures) {
            self.measures = state.measures;
            self.stats.copy_from_slice(state.stats());
        }
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_beaten_by(other.measures) {
            other
        } else {
            self
        }
    }

    /// Moves each changed stat back towards its original value for as long as that improves the result.
    pub fn polished(mut self, problem: &Problem, progress_share: &ProgressShare) -> Self {
        let mut state = State::with_stats(problem, &self.stats);
        self.measures = state.measures;
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) && !progress_share.is_cancelled() {
            for (place, member) in problem.members.iter().enumerate() {
                if state.work() > MOST_ODDS_WORK / 2 {
                    return self;
                }
                for stat in Stat::ALL {
                    let stat_range = member.stat_range(stat);
                    let (way, mut notches) = stat_range.place_of(state.stats()[place].get(stat));
                    let mut stride = notches;
                    while stride > 0 {
                        let nearer =
                            state.stats()[place].with(stat, stat_range.at(way, notches - stride));
                        if self.is_beaten_by(state.try_move(place, nearer)) {
                            state.keep_move();
                            self.consider(&state);
                            has_improved = true;
                            notches -= stride;
                            stride = stride.min(notches);
                        } else {
                            stride /= 2;
                        }
                    }
                }
            }
        }
        self
    }
}
