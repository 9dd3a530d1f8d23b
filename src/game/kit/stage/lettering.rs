//! Text over the stage.

use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Ui};

use super::StageView;
use crate::game::kit::ui::{theme, widgets};

const INK: Color32 = Color32::from_rgb(0x19, 0x14, 0x23);

pub struct Lettering<'a> {
    ui: &'a Ui,
    pub painter: egui::Painter,
    pub view: StageView,
}

impl<'a> Lettering<'a> {
    pub fn new(ui: &'a Ui, view: StageView) -> Self {
        Self {
            ui,
            painter: ui.painter_at(view.rect),
            view,
        }
    }

    /// Bold text with a dark outline, which reads on any backdrop.
    pub fn outlined(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        size: f32,
        color: Color32,
    ) -> Rect {
        let galley = self.painter.layout_no_wrap(
            text.to_owned(),
            theme::bold(size.round()),
            Color32::PLACEHOLDER,
        );
        let rect = anchor.anchor_size(at, galley.size());
        let ink = INK.gamma_multiply((f32::from(color.a()) / 255.0).powi(3));
        for step in 0..8 {
            let offset = egui::Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4)
                * (size / 14.0).clamp(1.2, 2.5);
            self.painter.galley(rect.min + offset, galley.clone(), ink);
        }
        self.painter.galley(rect.min, galley, color);
        rect
    }

    /// Draws one line of text, truncated to `width`.
    pub fn caption(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        font: egui::FontId,
        width: f32,
    ) -> Rect {
        let rect = widgets::paint_galley(
            &self.painter,
            at,
            anchor,
            widgets::elided(&self.painter, text, font, theme::TEXT, width),
        );
        widgets::announce(self.ui, rect, text);
        rect
    }

    /// A result on one line, on the ground in front of the fighters, where it covers nobody.
    pub fn ribbon(&self, headline: &str, detail: &str, color: Color32, opacity: f32) {
        const GAP: f32 = 14.0;
        let mut painter = self.painter.clone();
        painter.set_opacity(opacity);
        let room = self.view.rect.width() - 5.0 * GAP;
        let height = (38.0 * self.view.scale).clamp(28.0, 44.0).round();
        let bold = widgets::elided(
            &painter,
            headline,
            theme::bold((height / 2.0).round()),
            color,
            room,
        );
        let plain = widgets::elided(
            &painter,
            detail,
            theme::regular(13.0),
            theme::TEXT,
            room - bold.size().x,
        );
        let size = egui::vec2(bold.size().x + plain.size().x + 3.0 * GAP, height);
        let plate = Align2::CENTER_BOTTOM
            .anchor_size(self.view.rect.center_bottom() - egui::vec2(0.0, 4.0), size);
        paint_plate(&painter, plate, color);
        let inside = plate.shrink2(egui::vec2(GAP, 0.0));
        widgets::paint_galley(&painter, inside.left_center(), Align2::LEFT_CENTER, bold);
        widgets::paint_galley(&painter, inside.right_center(), Align2::RIGHT_CENTER, plain);
        widgets::announce(self.ui, plate, &format!("{headline}. {detail}"));
    }

    /// A plate with a headline and a line below it, hanging from `top`.
    pub fn banner(&self, top: Pos2, headline: &str, detail: &str, color: Color32) {
        let painter = self.painter.clone();
        let width = self.view.rect.width() - 70.0;
        let lines = [
            (headline, theme::bold(22.0), color),
            (detail, theme::regular(13.5), theme::TEXT),
        ]
        .map(|(text, font, color)| widgets::elided(&painter, text, font, color, width));
        let size = egui::vec2(lines[0].size().x.max(lines[1].size().x) + 44.0, 66.0);
        let plate = Align2::CENTER_TOP.anchor_size(top, size);
        paint_plate(&painter, plate, color);
        for (line, drop) in lines.into_iter().zip([9.0, 39.0]) {
            widgets::paint_galley(
                &painter,
                top + egui::vec2(0.0, drop),
                Align2::CENTER_TOP,
                line,
            );
        }
        widgets::announce(self.ui, plate, headline);
    }
}

fn paint_plate(painter: &egui::Painter, plate: Rect, color: Color32) {
    let fill = theme::WELL.gamma_multiply(0.92);
    painter.rect(
        plate,
        10,
        fill,
        egui::Stroke::new(1.5, color),
        egui::StrokeKind::Inside,
    );
}
