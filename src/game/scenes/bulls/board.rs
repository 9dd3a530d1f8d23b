//! The pieces of a board: digit tiles, clues, and the strip of rounds.

use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use tiltyard_bulls::{Clue, Code, Codebook, Game, Side};

use crate::game::kit::ui::{theme, widgets};

pub fn color(side: Side) -> Color32 {
    [theme::BLUE, theme::ORANGE][side]
}

pub fn tile(ui: &Ui, rect: Rect, face: &str, fill: Color32, ink: Color32) {
    ui.painter()
        .rect_filled(rect, (rect.height() / 6.0).round(), fill);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        face,
        theme::bold((rect.height() * 0.55).round()),
        ink,
    );
}

/// A row of tiles, one for each digit of a code.
#[derive(Clone, Copy)]
pub struct Slots {
    count: usize,
    size: f32,
    /// The midpoint of the row's left edge.
    left: Pos2,
}

impl Slots {
    pub fn new(book: Codebook, left: Pos2, size: f32) -> Self {
        Self {
            count: book.length(),
            size,
            left,
        }
    }

    pub fn width(book: Codebook, size: f32) -> f32 {
        Self::new(book, Pos2::ZERO, size).whole().width()
    }

    fn slot(self, place: usize) -> Rect {
        let step = self.size + (self.size / 8.0).round();
        Rect::from_min_size(
            self.left + vec2(place as f32 * step, -self.size / 2.0),
            vec2(self.size, self.size),
        )
    }

    fn each(self) -> impl Iterator<Item = (usize, Rect)> {
        (0..self.count).map(move |place| (place, self.slot(place)))
    }

    pub fn whole(self) -> Rect {
        self.slot(0).union(self.slot(self.count - 1))
    }
}

pub fn code_tiles(ui: &Ui, slots: Slots, code: Option<Code>, fill: Color32, ink: Color32) {
    for (place, slot) in slots.each() {
        let face = code.map_or("?".to_owned(), |code| code.digits()[place].to_string());
        tile(ui, slot, &face, fill, ink);
    }
}

/// Draws the digits typed so far, and outlines the next tile.
pub fn entry_tiles(ui: &Ui, slots: Slots, digits: &[u8], is_masked: bool) {
    let face = |digit: &u8| {
        if is_masked {
            "•".to_owned()
        } else {
            digit.to_string()
        }
    };
    for (place, slot) in slots.each() {
        tile(
            ui,
            slot,
            &digits.get(place).map_or_else(String::new, face),
            theme::HOVERED,
            theme::TEXT,
        );
        if place == digits.len() {
            ui.painter().rect_stroke(
                slot,
                (slot.height() / 6.0).round(),
                Stroke::new(2.0, theme::GOLD),
                StrokeKind::Inside,
            );
        }
    }
}

/// Draws a clue: a disc per bull, a ring per cow and a dot per miss. Returns the x of the right edge.
pub fn pips(ui: &Ui, left: Pos2, book: Codebook, clue: Clue, radius: f32) -> f32 {
    let count = book.length() as u8;
    for place in 0..count {
        let centre = left + vec2(radius + f32::from(place) * radius * 2.8, 0.0);
        match place {
            _ if place < clue.bulls() => ui.painter().circle_filled(centre, radius, theme::GOLD),
            _ if place < clue.bulls() + clue.cows() => {
                ui.painter()
                    .circle_stroke(centre, radius - 1.6, Stroke::new(1.8, theme::TEXT))
            }
            _ => ui.painter().circle_filled(centre, 2.0, theme::MUTED),
        };
    }
    left.x + radius * (2.0 + f32::from(count - 1) * 2.8)
}

/// Draws one cell per round, with results in the first `decided`. Returns the round that was clicked.
pub fn round_strip(
    ui: &mut Ui,
    game: &Game,
    decided: usize,
    current: usize,
    names: [&str; 2],
) -> Option<usize> {
    const MOST: usize = 31;
    let total = game.rules.rounds as usize;
    let first = current
        .saturating_sub(MOST / 2)
        .min(total.saturating_sub(MOST));
    let count = total.min(MOST);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    let step = (row.width() / count as f32).min(23.0);
    let left = row.center() - vec2(step * count as f32 / 2.0 + 6.0, 0.0);
    if left.x - row.left() > 50.0 {
        ui.painter().text(
            left,
            egui::Align2::RIGHT_CENTER,
            "Rounds",
            theme::regular(11.5),
            theme::MUTED,
        );
    }
    let mut clicked = None;
    for (place, index) in (first..first + count).enumerate() {
        let centre = row.center() + vec2((place as f32 - (count - 1) as f32 / 2.0) * step, 0.0);
        let cell = Rect::from_center_size(centre, vec2(step - (step / 6.0).round(), 18.0));
        let round = if index < decided {
            game.rounds.get(index)
        } else {
            None
        };
        let (face, fill) = match round.map(|round| round.winner) {
            None => ("", theme::RAISED),
            Some(None) => ("=", theme::MUTED),
            Some(Some(side)) => (["W", "L"][side], color(side)),
        };
        tile(ui, cell, face, fill, theme::WELL);
        if index == current {
            ui.painter().rect_stroke(
                cell,
                3.0,
                Stroke::new(1.5, theme::TEXT),
                StrokeKind::Outside,
            );
        }
        if index < game.rounds.len() {
            let label = format!("Round {}", index + 1);
            let response = ui.interact(cell, ui.id().with(("round", index)), Sense::CLICK);
            response
                .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &label));
            let tip = |ui: &mut Ui| {
                ui.label(round.map_or(label.clone(), |round| {
                    format!("{label}. {}", round.explain(names))
                }));
                ui.label(widgets::muted("Click to look at it"));
            };
            clicked = clicked.or(response.on_hover_ui(tip).clicked().then_some(index));
        }
    }
    clicked
}

/// A sentence that gives the game's result. The wording works with "You" as a name.
pub fn result(game: &Game, names: [&str; 2]) -> String {
    let score = game.score();
    match game.winner() {
        _ if !game.is_decided() => {
            format!("The game is unfinished, at {} – {}", score[0], score[1])
        }
        Some(winner) if game.liar.is_some() => format!("{} won the game by forfeit", names[winner]),
        Some(winner) => format!(
            "{} won the game, {} – {}",
            names[winner],
            score[winner],
            score[winner.other()]
        ),
        None => format!("The game is a tie, {} – {}", score[0], score[1]),
    }
}
