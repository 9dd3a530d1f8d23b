//! The bot's code editor, with syntax highlighting, line numbers and a mark on the line with an error.

use std::ops::Range;
use std::sync::Arc;

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::text_edit::TextEditOutput;
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Galley, Rect, TextBuffer, TextFormat, Ui, pos2, vec2,
};

use super::find::{Find, Found};
use super::indent;
use super::tokens::{Token, tokens};
use crate::game::kit::ui::{theme, widgets};

const FONT: FontId = FontId::monospace(12.5);

#[derive(Default)]
pub struct Editor {
    /// The line with an error, starting at 1. Any edit clears it, since the line may move.
    marked: Option<u32>,
    scrolls_to_mark: bool,
    /// Incremented for each bot opened. It is part of the widget id, so Undo cannot restore another file's text.
    generation: u32,
    coloured: LayoutJob,
    find: Option<Find>,
}

fn ink(token: Token) -> Color32 {
    match token {
        Token::Comment => theme::MUTED.gamma_multiply(0.85),
        Token::Text => theme::GREEN,
        Token::Number => theme::ORANGE,
        Token::Keyword => theme::BLUE,
        Token::Function => theme::GOLD,
        Token::Plain => theme::TEXT,
    }
}

impl Editor {
    pub fn point_at(&mut self, line: Option<u32>) {
        self.marked = line;
        self.scrolls_to_mark = true;
    }

    /// Forgets the cursor, the scrolling and the undo history.
    pub fn start_afresh(&mut self) {
        *self = Self {
            generation: self.generation + 1,
            ..Self::default()
        };
    }

    pub fn start_finding(&mut self) {
        self.find.get_or_insert_default().wants_focus = true;
    }

    /// Shows the find bar if it is open. Closing it selects the current match in the text.
    fn find_bar(&mut self, ui: &mut Ui, id: egui::Id, text: &str) -> Found {
        let Some(find) = &mut self.find else {
            return Found::default();
        };
        let found = ui.horizontal(|ui| find.show(ui, text)).inner;
        if found.closes {
            self.find = None;
            let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            if let Some(Range { start, end }) = found.current {
                state.cursor.set_char_range(Some(CCursorRange::two(
                    CCursor::new(start),
                    CCursor::new(end),
                )));
            }
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        found
    }

    fn lay_out(&mut self, ui: &Ui, text: &str) -> Arc<Galley> {
        if self.coloured.text != text || text.is_empty() {
            self.coloured = LayoutJob::default();
            for (token, piece) in tokens(text).chain(text.is_empty().then_some((Token::Plain, "")))
            {
                self.coloured.append(
                    piece,
                    0.0,
                    TextFormat {
                        line_height: Some(17.0),
                        ..TextFormat::simple(FONT, ink(token))
                    },
                );
            }
        }
        ui.painter().layout_job(self.coloured.clone())
    }

    pub fn show(&mut self, ui: &mut Ui, text: &mut String) {
        let id = egui::Id::new(("bot editor", self.generation));
        let found = self.find_bar(ui, id, text);
        let is_indented = indent::take_keys(ui, id, text);
        if is_indented {
            self.marked = None;
        }
        let frame = ui.available_rect_before_wrap();
        let gutter = 14.0 + 7.5 * (text.lines().count() + 1).max(10).to_string().len() as f32;
        let page = frame.with_min_x(frame.left() + gutter + 6.0);
        let highlight = ui.painter().add(egui::Shape::Noop);
        let output = super::controls::inside(ui, page, |ui| {
            let area = egui::ScrollArea::both().id_salt(id).auto_shrink(false);
            area.show(ui, |ui| {
                let output = self.text_area(ui, id, text, page);
                mark_matches(ui, &output, &found);
                if is_indented && let Some(range) = output.cursor_range {
                    let cursor = output.galley.pos_from_cursor(range.primary);
                    ui.scroll_to_rect(
                        cursor.translate(output.galley_pos.to_vec2()).expand(4.0),
                        None,
                    );
                }
                output
            })
            .inner
        });
        for (row, line) in output.galley.rows.iter().zip(1..) {
            let band = Rect::from_x_y_ranges(
                frame.x_range(),
                row.rect().translate(output.galley_pos.to_vec2()).y_range(),
            );
            if band.intersects(frame) {
                let is_marked = self.marked == Some(line);
                if is_marked {
                    ui.painter().set(
                        highlight,
                        egui::Shape::rect_filled(band, 3.0, theme::RED.gamma_multiply(0.22)),
                    );
                }
                let ink = if is_marked {
                    theme::RED
                } else {
                    theme::MUTED.gamma_multiply(0.6)
                };
                ui.painter().text(
                    pos2(frame.left() + gutter - 6.0, band.top()),
                    Align2::RIGHT_TOP,
                    line,
                    FONT,
                    ink,
                );
            }
        }
    }

    fn text_area(
        &mut self,
        ui: &mut Ui,
        id: egui::Id,
        text: &mut String,
        page: Rect,
    ) -> TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| self.lay_out(ui, text.as_str());
        let field = egui::TextEdit::multiline(text)
            .id(id)
            .code_editor()
            .frame(egui::Frame::NONE)
            .layouter(&mut layouter);
        // Leave room for the horizontal scroll bar, or a long line would scroll the first line half out of view.
        let height = page.height() - ui.spacing().scroll.allocated_width() - 2.0;
        let rows = (height / 17.0) as usize;
        let output = field
            .desired_width(page.width())
            .desired_rows(rows)
            .min_size(vec2(page.width(), height))
            .show(ui);
        widgets::name_control(ui, &output.response, "Bot source");
        if output.response.changed() {
            self.marked = None;
        }
        let marked = self.marked.and_then(|line| (line as usize).checked_sub(1));
        if let Some(index) = marked
            && std::mem::take(&mut self.scrolls_to_mark)
            && let Some(row) = output.galley.rows.get(index)
        {
            let start = Rect::from_min_size(output.galley_pos + row.pos.to_vec2(), vec2(1.0, 17.0));
            ui.scroll_to_rect(start, Some(egui::Align::Center));
        }
        output
    }
}

fn place_of(output: &TextEditOutput, found: &Range<usize>) -> Rect {
    let [start, end] =
        [found.start, found.end].map(|index| output.galley.pos_from_cursor(CCursor::new(index)));
    start.union(end).translate(output.galley_pos.to_vec2())
}

fn mark_matches(ui: &Ui, output: &TextEditOutput, found: &Found) {
    /// The most matches to highlight, since locating each one scans the lines.
    const MOST_MARKED: usize = 500;
    for found in found.matches.iter().take(MOST_MARKED) {
        ui.painter().rect_filled(
            place_of(output, found),
            2.0,
            theme::GOLD.gamma_multiply(0.2),
        );
    }
    if let Some(current) = &found.current {
        let place = place_of(output, current);
        ui.painter()
            .rect_stroke(place, 2.0, (1.5, theme::GOLD), egui::StrokeKind::Outside);
        if found.has_moved {
            ui.scroll_to_rect(place.expand(40.0), None);
        }
    }
}
