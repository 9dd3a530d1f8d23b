//! A run of many games: the same seeds every time, so that two versions of a bot can be compared.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use bevy_egui::egui::{self, Align2, Sense, Ui, pos2, vec2};
use tiltyard_bulls::{Batch, KeptGames, Played, Rules, Scorecard, Side, Stopped};
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{counted, grouped, percent};

use super::{controls, round_chart};
use crate::game::kit::ui::{theme, widgets};

const GAMES: RangeInclusive<u32> = 1..=100_000;
const MOST_LOSSES_KEPT: usize = 200;

/// Which games a run plays.
#[derive(Clone, Copy)]
pub struct TrialSettings {
    pub games: u32,
    pub seed: u32,
    pub until_sure: bool,
}

impl Default for TrialSettings {
    fn default() -> Self {
        Self {
            games: 200,
            seed: 1,
            until_sure: false,
        }
    }
}

impl TrialSettings {
    pub fn row(&mut self, ui: &mut Ui) {
        let label = ui.label(widgets::muted("Games"));
        widgets::number_field(ui, &mut self.games, GAMES, 62.0).labelled_by(label.id);
        let label = ui.label(widgets::muted("Seed"));
        widgets::number_field(ui, &mut self.seed, 0..=u32::MAX, 92.0)
            .labelled_by(label.id)
            .on_hover_text("The same seed plays the same games, as --seed does");
        widgets::checkbox(ui, &mut self.until_sure, "Until sure")
            .on_hover_text("Stop as soon as one bot is clearly stronger");
    }
}

/// How many games each side has won so far, shared with the thread that plays the run.
#[derive(Clone, Default)]
pub struct RunningScore(Arc<[AtomicU32; 2]>);

impl RunningScore {
    pub fn heading(&self) -> String {
        match self.0.each_ref().map(|count| count.load(Relaxed)) {
            [0, 0] => "Playing…".to_owned(),
            [won, lost] => format!(
                "Playing… {} won, {} lost",
                grouped(won.into()),
                grouped(lost.into())
            ),
        }
    }
}

pub struct Trial {
    pub names: [String; 2],
    pub tally: Scorecard,
    rules: Rules,
    seed: u64,
    was_until_sure: bool,
    losses: Vec<Played>,
    /// The run before, if it was against the same opponent under the same rules.
    previous: Option<Scorecard>,
}

impl Trial {
    pub fn run(
        batch: &Batch,
        names: [String; 2],
        score: &RunningScore,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        progress.expect((*batch.games.end()).into());
        let mut losses = KeptGames::default();
        let tally = batch.run(progress.cancellation(), |played| {
            progress.advance(1);
            let Some(winner) = played.game.winner() else {
                return;
            };
            score.0[winner].fetch_add(1, Relaxed);
            if winner == Side::Second && losses.games.len() < MOST_LOSSES_KEPT {
                losses.push(played);
            }
        })?;
        Ok(Self {
            names,
            tally,
            rules: batch.rules,
            seed: batch.seed,
            was_until_sure: batch.until_sure,
            losses: losses.games,
            previous: None,
        })
    }

    pub fn after(self, earlier: Option<Self>) -> Self {
        let comparable = earlier
            .filter(|earlier| (&earlier.names[1], earlier.rules) == (&self.names[1], self.rules));
        Self {
            previous: comparable.map(|earlier| earlier.tally),
            ..self
        }
    }

