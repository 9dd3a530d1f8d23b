//! The words and bars over a siege: each monster's count, the damage, the running total and the ending.

use bevy::math::vec2;
use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Align2, Rect, Ui};

use super::assault::Assault;
use super::forecast::Forecast;
use super::formation::{Formation, SPACING};
use super::plan::Plan;
use crate::game::kit::art::effects;
use crate::game::kit::documents::problem_banner;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::screen::Title;
use crate::game::kit::stage::Lettering;
use crate::game::kit::ui::{theme, widgets};
use crate::wording::{counted, grouped};

pub fn panel(
    InMut(ui): InMut<Ui>,
    formation: Formation,
    plan: Res<Plan>,
    mut title: ResMut<Title>,
) {
    let lettering = Lettering::new(ui, *formation.view);
    problem_banner(ui, formation.view.rect, &plan);
    title.0 = format!("Siege {}", plan.choice.name());
    let assault = &formation.assault;
    let Some(forecast) = &assault.forecast else {
        return;
    };
    for index in formation.standing() {
        monster_plate(&lettering, forecast, &formation, index);
    }

    let rhythm = &formation.effects.rhythm;
    let power = forecast.siege.power();
    let damage = match formation.effects.shown {
        0 | 1 => format!("−{power}"),
        attacks => format!("−{power} × {}", grouped(attacks)),
    };
    let at = vec2(formation.front_x() - 40.0, -270.0);
    effects::rising_number(
        &lettering,
        at,
        &damage,
        formation.effects.force,
        rhythm,
        formation.is_calm(),
    );

    let fade_in = |seconds| {
        if formation.is_calm() {
            1.0
        } else {
            ease(seconds, 0.35, 0.7)
        }
    };
    running_count(
        &lettering,
        assault,
        forecast,
        rhythm.since_end().map(fade_in),
    );
    if assault.playback.is_over {
        title.0 += &format!(": won in {}", counted(assault.playback.position, "attack"));
    }
    if assault.playback.is_running || rhythm.is_settling() {
        ui.request_repaint();
    }
}

/// The running count, and the result at the end with its opacity.
fn running_count(
    lettering: &Lettering,
    assault: &Assault,
    forecast: &Forecast,
    ending: Option<f32>,
) {
    let top = lettering.view.rect.center_top();
    let width = lettering.view.rect.width() - 20.0;
    let made = assault.playback.position;
    let count = forecast.count() as u64;
    lettering.caption(
        top + egui::vec2(0.0, 16.0),
        Align2::CENTER_TOP,
        &format!(
            "{} of {}",
            grouped(made),
            counted(forecast.total(), "attack")
        ),
        theme::bold(28.0),
        width,
    );
    let monster = grouped((assault.front as u64 + 1).min(count));
    let detail = format!(
        "monster {monster} of {} · attack power {} · {} damage wasted",
        grouped(count),
        forecast.siege.power(),
        grouped(assault.wasted)
    );
    lettering.caption(
        top + egui::vec2(0.0, 54.0),
        Align2::CENTER_TOP,
        &detail,
        theme::regular(13.5),
        width,
    );
    if let Some(opacity) = ending {
        let detail = format!(
            "{} down in {}.",
            counted(count, "monster"),
            counted(made, "attack")
        );
        lettering.ribbon("The siege is won", &detail, theme::GOLD, opacity);
    }
}

/// The bar and the count over a monster, and its name and health under it.
fn monster_plate(lettering: &Lettering, forecast: &Forecast, formation: &Formation, index: usize) {
    let Some(costume) = formation.cast.monster(index) else {
        return;
    };
    let shown = &formation.effects;
    let x = formation.x_of(index);
    let Lettering { view, painter, .. } = lettering;
    let full = forecast.siege.healths()[index];
    let needed = forecast.attacks_on(index);
    let is_front = index == shown.front.index;
    let health = if is_front { shown.front.health } else { full };
    let trail = if is_front && !shown.has_killed() {
        effects::trail(shown.before.health as f32, health as f32, &shown.rhythm)
    } else {
        health as f32
    };
    let top = -costume.height() - 14.0;
    let bar = Rect::from_center_size(view.point(vec2(x, top)), egui::vec2(76.0 * view.scale, 9.0));
    let shares = [health as f32 / full as f32, trail / full as f32];
    effects::health_bar(painter, bar, shares, theme::ORANGE, false);

    let above = bar.center_top() - egui::vec2(0.0, 3.0);
    if is_front {
        let count = format!(
            "{} of {}",
            grouped(shown.front.taken.into()),
            grouped(needed)
        );
        let size = if needed < 1000 { 17.0 } else { 12.0 };
        lettering.outlined(above, Align2::CENTER_BOTTOM, &count, size, theme::GOLD);
    } else {
        lettering.outlined(
            above,
            Align2::CENTER_BOTTOM,
            &counted(needed, "hit"),
            13.0,
            theme::TEXT,
        );
    }

    let name = forecast.file.name_of(index).map(ToString::to_string);
    let health = format!("{} HP", grouped(health.into()));
    let width = (SPACING - 8.0) * view.scale;
    let mut below = view.point(vec2(x, 14.0));
    for line in name.into_iter().chain([health]) {
        let line = widgets::elided(painter, &line, theme::regular(11.5), theme::TEXT, width);
        widgets::paint_galley(painter, below, Align2::CENTER_TOP, line);
        below.y += 14.0;
    }
}
