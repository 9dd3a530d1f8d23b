//! Keeps the standings and findings in step with the roster, on a thread when it is large.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;

use crate::balance::{
    Comparison, Criteria, Finding, Proposal, RebalanceOptions, Standings, findings, rebalance,
};
use crate::files::roster::Snapshot;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::model::goals::ActiveCriteria;
use crate::game::model::workshop::Workshop;
use crate::progress::Progress;

/// Up to this many warriors are ranked within the frame, so that the matrix follows a slider.
const RANKED_AT_ONCE: usize = 2_000;

/// Everything the scene shows of one state of the roster.
pub struct Analysis {
    pub roster: Snapshot,
    pub standings: Standings,
    /// Each group's members, best first.
    pub rankings: Vec<Vec<usize>>,
    pub findings: Vec<Finding>,
    /// How many scores are outside their band.
    pub outside: usize,
    pub since_baseline: Comparison,
    /// The baseline's revision and standings, which outlast many edits.
    baseline: Arc<(u64, Standings)>,
}

impl Analysis {
    /// `known` are the standings of some revision, which are used if it is the baseline's.
    fn new(
        roster: Snapshot,
        baseline: &Snapshot,
        known: Option<Arc<(u64, Standings)>>,
        criteria: Criteria,
        progress: &Progress,
    ) -> Option<Self> {
        let standings = Standings::unless_cancelled(&roster.warriors, criteria, progress)?;
        let old = match known.filter(|known| known.0 == baseline.revision) {
            Some(known) => known,
            None if baseline.revision == roster.revision => {
                Arc::new((baseline.revision, standings.clone()))
            }
            None => Arc::new((
                baseline.revision,
                Standings::unless_cancelled(&baseline.warriors, criteria, progress)?,
            )),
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
                (&roster.warriors, &standings),
                &origins,
                progress,
            ),
            rankings: standings
                .groups
                .iter()
                .map(|group| standings.ranking(group))
                .collect(),
            findings: findings(&roster.warriors, &standings),
            outside: standings.outside(&roster.warriors).count(),
            baseline: old,
            roster,
            standings,
        })
    }
}

/// A search's answer, and the roster as it would then be.
pub struct Preview {
    pub proposal: Proposal,
    pub summary: Vec<String>,
    /// The revision of the roster that it holds for.
    pub made_from: u64,
    pub analysis: Analysis,
}

#[derive(Resource)]
pub struct Lab {
    pub max_change: u32,
    pub seed: u64,
    pub analysis: Option<Analysis>,
    pub preview: Option<Preview>,
    pub refusal: Option<String>,
    pub analysing: Option<Job<Option<Analysis>>>,
    pub searching: Option<Job<Result<Option<Preview>, String>>>,
    /// The revisions of the roster and its baseline, and the criteria, last asked for.
    asked: Option<(u64, u64, Criteria)>,
}

impl Default for Lab {
    fn default() -> Self {
        let RebalanceOptions {
            max_change, seed, ..
        } = RebalanceOptions::DEFAULT;
        Self {
            max_change,
            seed,
            analysis: None,
            preview: None,
            refusal: None,
            analysing: None,
            searching: None,
            asked: None,
        }
    }
}

impl Lab {
    /// The preview while there is one, else the roster as it is.
    pub fn shown(&self) -> Option<&Analysis> {
        self.preview
            .as_ref()
            .map(|preview| &preview.analysis)
            .or(self.analysis.as_ref())
    }

    pub fn search(&mut self, roster: Snapshot, criteria: Criteria) {
        let options = RebalanceOptions {
            criteria,
            max_change: self.max_change,
            seed: self.seed,
        };
        self.preview = None;
        self.refusal = None;
        self.searching = Some(Job::start(move |progress| {
            let Some(proposal) = rebalance(&roster.warriors, options, progress)? else {
                return Ok(None);
            };
            // No draft ever has revision 0.
            let proposed = Snapshot {
                warriors: Arc::new(proposal.warriors.clone()),
                revision: 0,
                ..roster.clone()
            };
            let analysis = Analysis::new(proposed, &roster, None, options.criteria, progress);
            Ok(analysis.map(|analysis| Preview {
                summary: proposal.summary(),
                made_from: roster.revision,
                proposal,
                analysis,
            }))
        }));
    }
}

pub fn follow_roster(mut lab: ResMut<Lab>, workshop: Res<Workshop>, criteria: Res<ActiveCriteria>) {
    let criteria = criteria.0;
    let wanted = Some((
        workshop.draft.revision(),
        workshop.baseline.revision,
        criteria,
    ));
    if lab.asked == wanted {
        return;
    }
    lab.asked = wanted;
    // A proposal holds only for the roster that it was made from.
    lab.preview = None;
    lab.searching = None;
    lab.refusal = None;
    let roster = workshop.draft.snapshot();
    let baseline = workshop.baseline.clone();
    let known = lab
        .analysis
        .as_ref()
        .map(|analysis| Arc::clone(&analysis.baseline));
    let is_small = roster.warriors.len().max(baseline.warriors.len()) <= RANKED_AT_ONCE;
    let analyse =
        move |progress: &Progress| Analysis::new(roster, &baseline, known, criteria, progress);
    if is_small {
        lab.analysis = analyse(&Progress::default());
        lab.analysing = None;
    } else {
        lab.analysing = Some(Job::start(analyse));
    }
}

pub fn collect_jobs(mut lab: ResMut<Lab>, mut notices: ResMut<Notices>) {
    match Job::collect(&mut lab.analysing) {
        Some(Ok(analysis)) => lab.analysis = analysis,
        Some(Err(error)) => notices.fail("The roster was not ranked", error),
        None => {}
    }
    match Job::collect(&mut lab.searching) {
        Some(Ok(Ok(preview))) => lab.preview = preview,
        Some(Ok(Err(reason))) => {
            lab.refusal = Some(format!("{reason}. Split them into smaller groups."))
        }
        Some(Err(error)) => notices.fail("The search stopped", error),
        None => {}
    }
}
