//! The table that previews the warriors read with the current mapping.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_extras::{Column, TableBuilder};
use tiltyard_combat::{Stat, Warrior};
use tiltyard_util::wording::counted;

use crate::game::kit::ui::{theme, widgets};

const ROW: f32 = 21.0;
const STAT_WIDTH: f32 = 64.0;

pub fn show(ui: &mut Ui, warriors: &[Warrior], height: f32) {
    let card = widgets::card();
    let rows_height = height - card.total_margin().sum().y - ROW;
    let has_groups = warriors
        .iter()
        .take(1_000)
        .any(|warrior| warrior.group.is_some());
    card.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let table = TableBuilder::new(ui)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::remainder().clip(true))
            .columns(Column::exact(STAT_WIDTH), Stat::ALL.len())
            .columns(Column::exact(76.0).clip(true), has_groups.into())
            .min_scrolled_height(rows_height)
            .max_scroll_height(rows_height)
            .auto_shrink(false);
        let table = table.header(ROW, |mut header| {
            let count = format!("{} read", counted(warriors.len() as u64, "warrior"));
            header.col(|ui| {
                ui.label(widgets::strong(count, 13.0, theme::TEXT));
            });
            for stat in Stat::ALL {
                header.col(|ui| number_cell(ui, widgets::muted(stat.title()).small()));
            }
        });
        table.body(|body| {
            body.rows(ROW, warriors.len(), |mut row| {
                let warrior = &warriors[row.index()];
                row.col(|ui| {
                    let name = ui.add(
                        egui::Label::new(RichText::new(warrior.name.as_str()).color(
                            if warrior.is_hero {
                                theme::BLUE
                            } else {
                                theme::TEXT
                            },
                        ))
                        .truncate(),
                    );
                    widgets::announce(
                        ui,
                        name.rect,
                        &format!("{} {}", warrior.name, warrior.stat_line()),
                    );
                });
                for stat in Stat::ALL {
                    let color = if warrior.fixed.holds(stat) {
                        theme::MUTED
                    } else {
                        theme::TEXT
                    };
                    row.col(|ui| {
                        number_cell(
                            ui,
                            RichText::new(warrior.stat(stat).to_string()).color(color),
                        )
                    });
                }
                if has_groups && let Some(group) = warrior.group.as_ref() {
                    row.col(|ui| {
                        ui.add_space(8.0);
                        ui.add(egui::Label::new(widgets::muted(group.as_str())).truncate());
                    });
                }
            });
        });
    });
}

fn number_cell(ui: &mut Ui, text: RichText) {
    widgets::right_aligned(ui, |ui| ui.label(text));
}
