//! Gathers the fight's blows into the swings that are shown. It never changes the fight.

use bevy::prelude::*;

use super::fight::{self, Fight, Fighter};
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::components::Health;
use crate::game::kit::playback::rhythm::{Clocks, Rhythm};

#[derive(Resource, Default)]
pub struct Effects {
    pub rhythm: Rhythm,
    /// The damage that each side has taken since the last swing was shown.
    unseen: [u32; 2],
    /// The damage that each side took in that swing.
    pub shown: [u32; 2],
    /// The healths that a bar's pale chunk moves between.
    pub before_swing: [u32; 2],
    pub after_swing: [u32; 2],
}

pub fn listen(
    mut effects: ResMut<Effects>,
    mut jumps: MessageReader<Jumped>,
    mut blows: MessageReader<Blow>,
    fight: Res<Fight>,
    fighters: Query<(&Fighter, &Health)>,
    clocks: Clocks,
) {
    let healths = fight::healths(&fighters);
    if jumps.read().count() > 0 {
        *effects = Effects {
            before_swing: healths,
            after_swing: healths,
            ..default()
        };
    }
    let mut has_landed = false;
    for blow in blows.read() {
        if let Ok((&Fighter(side), _)) = fighters.get(blow.target) {
            effects.unseen[side] += blow.damage;
            has_landed = true;
        }
    }
    if effects.rhythm.advance(&clocks, &fight.playback, has_landed) {
        effects.shown = std::mem::take(&mut effects.unseen);
        effects.before_swing = effects.after_swing;
        effects.after_swing = healths;
    }
}
