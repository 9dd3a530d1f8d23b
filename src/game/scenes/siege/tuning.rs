//! The attack power, and what other powers would do.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Ui};
use tiltyard_combat::ATTACK_POWER;
use tiltyard_util::wording::{counted, grouped};

use super::foot::{SiegeEditor, Tab};
use super::forecast::Forecast;
use super::scaling;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::more;
use crate::game::kit::ui::chart::short;
use crate::game::kit::ui::widgets;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

#[derive(SystemParam)]
pub struct Tuning<'w> {
    siege_document: ResMut<'w, SiegeDocument>,
    siege_editor: ResMut<'w, SiegeEditor>,
    roster_document: Res<'w, RosterDocument>,
    lineup: Res<'w, Lineup>,
    scaling: ResMut<'w, scaling::Dialog>,
}

pub fn panel(InMut(ui): InMut<Ui>, siege_scene: Res<SiegeScene>, mut tuning: Tuning) {
    if tuning.siege_editor.tab != Tab::Result || tuning.siege_editor.is_gauntlet {
        return;
    }
    let Some(forecast) = siege_scene.forecast.as_ref() else {
        return;
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        tuning.power(ui, forecast);
    });
    ui.add_space(2.0);
}

/// Draws `text` with an optional button, given as label, tooltip and enabled. Returns whether it was clicked.
pub fn offer(ui: &mut Ui, text: String, button: Option<(String, String, bool)>) -> bool {
    let row = ui.horizontal(|ui| {
        widgets::right_aligned(ui, |ui| {
            let button = button.map(|(label, tip, is_enabled)| {
                ui.add_enabled(is_enabled, egui::Button::new(label))
                    .on_hover_text(tip)
            });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(widgets::muted(text)).truncate())
            });
            button.is_some_and(|button| button.clicked())
        })
    });
    row.inner
}

impl Tuning<'_> {
    fn power(&mut self, ui: &mut Ui, forecast: &Forecast) {
        let Some(own_power) = self.siege_document.outline().map(|outline| outline.power) else {
            return;
        };
        let before = own_power.unwrap_or(forecast.siege.power());
        let mut power = before;
        ui.horizontal(|ui| widgets::slider_row(ui, "Power", &mut power, ATTACK_POWER));
        if power != before {
            self.siege_document
                .adjust(|outline| outline.power = Some(power));
        }
        if !forecast.problem.is_empty() {
            return;
        }
        let use_button = |offered: u32, is_new: bool| {
            let tip = format!(
                "Attack power {offered} takes {}",
                counted(forecast.total_at(offered), "attack")
            );
            (format!("Use {offered}"), tip, is_new)
        };
        let hero = forecast.casting.hero();
        if let Some(warrior) = hero.or(self
            .lineup
            .warrior(self.lineup.active, &self.roster_document.draft))
        {
            let offense = warrior.stats.offense().rounded();
            // With no power of its own, the siege follows its hero.
            let wanted = hero.is_none().then_some(offense);
            let is_usable = offense > 0 && (hero.is_some() || offense <= ATTACK_POWER.max);
            let button = is_usable.then(|| use_button(offense, wanted != own_power));
            if offer(ui, format!("{}'s offense", warrior.name), button) {
                self.siege_document.edit(|outline| outline.power = wanted);
            }
        }
        let within = self.siege_editor.budget.unwrap_or(forecast.total());
        let tip = "See the healths at which it takes exactly so many attacks".to_owned();
        if offer(
            ui,
            "Or change the monsters".to_owned(),
            Some(("Scale to…".to_owned(), tip, true)),
        ) {
            self.scaling.open(within);
        }
        if !more::is_shown(ui) {
            return;
        }
        let mut offer_power = |ui: &mut Ui, text: String, offered: Option<u32>| {
            if offer(
                ui,
                text,
                offered.map(|offered| use_button(offered, offered != power)),
            ) {
                self.siege_document.edit(|outline| outline.power = offered);
            }
        };
        let next = forecast.next_saving();
        let saving = next.map(|next| {
            format!(
                "Next saving: −{}",
                short(forecast.total() - forecast.total_at(next))
            )
        });
        offer_power(
            ui,
            saving.unwrap_or("No power saves another attack".into()),
            next,
        );
        let within = budget_row(ui, &mut self.siege_editor.budget, forecast.total());
        let least = forecast.least_power_within(within);
        let text = match least {
            Some(least) => format!("Least power: takes {}", short(forecast.total_at(least))),
            None => format!(
                "The fewest possible is {}",
                grouped(forecast.total_at(ATTACK_POWER.max))
            ),
        };
        offer_power(ui, text, least);
    }
}

/// Draws the "Finish within" field. Returns its number of attacks.
fn budget_row(ui: &mut Ui, budget: &mut Option<u64>, total: u64) -> u64 {
    let mut within = budget.unwrap_or(total);
    ui.horizontal(|ui| {
        let label = ui.label(widgets::muted("Finish within"));
        let width = ui.available_width() - 54.0;
        let field =
            widgets::number_field(ui, &mut within, scaling::TOTALS, width).labelled_by(label.id);
        if field
            .on_hover_text("Click and type a number of attacks")
            .changed()
        {
            *budget = Some(within);
        }
        ui.label(widgets::muted("attacks"));
    });
    within
}
