//! How the hero and the monsters in view look.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use tiltyard_combat::{Look, Stat, Stats};
use tiltyard_roster::Draft;
use tiltyard_roster::look::picture_path;

use super::effects::Effects;
use super::forecast::Forecast;
use super::formation;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::art::bodies;
use crate::game::kit::art::costume::{Costume, Wearer};
use crate::game::kit::art::pictures::Pictures;
use crate::game::kit::stage::StageView;
use crate::game::kit::ui::theme;
use crate::game::model::roster_document::RosterDocument;

/// The box that the siege's toughest monster fits into, in stage units. Long monsters overlap a little.
const ROOM: Vec2 = vec2(190.0, 215.0);
/// The size of the weakest monster, as a fraction of `ROOM`.
const LEAST_SIZE: f32 = 0.58;
const HERO_ROOM: Vec2 = vec2(232.0, 260.0);

#[derive(Resource, Default)]
pub struct Cast {
    pub hero: Option<Costume>,
    /// The costumes of the visible monsters and the one just killed, each with its index in the siege.
    pub monsters: Vec<(usize, Costume)>,
}

impl Cast {
    pub fn monster(&self, index: usize) -> Option<&Costume> {
        let (_, costume) = self.monsters.iter().find(|(other, _)| *other == index)?;
        Some(costume)
    }
}

pub fn dress(
    mut cast: ResMut<Cast>,
    siege_scene: Res<SiegeScene>,
    effects: Res<Effects>,
    view: Res<StageView>,
    siege_document: Res<SiegeDocument>,
    roster_document: Res<RosterDocument>,
    mut pictures: ResMut<Pictures>,
) {
    let Some(forecast) = siege_scene.playable() else {
        *cast = Cast::default();
        return;
    };
    let mut dresser = CostumeBuilder {
        forecast,
        siege_document: &siege_document,
        roster: &roster_document.draft,
        pictures: &mut pictures,
    };
    cast.hero = Some(dresser.hero());
    let fallen = effects.has_killed().then_some(effects.before.index);
    let in_view = formation::standing(&view, effects.front.index, forecast.count()).chain(fallen);
    cast.monsters = in_view
        .map(|index| (index, dresser.monster(index)))
        .collect();
}

struct CostumeBuilder<'a> {
    forecast: &'a Forecast,
    siege_document: &'a SiegeDocument,
    roster: &'a Draft,
    pictures: &'a mut Pictures,
}

impl CostumeBuilder<'_> {
    /// The picture path of the warrior at this roster index.
    fn picture_path(&self, member: Option<usize>) -> Option<PathBuf> {
        self.roster.picture_path(*self.roster.ids().get(member?)?)
    }

    fn hero(&mut self) -> Costume {
        let hero = self.forecast.casting.hero();
        let path = self.picture_path(self.forecast.casting.hero);
        let costume = Costume::new(&Wearer {
            name: hero.map_or("Besieging Knight", |hero| hero.name.as_str()),
            stats: hero.map_or(
                Stats::clamped([180, 20, self.forecast.siege.power().max(35)]),
                |hero| hero.stats,
            ),
            look: hero.and_then(|hero| hero.look.as_ref()),
            picture: path.and_then(|path| self.pictures.get(&path)),
            color: hero.and_then(|hero| hero.color).map(theme::color),
            side_color: theme::BLUE,
        });
        let scale = costume.scale();
        costume.fitted(scale, HERO_ROOM)
    }

    fn monster(&mut self, index: usize) -> Costume {
        let forecast = self.forecast;
        let squad = forecast.squad_of(index);
        let member = squad.member.map(|member| &forecast.inputs.roster[member]);
        let own_look = forecast
            .inputs
            .outline
            .rows
            .get(forecast.row_of(index))
            .and_then(|row| row.look.as_ref());
        let any = squad
            .name
            .is_none()
            .then(|| Look::Body(bodies::any_monster(forecast.row_of(index)).name));
        let path = match own_look {
            Some(Look::Picture(written)) => Some(picture_path(
                self.siege_document.path().unwrap_or(Path::new("")),
                written,
            )),
            Some(Look::Body(_)) => None,
            None => self.picture_path(squad.member),
        };
        let health = squad.stats.health();
        let costume = Costume::new(&Wearer {
            name: squad.name.as_ref().map_or("", |name| name.as_str()),
            // Most sieges give monsters no offense, so use a minimum that still draws a weapon.
            stats: squad
                .stats
                .with(Stat::Offense, squad.stats.offense().max(10)),
            look: own_look
                .or(member.and_then(|member| member.look.as_ref()))
                .or(any.as_ref()),
            picture: path.and_then(|path| self.pictures.get(&path)),
            color: member.and_then(|member| member.color).map(theme::color),
            side_color: theme::ORANGE,
        });
        // Size it relative to the siege's other monsters, or to the full health range if they are all equal.
        let (least, most) = match forecast.health_range {
            (least, most) if least < most => (least as f32, most as f32),
            _ => (1.0, 1e5),
        };
        let toughness = (health as f32 / least).ln() / (most / least).ln();
        let size = LEAST_SIZE.lerp(1.0, toughness);
        costume.fitted(size, size * ROOM)
    }
}
