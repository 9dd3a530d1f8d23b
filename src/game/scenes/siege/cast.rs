//! How the heroes and the monsters in view look.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{Look, Side, Stats};
use tiltyard_roster::look::picture_path;

use super::effects::Effects;
use super::forecast::Forecast;
use super::formation;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::art::bodies;
use crate::game::kit::art::costume::{Costume, Wearer};
use crate::game::kit::stage::StageView;
use crate::game::kit::ui::theme;
use crate::game::model::wardrobe::Wardrobe;

/// The box that the siege's toughest monster fits into, in stage units.
const ROOM: Vec2 = vec2(190.0, 215.0);
/// A boss stands alone, so it can be larger.
const BOSS_SCALE: f32 = 1.25;
const BOSS_ROOM: Vec2 = vec2(250.0, 250.0);
/// The size of the weakest monster, as a fraction of `ROOM`.
const LEAST_SIZE: f32 = 0.58;
const HERO_ROOM: Vec2 = vec2(232.0, 260.0);

/// The costumes of a lone hero and a line of monsters. In a battle it is empty.
#[derive(Resource, Default)]
pub struct LineCast {
    pub hero: Option<Costume>,
    /// The costumes of the visible monsters and the one just killed, each with its index in the siege.
    pub monsters: Vec<(usize, Costume)>,
}

impl LineCast {
    pub fn monster(&self, index: usize) -> Option<&Costume> {
        let (_, costume) = self.monsters.iter().find(|(other, _)| *other == index)?;
        Some(costume)
    }
}

pub fn dress(
    mut cast: ResMut<LineCast>,
    siege_scene: Res<SiegeScene>,
    effects: Res<Effects>,
    view: Res<StageView>,
    mut dresser: Dresser,
) {
    let Some(forecast) = siege_scene
        .playable()
        .filter(|forecast| !forecast.is_battle())
    else {
        *cast = LineCast::default();
        return;
    };
    let hero = dresser.hero(forecast, 0);
    let scale = hero.scale();
    cast.hero = Some(hero.fitted(scale, HERO_ROOM));
    let fallen = effects.has_killed().then_some(effects.before.index);
    let in_view = formation::standing(&view, effects.front.index, forecast).chain(fallen);
    let monster = |index| {
        let costume = dresser.monster(forecast, index);
        if forecast.boss() == Some(index) {
            return (index, costume.fitted(BOSS_SCALE, BOSS_ROOM));
        }
        let size = LEAST_SIZE.lerp(1.0, toughness(forecast, index));
        let room = (size * ROOM).min(vec2(formation::SPACING, ROOM.y));
        (index, costume.fitted(size, room))
    };
    cast.monsters = in_view.map(monster).collect();
}

/// A monster's health among the siege's, from 0 to 1. If all are equal, it is judged against all that are allowed.
fn toughness(forecast: &Forecast, index: usize) -> f32 {
    let (least, most) = match forecast.health_range {
        (least, most) if least < most => (least as f32, most as f32),
        _ => (1.0, 1e5),
    };
    ((forecast.siege.healths()[index] as f32 / least).ln() / (most / least).ln()).min(1.0)
}

#[derive(SystemParam)]
pub struct Dresser<'w> {
    siege_document: Res<'w, SiegeDocument>,
    wardrobe: Wardrobe<'w>,
}

impl Dresser<'_> {
    pub fn hero(&mut self, forecast: &Forecast, place: usize) -> Costume {
        let casting = &forecast.casting;
        let Some(hero) = casting.party.get(place) else {
            return Costume::new(&Wearer {
                name: "Besieging Knight",
                stats: Stats::clamped([180, 20, forecast.siege.power().max(35)]),
                look: None,
                usual_body: bodies::knight(),
                picture: None,
                color: None,
                side_color: theme::BLUE,
            });
        };
        let member = self.wardrobe.id(Some(casting.party_members[place]));
        self.wardrobe.costume(hero, member, Side::First)
    }

    pub fn monster(&mut self, forecast: &Forecast, index: usize) -> Costume {
        let row = forecast.row_of(index);
        let squad = forecast.squad_of(index);
        let warrior = forecast.warrior(index);
        let member = self.wardrobe.id(squad.member);
        let mut wearer = self.wardrobe.wearer(&warrior, member, Side::Second);
        let any = squad
            .name
            .is_none()
            .then(|| Look::Body(bodies::any_monster(row).name));
        let own_look = forecast
            .inputs
            .outline
            .rows
            .get(row)
            .and_then(|row| row.look.as_ref());
        match own_look {
            Some(Look::Picture(written)) => {
                let path =
                    picture_path(self.siege_document.path().unwrap_or(Path::new("")), written);
                wearer.picture = self.wardrobe.pictures.get(&path);
            }
            Some(Look::Body(_)) => wearer.picture = None,
            None => {}
        }
        if squad.member.is_none() {
            wearer.usual_body = bodies::monster();
        }
        wearer.look = own_look.or(wearer.look).or(any.as_ref());
        // A siege may give its monsters no offense, so use a minimum that still draws a weapon.
        wearer.stats = Stats::clamped([
            wearer.stats.health(),
            wearer.stats.defense(),
            wearer.stats.offense().max(10),
        ]);
        Costume::new(&wearer)
    }
}
