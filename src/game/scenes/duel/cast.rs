//! How the two fighters look, and where they stand.

use bevy::prelude::*;
use tiltyard_combat::Side;

use super::fight::DuelScene;
use crate::game::kit::art::actor::{Approach, Spot};
use crate::game::kit::art::costume::{Costume, Wearer};
use crate::game::kit::art::pictures::Pictures;
use crate::game::kit::stage::StageView;
use crate::game::kit::ui::theme;
use crate::game::model::roster_document::RosterDocument;

/// Stage units from the middle to each fighter's front, if the stage has room behind it.
const GAP: f32 = 128.0;
const RANGED_GAP: f32 = 170.0;
const LEAST_GAP: f32 = 60.0;

pub struct Role {
    pub costume: Costume,
    pub spot: Spot,
    pub approach: Approach,
}

/// The costumes and positions of the two fighters. `roles` is `None` while there is nobody to fight.
#[derive(Resource, Default)]
pub struct Cast {
    pub roles: Option<[Role; 2]>,
    /// Whether their blows always land in the same second.
    pub strike_together: bool,
}

pub fn dress(
    mut cast: ResMut<Cast>,
    fight: Res<DuelScene>,
    roster_document: Res<RosterDocument>,
    view: Res<StageView>,
    mut pictures: ResMut<Pictures>,
) {
    let Some(warriors) = &fight.warriors else {
        cast.roles = None;
        return;
    };
    let costumes = Side::BOTH.map(|side| {
        let warrior = &warriors[side];
        let path = fight.members[side].and_then(|id| roster_document.draft.picture_path(id));
        Costume::new(&Wearer {
            name: warrior.name.as_str(),
            stats: warrior.stats,
            look: warrior.look.as_ref(),
            picture: path.and_then(|path| pictures.get(&path)),
            color: warrior.color.map(theme::color),
            side_color: theme::side_color(side),
        })
    });
    let gaps = costumes.each_ref().map(|costume| {
        let wanted = if costume.body.is_ranged() {
            RANGED_GAP
        } else {
            GAP
        };
        let room = view.reach().x - costume.front() - costume.back() - 40.0;
        wanted.min(room).max(LEAST_GAP)
    });
    let together = fight
        .prediction
        .is_none_or(|prediction| prediction.attacks[0].interval == prediction.attacks[1].interval);
    let approaches = Side::BOTH.map(|side| {
        Approach::new(
            &costumes[side],
            &costumes[side.other()],
            gaps[0] + gaps[1],
            together,
        )
    });
    let role = |side: Side, costume: Costume| {
        let facing = [1.0, -1.0][side];
        Role {
            spot: Spot {
                x: -facing * (gaps[side] + costume.front()),
                facing,
            },
            approach: approaches[side],
            costume,
        }
    };
    let [first, second] = costumes;
    cast.roles = Some([role(Side::First, first), role(Side::Second, second)]);
    cast.strike_together = together;
}
