//! The fighters, the backdrop behind them, and what flies between them.

use bevy::prelude::*;

use super::cast::Cast;
use super::effects::Effects;
use super::fight::{Fight, Fighter};
use super::scoreboard::Billing;
use crate::combat::{Outcome, Side};
use crate::game::kit::art::actor::{self, Actor, Fate};
use crate::game::kit::art::backdrop::{self, Backdrop};
use crate::game::kit::art::effects::{self, Sparks};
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

pub fn spawn(
    mut commands: Commands,
    fighters: Query<(Entity, &Fighter)>,
    screen: Res<State<Screen>>,
) {
    let screen = *screen.get();
    commands.spawn((Backdrop, Depth::Backdrop.figure(), DespawnOnExit(screen)));
    commands.spawn((Sparks, Depth::Effects.figure(), DespawnOnExit(screen)));
    for (fighter, &Fighter(side)) in &fighters {
        let depth = [Depth::Rear, Depth::Front][side];
        commands.entity(fighter).insert(depth.figure());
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
    mut fighters: Query<(&Fighter, &mut Figure)>,
    fight: Res<Fight>,
    cast: Res<Cast>,
    effects: Res<Effects>,
    settings: Res<Settings>,
) {
    for (&Fighter(side), mut figure) in &mut fighters {
        figure.clear();
        let Some(roles) = &cast.roles else {
            continue;
        };
        let role = &roles[side];
        let own = &effects[side].rhythm;
        let incoming = &effects[side.other()];
        let health = fight
            .bout
            .map_or(1.0, |bout| incoming.trail() / bout.healths[side] as f32);
        let mut actor = Actor::new(&role.costume, health);
        if !settings.reduced_motion {
            // Out of step, or twins would move as one.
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
    billing: Res<Billing>,
    view: Res<StageView>,
    settings: Res<Settings>,
) {
    figure.clear();
    let Some(roles) = cast.roles.as_ref().filter(|_| !settings.reduced_motion) else {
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
    if let Some(seconds) = effects
        .latest()
        .rhythm
        .since_end()
        .filter(|_| billing.has_champion)
    {
        effects::confetti(
            &mut figure,
            view.reach(),
            (seconds - LANDING) / (ENDING - LANDING),
        );
    }
}
