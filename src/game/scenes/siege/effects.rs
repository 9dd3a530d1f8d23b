//! Follows the line of monsters as the hero's swings leave it. It never changes the siege.

use bevy::prelude::*;
use tiltyard_combat::Thousandths;

use super::counting::AttacksTaken;
use super::siege_scene::SiegeScene;
use crate::game::kit::blows::Jumped;
use crate::game::staging::Motions;

/// The monster at the front, as a swing left it.
#[derive(Clone, Copy, Default)]
pub struct Front {
    pub index: usize,
    pub health: Thousandths,
    pub taken: u32,
}

#[derive(Resource, Default)]
pub struct Effects {
    pub front: Front,
    /// The front before the hero's last swing.
    pub before: Front,
    /// How many places the line has moved up. The backdrop scrolls with it.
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
    siege_scene: Res<SiegeScene>,
    motions: Res<Motions>,
    taken: Query<&AttacksTaken>,
) {
    let has_jumped = jumps.read().count() > 0;
    let (Some(forecast), [hero, .., foe]) = (siege_scene.playable(), &motions[..]) else {
        *effects = Effects::default();
        return;
    };
    let mut front = Front {
        index: siege_scene.front,
        health: foe.condition.health,
        taken: taken.iter().next().map_or(0, |taken| taken.0),
    };
    // If the hero and the monster fell together, the next monster has not come on, so use its full health.
    if front.health == Thousandths::ZERO && front.index < forecast.count() {
        front.health = forecast.squad_of(front.index).stats.health();
    }
    if has_jumped || forecast.is_battle() {
        *effects = Effects {
            front,
            before: front,
            steps: 0,
        };
    } else if hero.swings.rhythm.lands() {
        effects.before = std::mem::replace(&mut effects.front, front);
        effects.steps = effects.steps.wrapping_add(effects.has_killed().into());
    } else if front.index == effects.front.index {
        // A monster that regenerates gains health between swings.
        effects.front.health = effects.front.health.max(front.health);
    }
}
