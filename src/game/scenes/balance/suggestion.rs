//! What a search proposes, and a preview that follows which of its changes are ticked.

use std::sync::Arc;

use tiltyard_balance::export::Passage;
use tiltyard_balance::{Proposal, RebalanceOptions, Refusal, StatChange, rebalance};
use tiltyard_files::Diagnostic;
use tiltyard_util::progress::Progress;

use super::analysis::{Analysis, Review};
use crate::game::kit::derived::{Derived, Run};

/// `Ok(None)` if the work was cancelled.
type PreviewResult = Result<Option<Preview>, Refusal>;

pub struct Suggestion {
    /// The analysis of the roster that this suggestion was made for.
    pub today: Arc<Analysis>,
    options: RebalanceOptions,
    pub changes: Vec<StatChange>,
    pub ticked: Vec<bool>,
    pub preview: Preview,
    /// Keyed by `ticked`.
    refreshing: Derived<Vec<bool>, PreviewResult>,
}

/// The roster as it would be with some changes.
pub struct Preview {
    pub review: Review,
    pub summary: Vec<String>,
    pub passes: bool,
    pub across_groups: Option<Passage>,
}

impl Suggestion {
    /// Searches for changes and previews them. `Ok(None)` if cancelled.
    pub fn search(
        today: Arc<Analysis>,
        options: RebalanceOptions,
        progress: &Progress,
    ) -> Result<Option<Self>, Refusal> {
        let search = || rebalance(&today.roster.warriors, &today.standings, &options, progress);
        // Use a separate thread pool, or a frame that ranks the roster would wait behind the search.
        let found = match rayon::ThreadPoolBuilder::new().build() {
            Ok(pool) => pool.install(search),
            Err(_) => search(),
        };
        let Some(proposal) = found? else {
            return Ok(None);
        };
        let changes = proposal.changes.clone();
        let preview = Preview::new(&today, proposal, changes.len(), &options, progress);
        Ok(preview.map(|preview| Self {
            today,
            options,
            ticked: vec![true; changes.len()],
            refreshing: Derived::known_for(vec![true; changes.len()]),
            changes,
            preview,
        }))
    }

    pub fn ticked_changes(&self) -> Vec<StatChange> {
        let changes = self.changes.iter().zip(&self.ticked);
        changes
            .filter(|(_, is_ticked)| **is_ticked)
            .map(|(change, _)| change.clone())
            .collect()
    }

    /// Call it each frame. Returns a new preview after the ticked changes have changed.
    pub fn follow_ticks(&mut self) -> Option<Result<PreviewResult, Diagnostic>> {
        let changes = self.ticked_changes();
        let run = Run::Latest.unless_quick(self.today.is_quick());
        let prepare = || {
            let today = Arc::clone(&self.today);
            let options = self.options.clone();
            let proposed = self.changes.len();
            move |progress: &Progress| {
                let proposal =
                    Proposal::new(&today.roster.warriors, &today.standings, changes, progress);
                let proposal = proposal.map_err(Refusal::Rules)?;
                Ok(proposal.and_then(|proposal| {
                    Preview::new(&today, proposal, proposed, &options, progress)
                }))
            }
        };
        self.refreshing.update(self.ticked.clone(), run, prepare)
    }
}

impl Preview {
    /// `proposed` is how many changes the search made, of which `proposal` may have only some.
    fn new(
        today: &Analysis,
        proposal: Proposal,
        proposed: usize,
        options: &RebalanceOptions,
        progress: &Progress,
    ) -> Option<Self> {
        let passes = proposal.passes();
        let summary = if proposal.changes.len() == proposed {
            proposal.summary(&today.roster.warriors, &today.standings, options)
        } else {
            let lead = vec![format!("Ticked: {}.", proposal.extent())];
            [lead, proposal.shortfalls()].concat()
        };
        let roster = today.roster.with_warriors(proposal.warriors);
        let analysis = Arc::new(Analysis::new(roster, proposal.after));
        let known = Arc::new((today.roster.revision, today.standings.clone()));
        let review = Review::new(analysis, &today.roster, Some(known), options, progress)?;
        let across_groups = review.notes.across_groups(&review.analysis.roster.warriors);
        Some(Self {
            across_groups: if today.standings.groups.len() > 1 {
                across_groups
            } else {
                None
            },
            review,
            summary,
            passes,
        })
    }
}
