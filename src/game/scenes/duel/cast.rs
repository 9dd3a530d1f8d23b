//! How the two fighters look, and where they stand.

use bevy::prelude::*;
use tiltyard_combat::Side;

use super::fight::DuelScene;
use super::scoreboard::Captions;
use crate::game::kit::art::actor::Spot;
use crate::game::kit::stage::StageView;
use crate::game::model::wardrobe::Wardrobe;
use crate::game::staging::{Cast, Motions, Role};

/// Stage units from the middle to each fighter's front, if the stage has room behind it.
const GAP: f32 = 128.0;
const RANGED_GAP: f32 = 170.0;
const LEAST_GAP: f32 = 60.0;

pub fn dress(
    mut cast: ResMut<Cast>,
    fight: Res<DuelScene>,
    motions: Res<Motions>,
    view: Res<StageView>,
    captions: Res<Captions>,
    mut wardrobe: Wardrobe,
) {
    cast.outcome = fight.outcome;
    cast.survivor = fight.outcome.and(captions.winner);
    cast.roles.clear();
    let Some(warriors) = fight.warriors.as_ref().filter(|_| motions.len() == 2) else {
        return;
    };
    for team in Side::BOTH {
        let costume = wardrobe.costume(&warriors[team], fight.members[team], team);
        let wanted = if costume.body.is_ranged() {
            RANGED_GAP
        } else {
            GAP
        };
        let room = view.reach().x - costume.front() - costume.back() - 40.0;
        let gap = wanted.min(room).max(LEAST_GAP);
        let spot = Spot::of_team(team, gap + costume.front(), 0.0);
        cast.roles.push(Role {
            team,
            costume,
            spot,
        });
    }
}
