//! Where a lone hero and a line of monsters stand in a frame.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::cast::LineCast;
use super::effects::Effects;
use super::forecast::Forecast;
use super::siege_scene::SiegeScene;
use crate::game::kit::art::actor::Spot;
use crate::game::kit::art::costume::Costume;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::StageView;
use crate::game::staging::{Motions, Stance, stances};

/// Stage units from one monster to the next.
pub const SPACING: f32 = 150.0;

/// The slots of the two who fight.
pub const HERO: usize = 0;
pub const FOE: usize = 1;

fn hero_x(view: &StageView) -> f32 {
    (140.0 - view.reach().x).max(-460.0)
}

fn front_x(view: &StageView) -> f32 {
    hero_x(view) + 290.0
}

/// The monsters that stand in view while this one is at the front. A boss waits out of sight for its turn.
pub fn standing(view: &StageView, front: usize, forecast: &Forecast) -> Range<usize> {
    let room = ((view.reach().x - front_x(view)) / SPACING) as usize + 2;
    let end = forecast
        .boss()
        .filter(|&boss| boss > front)
        .unwrap_or(forecast.count());
    front..(front + room).min(end)
}

/// The spot that centres a monster on `x`, allowing for a tail that is longer than its snout.
pub fn monster_spot(monster: &Costume, x: f32) -> Spot {
    Spot {
        x: x - (monster.back() - monster.front()) / 2.0,
        y: 0.0,
        facing: -1.0,
    }
}

/// The two who fight, each with the spot at which it rests.
pub type Marks<'a> = [(&'a Costume, Spot); 2];

#[derive(SystemParam)]
pub struct Formation<'w> {
    pub siege_scene: Res<'w, SiegeScene>,
    pub cast: Res<'w, LineCast>,
    pub motions: Res<'w, Motions>,
    pub effects: Res<'w, Effects>,
    pub view: Res<'w, StageView>,
    pub settings: Res<'w, Settings>,
}

impl Formation<'_> {
    pub fn is_calm(&self) -> bool {
        self.settings.reduced_motion
    }

    pub fn hero_x(&self) -> f32 {
        hero_x(&self.view)
    }

    pub fn front_x(&self) -> f32 {
        front_x(&self.view)
    }

    /// The progress of the last kill's animation, from 0 to 1.
    pub fn clearing(&self) -> f32 {
        if self.effects.has_killed()
            && !self.is_calm()
            && let Some(hero) = self.motions.get(HERO)
        {
            let rhythm = &hero.swings.rhythm;
            (rhythm.since_impact() / (0.9 * rhythm.beat())).min(1.0)
        } else {
            1.0
        }
    }

    /// How far the line still has to move up after a kill, in places.
    pub fn lag(&self) -> f32 {
        1.0 - ease(self.clearing(), 0.4, 0.9)
    }

    pub fn standing(&self) -> Range<usize> {
        match self.siege_scene.playable() {
            Some(forecast) if !forecast.is_battle() => {
                standing(&self.view, self.effects.front.index, forecast)
            }
            _ => 0..0,
        }
    }

    /// The seconds that are left of a monster's entrance, if it is the boss and is making one.
    pub fn entrance(&self, monster: usize) -> Option<f32> {
        let held = self.siege_scene.playback.held;
        let is_boss = self.siege_scene.playable()?.boss() == Some(monster);
        (is_boss && held > 0.0 && !self.is_calm()).then_some(held)
    }

    /// The monster that is falling and fading.
    pub fn dying(&self) -> Option<usize> {
        (self.clearing() < 1.0).then_some(self.effects.before.index)
    }

    /// The monster that the hero has just struck down, or else the one that it faces.
    pub fn engaged(&self) -> usize {
        self.dying().unwrap_or(self.effects.front.index)
    }

    /// The hero and the engaged monster. Once all monsters are down, the hero's own costume stands in for that.
    pub fn marks(&self) -> Option<Marks<'_>> {
        let hero = self
            .cast
            .hero
            .as_ref()
            .filter(|_| self.motions.len() == 2)?;
        let foe = self.cast.monster(self.engaged()).unwrap_or(hero);
        Some([
            (
                hero,
                Spot {
                    x: self.hero_x(),
                    y: 0.0,
                    facing: 1.0,
                },
            ),
            (foe, monster_spot(foe, self.front_x())),
        ])
    }

    pub fn stances(&self, marks: Marks) -> Vec<Stance> {
        stances(&marks, &self.motions, self.is_calm())
    }

    pub fn x_of(&self, standing: usize) -> f32 {
        if let Some(left) = self.entrance(standing) {
            let way = self.view.reach().x + SPACING - self.front_x();
            return self.front_x() + way * ease(left, 0.6, 1.4);
        }
        let place = standing - self.effects.front.index;
        self.front_x() + (place as f32 + self.lag()) * SPACING
    }
}
