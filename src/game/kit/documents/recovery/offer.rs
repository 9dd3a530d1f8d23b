//! The startup dialog that offers the recovery copies left by earlier runs.

use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use tiltyard_util::wording::counted;

use super::slot::{AbandonedCopy, Slot};
use super::{RecoveryFolder, slot};
use crate::game::kit::documents::Kind;
use crate::game::kit::ui::{theme, widgets};

#[derive(Resource, Default)]
pub struct Offers {
    waiting: Vec<AbandonedCopy>,
    accepted: Vec<AbandonedCopy>,
}

impl Offers {
    /// Takes the accepted copy of this `kind`. It waits until all are answered, since opening one may cover the dialog.
    pub fn take_accepted(&mut self, kind: Kind) -> Option<Slot> {
        if !self.waiting.is_empty() {
            return None;
        }
        let place = self
            .accepted
            .iter()
            .position(|abandoned| abandoned.header.kind == kind.0)?;
        Some(self.accepted.remove(place).slot)
    }

    /// Accepts a copy. Only one document of a kind can be open, so others of its kind wait for the next start.
    fn accept(&mut self, place: usize) {
        let abandoned = self.waiting.remove(place);
        self.waiting
            .retain(|other| other.header.kind != abandoned.header.kind);
        self.accepted.push(abandoned);
    }
}

enum Answer {
    Recover(usize),
    Discard(usize),
    Later,
}

pub fn find(mut offers: ResMut<Offers>, folder: Res<RecoveryFolder>) {
    offers.waiting = slot::abandoned_copies(&folder.0);
}

pub fn dialog(InMut(ui): InMut<Ui>, mut offers: ResMut<Offers>) {
    if offers.waiting.is_empty() {
        return;
    }
    let shown = widgets::dialog(ui, "Recover unsaved work?", 560.0, |ui| {
        contents(ui, &offers.waiting)
    });
    match shown {
        (Some(Answer::Recover(place)), _) => offers.accept(place),
        (Some(Answer::Discard(place)), _) => offers.waiting.remove(place).slot.discard(),
        (Some(Answer::Later), _) | (None, true) => offers.waiting.clear(),
        (None, false) => {}
    }
}

fn contents(ui: &mut Ui, abandoned_copies: &[AbandonedCopy]) -> Option<Answer> {
    ui.label(widgets::muted(
        "Tiltyard ended before these changes were saved. Recovering merges them with what is on disk now, and writes nothing.",
    ));
    let mut answer = None;
    egui::ScrollArea::vertical()
        .max_height(280.0)
        .show(ui, |ui| {
            for (place, abandoned) in abandoned_copies.iter().enumerate() {
                let card = widgets::card()
                    .show(ui, |ui| ui.horizontal(|ui| row(ui, abandoned, place)).inner);
                answer = answer.take().or(card.inner);
            }
        });
    let later = widgets::dialog_buttons(ui, |ui| {
        widgets::button(ui, "Later", "Ask again at the next start (Esc)")
    });
    let is_entered = widgets::is_dialog_entered(ui);
    answer
        .or(later.clicked().then_some(Answer::Later))
        .or(is_entered.then_some(Answer::Recover(0)))
}

fn row(ui: &mut Ui, abandoned: &AbandonedCopy, place: usize) -> Option<Answer> {
    ui.vertical(|ui| {
        ui.set_width(ui.available_width() - 180.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(
            egui::Label::new(widgets::strong(&abandoned.header.name, 13.5, theme::TEXT)).truncate(),
        );
        let about = format!(
            "A {}, last changed {}",
            abandoned.header.kind,
            age(abandoned.written_at)
        );
        ui.label(widgets::muted(about).size(12.0));
        ui.add(egui::Label::new(widgets::muted(&abandoned.header.folder).size(12.0)).truncate());
    });
    widgets::right_aligned(ui, |ui| {
        let tip = if place == 0 {
            "Open it with the changes (Enter)"
        } else {
            "Open it with the changes"
        };
        let recover = widgets::primary(ui, "Recover", tip);
        let discard = widgets::button(ui, "Discard", "Lose these changes for good");
        if recover.clicked() {
            Some(Answer::Recover(place))
        } else {
            discard.clicked().then_some(Answer::Discard(place))
        }
    })
}

fn age(then: SystemTime) -> String {
    let minutes = then.elapsed().unwrap_or_default().as_secs() / 60;
    match (minutes / 60 / 24, minutes / 60, minutes) {
        (0, 0, 0) => "just now".to_owned(),
        (0, 0, minutes) => counted(minutes, "minute") + " ago",
        (0, hours, _) => counted(hours, "hour") + " ago",
        (days, ..) => counted(days, "day") + " ago",
    }
}
