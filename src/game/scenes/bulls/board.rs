//! Paints a round: digit tiles, both histories, and the strip of rounds.

use bevy_egui::egui::{
    self, Align2, Color32, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2,
};

use super::{
    coach::{self, Narrowing},
    controls,
};
use crate::{
    bulls::{Clue, Code, Game, Side, Turn},
    game::kit::ui::{theme, widgets},
};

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

/// The places of three tiles, from the middle of their left edge.
pub fn slots(left: Pos2, size: f32) -> [Rect; 3] {
    let step = size + (size / 8.0).round();
    [0.0, 1.0, 2.0]
        .map(|place| Rect::from_min_size(left + vec2(place * step, -size / 2.0), vec2(size, size)))
}

pub fn code_tiles(ui: &Ui, slots: [Rect; 3], code: Option<Code>, fill: Color32, ink: Color32) {
    for (place, slot) in slots.into_iter().enumerate() {
        tile(
            ui,
            slot,
            &code.map_or("?".to_owned(), |code| code.digits()[place].to_string()),
            fill,
            ink,
        );
    }
}

/// The digits typed so far, with the next place outlined.
pub fn entry_tiles(ui: &Ui, slots: [Rect; 3], digits: &[u8]) {
    for (place, slot) in slots.into_iter().enumerate() {
        tile(
            ui,
            slot,
            &digits.get(place).map_or_else(String::new, u8::to_string),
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

/// A disc for each bull, a ring for each cow and a speck for each miss. Returns their right edge.
pub fn pips(ui: &Ui, left: Pos2, clue: Clue, radius: f32) -> f32 {
    for place in 0..3 {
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
    left.x + radius * 7.6
}

/// How much is said beside each guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    CluesOnly,
    Counts,
    Review,
}

/// A round's turns, with what each guess did to the field.
#[derive(Default)]
pub struct Histories {
    pub turns: Vec<Turn>,
    narrowings: [Vec<Narrowing>; 2],
}

impl Histories {
    pub fn of(turns: &[Turn]) -> Self {
        Self {
            turns: turns.to_vec(),
            narrowings: Side::BOTH.map(|side| coach::review(turns, side)),
        }
    }
}

/// Draws the row for the next guess, given the size of a tile.
pub type EntryRow<'a> = &'a mut dyn FnMut(&mut Ui, f32);

/// One side's card: the code that it seeks, and its guesses.
pub struct Column<'a> {
    pub side: Side,
    pub title: String,
    /// The other side's secret, if it may be shown.
    pub sought: Option<Code>,
    pub histories: &'a Histories,
    /// How many of the turns to show.
    pub shown: usize,
    pub detail: Detail,
}

impl Column<'_> {
    /// Draws it in `rect`. Any `entry` follows the guesses.
    pub fn show(&self, ui: &mut Ui, rect: Rect, entry: Option<EntryRow>) {
        let is_narrow = rect.width() < 340.0;
        let size = ((rect.height() - 24.0) / 8.0 - 6.0)
            .clamp(22.0, if is_narrow { 26.0 } else { 44.0 })
            .round();
        controls::card(ui, rect, if is_narrow { 8.0 } else { 12.0 }, |ui| {
            ui.spacing_mut().item_spacing.y = if is_narrow { 3.0 } else { 6.0 };
            self.header(ui, size);
            let entry_height = if entry.is_some() {
                size.max(theme::CONTROL_HEIGHT) + 6.0
            } else {
                0.0
            };
            let area = egui::ScrollArea::vertical()
                .id_salt(self.side as u8)
                .auto_shrink([false, true])
                .stick_to_bottom(true);
            let area = area
                .min_scrolled_height(0.0)
                .max_height(ui.available_height() - entry_height);
            if self.shown > 0 {
                area.show_rows(ui, size, self.shown, |ui, turns| {
                    turns.for_each(|turn| self.row(ui, turn, size))
                });
            }
            if let Some(entry) = entry {
                entry(ui, size);
            }
        });
    }

    fn header(&self, ui: &mut Ui, size: f32) {
        let (row, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), size + 4.0), Sense::hover());
        let left = row.right() - slots(Pos2::ZERO, size)[2].right();
        let at = (
            pos2(row.left(), row.top() + size / 2.0),
            Align2::LEFT_CENTER,
        );
        let font = theme::bold(if size < 28.0 { 13.0 } else { 15.0 });
        controls::text(
            ui,
            at,
            &self.title,
            (font, color(self.side)),
            left - row.left() - 6.0,
        );
        let places = slots(pos2(left, at.0.y), size);
        code_tiles(
            ui,
            places,
            self.sought,
            theme::PANEL,
            if self.sought.is_some() {
                color(self.side.other())
            } else {
                theme::MUTED
            },
        );
        let told = self.sought.map_or("The secret to find".to_owned(), |code| {
            format!("The secret to find is {code}")
        });
        let secret = ui.interact(
            places[0].union(places[2]),
            ui.id().with(("secret", self.side as u8)),
            Sense::hover(),
        );
        secret.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &told));
        secret.on_hover_text(told);
    }

    fn row(&self, ui: &mut Ui, turn: usize, size: f32) {
        let guess = self.histories.turns[turn].guesses[self.side];
        let clue = self.histories.turns[turn].clues[self.side];
        let (row, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), size), Sense::hover());
        let told = format!("{}, turn {}: {guess} has {clue}", self.title, turn + 1);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &told));
        let places = slots(row.left_center(), size);
        let (fill, ink) = if clue == Clue::SOLVED {
            (theme::GOLD, theme::WELL)
        } else {
            (theme::RAISED, theme::TEXT)
        };
        code_tiles(ui, places, Some(guess), fill, ink);

        let is_roomy = size >= 28.0;
        let left = places[2].right() + if is_roomy { 14.0 } else { 8.0 };
        let [upper, lower] =
            if is_roomy { [-8.0, 9.0] } else { [0.0; 2] }.map(|offset| row.center().y + offset);
        let write = |at, anchor, text: &str, size, ink| {
            ui.painter()
                .text(at, anchor, text, theme::regular(size), ink)
        };
        pips(
            ui,
            pos2(left, upper),
            clue,
            if is_roomy { 6.5 } else { 5.5 },
        );
        if is_roomy {
            write(
                pos2(left, lower),
                Align2::LEFT_CENTER,
                &clue.to_string(),
                12.0,
                theme::MUTED,
            );
        }

        let Narrowing {
            before,
            after,
            mean,
            better,
        } = self.histories.narrowings[self.side][turn];
        let right = row.right() - 6.0;
        let count = if clue == Clue::SOLVED {
            "found".to_owned()
        } else {
            format!("{after} left")
        };
        if self.detail == Detail::Review && is_roomy {
            let count = if clue == Clue::SOLVED {
                format!("{before} → found")
            } else {
                format!("{before} → {count}")
            };
            write(
                pos2(right, upper),
                Align2::RIGHT_CENTER,
                &count,
                13.0,
                theme::TEXT,
            );
            let (verdict, ink) = match better {
                None => ("as good as any guess".to_owned(), theme::GREEN),
                Some((best, least)) => (
                    format!("average {mean:.1}, best {least:.1} with {best}"),
                    theme::MUTED,
                ),
            };
            write(
                pos2(right, lower),
                Align2::RIGHT_CENTER,
                &verdict,
                11.5,
                ink,
            );
        } else if self.detail != Detail::CluesOnly {
            write(
                pos2(right, row.center().y),
                Align2::RIGHT_CENTER,
                &count,
                12.5,
                theme::MUTED,
            );
        }
        if self.detail == Detail::Review {
            let best = better.map_or("No guess leaves fewer.".to_owned(), |(best, least)| {
                format!("The best guess, {best}, leaves {least:.1}.")
            });
            response.on_hover_text(format!(
                "{guess} has {clue}.\nOf the {before} codes that fitted, it leaves {mean:.1} on average. {best}"
            ));
        }
    }
}

/// One cell a round, showing the first `decided` results. Returns the round that was clicked.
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
    let mut clicked = None;
    for (place, index) in (first..first + count).enumerate() {
        let centre = row.center() + vec2((place as f32 - (count - 1) as f32 / 2.0) * step, 0.0);
        let cell = Rect::from_center_size(centre, vec2(step - (step / 6.0).round(), 18.0));
        let round = game.rounds.get(index).filter(|_| index < decided);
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

/// Who took a finished game, in a sentence that suits "You" as well as a name.
pub fn result(game: &Game, names: [&str; 2]) -> String {
    let score = game.score();
    match game.winner() {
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
