//! Keeps the matrix and the findings in step with the standings, and runs the search.

use std::sync::Arc;

use bevy::prelude::*;
use tiltyard_balance::{RebalanceOptions, Refusal};
use tiltyard_combat::{Locks, Name};
use tiltyard_roster::siege::Encounters;
use tiltyard_roster::{Roster, Snapshot};
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::capitalised;

use super::analysis::{Analysis, REVIEWED_AT_ONCE, Review};
use super::comparing::Comparing;
use super::suggestion::Suggestion;
use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::settings::Settings;
use crate::game::kit::wake::wake;
use crate::game::kit::watcher::Watcher;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::rules::SpeedHint;
use crate::game::model::scores::Scores;

#[derive(Resource, Default)]
pub struct Lab {
    /// The search options. Their `group` is set for each search, since an edit may change its index.
    pub options: RebalanceOptions,
    pub groups_to_change: GroupChoice,
    pub analysis: Option<Arc<Analysis>>,
    pub review: Option<Review>,
    pub suggestion: Option<Suggestion>,
    pub refusal: Option<String>,
    reviewing: Derived<Question, Option<Review>>,
    pub searching: Option<Job<Result<Option<Suggestion>, Refusal>>>,
    /// Whether the standings are behind the roster, since ranking it is under way or was stopped.
    awaits_scores: bool,
    /// Whether the results use fallbacks, because the roster's rules or ladder are invalid.
    pub is_makeshift: bool,
    /// Why the verdict may be wrong for the real game: a goal that could not be read, or an ignored speed field.
    pub doubts: Vec<String>,
    /// The project's sieges, as they are on disk.
    encounters: Encounters,
    /// How many times they have changed.
    siege_edition: u64,
    sieges_watcher: Option<Watcher>,
    /// Keyed by the saved roster, and by how many times the sieges' files have changed.
    reading_sieges: Derived<(usize, u64), Encounters>,
    file_changes: u64,
}

/// The warriors that a search may change.
#[derive(Clone, Default, PartialEq)]
pub enum GroupChoice {
    #[default]
    Every,
    /// One group, by its name. The ungrouped warriors have none.
    Only(Option<Name>),
}

/// All that a review depends on.
#[derive(Clone, Copy, PartialEq)]
struct Question {
    revision: u64,
    baseline: u64,
    max_change: u32,
    locked: Locks,
    siege_edition: u64,
}

impl Lab {
    /// The analysis to show: the suggestion's preview if there is one, else the current roster's.
    pub fn shown(&self) -> Option<&Analysis> {
        let previewed = self
            .suggestion
            .as_ref()
            .map(|suggestion| &*suggestion.preview.review.analysis);
        previewed.or(self.analysis.as_deref())
    }

    /// The review of the preview while there is one, else that of the roster as it is.
    pub fn shown_review(&self) -> Option<&Review> {
        let previewed = self
            .suggestion
            .as_ref()
            .map(|suggestion| &suggestion.preview.review);
        previewed.or(self.review.as_ref())
    }

    /// A large roster is reviewed only after a frame without an edit, which leaves the processor to a slider.
    fn update_review(&mut self, baseline: &Snapshot, is_moving: bool, notices: &mut Notices) {
        let Some(analysis) = &self.analysis else {
            return;
        };
        let is_quick = analysis.is_quick()
            && self.encounters.sieges.is_empty()
            && baseline.warriors.len() <= REVIEWED_AT_ONCE;
        if is_moving && !is_quick {
            return wake();
        }
        let question = Question {
            revision: analysis.roster.revision,
            baseline: baseline.revision,
            max_change: self.options.max_change,
            locked: self.options.locked,
            siege_edition: self.siege_edition,
        };
        let prepare = || {
            let analysis = Arc::clone(analysis);
            let known = self
                .review
                .as_ref()
                .map(|review| Arc::clone(&review.baseline));
            let baseline = baseline.clone();
            let limits = self.options.clone();
            let sieges = self.encounters.sieges.clone();
            move |progress: &Progress| {
                // A search reports a rule that fails only in a siege.
                let analysis = Arc::clone(&analysis)
                    .with_sieges(&sieges, progress)
                    .unwrap_or(Some(analysis))?;
                Review::new(analysis, &baseline, known, &limits, progress)
            }
        };
        match self
            .reviewing
            .update(question, Run::Each.unless_quick(is_quick), prepare)
        {
            Some(Ok(review)) => self.review = review,
            Some(Err(error)) => notices.fail("The roster was not reviewed", error),
            None => {}
        }
    }

