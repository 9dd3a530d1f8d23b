//! How the hero and the monsters in view look.

use bevy::prelude::*;

use super::assault::Assault;
use super::effects::Effects;
use super::forecast::Forecast;
use super::formation;
use crate::combat::{Look, Stats};
use crate::files::look::picture_path;
use crate::game::kit::art::bodies;
use crate::game::kit::art::costume::{Costume, Wearer};
use crate::game::kit::art::pictures::Pictures;
use crate::game::kit::stage::StageView;
use crate::game::kit::ui::theme;

/// Stage units that the siege's toughest monster fits into. Long ones overlap a little.
const ROOM: Vec2 = vec2(190.0, 215.0);
/// The share of that which its weakest gets.
const LEAST_SIZE: f32 = 0.58;

#[derive(Resource, Default)]
pub struct Cast {
    pub hero: Option<Costume>,
    /// By their places in the siege: those that stand in view, and the one that was last at the front.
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
    assault: Res<Assault>,
    effects: Res<Effects>,
    view: Res<StageView>,
    mut pictures: ResMut<Pictures>,
) {
    let Some(forecast) = &assault.forecast else {
        *cast = Cast::default();
        return;
    };
    cast.hero = Some(Costume::new(&Wearer {
        name: "Besieging Knight",
        stats: Stats::clamped([180, 20, forecast.siege.power().max(35)]),
        look: None,
        picture: None,
        color: None,
        side_color: theme::BLUE,
    }));
    let fallen = effects.has_killed().then_some(effects.before.index);
    let in_view = formation::standing(&view, effects.front.index, forecast.count()).chain(fallen);
    cast.monsters = in_view
        .map(|index| (index, monster(forecast, index, &mut pictures)))
        .collect();
}

fn monster(forecast: &Forecast, index: usize, pictures: &mut Pictures) -> Costume {
    let file = &forecast.file;
    let health = forecast.siege.healths()[index];
    let name = file.name_of(index);
    let any = name
        .is_none()
        .then(|| Look::Body(bodies::any_monster(index).name));
    let look = file.look_of(index).or(any.as_ref());
    let picture = match look {
        Some(Look::Picture(written)) => pictures.get(&picture_path(&file.source.path, written)),
        _ => None,
    };
    let costume = Costume::new(&Wearer {
        name: name.map_or("", |name| name.as_str()),
        // A siege tells only its health, so it has no armour and a modest weapon.
        stats: Stats::clamped([health, 0, 30]),
        look,
        picture,
        color: None,
        side_color: theme::ORANGE,
    });
    // Against the others of its siege, or where all are alike, against all that there can be.
    let (least, most) = match forecast.health_range {
        (least, most) if least < most => (least as f32, most as f32),
        _ => (1.0, 1e5),
    };
    let toughness = (health as f32 / least).ln() / (most / least).ln();
    let size = LEAST_SIZE.lerp(1.0, toughness);
    costume.fitted(size, size * ROOM)
}
