//! The fight itself, in components. It tells what happens, and never looks at the screen.

use bevy::prelude::*;

use super::SCREEN;
use crate::combat::{Duel, Outcome, Side, Warrior, damage, strike};
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::components::{Defense, Health, Offense};
use crate::game::kit::playback::{Playback, PlayedScene};
use crate::game::kit::screen::Screen;
use crate::game::model::lineup::Lineup;
use crate::game::model::workshop::Workshop;

#[derive(Component)]
pub struct Fighter(pub Side);

#[derive(Resource, Default)]
pub struct Fight {
    /// `None` while there is nobody to fight.
    pub warriors: Option<[Warrior; 2]>,
    pub outcome: Option<Outcome>,
    pub playback: Playback,
}

impl Fight {
    /// The closed form, for seeking and for what the panels foretell.
    pub fn duel(&self) -> Option<Duel> {
        self.warriors
            .as_ref()
            .map(|[first, second]| Duel::new(first.stats, second.stats))
    }

    fn judge(&mut self, healths: [u32; 2]) {
        self.outcome = Outcome::judge(healths, self.playback.position as u32);
        self.playback.is_over = self.outcome.is_some();
    }
}

impl PlayedScene for Fight {
    const SCREEN: Screen = SCREEN;

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// [`follow_lineup`] gives them their numbers, as of the second at which the fight was left.
pub fn spawn_fighters(mut commands: Commands, mut fight: ResMut<Fight>) {
    for side in Side::BOTH {
        commands.spawn((
            Fighter(side),
            Health(1),
            Defense(0),
            Offense(0),
            DespawnOnExit(SCREEN),
        ));
    }
    fight.playback.resume();
}

/// Restarts the fight when a fighter is swapped or changed, and carries out seeks.
pub fn follow_lineup(
    mut fight: ResMut<Fight>,
    lineup: Res<Lineup>,
    workshop: Res<Workshop>,
    mut fighters: Query<(&Fighter, &mut Health, &mut Defense, &mut Offense)>,
    mut clock: ResMut<Time<Fixed>>,
    mut jumps: MessageWriter<Jumped>,
) {
    let warriors = match Side::BOTH.map(|side| lineup.warrior(side, &workshop.draft)) {
        [Some(first), Some(second)] => Some([first.clone(), second.clone()]),
        _ => None,
    };
    if warriors != fight.warriors {
        fight.warriors = warriors;
        fight.playback.seek(0);
    }
    let Some(duel) = fight.duel() else {
        fight.playback.is_over = true;
        return;
    };
    fight.playback.length = duel.seconds().into();
    let Some(second) = fight.playback.take_seek(&mut clock) else {
        return;
    };
    let healths = Side::BOTH.map(|side| duel.health_after(side, second as u32));
    for (&Fighter(side), mut health, mut defense, mut offense) in &mut fighters {
        health.0 = healths[side];
        defense.0 = duel.stats(side).defense();
        offense.0 = duel.stats(side).offense();
    }
    fight.judge(healths);
    jumps.write(Jumped);
}

/// One battle second. Both blows land, even if one of them kills.
pub fn exchange_blows(
    mut fight: ResMut<Fight>,
    attackers: Query<(Entity, &Offense), With<Fighter>>,
    mut targets: Query<(Entity, &Fighter, &mut Health, &Defense)>,
    mut blows: MessageWriter<Blow>,
) {
    if fight.playback.is_over {
        return;
    }
    let mut healths = [0; 2];
    for (target, &Fighter(side), mut health, defense) in &mut targets {
        for (attacker, offense) in attackers.iter().filter(|&(attacker, _)| attacker != target) {
            health.0 = strike(health.0, offense.0, defense.0);
            blows.write(Blow {
                attacker,
                target,
                damage: damage(offense.0, defense.0),
                hits: 1,
            });
        }
        healths[side] = health.0;
    }
    fight.playback.position += 1;
    fight.judge(healths);
}

pub fn healths(fighters: &Query<(&Fighter, &Health)>) -> [u32; 2] {
    let mut healths = [0; 2];
    for (&Fighter(side), health) in fighters {
        healths[side] = health.0;
    }
    healths
}
