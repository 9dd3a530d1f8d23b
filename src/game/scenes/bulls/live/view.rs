//! Draws a game in progress: choosing a secret, guessing, and reviewing a round.

use bevy_egui::egui::{self, Align2, Event, Key, Rect, RichText, Sense, Stroke, Ui, vec2};
use tiltyard_bulls::{Side, TieBreak};

use super::Live;
use super::entry::{Input, Remark};
use crate::game::kit::commands::TopLayer;
use crate::game::kit::settings::Minigame;
use crate::game::kit::ui::{theme, widgets};
use crate::game::scenes::bulls::board::Slots;
use crate::game::scenes::bulls::bots::Bots;
use crate::game::scenes::bulls::turns::{Detail, EntryRow, Table};
use crate::game::scenes::bulls::{board, commands, controls};

/// Consumes the key events that edit a code, and returns them in the order they were typed.
fn typed(ui: &Ui) -> Vec<Input> {
    if TopLayer::of(ui) != TopLayer::Overlay
        || egui::Popup::is_any_open(ui)
        || ui.text_edit_focused()
    {
        return Vec::new();
    }
    let a_control_has_focus = ui.egui_wants_keyboard_input();
    let mut inputs = Vec::new();
    let mut take = |event: &Event| {
        let before = inputs.len();
        match event {
            // Text, not keys, so that digits work on every keyboard layout.
            Event::Text(text) | Event::Paste(text) => inputs.extend(
                text.bytes()
                    .filter(u8::is_ascii_digit)
                    .map(|b| Input::Digit(b - b'0')),
            ),
            Event::Key {
                key,
                pressed: true,
                repeat,
                modifiers,
                ..
            } if modifiers.is_none() => inputs.extend(match key {
                Key::Enter if !a_control_has_focus && !repeat => Some(Input::Confirm),
                Key::Backspace | Key::Delete => Some(Input::Erase),
                Key::R => Some(Input::Roll),
                Key::X => Some(Input::CrossNext),
                _ => None,
            }),
            _ => {}
        }
        inputs.len() > before
    };
    ui.input_mut(|input| input.events.retain(|event| !take(event)));
    inputs
}

fn button(ui: &mut Ui, inputs: &mut Vec<Input>, (label, tip): (&str, &str), input: Input) {
    if widgets::sized_toggle(ui, label, input == Input::Confirm, tip, 76.0).clicked() {
        inputs.push(input);
    }
}

impl Live {
    pub fn give_hint(&mut self) {
        self.apply(Input::Hint);
    }

    /// Handles a request to leave, and returns whether to leave now. An unfinished game needs a second request.
    pub fn ask_to_leave(&mut self) -> bool {
        let was_asked = self.is_leaving;
        self.is_leaving = true;
        was_asked || self.ended.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, bots: &mut Bots) {
        let whole = ui.available_rect_before_wrap();
        let choices = &bots.settings.minigame;
        let counts_codes = choices.counts_codes && !self.saved_session.aids_locked;
        let shows_analysis = choices.shows_analysis;
        self.was_on_show = true;
        self.pads[self.mover].turn.has_counted |= counts_codes && self.reviewing.is_none();
        for input in typed(ui) {
            self.apply(input);
        }
        let mut inputs = Vec::new();
        self.status_row(ui, &mut bots.settings.minigame);
        self.players(ui, &mut bots.thumbnails);
        let mut table = ui.available_rect_before_wrap();
        let strip = controls::take_foot(&mut table, 42.0);
        let foot = controls::take_foot(&mut table, if self.ended.is_some() { 84.0 } else { 76.0 });
        if self.reviewing.is_none() && self.is_by_hand() && self.is_hiding() && self.ended.is_none()
        {
            controls::card(ui, table, 12.0, |ui| self.secret_card(ui, &mut inputs));
        } else {
            let detail = match self.reviewing {
                Some(_) if shows_analysis => Detail::Review,
                _ if counts_codes => Detail::Counts,
                _ => Detail::CluesOnly,
            };
            self.histories(ui, table, detail, &mut inputs);
        }
        controls::inside(ui, foot.with_min_y(foot.top() + 4.0), |ui| {
            match (&self.ended, &self.reviewing) {
                (None, None) if self.is_by_hand() => self.keypad(ui, &mut inputs),
                _ => self.verdict(ui, &mut inputs),
            }
        });
        controls::inside(ui, strip, |ui| {
            let decided = self.game.rounds.len();
            let names = self.names.each_ref().map(String::as_str);
            let current = self.reviewing.as_ref().map_or(decided, |(round, _)| *round);
            if let Some(round) = board::round_strip(ui, &self.game, decided, current, names) {
                self.review(round);
            }
            let rules = match self.game.rules {
                rules if rules.dead_heat == TieBreak::Draw => rules.to_string(),
                rules => format!(
                    "If both guess right on the same turn, the larger secret wins · {rules}"
                ),
            };
            controls::centred_label(ui, widgets::muted(rules).size(12.5));
        });
        for input in inputs {
            self.apply(input);
        }
        if !bots.settings.reduced_motion {
            self.celebrate(ui, whole);
        }
    }