    /// Shows the results. Returns the lost game that was clicked, if any.
    pub fn show(&self, ui: &mut Ui) -> Option<&Played> {
        let area = egui::ScrollArea::vertical()
            .id_salt("trial")
            .auto_shrink(false);
        area.show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 6.0);
            self.contents(ui)
        })
        .inner
    }

    fn contents(&self, ui: &mut Ui) -> Option<&Played> {
        ui.spacing_mut().item_spacing.y = 2.0;
        self.row(
            ui,
            &format!("Against {}", self.names[1]),
            ["This run", "Previous run"].map(String::from),
            12.0,
            theme::MUTED,
        );
        self.figures(ui, "Win rate", 20.0, |tally| {
            percent(tally.win_rate(Side::First).rate, 1)
        });
        self.figures(ui, "95% interval", 13.0, |tally| {
            tally.win_rate(Side::First).interval()
        });
        self.intervals(ui);
        if self.was_until_sure {
            let games = counted(self.tally.games, "game");
            ui.label(match self.tally.verdict() {
                Some(side) => format!("Sure after {games}: {} is stronger.", self.names[side]),
                None => format!("Not sure after {games}."),
            });
        }
        self.figures(ui, "Games", 13.0, |tally| grouped(tally.games));
        self.figures(ui, "Mean guesses", 13.0, mean_guesses);
        let share =
            |rounds: u64, tally: &Scorecard| percent(rounds as f64 / tally.rounds.max(1) as f64, 1);
        self.figures(ui, "Rounds lost: slower", 13.0, |tally| {
            share(tally.losses[0].slower, tally)
        });
        self.figures(ui, "Rounds lost: tie-break", 13.0, |tally| {
            share(tally.losses[0].tie_break, tally)
        });
        self.figures(ui, "Rounds lost: fault", 13.0, |tally| {
            share(tally.losses[0].fault, tally)
        });
        round_chart::show(ui, &self.tally, self.previous.as_ref());
        ui.separator();
        ui.add_space(2.0);
        self.lost_games(ui)
    }

    fn figures(&self, ui: &mut Ui, label: &str, size: f32, figure: impl Fn(&Scorecard) -> String) {
        let previous = self.previous.as_ref().map_or("–".to_owned(), &figure);
        self.row(
            ui,
            label,
            [figure(&self.tally), previous],
            size,
            if size > 15.0 {
                theme::GOLD
            } else {
                theme::TEXT
            },
        );
    }

    fn row(
        &self,
        ui: &mut Ui,
        label: &str,
        [now, before]: [String; 2],
        size: f32,
        ink: egui::Color32,
    ) {
        let (row, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), size + 6.0), Sense::hover());
        let column = (row.width() * 0.31).round();
        controls::text(
            ui,
            (row.left_center(), Align2::LEFT_CENTER),
            label,
            (theme::regular(13.0), theme::MUTED),
            row.width() - 2.0 * column,
        );
        for (right, text, ink) in [
            (row.right() - column, now, ink),
            (row.right(), before, theme::MUTED),
        ] {
            let font = if size > 15.0 {
                theme::bold(size)
            } else {
                theme::regular(size)
            };
            controls::text(
                ui,
                (pos2(right, row.center().y), Align2::RIGHT_CENTER),
                &text,
                (font, ink),
                column,
            );
        }
    }

    fn intervals(&self, ui: &mut Ui) {
        let now = self.tally.win_rate(Side::First);
        let before = self
            .previous
            .as_ref()
            .map(|tally| tally.win_rate(Side::First));
        for (rate, ink) in [(Some(now), theme::GOLD), (before, theme::MUTED)] {
            if let Some(rate) = rate {
                let (row, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
                controls::interval_bar(ui, row.shrink2(vec2(5.0, 0.0)), rate, ink);
            }
        }
        let (verdict, ink) = match before {
            None => ("Change the bot and run again to compare.", theme::MUTED),
            Some(_) if self.previous.as_ref() == Some(&self.tally) => {
                ("Exactly the same results as before.", theme::MUTED)
            }
            Some(before) if before.overlaps(now) => (
                "The intervals overlap, so the change may be luck.",
                theme::MUTED,
            ),
            Some(before) if before.rate < now.rate => {
                ("Clearly better than the previous run.", theme::GREEN)
            }
            Some(_) => ("Clearly worse than the previous run.", theme::RED),
        };
        ui.label(egui::RichText::new(verdict).color(ink).size(12.5));
        ui.add_space(6.0);
    }

    fn lost_games(&self, ui: &mut Ui) -> Option<&Played> {
        if self.losses.is_empty() {
            ui.label("No game was lost.");
            return None;
        }
        ui.label(format!(
            "{} lost. Click one to step through it.",
            counted(self.tally.games_won[Side::Second], "game")
        ));
        ui.add_space(4.0);
        let mut clicked = None;
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.spacing_mut().interact_size.y = 24.0;
            let width =
                (ui.available_width() + 4.0) / (ui.available_width() / 96.0).floor().max(1.0) - 4.5;
            for played in &self.losses {
                let [own, theirs] = played.game.score();
                let label = egui::RichText::new(format!("#{} · {own}–{theirs}", played.number))
                    .font(theme::regular(12.0));
                let button = egui::Button::new(label)
                    .min_size(vec2(width, 24.0))
                    .wrap_mode(egui::TextWrapMode::Extend);
                if ui
                    .add(button)
                    .on_hover_text(format!("Game {} of seed {}", played.number, self.seed))
                    .clicked()
                {
                    clicked = Some(played);
                }
            }
        };
        ui.horizontal_wrapped(buttons);
        clicked
    }
}

fn mean_guesses(tally: &Scorecard) -> String {
    match tally.mean_guesses(Side::First) {
        Some(mean) => format!("{mean:.2}"),
        None if !tally.has_guesses() => "no valid guess".to_owned(),
        None => "seldom right".to_owned(),
    }
}
