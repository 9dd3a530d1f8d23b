//! The Tournament tab: tick the entrants, and get a ranking and a cross table.

use bevy_egui::egui::{self, Ui};
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::tournament::{Results, Tournament};
use tiltyard_bulls::{Batch, KeptGames, Level, Rules};
use tiltyard_files::Diagnostic;
use tiltyard_util::wording::counted;

use super::bots::{Bots, Choice};
use super::{commands, controls, results, rules_page};
use crate::game::kit::jobs::Job;
use crate::game::kit::ui::{theme, widgets};

/// The most games of one pair that can be viewed here. Later ones need the command line.
const MOST_GAMES_SHOWN: u32 = 200;

enum Done {
    Tournament(Tournament, Results),
    Pair(Recording),
}

pub struct TournamentTab {
    entered: Vec<Choice>,
    games: u32,
    pub rules: Rules,
    work: Option<Job<Option<Done>>>,
    results: Option<(Tournament, Results)>,
    problem: Option<Diagnostic>,
}

impl Default for TournamentTab {
    fn default() -> Self {
        let entered = Level::ALL[1..]
            .iter()
            .copied()
            .map(Choice::BuiltIn)
            .collect();
        Self {
            entered,
            games: 100,
            rules: Rules::STANDARD,
            work: None,
            results: None,
            problem: None,
        }
    }
}

impl TournamentTab {
    pub fn enter(&mut self, choice: Choice) {
        if !self.entered.contains(&choice) {
            self.entered.push(choice);
        }
    }

    /// Polls the background job. Returns a clicked pair's games once they are ready.
    pub fn follow(&mut self) -> Option<Recording> {
        match Job::collect(&mut self.work)? {
            Ok(Some(Done::Pair(games))) => return Some(games),
            Ok(Some(Done::Tournament(tournament, results))) => {
                self.results = Some((tournament, results))
            }
            Ok(None) => {}
            Err(error) => self.problem = Some(error),
        }
        None
    }

    pub fn show(&mut self, ui: &mut Ui, bots: &mut Bots) {
        let room = ui.available_rect_before_wrap();
        let [left, right] = controls::columns(room, 250.0 / room.width());
        controls::card(ui, left, 12.0, |ui| self.set_up(ui, bots));
        controls::card(ui, right, 14.0, |ui| {
            match (&self.work, &self.problem, &self.results) {
                (Some(work), ..) => {
                    if controls::progress(ui, "Playing…", work.fraction()) {
                        work.cancel();
                    }
                }
                (_, Some(problem), _) => controls::problem(ui, problem),
                (.., Some((tournament, results))) => {
                    let caption = format!(
                        "{} a pair · seed {}",
                        counted(tournament.games.into(), "game"),
                        tournament.seed
                    );
                    if let Some(shortfall) = results.shortfall(tournament) {
                        ui.colored_label(theme::GOLD, shortfall);
                    }
                    let area = egui::ScrollArea::vertical()
                        .id_salt("results")
                        .auto_shrink(false);
                    let clicked = area
                        .show(ui, |ui| results::show(ui, &caption, results))
                        .inner;
                    self.work = clicked.map(|pair| play_again(tournament, results, pair));
                }
                _ => controls::placeholder(
                    ui,
                    "Who is the best?",
                    "Tick two or more bots. Each plays every other.",
                ),
            }
        });
    }

    fn set_up(&mut self, ui: &mut Ui, bots: &mut Bots) {
        ui.horizontal(|ui| {
            ui.heading("Entrants");
            if widgets::right_aligned(ui, |ui| {
                widgets::button(ui, "Add file…", "Enter a bot from a .js file")
            })
            .clicked()
            {
                bots.ask_for_file();
            }
        });
        let mut list = ui.available_rect_before_wrap();
        let foot = controls::take_foot(&mut list, 96.0);
        let ticks = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for choice in bots.choices() {
                let mut is_in = self.entered.contains(&choice);
                if widgets::checkbox(ui, &mut is_in, bots.name(&choice))
                    .on_hover_text(bots.about(&choice))
                    .changed()
                {
                    self.entered.retain(|entered| *entered != choice);
                    if is_in {
                        self.entered.push(choice);
                    }
                }
            }
        };
        controls::inside(ui, list, |ui| {
            egui::ScrollArea::vertical()
                .id_salt("entrants")
                .auto_shrink(false)
                .show(ui, ticks)
        });
        controls::inside(ui, foot, |ui| {
            ui.horizontal(|ui| {
                let label = widgets::row_label(ui, "Games a pair", ui.available_width() - 76.0);

                let field = egui::DragValue::new(&mut self.games).range(1..=100_000);
                ui.add_sized([70.0, 26.0], field)
                    .on_hover_text("More games give narrower intervals")
                    .labelled_by(label.id);
            });
            rules_page::button(
                ui,
                self.rules,
                &bots.settings.minigame,
                ui.available_width(),
            );
            let run = commands::BEGIN
                .labelled("Run tournament")
                .lit(true)
                .enabled(self.can_run());
            run.width(ui.available_width()).show(ui);
        });
    }

    fn can_run(&self) -> bool {
        self.entered.len() > 1 && self.work.is_none()
    }

    pub fn begin(&mut self, bots: &Bots) {
        if self.can_run() {
            self.problem = self.start(bots).err();
        }
    }

    fn start(&mut self, bots: &Bots) -> Result<(), Diagnostic> {
        let tournament = Tournament {
            contenders: self
                .entered
                .iter()
                .map(|choice| bots.contender(choice))
                .collect::<Result<_, _>>()?,
            host: bots.bot_list.host.clone(),
            rules: self.rules,
            seed: rand::random::<u32>().into(),
            games: self.games,
            threads: rayon::current_num_threads(),
        };
        self.work = Some(Job::start(move |progress| {
            progress.expect(tournament.total_games());
            let results = tournament.run(progress.cancellation(), || progress.advance(1))?;
            Some(Done::Tournament(tournament, results))
        }));
        Ok(())
    }
}

/// Replays a pair's games from its seed, since a tournament keeps only totals.
fn play_again(
    tournament: &Tournament,
    results: &Results,
    mut pair: [usize; 2],
) -> Job<Option<Done>> {
    pair.sort_unstable();
    let count = tournament.games.min(MOST_GAMES_SHOWN);
    let batch = Batch {
        games: 1..=count,
        ..tournament.batch(pair)
    };
    let players = pair.map(|entrant| results.names[entrant].clone());
    Job::start(move |progress| {
        progress.expect(count.into());
        let mut kept = KeptGames::default();
        let keep = |played| {
            progress.advance(1);
            kept.push(played);
        };
        batch.run(progress.cancellation(), keep).ok()?;
        Some(Done::Pair(Recording {
            players,
            seed: batch.seed,
            rules: batch.rules,
            games: kept.games,
            saved_session: None,
        }))
    })
}
