//! Dresses the roster's warriors for the stage.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{FieldKey, FieldValue, Side, Warrior};
use tiltyard_files::words;
use tiltyard_roster::{Draft, WarriorId};

use super::roster_document::RosterDocument;
use super::yardstick::Yardstick;
use crate::game::kit::art::bodies::{self, Body};
use crate::game::kit::art::costume::{Costume, Wearer};
use crate::game::kit::art::pictures::Pictures;
use crate::game::kit::ui::theme;

/// Words in the names of fields that say what kind of creature an entry is, such as RPG Maker's `battlerName`.
const KIND_WORDS: [&str; 10] = [
    "battler", "sprite", "image", "texture", "model", "species", "race", "family", "class", "kind",
];

/// The warrior's body if its name suggests none: one that its game's fields suggest, or else a monster or a knight.
pub fn usual_body(warrior: &Warrior, draft: &Draft) -> &'static Body {
    let is_about_kind = |key: &FieldKey| {
        let words = words(&key.to_string());
        words.iter().any(|word| KIND_WORDS.contains(&word.as_str()))
    };
    for (key, value) in warrior.fields.iter() {
        if let FieldValue::Text(text) = value
            && is_about_kind(key)
            && let Some(body) = bodies::suggested(&words(text))
        {
            return body;
        }
    }
    let roster = draft.base();
    if !warrior.is_hero && (roster.has_hero_list() || roster.is_bestiary()) {
        bodies::monster()
    } else {
        bodies::knight()
    }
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
            usual_body: usual_body(warrior, &self.roster_document.draft),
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
