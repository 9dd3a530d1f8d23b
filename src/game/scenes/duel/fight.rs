//! Puts two warriors into the fight, seeks in it, and follows how it goes.

use bevy::prelude::*;
use tiltyard_combat::{Outcome, Prediction, Rules, Side, Thousandths, Warrior};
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
    /// The computed result that the panels show in advance. `None` if the rules fail for this pair.
    pub prediction: Option<Prediction>,
    pub outcome: Option<Outcome>,
    pub playback: Playback,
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
            self.prediction = pair.and_then(|[first, second]| rules.prediction(first, second).ok());
            self.playback.seek(0);
        }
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
    let (Some(prediction), Some(pair)) = (scene.prediction, &scene.warriors) else {
        fight.is_enabled = false;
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
    for side in Side::BOTH {
        commands.spawn((
            FighterBundle::new(side, pair[side].clone()),
            DespawnOnExit(*screen.get()),
        ));
    }
    *fight = CurrentFight::new(scene.rules.clone());
    scene.outcome = None;
    scene.playback.is_over = false;
    scene.playback.length = prediction.seconds().into();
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
