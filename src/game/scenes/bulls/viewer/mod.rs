//! Steps through a finished game, turn by turn, beside its log.

mod log;

use std::time::Duration;

use bevy_egui::egui::{Align2, Sense, Ui, vec2};
use tiltyard_bulls::{Fault, Game, Moment, Played, SavedSession, Side};

use self::log::LogPanel;
use super::turns::{Detail, Histories, Table};
use super::{board, commands, controls, cues};
use crate::game::kit::sound::Cue;
use crate::game::kit::ui::{theme, widgets};

const TURN_TIME: Duration = Duration::from_millis(550);
const VERDICT_TIME: Duration = Duration::from_millis(1400);

pub struct Viewer {
    names: [String; 2],
    game: Game,
    saved_session: Option<SavedSession>,
    log: LogPanel,
    round: usize,
    /// How many of the round's turns are displayed.
    turns: usize,
    histories: Histories,
    /// How long the current step has been displayed. `None` while paused.
    playing: Option<Duration>,
}

impl Viewer {
    pub fn new(names: [String; 2], played: &Played, plays: bool) -> Self {
        let game = played.game.clone();
        let log = LogPanel::new(&played.journal, &names);
        let histories = Histories::of(game.rules.codebook(), &game.rounds[0].turns, None, 0);
        Self {
            names,
            game,
            saved_session: None,
            log,
            round: 0,
            turns: 0,
            histories,
            playing: plays.then_some(Duration::ZERO),
        }
    }

    /// Creates a viewer for a saved game, paused at the end of its first round.
    pub fn of_saved(names: [String; 2], played: &Played, saved_session: &SavedSession) -> Self {
        let turns = &played.game.rounds[0].turns;
        Self {
            saved_session: Some(saved_session.clone()),
            turns: turns.len(),
            histories: Histories::of(played.game.rules.codebook(), turns, Some(saved_session), 0),
            ..Self::new(names, played, false)
        }
    }

    /// Jumps to a round with `turns` turns displayed, and pauses. Values out of range are clamped.
    pub fn seek(&mut self, round: usize, turns: usize) {
        let round = round.min(self.game.rounds.len() - 1);
        if round != self.round {
            self.histories = Histories::of(
                self.game.rules.codebook(),
                &self.game.rounds[round].turns,
                self.saved_session.as_ref(),
                round,
            );
        }
        self.round = round;
        self.turns = turns.min(self.histories.turns.len());
        self.playing = None;
    }

    fn round_is_decided(&self) -> bool {
        self.turns == self.histories.turns.len()
    }

    fn is_at_end(&self) -> bool {
        self.round_is_decided() && self.round + 1 == self.game.rounds.len()
    }

    pub fn pause_or_play(&mut self) {
        let plays = self.playing.is_none();
        if self.is_at_end() {
            self.seek(0, 0);
        }
        self.playing = plays.then_some(Duration::ZERO);
    }

    pub fn step(&mut self) {
        if self.round_is_decided() && !self.is_at_end() {
            self.seek(self.round + 1, 1);
        } else {
            self.seek(self.round, self.turns + 1);
        }
    }

    pub fn step_back(&mut self) {
        if self.turns <= 1 && self.round > 0 {
            self.seek(self.round - 1, usize::MAX);
        } else {
            self.seek(self.round, self.turns.saturating_sub(1));
        }
    }

    fn step_time(&self) -> Duration {
        if self.round_is_decided() {
            VERDICT_TIME
        } else {
            TURN_TIME
        }
    }

    /// Advances playback by `elapsed`. Returns the sound cue if it moved on a step.
    pub fn advance(&mut self, elapsed: Duration) -> Option<Cue> {
        self.playing = self.playing.map(|shown_for| shown_for + elapsed);
        if self.playing? < self.step_time() {
            return None;
        }
        self.step();
        self.playing = (!self.is_at_end()).then_some(Duration::ZERO);
        let round = &self.game.rounds[self.round];
        if self.round_is_decided() {
            Some(cues::of_round(round))
        } else {
            round.turns[..self.turns].last().map(cues::of_turn)
        }
    }

    /// Draws the viewer in all the available space. Returns the fault that was clicked in the log, if any.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Fault> {
        let mut table = ui.available_rect_before_wrap();
        let log_height = (table.height() * 0.31).round();
        // A saved game keeps no log.
        let log = self
            .saved_session
            .is_none()
            .then(|| controls::take_foot(&mut table, log_height));
        let deck = controls::take_foot(&mut table, 78.0);
        controls::inside(ui, deck, |ui| {
            self.status(ui);
            let decided = self.round + usize::from(self.round_is_decided());
            let names = self.names.each_ref().map(String::as_str);
            if let Some(round) = board::round_strip(ui, &self.game, decided, self.round, names) {
                self.seek(round, usize::MAX);
            }
            ui.horizontal(|ui| self.transport(ui));
        });
        Table {
            titles: self.names.each_ref().map(|name| format!("{name} seeks")),
            sought: Side::BOTH.map(|side| self.game.rounds[self.round].secrets[side.other()]),
            histories: &self.histories,
            shown: self.turns,
            detail: Detail::Review,
        }
        .show(ui, table, None);
        let turn = if self.round_is_decided() {
            u32::MAX
        } else {
            self.turns as u32
        };
        let now = Moment {
            round: self.round as u32 + 1,
            turn,
        };
        let (moment, fault) =
            controls::card(ui, log?, 6.0, |ui| self.log.show(ui, &self.names, now))?;
        self.seek(
            moment.round.saturating_sub(1) as usize,
            moment.turn as usize,
        );
        fault
    }

    fn status(&self, ui: &mut Ui) {
        let names = self.names.each_ref().map(String::as_str);
        let round = &self.game.rounds[self.round];
        let counted = &self.game.rounds[..self.round + usize::from(self.round_is_decided())];
        let [first, second] = Side::BOTH.map(|side| {
            counted
                .iter()
                .filter(|round| round.winner == Some(side))
                .count()
        });
        let (line, winner) = match self.round_is_decided() {
            true if self.is_at_end() => (board::result(&self.game, names), self.game.winner()),
            true => (
                format!("{first} – {second} · {}", round.explain(names)),
                round.winner,
            ),
            false => {
                let turn = if self.turns == 0 {
                    "secrets chosen".to_owned()
                } else {
                    format!("turn {}", self.turns)
                };
                (
                    format!(
                        "{first} – {second} · round {} of {}, {turn}",
                        self.round + 1,
                        self.game.rules.rounds
                    ),
                    None,
                )
            }
        };
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
        let style = (theme::bold(13.0), winner.map_or(theme::GOLD, board::color));
        controls::text(
            ui,
            (row.center(), Align2::CENTER_CENTER),
            &line,
            style,
            row.width(),
        );
    }

    fn transport(&self, ui: &mut Ui) {
        let width = widgets::share_of_row(ui, 5).min(96.0);
        ui.add_space(
            ((ui.available_width() - 5.0 * width - 24.0) / 2.0)
                .floor()
                .max(0.0),
        );
        let pause = commands::PAUSE.labelled(if self.playing.is_some() {
            "Pause"
        } else {
            "Watch"
        });
        for button in [
            commands::RESTART.button(),
            commands::STEP_BACK.button(),
            pause,
            commands::STEP.button(),
            commands::TO_END.button(),
        ] {
            button.width(width).show(ui);
        }
        if let Some(shown_for) = self.playing {
            ui.request_repaint_after(self.step_time().saturating_sub(shown_for));
        }
    }
}
