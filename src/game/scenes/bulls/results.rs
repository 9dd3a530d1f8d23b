//! A tournament's ranking and cross table.

use bevy_egui::egui::{self, Align2, Rect, RichText, Sense, Ui, pos2, vec2};
use egui_extras::{Column, TableBuilder, TableRow};
use tiltyard_bulls::tournament::{Results, Standing};
use tiltyard_util::wording::percent;

use super::controls;
use crate::game::kit::ui::{table, theme, widgets};

const ROW: f32 = 28.0;

fn heading(ui: &mut Ui, title: &str, caption: &str) {
    ui.horizontal(|ui| {
        ui.heading(title);
        widgets::right_aligned(ui, |ui| ui.label(widgets::muted(caption).size(12.0)));
    });
}

/// Shows the results. Returns the two entrants whose cross table cell was clicked, if any.
pub fn show(ui: &mut Ui, caption: &str, results: &Results) -> Option<[usize; 2]> {
    ui.set_max_width(ui.available_width() - 8.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    heading(
        ui,
        "Ranking",
        &format!("Win rate, with its 95% interval · {caption}"),
    );
    ranking(ui, &results.ranking);
    let doubts = results.doubts();
    if !doubts.is_empty() {
        ui.label(
            RichText::new(format!(
                "{} More games would narrow the intervals.",
                doubts.join(" ")
            ))
            .color(theme::GOLD)
            .size(12.5),
        );
    }
    ui.add_space(12.0);
    heading(
        ui,
        "Cross table",
        "Each row's win rate against each column · click one to see its games",
    );
    let clicked = egui::ScrollArea::horizontal()
        .id_salt("cross table")
        .show(ui, |ui| cross_table(ui, results))
        .inner;
    if !results.faults.is_empty() {
        ui.add_space(12.0);
        ui.heading("Faults");
        for fault in &results.faults {
            ui.label(RichText::new(fault).color(theme::RED).size(12.5));
        }
    }
    clicked
}

fn ranking(ui: &mut Ui, standings: &[Standing]) {
    let ranking = TableBuilder::new(ui)
        .vscroll(false)
        .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
        .column(Column::exact(144.0).clip(true))
        .column(Column::remainder())
        .column(Column::exact(60.0))
        .column(Column::exact(116.0));
    ranking.body(|mut body| {
        for standing in standings {
            body.row(ROW, |mut row| ranking_row(&mut row, standing));
        }
    });
}

fn ranking_row(row: &mut TableRow, standing: &Standing) {
    let Standing {
        rank,
        name,
        win_rate,
        wins,
        ties,
        losses,
        ..
    } = standing;
    let (ink, bar_color) = if *rank == 1 {
        (theme::GOLD, theme::GOLD)
    } else {
        (theme::TEXT, theme::BLUE)
    };
    table::name_cell(row, widgets::strong(format!("{rank}. {name}"), 13.5, ink));
    row.col(|ui| {
        controls::interval_bar(
            ui,
            ui.max_rect().shrink2(vec2(6.0, 0.0)),
            *win_rate,
            bar_color,
        )
    });
    table::number_cell(row, widgets::strong(percent(win_rate.rate, 1), 13.5, ink));
    table::number_cell(row, widgets::muted(win_rate.interval()).size(12.5));
    row.response()
        .on_hover_text(format!("{name}: won {wins}, tied {ties}, lost {losses}"));
}

fn cross_table(ui: &mut Ui, results: &Results) -> Option<[usize; 2]> {
    const NAMES: f32 = 120.0;
    let count = results.ranking.len() as f32;
    let width = ((ui.available_width() - NAMES) / count).max(56.0).floor();
    let (table, _) = ui.allocate_exact_size(
        vec2(NAMES + width * count, ROW * (count + 1.0)),
        Sense::hover(),
    );
    let cell = |row: usize, column: usize| {
        Rect::from_min_size(
            table.min + vec2(NAMES + width * column as f32, ROW * row as f32),
            vec2(width, ROW),
        )
        .shrink(1.5)
    };
    let mut clicked = None;
    for (row, own) in results.ranking.iter().enumerate() {
        let label = (theme::regular(12.5), theme::MUTED);
        controls::text(
            ui,
            (cell(0, row).center(), Align2::CENTER_CENTER),
            &own.name,
            label.clone(),
            width - 6.0,
        );
        controls::text(
            ui,
            (
                pos2(table.left(), cell(row + 1, 0).center().y),
                Align2::LEFT_CENTER,
            ),
            &own.name,
            label,
            NAMES - 8.0,
        );
        for (column, other) in results.ranking.iter().enumerate() {
            let rect = cell(row + 1, column);
            let Some(rate) = results.between(own.entrant, other.entrant) else {
                continue;
            };
            let hue = if rate.rate >= 0.5 {
                theme::BLUE
            } else {
                theme::ORANGE
            };
            ui.painter().rect_filled(
                rect,
                4.0,
                theme::PANEL.lerp_to_gamma(hue, (rate.rate as f32 - 0.5).abs() * 1.1),
            );
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                percent(rate.rate, 0),
                theme::bold(12.5),
                theme::TEXT,
            );
            let pair = format!("{} against {}", own.name, other.name);
            let response = ui.interact(rect, ui.id().with((row, column)), Sense::click());
            widgets::name_button(&response, &pair);
            if response.hovered() || response.has_focus() {
                ui.painter()
                    .rect_stroke(rect, 4.0, (1.5, theme::TEXT), egui::StrokeKind::Inside);
            }
            if response.on_hover_text(format!("{pair}: {rate}")).clicked() {
                clicked = Some([own.entrant, other.entrant]);
            }
        }
    }
    clicked
}
