//! The fight itself, in components. It tells what happens, and never looks at the screen.

use bevy::prelude::*;

use crate::combat::{Bout, Outcome, Rules, Side, Stat, Thousandths, Warrior};
use crate::files::roster::WarriorId;
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::components::{Defense, Health, Offense};
use crate::game::kit::playback::{Playback, PlayedScene};
use crate::game::kit::screen::Screen;
use crate::game::model::lineup::Lineup;
use crate::game::model::scores::Scores;
use crate::game::model::workshop::Workshop;

#[derive(Component)]
pub struct Fighter(pub Side);

/// A fighter as it starts. Rules read its health and the game's own fields here, and the rest in its other components.
#[derive(Component)]
pub struct Profile(Option<Warrior>);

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
            Profile(None),
            Health::whole(1),
            Defense(0),
            Offense(0),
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
    mut fighters: Query<(
        &Fighter,
        &mut Profile,
        &mut Health,
        &mut Defense,
        &mut Offense,
    )>,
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
    for (&Fighter(side), mut profile, mut health, mut defense, mut offense) in &mut fighters {
        profile.0 = Some(pair[side].clone());
        health.0 = healths[side];
        defense.0 = pair[side].stats.defense();
        offense.0 = pair[side].stats.offense();
    }
    fight.judge(healths);
    jumps.write(Jumped);
}

/// One battle second, or in a fight too fast for that a few. All blows of a second land, even if one of them kills.
pub fn exchange_blows(
    mut fight: ResMut<Fight>,
    fighters: Query<(Entity, &Profile, &Defense, &Offense)>,
    mut targets: Query<(&Fighter, &mut Health)>,
    mut blows: MessageWriter<Blow>,
) {
    let as_it_stands =
        |(entity, profile, defense, offense): (Entity, &Profile, &Defense, &Offense)| {
            let warrior = profile.0.as_ref()?;
            let stats = warrior
                .stats
                .with(Stat::Defense, defense.0)
                .with(Stat::Offense, offense.0);
            Some((entity, warrior.with_stats(stats)))
        };
    let warriors: Vec<(Entity, Warrior)> = fighters.iter().filter_map(as_it_stands).collect();
    for _ in 0..fight.playback.batch {
        if fight.playback.is_over {
            return;
        }
        fight.playback.position += 1;
        let second = fight.playback.position as u32;
        for (attacker, attacking) in &warriors {
            for (target, defending) in warriors.iter().filter(|(target, _)| target != attacker) {
                let (Ok(attack), Ok((_, mut health))) = (
                    fight.rules.attack(attacking, defending),
                    targets.get_mut(*target),
                ) else {
                    continue;
                };
                let hits = attack.blows_by(second) - attack.blows_by(second - 1);
                if hits > 0 {
                    health.0 = health.0.less(attack.damage * hits);
                    blows.write(Blow {
                        attacker: *attacker,
                        target: *target,
                        damage: attack.damage,
                        hits,
                    });
                }
            }
        }
        fight.judge(healths(&targets.as_readonly()));
    }
}

pub fn healths(fighters: &Query<(&Fighter, &Health)>) -> [Thousandths; 2] {
    let mut healths = [Thousandths::ZERO; 2];
    for (&Fighter(side), health) in fighters {
        healths[side] = health.0;
    }
    healths
}