    fn status_row(&self, ui: &mut Ui, choices: &mut Minigame) {
        let [own, theirs] = self.game.score();
        let [own_name, their_name] = &self.names;
        let rules = self.game.rules;
        let round = self
            .reviewing
            .as_ref()
            .map_or(self.game.rounds.len(), |(round, _)| *round)
            + 1;
        let mut status = format!(
            "Round {round} of {} · {own_name} {own} – {theirs} {their_name}",
            rules.rounds
        );
        if self.reviewing.is_none() && !self.is_hiding() && self.ended.is_none() {
            status += &format!(
                " · turn {} of {}",
                (self.current.turns.len() + 1).min(rules.turns as usize),
                rules.turns
            );
        }
        let row = ui.horizontal(|ui| {
            if self.reviewing.is_some() {
                widgets::checkbox(ui, &mut choices.shows_analysis, widgets::muted("Analysis"))
                    .on_hover_text(commands::ANALYSIS.tip());
            } else if self.saved_session.aids_locked {
                ui.label(widgets::muted("Aids locked"))
                    .on_hover_text("This game has no hints, and no count of codes");
            } else {
                widgets::checkbox(ui, &mut choices.counts_codes, widgets::muted("Codes left"))
                    .on_hover_text(commands::COUNT.tip());
            }
            let label = if self.is_leaving {
                "Really leave?"
            } else {
                "Leave game"
            };
            if self.ended.is_none() {
                let leave = commands::LEAVE
                    .labelled(label)
                    .lit(self.is_leaving)
                    .width(110.0);
                widgets::right_aligned(ui, |ui| leave.show(ui));
            }
        });
        let whole = row.response.rect.with_max_x(ui.max_rect().right());
        controls::text(
            ui,
            (whole.center(), Align2::CENTER_CENTER),
            &status,
            (theme::bold(15.5), theme::GOLD),
            whole.width() - 250.0,
        );
    }

    fn secret_card(&self, ui: &mut Ui, inputs: &mut Vec<Input>) {
        ui.add_space((ui.available_height() / 2.0 - 100.0).max(0.0));
        let (heading, ink) = if self.is_shared() {
            let [own, other] = [self.mover, self.mover.other()].map(|side| &self.names[side]);
            (
                format!("{own}, choose your secret while {other} looks away"),
                board::color(self.mover),
            )
        } else {
            ("Choose your secret".to_owned(), theme::TEXT)
        };
        controls::centred_label(ui, widgets::strong(heading, 19.0, ink));
        let advice = match self.game.rules.dead_heat {
            TieBreak::Larger => " If you both guess right at once, the larger secret wins.",
            TieBreak::Draw => "",
        };
        controls::centred_label(
            ui,
            widgets::muted(format!("A code is {}.{advice}", self.book())),
        );
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
        board::entry_tiles(
            ui,
            Slots::new(
                self.book(),
                row.center() - vec2(Slots::width(self.book(), 64.0) / 2.0, 0.0),
                64.0,
            ),
            &self.pad().entry,
            self.masks_entry(),
        );
        controls::centred_row(ui, 158.0, |ui| {
            button(
                ui,
                inputs,
                ("Hide it", "Use this secret (Enter)"),
                Input::Confirm,
            );
            button(
                ui,
                inputs,
                ("Roll", "Pick a secret at random (R)"),
                Input::Roll,
            );
        });
    }

