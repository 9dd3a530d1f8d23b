//! The Code battle tab: write a bot, watch it play, and measure it.

mod draft;
mod editor;
mod tokens;
mod trial;

use std::{path::Path, time::Duration};

use bevy_egui::egui::{self, RichText, Ui};

pub use self::draft::Draft;
use self::{editor::Editor, trial::Trial};
use super::{
    controls, keys,
    kit::{Choice, Kit, Request, Work},
    viewer::Viewer,
};
use crate::{
    bulls::{
        Batch, Cancel, Contender, Failure, Fault, IfNotLoaded, Played, Player, Rules, Side,
        Stopped, Tally, distinct_names, play_game,
    },
    files::{Diagnostic, Source},
    game::{
        system::watcher::Watcher,
        ui::{picker::Picker, theme, widgets},
    },
    progress::Progress,
};

/// Something wrong with a bot, and the line of the editor that it points at.
struct Problem {
    diagnostic: Diagnostic,
    line: Option<u32>,
}

impl Problem {
    fn new(diagnostic: Diagnostic, side: Side, failure: &Failure) -> Self {
        Self {
            diagnostic,
            line: failure.line.filter(|_| side == Side::First),
        }
    }

    fn of_stop(stopped: &Stopped, contenders: &[Contender; 2]) -> Self {
        match stopped {
            Stopped::NotLoaded { side, failure } => {
                Self::new(stopped.diagnostic(contenders), *side, failure)
            }
            Stopped::Cancelled => stopped.diagnostic(contenders).into(),
        }
    }

    /// The first fault of a run, preferring one of the editor's own bot.
    fn in_tally(tally: &Tally, names: &[String; 2]) -> Option<Self> {
        let fault = tally
            .faults
            .iter()
            .min_by_key(|fault| fault.first.side as u8)?;
        let diagnostic = Diagnostic::new("", fault.describe(&names[fault.first.side]), "");
        Some(Self::new(
            diagnostic,
            fault.first.side,
            &fault.first.failure,
        ))
    }
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostic,
            line: None,
        }
    }
}

enum Done {
    Game([String; 2], Played),
    Trial(Box<Trial>),
}

#[derive(Default)]
pub struct CodeBattle {
    pub opponent: Choice,
    rules: Rules,
    editor: Editor,
    watcher: Option<Watcher>,
    open_picker: Option<Picker>,
    save_picker: Option<Picker>,
    work: Option<Work<Result<Done, Problem>>>,
    problem: Option<Problem>,
    trial: Option<Trial>,
    /// A game on show, in front of any trial.
    viewer: Option<Viewer>,
}

impl CodeBattle {
    pub fn open(&mut self, path: &Path, kit: &mut Kit) {
        match Source::read(path) {
            Ok(source) => {
                (kit.draft, self.watcher, self.problem) =
                    (source.into(), Some(Watcher::new(path)), None);
                self.editor.start_afresh();
            }
            Err(diagnostic) => kit
                .requests
                .push(Request::Fail("The bot was not opened", diagnostic)),
        }
    }

    pub fn save(&mut self, kit: &mut Kit) {
        match kit.draft.path().map(Path::to_owned) {
            Some(path) => self.save_to(&path, kit),
            None => self.save_as(kit),
        }
    }

    fn save_as(&mut self, kit: &Kit) {
        let suggested = kit
            .draft
            .path()
            .map_or_else(|| kit.draft.name().into(), Path::to_owned);
        self.save_picker = Some(Picker::save("Save the bot", &["js"], &suggested));
    }

    fn save_to(&mut self, path: &Path, kit: &mut Kit) {
        let request = match kit.draft.save(path) {
            Ok(()) => {
                self.watcher = Some(Watcher::new(path));
                Request::Tell(format!("Saved {}", path.display()))
            }
            Err(diagnostic) => Request::Fail("The bot was not saved", diagnostic),
        };
        kit.requests.push(request);
    }

    pub fn dialogs(&mut self, ui: &Ui, kit: &mut Kit) {
        kit.requests
            .extend(Picker::ask(&mut self.open_picker, ui).map(Request::Open));
        if let Some(path) = Picker::ask(&mut self.save_picker, ui) {
            self.save_to(&path, kit);
        }
    }

    pub fn follow(&mut self, kit: &mut Kit, elapsed: Duration) {
        if self.watcher.as_ref().is_some_and(Watcher::changed) && kit.draft.follow_file() {
            self.complain(None);
            kit.requests
                .push(Request::Tell(format!("Reloaded {}", kit.draft.name())));
        }
        self.viewer
            .iter_mut()
            .for_each(|viewer| viewer.advance(elapsed));
        match Work::collect(&mut self.work) {
            Some(Ok(Done::Game(names, played))) => {
                self.complain(Problem::in_tally(&Tally::of(&played), &names));
                self.viewer = Some(Viewer::new(names, &played, true));
            }
            Some(Ok(Done::Trial(trial))) => {
                self.complain(Problem::in_tally(&trial.tally, &trial.names));
                (self.trial, self.viewer) = (Some(trial.after(self.trial.take())), None);
            }
            Some(Err(problem)) => {
                self.complain(Some(problem));
                self.viewer = None;
            }
            None => {}
        }
    }

    fn complain(&mut self, problem: Option<Problem>) {
        self.editor
            .point_at(problem.as_ref().and_then(|problem| problem.line));
        self.problem = problem;
    }

