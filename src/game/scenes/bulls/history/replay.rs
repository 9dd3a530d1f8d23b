//! An open recording or saved game: one of its games at a time.

use bevy_egui::egui::Ui;
use tiltyard_bulls::recording::Recording;

use crate::game::kit::ui::widgets;
use crate::game::scenes::bulls::controls;
use crate::game::scenes::bulls::viewer::Viewer;

pub struct Replay {
    pub recording: Recording,
    /// Which of the recording's games is displayed, starting at 1.
    chosen: usize,
    /// The viewer for the chosen game. `None` if that game has no decided round.
    pub viewer: Option<Viewer>,
}

fn viewer_of(recording: &Recording, index: usize) -> Option<Viewer> {
    let played = recording
        .games
        .get(index)
        .filter(|played| !played.game.rounds.is_empty())?;
    let names = recording.players.clone();
    Some(match &recording.saved_session {
        Some(saved_session) => Viewer::of_saved(names, played, saved_session),
        None => Viewer::new(names, played, true),
    })
}

impl Replay {
    pub fn new(recording: Recording) -> Self {
        Self {
            viewer: viewer_of(&recording, 0),
            chosen: 1,
            recording,
        }
    }

    pub fn caption(&self) -> String {
        let Recording {
            seed,
            rules,
            games,
            saved_session,
            ..
        } = &self.recording;
        match saved_session {
            Some(saved_session) if saved_session.aids_locked => format!("{rules} · aids locked"),
            Some(_) => rules.to_string(),
            None => format!(
                "Game {} of seed {seed} · {rules}",
                games[self.chosen - 1].number
            ),
        }
    }

    /// Shows the controls for choosing a game. They are added in reverse, for a right-to-left layout.
    pub fn game_chooser(&mut self, ui: &mut Ui) {
        let count = self.recording.games.len();
        if count < 2 {
            return;
        }
        let mut chosen = self.chosen;
        chosen +=
            usize::from(widgets::button(ui, "Next game", "Watch the game after this").clicked());
        widgets::number_field(ui, &mut chosen, 1..=count, 56.0)
            .on_hover_text("Which game to watch");
        let chosen = chosen.clamp(1, count);
        if chosen != self.chosen {
            self.chosen = chosen;
            self.viewer = viewer_of(&self.recording, chosen - 1);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        match &mut self.viewer {
            Some(viewer) => drop(viewer.show(ui)),
            None => controls::placeholder(
                ui,
                "No round was decided",
                "A round is reviewed once it is over.",
            ),
        }
    }
}
