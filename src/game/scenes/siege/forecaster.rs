//! Keeps the forecast in step with the siege, the roster and the rules.

use std::sync::Arc;

use bevy::prelude::*;
use tiltyard_combat::Rules;
use tiltyard_util::progress::Progress;

use super::foot::SiegeEditor;
use super::forecast::{Forecast, Inputs};
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::notices::Notices;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::roster_document::RosterDocument;

/// Up to this many monsters and warriors are forecast within the frame, so that the numbers keep up with a slider.
const MOST_AT_ONCE: usize = 2_000;

#[derive(Resource, Default)]
pub struct Forecaster(Derived<ForecastKey, Forecast>);

/// All that a forecast depends on.
#[derive(PartialEq)]
struct ForecastKey {
    siege_revision: u64,
    roster_revision: u64,
    rules: Rules,
    is_gauntlet: bool,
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
    if forecaster.0.is_for(&key) && !forecaster.0.is_working() {
        return;
    }
    let first_rows = draft.outline().rows.iter().take(MOST_AT_ONCE + 1);
    let monsters: usize = first_rows.map(|row| row.count as usize).sum();
    let run = Run::Each.unless_quick(monsters.max(roster.len()) <= MOST_AT_ONCE);
    let prepare = || {
        let inputs = Inputs {
            file: Arc::clone(draft.file()),
            outline: draft.outline().clone(),
            roster: Arc::clone(roster),
            rules: active.rules.clone(),
            is_gauntlet: siege_editor.is_gauntlet,
        };
        let previous = siege_scene.forecast.clone();
        move |_: &Progress| Forecast::new(inputs, previous.as_deref())
    };
    match forecaster.0.update(key, run, prepare) {
        Some(Ok(forecast)) => take_in(forecast, &mut siege_scene, &siege_editor),
        Some(Err(error)) => notices.fail("The siege was not worked out", error),
        None => {}
    }
}

/// Stores a new forecast. If the fight changed, it restarts at the edited row, or else from the beginning.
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
