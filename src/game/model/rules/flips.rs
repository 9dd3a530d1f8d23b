//! Counts the matchups whose result the active rules change.

use bevy::prelude::*;
use tiltyard_balance::Group;
use tiltyard_combat::Rules;
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{counted, grouped};

use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::notices::Notices;
use crate::game::kit::screen::Drawer;
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::scores::{Ranked, Scores};

#[derive(Resource, Default)]
pub struct Flips {
    /// The summary to show. `None` if the rules are the default and unchanged.
    pub sentence: Option<String>,
    /// Keyed by the roster's revision.
    counting: Derived<u64, Option<String>>,
}

pub fn follow_scores(
    mut flips: ResMut<Flips>,
    scores: Res<Scores>,
    roster_document: Res<RosterDocument>,
    drawer: Res<Drawer>,
    mut notices: ResMut<Notices>,
) {
    let ranked = match &scores.latest {
        Some(ranked) if drawer.is_open => ranked,
        _ => {
            *flips = Flips::default();
            return;
        }
    };
    let prepare = || {
        let ranked = ranked.clone();
        let saved = roster_document.draft.base().rules();
        move |progress: &Progress| describe(&ranked, saved, progress)
    };
    match flips
        .counting
        .update(ranked.roster.revision, Run::Latest, prepare)
    {
        Some(Ok(sentence)) => flips.sentence = sentence,
        Some(Err(error)) => notices.fail("The matchups were not compared", error),
        None => {}
    }
}

/// Compares the active rules with the `saved` ones, or with the default if nothing has changed since the save.
fn describe(ranked: &Ranked, saved: Rules, progress: &Progress) -> Option<String> {
    let roster = &ranked.roster;
    let (old, lead) = if saved != roster.rules && saved.check_names(&roster.warriors).is_ok() {
        (saved, "This change flips")
    } else if !roster.rules.is_default() {
        (Rules::default(), "Against plain subtraction, this flips")
    } else {
        return None;
    };
    let flipped = tiltyard_balance::Flips::of_rules(ranked.version(), &old, progress).count;
    let pairs = ranked.standings.groups.iter().map(Group::pairs).sum();
    Some(format!(
        "{lead} {} of {}.",
        grouped(flipped),
        counted(pairs, "matchup")
    ))
}
