//! Who is meant to beat whom.

use bevy_egui::egui::{self, RichText, Ui};
use tiltyard_combat::{Name, Side};
use tiltyard_roster::Draft;

use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::Lineup;
use crate::game::scenes::balance::analysis::Analysis;
use crate::game::scenes::balance::edits;

/// With more counters than this, only those of the warrior in the editor are listed.
const MOST_LISTED: usize = 60;

pub fn show(ui: &mut Ui, draft: &mut Draft, lineup: &Lineup, analysis: Option<&Analysis>) {
    let place_of = |side: Side| draft.place(lineup.member(side)?);
    let pair = place_of(Side::First).zip(place_of(Side::Second));
    let of_warrior = |winner: usize| {
        draft.warriors()[winner]
            .beats
            .iter()
            .map(move |loser| (winner, loser.clone()))
    };
    let mut listed: Vec<(usize, Name)> = (0..draft.warriors().len())
        .flat_map(of_warrior)
        .take(MOST_LISTED + 1)
        .collect();
    if listed.len() > MOST_LISTED {
        ui.label(widgets::muted("Of the warrior in the editor:").size(12.0));
        listed = place_of(lineup.active)
            .into_iter()
            .flat_map(of_warrior)
            .take(MOST_LISTED)
            .collect();
    }
    for (winner, loser) in listed {
        let sentence = format!("{} beats {loser}", draft.warriors()[winner].name);
        let (remark, color) = match analysis.and_then(|analysis| holds(analysis, winner, &loser)) {
            Some(true) => ("", theme::TEXT),
            Some(false) => ("broken", theme::GOLD),
            None => ("no such rival", theme::MUTED),
        };
        let row = |ui: &mut Ui| {
            let remove = ui
                .add(egui::Button::new("×").small())
                .on_hover_text("This is no longer meant");
            widgets::name_control(ui, &remove, &format!("Remove {sentence}"));
            ui.label(RichText::new(remark).size(12.0).color(color));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(
                    egui::Label::new(RichText::new(&sentence).size(12.5).color(color)).truncate(),
                );
            });
            remove.clicked()
        };
        if ui.horizontal(|ui| widgets::right_aligned(ui, row)).inner {
            edits::remove_counter(draft, winner, &loser);
        }
    }
    if let Some((first, second)) = pair.filter(|(first, second)| first != second) {
        let [winner, loser] = [first, second].map(|place| &draft.warriors()[place]);
        let button =
            egui::Button::new(format!("Add: {} beats {}", winner.name, loser.name)).truncate();
        if !winner.beats.contains(&loser.name)
            && ui
                .add(button)
                .on_hover_text("The two that stand on the sides")
                .clicked()
        {
            edits::add_counters(draft, &[[first, second]]);
        }
    }
    ui.label(
        widgets::muted("A right-click on a cell of the matrix says that its row should win.")
            .size(12.0),
    );
}

/// Whether `winner` really beats `loser`. `None` if no other warrior has that name.
fn holds(analysis: &Analysis, winner: usize, loser: &Name) -> Option<bool> {
    let counters = &analysis.standings.counters;
    let own = &counters[counters.partition_point(|counter| counter.winner < winner)..];
    let mut own = own.iter().take_while(|counter| counter.winner == winner);
    own.find(|counter| analysis.roster.warriors[counter.loser].name == *loser)
        .map(|counter| counter.holds())
}
