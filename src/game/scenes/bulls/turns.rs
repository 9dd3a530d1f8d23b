//! A round's turns, one to a row, with a card for each side.

use std::sync::OnceLock;

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, pos2, vec2};
use tiltyard_bulls::{Code, Codebook, Effort, SavedSession, Side, Turn};
use tiltyard_util::wording::grouped;

use super::board::{Slots, code_tiles};
use super::coach::{Mark, Narrowing, Verdict};
use super::{board, coach, controls};
use crate::game::kit::ui::{theme, widgets};

/// Rows shrink until this many are in view, and then scroll.
const MOST_IN_VIEW: usize = 12;
const ROW_GAP: f32 = 3.0;
const NUMBER_WIDTH: f32 = 22.0;

/// How much detail is shown next to each guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    CluesOnly,
    Counts,
    Review,
}

/// A round's turns, with how each guess narrowed down the candidates.
#[derive(Default)]
pub struct Histories {
    pub turns: Vec<Turn>,
    book: Codebook,
    codes_left: [Vec<usize>; 2],
    /// Computed lazily for a review, since it needs a search over all guesses.
    narrowings: OnceLock<[Vec<Narrowing>; 2]>,
    efforts: [Vec<Effort>; 2],
}

impl Histories {
    pub fn of(
        book: Codebook,
        turns: &[Turn],
        saved_session: Option<&SavedSession>,
        round: usize,
    ) -> Self {
        let efforts = |side| {
            saved_session.map_or(Vec::new(), |saved_session| {
                saved_session.efforts(side, round).to_vec()
            })
        };
        Self {
            turns: turns.to_vec(),
            book,
            codes_left: Side::BOTH.map(|side| coach::codes_left(book, turns, side)),
            narrowings: OnceLock::new(),
            efforts: Side::BOTH.map(efforts),
        }
    }

    fn narrowing(&self, side: Side, turn: usize) -> Narrowing {
        let review = || Side::BOTH.map(|side| coach::review(self.book, &self.turns, side));
        self.narrowings.get_or_init(review)[side][turn]
    }

    fn verdict(&self, side: Side, turn: usize) -> Verdict {
        if self.efforts[side]
            .get(turn)
            .is_some_and(|effort| effort.is_hinted())
        {
            return Verdict::new(Mark::Hinted, "From a hint", "Hinted");
        }
        let guess = self.turns[turn].guesses[side];
        self.narrowing(side, turn)
            .verdict(guess, &self.turns[..turn], side)
    }
}

/// The side whose turn it is to guess, and a callback that draws its input row at a given tile size.
pub type EntryRow<'a> = (Side, &'a mut dyn FnMut(&mut Ui, f32));

pub struct Table<'a> {
    pub titles: [String; 2],
    /// The secret that each side is trying to find. `None` hides it.
    pub sought: [Option<Code>; 2],
    pub histories: &'a Histories,
    /// How many of the turns to show.
    pub shown: usize,
    pub detail: Detail,
}

