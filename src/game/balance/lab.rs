//! Keeps the standings and findings in step with the roster, on a thread when it is large.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;

use crate::balance::{
    Comparison, Criteria, Finding, Proposal, RebalanceOptions, Standings, findings, rebalance,
};
use crate::combat::Goals;
use crate::game::Screen;
use crate::game::roster::{Snapshot, Workshop};
use crate::game::system::job::Job;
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
    pub criteria: Criteria,
    pub max_change: u32,
    pub seed: u64,
    pub analysis: Option<Analysis>,
    pub preview: Option<Preview>,
    pub refusal: Option<String>,
    pub analysing: Option<Job<Option<Analysis>>>,
    pub searching: Option<Job<Result<Option<Preview>, String>>>,
    /// The project's goals that `criteria` last took over.
    goals: Goals,
    /// The revisions of the roster and its baseline, and the criteria, last asked for.
    asked: Option<(u64, u64, Criteria)>,
}

impl Default for Lab {
    fn default() -> Self {
        let RebalanceOptions {
            criteria,
            max_change,
            seed,
        } = RebalanceOptions::DEFAULT;
        Self {
            criteria,
            max_change,
            seed,
            analysis: None,
            preview: None,
            refusal: None,
            analysing: None,
            searching: None,
            goals: Goals::default(),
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

    pub fn search(&mut self, roster: Snapshot) {
        let options = RebalanceOptions {
            criteria: self.criteria,
            max_change: self.max_change,
            seed: self.seed,
        };
        (self.preview, self.refusal) = (None, None);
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

pub fn follow_roster(mut lab: ResMut<Lab>, workshop: Res<Workshop>, screen: Res<Screen>) {
    let goals = workshop.draft.base().goals();
    if lab.goals != goals {
        lab.goals = goals;
        lab.criteria = Criteria::DEFAULT.with(goals);
    }
    let wanted = (
        workshop.draft.revision(),
        workshop.baseline.revision,
        lab.criteria,
    );
    if *screen == Screen::Balance && lab.asked.replace(wanted) != Some(wanted) {
        // A proposal holds only for the roster that it was made from.
        (lab.preview, lab.searching, lab.refusal) = (None, None, None);
        let (roster, baseline, criteria) = (
            Snapshot::of(&workshop.draft),
            workshop.baseline.clone(),
            lab.criteria,
        );
        let known = lab
            .analysis
            .as_ref()
            .map(|analysis| Arc::clone(&analysis.baseline));
        let is_small = roster.warriors.len().max(baseline.warriors.len()) <= RANKED_AT_ONCE;
        let analyse =
            move |progress: &Progress| Analysis::new(roster, &baseline, known, criteria, progress);
        if is_small {
            (lab.analysis, lab.analysing) = (analyse(&Progress::default()), None);
        } else {
            lab.analysing = Some(Job::start(analyse));
        }
    }
    if let Some(analysis) = Job::collect(&mut lab.analysing) {
        lab.analysis = analysis;
    }
    match Job::collect(&mut lab.searching) {
        Some(Ok(preview)) => lab.preview = preview,
        Some(Err(reason)) => {
            lab.refusal = Some(format!("{reason}. Split them into smaller groups."))
        }
        None => {}
    }
}
