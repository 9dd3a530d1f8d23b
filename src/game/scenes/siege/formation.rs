//! Where everyone stands in a frame of the siege.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::cast::Cast;
use super::effects::Effects;
use super::siege_scene::SiegeScene;
use crate::game::kit::art::actor::{Approach, Spot};
use crate::game::kit::art::costume::Costume;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::StageView;

/// Stage units from one monster to the next.
pub const SPACING: f32 = 150.0;

fn hero_x(view: &StageView) -> f32 {
    (140.0 - view.reach().x).max(-460.0)
}

fn front_x(view: &StageView) -> f32 {
    hero_x(view) + 290.0
}

/// Of `count` monsters, those that stand in view while this one is at the front.
pub fn standing(view: &StageView, front: usize, count: usize) -> Range<usize> {
    let room = ((view.reach().x - front_x(view)) / SPACING) as usize + 2;
    front..(front + room).min(count)
}

/// The spot that centres a monster on `x`, allowing for a tail that is longer than its snout.
pub fn monster_spot(monster: &Costume, x: f32) -> Spot {
    Spot {
        x: x - (monster.back() - monster.front()) / 2.0,
        facing: -1.0,
    }
}

/// The two current fighters. Each array holds the hero first and its foe second.
pub struct Pair<'a> {
    pub costumes: [&'a Costume; 2],
    pub spots: [Spot; 2],
    pub approaches: [Approach; 2],
    /// Whether their blows always land in the same second.
    pub together: bool,
}

#[derive(SystemParam)]
pub struct Formation<'w> {
    pub siege_scene: Res<'w, SiegeScene>,
    pub cast: Res<'w, Cast>,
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
        if self.effects.has_killed() && !self.is_calm() {
            let rhythm = &self.effects.swings.rhythm;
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
        standing(
            &self.view,
            self.effects.front.index,
            self.siege_scene
                .playable()
                .map_or(0, |forecast| forecast.count()),
        )
    }

    /// The monster that is falling and fading.
    pub fn dying(&self) -> Option<usize> {
        (self.clearing() < 1.0).then_some(self.effects.before.index)
    }

    pub fn is_gauntlet(&self) -> bool {
        self.siege_scene
            .playable()
            .is_some_and(|forecast| forecast.course.is_some())
    }

    /// The hero and the monster that it has just struck, or else the one that it will.
    pub fn pair(&self) -> Option<Pair<'_>> {
        let hero = self.cast.hero.as_ref()?;
        let index = self.dying().unwrap_or(self.effects.front.index);
        let foe = self.cast.monster(index)?;
        let spots = [self.hero_spot(), monster_spot(foe, self.front_x())];
        let room = spots[1].x - foe.front() - spots[0].x - hero.front();
        let prediction = self.siege_scene.playable()?.prediction(index);
        let together = prediction.is_some_and(|prediction| {
            prediction.attacks[0].interval == prediction.attacks[1].interval
        });
        Some(Pair {
            costumes: [hero, foe],
            spots,
            approaches: [
                Approach::new(hero, foe, room, together),
                Approach::new(foe, hero, room, together),
            ],
            together,
        })
    }

    pub fn hero_spot(&self) -> Spot {
        Spot {
            x: self.hero_x(),
            facing: 1.0,
        }
    }

    pub fn x_of(&self, standing: usize) -> f32 {
        let place = standing - self.effects.front.index;
        self.front_x() + (place as f32 + self.lag()) * SPACING
    }
}
