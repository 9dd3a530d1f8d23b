//! The questions about a file, each with its answers as buttons.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{self, TextFormat, Ui};
use tiltyard_roster::{Answer, Question};

use super::Candidate;
use crate::game::kit::ui::{theme, widgets};

/// The other answers are in the field's menu.
const MOST_SHOWN: usize = 6;

pub fn show(ui: &mut Ui, candidate: &mut Candidate) {
    let mut clicked = None;
    for question in &candidate.questions {
        ui.label(widgets::strong(question.title(), 13.5, theme::GOLD));
        let widest = ui.available_width() - 2.0 * ui.spacing().button_padding.x;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            for answer in shown(question) {
                let is_chosen = answer.choice.over(&candidate.mapping) == candidate.mapping;
                if button(ui, question, answer, is_chosen, widest).clicked() {
                    clicked = Some(answer.choice.clone());
                }
            }
        });
        ui.add_space(4.0);
    }
    if let Some(choice) = clicked {
        candidate.answer(choice);
    }
}

/// The likeliest answers, and always the 0.
fn shown(question: &Question) -> impl Iterator<Item = &Answer> {
    let answers = question.answers.iter().enumerate();
    answers
        .filter(|(place, answer)| {
            *place < MOST_SHOWN || answer.label == "0" || question.field.is_none()
        })
        .map(|(_, answer)| answer)
}

fn button(
    ui: &mut Ui,
    question: &Question,
    answer: &Answer,
    is_chosen: bool,
    widest: f32,
) -> egui::Response {
    let label = if answer.label == "0" {
        "None"
    } else {
        &answer.label
    };
    let [strong, weak] = if is_chosen {
        [theme::WELL, theme::RAISED]
    } else {
        [theme::TEXT, theme::MUTED]
    };
    let title = answer.title.as_deref().unwrap_or(label);
    let detail = match (&answer.title, answer.samples.as_str()) {
        (Some(_), "") => label,
        (_, samples) => samples,
    };
    let mut text = LayoutJob::default();
    text.append(title, 0.0, TextFormat::simple(theme::bold(12.5), strong));
    text.append(detail, 6.0, TextFormat::simple(theme::regular(12.0), weak));
    let fill = if is_chosen {
        theme::GOLD
    } else {
        theme::RAISED
    };
    text.wrap = TextWrapping::truncate_at_width(widest);
    let text = ui.painter().layout_job(text);
    let is_cut = text.elided;
    let mut response = ui.add(egui::Button::new(text).fill(fill));
    if is_cut {
        response = response.on_hover_text(format!("{title}  {detail}"));
    }
    let subject = question.field.map_or("list", |field| field.name());
    widgets::name_control(ui, &response, &format!("{label} as the {subject}"));
    response
}
