//! Puts two warriors into the fight, seeks in it, and follows how it goes.

use std::sync::Arc;

use bevy::prelude::*;
use tiltyard_combat::{Fight, Odds, Outcome, Rules, Setup, Side, Thousandths, Warrior};
use tiltyard_roster::WarriorId;

use crate::game::fight::{CurrentFight, FighterBundle, Health, Team};
use crate::game::kit::blows::Jumped;
use crate::game::kit::playback::{Playback, PlayedScene};
use crate::game::kit::screen::Screen;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

#[derive(Resource, Default)]
pub struct DuelScene {
    /// The two warriors. `None` while there is nobody to fight.
    pub warriors: Option<[Warrior; 2]>,
    /// The warriors' roster ids. `None` for one that is not in the roster.
    pub members: [Option<WarriorId>; 2],
    pub rules: Rules,
    /// Picks the rolls of the fight on the stage.
    pub seed: u64,
    /// What the panels show in advance. `None` if the rules fail for this pair.
    pub forecast: Option<DuelForecast>,
    pub outcome: Option<Outcome>,
    pub playback: Playback,
}

#[derive(Clone)]
pub struct DuelForecast {
    pub setup: Arc<Setup>,
    pub odds: Odds,
    /// Both healths at the start of the fight on the stage, and after each of its seconds.
    pub healths: Arc<[[Thousandths; 2]]>,
}

/// Plays a duel, and returns both healths at its start and after each of its seconds.
pub fn healths_by_second(setup: &Setup, seed: u64) -> Vec<[Thousandths; 2]> {
    let mut fight = Fight::new(setup, seed);
    let mut healths = vec![[fight.health(0), fight.health(1)]];
    while fight.outcome().is_none() {
        fight.step(&mut |_| ());
        healths.push([fight.health(0), fight.health(1)]);
    }
    healths
}

impl DuelForecast {
    fn new([first, second]: [&Warrior; 2], rules: &Rules, seed: u64) -> Option<Self> {
        let setup = Setup::duel(rules, first, second).ok()?;
        Some(Self {
            odds: rules.odds(first, second).ok()?,
            healths: healths_by_second(&setup, seed).into(),
            setup: Arc::new(setup),
        })
    }

    /// The length of the fight on the stage.
    pub fn seconds(&self) -> u32 {
        self.healths.len() as u32 - 1
    }
}

impl DuelScene {
    /// Sets the warriors and rules, and restarts the fight if either has changed.
    pub fn line_up(
        &mut self,
        pair: Option<[&Warrior; 2]>,
        members: [Option<WarriorId>; 2],
        rules: &Rules,
    ) {
        self.members = members;
        if pair != self.warriors.as_ref().map(<[Warrior; 2]>::each_ref) || *rules != self.rules {
            self.warriors = pair.map(|pair| pair.map(Warrior::clone));
            self.rules = rules.clone();
            self.forecast = pair.and_then(|pair| DuelForecast::new(pair, rules, self.seed));
            self.playback.seek(0);
        }
    }

    /// Starts the same duel again, with the rolls of `seed`.
    pub fn roll(&mut self, seed: u64) {
        self.seed = seed;
        if let Some(forecast) = &mut self.forecast {
            forecast.healths = healths_by_second(&forecast.setup, seed).into();
        }
        self.playback.restart();
    }

    pub fn has_chance(&self) -> bool {
        self.forecast
            .as_ref()
            .is_some_and(|forecast| forecast.setup.has_chance())
    }
}

impl PlayedScene for DuelScene {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// Replays the fight to where it was left, since leaving the screen despawned the fighters.
pub fn resume(mut scene: ResMut<DuelScene>) {
    scene.playback.resume();
}

pub fn follow_lineup(
    mut fight: ResMut<DuelScene>,
    lineup: Res<Lineup>,
    roster_document: Res<RosterDocument>,
    active: Res<ActiveRules>,
) {
    let members = Side::BOTH.map(|side| lineup.member(side));
    fight.line_up(lineup.pair(&roster_document.draft), members, &active.rules);
}

/// If a seek is pending, respawns the fighters and has the fight replayed to that second.
pub fn seek(
    mut scene: ResMut<DuelScene>,
    mut fight: ResMut<CurrentFight>,
    fighters: Query<Entity, With<Team>>,
    screen: Res<State<Screen>>,
    mut clock: ResMut<Time<Fixed>>,
    mut jumps: MessageWriter<Jumped>,
    mut commands: Commands,
) {
    let scene = &mut *scene;
    let Some(pair) = &scene.warriors else {
        *fight = CurrentFight::default();
        scene.outcome = None;
        scene.playback.is_over = true;
        return;
    };
    let Some(second) = scene.playback.take_seek(&mut clock) else {
        return;
    };
    for fighter in &fighters {
        commands.entity(fighter).despawn();
    }
    let spawn = |side: Side| {
        commands
            .spawn((
                FighterBundle::new(side, pair[side].clone()),
                DespawnOnExit(*screen.get()),
            ))
            .id()
    };
    *fight = CurrentFight::new(
        scene.rules.clone(),
        scene.seed,
        Side::BOTH.map(spawn).into(),
    );
    scene.outcome = None;
    scene.playback.is_over = scene.forecast.is_none();
    match &scene.forecast {
        Some(forecast) => scene.playback.length = forecast.seconds().into(),
        None => fight.seconds_per_tick = 0,
    }
    scene.playback.replay(0, second);
    jumps.write(Jumped);
}

/// Copies the fight's progress and outcome into the scene after each tick.
pub fn follow_fight(mut scene: ResMut<DuelScene>, fight: Res<CurrentFight>) {
    scene.outcome = fight.outcome;
    let playback = &mut scene.playback;
    playback.position = fight.second.into();
    playback.length = playback.length.max(playback.position);
    playback.is_over = fight.outcome.is_some();
}

pub fn healths(fighters: &Query<(&Team, &Health)>) -> [Thousandths; 2] {
    let mut healths = [Thousandths::ZERO; 2];
    for (&Team(side), health) in fighters {
        healths[side] = health.0;
    }
    healths
}
