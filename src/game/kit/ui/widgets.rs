//! The controls and frames that panels are made of.

use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, FontId, Frame, Layout, Painter, Pos2, Rect, Response,
    RichText, Sense, Ui, vec2,
};
use tiltyard_combat::{LONGEST_NAME, Limits};
use tiltyard_files::Report;
use tiltyard_files::table::read_number;
use tiltyard_util::wording::counted;

use super::theme;
use super::theme::CONTROL_HEIGHT;

/// How many of a report's problems a panel lists.
pub const MOST_PROBLEMS: usize = 20;

pub fn button(ui: &mut Ui, label: &str, tip: &str) -> Response {
    toggle(ui, label, false, tip)
}

/// The one button of a panel that most users want.
pub fn primary(ui: &mut Ui, label: &str, tip: &str) -> Response {
    toggle(ui, label, true, tip)
}

/// A button that is gold while `on`.
pub fn toggle(ui: &mut Ui, label: &str, on: bool, tip: &str) -> Response {
    sized_toggle(ui, label, on, tip, 0.0)
}

pub fn sized_toggle(ui: &mut Ui, label: &str, on: bool, tip: &str, width: f32) -> Response {
    let text = strong(label, 13.0, if on { theme::WELL } else { theme::TEXT });
    let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow()))
        .gap(0.0)
        .min_size(vec2(width, CONTROL_HEIGHT));
    let button = if on { button.fill(theme::GOLD) } else { button };
    ui.add(button.wrap_mode(egui::TextWrapMode::Extend))
        .on_hover_text(tip)
        .on_disabled_hover_text(tip)
}

/// A checkbox with square corners, since the theme's rounding would make it look like a radio button.
pub fn checkbox(ui: &mut Ui, checked: &mut bool, label: impl Into<egui::WidgetText>) -> Response {
    let square = |ui: &mut Ui| {
        let states = &mut ui.visuals_mut().widgets;
        for state in [
            &mut states.noninteractive,
            &mut states.inactive,
            &mut states.hovered,
            &mut states.active,
        ] {
            state.corner_radius = 3.into();
            state.bg_stroke = egui::Stroke::new(1.0, theme::MUTED);
        }
        ui.checkbox(checked, label)
    };
    ui.scope(square).inner
}

pub fn enabled<R>(ui: &mut Ui, is_enabled: bool, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_enabled_ui(is_enabled, contents).inner
}

/// The width of each of `count` controls that share a row.
pub fn share_of_row(ui: &Ui, count: u8) -> f32 {
    ((ui.available_width() - ui.spacing().item_spacing.x * f32::from(count - 1)) / f32::from(count))
        .floor()
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::MUTED)
}

pub fn strong(text: impl Into<String>, size: f32, color: Color32) -> RichText {
    RichText::new(text).font(theme::bold(size)).color(color)
}

/// Lays out `contents` from right to left in the rest of the row.
pub fn right_aligned<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents)
        .inner
}

/// A label that takes exactly `width`, so that the controls after it line up.
pub fn row_label(ui: &mut Ui, text: &str, width: f32) -> Response {
    let label = |ui: &mut Ui| {
        ui.set_min_width(width);
        ui.add(egui::Label::new(muted(text)).truncate())
    };
    ui.allocate_ui_with_layout(
        vec2(width, 24.0),
        Layout::left_to_right(Align::Center),
        label,
    )
    .inner
}

pub fn text_field(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text)
        .margin(vec2(8.0, 5.0))
        .desired_width(f32::INFINITY)
}

/// A text field that shows `value`, or the text in `typed` while it has focus.
pub fn name_field(
    ui: &mut Ui,
    id: egui::Id,
    typed: &mut String,
    value: &str,
    hint: &'static str,
    style: impl FnOnce(egui::TextEdit) -> egui::TextEdit,
) -> Response {
    if !ui.memory(|memory| memory.has_focus(id)) {
        value.clone_into(typed);
    }
    let response = ui.add(style(
        text_field(typed)
            .id(id)
            .hint_text(hint)
            .char_limit(LONGEST_NAME),
    ));
    name_control(ui, &response, hint);
    response
}