    fn start(
        &mut self,
        kit: &Kit,
        play: fn(&Batch, [String; 2], &Cancel, &Progress) -> Result<Done, Stopped>,
    ) {
        let contenders = match kit.contender(&self.opponent) {
            Ok(opponent) => [kit.draft.contender(), opponent],
            Err(diagnostic) => return self.complain(Some(diagnostic.into())),
        };
        let names = distinct_names(&contenders);
        let batch = Batch {
            contenders,
            host: kit.host.clone(),
            rules: self.rules,
            seed: trial::SEED,
            games: 1..=trial::GAMES,
            threads: rayon::current_num_threads(),
            if_not_loaded: IfNotLoaded::Refuse,
        };
        self.complain(None);
        self.work = Some(Work::start(move |cancel, progress| {
            play(
                &batch,
                [names[0].clone(), names[1].clone()],
                cancel,
                progress,
            )
            .map_err(|stop| Problem::of_stop(&stop, &batch.contenders))
        }));
    }

    pub fn show(&mut self, ui: &mut Ui, kit: &mut Kit) {
        let [left, right] = controls::columns(ui.available_rect_before_wrap(), 0.52);
        // First, so that its keys do not reach the editor.
        controls::inside(ui, right, |ui| {
            self.run_controls(ui, kit);
            self.results(ui);
        });
        controls::inside(ui, left, |ui| {
            ui.horizontal(|ui| self.file_controls(ui, kit));
            self.banners(ui, kit);
            let page = ui.available_rect_before_wrap();
            controls::card(ui, page, 8.0, |ui| {
                self.editor.show(ui, &mut kit.draft.text)
            });
        });
    }

    fn file_controls(&mut self, ui: &mut Ui, kit: &mut Kit) {
        widgets::right_aligned(ui, |ui| {
            if keys::action(ui, "Save as…", &keys::SAVE_AS, false, 0.0) {
                self.save_as(kit);
            }
            if keys::action(ui, "Save", &keys::SAVE, false, 0.0) {
                self.save(kit);
            }
            if keys::action(ui, "Open…", &keys::OPEN, false, 0.0) {
                self.open_picker = Some(Picker::open("Open a bot", &["js"]));
            }
            if kit.draft.is_unsaved() {
                ui.label(widgets::strong("• unsaved", 13.0, theme::GOLD));
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let place = kit
                    .draft
                    .path()
                    .map_or("Not yet in a file".to_owned(), |path| {
                        path.display().to_string()
                    });
                ui.add(
                    egui::Label::new(widgets::strong(kit.draft.name(), 14.0, theme::BLUE))
                        .truncate(),
                )
                .on_hover_text(place);
            });
        });
    }

    fn banners(&mut self, ui: &mut Ui, kit: &mut Kit) {
        let banner = |ui: &mut Ui, ink, contents: &mut dyn FnMut(&mut Ui)| {
            widgets::card()
                .inner_margin(8)
                .stroke(egui::Stroke::new(1.0, ink))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    egui::ScrollArea::vertical()
                        .id_salt(ink)
                        .max_height(96.0)
                        .min_scrolled_height(0.0)
                        .show(ui, contents);
                });
        };
        if kit.draft.is_in_conflict() {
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
                        kit.draft.keep_mine();
                    }
                    if widgets::button(ui, "Load the file", "Replace this text with the file's")
                        .clicked()
                    {
                        kit.draft.take_theirs();
                    }
                });
            });
        }
        if let Some(Problem { diagnostic, .. }) = &self.problem {
            banner(ui, theme::RED, &mut |ui| controls::problem(ui, diagnostic));
        }
    }

    fn run_controls(&mut self, ui: &mut Ui, kit: &mut Kit) {
        ui.horizontal(|ui| {
            let (width, mut opponent) = (widgets::share_of_row(ui, 2), Some(self.opponent.clone()));
            kit.menu(ui, "The opponent", &mut opponent, None, width);
            self.opponent = opponent.unwrap_or_default();
            controls::edition_menu(ui, &mut self.rules, width);
        });
        ui.horizontal(|ui| {
            let goes_back = self.viewer.is_some() && self.trial.is_some();
            let width = widgets::share_of_row(ui, 2 + u8::from(goes_back));
            if keys::action(ui, "Start Game", &keys::START_GAME, true, width) {
                self.start(kit, one_game);
            }
            if keys::action(ui, "Run 200 games", &keys::RUN_MANY, false, width) {
                self.start(kit, |batch, names, cancel, progress| {
                    Ok(Done::Trial(Box::new(Trial::run(
                        batch, names, cancel, progress,
                    )?)))
                });
            }
            if goes_back
                && widgets::sized_toggle(
                    ui,
                    "Last run",
                    false,
                    "Back to the results of the 200 games",
                    width,
                )
                .clicked()
            {
                self.viewer = None;
            }
        });
    }

    fn results(&mut self, ui: &mut Ui) {
        let room = ui.available_rect_before_wrap();
        match (&self.work, &mut self.viewer, &self.trial) {
            (Some(work), ..) => {
                let is_cancelled = controls::card(ui, room, 12.0, |ui| {
                    controls::progress(ui, "Playing…", work.fraction())
                });
                self.work.take_if(|_| is_cancelled);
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
                let advice = "Start Game plays your bot once, turn by turn. Run 200 games measures it, so that you can tell whether a change helped.";
                controls::placeholder(ui, "No game yet", advice);
            }),
        }
    }
}

/// A game of its own each time, unlike those of a trial.
fn one_game(
    batch: &Batch,
    names: [String; 2],
    cancel: &Cancel,
    progress: &Progress,
) -> Result<Done, Stopped> {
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
