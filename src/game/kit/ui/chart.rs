//! The frame of a small chart. Its cost depends on its size on screen, never on the data behind it.

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui,
    pos2, vec2,
};

use super::{theme, widgets};

/// Charts work in fractions of their plot: x from the left, y from the bottom.
pub struct Chart {
    pub response: Response,
    pub painter: Painter,
    pub plot: Rect,
}

impl Chart {
    /// Fills the space left in `ui`, with `gutter` points for the labels on the left.
    pub fn new(ui: &mut Ui, title: &str, gutter: f32) -> Self {
        let (response, painter) = ui.allocate_painter(
            ui.available_size().max(vec2(80.0, 70.0)),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, title));
        let rect = response.rect;
        painter.rect_filled(rect, theme::RADIUS, theme::WELL);
        let title = widgets::elided(
            &painter,
            title,
            theme::regular(11.5),
            theme::MUTED,
            rect.width() - 20.0,
        );
        widgets::paint_galley(
            &painter,
            rect.min + vec2(10.0, 7.0),
            Align2::LEFT_TOP,
            title,
        );
        let plot = Rect::from_min_max(rect.min + vec2(gutter, 31.0), rect.max - vec2(14.0, 22.0));
        Self {
            response: response.on_hover_cursor(CursorIcon::PointingHand),
            painter,
            plot,
        }
    }

    pub fn at(&self, x: f32, y: f32) -> Pos2 {
        self.plot.lerp_inside(vec2(x, 1.0 - y))
    }

    fn fraction_at(&self, pointer: Pos2) -> f64 {
        f64::from((pointer.x - self.plot.left()) / self.plot.width()).clamp(0.0, 1.0)
    }

    /// The x at which the chart is being clicked or dragged, as a fraction of the plot.
    pub fn picked(&self) -> Option<f64> {
        self.response
            .interact_pointer_pos()
            .map(|pointer| self.fraction_at(pointer))
    }

    /// Marks the hovered x, and shows the text that `describe` returns for it as a tooltip.
    pub fn tooltip(&self, describe: impl FnOnce(f64) -> String) {
        if let Some(x) = self
            .response
            .hover_pos()
            .map(|pointer| self.fraction_at(pointer))
        {
            self.cursor(x as f32, Stroke::new(1.0, theme::HOVERED));
            self.response.clone().on_hover_text_at_pointer(describe(x));
        }
    }

    pub fn cursor(&self, x: f32, stroke: Stroke) {
        self.painter
            .vline(self.at(x, 0.0).x, self.plot.y_range().expand(4.0), stroke);
    }

    /// A line that holds each value until the next.
    pub fn steps(&self, points: impl IntoIterator<Item = (f32, f32)>, color: Color32) {
        let mut path: Vec<Pos2> = Vec::new();
        for point in points.into_iter().map(|(x, y)| self.at(x, y)) {
            // Steps of under two points would only fray the line.
            let corner = path
                .last()
                .filter(|last| (last.y - point.y).abs() > 2.0 && point.x - last.x > 2.0)
                .map(|last| pos2(point.x, last.y));
            path.extend(corner.into_iter().chain([point]));
        }
        path.dedup();
        self.painter.add(Shape::line(path, Stroke::new(2.0, color)));
    }

    pub fn line(&self, points: impl IntoIterator<Item = (f32, f32)>, stroke: Stroke) {
        let path = points.into_iter().map(|(x, y)| self.at(x, y)).collect();
        self.painter.add(Shape::line(path, stroke));
    }

    /// Shades the area between a lower and a higher y, for each x.
    pub fn band(&self, points: impl IntoIterator<Item = (f32, [f32; 2])>, color: Color32) {
        let mut mesh = egui::Mesh::default();
        for (x, ends) in points {
            let next = mesh.vertices.len() as u32;
            for y in ends {
                mesh.colored_vertex(self.at(x, y), color);
            }
            if next > 0 {
                mesh.add_triangle(next - 2, next - 1, next);
                mesh.add_triangle(next - 1, next + 1, next);
            }
        }
        self.painter.add(mesh);
    }

    pub fn marker(&self, x: f32, y: f32) {
        self.painter.circle(
            self.at(x, y),
            5.0,
            theme::GOLD,
            Stroke::new(1.5, theme::WELL),
        );
    }

    pub fn label_x(&self, x: f32, text: &str) {
        let galley =
            self.painter
                .layout_no_wrap(text.to_owned(), theme::regular(10.5), theme::MUTED);
        let room = self
            .response
            .rect
            .x_range()
            .shrink(galley.size().x / 2.0 + 5.0);
        let centre = self.at(x, 0.0).x.min(room.max).max(room.min);
        widgets::paint_galley(
            &self.painter,
            pos2(centre, self.plot.bottom() + 5.0),
            Align2::CENTER_TOP,
            galley,
        );
    }

    pub fn label_y(&self, y: f32, text: &str) {
        let at = self.at(0.0, y);
        self.painter
            .hline(self.plot.x_range(), at.y, Stroke::new(1.0, theme::PANEL));
        self.painter.text(
            at - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            text,
            theme::regular(10.5),
            theme::MUTED,
        );
    }
}

/// A count in at most five characters: `950`, `12k`, `2.5M`, `10B`.
pub fn short(count: u64) -> String {
    let units = [(1e9, 1e9, "B"), (1e6, 1e6, "M"), (1e4, 1e3, "k")];
    let Some((_, unit, suffix)) = units.into_iter().find(|(from, ..)| count as f64 >= *from) else {
        return count.to_string();
    };
    let value = count as f64 / unit;
    format!(
        "{}{suffix}",
        if value < 10.0 {
            (value * 10.0).round() / 10.0
        } else {
            value.round()
        }
    )
}
