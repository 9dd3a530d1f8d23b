//! Keeps the matrix and the findings in step with the standings, and runs the search.

use std::sync::Arc;

use bevy::prelude::*;

use super::analysis::{Analysis, Review};
use crate::balance::{Criteria, Proposal, RebalanceOptions, Refusal, rebalance};
use crate::files::roster::Snapshot;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::wake::wake;
use crate::game::model::scores::Scores;
use crate::game::model::workshop::Workshop;
use crate::progress::Progress;

/// Up to this many warriors are reviewed within the frame.
const REVIEWED_AT_ONCE: usize = 100;

/// A search's answer, and the roster as it would then be.
pub struct Preview {
    pub proposal: Proposal,
    pub summary: Vec<String>,
    /// The revision of the roster that it holds for.
    pub made_from: u64,
    pub review: Review,
}

#[derive(Resource)]
pub struct Lab {
    pub max_change: u32,
    pub seed: u64,
    pub analysis: Option<Arc<Analysis>>,
    review: Option<Review>,
    pub preview: Option<Preview>,
    pub refusal: Option<String>,
    reviewing: Option<Job<Option<Review>>>,
    /// Whether the analysis has changed since the last review was begun.
    owes_review: bool,
    pub searching: Option<Job<Result<Option<Preview>, Refusal>>>,
    /// Whether newer standings are on their way.
    awaits_scores: bool,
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
            review: None,
            reviewing: None,
            owes_review: false,
            searching: None,
            awaits_scores: false,
            asked: None,
        }
    }
}

impl Lab {
    /// The preview while there is one, else the roster as it is.
    pub fn shown(&self) -> Option<&Analysis> {
        self.preview
            .as_ref()
            .map(|preview| &*preview.review.analysis)
            .or(self.analysis.as_deref())
    }

    /// Likewise.
    pub fn shown_review(&self) -> Option<&Review> {
        let previewed = self.preview.as_ref().map(|preview| &preview.review);
        previewed.or(self.review.as_ref())
    }

    /// A large roster's waits for a frame without an edit, and for the last one, so that it leaves a slider the processor.
    fn start_review(&mut self, baseline: &Snapshot, is_moving: bool) {
        let Some(analysis) = self
            .analysis
            .clone()
            .filter(|_| self.owes_review && self.reviewing.is_none())
        else {
            return;
        };
        let is_quick =
            analysis.roster.warriors.len().max(baseline.warriors.len()) <= REVIEWED_AT_ONCE;
        if is_moving && !is_quick {
            return wake();
        }
        self.owes_review = false;
        let known = self
            .review
            .as_ref()
            .map(|review| Arc::clone(&review.baseline));
        let baseline = baseline.clone();
        let review = move |progress: &Progress| Review::new(analysis, &baseline, known, progress);
        if is_quick {
            self.review = review(&Progress::default());
        } else {
            self.reviewing = Some(Job::start(review));
        }
    }

    pub fn is_behind(&self) -> bool {
        self.awaits_scores
    }

    /// For the roster as it is shown.
    pub fn search(&mut self, criteria: Criteria) {
        let Some(roster) = self
            .analysis
            .as_ref()
            .map(|analysis| analysis.roster.clone())
        else {
            return;
        };
        let options = RebalanceOptions {
            criteria,
            max_change: self.max_change,
            seed: self.seed,
        };
        self.preview = None;
        self.refusal = None;
        self.searching = Some(Job::start(move |progress| {
            let Some(proposal) = rebalance(&roster.warriors, &roster.rules, options, progress)?
            else {
                return Ok(None);
            };
            // No draft ever has revision 0.
            let proposed = Snapshot {
                warriors: Arc::new(proposal.warriors.clone()),
                revision: 0,
                ..roster.clone()
            };
            let analysis = Arc::new(Analysis::new(proposed, proposal.after.clone()));
            Ok(
                Review::new(analysis, &roster, None, progress).map(|review| Preview {
                    summary: proposal.summary(),
                    made_from: roster.revision,
                    proposal,
                    review,
                }),
            )
        }));
    }
}

pub fn follow_roster(mut lab: ResMut<Lab>, workshop: Res<Workshop>, scores: Res<Scores>) {
    lab.awaits_scores = scores.is_ranking();
    let Some(ranked) = scores.latest.clone() else {
        lab.analysis = None;
        lab.review = None;
        lab.reviewing = None;
        return;
    };
    let wanted = Some((
        ranked.roster.revision,
        workshop.baseline.revision,
        ranked.standings.criteria,
    ));
    let is_moving = lab.asked != wanted;
    if is_moving {
        lab.asked = wanted;
        // A proposal holds only for the roster that it was made from.
        lab.preview = None;
        lab.searching = None;
        lab.refusal = None;
        lab.analysis = Some(Arc::new(Analysis::new(
            ranked.roster.clone(),
            ranked.standings.clone(),
        )));
        lab.owes_review = true;
    }
    lab.start_review(&workshop.baseline, is_moving);
}

pub fn collect_jobs(mut lab: ResMut<Lab>, mut notices: ResMut<Notices>) {
    match Job::collect(&mut lab.reviewing) {
        Some(Ok(review)) => lab.review = review,
        Some(Err(error)) => notices.fail("The roster was not reviewed", error),
        None => {}
    }
    match Job::collect(&mut lab.searching) {
        Some(Ok(Ok(preview))) => lab.preview = preview,
        Some(Ok(Err(Refusal::Oversize(reason)))) => {
            lab.refusal = Some(format!("{reason}. Split them into smaller groups."))
        }
        Some(Ok(Err(Refusal::Rules(error)))) => {
            lab.refusal = Some(format!("The rules cannot be followed: {}.", error.cause))
        }
        Some(Err(error)) => notices.fail("The search stopped", error),
        None => {}
    }
}
