//! The Code battle tab: write a bot, watch it play, and measure it.

mod bot_text;
mod editor;
mod find;
mod indent;
mod problem;
mod round_chart;
mod tokens;
mod trial;

use bevy_egui::egui::{self, RichText, Ui};
use tiltyard_bulls::{
    Batch, Fault, IfNotLoaded, Played, Player, Rules, Scorecard, Side, Stopped, distinct_names,
    play_game,
};
use tiltyard_files::with_lf;
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::counted;

pub(crate) use self::bot_text::BotText;
use self::editor::Editor;
use self::problem::Problem;
use self::trial::{RunningScore, Trial, TrialSettings};
use super::bots::{Bots, Choice};
use super::viewer::Viewer;
use super::{commands, controls, rules_page};
use crate::game::kit::documents::{Content, SAVE, SAVE_AS};
use crate::game::kit::jobs::Job;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::ui::{theme, widgets};

enum Done {
    /// It was stopped before any game had ended.
    Nothing,
    Game([String; 2], Played),
    Trial(Box<Trial>),
}

#[derive(Default)]
pub struct CodeBattle {
    pub opponent: Choice,
    pub rules: Rules,
    terms: TrialSettings,
    pub editor: Editor,
    /// Whether the editor has the whole tab.
    pub is_wide: bool,
    pub open_picker: Option<Picker>,
    work: Option<Job<Result<Done, Problem>>>,
    problem: Option<Problem>,
    score: RunningScore,
    trial: Option<Trial>,
    /// The previous bot's last run, kept only for comparison with the next run.
    earlier_trial: Option<Trial>,
    /// The game being viewed, if any. It is shown instead of the trial results.
    pub viewer: Option<Viewer>,
}

impl CodeBattle {
    pub fn ask_for_bot(&mut self) {
        self.open_picker = Some(Picker::open("Open a bot", BotText::EXTENSIONS));
    }

    /// Resets the tab after another bot is opened.
    pub fn start_afresh(&mut self) {
        self.earlier_trial = self.trial.take().or(self.earlier_trial.take());
        self.work = None;
        self.viewer = None;
        self.problem = None;
        self.editor.start_afresh();
    }

    pub fn start_game(&mut self, bots: &Bots) {
        self.start(bots, |batch, names, _, progress| {
            one_game(batch, names, progress)
        });
    }

    pub fn start_trial(&mut self, bots: &Bots) {
        self.start(bots, |batch, names, score, progress| {
            let trial = Trial::run(batch, names, score, progress)?;
            Ok(Done::Trial(Box::new(trial)))
        });
    }

    pub fn follow(&mut self, bots: &mut Bots) {
        if std::mem::take(&mut bots.edited.was_reloaded) {
            self.complain(None);
        }
        match Job::collect_result(&mut self.work) {
            Some(Ok(Done::Game(names, played))) => {
                self.complain(Problem::in_tally(&Scorecard::of(&played), &names));
                self.viewer = Some(Viewer::new(names, &played, true));
            }
            Some(Ok(Done::Trial(trial))) => {
                self.complain(Problem::in_tally(&trial.tally, &trial.names));
                let earlier = self.trial.take().or(self.earlier_trial.take());
                self.trial = Some(trial.after(earlier));
                self.viewer = None;
            }
            Some(Err(problem)) => {
                self.complain(Some(problem));
                self.viewer = None;
            }
            Some(Ok(Done::Nothing)) | None => {}
        }
    }

    fn complain(&mut self, problem: Option<Problem>) {
        self.editor
            .point_at(problem.as_ref().and_then(|problem| problem.line));
        self.problem = problem;
    }

    fn start(
        &mut self,
        bots: &Bots,
        play: fn(&Batch, [String; 2], &RunningScore, &Progress) -> Result<Done, Stopped>,
    ) {
        let contenders = match bots.contender(&self.opponent) {
            Ok(opponent) => [bots.edited.contender(), opponent],
            Err(diagnostic) => return self.complain(Some(diagnostic.into())),
        };
        let names = distinct_names(&contenders);
        let batch = Batch {
            contenders,
            host: bots.bot_list.host.clone(),
            rules: self.rules,
            seed: self.terms.seed.into(),
            games: 1..=self.terms.games,
            until_sure: self.terms.until_sure,
            threads: rayon::current_num_threads(),
            if_not_loaded: IfNotLoaded::Refuse,
        };
        self.complain(None);
        self.is_wide = false;
        self.score = RunningScore::default();
        let score = self.score.clone();
        self.work = Some(Job::start(move |progress| {
            let names = [names[0].clone(), names[1].clone()];
            match play(&batch, names, &score, progress) {
                Err(Stopped::Cancelled) => Ok(Done::Nothing),
                played => played.map_err(|stop| Problem::of_stop(&stop, &batch.contenders)),
            }
        }));
    }

    pub fn show(&mut self, ui: &mut Ui, bots: &mut Bots) {
        let room = ui.available_rect_before_wrap();
        let [left, right] = controls::columns(room, 0.52);
        if !self.is_wide {
            controls::inside(ui, right, |ui| {
                self.run_controls(ui, bots);
                self.results(ui);
            });
        }
        controls::inside(ui, if self.is_wide { room } else { left }, |ui| {
            ui.horizontal(|ui| file_controls(ui, bots, self.is_wide));
            self.banners(ui, bots);
            ui.input_mut(|input| paste_with_lf(&mut input.events));
            let page = ui.available_rect_before_wrap();
            controls::card(ui, page, 8.0, |ui| {
                self.editor.show(ui, &mut bots.edited.text)
            });
        });
    }

