//! The controls for a stat, which may be a whole number, a fraction, dice or a range.

use std::cell::RefCell;

use bevy_egui::egui::{self, Response, Ui};
use tiltyard_balance::Scale;
use tiltyard_combat::{Bounds, Stat, StatValue};
use tiltyard_files::typed_stat;

use super::widgets;

const FIELD_WIDTH: f32 = 60.0;

pub struct StatField<'a> {
    pub stat: Stat,
    pub value: &'a mut StatValue,
    /// The value in the file. A drag keeps its decimals and its range, even when it passes a whole or a small number.
    pub saved: Option<StatValue>,
}

impl StatField<'_> {
    fn scale(&self) -> Scale {
        let saved = self
            .saved
            .as_ref()
            .filter(|saved| saved.dice == self.value.dice)
            .unwrap_or(self.value);
        let finer = if saved.unit() < self.value.unit() {
            saved
        } else {
            &*self.value
        };
        Scale::new(
            finer,
            1,
            Bounds::usual(self.stat, [saved.mean, self.value.mean]),
        )
    }

    fn tip(&self) -> String {
        format!(
            "Drag, or click it and type {}, dice such as 2d6+1, or a range such as 4-8",
            Bounds::of(self.stat)
        )
    }

    /// Draws the value in its own notation. A drag shifts it, and typing replaces it.
    pub fn field(self, ui: &mut Ui) -> Response {
        let scale = self.scale();
        let before = self.value.clone();
        let shifted = |number: f64| {
            if number == before.mean.get() {
                before.clone()
            } else {
                before.shifted_to(scale.nearest(number))
            }
        };
        let typed = RefCell::new(None);
        let parse = |text: &str| {
            let value = typed_stat(text, self.stat).ok()?;
            let mean = value.mean.get();
            *typed.borrow_mut() = Some(value);
            Some(mean)
        };
        let mut number = before.mean.get();
        let speed = (number.abs() / 200.0).max(before.unit().get() / 5.0);
        let field = egui::DragValue::new(&mut number)
            .speed(speed)
            .max_decimals(3)
            .custom_formatter(|number, _| shifted(number).to_string())
            .custom_parser(parse);
        let response = widgets::in_well(ui, field, FIELD_WIDTH).on_hover_text(self.tip());
        *self.value = typed.into_inner().unwrap_or_else(|| shifted(number));
        response
    }

    /// Draws a label, a slider and the field, leaving `reserve` points free. Returns the field's response.
    pub fn slider_row(self, ui: &mut Ui, reserve: f32) -> Response {
        let label = widgets::row_label(ui, self.stat.title(), 54.0);
        let scale = self.scale();
        let [least, most] = [scale.first, scale.last].map(|notch| scale.at(notch).get());
        let mut number = self.value.mean.get();
        let slider = egui::Slider::new(&mut number, least..=most)
            .clamping(egui::SliderClamping::Never)
            .smallest_positive(self.value.unit().get());
        let extra_letters = self.value.to_string().len().saturating_sub(7) as f32;
        if widgets::log_slider(
            ui,
            slider,
            FIELD_WIDTH + 7.5 * extra_letters + reserve,
            &self.tip(),
        )
        .changed()
        {
            *self.value = self.value.shifted_to(scale.nearest(number));
        }
        self.field(ui).labelled_by(label.id)
    }
}
