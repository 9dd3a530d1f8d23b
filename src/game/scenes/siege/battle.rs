//! A fight of more than two: both sides in ranks, with a health bar and a name under each fighter.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use tiltyard_combat::Side;

use super::cast::Dresser;
use super::siege_scene::SiegeScene;
use crate::game::fight::CurrentFight;
use crate::game::kit::art::actor::Spot;
use crate::game::kit::art::backdrop::HORIZON;
use crate::game::kit::art::costume::Costume;
use crate::game::kit::art::effects;
use crate::game::kit::playback::swings::written;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::{Lettering, StageView};
use crate::game::kit::ui::{theme, widgets};
use crate::game::staging::{Cast, Motions, Role, rising_numbers, stances};

/// Stage units between the two sides, at the stage's edges, and above the rear rank for the words there.
const NO_MANS_LAND: f32 = 110.0;
const EDGE: f32 = 24.0;
const HEADROOM: f32 = 96.0;
/// The y of the front rank, which leaves room for its names above the result.
const FRONT: f32 = -14.0;
const LARGEST_PLACE: Vec2 = vec2(190.0, 120.0);
/// How tall a fighter may be, in distances between ranks. Ranks are staggered, so a head stands between two pairs of feet.
const TALLEST: f32 = 1.25;
/// The room that a fighter of ordinary size needs at a scale of 1.
const ORDINARY: Vec2 = vec2(135.0, 205.0);

/// How one side stands.
#[derive(Clone, Copy)]
pub struct Ranks {
    ranks: usize,
    /// The distance between neighbours in a rank, and between ranks.
    place: Vec2,
    /// The y of the front rank.
    front: f32,
}

/// How both sides stand.
#[derive(Clone, Copy)]
pub struct Field {
    sides: [Ranks; 2],
    /// The x halfway between the sides.
    middle: f32,
}

impl Field {
    /// `reach` is the distance from the stage's origin to its side and its top.
    pub fn new(counts: [usize; 2], reach: Vec2) -> Self {
        let ranks = counts.map(|count| (0.6 * count as f32).sqrt().ceil() as usize);
        let files = Side::BOTH.map(|side| {
            counts[side].div_ceil(ranks[side]) as f32 + if ranks[side] > 1 { 0.5 } else { 0.0 }
        });
        // The larger side gets more of the width, but less for each of its fighters.
        let claims = files.map(|files| files.powf(0.7));
        let width = 2.0 * (reach.x - EDGE) - NO_MANS_LAND;
        let height = reach.y + FRONT - HEADROOM;
        let mut sides = Side::BOTH.map(|side| {
            let across = width * claims[side] / (claims[0] + claims[1]) / files[side];
            let deep = height / (ranks[side] as f32 - 1.0 + TALLEST);
            Ranks {
                ranks: ranks[side],
                place: vec2(across, deep).min(LARGEST_PLACE),
                front: FRONT,
            }
        });
        let depth = sides[0].depth().max(sides[1].depth());
        for side in &mut sides {
            side.front -= (depth - side.depth()) / 2.0;
        }
        let widths = Side::BOTH.map(|side| files[side] * sides[side].place.x);
        Self {
            sides,
            middle: (widths[0] - widths[1]) / 2.0,
        }
    }

    /// The y at which the ground must end, to be behind the rear rank.
    pub fn horizon(&self) -> f32 {
        (FRONT - self.sides[0].depth().max(self.sides[1].depth()) - 56.0).min(HORIZON)
    }

    /// Sizes a fighter for its side's ranks, and gives it its spot. The first of a side stand nearest to the other.
    pub fn role(&self, team: Side, place: usize, costume: Costume) -> Role {
        let own = self.sides[team];
        let scale = costume.scale() * own.scale().min(1.7 * self.sides[team.other()].scale());
        let costume = costume.fitted(scale, own.room());
        let (file, rank) = (place / own.ranks, place % own.ranks);
        let centre =
            NO_MANS_LAND / 2.0 + own.place.x * (file as f32 + 0.5 + 0.5 * (rank % 2) as f32);
        let mut spot = Spot::of_team(
            team,
            centre + (costume.front() - costume.back()) / 2.0,
            own.front - own.place.y * rank as f32,
        );
        spot.x += self.middle;
        Role {
            team,
            costume,
            spot,
        }
    }
}

impl Ranks {
    fn depth(&self) -> f32 {
        self.place.y * (self.ranks - 1) as f32
    }

