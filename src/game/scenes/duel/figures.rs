//! The fighters, the backdrop behind them, and what flies between them.

use bevy::prelude::*;
use tiltyard_combat::{Outcome, Side};

use super::cast::Cast;
use super::effects::Effects;
use super::fight::DuelScene;
use super::scoreboard::Captions;
use crate::game::kit::art::actor::{Actor, Fate};
use crate::game::kit::art::backdrop::Backdrop;
use crate::game::kit::art::effects::Sparks;
use crate::game::kit::art::{actor, backdrop, effects};
use crate::game::kit::playback::rhythm::{ENDING, LANDING};
use crate::game::kit::screen::Screen;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::{Depth, Figure, StageView};

pub fn fate(outcome: Outcome, side: Side) -> Fate {
    match outcome {
        Outcome::Defeat(loser) if loser != side => Fate::Cheers,
        Outcome::Defeat(_) | Outcome::DoubleKnockout => Fate::Falls,
        Outcome::TimeOut => Fate::StandsDown,
    }
}

/// The figure that shows the fighter of one side.
#[derive(Component)]
pub struct FighterFigure(Side);

pub fn spawn(mut commands: Commands, screen: Res<State<Screen>>) {
    let screen = *screen.get();
    commands.spawn((Backdrop, Depth::Backdrop.figure(), DespawnOnExit(screen)));
    commands.spawn((Sparks, Depth::Effects.figure(), DespawnOnExit(screen)));
    for side in Side::BOTH {
        let depth = [Depth::Rear, Depth::Front][side];
        commands.spawn((FighterFigure(side), depth.figure(), DespawnOnExit(screen)));
    }
}

pub fn pose_backdrop(
    mut figure: Single<&mut Figure, With<Backdrop>>,
    view: Res<StageView>,
    settings: Res<Settings>,
) {
    figure.clear();
    backdrop::draw(&mut figure, settings.scenery, &view, 0.0);
}

pub fn pose_fighters(
    mut fighters: Query<(&FighterFigure, &mut Figure)>,
    fight: Res<DuelScene>,
    cast: Res<Cast>,
    effects: Res<Effects>,
    settings: Res<Settings>,
) {
    for (&FighterFigure(side), mut figure) in &mut fighters {
        figure.clear();
        let Some(roles) = &cast.roles else {
            continue;
        };
        let role = &roles[side];
        let own = &effects[side].rhythm;
        let incoming = &effects[side.other()];
        let health = fight.prediction.map_or(1.0, |prediction| {
            incoming.trail() / prediction.healths[side] as f32
        });
        let mut actor = Actor::new(&role.costume, health);
        if !settings.reduced_motion {
            // Offset one side's breathing, or identical fighters would move in unison.
            actor.breathe(own.breath + [0.0, 0.7][side]);
            actor.attack(own, role.approach);
            actor.suffer(&incoming.rhythm, incoming.force);
        }
        if let Some((outcome, seconds)) = fight.outcome.zip(own.since_end()) {
            actor.end(
                fate(outcome, side),
                if settings.reduced_motion {
                    ENDING
                } else {
                    seconds
                },
            );
        }
        actor.draw(&mut figure, role.spot);
    }
}

pub fn pose_effects(
    mut figure: Single<&mut Figure, With<Sparks>>,
    cast: Res<Cast>,
    effects: Res<Effects>,
    captions: Res<Captions>,
    view: Res<StageView>,
    settings: Res<Settings>,
) {
    figure.clear();
    if settings.reduced_motion {
        return;
    }
    let Some(roles) = cast.roles.as_ref() else {
        return;
    };
    for side in Side::BOTH {
        let role = &roles[side];
        let swings = &effects[side];
        let foe = &roles[side.other()];
        let target = actor::target(
            &foe.costume,
            foe.spot,
            cast.strike_together.then_some(foe.approach),
        );
        actor::missiles(
            &mut figure,
            &role.costume,
            role.spot,
            &swings.rhythm,
            target,
        );
        effects::sparks(&mut figure, target, &swings.rhythm, swings.force);
    }
    if captions.has_champion
        && let Some(seconds) = effects.latest().rhythm.since_end()
    {
        effects::confetti(
            &mut figure,
            view.reach(),
            (seconds - LANDING) / (ENDING - LANDING),
        );
    }
}
