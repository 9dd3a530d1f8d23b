//! What the scene shows of one state of the roster: the quick part, and the part that may take a while.

use std::collections::HashMap;
use std::sync::Arc;

use tiltyard_balance::export::{Notes, Passage, rank_older};
use tiltyard_balance::{
    Comparison, Finding, RebalanceOptions, Standings, Status, Version, findings,
};
use tiltyard_combat::{RuleError, Rules};
use tiltyard_roster::Snapshot;
use tiltyard_roster::siege::Encounter;
use tiltyard_util::progress::Progress;

/// Up to this many warriors are reviewed within the frame, if their duels need no odds.
pub const REVIEWED_AT_ONCE: usize = 100;

/// The quick results, which the matrix shows. They keep up with a slider.
pub struct Analysis {
    pub roster: Snapshot,
    pub standings: Standings,
    /// Each group's members, best first.
    rankings: Vec<Vec<usize>>,
    everyone: Vec<usize>,
    pub statuses: Vec<Status>,
}

impl Analysis {
    /// Whether the user has said what counts as balanced. Until then, nothing is said to fail.
    pub fn has_goals(&self, draft: &tiltyard_roster::Draft) -> bool {
        draft.base().states_goals() || self.standings.has_own_goals()
    }
    pub fn new(roster: Snapshot, standings: Standings) -> Self {
        let rankings: Vec<_> = standings
            .groups
            .iter()
            .map(|group| standings.ranking(group))
            .collect();
        let by_rung = standings.groups_by_rung().into_iter();
        Self {
            everyone: by_rung
                .flat_map(|group| &rankings[group])
                .copied()
                .collect(),
            rankings,
            statuses: standings.statuses(&roster.warriors),
            roster,
            standings,
        }
    }

    /// The ranking of the group at this index, or of all warriors for `None`.
    pub fn ranking(&self, group: Option<usize>) -> &[usize] {
        group.map_or(&self.everyone, |group| &self.rankings[group])
    }

    /// The rows and the columns of that group's matrix.
    pub fn axes(&self, group: Option<usize>) -> [&[usize]; 2] {
        match group {
            Some(group) => self.standings.groups[group].axes(&self.rankings[group]),
            None => [&self.everyone, &self.everyone],
        }
    }

    /// The same with the sieges played too. `None` if cancelled.
    pub fn with_sieges(
        self: Arc<Self>,
        sieges: &[Encounter],
        progress: &Progress,
    ) -> Result<Option<Arc<Self>>, RuleError> {
        if sieges.is_empty() {
            return Ok(Some(self));
        }
        let standings =
            self.standings
                .clone()
                .with_sieges(&self.roster.warriors, sieges, progress)?;
        Ok(standings.map(|standings| Arc::new(Self::new(self.roster.clone(), standings))))
    }

    /// Whether it can be reviewed within a frame.
    pub fn is_quick(&self) -> bool {
        let Snapshot {
            warriors, rules, ..
        } = &self.roster;
        warriors.len() <= REVIEWED_AT_ONCE
            && self.standings.sieges.is_empty()
            && warriors.iter().all(|warrior| rules.is_fixed_for(warrior))
    }

    pub fn version(&self) -> Version<'_> {
        Version {
            warriors: &self.roster.warriors,
            standings: &self.standings,
        }
    }
}

/// The slower results, which the side panel shows. They may lag behind the roster.
pub struct Review {
    pub analysis: Arc<Analysis>,
    pub findings: Vec<Finding>,
    /// The patch notes since the baseline.
    pub notes: Notes,
    pub passages: Vec<Passage>,
    /// The baseline's revision and standings, cached across edits.
    pub baseline: Arc<(u64, Standings)>,
}

impl Review {
    /// `known` is a cached revision and its standings, reused if it is the baseline's. `None` if cancelled.
    pub fn new(
        analysis: Arc<Analysis>,
        baseline: &Snapshot,
        known: Option<Arc<(u64, Standings)>>,
        limits: &RebalanceOptions,
        progress: &Progress,
    ) -> Option<Self> {
        let Analysis {
            roster, standings, ..
        } = &*analysis;
        let sieges = standings.encounters();
        let is_current = |known: &Arc<(u64, Standings)>| {
            known.0 == baseline.revision
                && known.1.goals == standings.goals
                && known.1.encounters() == sieges
        };
        let old = match known.filter(is_current) {
            Some(known) => known,
            None if baseline.revision == roster.revision => {
                Arc::new((baseline.revision, standings.clone()))
            }
            None => {
                let rank = |rules| {
                    rank_older(
                        &baseline.warriors,
                        rules,
                        &standings.goals,
                        &sieges,
                        progress,
                    )
                };
                // If the baseline's rules fail, fall back to the default rules.
                let default = Rules::default();
                let old = rank(&baseline.rules).or_else(|_| rank(&default));
                Arc::new((baseline.revision, old.ok()??))
            }
        };
        let old_revision = Version {
            warriors: &baseline.warriors,
            standings: &old.1,
        };
        let notes = Notes::new(
            old_revision,
            analysis.version(),
            &origins(baseline, roster),
            progress,
        );
        Some(Self {
            findings: findings(&roster.warriors, standings, limits),
            passages: notes.passages(&roster.warriors),
            notes,
            baseline: old,
            analysis,
        })
    }
}

/// Each warrior's index in the baseline. A baseline from another file has no ids, so it is matched by name.
fn origins(baseline: &Snapshot, roster: &Snapshot) -> Vec<Option<usize>> {
    if baseline.ids.is_empty() {
        return Comparison::match_by_name(&baseline.warriors, &roster.warriors);
    }
    let places: HashMap<_, _> = baseline.ids.iter().zip(0..).collect();
    roster
        .ids
        .iter()
        .map(|id| places.get(id).copied())
        .collect()
}