impl Table<'_> {
    /// Draws the table in `rect`. The `entry` row, if any, goes below the guesses.
    pub fn show(&self, ui: &mut Ui, rect: Rect, entry: Option<EntryRow>) {
        let cards = controls::columns(rect, 0.5);
        let is_narrow = cards[0].width() < 340.0;
        let margin = if is_narrow { 6.0 } else { 10.0 };
        for card in cards {
            ui.painter().rect_filled(card, 8.0, theme::WELL);
        }
        let spans = cards.map(|card| card.shrink(margin).x_range());
        let halves = |row: Rect| spans.map(|span| Rect::from_x_y_ranges(span, row.y_range()));

        let room = rect.shrink2(vec2(0.0, margin));
        let size = self.tile_size(
            room.height(),
            entry.is_some(),
            if is_narrow {
                78.0 / self.histories.book.length() as f32
            } else {
                38.0
            },
        );
        let entry_size = size.max(theme::CONTROL_HEIGHT);
        controls::inside(ui, room, |ui| {
            ui.spacing_mut().item_spacing.y = ROW_GAP;
            let width = ui.available_width();
            let (header, _) = ui.allocate_exact_size(vec2(width, size + 4.0), Sense::hover());
            for side in Side::BOTH {
                self.header(ui, halves(header)[side], side, size);
            }
            let reserved = if entry.is_some() {
                entry_size + ROW_GAP
            } else {
                0.0
            };
            let area = egui::ScrollArea::vertical()
                .id_salt("turns")
                .auto_shrink([false, true])
                .stick_to_bottom(true)
                .min_scrolled_height(theme::SHORTEST_SCROLL)
                .max_height(ui.available_height() - reserved);
            if self.shown > 0 {
                area.show_rows(ui, size, self.shown, |ui, turns| {
                    for turn in turns {
                        let (row, _) = ui
                            .allocate_exact_size(vec2(ui.available_width(), size), Sense::hover());
                        for side in Side::BOTH {
                            self.guess(ui, halves(row)[side], side, turn);
                        }
                    }
                });
            }
            if let Some((side, draw)) = entry {
                let (row, _) = ui.allocate_exact_size(vec2(width, entry_size), Sense::hover());
                let half = halves(row)[side];
                turn_number(ui, half, self.shown);
                controls::inside(ui, half.with_min_x(half.left() + NUMBER_WIDTH), |ui| {
                    draw(ui, entry_size)
                });
            }
        });
    }

    /// The largest tile size at which the header, the round's turns and any entry row all fit.
    fn tile_size(&self, height: f32, has_entry: bool, largest: f32) -> f32 {
        let rows = (self.histories.turns.len().min(MOST_IN_VIEW) + 1) as f32;
        let fitting = |height: f32, rows: f32| ((height - 4.0) / rows - ROW_GAP).floor();
        let size = if has_entry {
            let under_buttons = fitting(height - theme::CONTROL_HEIGHT - ROW_GAP, rows);
            under_buttons.min(fitting(height, rows + 1.0))
        } else {
            fitting(height, rows)
        };
        size.clamp(17.0, largest.round())
    }

    fn header(&self, ui: &Ui, row: Rect, side: Side, size: f32) {
        let left = row.right() - Slots::width(self.histories.book, size);
        let middle = row.top() + size / 2.0;
        let font = theme::bold(if size < 28.0 { 13.0 } else { 15.0 });
        controls::text(
            ui,
            (pos2(row.left(), middle), Align2::LEFT_CENTER),
            &self.titles[side],
            (font, board::color(side)),
            left - row.left() - 6.0,
        );
        let places = Slots::new(self.histories.book, pos2(left, middle), size);
        let sought = self.sought[side];
        let ink = sought.map_or(theme::MUTED, |_| board::color(side.other()));
        code_tiles(ui, places, sought, theme::PANEL, ink);
        let told = sought.map_or("The secret to find".to_owned(), |code| {
            format!("The secret to find is {code}")
        });
        let id = ui.id().with(("secret", side as u8));
        let secret = ui.interact(places.whole(), id, Sense::hover());
        secret.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &told));
        secret.on_hover_text(told);
    }

    fn guess(&self, ui: &Ui, row: Rect, side: Side, turn: usize) {
        let guess = self.histories.turns[turn].guesses[side];
        let clue = self.histories.turns[turn].clues[side];
        turn_number(ui, row, turn);
        let book = self.histories.book;
        let places = Slots::new(
            book,
            row.left_center() + vec2(NUMBER_WIDTH, 0.0),
            row.height(),
        );
        let (fill, ink) = if guess.is_right_by(clue) {
            (theme::GOLD, theme::WELL)
        } else {
            (theme::RAISED, theme::TEXT)
        };
        code_tiles(ui, places, Some(guess), fill, ink);

        let is_roomy = row.height() >= 28.0;
        let left = places.whole().right() + if is_roomy { 12.0 } else { 8.0 };
        let [upper, lower] =
            if is_roomy { [-7.0, 8.0] } else { [0.0; 2] }.map(|offset| row.center().y + offset);
        let free = board::pips(
            ui,
            pos2(left, upper),
            book,
            clue,
            if is_roomy { 6.0 } else { 5.0 },
        ) + 8.0;
        let line = |text: &str, ink: Color32| {
            let room = row.right() - free;
            widgets::elided(ui.painter(), text, theme::regular(11.5), ink, room)
        };
        let remark = |y: f32, text: &str, ink: Color32| {
            let at = pos2(row.right(), y);
            widgets::paint_galley(ui.painter(), at, Align2::RIGHT_CENTER, line(text, ink));
        };
        if is_roomy {
            let font = theme::regular(11.5);
            ui.painter().text(
                pos2(left, lower),
                Align2::LEFT_CENTER,
                clue,
                font,
                theme::MUTED,
            );
        }

        let count = if guess.is_right_by(clue) {
            "found".to_owned()
        } else {
            format!(
                "{} left",
                grouped(self.histories.codes_left[side][turn] as u64)
            )
        };
        let mut told = format!(
            "{}, turn {}: {guess} has {clue}",
            self.titles[side],
            turn + 1
        );
        match self.detail {
            Detail::CluesOnly => {}
            Detail::Counts => remark(row.center().y, &count, theme::MUTED),
            Detail::Review => {
                let verdict = self.histories.verdict(side, turn);
                let mut figures = format!(
                    "{} → {count}",
                    grouped(self.histories.narrowing(side, turn).before as u64)
                );
                if let Some(effort) = self.histories.efforts[side].get(turn) {
                    figures += &format!(" · {:.1} s", effort.seconds);
                }
                let fits = |text: &&String| !line(text, theme::MUTED).elided;
                let fitting = [&verdict.words, &verdict.brief].into_iter().find(fits);
                remark(upper, fitting.unwrap_or(&count), ink_of(verdict.mark));
                if is_roomy {
                    remark(lower, &figures, theme::MUTED);
                }
                told += &format!(".\n{}.\n{figures}", verdict.words);
            }
        }
        let response = ui.interact(row, ui.id().with((side as u8, turn)), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &told));
        if self.detail == Detail::Review {
            response.on_hover_text(told);
        }
    }
}

fn turn_number(ui: &Ui, row: Rect, turn: usize) {
    let at = row.left_center() + vec2(NUMBER_WIDTH - 6.0, 0.0);
    ui.painter().text(
        at,
        Align2::RIGHT_CENTER,
        turn + 1,
        theme::regular(11.5),
        theme::MUTED,
    );
}

fn ink_of(mark: Mark) -> Color32 {
    match mark {
        Mark::Hinted => theme::GOLD,
        Mark::Good => theme::GREEN,
        Mark::Weaker => theme::MUTED,
        Mark::Slip => theme::RED,
    }
}
