//! Toasts that fade, and error messages that stay until they are dismissed or fixed.

use bevy::prelude::{App, InMut, ResMut, Resource};
use bevy_egui::egui::{self, Align2, Color32, Rect, Stroke, Ui, vec2};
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
                widgets::primary(ui, "OK", "Close this (Esc)").clicked()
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
    let area = egui::Area::new("toasts".into())
        .order(egui::Order::Tooltip)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -18.0));
    area.interactable(false)
        .fade_in(false)
        .show(ui.ctx(), |ui| {
            ui.set_width(560.0);
            ui.vertical_centered(|ui| {
                for toast in &notices.toasts {
                    let text = ui.painter().layout(
                        toast.text.clone(),
                        theme::regular(13.5),
                        toast.color,
                        530.0,
                    );
                    let (rect, _) = ui
                        .allocate_exact_size(text.size() + vec2(28.0, 18.0), egui::Sense::hover());
                    ui.painter().rect(
                        rect,
                        theme::RADIUS,
                        theme::RAISED,
                        Stroke::new(1.0, theme::MUTED),
                        egui::StrokeKind::Inside,
                    );
                    widgets::paint_galley(ui.painter(), rect.center(), Align2::CENTER_CENTER, text);
                    widgets::announce(ui, rect, &toast.text);
                }
            });
        });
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

/// Lists a broken file's problems in a banner at the bottom of `scene`.
pub fn problem_banner(ui: &Ui, scene: Rect, headline: &str, report: &Report) {
    banner(ui, scene, theme::RED, |ui| {
        ui.label(widgets::strong(headline, 14.0, theme::TEXT));
        problem_list(ui, report, theme::RED, (scene.height() * 0.35).max(100.0));
    });
}

/// Draws a non-modal card at the bottom of `scene`.
pub fn banner(ui: &Ui, scene: Rect, color: Color32, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new("problem".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(scene.center_bottom() - vec2(0.0, 10.0));
    area.fade_in(false).show(ui.ctx(), |ui| {
        widgets::card()
            .stroke(Stroke::new(1.5, color))
            .inner_margin(12)
            .show(ui, |ui| {
                ui.set_width((scene.width() - 50.0).clamp(100.0, 820.0));
                contents(ui);
            });
    });
}
