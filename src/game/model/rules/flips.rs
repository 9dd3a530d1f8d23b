//! Counts the matchups that the rules in play turn.

use bevy::prelude::*;
use tiltyard_balance::Group;
use tiltyard_combat::Rules;
use tiltyard_util::wording::{counted, grouped};

use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::screen::Drawer;
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::scores::Scores;

#[derive(Resource, Default)]
pub struct Flips {
    /// `None` under the default rule, with nothing changed.
    pub sentence: Option<String>,
    counting: Option<Job<String>>,
    asked: Option<u64>,
}

/// Against the saved rules, or if nothing has changed since, against the default.
pub fn follow_scores(
    mut flips: ResMut<Flips>,
    scores: Res<Scores>,
    roster_document: Res<RosterDocument>,
    drawer: Res<Drawer>,
    mut notices: ResMut<Notices>,
) {
    match Job::collect(&mut flips.counting) {
        Some(Ok(sentence)) => flips.sentence = Some(sentence),
        Some(Err(error)) => notices.fail("The matchups were not compared", error),
        None => {}
    }
    let Some(ranked) = scores.latest.clone().filter(|_| drawer.is_open) else {
        *flips = Flips::default();
        return;
    };
    if flips.asked == Some(ranked.roster.revision) {
        return;
    }
    flips.asked = Some(ranked.roster.revision);
    let saved = roster_document.draft.base().rules();
    let (old, lead) =
        if saved != ranked.roster.rules && saved.check_names(&ranked.roster.warriors).is_ok() {
            (saved, "This change flips")
        } else if !ranked.roster.rules.is_default() {
            (Rules::default(), "Against plain subtraction, this flips")
        } else {
            flips.sentence = None;
            flips.counting = None;
            return;
        };
    flips.counting = Some(Job::start(move |progress| {
        let flipped = tiltyard_balance::Flips::of_rules(ranked.version(), &old, progress).count;
        let pairs = ranked.standings.groups.iter().map(Group::pairs).sum();
        format!(
            "{lead} {} of {}.",
            grouped(flipped),
            counted(pairs, "matchup")
        )
    }));
}
