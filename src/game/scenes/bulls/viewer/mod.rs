//! Steps through a finished game, turn by turn, beside its log.

mod log;

use std::time::Duration;

use bevy_egui::egui::{Align2, Sense, Ui, vec2};

use self::log::LogPanel;
use super::{
    board::{self, Column, Detail, Histories},
    commands, controls, cues,
};
use crate::{
    bulls::{Fault, Game, Moment, Played, Side, recording::Recording},
    game::kit::{
        sound::Cue,
        ui::{theme, widgets},
    },
};

const TURN_TIME: Duration = Duration::from_millis(550);
const VERDICT_TIME: Duration = Duration::from_millis(1400);

pub struct Viewer {
    names: [String; 2],
    game: Game,
    log: LogPanel,
    round: usize,
    /// How many of the round's turns are on show.
    turns: usize,
    histories: Histories,
    /// How long the present step has been on show, while playing.
    playing: Option<Duration>,
}

impl Viewer {
    pub fn new(names: [String; 2], played: &Played, plays: bool) -> Self {
        let game = played.game.clone();
        let log = LogPanel::new(&played.journal, &names);
        let histories = Histories::of(&game.rounds[0].turns);
        Self {
            names,
            game,
            log,
            round: 0,
            turns: 0,
            histories,
            playing: plays.then_some(Duration::ZERO),
        }
    }

    /// Pauses at a turn of a round, or the nearest that there is.
    pub fn seek(&mut self, round: usize, turns: usize) {
        let round = round.min(self.game.rounds.len() - 1);
        if round != self.round {
            self.histories = Histories::of(&self.game.rounds[round].turns);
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

    /// Gives the cue for a step that it has taken.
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

    /// Draws it in all the room there is. Returns a fault that was clicked in the log.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Fault> {
        let mut table = ui.available_rect_before_wrap();
        let log_height = (table.height() * 0.31).round();
        let log = controls::take_foot(&mut table, log_height);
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
        for (side, rect) in Side::BOTH.into_iter().zip(controls::columns(table, 0.5)) {
            let title = format!("{} seeks", self.names[side]);
            let sought = self.game.rounds[self.round].secrets[side.other()];
            Column {
                side,
                title,
                sought,
                histories: &self.histories,
                shown: self.turns,
                detail: Detail::Review,
            }
            .show(ui, rect, None);
        }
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
            controls::card(ui, log, 6.0, |ui| self.log.show(ui, &self.names, now))?;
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

/// The Replay tab: the games that the command line brought.
pub struct Replay {
    recording: Recording,
    /// Which of the recording's games is on show, from 1.
    chosen: usize,
    pub viewer: Viewer,
}

impl Replay {
    pub fn new(recording: Recording) -> Self {
        Self {
            viewer: Viewer::new(recording.players.clone(), &recording.games[0], true),
            chosen: 1,
            recording,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Recording {
            players,
            seed,
            rules,
            games,
        } = &self.recording;
        let before = self.chosen;
        ui.horizontal(|ui| {
            ui.label(widgets::muted(format!(
                "Game {} of seed {seed} · {rules}",
                games[before - 1].number
            )));
            if games.len() > 1 {
                widgets::right_aligned(ui, |ui| {
                    self.chosen += usize::from(
                        widgets::button(ui, "Next game", "Watch the game after this").clicked(),
                    );
                    widgets::number_field(ui, &mut self.chosen, 1..=games.len(), 56.0)
                        .on_hover_text("Which game to watch");
                });
            }
        });
        self.chosen = self.chosen.clamp(1, games.len());
        if self.chosen != before {
            self.viewer = Viewer::new(players.clone(), &games[self.chosen - 1], true);
        }
        self.viewer.show(ui);
    }
}