    /// The box that each fighter fits into.
    fn room(&self) -> Vec2 {
        vec2(
            0.96 * self.place.x,
            if self.ranks == 1 {
                230.0
            } else {
                TALLEST * self.place.y
            },
        )
    }

    fn scale(&self) -> f32 {
        (self.room() / ORDINARY).min_element().min(1.0)
    }
}

/// How the present battle stands. `None` unless the siege is one.
pub fn field(siege_scene: &SiegeScene, view: &StageView) -> Option<Field> {
    let forecast = siege_scene
        .playable()
        .filter(|forecast| forecast.is_battle())?;
    Some(Field::new(
        [forecast.casting.party.len(), siege_scene.engaged().len()],
        view.reach(),
    ))
}

pub fn dress(
    mut cast: ResMut<Cast>,
    siege_scene: Res<SiegeScene>,
    fight: Res<CurrentFight>,
    view: Res<StageView>,
    mut dresser: Dresser,
) {
    cast.roles.clear();
    cast.survivor = None;
    cast.outcome = siege_scene.end.and(fight.outcome);
    let Some((forecast, field)) = siege_scene.playable().zip(field(&siege_scene, &view)) else {
        return;
    };
    for hero in 0..forecast.casting.party.len() {
        cast.roles
            .push(field.role(Side::First, hero, dresser.hero(forecast, hero)));
    }
    for (place, monster) in siege_scene.engaged().enumerate() {
        cast.roles
            .push(field.role(Side::Second, place, dresser.monster(forecast, monster)));
    }
}

/// Draws each fighter's health bar and name, and the numbers that rise from it.
pub fn plates(
    InMut(ui): InMut<Ui>,
    siege_scene: Res<SiegeScene>,
    cast: Res<Cast>,
    motions: Res<Motions>,
    view: Res<StageView>,
    settings: Res<Settings>,
) {
    let Some((forecast, field)) = siege_scene.playable().zip(field(&siege_scene, &view)) else {
        return;
    };
    let lettering = Lettering::new(ui, *view);
    let stances = stances(&cast.marks(), &motions, settings.reduced_motion);
    let party = &forecast.casting.party;
    let monsters = siege_scene.engaged().map(|monster| forecast.name(monster));
    let names = party.iter().map(|hero| hero.name.as_str()).chain(monsters);
    for (slot, (role, name)) in cast.roles.iter().zip(names).enumerate() {
        let condition = &motions[slot].condition;
        if condition.fell_at.is_some() {
            continue;
        }
        let place = field.sides[role.team].place * view.scale;
        // The bar goes with a fighter that crosses the field to strike.
        let spot = stances[slot].spot;
        let middle = spot.x + spot.facing * (role.costume.front() - role.costume.back()) / 2.0;
        let size = egui::vec2((0.6 * place.x).min(70.0), (0.09 * place.x).clamp(4.0, 8.0));
        let bar = Align2::CENTER_TOP.anchor_size(
            view.point(vec2(middle, spot.y)) + egui::vec2(0.0, 0.6 * size.y),
            size,
        );
        effects::health_bar(
            &lettering.painter,
            bar,
            motions.shares(slot),
            theme::side_color(role.team),
            false,
        );
        let health = format!(
            "{name}: {} of {}",
            written(condition.health),
            written(condition.full_health)
        );
        // Away from its place, its name would print over another's.
        let is_at_home = (spot.x - role.spot.x).abs() * view.scale < 0.3 * place.x;
        if is_at_home && place.x >= 50.0 && place.y >= 44.0 {
            let font = theme::bold(11.0);
            let fitting = widgets::elided(
                &lettering.painter,
                name,
                font,
                theme::TEXT,
                0.62 * place.x + 14.0,
            );
            let short = if fitting.elided {
                fitting.rows[0].text()
            } else {
                name.to_owned()
            };
            lettering.outlined(
                bar.center_bottom() + egui::vec2(0.0, 1.0),
                Align2::CENTER_TOP,
                &short,
                11.0,
                theme::TEXT,
            );
        }
        let body = bar.with_min_y(view.point(vec2(middle, spot.y - role.costume.height())).y);
        let response = ui.interact(body, ui.id().with(("fighter", slot)), egui::Sense::hover());
        widgets::name_control(ui, &response, &health);
        response.on_hover_text(health);
    }
    for (slot, role) in cast.roles.iter().enumerate() {
        rising_numbers(
            &lettering,
            &motions,
            slot,
            (&role.costume, role.spot),
            settings.reduced_motion,
        );
    }
}
