//! Keeps the forecast in step with the siege, the roster and the rules.

use std::sync::Arc;

use bevy::prelude::*;

use super::foot::SiegeEditor;
use super::forecast::{Forecast, Inputs};
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::roster_document::RosterDocument;

/// Up to this many monsters and warriors are worked out within the frame, so that the figures follow a slider.
const MOST_AT_ONCE: usize = 2_000;

#[derive(Resource, Default)]
pub struct Forecaster {
    /// With the siege's revision.
    asked: Option<(u64, Inputs)>,
    /// One at a time. What changes meanwhile waits for the next.
    working: Option<Job<Forecast>>,
}

pub fn follow(
    mut forecaster: ResMut<Forecaster>,
    mut siege_scene: ResMut<SiegeScene>,
    mut siege_editor: ResMut<SiegeEditor>,
    siege_document: Res<SiegeDocument>,
    roster_document: Res<RosterDocument>,
    active: Res<ActiveRules>,
    mut notices: ResMut<Notices>,
) {
    if std::mem::take(&mut siege_editor.has_new_siege) {
        *forecaster = Forecaster::default();
        siege_scene.forecast = None;
    }
    match Job::collect(&mut forecaster.working) {
        Some(Ok(forecast)) => take_in(forecast, &mut siege_scene, &siege_editor),
        Some(Err(error)) => notices.fail("The siege was not worked out", error),
        None => {}
    }
    let Some(draft) = siege_document
        .draft
        .as_ref()
        .filter(|_| forecaster.working.is_none())
    else {
        return;
    };
    let roster = roster_document.draft.warriors();
    let is_current = |(revision, asked): &(u64, Inputs)| {
        *revision == draft.revision()
            && Arc::ptr_eq(&asked.roster, roster)
            && asked.rules == active.rules
            && asked.is_gauntlet == siege_editor.is_gauntlet
    };
    if forecaster.asked.as_ref().is_some_and(is_current) {
        return;
    }
    let inputs = Inputs {
        file: Arc::clone(draft.file()),
        outline: draft.outline().clone(),
        roster: Arc::clone(roster),
        rules: active.rules.clone(),
        is_gauntlet: siege_editor.is_gauntlet,
    };
    forecaster.asked = Some((draft.revision(), inputs.clone()));
    let previous = siege_scene.forecast.clone();
    let mut counts = draft
        .outline()
        .rows
        .iter()
        .take(MOST_AT_ONCE + 1)
        .map(|row| row.count as usize);
    let size = counts.try_fold(0, |size, count| {
        Some(size + count).filter(|&size| size <= MOST_AT_ONCE)
    });
    if size.is_some() && roster.len() <= MOST_AT_ONCE {
        take_in(
            Forecast::new(inputs, previous.as_deref()),
            &mut siege_scene,
            &siege_editor,
        );
    } else {
        forecaster.working = Some(Job::start(move |_| {
            Forecast::new(inputs, previous.as_deref())
        }));
    }
}

/// A fight that has changed starts again: at the row that is being edited, if one is.
fn take_in(forecast: Forecast, siege_scene: &mut SiegeScene, siege_editor: &SiegeEditor) {
    if !forecast.is_same_fight {
        let edited = siege_editor
            .edited_row()
            .filter(|&row| row < forecast.rows());
        siege_scene.playback.length = forecast.length();
        siege_scene
            .playback
            .seek(edited.map_or(0, |row| forecast.start_of(forecast.monsters_of(row).start)));
    }
    siege_scene.forecast = Some(Arc::new(forecast));
}