/// A number that can be typed or dragged.
pub fn number_field<N: egui::emath::Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
    width: f32,
) -> Response {
    let speed = (value.to_f64() / 200.0).max(0.2);
    let field = egui::DragValue::new(value)
        .range(range)
        .speed(speed)
        .custom_formatter(|value, _| ((value * 100.0).round() / 100.0).to_string())
        .custom_parser(typed_number::<N>);
    in_well(ui, field, width)
}

/// A number field with no range, for a game's custom fields. If `is_whole`, dragging moves it by whole numbers.
pub fn free_number_field(ui: &mut Ui, value: &mut f64, is_whole: bool, width: f32) -> Response {
    const LARGEST: f64 = 1e15;
    let (least_speed, decimals) = if is_whole { (0.2, 0) } else { (0.01, 2) };
    let speed = (value.abs() / 200.0).max(least_speed);
    let typed = move |text: &str| {
        let grouped = if is_whole {
            read_number(text.trim())
        } else {
            None
        };
        grouped
            .or_else(|| typed_number::<f64>(text))
            .filter(|number| number.abs() < LARGEST)
    };
    let field = egui::DragValue::new(value)
        .speed(speed)
        .max_decimals(decimals)
        .custom_formatter(|value, _| value.to_string())
        .custom_parser(typed);
    in_well(ui, field, width)
}

pub(super) fn in_well(ui: &mut Ui, field: egui::DragValue, width: f32) -> Response {
    let field = |ui: &mut Ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().text_edit_bg_color();
        ui.spacing_mut().button_padding.x = 3.0;
        ui.add_sized([width, 24.0], field)
    };
    ui.scope(field).inner
}

/// Parses a typed number. Integer fields reject fractions. In other fields, a comma is a decimal mark.
fn typed_number<N: egui::emath::Numeric>(text: &str) -> Option<f64> {
    if N::INTEGRAL {
        read_number(text.trim()).filter(|number| number.fract() == 0.0)
    } else {
        let number: f64 = text.trim().replace(',', ".").parse().ok()?;
        number.is_finite().then_some(number)
    }
}

/// Draws a label, a slider and a number field. Returns the field's response.
pub fn slider_row(ui: &mut Ui, label: &str, value: &mut u32, limits: Limits) -> Response {
    const FIELD: f32 = 60.0;
    let label = row_label(ui, label, 54.0);
    let tip = format!("Drag, or click the number and type {limits}");
    let slider = egui::Slider::new(value, limits.range())
        .clamping(egui::SliderClamping::Edits)
        .smallest_positive(1.0);
    log_slider(ui, slider, FIELD, &tip);
    let range = limits.min..=limits.max.max(*value);
    number_field(ui, value, range, FIELD)
        .on_hover_text(&tip)
        .labelled_by(label.id)
}

/// Draws a slider with a logarithmic scale across the row, leaving `reserve` points free.
pub(super) fn log_slider(ui: &mut Ui, slider: egui::Slider, reserve: f32, tip: &str) -> Response {
    ui.spacing_mut().slider_width = ui.available_width() - ui.spacing().item_spacing.x - reserve;
    let slider = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        let response = ui.add(slider.logarithmic(true).show_value(false).smart_aim(false));
        if response.dragged() {
            response
        } else {
            response.on_hover_text(tip)
        }
    };
    ui.scope(slider).inner
}

/// A thin bar that shows how much of some work is done, with a button to stop it. Returns whether that was clicked.
pub fn progress_row(ui: &mut Ui, fraction: f32, tip: &str) -> bool {
    // Repaint rarely, to leave the processor to the work.
    ui.request_repaint_after_secs(0.25);
    let row = |ui: &mut Ui| {
        let stop = ui.small_button("Stop").on_hover_text(tip);
        ui.add(
            egui::ProgressBar::new(fraction)
                .fill(theme::GOLD)
                .desired_height(6.0),
        );
        stop.clicked()
    };
    ui.horizontal(|ui| right_aligned(ui, row)).inner
}

