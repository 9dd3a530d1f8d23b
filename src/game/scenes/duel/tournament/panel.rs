//! Below a tournament's stage: the controls, and the bracket or the record.

use bevy::prelude::{InMut, Local, ResMut};
use bevy_egui::egui::{self, Ui};
use tiltyard_util::wording::grouped;

use super::contest::Contest;
use super::schedule::{DRAW_RULE, Format, MOST_IN_BRACKET, Record};
use super::{AGAIN, ENTRANTS, LAST, NEXT, board};
use crate::game::kit::playback::controls::controls;
use crate::game::kit::ui::{theme, widgets};
use crate::game::scenes::duel::DuelScene;

pub fn record(
    Record {
        wins,
        draws,
        losses,
    }: Record,
) -> String {
    format!(
        "{} won, {} drawn, {} lost",
        grouped(wins),
        grouped(draws),
        grouped(losses)
    )
}

/// Draws a button for each format. Returns whether the format changed.
pub fn format_buttons(ui: &mut Ui, format: &mut Format) -> bool {
    let before = *format;
    for (offered, label, tip) in [
        (
            Format::Knockout,
            "Knockout",
            "A bracket, down to one champion",
        ),
        (
            Format::PlayAll,
            "Play all",
            "One warrior against each of the others",
        ),
    ] {
        if widgets::toggle(ui, label, *format == offered, tip).clicked() {
            *format = offered;
        }
    }
    *format != before
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut contest: ResMut<Contest>,
    mut fight: ResMut<DuelScene>,
    mut revealed: Local<Option<usize>>,
) {
    let has_more = contest.next_fight().is_some();
    let can_go_on = has_more || !fight.playback.is_over;
    controls(ui, &mut fight.playback, |ui| {
        AGAIN.button().show(ui);
        LAST.button().enabled(has_more).show(ui);
        NEXT.button().enabled(can_go_on).show(ui);
    });
    let has_new_format = ui.horizontal(|ui| {
        let has_new_format = format_buttons(ui, &mut contest.entry.format);
        ENTRANTS.button().show(ui);
        ui.add_space(8.0);
        ui.add(egui::Label::new(remark(&contest)).truncate());
        has_new_format
    });
    let reveal = revealed.replace(contest.current) != Some(contest.current);
    match contest.schedule.format {
        Format::Knockout => board::bracket(ui, &contest, reveal),
        Format::PlayAll => board::opponents(ui, &contest, reveal),
    }
    if has_new_format.inner {
        contest.restart();
    }
}

fn remark(contest: &Contest) -> egui::RichText {
    let chosen = contest.entry.chosen.len();
    match (contest.schedule.format, contest.warriors.first()) {
        (Format::PlayAll, Some(challenger)) => widgets::strong(
            format!("{}: {}", challenger.name, record(contest.schedule.record)),
            14.0,
            theme::GOLD,
        ),
        _ if chosen > MOST_IN_BRACKET => widgets::muted(format!(
            "The first {MOST_IN_BRACKET} of {}. {DRAW_RULE}",
            grouped(chosen as u64)
        )),
        _ => widgets::muted(DRAW_RULE),
    }
}
