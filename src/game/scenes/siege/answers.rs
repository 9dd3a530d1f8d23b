//! How often the party gets through. A quick answer follows each edit, and more runs then sharpen it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;
use tiltyard_balance::siege::{Sampling, Survival, Trial};
use tiltyard_combat::RuleError;
use tiltyard_util::progress::Progress;

use super::forecast::{Forecast, ForecastKey};
use super::siege_scene::SiegeScene;
use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::notices::Notices;

/// The first runs, which take about a millisecond.
const QUICK: Sampling = Sampling {
    runs: 1_000,
    seed: 0,
    most_work: 100_000,
};
/// The runs at each level.
const RUNS_A_LEVEL: u32 = 4_000;

/// What is worked out after the quick answer, in order.
#[derive(Clone, Copy, Default, PartialEq)]
enum Pass {
    Levels,
    AllRuns,
    #[default]
    Done,
}

enum Answer {
    Survival(Survival),
    Levels(Vec<(u32, f64)>),
}

/// `Ok(None)` if the work was cancelled.
type Worked = Result<Option<Answer>, RuleError>;

#[derive(Resource, Default)]
pub struct Answers {
    /// While an edit is being worked out, these are still those from before it.
    pub survival: Option<Survival>,
    /// The share of runs that get through at each level. It is empty if the heroes' level changes nothing.
    pub levels: Vec<(u32, f64)>,
    /// Why the runs could not be played, though the one on the stage can.
    pub error: Option<RuleError>,
    quick: Derived<ForecastKey, Worked>,
    pass: Pass,
    later: Derived<Pass, Worked>,
}

impl Answers {
    /// How much of the remaining runs has been played, from 0 to 1.
    pub fn fraction(&self) -> Option<f32> {
        self.quick.fraction().or(self.later.fraction())
    }

    /// Keeps the answer as it is until the next edit.
    pub fn stop(&mut self, forecast: &Forecast) {
        self.quick = Derived::known_for(forecast.inputs.key.clone());
        self.later = Derived::default();
        self.pass = Pass::Done;
    }

    fn take_in(
        &mut self,
        worked: Result<Worked, tiltyard_files::Diagnostic>,
        next: Pass,
        notices: &mut Notices,
    ) {
        self.pass = Pass::Done;
        match worked {
            Ok(Ok(Some(Answer::Survival(survival)))) => self.survival = Some(survival),
            Ok(Ok(Some(Answer::Levels(levels)))) => self.levels = levels,
            Ok(Ok(None)) => return,
            Ok(Err(error)) => {
                (self.survival, self.error) = (None, Some(error));
                return;
            }
            Err(fault) => return notices.fail("The runs were not played", fault),
        }
        self.error = None;
        self.pass = next;
    }
}

fn survival(forecast: &Forecast, sampling: Sampling, progress: &Progress) -> Worked {
    let trial = Trial::new(&forecast.casting.line, &forecast.inputs.key.rules);
    Ok(trial
        .survival(&forecast.casting.party, sampling, progress)?
        .map(Answer::Survival))
}

/// The levels to chart, which reach some way past the party's own.
fn levels_around(level: u32) -> RangeInclusive<u32> {
    level.saturating_sub(9).max(1).min(level)..=(level + 5).max(10)
}

fn levels(forecast: &Forecast, progress: &Progress) -> Worked {
    let (party, rules) = (&forecast.casting.party, &forecast.inputs.key.rules);
    if !party.iter().any(|hero| hero.has_levels(rules)) {
        return Ok(Some(Answer::Levels(Vec::new())));
    }
    let sampling = Sampling {
        runs: RUNS_A_LEVEL,
        ..Sampling::default()
    }
    .shared_by(4);
    // A level at which the rules have no answer is no fault of the siege as it is.
    let results = Trial::new(&forecast.casting.line, rules).by_level(
        party,
        levels_around(party[0].level().unwrap_or(1)),
        sampling,
        progress,
    );
    let chances = |results: Vec<(u32, Survival)>| {
        results
            .into_iter()
            .map(|(level, survival)| (level, survival.chance()))
            .collect()
    };
    Ok(results
        .unwrap_or(Some(Vec::new()))
        .map(chances)
        .map(Answer::Levels))
}

pub fn follow(
    mut answers: ResMut<Answers>,
    siege_scene: Res<SiegeScene>,
    mut notices: ResMut<Notices>,
) {
    let Some(forecast) = siege_scene
        .playable()
        .filter(|forecast| forecast.course.is_some())
    else {
        *answers = Answers::default();
        return;
    };
    let key = &forecast.inputs.key;
    if !answers.quick.is_for(key) {
        answers.later = Derived::default();
        answers.pass = Pass::Done;
    }
    let prepare = || {
        let forecast = Arc::clone(forecast);
        move |progress: &Progress| survival(&forecast, QUICK, progress)
    };
    if let Some(worked) = answers.quick.update(key.clone(), Run::Each, prepare) {
        answers.take_in(worked, Pass::Levels, &mut notices);
    }
    let pass = answers.pass;
    if pass == Pass::Done || !answers.quick.is_for(key) {
        return;
    }
    let prepare = || {
        let forecast = Arc::clone(forecast);
        move |progress: &Progress| match pass {
            Pass::Levels => levels(&forecast, progress),
            _ => survival(&forecast, Sampling::default(), progress),
        }
    };
    if let Some(worked) = answers.later.update(pass, Run::Latest, prepare) {
        answers.take_in(
            worked,
            if pass == Pass::Levels {
                Pass::AllRuns
            } else {
                Pass::Done
            },
            &mut notices,
        );
        crate::game::kit::wake::wake();
    }
}
