//! Toasts that fade, and error messages that stay until they are dismissed or fixed.

use bevy::prelude::{App, InMut, ResMut, Resource};
use bevy_egui::egui::{self, Align2, Color32, Stroke, Ui, vec2};
use tiltyard_files::Report;

use super::screen::{AddPanels, Place};
use crate::game::kit::ui::{theme, widgets};

const MOST_TOASTS: usize = 3;

struct Toast {
    text: String,
    color: Color32,
    seconds: f64,
    shown_at: Option<f64>,
}

#[derive(Resource, Default)]
pub struct Notices {
    toasts: Vec<Toast>,
    /// The title and errors of a failed action, shown until dismissed.
    failure: Option<(String, Report)>,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), theme::TEXT, 3.0);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(text.into(), theme::GOLD, 12.0);
    }

    pub fn fail(&mut self, title: impl Into<String>, report: impl Into<Report>) {
        self.failure = Some((title.into(), report.into()));
    }

    /// Closes the failure with this title, since what it says no longer holds.
    pub fn withdraw(&mut self, title: &str) {
        self.failure.take_if(|(shown, _)| shown == title);
    }

    fn add(&mut self, text: String, color: Color32, seconds: f64) {
        self.toasts.retain(|toast| toast.text != text);
        self.toasts.push(Toast {
            text,
            color,
            seconds,
            shown_at: None,
        });
        self.toasts
            .drain(..self.toasts.len().saturating_sub(MOST_TOASTS));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_panel(None, Place::Notice, toasts);
}

fn toasts(InMut(ui): InMut<Ui>, mut notices: ResMut<Notices>) {
    if let Some((title, report)) = &notices.failure {
        let (closed, escaped) = widgets::dialog(ui, title, 680.0, |ui| {
            problem_list(ui, report, theme::RED, 300.0);
            widgets::dialog_buttons(ui, |ui| {
                widgets::primary(ui, "OK", "Close this (Enter)").clicked()
                    || widgets::is_dialog_entered(ui)
            })
        });
        if closed || escaped {
            notices.failure = None;
        }
    }
    let now = ui.input(|input| input.time);
    notices.toasts.retain_mut(|toast| {
        let left = *toast.shown_at.get_or_insert(now) + toast.seconds - now;
        ui.request_repaint_after_secs(left.max(0.0) as f32);
        left > 0.0
    });
    if notices.toasts.is_empty() {
        return;
    }
    status_messages(ui, &notices.toasts);
}

/// Draws the toasts at the right end of the status line, where they cover nothing. Only a long text rises above it.
fn status_messages(ui: &Ui, toasts: &[Toast]) {
    const LEFT_FREE: f32 = 340.0;
    const PADDING: egui::Vec2 = vec2(12.0, 5.0);
    let mut job = egui::text::LayoutJob::default();
    job.wrap.max_width = ui.content_rect().width() - LEFT_FREE;
    for (place, toast) in toasts.iter().enumerate() {
        let gap = if place == 0 { 0.0 } else { 24.0 };
        job.append(
            &toast.text,
            gap,
            egui::TextFormat::simple(theme::regular(13.0), toast.color),
        );
    }
    let text = ui.painter().layout_job(job);
    let size = (text.size() + 2.0 * PADDING).max(vec2(0.0, theme::STATUS_HEIGHT));
    let rect = Align2::RIGHT_BOTTOM.align_size_within_rect(size, ui.content_rect());
    let painter = ui
        .ctx()
        .layer_painter(egui::LayerId::new(egui::Order::Tooltip, "toasts".into()));
    painter.rect_filled(rect, 0, theme::HOVERED);
    widgets::paint_galley(&painter, rect.center(), Align2::CENTER_CENTER, text);
    for toast in toasts {
        widgets::announce(ui, rect, &toast.text);
    }
}

pub fn problem_list(ui: &mut Ui, report: &Report, color: Color32, height: f32) {
    let width = ui.available_width();
    egui::ScrollArea::both()
        .max_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.set_max_width(width - 12.0);
            widgets::report(ui, report, color);
        });
}

/// Lists a broken file's problems in a banner above the scene.
pub fn problem_banner(ui: &mut Ui, headline: &str, report: &Report) {
    banner(ui, theme::RED, |ui| problems(ui, headline, report));
}

/// A banner's headline, and the problems under it.
pub fn problems(ui: &mut Ui, headline: &str, report: &Report) {
    ui.label(widgets::strong(headline, 13.5, theme::TEXT));
    problem_list(ui, report, theme::RED, 0.15 * ui.content_rect().height());
}

/// Draws a card above the scene, which makes room for it.
pub fn banner(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new()
        .fill(theme::WELL)
        .stroke(Stroke::new(1.5, color))
        .inner_margin(10);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        contents(ui);
    });
    ui.add_space(-ui.spacing().item_spacing.y);
}
