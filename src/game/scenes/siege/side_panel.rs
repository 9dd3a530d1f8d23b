//! Beside the siege: which one is open, and the attack power.

use bevy::prelude::{InMut, Local, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::assault::Assault;
use super::dialogs::{Dialog, Dialogs};
use super::forecast::Forecast;
use super::plan::{self, Plan, SiegeChoice};
use crate::combat::{ATTACK_POWER, Warrior};
use crate::game::kit::documents::{Content, SAVE, SAVE_AS};
use crate::game::kit::ui::chart::short;
use crate::game::kit::ui::widgets;
use crate::game::model::lineup::Lineup;
use crate::game::model::workshop::Workshop;
use crate::wording::{counted, grouped};

/// `shelf` is listed once each time that the menu opens.
pub fn file_panel(
    InMut(ui): InMut<Ui>,
    mut plan: ResMut<Plan>,
    mut dialogs: ResMut<Dialogs>,
    mut shelf: Local<Option<Vec<SiegeChoice>>>,
) {
    let current = plan.choice.name();
    let menu = egui::ComboBox::from_id_salt("sieges")
        .width(ui.available_width())
        .truncate()
        .selected_text(&current);
    let menu = menu.show_ui(ui, |ui| {
        for choice in shelf.get_or_insert_with(SiegeChoice::shelf) {
            if ui
                .selectable_label(choice.name() == current, choice.name())
                .clicked()
            {
                plan::open(&mut plan, choice.clone());
            }
        }
    });
    if menu.inner.is_none() {
        *shelf = None;
    }
    widgets::name_control(ui, &menu.response, "Sieges");
    menu.response
        .on_hover_text("The sieges in assets/sieges, or the built-in ones");
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = widgets::share_of_row(ui, 4);
        for (label, tip, dialog) in [
            ("Paste", "Type or paste a siege", Dialog::Paste),
            ("Random", "Roll a horde from a seed", Dialog::Horde),
        ] {
            if widgets::sized_toggle(ui, label, false, tip, width).clicked() {
                dialogs.open = Some(dialog);
            }
        }
        for button in [SAVE_AS.button(), SAVE.button().lit(plan.is_unsaved())] {
            button.enabled(plan.is_read()).width(width).show(ui);
        }
    });
}

/// `budget` is the attacks to finish within. Until it is set, it stands for the present total.
pub fn power_panel(
    InMut(ui): InMut<Ui>,
    mut plan: ResMut<Plan>,
    assault: Res<Assault>,
    lineup: Res<Lineup>,
    workshop: Res<Workshop>,
    mut budget: Local<Option<u64>>,
) {
    let Some(forecast) = &assault.forecast else {
        return;
    };
    ui.separator();
    let warrior = lineup.warrior(lineup.active, &workshop.draft);
    power(ui, &mut plan.power, forecast, &mut budget, warrior);
    ui.separator();
}

fn power(
    ui: &mut Ui,
    power: &mut u32,
    forecast: &Forecast,
    budget: &mut Option<u64>,
    warrior: Option<&Warrior>,
) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.horizontal(|ui| widgets::slider_row(ui, "Power", power, ATTACK_POWER, 0.0));
    let mut offer = |ui: &mut Ui, text: String, offered: Option<u32>| {
        ui.horizontal(|ui| {
            widgets::right_aligned(ui, |ui| {
                if let Some(offered) = offered {
                    let button = ui.add_enabled(
                        offered != *power,
                        egui::Button::new(format!("Use {offered}")),
                    );
                    if button
                        .on_hover_text(format!(
                            "Attack power {offered} takes {}",
                            counted(forecast.total_at(offered), "attack")
                        ))
                        .clicked()
                    {
                        *power = offered;
                    }
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(widgets::muted(text)).truncate())
                });
            })
        });
    };
    if let Some(Warrior { name, stats, .. }) = warrior {
        offer(
            ui,
            format!("{name}'s offense"),
            Some(stats.offense()).filter(|&offense| offense > 0),
        );
    }
    match forecast.next_saving() {
        Some(next) => offer(
            ui,
            format!(
                "Next saving: −{}",
                short(forecast.total() - forecast.total_at(next))
            ),
            Some(next),
        ),
        None => offer(ui, "No power saves another attack".into(), None),
    }
    let mut within = budget.unwrap_or(forecast.total());
    ui.horizontal(|ui| {
        let label = ui.label(widgets::muted("Finish within"));
        let width = ui.available_width() - 54.0;
        if widgets::number_field(ui, &mut within, 1..=10_000_000_000, width)
            .labelled_by(label.id)
            .on_hover_text("Click and type a number of attacks")
            .changed()
        {
            *budget = Some(within);
        }
        ui.label(widgets::muted("attacks"));
    });
    match forecast.least_power_within(within) {
        Some(least) => offer(
            ui,
            format!("Least power: takes {}", short(forecast.total_at(least))),
            Some(least),
        ),
        None => offer(
            ui,
            format!(
                "The fewest possible is {}",
                grouped(forecast.total_at(ATTACK_POWER.max))
            ),
            None,
        ),
    }
}
