//! The attack power and what others would do, or in a gauntlet, what would get the hero through.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Local, Res, ResMut};
use bevy_egui::egui::{self, Ui};
use tiltyard_balance::siege::Trial;
use tiltyard_combat::{ATTACK_POWER, Stat};
use tiltyard_util::wording::{counted, grouped};

use super::foot::SiegeEditor;
use super::forecast::{Forecast, GauntletForecast};
use super::scaling;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use super::study::Study;
use super::tries::Try;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::chart::short;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

/// The least of each stat that gets the hero through.
type Advice = Study<[Option<u32>; 3]>;

#[derive(SystemParam)]
pub struct Tuning<'w, 's> {
    siege_document: ResMut<'w, SiegeDocument>,
    siege_editor: ResMut<'w, SiegeEditor>,
    roster_document: ResMut<'w, RosterDocument>,
    lineup: Res<'w, Lineup>,
    scaling: ResMut<'w, scaling::Dialog>,
    notices: ResMut<'w, Notices>,
    advice: Local<'s, Advice>,
}

pub fn panel(InMut(ui): InMut<Ui>, siege_scene: Res<SiegeScene>, mut tuning: Tuning) {
    if tuning.siege_editor.edited_row().is_some() {
        return;
    }
    let Some(forecast) = siege_scene.forecast.as_ref() else {
        return;
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        match &forecast.course {
            Some(course) => tuning.outcome(ui, forecast, course),
            None if tuning.siege_editor.is_gauntlet => {}
            None => tuning.power(ui, forecast),
        }
    });
    ui.add_space(2.0);
}

/// Draws `text` with an optional button, given as label, tooltip and enabled. Returns whether it was clicked.
fn offer(ui: &mut Ui, text: String, button: Option<(String, String, bool)>) -> bool {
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

impl Tuning<'_, '_> {
    fn power(&mut self, ui: &mut Ui, forecast: &Forecast) {
        let Some(own_power) = self.siege_document.outline().map(|outline| outline.power) else {
            return;
        };
        let before = own_power.unwrap_or(forecast.siege.power());
        let mut power = before;
        ui.horizontal(|ui| widgets::slider_row(ui, "Power", &mut power, ATTACK_POWER, 0.0));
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
            let offense = warrior.stats.offense();
            // With no power of its own, the siege follows its hero.
            let wanted = hero.is_none().then_some(offense);
            let button = (offense > 0).then(|| use_button(offense, wanted != own_power));
            if offer(ui, format!("{}'s offense", warrior.name), button) {
                self.siege_document.edit(|outline| outline.power = wanted);
            }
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
        let tip = "See the healths at which it takes exactly so many attacks".to_owned();
        if offer(
            ui,
            "Or change the monsters".to_owned(),
            Some(("Scale to…".to_owned(), tip, true)),
        ) {
            self.scaling.open(within);
        }
    }

    fn outcome(&mut self, ui: &mut Ui, forecast: &Arc<Forecast>, course: &GauntletForecast) {
        let GauntletForecast { hero, result, .. } = course;
        let color = if result.survives() {
            theme::GREEN
        } else {
            theme::RED
        };
        ui.add(egui::Label::new(widgets::strong(&course.headline, 13.5, color)).truncate());
        ui.label(&course.detail);
        ui.label(widgets::muted(if result.survives() {
            "It still would with one of"
        } else {
            "It would get through with one of"
        }));
        let tried = hero.clone();
        self.advice.follow(
            (),
            forecast,
            &mut self.notices,
            move |forecast, progress| {
                Trial::new(&forecast.casting.line, &forecast.inputs.rules)
                    .least_stats(&tried, progress)
            },
        );
        for stat in Stat::ALL {
            let now = hero.stats.get(stat);
            let title = stat.title();
            let (text, value) = match self.advice.answer().map(|least| least[stat as usize]) {
                _ if hero.fixed.holds(stat) => (format!("{title} is locked by its file"), None),
                None => (format!("{title}…"), None),
                Some(None) => (format!("{title}: no value is enough"), None),
                Some(Some(least)) if least == now => (format!("{title} {now}, and no less"), None),
                Some(Some(least)) => (format!("{title} {now} → {least}"), Some(least)),
            };
            let button = value.map(|value| {
                (
                    "Try".to_owned(),
                    format!("Set its {stat} to {value} in the roster. Undo takes it back"),
                    true,
                )
            });
            if offer(ui, text, button)
                && let Some(value) = value
            {
                self.try_stat(course, stat, value);
            }
        }
    }

    fn try_stat(
        &mut self,
        GauntletForecast { hero, .. }: &GauntletForecast,
        stat: Stat,
        value: u32,
    ) {
        let roster = &mut self.roster_document.draft;
        let (Some(id), Some(after)) = (roster.named(&hero.name), hero.stats_with(stat, value))
        else {
            return;
        };
        let new = Try {
            hero: id,
            before: hero.stats,
            after,
            siege: self.siege_document.outline().cloned(),
        };
        match self.siege_editor.tries.make(new, roster) {
            Ok(()) => self.notices.tell(format!(
                "{} has {stat} {value} in the roster, which is now unsaved.",
                hero.name
            )),
            Err(error) => self.notices.fail("The hero was not changed", error),
        }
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
