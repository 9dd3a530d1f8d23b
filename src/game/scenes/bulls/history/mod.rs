//! The History tab: lists the saved games, reports on them, and replays a saved game or a recording.

mod replay;
mod report;

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Ui};
use tiltyard_bulls::playtest::write_guesses;
use tiltyard_bulls::recording::Recording;
use tiltyard_files::Diagnostic;
use tiltyard_files::table::Delimiter;
use tiltyard_util::wording::counted;

use self::replay::Replay;
use super::archive::Archive;
use super::viewer::Viewer;
use super::{archive, commands, controls, live};
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::ui::{theme, widgets};

#[derive(Default)]
pub struct History {
    replay: Option<Replay>,
    /// The file of the game being viewed, if it is a saved game.
    saved_as: Option<PathBuf>,
    /// Whether a delete button was clicked once and is waiting for confirmation.
    is_deleting: bool,
    problem: Option<Diagnostic>,
    pub recording_picker: Option<Picker>,
    table_picker: Option<Picker>,
    guesses_picker: Option<Picker>,
}

impl History {
    pub fn open(&mut self, recording: Recording, saved_as: Option<PathBuf>) {
        *self = Self {
            replay: Some(Replay::new(recording)),
            saved_as,
            ..Self::default()
        };
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    pub fn has_game(&self) -> bool {
        self.replay.is_some()
    }

    pub fn viewer(&mut self) -> Option<&mut Viewer> {
        self.replay.as_mut()?.viewer.as_mut()
    }

    pub fn ask_for_recording(&mut self) {
        self.recording_picker = Some(Picker::open("Open a recording", &["json"]));
    }

    pub fn table_picker(
        &mut self,
        ui: &Ui,
        archive: &mut Archive,
        delimiter: Delimiter,
        notices: &mut Notices,
    ) {
        // Force the write: the picker has already confirmed overwriting an existing file.
        let mut report = |path: &Path, written: Result<(), Diagnostic>| match written {
            Ok(()) => notices.tell(format!("Wrote {}", path.display())),
            Err(problem) => notices.fail("Nothing was written", problem),
        };
        if let Some(path) = Picker::ask(&mut self.table_picker, ui) {
            report(&path, archive.playtest().write_csv(&path, delimiter, true));
        }
        if let Some(path) = Picker::ask(&mut self.guesses_picker, ui) {
            let recordings = archive.games().iter().map(|game| &game.recording);
            report(&path, write_guesses(recordings, &path, delimiter, true));
        }
    }

    /// Shows the tab. Returns a game if the user chose to resume it.
    pub fn show(&mut self, ui: &mut Ui, archive: &mut Archive) -> Option<Recording> {
        if self.has_game() {
            return self.review(ui, archive);
        }
        let room = ui.available_rect_before_wrap();
        let [left, right] = controls::columns(room, 290.0 / room.width());
        controls::card(ui, left, 12.0, |ui| self.list(ui, archive));
        controls::card(ui, right, 12.0, |ui| self.report(ui, archive));
        None
    }

    fn review(&mut self, ui: &mut Ui, archive: &mut Archive) -> Option<Recording> {
        let replay = self.replay.as_mut()?;
        let mut resumes = false;
        let mut deletes = false;
        ui.horizontal(|ui| {
            commands::ALL_GAMES.button().show(ui);
            ui.label(widgets::muted(replay.caption()));
            widgets::right_aligned(ui, |ui| {
                replay.game_chooser(ui);
                if self.saved_as.is_some() {
                    deletes = asked_twice(
                        ui,
                        "Delete",
                        "Delete this game for good",
                        &mut self.is_deleting,
                    );
                    resumes = archive::can_resume(&replay.recording)
                        && widgets::primary(ui, "Resume", "Go on with this game").clicked();
                }
            });
        });
        replay.show(ui);
        // Resume from the archive's copy, since the game may have advanced since it was opened.
        let saved = archive
            .games()
            .iter()
            .find(|game| Some(&game.path) == self.saved_as.as_ref());
        let resumed = match saved {
            Some(game) if resumes => Some(game.recording.clone()),
            _ => None,
        };
        if (deletes || resumes)
            && let Some(path) = self.saved_as.take()
        {
            self.close();
            self.problem = deletes.then(|| archive.delete(&path).err()).flatten();
        }
        resumed
    }

    fn list(&mut self, ui: &mut Ui, archive: &mut Archive) {
        ui.horizontal(|ui| {
            ui.heading("Saved games");
            widgets::right_aligned(ui, |ui| commands::OPEN_RECORDING.button().show(ui));
        });
        let mut list = ui.available_rect_before_wrap();
        let foot = controls::take_foot(&mut list, theme::CONTROL_HEIGHT);
        controls::inside(ui, list, |ui| {
            if let Some(problem) = self.problem.as_ref().or(archive.problems.first()) {
                controls::problem(ui, problem);
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let games = archive.games();
            let area = egui::ScrollArea::vertical()
                .id_salt("saved games")
                .auto_shrink(false);
            area.show_rows(ui, controls::TWO_LINES, games.len(), |ui, shown| {
                for game in &games[shown] {
                    let [title, details] = describe(&game.recording);
                    if controls::two_line_row(ui, &title, &details, false).clicked() {
                        self.open(game.recording.clone(), Some(game.path.clone()));
                    }
                }
            });
        });
        if archive.games().is_empty() {
            return;
        }
        controls::inside(ui, foot, |ui| {
            ui.horizontal(|ui| {
                if asked_twice(
                    ui,
                    "Delete all",
                    "Delete every saved game for good",
                    &mut self.is_deleting,
                ) {
                    self.problem = archive.delete_all().err();
                }
                ui.label(widgets::muted("Kept on this machine").size(12.0));
            });
        });
    }

    fn report(&mut self, ui: &mut Ui, archive: &mut Archive) {
        if archive.games().is_empty() {
            return controls::placeholder(
                ui,
                "No games yet",
                "Every game that a person plays is saved here, as it goes.",
            );
        }
        ui.horizontal(|ui| {
            ui.heading("Playtest report");
            widgets::right_aligned(ui, |ui| {
                let picker =
                    |name| Some(Picker::save("Save the report", &["csv"], Path::new(name)));
                if widgets::button(ui, "Guesses as CSV…", "Write a row for each guess").clicked()
                {
                    self.guesses_picker = picker("guesses.csv");
                }
                if widgets::button(
                    ui,
                    "Report as CSV…",
                    "Write a row for each player, opponent and rules",
                )
                .clicked()
                {
                    self.table_picker = picker("playtest.csv");
                }
            });
        });
        report::show(ui, archive.playtest());
    }
}

/// A button that returns `true` only on a second, confirming click. Clicking elsewhere resets it.
fn asked_twice(ui: &mut Ui, label: &str, tip: &str, was_asked: &mut bool) -> bool {
    let label = if *was_asked { "Really delete?" } else { label };
    let button = widgets::sized_toggle(ui, label, *was_asked, tip, 112.0);
    if button.clicked() {
        *was_asked = !*was_asked;
        return !*was_asked;
    }
    *was_asked &= !button.clicked_elsewhere();
    false
}

/// A title with the players' names, and a detail line with the score and how long ago the game started.
pub fn describe(recording: &Recording) -> [String; 2] {
    let [first, second] = &recording.players;
    let mut details = Vec::new();
    if let [played] = &recording.games[..] {
        let [own, theirs] = played.game.score();
        details.push(format!("{own} – {theirs}"));
        if !recording.is_finished() {
            details.push(format!(
                "in round {} of {}",
                played.game.rounds.len() + 1,
                recording.rules.rounds
            ));
        }
    }
    if let Some(saved_session) = &recording.saved_session {
        details.push(ago(live::now().saturating_sub(saved_session.started)));
    }
    [format!("{first} against {second}"), details.join(" · ")]
}

fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!("{} ago", counted(seconds / length, unit)),
        None => "just now".to_owned(),
    }
}
