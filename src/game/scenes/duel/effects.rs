//! Gathers the fight's blows into the swings that are shown. It never changes the fight.

use bevy::prelude::*;
use tiltyard_combat::{Side, Thousandths};

use super::fight;
use super::fight::DuelScene;
use crate::game::fight::{Health, Team};
use crate::game::kit::blows::{Blow, Jumped};
use crate::game::kit::playback::rhythm::Clocks;
use crate::game::kit::playback::swings::Swings;
use crate::game::kit::settings::Settings;

/// Each side's swings, indexed by the attacker.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Effects([Swings; 2]);

impl Effects {
    /// Whether any blow has been shown since the last restart or seek.
    pub fn has_swung(&self) -> bool {
        self.iter().any(|swings| swings.rhythm.swings > 0)
    }

    /// The swings that landed last.
    pub fn latest(&self) -> &Swings {
        let [first, second] = &self.0;
        if first.rhythm.since_impact() <= second.rhythm.since_impact() {
            first
        } else {
            second
        }
    }
}

pub fn listen(
    mut effects: ResMut<Effects>,
    mut jumps: MessageReader<Jumped>,
    mut blows: MessageReader<Blow>,
    fight: Res<DuelScene>,
    fighters: Query<(&Team, &Health)>,
    clocks: Clocks,
    settings: Res<Settings>,
) {
    let healths = fight::healths(&fighters);
    if jumps.read().count() > 0 {
        effects.0 = Side::BOTH.map(|side| Swings::starting_at(healths[side.other()]));
    }
    for blow in blows.read() {
        if let Ok((&Team(side), _)) = fighters.get(blow.attacker) {
            effects[side].hear(blow);
        }
    }
    for side in Side::BOTH {
        let full = fight
            .prediction
            .map_or(1, |prediction| prediction.healths[side.other()]);
        effects[side].advance(&clocks, &fight.playback, healths[side.other()], full);
        if let Some(prediction) = fight.prediction {
            effects[side].keep_pace(
                prediction.attacks[side],
                fight.playback.position as u32,
                &clocks,
                &fight.playback,
            );
        }
    }
    let has_felled = effects.has_swung() && healths.contains(&Thousandths::ZERO);
    for swings in effects.iter_mut() {
        swings.rhythm.lingers = has_felled && !settings.reduced_motion;
    }
}
