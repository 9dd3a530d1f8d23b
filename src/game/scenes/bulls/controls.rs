//! Layout helpers and small controls that several tabs use.

use bevy_egui::egui::{
    self, Align, Align2, Color32, FontId, Layout, Pos2, Rect, RichText, Sense, Stroke, Ui, pos2,
    vec2,
};
use tiltyard_bulls::WinRate;
use tiltyard_files::Diagnostic;
use tiltyard_util::wording::percent;

use crate::game::kit::ui::{theme, widgets};

pub const GAP: f32 = 12.0;
pub const TWO_LINES: f32 = 40.0;

/// Lays `contents` out in `rect`. They cannot spill out of it, or change the size of the overlay.
pub fn inside<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let mut child = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::top_down(Align::Min)),
    );
    child.shrink_clip_rect(rect.expand(1.0));
    contents(&mut child)
}

/// Like [`inside`], but on a dark card with a `margin`.
pub fn card<R>(ui: &mut Ui, rect: Rect, margin: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.painter().rect_filled(rect, 8.0, theme::WELL);
    inside(ui, rect.shrink(margin), |ui| {
        ui.visuals_mut().text_edit_bg_color = Some(theme::PANEL);
        contents(ui)
    })
}

/// Cuts `rect` in two, side by side, giving the left a `share` of the width.
pub fn columns(rect: Rect, share: f32) -> [Rect; 2] {
    let middle = (rect.left() + rect.width() * share).round();
    [
        rect.with_max_x(middle - GAP / 2.0),
        rect.with_min_x(middle + GAP / 2.0),
    ]
}

/// Removes a strip of `height` from the bottom of `rect`, and returns the strip.
pub fn take_foot(rect: &mut Rect, height: f32) -> Rect {
    let foot = rect.with_min_y(rect.bottom() - height);
    rect.max.y = foot.top() - GAP / 2.0;
    foot
}

/// A row of controls, `width` wide, in the middle of the line.
pub fn centred_row<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        ui.add_space(((ui.available_width() - width) / 2.0).max(0.0));
        contents(ui)
    };
    ui.horizontal(row).inner
}

pub fn centred_label(ui: &mut Ui, text: RichText) {
    ui.vertical_centered(|ui| ui.add(egui::Label::new(text).wrap()));
}

/// Paints one line of text, truncated to `width`.
pub fn text(
    ui: &Ui,
    at: (Pos2, Align2),
    text: &str,
    (font, color): (FontId, Color32),
    width: f32,
) -> Rect {
    let rect = widgets::paint_galley(
        ui.painter(),
        at.0,
        at.1,
        widgets::elided(ui.painter(), text, font, color, width),
    );
    widgets::announce(ui, rect, text);
    rect
}

/// A row of a list, with a name over a muted line.
pub fn two_line_row(ui: &mut Ui, name: &str, details: &str, is_chosen: bool) -> egui::Response {
    let row = widgets::list_row(ui, name, TWO_LINES, is_chosen);
    let left = row.rect.left_center() + vec2(14.0, 0.0);
    let ink = if is_chosen {
        theme::ORANGE
    } else {
        theme::TEXT
    };
    for (offset, text, font, ink) in [
        (-8.0, name, theme::bold(13.5), ink),
        (9.0, details, theme::regular(12.0), theme::MUTED),
    ] {
        let line = widgets::elided(ui.painter(), text, font, ink, row.rect.width() - 24.0);
        widgets::paint_galley(
            ui.painter(),
            left + vec2(0.0, offset),
            Align2::LEFT_CENTER,
            line,
        );
    }
    if is_chosen {
        let mark = row
            .rect
            .shrink2(vec2(0.0, 6.0))
            .with_max_x(row.rect.left() + 3.0);
        ui.painter().rect_filled(mark, 2.0, theme::ORANGE);
    }
    row
}

/// Shows a labelled text field. Returns `true` if Enter was pressed in it.
pub fn text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> bool {
    let row = |ui: &mut Ui| {
        let label = widgets::row_label(ui, label, 64.0);
        let field = widgets::text_field(text).hint_text(hint);
        let field = ui.add(field).labelled_by(label.id);
        field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    };
    ui.horizontal(row).inner
}

/// A heading and a line of advice, for a card that has nothing to show yet.
pub fn placeholder(ui: &mut Ui, heading: &str, advice: &str) {
    ui.add_space((ui.available_height() / 2.0 - 40.0).max(0.0));
    centred_label(ui, widgets::strong(heading, 16.0, theme::TEXT));
    centred_label(ui, widgets::muted(advice));
}

/// Capitalizes a diagnostic's text and adds a full stop, unless it starts with something like a file name.
pub fn sentence(text: &str) -> String {
    let opens_with_a_word = text
        .split(' ')
        .next()
        .is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase()));
    match text.split_at_checked(1) {
        Some((first, rest)) if opens_with_a_word => format!("{}{rest}.", first.to_uppercase()),
        _ => text.to_owned(),
    }
}

pub fn problem(ui: &mut Ui, diagnostic: &Diagnostic) {
    ui.add(
        egui::Label::new(RichText::new(sentence(&diagnostic.headline())).color(theme::RED)).wrap(),
    );
    if !diagnostic.help.is_empty() {
        ui.add(egui::Label::new(widgets::muted(sentence(&diagnostic.help))).wrap());
    }
}

/// A drop-down menu that is as tall as a button and exactly `width` wide.
pub fn menu(ui: &mut Ui, menu: egui::ComboBox, tip: &str, width: f32, items: impl FnOnce(&mut Ui)) {
    ui.allocate_ui(vec2(width, theme::CONTROL_HEIGHT), |ui| {
        let response = menu.width(width).truncate().show_ui(ui, items).response;
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, tip));
        response.on_hover_text(tip);
    });
}

/// Shows a centred progress bar with a Stop button. Returns `true` if the button was clicked.
pub fn progress(ui: &mut Ui, heading: &str, fraction: f32) -> bool {
    ui.request_repaint_after_secs(0.25);
    placeholder(ui, heading, &percent(fraction.into(), 0));
    let width = (ui.available_width() - 40.0).min(320.0);
    centred_row(ui, width, |ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(width, 8.0), Sense::hover());
        ui.painter().rect_filled(rect, 4.0, theme::RAISED);
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + width * fraction),
            4.0,
            theme::GOLD,
        );
    });
    centred_row(ui, 90.0, |ui| {
        widgets::sized_toggle(
            ui,
            "Stop",
            false,
            "Stop, and keep the games played so far",
            90.0,
        )
        .clicked()
    })
}

/// A win rate as a dot on a scale from 0 to 100%, with its interval as a band.
pub fn interval_bar(ui: &Ui, rect: Rect, rate: WinRate, color: Color32) {
    let painter = ui.painter();
    let y = rect.center().y;
    let at = |share: f64| pos2(rect.left() + rect.width() * share as f32, y);
    painter.line_segment([at(0.0), at(1.0)], Stroke::new(2.0, theme::RAISED));
    painter.vline(
        at(0.5).x,
        y - 7.0..=y + 7.0,
        Stroke::new(1.0, theme::HOVERED),
    );
    let band = Rect::from_two_pos(at(rate.low), at(rate.high)).expand2(vec2(0.0, 4.0));
    painter.rect_filled(band, 4.0, color.gamma_multiply(0.45));
    painter.circle_filled(at(rate.rate), 4.5, color);
}
