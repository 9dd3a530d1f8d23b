//! Below the duel: the playback controls, the odds, and the charts.

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, vec2};
use tiltyard_balance::export::odds;
use tiltyard_combat::{Odds, Side, Warrior};
use tiltyard_util::wording::percent;

use super::health_chart::LikelyHealth;
use super::{DuelScene, health_chart, tuning};
use crate::game::kit::playback::controls::{ROLL, controls, summary};
use crate::game::kit::settings::Settings;
use crate::game::kit::shell::stage_menu::HIDE_RESULTS;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::arithmetic::outlook;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::scores::Scores;

const MIRROR_MATCH: &str = "It fights itself, so any change helps both sides. Pick another opponent to see what would win.";

#[derive(Resource, Default)]
pub struct View {
    shows_scores: bool,
    curves: tuning::Curves,
    turning_points: tuning::TurningPoints,
    likely: Option<LikelyHealth>,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut fight: ResMut<DuelScene>,
    mut view: ResMut<View>,
    mut roster_document: ResMut<RosterDocument>,
    mut lineup: ResMut<Lineup>,
    settings: Res<Settings>,
    scores: Res<Scores>,
) {
    let (Some(warriors), Some(forecast)) = (fight.warriors.clone(), fight.forecast.clone()) else {
        return;
    };
    let is_hidden = settings.hides_results && !fight.playback.is_over;
    let has_chance = fight.has_chance();
    controls(ui, &mut fight.playback, |ui| {
        if has_chance {
            ROLL.button().show(ui);
        } else if !is_hidden {
            const LEAST_ROOM_FOR_HEADING: f32 = 320.0;
            let outlook = outlook(warriors.each_ref(), &forecast.setup, &forecast.odds);
            if ui.available_width() >= LEAST_ROOM_FOR_HEADING {
                summary(ui, &format!("How it ends: {outlook}"));
            } else {
                summary(ui, &outlook);
            }
        }
    });
    let own = &warriors[lineup.active];
    let other = &warriors[lineup.active.other()];
    let mut tried = None;
    let side =
        egui::Panel::right("breakpoints").frame(egui::Frame::new().inner_margin(egui::Margin {
            left: 14,
            ..egui::Margin::ZERO
        }));
    side.resizable(false)
        .show_separator_line(false)
        .exact_size(264.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = if has_chance { 0.0 } else { 2.0 };
            if has_chance && !is_hidden {
                ui.spacing_mut().interact_size.y = 20.0;
                ui.spacing_mut().button_padding.y = 1.0;
                odds_bar(ui, &warriors, &forecast.odds);
            }
            let member = lineup.member(Side::First);
            if is_hidden {
                ui.label(widgets::muted("The result is hidden until it happens."));
                ui.add_space(4.0);
                HIDE_RESULTS.labelled("Show results").show(ui);
                ui.add_space(8.0);
            } else if member.is_some() && member == lineup.member(Side::Second) {
                ui.label(widgets::muted(MIRROR_MATCH));
                ui.add_space(8.0);
            } else {
                tried = view.turning_points.show(ui, own, other, &fight.rules);
            }
            if !settings.shows_more && !view.shows_scores {
                return;
            }
            widgets::checkbox(
                ui,
                &mut view.shows_scores,
                widgets::muted("Plot its score by stat"),
            )
            .on_hover_text("How it would score in its group at other values");
        });
    if view.shows_scores {
        let (draft, id) = (&roster_document.draft, lineup.member(lineup.active));
        let band = id.and_then(|id| scores.band(id, draft));
        tried = tried.or(view.curves.show(ui, draft, &fight.rules, id, band));
    } else {
        let likely = if is_hidden {
            None
        } else {
            LikelyHealth::cached(&mut view.likely, &forecast)
        };
        health_chart::show(
            ui,
            &warriors,
            &forecast,
            likely,
            &mut fight.playback,
            is_hidden,
        );
    }
    if let Some((stat, value)) = tried {
        lineup.adjust(
            &mut roster_document.draft,
            own.with_stats(own.stats.with(stat, value)),
        );
        fight.playback.restart();
    }
}

/// Draws each side's chance to win from its own end of a bar. The draws are in between.
fn odds_bar(ui: &mut Ui, warriors: &[Warrior; 2], odds: &Odds) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let bar = Rect::from_min_size(rect.min + vec2(0.0, 17.0), vec2(rect.width(), 8.0));
    ui.painter().rect_filled(bar, 3, theme::HOVERED);
    for side in Side::BOTH {
        let color = theme::side_color(side);
        let width = bar.width() * odds.wins[side] as f32;
        let (part, anchor) = match side {
            Side::First => (bar.with_max_x(bar.left() + width), Align2::LEFT_TOP),
            Side::Second => (bar.with_min_x(bar.right() - width), Align2::RIGHT_TOP),
        };
        ui.painter().rect_filled(part, 3, color);
        let text = format!("{} {}", percent(odds.wins[side], 0), warriors[side].name);
        let text = widgets::elided(
            ui.painter(),
            &text,
            theme::bold(12.5),
            color,
            rect.width() / 2.0 - 4.0,
        );
        widgets::paint_galley(ui.painter(), anchor.pos_in_rect(&rect), anchor, text);
    }
    let summary = odds::summary(warriors.each_ref().map(|warrior| &warrior.name), odds);
    widgets::announce(ui, rect, &summary);
    response.on_hover_text(summary);
}
