//! The two players above the board: their faces, what they say, and whose turn it is.

use bevy_egui::egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use tiltyard_bulls::Side;

use super::Live;
use crate::game::kit::art::thumbnails::{Mood, Thumbnails};
use crate::game::kit::ui::theme;
use crate::game::scenes::bulls::{board, controls, faces};

impl Live {
    pub(super) fn players(&self, ui: &mut Ui, thumbnails: &mut Thumbnails) {
        let height = (0.14 * ui.available_height()).clamp(60.0, 92.0).round();
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let score = self.game.score();
        for (side, card) in Side::BOTH.into_iter().zip(controls::columns(row, 0.5)) {
            let color = board::color(side);
            let has_turn = self.is_shared() && self.is_asking() && self.mover == side;
            let outline = Stroke::new(if has_turn { 2.0 } else { 0.0 }, color);
            ui.painter()
                .rect(card, 8.0, theme::WELL, outline, StrokeKind::Inside);

            // Each face is at the outer end of its card, and each score at the inner end.
            let (outer, inner, inwards) = match side {
                Side::First => (Align2::LEFT_CENTER, Align2::RIGHT_CENTER, 1.0),
                Side::Second => (Align2::RIGHT_CENTER, Align2::LEFT_CENTER, -1.0),
            };
            let (mood, words) = self.bearing(side);
            let face: Rect =
                outer.align_size_within_rect(vec2(height - 8.0, height - 8.0), card.shrink(4.0));
            faces::paint(ui, thumbnails, face, (self.bodies[side], mood), side);
            let x = outer.pos_in_rect(&card).x + inwards * (height + 8.0);
            let width = card.width() - height - 64.0;
            for (drop, text, style) in [
                (-11.0, &self.names[side], (theme::bold(15.0), color)),
                (11.0, &words, (theme::regular(14.0), theme::TEXT)),
            ] {
                controls::text(
                    ui,
                    (pos2(x, card.center().y + drop), outer),
                    text,
                    style,
                    width,
                );
            }
            let at = inner.pos_in_rect(&card) - vec2(inwards * 16.0, 0.0);
            ui.painter()
                .text(at, inner, score[side], theme::bold(32.0), color);
        }
    }

    fn is_asking(&self) -> bool {
        self.ask.is_some() && self.reviewing.is_none()
    }

    /// How a player looks now, and the words beside its face.
    fn bearing(&self, side: Side) -> (Mood, String) {
        let speaks = side == Side::Second && self.bodies[side] != faces::PERSON;
        let words = |said: &str, told: &str| {
            if speaks {
                format!("“{said}”")
            } else {
                told.to_owned()
            }
        };
        if let Some((round, _)) = &self.reviewing {
            let is_final = self.is_finished();
            let winner = if is_final {
                self.game.winner()
            } else {
                self.game.rounds[*round].winner
            };
            return match (winner.map(|winner| winner == side), is_final) {
                (Some(true), true) => (Mood::Pleased, words("Mine! Care for another?", "Winner!")),
                (Some(false), true) => (Mood::Beaten, words("Well played. Again?", "Beaten")),
                (Some(true), false) => (Mood::Pleased, words("That round is mine.", "Round won")),
                (Some(false), false) => (Mood::Worried, words("You have that one.", "Round lost")),
                (None, _) => (Mood::Calm, words("Nothing between us.", "A tie")),
            };
        }
        let (mood, said) = faces::reaction(&self.current.turns, side);
        let noun = if self.is_hiding() { "Secret" } else { "Guess" };
        let told = match (self.is_asking(), self.mover == side) {
            (true, true) => "Your turn".to_owned(),
            (true, false) if self.is_shared() && side == Side::First => format!("{noun} locked in"),
            (true, false) if self.is_shared() => format!("Waiting for {}", self.names[self.mover]),
            (false, true) if self.ended.is_none() && self.is_by_hand() => {
                format!("{noun} locked in")
            }
            _ => String::new(),
        };
        (
            mood,
            words(
                if self.is_hiding() {
                    "Hide it well."
                } else {
                    said
                },
                &told,
            ),
        )
    }
}