    fn banners(&mut self, ui: &mut Ui, bots: &mut Bots) {
        let banner = |ui: &mut Ui, ink, contents: &mut dyn FnMut(&mut Ui)| {
            widgets::card()
                .inner_margin(8)
                .stroke(egui::Stroke::new(1.0, ink))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    egui::ScrollArea::vertical()
                        .id_salt(ink)
                        .max_height(96.0)
                        .min_scrolled_height(theme::SHORTEST_SCROLL)
                        .show(ui, contents);
                });
        };
        if bots.edited.is_in_conflict() {
            banner(ui, theme::GOLD, &mut |ui| {
                ui.label(
                    RichText::new("The file changed on disk, and you have unsaved text here.")
                        .color(theme::GOLD),
                );
                ui.horizontal(|ui| {
                    if widgets::button(
                        ui,
                        "Keep my text",
                        "Go on with this text; saving will replace the file",
                    )
                    .clicked()
                    {
                        bots.edited.keep_mine();
                    }
                    if widgets::button(ui, "Load the file", "Replace this text with the file's")
                        .clicked()
                    {
                        bots.edited.take_theirs();
                    }
                });
            });
        }
        if let Some(Problem { diagnostic, .. }) = &self.problem {
            banner(ui, theme::RED, &mut |ui| controls::problem(ui, diagnostic));
        }
    }

    fn run_controls(&mut self, ui: &mut Ui, bots: &mut Bots) {
        ui.horizontal(|ui| {
            let width = widgets::share_of_row(ui, 2);
            let mut opponent = Some(self.opponent.clone());
            bots.menu(ui, "The opponent", &mut opponent, None, width);
            self.opponent = opponent.unwrap_or_default();
            rules_page::button(ui, self.rules, &bots.settings.minigame, width);
        });
        ui.horizontal(|ui| {
            let goes_back = self.viewer.is_some();
            let width = widgets::share_of_row(ui, 3);
            commands::START_GAME
                .button()
                .lit(true)
                .width(width)
                .show(ui);
            let run = format!("Run {}", counted(self.terms.games.into(), "game"));
            commands::RUN_MANY.labelled(&run).width(width).show(ui);
            let back = if self.trial.is_some() {
                "Last run"
            } else {
                "Close game"
            };
            let button =
                |ui: &mut Ui| widgets::sized_toggle(ui, back, false, "Put this game away", width);
            if widgets::enabled(ui, goes_back, button).clicked() {
                self.viewer = None;
            }
        });
        if self.viewer.is_none() {
            ui.horizontal(|ui| self.terms.row(ui));
        }
    }

    fn results(&mut self, ui: &mut Ui) {
        let room = ui.available_rect_before_wrap();
        match (&self.work, &mut self.viewer, &self.trial) {
            (Some(work), ..) => {
                let is_stopped = controls::card(ui, room, 12.0, |ui| {
                    controls::progress(ui, &self.score.heading(), work.fraction())
                });
                if is_stopped {
                    work.cancel();
                }
            }
            (_, Some(viewer), _) => {
                if let Some(Fault {
                    side: Side::First,
                    failure,
                    ..
                }) = viewer.show(ui)
                {
                    self.editor.point_at(failure.line);
                }
            }
            (.., Some(trial)) => {
                let loss = controls::card(ui, room, 12.0, |ui| trial.show(ui));
                self.viewer = loss.map(|played| {
                    let mut viewer = Viewer::new(trial.names.clone(), played, false);
                    let first_lost = played
                        .game
                        .rounds
                        .iter()
                        .position(|round| round.winner == Some(Side::Second));
                    viewer.seek(first_lost.unwrap_or(0), usize::MAX);
                    viewer
                });
            }
            _ => controls::card(ui, room, 28.0, |ui| {
                let advice = "Start Game plays your bot once, turn by turn. A run of many games measures it, so that you can tell whether a change helped.";
                controls::placeholder(ui, "No game yet", advice);
            }),
        }
    }
}

/// Converts line endings to LF in typed and pasted text. A paste can arrive as either event.
fn paste_with_lf(events: &mut [egui::Event]) {
    for event in events {
        if let egui::Event::Text(text) | egui::Event::Paste(text) = event {
            *text = with_lf(text);
        }
    }
}

/// Plays one game with a random seed, unlike a trial, whose seed is fixed.
fn one_game(batch: &Batch, names: [String; 2], progress: &Progress) -> Result<Done, Stopped> {
    let cancel = progress.cancellation();
    progress.expect(batch.rules.rounds.into());
    let [mut first, mut second] = batch
        .contenders
        .each_ref()
        .map(|contender| contender.player(&batch.host, cancel));
    let players: [&mut dyn Player; 2] = [first.as_mut(), second.as_mut()];
    let played = play_game(
        players,
        batch.rules,
        (rand::random(), 1),
        cancel,
        &mut |_, turns| progress.advance(turns.is_empty().into()),
    )?;
    Ok(Done::Game(names, played))
}

fn file_controls(ui: &mut Ui, bots: &Bots, is_wide: bool) {
    widgets::right_aligned(ui, |ui| {
        commands::WIDEN.button().lit(is_wide).show(ui);
        commands::FIND.button().show(ui);
        SAVE_AS.labelled("Save as…").show(ui);
        SAVE.button().show(ui);
        commands::OPEN.button().show(ui);
        if bots.edited.is_unsaved() {
            ui.label(widgets::strong("• unsaved", 13.0, theme::GOLD));
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let place = bots
                .edited
                .path()
                .map_or("Not yet in a file".to_owned(), |path| {
                    path.display().to_string()
                });
            ui.add(
                egui::Label::new(widgets::strong(bots.edited.name(), 14.0, theme::BLUE)).truncate(),
            )
            .on_hover_text(place);
        });
    });
}
