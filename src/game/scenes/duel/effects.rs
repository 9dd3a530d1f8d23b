//! Gathers the fight's blows into the swings that are shown. It never changes the fight.

use bevy::prelude::*;

use super::fight::{self, Fight, Fighter};
use crate::combat::rules::Attack;
use crate::combat::{Side, Thousandths};
use crate::game::kit::art::effects::trail;
use crate::game::kit::blows::{Blow, Force, Jumped};
use crate::game::kit::components::Health;
use crate::game::kit::playback::rhythm::{Clocks, Rhythm};
use crate::game::kit::settings::Settings;

/// Blows that are shown as one.
#[derive(Clone, Copy, Default)]
pub struct Strikes {
    pub hits: u32,
    /// Of each.
    pub damage: Thousandths,
}

/// One fighter's swings at the other, which keep their own time.
#[derive(Default)]
pub struct Swings {
    pub rhythm: Rhythm,
    /// What has landed since the last swing was shown.
    unseen: Strikes,
    pub shown: Strikes,
    /// Of all that is shown together.
    pub force: Force,
    /// The target's healths that its bar's pale chunk moves between.
    before: Thousandths,
    after: Thousandths,
    /// How much of a slow fighter's wait is over, from 0 to 1.
    pub readiness: Option<f32>,
}

/// By attacker.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Effects([Swings; 2]);

impl Effects {
    /// Whether any blow has been shown since the fight was last moved.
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
    fight: Res<Fight>,
    fighters: Query<(&Fighter, &Health)>,
    clocks: Clocks,
    settings: Res<Settings>,
) {
    let healths = fight::healths(&fighters);
    if jumps.read().count() > 0 {
        effects.0 = Side::BOTH.map(|side| Swings {
            before: healths[side.other()],
            after: healths[side.other()],
            ..default()
        });
    }
    let mut has_landed = [false; 2];
    for blow in blows.read() {
        if let Ok((&Fighter(side), _)) = fighters.get(blow.attacker) {
            effects[side].unseen.hits += blow.hits;
            effects[side].unseen.damage = blow.damage;
            has_landed[side] = true;
        }
    }
    for side in Side::BOTH {
        let swings = &mut effects[side];
        if swings
            .rhythm
            .advance(&clocks, &fight.playback, has_landed[side])
        {
            swings.shown = std::mem::take(&mut swings.unseen);
            swings.before = swings.after;
            swings.after = healths[side.other()];
        }
        if let Some(bout) = fight.bout {
            swings.force = Force::of(
                swings.shown.damage * swings.shown.hits,
                bout.healths[side.other()],
            );
            swings.keep_pace(bout.attacks[side], &fight, &clocks);
        }
    }
    let has_felled = effects.has_swung() && healths.contains(&Thousandths::ZERO);
    for swings in effects.iter_mut() {
        swings.rhythm.lingers = has_felled && !settings.reduced_motion;
    }
}

impl Swings {
    /// The target's health, as it is seen to drain.
    pub fn trail(&self) -> f32 {
        trail(
            self.before.get() as f32,
            self.after.get() as f32,
            &self.rhythm,
        )
    }

    /// A fast fighter strikes a flurry, and a slow one waits and winds up.
    fn keep_pace(&mut self, attack: Attack, fight: &Fight, clocks: &Clocks) {
        let now = fight.playback.position as u32;
        let struck = attack.blows_by(now);
        let next = attack.second_of(struck + 1);
        let gap = next - attack.second_of(struck);
        self.rhythm.flurry = if attack.interval < Thousandths::ONE {
            self.shown.hits
        } else {
            1
        };
        self.rhythm.wait(clocks, &fight.playback, gap, next - now);
        let is_slow = attack.interval > Thousandths::ONE && !fight.playback.is_over;
        self.readiness = is_slow.then(|| 1.0 - clocks.ticks_until(next - now) / gap as f32);
    }
}