pub fn panel_frame() -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(12)
}

pub fn card() -> Frame {
    Frame::new()
        .fill(theme::WELL)
        .corner_radius(theme::RADIUS)
        .inner_margin(10)
}

/// Shows a modal dialog. Returns the result of `contents`, and whether Escape was pressed.
pub fn dialog<R>(
    ui: &Ui,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    let frame = Frame::window(ui.style()).inner_margin(20);
    let width = width.min(ui.content_rect().width() - 64.0);
    let modal = egui::Modal::new(egui::Id::new(title))
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(150));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.heading(title);
        ui.add_space(6.0);
        contents(ui)
    });
    let escaped = shown.is_top_modal
        && !shown.any_popup_open
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape));
    (shown.inner, escaped)
}

/// Lays out a dialog's buttons from right to left.
pub fn dialog_buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    ui.horizontal(|ui| right_aligned(ui, contents)).inner
}

/// Lists each problem with its location, source line and help text.
pub fn report(ui: &mut Ui, report: &Report, color: Color32) {
    for diagnostic in report.diagnostics().iter().take(MOST_PROBLEMS) {
        ui.add(
            egui::Label::new(RichText::new(diagnostic.headline()).color(color))
                .wrap()
                .selectable(true),
        );
        if let Some(place) = &diagnostic.place {
            ui.add(
                egui::Label::new(RichText::new(place.excerpt()).monospace())
                    .wrap_mode(egui::TextWrapMode::Extend),
            );
        }
        if !diagnostic.help.is_empty() {
            ui.add(egui::Label::new(muted(&diagnostic.help)).wrap());
        }
    }
    if report.len() > MOST_PROBLEMS {
        ui.label(muted(format!(
            "…and {}",
            counted((report.len() - MOST_PROBLEMS) as u64, "more problem")
        )));
    }
}

/// A clickable row of a long list, for the caller to paint its cells in.
pub fn list_row(ui: &mut Ui, label: &str, height: f32, is_marked: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    name_button(&response, label);
    if is_marked || response.hovered() || response.has_focus() {
        let fill = if is_marked {
            theme::RAISED
        } else {
            theme::RAISED.gamma_multiply(0.55)
        };
        ui.painter()
            .rect_filled(rect.shrink2(vec2(0.0, 1.0)), theme::RADIUS, fill);
    }
    response
}

/// One line of text, cut with an ellipsis at `width`.
pub fn elided(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}

pub fn paint_galley(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    galley: std::sync::Arc<egui::Galley>,
) -> Rect {
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, theme::TEXT);
    rect
}

/// Gives screen readers and tests a name for a control that shows none of its own.
pub fn name_control(ui: &Ui, control: &Response, name: &str) {
    ui.accesskit_node_builder(control.id, |node| node.set_label(name));
}

/// Tells screen readers and tests that a row, a cell or a painted shape is a button.
pub fn name_button(response: &Response, label: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
}

/// Exposes painted text to screen readers and tests, which otherwise see only widgets.
pub fn announce(ui: &Ui, rect: Rect, text: &str) {
    let id = ui.id().with((text, rect.min.x as i32, rect.min.y as i32));
    ui.interact(rect, id, Sense::hover())
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, text));
}

/// Whether Enter was pressed for the dialog that `ui` is in, and not for a control or a dialog above it.
pub fn is_dialog_entered(ui: &Ui) -> bool {
    let has_keys = ui.memory(|memory| {
        memory.focused().is_none() && memory.top_modal_layer() == Some(ui.layer_id())
    });
    has_keys && ui.input(|input| input.key_pressed(egui::Key::Enter))
}
