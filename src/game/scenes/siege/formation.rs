//! Where everyone stands in a frame of the siege.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::assault::Assault;
use super::cast::Cast;
use super::effects::Effects;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::StageView;

/// Stage units from one monster to the next.
pub const SPACING: f32 = 150.0;

fn hero_x(view: &StageView) -> f32 {
    (140.0 - view.reach().x).max(-460.0)
}

fn front_x(view: &StageView) -> f32 {
    hero_x(view) + 250.0
}

/// Of `count` monsters, those that stand in view while this one is at the front.
pub fn standing(view: &StageView, front: usize, count: usize) -> Range<usize> {
    let room = ((view.reach().x - front_x(view)) / SPACING) as usize + 2;
    front..(front + room).min(count)
}

#[derive(SystemParam)]
pub struct Formation<'w> {
    pub assault: Res<'w, Assault>,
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

    /// How far a kill has been cleared away, from 0 to 1.
    pub fn clearing(&self) -> f32 {
        if self.effects.has_killed() && !self.is_calm() {
            let rhythm = &self.effects.rhythm;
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
            self.assault.monsters.len(),
        )
    }

    /// The monster that is falling and fading.
    pub fn dying(&self) -> Option<usize> {
        (self.clearing() < 1.0).then_some(self.effects.before.index)
    }

    pub fn x_of(&self, standing: usize) -> f32 {
        let place = standing - self.effects.front.index;
        self.front_x() + (place as f32 + self.lag()) * SPACING
    }
}
