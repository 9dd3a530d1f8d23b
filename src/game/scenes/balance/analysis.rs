//! What the scene shows of one state of the roster: the quick part, and the part that may take a while.

use std::collections::HashMap;
use std::sync::Arc;

use crate::balance::{Comparison, Finding, Standings, findings};
use crate::combat::Rules;
use crate::files::roster::Snapshot;
use crate::progress::Progress;

/// For the matrix, which follows a slider.
pub struct Analysis {
    pub roster: Snapshot,
    pub standings: Standings,
    /// Each group's members, best first.
    pub rankings: Vec<Vec<usize>>,
    /// How many scores are outside their band.
    pub outside: usize,
}

impl Analysis {
    pub fn new(roster: Snapshot, standings: Standings) -> Self {
        Self {
            rankings: standings
                .groups
                .iter()
                .map(|group| standings.ranking(group))
                .collect(),
            outside: standings.outside(&roster.warriors).count(),
            roster,
            standings,
        }
    }
}

/// For the side panel, which may be a moment behind.
pub struct Review {
    pub analysis: Arc<Analysis>,
    pub findings: Vec<Finding>,
    pub since_baseline: Comparison,
    /// The baseline's revision and standings, which outlast many edits.
    pub baseline: Arc<(u64, Standings)>,
}

impl Review {
    /// `known` are the standings of some revision, which are used if it is the baseline's. `None` if cancelled.
    pub fn new(
        analysis: Arc<Analysis>,
        baseline: &Snapshot,
        known: Option<Arc<(u64, Standings)>>,
        progress: &Progress,
    ) -> Option<Self> {
        let Analysis {
            roster, standings, ..
        } = &*analysis;
        let old = match known.filter(|known| known.0 == baseline.revision) {
            Some(known) => known,
            None if baseline.revision == roster.revision => {
                Arc::new((baseline.revision, standings.clone()))
            }
            None => {
                let rank = |rules| {
                    Standings::unless_cancelled(
                        &baseline.warriors,
                        rules,
                        standings.criteria,
                        progress,
                    )
                };
                // Rules that could not be followed were not in play.
                let default = Rules::default();
                let old = rank(&baseline.rules).or_else(|_| rank(&default));
                Arc::new((baseline.revision, old.ok()??))
            }
        };
        let places: HashMap<_, _> = baseline.ids.iter().zip(0..).collect();
        let origins: Vec<_> = roster
            .ids
            .iter()
            .map(|id| places.get(id).copied())
            .collect();
        Some(Self {
            since_baseline: Comparison::new(
                (&baseline.warriors, &old.1),
                (&roster.warriors, standings),
                &origins,
                progress,
            ),
            findings: findings(&roster.warriors, standings),
            baseline: old,
            analysis,
        })
    }
}