    fn histories(&self, ui: &mut Ui, rect: Rect, detail: Detail, inputs: &mut Vec<Input>) {
        let table = match &self.reviewing {
            Some((round, histories)) => Table {
                titles: self.names.each_ref().map(|name| format!("{name} guessed")),
                sought: Side::BOTH.map(|side| self.game.rounds[*round].secrets[side.other()]),
                histories,
                shown: histories.turns.len(),
                detail,
            },
            None => Table {
                titles: self.names.each_ref().map(|name| {
                    let verb = if name == "You" { "are" } else { "is" };
                    format!("{name} {verb} guessing")
                }),
                sought: [
                    None,
                    if self.is_shared() {
                        None
                    } else {
                        self.pad().secret
                    },
                ],
                histories: &self.current,
                shown: self.current.turns.len(),
                detail,
            },
        };
        let mut draw = |ui: &mut Ui, size: f32| self.entry_row(ui, size, inputs);
        let entry: EntryRow = (self.mover, &mut draw);
        let takes_guess = self.is_by_hand() && self.reviewing.is_none() && self.ended.is_none();
        table.show(ui, rect, takes_guess.then_some(entry));
    }

    fn entry_row(&self, ui: &mut Ui, size: f32, inputs: &mut Vec<Input>) {
        ui.horizontal(|ui| {
            let width = Slots::width(self.book(), size) + 8.0;
            let (tiles, _) = ui.allocate_exact_size(vec2(width, size), Sense::hover());
            board::entry_tiles(
                ui,
                Slots::new(self.book(), tiles.left_center(), size),
                &self.pad().entry,
                false,
            );
            widgets::enabled(ui, self.ask.is_some(), |ui| {
                button(
                    ui,
                    inputs,
                    ("Guess", "Make this guess (Enter)"),
                    Input::Confirm,
                )
            });
            if !self.saved_session.aids_locked {
                commands::HINT.button().width(76.0).show(ui);
            }
        });
    }

    fn keypad(&self, ui: &mut Ui, inputs: &mut Vec<Input>) {
        const KEY: f32 = 44.0;
        controls::centred_row(ui, 10.0 * (KEY + 6.0) + 72.0, |ui| {
            for digit in 0..10 {
                let (rect, key) = ui.allocate_exact_size(vec2(KEY, KEY), Sense::click());
                key.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::WidgetType::Button,
                        true,
                        format!("Digit {digit}"),
                    )
                });
                let is_crossed = self.pad().crossed[usize::from(digit)];
                let is_used = self.pad().entry.contains(&digit)
                    && !self.masks_entry()
                    && !self.book().repeats;
                let (fill, ink) = match key.hovered() || key.has_focus() {
                    true => (theme::HOVERED, theme::TEXT),
                    false if is_crossed || is_used => {
                        (theme::WELL, theme::MUTED.gamma_multiply(0.7))
                    }
                    false => (theme::RAISED, theme::TEXT),
                };
                board::tile(ui, rect, &digit.to_string(), fill, ink);
                if is_crossed {
                    let across = rect.shrink(9.0);
                    ui.painter().line_segment(
                        [across.left_bottom(), across.right_top()],
                        Stroke::new(2.0, theme::RED),
                    );
                }
                if key.clicked() {
                    inputs.push(Input::Digit(digit));
                }
                if key.secondary_clicked() {
                    inputs.push(Input::Cross(digit));
                }
            }
            let erase = ui
                .add_sized([72.0, KEY], egui::Button::new("Erase"))
                .on_hover_text("Take back the last digit (Backspace)");
            if erase.clicked() {
                inputs.push(Input::Erase);
            }
        });
        let line = match &self.pad().remark {
            _ if self.pad().crosses_next => {
                RichText::new("Which digit to cross out, or bring back?").color(theme::GOLD)
            }
            Some(Remark::Refusal(text)) => RichText::new(text).color(theme::RED),
            Some(Remark::Repeat(turn)) => RichText::new(format!("You tried that on turn {turn}. Press Enter to guess it again, or Backspace to change it.")).color(theme::GOLD),
            Some(Remark::Hint(text)) => RichText::new(text).color(theme::GREEN),
            None if self.ask.is_none() => {
                RichText::new(format!("Waiting for {}…", self.names[Side::Second]))
                    .color(theme::GOLD)
            }
            None if self.is_hiding() => widgets::muted("Type or click digits"),
            None => widgets::muted(
                "Type or click digits · right-click one, or type X and then it, to cross it out",
            ),
        };
        controls::centred_label(ui, line);
    }
}
