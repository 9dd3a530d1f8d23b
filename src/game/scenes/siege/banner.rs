//! The banner above a siege that cannot be read or played.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::Ui;

use super::file_panel::{HEROES, NEW_SIEGE};
use super::forecast::Forecast;
use super::siege_choice::SiegeChoice;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use super::warriors;
use super::warriors::Purpose;
use crate::game::kit::documents::{Content, problem_banner};
use crate::game::kit::notices;
use crate::game::kit::ui::{theme, widgets};

pub fn panel(
    InMut(ui): InMut<Ui>,
    siege_scene: Res<SiegeScene>,
    siege_document: Res<SiegeDocument>,
    mut warriors: ResMut<warriors::Dialog>,
) {
    match &siege_scene.forecast {
        Some(forecast) if siege_document.problem.is_none() && !forecast.problem.is_empty() => {
            let is_built_in = matches!(siege_document.choice, SiegeChoice::BuiltIn(_));
            if is_built_in && !siege_document.is_unsaved() {
                for_another_roster(ui);
            } else if let Some(row) = unplayable(ui, forecast) {
                warriors.open(Purpose::Replacement(row));
            }
        }
        _ => problem_banner(ui, &siege_document),
    }
}

/// A built-in siege that the user has not touched has no fault to show. It only does not fit their game.
fn for_another_roster(ui: &mut Ui) {
    notices::banner(ui, theme::GOLD, |ui| {
        ui.label("This siege was made for the built-in warriors and rules.");
        ui.horizontal(|ui| {
            NEW_SIEGE
                .labelled("Start a siege of your own")
                .lit(true)
                .show(ui);
            HEROES.labelled("Choose a hero…").show(ui);
        });
    });
}

/// Shows why the siege cannot be played. Returns the row whose warrior the user wants to replace, if any.
fn unplayable(ui: &mut Ui, forecast: &Forecast) -> Option<usize> {
    let rows = forecast.inputs.outline.rows.iter();
    let broken = rows
        .zip(&forecast.casting.line.squads)
        .enumerate()
        .find(|(_, (row, squad))| row.link().is_some() && squad.member.is_none());
    let mut wanted = None;
    notices::banner(ui, theme::RED, |ui| {
        notices::problems(ui, "The siege cannot be played yet.", &forecast.problem);
        if let Some((place, (row, _))) = broken {
            let label = format!("Pick another warrior for {}…", row.title());
            if widgets::primary(ui, &label, "It takes this one's place in every row").clicked() {
                wanted = Some(place);
            }
        }
    });
    wanted
}
