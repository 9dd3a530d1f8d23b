//! Keeps the forecast in step with the siege, the roster and the rules.

use std::sync::Arc;

use bevy::prelude::*;

use super::assault::Assault;
use super::foot::Bench;
use super::forecast::{Forecast, Inputs};
use super::plan::Plan;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::model::scores::Scores;
use crate::game::model::workshop::Workshop;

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
    mut assault: ResMut<Assault>,
    mut bench: ResMut<Bench>,
    plan: Res<Plan>,
    workshop: Res<Workshop>,
    scores: Res<Scores>,
    mut notices: ResMut<Notices>,
) {
    if std::mem::take(&mut bench.has_new_siege) {
        *forecaster = Forecaster::default();
        assault.forecast = None;
    }
    match Job::collect(&mut forecaster.working) {
        Some(Ok(forecast)) => take_in(forecast, &mut assault, &bench),
        Some(Err(error)) => notices.fail("The siege was not worked out", error),
        None => {}
    }
    let Some(draft) = plan.draft.as_ref().filter(|_| forecaster.working.is_none()) else {
        return;
    };
    let roster = workshop.draft.warriors();
    let is_current = |(revision, asked): &(u64, Inputs)| {
        *revision == draft.revision()
            && Arc::ptr_eq(&asked.roster, roster)
            && asked.rules == scores.rules
            && asked.is_gauntlet == bench.is_gauntlet
    };
    if forecaster.asked.as_ref().is_some_and(is_current) {
        return;
    }
    let inputs = Inputs {
        file: Arc::clone(draft.file()),
        outline: draft.outline().clone(),
        roster: Arc::clone(roster),
        rules: scores.rules.clone(),
        is_gauntlet: bench.is_gauntlet,
    };
    forecaster.asked = Some((draft.revision(), inputs.clone()));
    let previous = assault.forecast.clone();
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
            &mut assault,
            &bench,
        );
    } else {
        forecaster.working = Some(Job::start(move |_| {
            Forecast::new(inputs, previous.as_deref())
        }));
    }
}

/// A fight that has changed starts again: at the row that is being edited, if one is.
fn take_in(forecast: Forecast, assault: &mut Assault, bench: &Bench) {
    if !forecast.is_same_fight {
        let edited = bench.edited_row().filter(|&row| row < forecast.rows());
        assault.playback.length = forecast.length();
        assault
            .playback
            .seek(edited.map_or(0, |row| forecast.start_of(forecast.monsters_of(row).start)));
    }
    assault.forecast = Some(Arc::new(forecast));
}
