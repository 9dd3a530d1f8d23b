//! "Run 200 games": the same seeds every time, so that two versions of a bot can be compared.

use bevy_egui::egui::{self, Align2, Sense, Ui, pos2, vec2};

use super::controls;
use crate::{
    bulls::{Batch, Cancel, LogLine, Moment, Played, Rules, Scorecard, Side, Stopped},
    game::kit::ui::theme,
    progress::Progress,
    wording::{counted, grouped, percent},
};

pub const GAMES: u32 = 200;
pub const SEED: u64 = 1;
/// Lost games keep their logs until those come to this many bytes.
const LOG_BUDGET: usize = 64 << 20;

pub struct Trial {
    pub names: [String; 2],
    pub tally: Scorecard,
    rules: Rules,
    losses: Vec<Played>,
    /// The run before, if it was against the same opponent under the same rules.
    previous: Option<Scorecard>,
}

impl Trial {
    pub fn run(
        batch: &Batch,
        names: [String; 2],
        cancel: &Cancel,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        progress.expect(GAMES.into());
        let mut losses = Vec::new();
        let mut kept = 0;
        let tally = batch.run(cancel, |mut played| {
            progress.advance(1);
            if played.game.winner() == Some(Side::Second) {
                kept += played
                    .journal
                    .log
                    .iter()
                    .map(|line| size_of::<LogLine>() + line.text.len())
                    .sum::<usize>();
                if kept > LOG_BUDGET {
                    let text = "[the logs of this run were too large to keep them all]".to_owned();
                    played.journal.log = vec![LogLine {
                        side: Side::First,
                        moment: Moment::default(),
                        text,
                    }];
                }
                losses.push(played);
            }
        })?;
        Ok(Self {
            names,
            tally,
            rules: batch.rules,
            losses,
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

    /// Returns the lost game that was clicked.
    pub fn show(&self, ui: &mut Ui) -> Option<&Played> {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mean = |tally: &Scorecard| {
            tally
                .mean_guesses(Side::First)
                .map_or("too many".to_owned(), |mean| format!("{mean:.2}"))
        };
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
        self.figures(ui, "Mean guesses", 13.0, mean);
        self.figures(ui, "Rounds lost: slower", 13.0, |tally| {
            grouped(tally.losses[0].slower)
        });
        self.figures(ui, "Rounds lost: tie-break", 13.0, |tally| {
            grouped(tally.losses[0].tie_break)
        });
        self.figures(ui, "Rounds lost: fault", 13.0, |tally| {
            grouped(tally.losses[0].fault)
        });
        ui.add_space(4.0);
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
            counted(self.losses.len() as u64, "game")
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
                    .on_hover_text(format!("Game {} of seed {SEED}", played.number))
                    .clicked()
                {
                    clicked = Some(played);
                }
            }
        };
        egui::ScrollArea::vertical()
            .id_salt("losses")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| ui.horizontal_wrapped(buttons));
        clicked
    }
}
