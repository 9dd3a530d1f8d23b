//! Draws the bracket, or the challenger's opponents. Neither shows a result that has not happened.

use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use tiltyard_combat::{Outcome, Side};

use super::contest::Contest;
use super::schedule::{Schedule, Slot};
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::arithmetic::ending;

const HEADING: f32 = 16.0;
const LEAST_PITCH: f32 = 40.0;
const WIDEST_COLUMN: f32 = 230.0;
const OPPONENT: egui::Vec2 = vec2(220.0, 40.0);

/// Draws the bracket as two halves that meet at the final. With `reveal`, it scrolls to the current fight.
pub fn bracket(ui: &mut Ui, contest: &Contest, reveal: bool) {
    let schedule = &contest.schedule;
    if schedule.pairings.is_empty() {
        return;
    }
    let in_first_column = (schedule.pairings.len() + 1).div_ceil(4) as f32;
    let height = ui
        .available_height()
        .max(HEADING + in_first_column * LEAST_PITCH);
    egui::ScrollArea::vertical()
        .id_salt("bracket")
        .auto_shrink(false)
        .show(ui, |ui| {
            let (area, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let cards = lay_out(schedule, area);
            for (place, pairing) in schedule.pairings.iter().enumerate() {
                let card = cards[place];
                for slot in pairing.slots {
                    if let Slot::WinnerOf(earlier) = slot {
                        join(ui, cards[earlier], card, schedule.winner(earlier).is_some());
                    }
                }
                if place == 0 || cards[place - 1].left() != card.left() {
                    let at = pos2(card.center().x, area.top());
                    ui.painter().text(
                        at,
                        Align2::CENTER_TOP,
                        schedule.round_name(pairing.round),
                        theme::regular(11.0),
                        theme::MUTED,
                    );
                }
            }
            for (place, &card) in cards.iter().enumerate() {
                fight_card(ui, contest, place, card);
            }
            if let Some((champion, last)) = schedule.champion().zip(cards.last()) {
                let name = format!("🏆 {}", contest.warriors[champion].name);
                let name = widgets::elided(
                    ui.painter(),
                    &name,
                    theme::bold(15.0),
                    theme::GOLD,
                    1.6 * last.width(),
                );
                widgets::paint_galley(
                    ui.painter(),
                    last.center_top() - vec2(0.0, 8.0),
                    Align2::CENTER_BOTTOM,
                    name,
                );
            }
            if reveal {
                ui.scroll_to_rect(cards[contest.current].expand(HEADING), None);
            }
        });
}

/// The rectangle of each pairing's card.
fn lay_out(schedule: &Schedule, area: Rect) -> Vec<Rect> {
    let rounds = schedule.rounds();
    let column = (area.width() / (2 * rounds - 1) as f32).min(WIDEST_COLUMN);
    let room = area.height() - HEADING;
    let in_half = |round: u32| (1_u32 << (rounds - 1 - round)).div_ceil(2);
    let size = vec2(
        (0.87 * column).round(),
        (room / in_half(0) as f32 - 5.0).min(52.0),
    );
    let mut cards = Vec::new();
    for round in 0..rounds {
        let from_middle = (rounds - 1 - round) as f32 * column;
        let halves: &[f32] = if round + 1 == rounds {
            &[0.0]
        } else {
            &[-1.0, 1.0]
        };
        for half in halves {
            for row in 0..in_half(round) {
                let y = area.top() + HEADING + room * (row as f32 + 0.5) / in_half(round) as f32;
                cards.push(Rect::from_center_size(
                    pos2(area.center().x + half * from_middle, y.round()),
                    size,
                ));
            }
        }
    }
    cards
}

fn join(ui: &Ui, earlier: Rect, later: Rect, is_decided: bool) {
    let (from, to) = if earlier.left() < later.left() {
        (earlier.right_center(), later.left_center())
    } else {
        (earlier.left_center(), later.right_center())
    };
    let bend = (from.x + to.x) / 2.0;
    let points: Vec<Pos2> = vec![from, pos2(bend, from.y), pos2(bend, to.y), to];
    let color = if is_decided {
        theme::MUTED
    } else {
        theme::RAISED
    };
    ui.painter().line(points, Stroke::new(1.5, color));
}

fn card(ui: &Ui, contest: &Contest, place: usize, rect: Rect) {
    let edge = if place == contest.current {
        theme::GOLD
    } else {
        theme::RAISED
    };
    ui.painter().rect(
        rect,
        theme::RADIUS,
        theme::WELL,
        Stroke::new(1.5, edge),
        egui::StrokeKind::Inside,
    );
    let played = contest.schedule.pairings[place].played;
    if let Some((played, pair)) = played.zip(contest.pair(place)) {
        let result = ending(pair, played.outcome, played.seconds.into());
        let result = format!("{} against {}: {result}", pair[0].name, pair[1].name);
        let response = ui.interact(rect, ui.id().with(place), Sense::hover());
        widgets::name_control(ui, &response, &result);
        response.on_hover_text(result);
    }
}

/// A name, with a small mark before it.
fn line(ui: &Ui, row: Rect, mark: (&str, Color32), name: &str, color: Color32) {
    let painter = ui.painter();
    let size = (0.6 * row.height()).clamp(11.0, 14.0).round();
    painter.text(
        row.left_center() + vec2(13.0, 0.0),
        Align2::CENTER_CENTER,
        mark.0,
        theme::bold(size - 2.0),
        mark.1,
    );
    let name = widgets::elided(painter, name, theme::bold(size), color, row.width() - 28.0);
    widgets::paint_galley(
        painter,
        row.left_center() + vec2(24.0, 0.0),
        Align2::LEFT_CENTER,
        name,
    );
}

fn fight_card(ui: &Ui, contest: &Contest, place: usize, rect: Rect) {
    card(ui, contest, place, rect);
    let schedule = &contest.schedule;
    let winner = schedule.winner(place);
    let faint = theme::MUTED.gamma_multiply(0.6);
    let (upper, lower) = rect
        .shrink2(vec2(0.0, 2.0))
        .split_top_bottom_at_fraction(0.5);
    for (side, row) in Side::BOTH.into_iter().zip([upper, lower]) {
        let slot = schedule.pairings[place].slots[side];
        let Some(seed) = schedule.seed_in(slot) else {
            line(
                ui,
                row,
                ("", faint),
                if slot == Slot::Bye { "bye" } else { "–" },
                faint,
            );
            continue;
        };
        let color = match winner {
            Some(winner) if winner != seed => faint,
            None if place == contest.current => theme::side_color(side),
            _ => theme::TEXT,
        };
        line(
            ui,
            row,
            (&(seed + 1).to_string(), faint),
            contest.warriors[seed].name.as_str(),
            color,
        );
    }
}

/// Draws the challenger's opponents. Only the rows in view are drawn.
pub fn opponents(ui: &mut Ui, contest: &Contest, reveal: bool) {
    let pairings = &contest.schedule.pairings;
    let spacing = ui.spacing().item_spacing;
    let across = ((ui.available_width() / OPPONENT.x) as usize).max(1);
    let mut list = egui::ScrollArea::vertical()
        .id_salt("opponents")
        .auto_shrink(false);
    if reveal {
        let rows_above = (contest.current / across).saturating_sub(1);
        list = list.vertical_scroll_offset(rows_above as f32 * (OPPONENT.y + spacing.y));
    }
    list.show_rows(
        ui,
        OPPONENT.y,
        pairings.len().div_ceil(across),
        |ui, rows| {
            for row in rows {
                let (area, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), OPPONENT.y), Sense::hover());
                let width = area.width() / across as f32;
                for (column, place) in (row * across..pairings.len()).take(across).enumerate() {
                    let corner = area.min + vec2(column as f32 * width, 0.0);
                    opponent_card(
                        ui,
                        contest,
                        place,
                        Rect::from_min_size(corner, vec2(width - spacing.x, OPPONENT.y)),
                    );
                }
            }
        },
    );
}

fn opponent_card(ui: &Ui, contest: &Contest, place: usize, rect: Rect) {
    card(ui, contest, place, rect);
    let Some([_, opponent]) = contest.pair(place) else {
        return;
    };
    let played = contest.schedule.pairings[place].played;
    let (mark, mark_color) = match played.map(|played| played.outcome) {
        Some(Outcome::Defeat(Side::Second)) => ("W", theme::BLUE),
        Some(Outcome::Defeat(Side::First)) => ("L", theme::ORANGE),
        Some(Outcome::DoubleKnockout | Outcome::TimeOut) => ("D", theme::TEXT),
        None => ("·", theme::MUTED),
    };
    let color = if place <= contest.current {
        theme::TEXT
    } else {
        theme::MUTED
    };
    line(
        ui,
        rect.with_max_x(rect.right() - 44.0),
        (mark, mark_color),
        opponent.name.as_str(),
        color,
    );
    if let Some(played) = played {
        let at = rect.right_center() - vec2(8.0, 0.0);
        ui.painter().text(
            at,
            Align2::RIGHT_CENTER,
            format!("{} s", played.seconds),
            theme::regular(11.5),
            theme::MUTED,
        );
    }
}
