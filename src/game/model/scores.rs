//! Keeps the standings in step with the roster, and with them the active rules.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use tiltyard_balance::{Standings, Version};
use tiltyard_combat::{Band, FormulaKind, RuleError, Rules};
use tiltyard_roster::{Draft, Snapshot, WarriorId};
use tiltyard_util::progress::Progress;

use super::active_rules::ActiveRules;
use super::roster_document::{OpenRoster, RosterDocument};
use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::documents::{Content, Opened};
use crate::game::kit::notices::Notices;
use crate::game::kit::schedule::Step;

/// Up to this many warriors are ranked within the frame, so that scores follow a slider.
pub const RANKED_AT_ONCE: usize = 2_000;
/// Replaces `RANKED_AT_ONCE` when the goals use margins or fight lengths, which are slower to compute.
const CLOSELY_RANKED_AT_ONCE: usize = 300;

/// Where duels go by their odds, the time depends on much besides the count. Such a roster is ranked within the frame
/// while the last ranking took no longer than this.
const LONGEST_IN_FRAME: Duration = Duration::from_millis(20);

pub struct Ranked {
    /// The roster that was ranked, with the rules and goals actually used.
    pub roster: Snapshot,
    pub standings: Standings,
}

impl Ranked {
    pub fn version(&self) -> Version<'_> {
        Version {
            warriors: &self.roster.warriors,
            standings: &self.standings,
        }
    }
}

struct Ranking {
    /// `None` if the fallback rules failed too.
    ranked: Option<Ranked>,
    /// Why the roster's own rules or ladder cannot be evaluated.
    error: Option<RuleError>,
    took: Duration,
}

#[derive(Resource, Default)]
pub struct Scores {
    /// The latest standings. They may lag behind the edits in a large roster, or while the rules fail.
    pub latest: Option<Arc<Ranked>>,
    /// Keyed by the roster's revision.
    ranking: Derived<u64, Option<Ranking>>,
    /// How long the last ranking took.
    took: Duration,
}

impl Scores {
    pub fn is_ranking(&self) -> bool {
        self.ranking.is_working()
    }

    /// How much of a ranking on another thread is done, from 0 to 1.
    pub fn fraction(&self) -> Option<f32> {
        self.ranking.fraction()
    }

    /// Stops ranking the roster until its next edit.
    pub fn stop(&mut self, draft: &Draft) {
        self.ranking = Derived::known_for(draft.revision());
    }

    pub fn resume(&mut self) {
        self.ranking = Derived::default();
    }

    fn can_rank_in_frame(&self, draft: &Draft) -> bool {
        let warriors = draft.warriors();
        let at_once = if draft.goals().look_past_wins() {
            CLOSELY_RANKED_AT_ONCE
        } else {
            RANKED_AT_ONCE
        };
        if warriors.len() > at_once {
            return false;
        }
        let is_like_the_last = |ranked: &Arc<Ranked>| {
            ranked.roster.rules == *draft.rules()
                && ranked.roster.warriors.len() + 1 >= warriors.len()
        };
        let was_quick =
            self.latest.as_ref().is_some_and(is_like_the_last) && self.took <= LONGEST_IN_FRAME;
        was_quick
            || warriors
                .iter()
                .all(|warrior| draft.rules().is_fixed_for(warrior))
    }

    pub fn score(&self, id: WarriorId, draft: &Draft) -> Option<f64> {
        let (ranked, place) = self.place(id, draft)?;
        ranked.standings.score(place)
    }

    /// The scores that a warrior should have, if it has a band.
    pub fn band(&self, id: WarriorId, draft: &Draft) -> Option<Band> {
        let (ranked, place) = self.place(id, draft)?;
        ranked.standings.band(&ranked.roster.warriors, place)
    }

    /// Percentage points by which a score is above (+) or below (-) its target band. `None` if it is inside.
    pub fn excess(&self, id: WarriorId, draft: &Draft) -> Option<f64> {
        let (ranked, place) = self.place(id, draft)?;
        ranked.standings.excess(&ranked.roster.warriors, place)
    }

    fn place(&self, id: WarriorId, draft: &Draft) -> Option<(&Ranked, usize)> {
        let ranked = self.latest.as_deref()?;
        let place = draft.place(id)?;
        (ranked.roster.ids.get(place) == Some(&id)).then_some((ranked, place))
    }

    fn take_in(&mut self, ranking: Option<Ranking>, active: &mut ActiveRules) {
        let Some(Ranking {
            ranked,
            error,
            took,
        }) = ranking
        else {
            return;
        };
        self.took = took;
        active.error = error;
        self.latest = ranked.map(Arc::new).or(self.latest.take());
        if let Some(latest) = &self.latest {
            active.rules = latest.roster.rules.clone();
        }
    }
}

pub fn plugin(app: &mut App) {
    let follow = follow_roster.in_set(Step::Model);
    app.init_resource::<Scores>()
        .init_resource::<ActiveRules>()
        .add_systems(PreUpdate, follow);
}

/// Ranks the roster, dropping a failing ladder and replacing failing rules with `last_good`. `None` if cancelled.
fn rank(mut roster: Snapshot, last_good: Rules, progress: &Progress) -> Option<Ranking> {
    let start = Instant::now();
    let mut error = None;
    loop {
        let failure = match Standings::unless_cancelled(
            &roster.warriors,
            &roster.rules,
            &roster.goals,
            progress,
        ) {
            Ok(standings) => {
                let ranked = Some(Ranked {
                    roster,
                    standings: standings?,
                });
                return Some(Ranking {
                    ranked,
                    error,
                    took: start.elapsed(),
                });
            }
            Err(failure) => failure,
        };
        let is_ladders = failure.kind == FormulaKind::Ladder;
        error = error.or(Some(failure));
        if is_ladders {
            roster.goals.ladder = None;
        } else if roster.rules != last_good {
            roster.rules = last_good.clone();
        } else {
            return Some(Ranking {
                ranked: None,
                error,
                took: start.elapsed(),
            });
        }
    }
}

pub fn follow_roster(
    mut scores: ResMut<Scores>,
    mut active: ResMut<ActiveRules>,
    roster_document: Res<RosterDocument>,
    mut opened: MessageReader<Opened>,
    mut notices: ResMut<Notices>,
) {
    if Opened::includes(&mut opened, OpenRoster::KIND) {
        *scores = Scores::default();
        *active = ActiveRules::default();
    }
    let draft = &roster_document.draft;
    let revision = draft.revision();
    let run = Run::Latest
        .unless_quick(scores.ranking.is_for(&revision) || scores.can_rank_in_frame(draft));
    // In a large roster, apply the rules now, so that the duel need not wait for the ranking.
    if run != Run::InFrame
        && !scores.ranking.is_for(&revision)
        && active.error.is_none()
        && draft.rules().check_names(draft.warriors()).is_ok()
    {
        active.rules = draft.rules().clone();
    }
    let Scores {
        ranking, latest, ..
    } = &mut *scores;
    let prepare = || {
        let roster = draft.snapshot();
        let last_good = latest.as_ref().map(|ranked| ranked.roster.rules.clone());
        move |progress: &Progress| rank(roster, last_good.unwrap_or_default(), progress)
    };
    match ranking.update(revision, run, prepare) {
        Some(Ok(ranking)) => scores.take_in(ranking, &mut active),
        Some(Err(error)) => notices.fail("The roster was not ranked", error),
        None => {}
    }
}
