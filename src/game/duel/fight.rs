//! The fight itself, in components. It tells what happens, and never looks at the screen.

use bevy::prelude::*;

use crate::combat::{Duel, Outcome, Side, Warrior, damage, strike};
use crate::game::Screen;
use crate::game::components::{Defense, Health, Offense};
use crate::game::playback::{Playback, Played};
use crate::game::roster::{Lineup, Workshop};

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

impl Played for Fight {
    const SCREEN: Screen = Screen::Duel;

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

#[derive(Message, Clone, Copy, Debug)]
pub enum Happening {
    /// The damage that each side took.
    Blows([u32; 2]),
    /// The fight started afresh, or was moved to another second.
    Jump,
}

pub fn spawn_fighters(mut commands: Commands) {
    for side in Side::BOTH {
        commands.spawn((Fighter(side), Health(1), Defense(0), Offense(0)));
    }
}

/// Restarts the fight when a fighter is swapped or changed, and carries out seeks.
pub fn follow_lineup(
    mut fight: ResMut<Fight>,
    (lineup, workshop): (Res<Lineup>, Res<Workshop>),
    mut fighters: Query<(&Fighter, &mut Health, &mut Defense, &mut Offense)>,
    mut clock: ResMut<Time<Fixed>>,
    mut happenings: MessageWriter<Happening>,
) {
    let [first, second] = Side::BOTH.map(|side| lineup.warrior(side, &workshop.draft));
    let warriors = first.zip(second).map(<[_; 2]>::from);
    if warriors != fight.warriors.as_ref().map(<[_; 2]>::each_ref) {
        fight.warriors = warriors.map(|pair| pair.map(Clone::clone));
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
        (health.0, defense.0, offense.0) = (
            healths[side.index()],
            duel.stats(side).defense(),
            duel.stats(side).offense(),
        );
    }
    fight.judge(healths);
    happenings.write(Happening::Jump);
}

/// One battle second. Both blows land, even if one of them kills.
pub fn exchange_blows(
    mut fight: ResMut<Fight>,
    mut fighters: Query<(&Fighter, &mut Health, &Defense, &Offense)>,
    mut happenings: MessageWriter<Happening>,
) {
    if fight.playback.is_over {
        return;
    }
    let (mut offenses, mut taken, mut healths) = ([0; 2], [0; 2], [0; 2]);
    for (&Fighter(side), _, _, offense) in &fighters {
        offenses[side.index()] = offense.0;
    }
    for (&Fighter(side), mut health, defense, _) in &mut fighters {
        let blow = offenses[side.other().index()];
        health.0 = strike(health.0, blow, defense.0);
        (taken[side.index()], healths[side.index()]) = (damage(blow, defense.0), health.0);
    }
    fight.playback.position += 1;
    fight.judge(healths);
    happenings.write(Happening::Blows(taken));
}
