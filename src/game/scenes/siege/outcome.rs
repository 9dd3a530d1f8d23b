//! How a gauntlet goes: how often the party gets through, or where nothing is rolled, what would get a hero through.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Local, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};
use tiltyard_balance::export::gauntlet;
use tiltyard_balance::siege::{Survival, Trial};
use tiltyard_combat::{Stat, StatValue, Warrior};
use tiltyard_util::wording::percent;

use super::answers::Answers;
use super::file_panel::HEROES;
use super::foot::{SiegeEditor, Tab};
use super::forecast::Forecast;
use super::run::PlannedRun;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use super::study::Study;
use super::tries::Try;
use super::tuning::offer;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::roster_document::RosterDocument;

/// The least of each stat that gets the hero through.
type Advice = Study<[Option<StatValue>; 3]>;

#[derive(SystemParam)]
pub struct Outcome<'w, 's> {
    siege_scene: ResMut<'w, SiegeScene>,
    siege_document: Res<'w, SiegeDocument>,
    siege_editor: ResMut<'w, SiegeEditor>,
    roster_document: ResMut<'w, RosterDocument>,
    notices: ResMut<'w, Notices>,
    advice: Local<'s, Advice>,
}

pub fn panel(InMut(ui): InMut<Ui>, mut answers: ResMut<Answers>, mut outcome: Outcome) {
    let Some(forecast) = outcome.siege_scene.playable().cloned() else {
        return;
    };
    let Some(course) = forecast
        .course
        .as_ref()
        .filter(|_| outcome.siege_editor.tab == Tab::Result)
    else {
        return;
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if !course.has_chance {
            return outcome.only_run(ui, &forecast, course);
        }
        match (&answers.survival, &answers.error) {
            (Some(survival), _) => outcome.chances(ui, &forecast, survival),
            (None, Some(error)) => {
                ui.label(
                    RichText::new(format!(
                        "In some runs the {} rule gives no answer: {}.",
                        error.kind.name(),
                        error.cause
                    ))
                    .color(theme::RED),
                );
            }
            (None, None) => {
                ui.label(widgets::muted("Playing runs…"));
            }
        }
        // A bar for work that is over in a moment would only flicker.
        let is_slow = course.result.seconds * course.party.len() as u64 > 2_000;
        if is_slow
            && let Some(fraction) = answers.fraction()
            && widgets::progress_row(ui, fraction, "Play no more runs until the next edit")
        {
            answers.stop(&forecast);
        }
    });
    ui.add_space(2.0);
}

impl Outcome<'_, '_> {
    fn chances(&mut self, ui: &mut Ui, forecast: &Forecast, survival: &Survival) {
        let party = &forecast.casting.party;
        let goal = forecast.inputs.outline.gauntlet.survival;
        ui.horizontal(|ui| {
            ui.label(widgets::strong(
                percent(survival.chance(), 0),
                26.0,
                theme::TEXT,
            ));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(
                    egui::Label::new(widgets::strong("of runs get through", 13.0, theme::TEXT))
                        .truncate(),
                );
                ui.add(
                    egui::Label::new(widgets::muted(gauntlet::interval(survival)).size(11.5))
                        .truncate(),
                );
            });
        });
        if let Some(goal) = goal {
            let (verb, color) = if survival.meets(Some(goal)) {
                ("meets", theme::GREEN)
            } else {
                ("misses", theme::GOLD)
            };
            ui.label(RichText::new(format!("That {verb} the goal of {goal}.")).color(color));
        }
        if party.len() > 1 {
            ui.label(widgets::muted(gauntlet::losses(survival)));
        } else {
            HEROES
                .labelled("Compare the heroes…")
                .width(ui.available_width())
                .show(ui);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            let width = widgets::share_of_row(ui, 3);
            for (label, tip, run) in [
                (
                    "Typical run",
                    "Play the middle one of all the runs",
                    Some(survival.median),
                ),
                (
                    "Narrow win",
                    "Play a run that only just gets through",
                    survival.narrow_win,
                ),
                (
                    "Defeat",
                    "Play a typical one of the runs that do not get through",
                    survival.defeat,
                ),
            ] {
                let button = widgets::enabled(ui, run.is_some(), |ui| {
                    widgets::sized_toggle(ui, label, false, tip, width)
                });
                if button.clicked()
                    && let Some(run) = run
                {
                    self.siege_editor.seed = run.seed;
                    self.siege_scene.playback.restart();
                }
            }
        });
    }

    fn only_run(&mut self, ui: &mut Ui, forecast: &Arc<Forecast>, course: &PlannedRun) {
        let survives = course.result.survives();
        ui.add(
            egui::Label::new(widgets::strong(
                &course.headline,
                13.5,
                if survives { theme::GREEN } else { theme::RED },
            ))
            .truncate(),
        );
        ui.label(&course.detail);
        let [hero] = &course.party[..] else {
            return;
        };
        ui.label(widgets::muted(if survives {
            "It still gets through with one of:"
        } else {
            "It would get through with one of:"
        }));
        self.advice
            .follow((), forecast, &mut self.notices, |forecast, progress| {
                Trial::new(&forecast.casting.line, &forecast.inputs.key.rules)
                    .least_stats(&forecast.casting.party[0], progress)
            });
        for stat in Stat::ALL {
            let now = hero.stat(stat);
            let title = stat.title();
            let (text, value) = match self
                .advice
                .answer()
                .map(|least| least[stat as usize].clone())
            {
                _ if hero.fixed.holds(stat) => (format!("{title} cannot be edited"), None),
                None => (format!("{title}…"), None),
                Some(None) => (format!("{title}: no value is enough"), None),
                Some(Some(least)) if least == now => {
                    (format!("Any less {stat} is too little"), None)
                }
                Some(Some(least)) => (format!("{title} {now} → {least}"), Some(least)),
            };
            let button = value.as_ref().map(|value| {
                (
                    "Try".to_owned(),
                    format!("Set its {stat} to {value} in the roster. Undo takes it back"),
                    true,
                )
            });
            if offer(ui, text, button)
                && let Some(value) = value
            {
                self.try_stat(hero, stat, &value);
            }
        }
    }

    fn try_stat(&mut self, hero: &Warrior, stat: Stat, value: &StatValue) {
        let roster = &mut self.roster_document.draft;
        // The roster's warrior may be at another level than the siege's hero.
        let Some((id, member)) = roster
            .named(&hero.name)
            .and_then(|id| Some((id, roster.get(id)?)))
        else {
            return;
        };
        let Some(after) = member.stats_with(stat, value.mean) else {
            return;
        };
        let new = Try {
            hero: id,
            before: member.stats,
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
