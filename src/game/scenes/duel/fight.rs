//! The fight itself, in components. It tells what happens, and never looks at the screen.

use bevy::prelude::*;

use crate::combat::{Bout, Outcome, Rules, Side, Thousandths, Warrior};
use crate::files::roster::WarriorId;
use crate::game::kit::blows::Jumped;
use crate::game::kit::components::Health;
use crate::game::kit::playback::{Playback, PlayedScene};
use crate::game::kit::screen::Screen;
use crate::game::kit::strikes::{self, Arena};
use crate::game::model::lineup::Lineup;
use crate::game::model::scores::Scores;
use crate::game::model::workshop::Workshop;

#[derive(Component)]
pub struct Fighter(pub Side);

#[derive(Resource, Default)]
pub struct Fight {
    /// `None` while there is nobody to fight.
    pub warriors: Option<[Warrior; 2]>,
    /// Who they are in the roster. A guest is nobody there.
    pub members: [Option<WarriorId>; 2],
    pub rules: Rules,
    /// The closed form, for seeking and for what the panels foretell. `None` if the rules give no answer.
    pub bout: Option<Bout>,
    pub outcome: Option<Outcome>,
    pub playback: Playback,
}

impl Fight {
    /// Starts again if a fighter or a rule has changed.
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
            self.bout = pair.and_then(|[first, second]| rules.bout(first, second).ok());
            self.playback.seek(0);
        }
    }

    fn judge(&mut self, healths: [Thousandths; 2]) {
        let have_fallen = healths.map(|health| health == Thousandths::ZERO);
        let is_time_up = self.playback.position >= self.rules.time_limit.into();
        self.outcome = Outcome::judge_by(have_fallen, is_time_up);
        self.playback.is_over = self.outcome.is_some();
    }
}

impl PlayedScene for Fight {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// [`seek`] gives them their numbers, as of the second at which the fight was left.
pub fn spawn_fighters(
    mut commands: Commands,
    mut fight: ResMut<Fight>,
    screen: Res<State<Screen>>,
) {
    for side in Side::BOTH {
        commands.spawn((
            Fighter(side),
            strikes::fighter(),
            DespawnOnExit(*screen.get()),
        ));
    }
    fight.playback.resume();
}

pub fn follow_lineup(
    mut fight: ResMut<Fight>,
    lineup: Res<Lineup>,
    workshop: Res<Workshop>,
    scores: Res<Scores>,
) {
    let members = Side::BOTH.map(|side| lineup.member(side));
    fight.line_up(lineup.pair(&workshop.draft), members, &scores.rules);
}

/// Sets the components to the second that was asked for, if one was.
pub fn seek(
    mut fight: ResMut<Fight>,
    fighters: Query<(Entity, &Fighter)>,
    mut arena: Arena,
    mut clock: ResMut<Time<Fixed>>,
    mut jumps: MessageWriter<Jumped>,
) {
    let fight = &mut *fight;
    let Some((bout, pair)) = fight.bout.zip(fight.warriors.as_ref()) else {
        fight.outcome = None;
        fight.playback.is_over = true;
        return;
    };
    fight.playback.length = bout.seconds().into();
    let Some(second) = fight.playback.take_seek(&mut clock) else {
        return;
    };
    let healths = Side::BOTH.map(|side| bout.health_after(side, second as u32));
    for (entity, &Fighter(side)) in &fighters {
        arena.enter(entity, pair[side].clone(), healths[side]);
    }
    fight.judge(healths);
    jumps.write(Jumped);
}

/// One battle second, or in a fight too fast for that a few.
pub fn exchange_blows(
    mut fight: ResMut<Fight>,
    fighters: Query<(Entity, &Fighter)>,
    mut arena: Arena,
) {
    if fight.playback.is_over || fight.playback.batch == 0 {
        return;
    }
    let fought = fight.playback.position as u32;
    let until = (fought + fight.playback.batch as u32).min(fight.rules.time_limit);
    fight.playback.position = arena.exchange(&fight.rules, fought, until).into();
    let mut healths = [Thousandths::ZERO; 2];
    for (entity, &Fighter(side)) in &fighters {
        healths[side] = arena.health(entity);
    }
    fight.judge(healths);
}

pub fn healths(fighters: &Query<(&Fighter, &Health)>) -> [Thousandths; 2] {
    let mut healths = [Thousandths::ZERO; 2];
    for (&Fighter(side), health) in fighters {
        healths[side] = health.0;
    }
    healths
}
