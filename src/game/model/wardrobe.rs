//! Dresses the roster's warriors for the stage.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{Side, Warrior};
use tiltyard_roster::{Draft, WarriorId};

use super::roster_document::RosterDocument;
use super::yardstick::Yardstick;
use crate::game::kit::art::costume::{Costume, Wearer};
use crate::game::kit::art::pictures::Pictures;
use crate::game::kit::ui::theme;

/// Whether it should look like a monster if its name suggests no body.
pub fn is_monster(warrior: &Warrior, draft: &Draft) -> bool {
    let roster = draft.base();
    !warrior.is_hero && (roster.has_hero_list() || roster.is_bestiary())
}

#[derive(SystemParam)]
pub struct Wardrobe<'w> {
    pub roster_document: Res<'w, RosterDocument>,
    pub yardstick: Res<'w, Yardstick>,
    pub pictures: ResMut<'w, Pictures>,
}

impl Wardrobe<'_> {
    /// `member` is the warrior's id, if it is in the roster.
    pub fn wearer<'a>(
        &mut self,
        warrior: &'a Warrior,
        member: Option<WarriorId>,
        team: Side,
    ) -> Wearer<'a> {
        let path = member.and_then(|id| self.roster_document.draft.picture_path(id));
        Wearer {
            name: warrior.name.as_str(),
            stats: self.yardstick.looks(warrior.stats),
            look: warrior.look.as_ref(),
            is_monster: is_monster(warrior, &self.roster_document.draft),
            picture: path.and_then(|path| self.pictures.get(&path)),
            color: warrior.color.map(theme::color),
            side_color: theme::side_color(team),
        }
    }

    pub fn costume(&mut self, warrior: &Warrior, member: Option<WarriorId>, team: Side) -> Costume {
        Costume::new(&self.wearer(warrior, member, team))
    }

    /// The id of the warrior at this index in the roster.
    pub fn id(&self, member: Option<usize>) -> Option<WarriorId> {
        self.roster_document.draft.ids().get(member?).copied()
    }
}
