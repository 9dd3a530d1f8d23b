//! Keeps the forecast in step with the siege, the roster and the rules.

use std::sync::Arc;

use bevy::prelude::*;
use tiltyard_util::progress::Progress;

use super::foot::SiegeEditor;
use super::forecast::{Forecast, ForecastKey, Inputs};
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::notices::Notices;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::roster_document::RosterDocument;

/// Up to this many monsters and warriors are forecast within the frame, so that the numbers keep up with a slider.
const MOST_AT_ONCE: usize = 2_000;

/// The same for the monsters of a gauntlet, where every second is played.
const MOST_FOUGHT_AT_ONCE: usize = 300;

/// The work is keyed by the forecast's inputs and its seed.
#[derive(Resource, Default)]
pub struct Forecaster(Derived<(ForecastKey, u64), Forecast>);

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
    let Some(draft) = &siege_document.draft else {
        return;
    };
    let roster = roster_document.draft.warriors();
    let key = ForecastKey {
        siege_revision: draft.revision(),
        roster_revision: roster_document.draft.revision(),
        rules: active.rules.clone(),
        is_gauntlet: siege_editor.is_gauntlet,
    };
    let seed = siege_editor.seed;
    if forecaster.0.is_for(&(key.clone(), seed)) && !forecaster.0.is_working() {
        return;
    }
    let first_rows = draft.outline().rows.iter().take(MOST_AT_ONCE + 1);
    let monsters: usize = first_rows.map(|row| row.count as usize).sum();
    let most_monsters = if key.is_gauntlet {
        MOST_FOUGHT_AT_ONCE
    } else {
        MOST_AT_ONCE
    };
    let run = Run::Each.unless_quick(monsters <= most_monsters && roster.len() <= MOST_AT_ONCE);
    let prepare = || {
        let inputs = Inputs {
            file: Arc::clone(draft.file()),
            outline: draft.outline().clone(),
            roster: Arc::clone(roster),
            key: key.clone(),
            seed,
        };
        let previous = siege_scene.forecast.clone();
        move |_: &Progress| Forecast::new(inputs, previous.as_deref())
    };
    match forecaster.0.update((key.clone(), seed), run, prepare) {
        Some(Ok(forecast)) => take_in(forecast, &mut siege_scene, &siege_editor),
        Some(Err(error)) => notices.fail("The siege was not worked out", error),
        None => {}
    }
}

/// Stores a new forecast. If the fight changed, it restarts at the edited row, or else from the beginning.
fn take_in(forecast: Forecast, siege_scene: &mut SiegeScene, siege_editor: &SiegeEditor) {
    if !forecast.is_same_fight || siege_scene.playable().is_none() {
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
