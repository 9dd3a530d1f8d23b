//! The panel that lists a game's log and faults. It scrolls to follow the displayed turn.

use bevy_egui::egui::{self, Align2, Ui, vec2};
use tiltyard_bulls::{Entry, Fault, Journal, Moment, Side};

use crate::game::kit::ui::{theme, widgets};
use crate::game::scenes::bulls::{board, controls};

const ROW: f32 = 18.0;
/// The most bytes of a log line that a row or its tooltip shows.
const LONGEST: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filter {
    All,
    Bot(Side),
    Faults,
}

struct LogRow {
    side: Side,
    moment: Moment,
    text: String,
    fault: Option<Box<Fault>>,
}

pub struct LogPanel {
    rows: Vec<LogRow>,
    filter: Filter,
    /// The indices of the rows that pass the filter.
    listed: Vec<usize>,
    /// The moment that the list was last scrolled to.
    scrolled_to: Option<Moment>,
}

impl LogPanel {
    pub fn new(journal: &Journal, names: &[String; 2]) -> Self {
        let mut rows = Vec::new();
        for entry in journal.entries() {
            let (side, text, fault) = match entry {
                Entry::Log(line) => (line.side, line.text.clone(), None),
                Entry::Fault(fault) => {
                    let place = fault.failure.place_in(&names[fault.side]);
                    (
                        fault.side,
                        format!("{} ({}, {place})", fault.failure.message, fault.function),
                        Some(fault),
                    )
                }
            };
            rows.extend(text.split('\n').map(|line| LogRow {
                side,
                moment: entry.moment(),
                text: line[..line.floor_char_boundary(LONGEST)].to_owned(),
                fault: fault.cloned().map(Box::new),
            }));
        }
        Self {
            listed: (0..rows.len()).collect(),
            rows,
            filter: Filter::All,
            scrolled_to: None,
        }
    }

    /// Shows the panel. If a row was clicked, returns its moment and its fault, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        names: &[String; 2],
        now: Moment,
    ) -> Option<(Moment, Option<Fault>)> {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW;
        ui.horizontal(|ui| self.filters(ui, names));
        ui.add_space(3.0);
        if self.listed.is_empty() {
            let advice = if self.filter == Filter::Faults {
                "No faults."
            } else {
                "Nothing was logged. Bots write here with printLog(…)."
            };
            ui.add_space(10.0);
            controls::centred_label(ui, widgets::muted(advice));
            return None;
        }
        let mut area = egui::ScrollArea::vertical()
            .id_salt("log")
            .auto_shrink(false)
            .min_scrolled_height(theme::SHORTEST_SCROLL);
        if self.scrolled_to.replace(now) != Some(now) {
            let so_far = self
                .listed
                .partition_point(|&row| self.rows[row].moment <= now);
            area =
                area.vertical_scroll_offset((so_far as f32 * ROW - ui.available_height()).max(0.0));
        }
        let mut clicked = None;
        area.show_rows(ui, ROW, self.listed.len(), |ui, visible| {
            for row in self.listed[visible].iter().map(|&row| &self.rows[row]) {
                if row.show(ui, &names[row.side], row.moment <= now) {
                    clicked = Some((row.moment, row.fault.as_deref().cloned()));
                }
            }
        });
        clicked
    }

    fn filters(&mut self, ui: &mut Ui, names: &[String; 2]) {
        ui.spacing_mut().button_padding = vec2(8.0, 1.0);
        let before = self.filter;
        let filters = [
            (Filter::All, "Whole log", "Show what both bots logged"),
            (Filter::Bot(Side::First), &*names[0], "Show only this bot"),
            (Filter::Bot(Side::Second), &*names[1], "Show only this bot"),
            (Filter::Faults, "Faults", "Show only errors and forfeits"),
        ];
        for (filter, label, tip) in filters {
            let label: String = label.chars().take(16).collect();
            ui.selectable_value(
                &mut self.filter,
                filter,
                egui::RichText::new(label).size(11.5),
            )
            .on_hover_text(tip);
        }
        if self.filter != before {
            let passes = |row: &LogRow| match self.filter {
                Filter::All => true,
                Filter::Bot(side) => row.side == side,
                Filter::Faults => row.fault.is_some(),
            };
            self.listed = (0..self.rows.len())
                .filter(|&row| passes(&self.rows[row]))
                .collect();
            self.scrolled_to = None;
        }
    }
}

impl LogRow {
    /// Draws the row, dimmed if it is later than the displayed turn. Returns `true` if it was clicked.
    fn show(&self, ui: &mut Ui, name: &str, has_come: bool) -> bool {
        let when = match self.moment {
            Moment { round: 0, .. } => "start".to_owned(),
            Moment { round, turn: 0 } => format!("R{round}"),
            Moment { round, turn } => format!("R{round} T{turn}"),
        };
        let response = widgets::list_row(ui, &format!("{when} {name}: {}", self.text), ROW, false);
        let rect = response.rect;
        let fade = if has_come { 1.0 } else { 0.55 };
        let ink = if self.fault.is_some() {
            theme::RED
        } else {
            theme::TEXT
        };
        let cells = [
            (6.0, 54.0, &*when, theme::regular(11.0), theme::MUTED),
            (
                62.0,
                68.0,
                name,
                theme::regular(11.5),
                board::color(self.side),
            ),
            (
                134.0,
                rect.width() - 142.0,
                &*self.text,
                theme::regular(12.0),
                ink,
            ),
        ];
        for (left, width, text, font, ink) in cells {
            let line = widgets::elided(ui.painter(), text, font, ink.gamma_multiply(fade), width);
            widgets::paint_galley(
                ui.painter(),
                rect.left_center() + vec2(left, 0.0),
                Align2::LEFT_CENTER,
                line,
            );
        }
        response
            .on_hover_text(format!("{name}, {}:\n{}", self.moment, self.text))
            .clicked()
    }
}
