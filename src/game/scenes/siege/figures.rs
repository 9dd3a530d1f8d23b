//! The hero, the monsters in view, the yard and the sparks. A monster out of view has no figure.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::SCREEN;
use super::assault::{Assault, Hero};
use super::effects::Effects;
use super::forecast::Forecast;
use crate::combat::Stats;
use crate::game::kit::art::backdrop::{self, Backdrop};
use crate::game::kit::art::effects::{self, SPARK_COLOR, Sparks};
use crate::game::kit::art::knight::{self, Fate, Pose};
use crate::game::kit::art::monster;
use crate::game::kit::components::AttackPower;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::{Depth, Figure, StageView};
use crate::game::kit::ui::theme;

/// Stage units from one monster to the next.
pub const SPACING: f32 = 142.0;

/// A monster that has a figure, by its place in the siege.
#[derive(Component)]
pub struct InView(usize);

/// Where everyone stands in this frame.
#[derive(SystemParam)]
pub struct Formation<'w> {
    pub assault: Res<'w, Assault>,
    pub effects: Res<'w, Effects>,
    pub view: Res<'w, StageView>,
    settings: Res<'w, Settings>,
}

impl Formation<'_> {
    pub fn is_calm(&self) -> bool {
        self.settings.reduced_motion
    }

    fn hero_x(&self) -> f32 {
        (150.0 - self.view.reach().x).max(-460.0)
    }

    pub fn front_x(&self) -> f32 {
        self.hero_x() + 215.0
    }

    /// How far the line still has to move up after a kill, in places.
    fn lag(&self) -> f32 {
        if self.effects.has_killed() && !self.is_calm() {
            1.0 - ease(self.effects.rhythm.since_impact(), 0.1, 0.38)
        } else {
            0.0
        }
    }

    /// The monsters that stand in view.
    pub fn standing(&self) -> Range<usize> {
        let room = ((self.view.reach().x - self.front_x()) / SPACING) as usize + 2;
        let front = self.effects.front.index;
        front..(front + room).min(self.assault.monsters.len())
    }

    /// The monster that is sinking into the ground.
    fn dying(&self) -> Option<usize> {
        (self.lag() > 0.0).then_some(self.effects.before.index)
    }

    pub fn x_of(&self, standing: usize) -> f32 {
        let place = standing - self.effects.front.index;
        self.front_x() + (place as f32 + self.lag()) * SPACING
    }
}

pub fn look(forecast: &Forecast, index: usize) -> monster::Look {
    let health = forecast.siege.healths()[index] as f32;
    // Against the others of its siege, or where all are alike, against all that there can be.
    let (least, most) = match forecast.health_range {
        (least, most) if least < most => (least as f32, most as f32),
        _ => (1.0, 1e5),
    };
    let name = forecast.file.name_of(index).map(|name| name.as_str());
    monster::Look::new(name, index, (health / least).ln() / (most / least).ln())
}

pub fn spawn(mut commands: Commands, hero: Single<Entity, With<Hero>>) {
    commands.spawn((Backdrop, Depth::Backdrop.figure(), DespawnOnExit(SCREEN)));
    commands.spawn((Sparks, Depth::Effects.figure(), DespawnOnExit(SCREEN)));
    commands.entity(*hero).insert(Depth::Front.figure());
}

pub fn keep_monsters_in_view(
    mut commands: Commands,
    formation: Formation,
    shown: Query<(Entity, &InView)>,
) {
    let wanted: Vec<usize> = formation.standing().chain(formation.dying()).collect();
    for (monster, InView(index)) in &shown {
        if !wanted.contains(index) {
            hide(&mut commands, monster);
        }
    }
    for index in wanted {
        let monster = formation.assault.monsters[index];
        if !shown.contains(monster) {
            commands
                .entity(monster)
                .insert((InView(index), Depth::Rear.figure()));
        }
    }
}

pub fn hide_monsters(mut commands: Commands, shown: Query<Entity, With<InView>>) {
    for monster in &shown {
        hide(&mut commands, monster);
    }
}

fn hide(commands: &mut Commands, monster: Entity) {
    commands
        .entity(monster)
        .despawn_children()
        .remove_with_requires::<(InView, Figure)>();
}

pub fn pose_monsters(mut monsters: Query<(&InView, &mut Figure)>, formation: Formation) {
    let Some(forecast) = &formation.assault.forecast else {
        return;
    };
    let Effects { rhythm, front, .. } = &*formation.effects;
    // Flashes would strobe in a fast siege.
    let flash = |strength: f32| if rhythm.is_fast { 0.0 } else { strength };
    for (&InView(index), mut figure) in &mut monsters {
        figure.clear();
        let look = look(forecast, index);
        if formation.dying() == Some(index) {
            let lag = formation.lag();
            monster::draw(
                &mut figure,
                &look,
                formation.front_x(),
                1.0 - lag,
                flash(lag),
            );
        } else if formation.is_calm() {
            monster::draw(&mut figure, &look, formation.x_of(index), 0.0, 0.0);
        } else {
            let was_hit = index == front.index && !formation.effects.has_killed();
            let recoil = if was_hit {
                1.0 - ease(rhythm.since_impact(), 0.03, 0.25)
            } else {
                0.0
            };
            let bob = 0.025 * (1.0 + (rhythm.breath * 4.0 + (index % 7) as f32).sin());
            let x = formation.x_of(index) + 10.0 * recoil;
            monster::draw(&mut figure, &look, x, bob + 0.16 * recoil, flash(recoil));
        }
    }
}

pub fn pose_backdrop(mut figure: Single<&mut Figure, With<Backdrop>>, formation: Formation) {
    let places = if formation.is_calm() {
        0.0
    } else {
        f32::from(formation.effects.steps) - formation.lag()
    };
    figure.clear();
    backdrop::draw(&mut figure, &formation.view, places * SPACING);
}

pub fn pose_hero(hero: Single<(&AttackPower, &mut Figure), With<Hero>>, formation: Formation) {
    let (&AttackPower(power), mut figure) = hero.into_inner();
    figure.clear();
    if formation.assault.forecast.is_none() {
        return;
    }
    let build = Stats::clamped([180, 20, power.max(35)]);
    let look = knight::Look::new("Besieger", build, theme::BLUE, theme::BLUE);
    let pose = Pose::at(
        &formation.effects.rhythm,
        Fate::Cheers,
        None,
        formation.is_calm(),
    );
    knight::draw(
        &mut figure,
        &look,
        pose.swinging_low(),
        formation.hero_x(),
        1.0,
    );
}

pub fn pose_sparks(mut figure: Single<&mut Figure, With<Sparks>>, formation: Formation) {
    let rhythm = &formation.effects.rhythm;
    figure.clear();
    if !formation.is_calm() && !rhythm.is_fast {
        let at = vec2(formation.front_x() - 24.0, -70.0);
        let turn = formation.assault.playback.position;
        effects::sparks(&mut figure, at, rhythm.since_impact(), turn, SPARK_COLOR);
    }
}
