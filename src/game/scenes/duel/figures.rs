//! The knights, the yard behind them, and the sparks between them.

use bevy::prelude::*;

use super::SCREEN;
use super::effects::Effects;
use super::fight::{Fight, Fighter};
use crate::combat::{Outcome, Side, Thousandths, Warrior};
use crate::game::kit::art::backdrop::{self, Backdrop};
use crate::game::kit::art::effects::{self, SPARK_COLOR, Sparks};
use crate::game::kit::art::knight::{self, Fate, Look, Pose};
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::{Depth, Figure, StageView};
use crate::game::kit::ui::theme;

/// Stage units from the middle to each fighter's chest.
const GAP: f32 = 128.0;

/// How a warrior looks on one side, and where it stands.
pub struct Stance {
    pub look: Look,
    pub x: f32,
    /// 1 for right and -1 for left.
    pub facing: f32,
}

impl Stance {
    pub fn of(warrior: &Warrior, side: Side) -> Self {
        let side_color = theme::side_color(side);
        let cloth = warrior.color.map_or(side_color, theme::color);
        let look = Look::new(warrior.name.as_str(), warrior.stats, cloth, side_color);
        let facing = [1.0, -1.0][side];
        Self {
            x: -facing * (GAP + look.half_width()),
            look,
            facing,
        }
    }
}

pub fn spawn(mut commands: Commands, fighters: Query<(Entity, &Fighter)>) {
    commands.spawn((Backdrop, Depth::Backdrop.figure(), DespawnOnExit(SCREEN)));
    commands.spawn((Sparks, Depth::Effects.figure(), DespawnOnExit(SCREEN)));
    for (fighter, &Fighter(side)) in &fighters {
        let depth = [Depth::Rear, Depth::Front][side];
        commands.entity(fighter).insert(depth.figure());
    }
}

pub fn pose_backdrop(mut figure: Single<&mut Figure, With<Backdrop>>, view: Res<StageView>) {
    figure.clear();
    backdrop::draw(&mut figure, &view, 0.0);
}

pub fn pose_fighters(
    mut fighters: Query<(&Fighter, &mut Figure)>,
    fight: Res<Fight>,
    effects: Res<Effects>,
    settings: Res<Settings>,
) {
    for (&Fighter(side), mut figure) in &mut fighters {
        figure.clear();
        let Some(warriors) = &fight.warriors else {
            continue;
        };
        let fate = match fight.outcome {
            Some(Outcome::Defeat(loser)) if loser != side => Fate::Cheers,
            Some(Outcome::Defeat(_) | Outcome::DoubleKnockout) => Fate::Falls,
            Some(Outcome::TimeOut) | None => Fate::StandsDown,
        };
        let incoming = &effects[side.other()];
        let hurt_by = (incoming.shown.damage > Thousandths::ZERO).then_some(&incoming.rhythm);
        let pose = Pose::at(
            &effects[side].rhythm,
            fate,
            hurt_by,
            settings.reduced_motion,
        );
        let Stance { look, x, facing } = Stance::of(&warriors[side], side);
        knight::draw(&mut figure, &look, pose, x, facing);
    }
}

pub fn pose_sparks(
    mut figure: Single<&mut Figure, With<Sparks>>,
    fight: Res<Fight>,
    effects: Res<Effects>,
    settings: Res<Settings>,
) {
    figure.clear();
    if settings.reduced_motion || effects.latest().rhythm.is_fast {
        return;
    }
    let [first, second] = Side::BOTH.map(|side| effects[side].rhythm.jab().0);
    let age = first.min(second);
    let striking = || {
        Side::BOTH
            .into_iter()
            .filter(|&side| effects[side].rhythm.jab().0 == age)
    };
    let hurts = striking().any(|side| effects[side].shown.damage > Thousandths::ZERO);
    let color = if hurts { SPARK_COLOR } else { theme::MUTED };
    // Where both strike their weapons meet, and a lone blow lands nearer its target.
    let x = striking().map(|side| [40.0, -40.0][side]).sum();
    effects::sparks(
        &mut figure,
        vec2(x, -150.0),
        age,
        fight.playback.position,
        color,
    );
}
