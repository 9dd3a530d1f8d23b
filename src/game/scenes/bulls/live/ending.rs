//! What is shown once a round or the game is over: the result, the fun rating, and a winner's confetti.

use bevy_egui::egui::{self, Rect, RichText, Ui, vec2};
use tiltyard_bulls::{Fault, RATINGS, Side};

use super::Live;
use super::entry::Input;
use crate::game::kit::ui::{theme, widgets};
use crate::game::scenes::bulls::{board, commands, controls};

const BUTTONS_WIDTH: f32 = 266.0;
const CONFETTI_SECONDS: f32 = 2.8;

impl Live {
    /// Shows the result of the displayed round, and of the game if it has ended.
    pub(super) fn verdict(&self, ui: &mut Ui, inputs: &mut Vec<Input>) {
        let lines = self.verdict_lines();
        let whole = ui.available_rect_before_wrap();
        let (text, side) = whole.split_left_right_at_x(whole.right() - BUTTONS_WIDTH - 16.0);
        controls::inside(ui, text, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let area = egui::ScrollArea::vertical()
                .id_salt("verdict")
                .min_scrolled_height(theme::SHORTEST_SCROLL);
            area.show(ui, |ui| {
                for line in lines {
                    ui.add(egui::Label::new(line).wrap());
                }
            });
        });
        controls::inside(ui, side.with_min_x(side.left() + 16.0), |ui| {
            ui.add_space(2.0);
            if self.ended.is_some() {
                return self.closing_buttons(ui, inputs);
            }
            let label = if self.is_hiding() {
                "Next round"
            } else {
                "Back to the game"
            };
            if self.is_by_hand()
                && widgets::sized_toggle(ui, label, true, "Go on (Enter)", BUTTONS_WIDTH).clicked()
            {
                inputs.push(Input::Confirm);
            }
        });
    }

    fn verdict_lines(&self) -> Vec<RichText> {
        let names = self.names.each_ref().map(String::as_str);
        let round = self
            .reviewing
            .as_ref()
            .map(|(index, _)| (*index as u32 + 1, &self.game.rounds[*index]));
        let ink = |winner: Option<Side>| winner.map_or(theme::TEXT, board::color);
        let mut lines = Vec::new();
        match (&self.ended, round) {
            (Some(Ok(remark)), _) => {
                lines.push(widgets::strong(
                    board::result(&self.game, names),
                    26.0,
                    ink(self.game.winner()),
                ));
                lines.extend(round.map(|(number, round)| {
                    widgets::muted(format!("Round {number}. {}", round.explain(names)))
                }));
                lines.extend(
                    remark
                        .iter()
                        .map(|remark| RichText::new(remark).color(theme::GOLD)),
                );
            }
            (Some(Err(problem)), _) => lines.extend([
                widgets::strong("The game broke off, with no result", 17.0, theme::RED),
                RichText::new(controls::sentence(&problem.headline())),
                widgets::muted(controls::sentence(&problem.help)),
            ]),
            (None, Some((_, round))) => lines.push(widgets::strong(
                round.explain(names),
                17.0,
                ink(round.winner),
            )),
            (None, None) => lines.push(widgets::muted(format!(
                "Waiting for {}…",
                names[Side::Second]
            ))),
        }
        let in_round =
            |fault: &&Fault| round.is_some_and(|(number, _)| fault.moment.round == number);
        let last_fault = if self.opponent_is_out() {
            self.faults.last()
        } else {
            None
        };
        let fault = self.faults.iter().find(in_round).or(last_fault);
        lines.extend(
            fault.map(|fault| RichText::new(fault.describe(names[fault.side])).color(theme::RED)),
        );
        lines
    }

    fn closing_buttons(&self, ui: &mut Ui, inputs: &mut Vec<Input>) {
        ui.horizontal(|ui| {
            let width = widgets::share_of_row(ui, 2);
            if self.is_local() {
                commands::REMATCH
                    .labelled("Rematch (R)")
                    .lit(true)
                    .width(width)
                    .show(ui);
            }
            commands::LEAVE
                .labelled("New game")
                .lit(!self.is_local())
                .width(width)
                .show(ui);
        });
        if !self.takes_rating() {
            return;
        }
        ui.horizontal(|ui| {
            widgets::row_label(ui, "Was it fun?", 80.0);
            ui.spacing_mut().button_padding.x = 2.0;
            for rating in RATINGS {
                let is_given = self.saved_session.rating == Some(rating);
                let tip = format!("Rate this game from 1, dull, to 5, great ({rating})");
                if widgets::sized_toggle(ui, &rating.to_string(), is_given, &tip, 30.0).clicked() {
                    inputs.push(Input::Digit(rating));
                }
            }
        });
    }

    /// Lets confetti fall over `area` for a moment, if a person has just won the game.
    pub(super) fn celebrate(&mut self, ui: &Ui, area: Rect) {
        let winner = self
            .game
            .winner()
            .filter(|&winner| self.saved_session.is_person(winner));
        if winner.is_none() || !self.is_finished() {
            return;
        }
        let now = ui.input(|input| input.time);
        let share = (now - *self.won_at.get_or_insert(now)) as f32 / CONFETTI_SECONDS;
        if share >= 1.0 {
            return;
        }
        ui.request_repaint();
        let painter = ui.painter().with_clip_rect(area);
        let colors = [
            theme::GOLD,
            theme::BLUE,
            theme::RED,
            theme::GREEN,
            theme::TEXT,
        ];
        for (piece, color) in (0..120_u8).map(f32::from).zip(colors.into_iter().cycle()) {
            // Irrational steps spread the pieces evenly, with no pattern to see.
            let [across, delay] = [0.618, 0.414].map(|step: f32| (piece * step).fract());
            let fallen = (share - 0.45 * delay) / 0.55;
            let flutter = piece + 9.0 * fallen;
            let centre = area.lerp_inside(vec2(across, fallen)) + vec2(16.0 * flutter.sin(), 0.0);
            let size = vec2(9.0, 2.0 + 8.0 * flutter.cos().abs());
            painter.rect_filled(Rect::from_center_size(centre, size), 1.0, color);
        }
    }
}