    /// Reads the project's sieges again when their files or the saved roster have changed.
    fn follow_sieges(&mut self, roster: &Arc<Roster>) {
        let watcher = self
            .sieges_watcher
            .get_or_insert_with(|| Watcher::new(Vec::new()));
        self.file_changes += u64::from(watcher.changed());
        let key = (Arc::as_ptr(roster).addr(), self.file_changes);
        let prepare = || {
            watcher.follow(roster.siege_places());
            let roster = Arc::clone(roster);
            move |_: &Progress| roster.encounters()
        };
        if let Some(Ok(encounters)) = self.reading_sieges.update(
            key,
            Run::Latest.unless_quick(roster.inputs.project.is_none()),
            prepare,
        ) {
            self.siege_edition += u64::from(encounters.sieges != self.encounters.sieges);
            self.encounters = encounters;
        }
    }

    pub fn is_behind(&self) -> bool {
        self.awaits_scores
    }

    /// Whether the review is of the roster at this revision, and against this baseline.
    pub fn has_reviewed(&self, revision: u64, baseline: &Snapshot) -> bool {
        let is_current = |review: &Review| {
            review.analysis.roster.revision == revision && review.baseline.0 == baseline.revision
        };
        self.review.as_ref().is_some_and(is_current)
    }

    /// The index of the group that the search is limited to, if any.
    pub fn chosen_group(&self) -> Option<usize> {
        let GroupChoice::Only(name) = &self.groups_to_change else {
            return None;
        };
        let groups = &self.analysis.as_ref()?.standings.groups;
        groups.iter().position(|group| group.name == *name)
    }

    /// Starts a search for changes that balance the current roster.
    pub fn search(&mut self) {
        let Some(today) = self.analysis.clone() else {
            return;
        };
        let options = RebalanceOptions {
            group: self.chosen_group(),
            ..self.options.clone()
        };
        self.discard();
        let sieges = self.encounters.sieges.clone();
        self.searching = Some(Job::start(move |progress| {
            match today
                .with_sieges(&sieges, progress)
                .map_err(Refusal::Rules)?
            {
                Some(today) => Suggestion::search(today, options, progress),
                None => Ok(None),
            }
        }));
    }

    pub fn discard(&mut self) {
        self.searching = None;
        self.suggestion = None;
        self.refusal = None;
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some(match refusal {
            Refusal::Oversize(error) => format!("{}.", capitalised(&error.to_string())),
            Refusal::Rules(error) => format!("The rules cannot be followed: {}.", error.cause),
        });
    }
}

pub fn follow_roster(
    mut lab: ResMut<Lab>,
    roster_document: Res<RosterDocument>,
    scores: Res<Scores>,
    active: Res<ActiveRules>,
    comparing: Res<Comparing>,
    (speed, settings): (Res<SpeedHint>, Res<Settings>),
    mut notices: ResMut<Notices>,
) {
    let roster = roster_document.draft.base();
    lab.follow_sieges(roster);
    lab.doubts = [roster.doubts.causes(), lab.encounters.doubts.causes()].concat();
    if let Some(ignored) = speed.unanswered(roster, &settings) {
        lab.doubts.push(format!("the rules ignore {}", ignored.key));
    }
    let is_stopped = active.error.is_none()
        && scores
            .latest
            .as_ref()
            .is_none_or(|ranked| ranked.roster.revision != roster_document.draft.revision());
    lab.awaits_scores = scores.is_ranking() || is_stopped;
    lab.is_makeshift = active.error.is_some();
    let Some(ranked) = scores.latest.clone() else {
        lab.discard();
        lab.analysis = None;
        lab.review = None;
        lab.reviewing = Derived::default();
        return;
    };
    let analysed = lab
        .analysis
        .as_ref()
        .map(|analysis| analysis.roster.revision);
    let is_moving = analysed != Some(ranked.roster.revision);
    if is_moving {
        // A suggestion holds only for the roster that it was made from.
        let is_same = |analysis: &Arc<Analysis>| analysis.roster.says_the_same(&ranked.roster);
        if !lab.analysis.as_ref().is_some_and(is_same) {
            lab.discard();
        }
        lab.analysis = Some(Arc::new(Analysis::new(
            ranked.roster.clone(),
            ranked.standings.clone(),
        )));
    }
    lab.update_review(
        comparing.baseline(&roster_document),
        is_moving,
        &mut notices,
    );
}

pub fn collect_jobs(mut lab: ResMut<Lab>, mut notices: ResMut<Notices>) {
    match Job::collect(&mut lab.searching) {
        Some(Ok(Ok(suggestion))) => lab.suggestion = suggestion,
        Some(Ok(Err(refusal))) => lab.refuse(refusal),
        Some(Err(error)) => notices.fail("The search stopped", error),
        None => {}
    }
    let Some(suggestion) = &mut lab.suggestion else {
        return;
    };
    match suggestion.follow_ticks() {
        Some(Ok(Ok(Some(preview)))) => suggestion.preview = preview,
        Some(Ok(Err(refusal))) => lab.refuse(refusal),
        Some(Err(error)) => notices.fail("The preview was not made", error),
        Some(Ok(Ok(None))) | None => {}
    }
}
