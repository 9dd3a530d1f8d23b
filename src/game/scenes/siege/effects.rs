//! Gathers the siege's blows into the swings that are shown. It never changes the siege.

use bevy::prelude::*;

use super::assault::Assault;
use crate::combat::Thousandths;
use crate::game::kit::blows::{Blow, Force, Jumped};
use crate::game::kit::components::{AttacksTaken, Health};
use crate::game::kit::playback::rhythm::{Clocks, Rhythm};
use crate::game::kit::settings::Settings;

/// The monster at the front, as a swing left it.
#[derive(Clone, Copy, Default)]
pub struct Front {
    pub index: usize,
    pub health: u32,
    pub taken: u32,
}

#[derive(Resource, Default)]
pub struct Effects {
    pub rhythm: Rhythm,
    /// Attacks since the last swing was shown.
    unseen: u64,
    /// Attacks in that swing.
    pub shown: u64,
    /// Of those together, on the monster that was at the front.
    pub force: Force,
    pub front: Front,
    /// The front before that swing.
    pub before: Front,
    /// Places that the line has moved up, which the backdrop follows.
    pub steps: u16,
}

impl Effects {
    pub fn has_killed(&self) -> bool {
        self.before.index != self.front.index
    }
}

pub fn listen(
    mut effects: ResMut<Effects>,
    mut jumps: MessageReader<Jumped>,
    mut blows: MessageReader<Blow>,
    assault: Res<Assault>,
    monsters: Query<(&Health, &AttacksTaken)>,
    clocks: Clocks,
    settings: Res<Settings>,
) {
    let mut front = Front {
        index: assault.front,
        ..default()
    };
    if let Some(&monster) = assault.monsters.get(assault.front)
        && let Ok((health, taken)) = monsters.get(monster)
    {
        front.health = health.0.to_whole();
        front.taken = taken.0;
    }
    if jumps.read().count() > 0 {
        *effects = Effects {
            front,
            before: front,
            ..default()
        };
    }
    let on_monsters = blows.read().filter(|blow| monsters.contains(blow.target));
    let hits: u64 = on_monsters.map(|blow| u64::from(blow.hits)).sum();
    effects.unseen += hits;
    if effects.rhythm.advance(&clocks, &assault.playback, hits > 0) {
        effects.shown = std::mem::take(&mut effects.unseen);
        effects.before = effects.front;
        effects.front = front;
        if effects.has_killed() {
            effects.steps = effects.steps.wrapping_add(1);
        }
        if let Some(forecast) = &assault.forecast
            && let Some(&full) = forecast.siege.healths().get(effects.before.index)
        {
            let taken = effects
                .shown
                .saturating_mul(forecast.siege.power().into())
                .min(full.into());
            effects.force = Force::of(Thousandths::whole(taken as u32), full);
        }
    }
    effects.rhythm.lingers = effects.rhythm.swings > 0 && !settings.reduced_motion;
}
