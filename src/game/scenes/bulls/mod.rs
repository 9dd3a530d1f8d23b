//! The bulls-and-cows overlay: its tabs, and its ties to the rest of the window.
//!
//! Its panels are plain functions of a `Ui` and a model. Games run on threads, and [`follow`] collects
//! their results.

mod archive;
mod board;
mod bots;
mod coach;
mod code;
mod commands;
mod controls;
mod cues;
mod faces;
mod history;
mod live;
mod online;
mod play;
mod results;
mod rules_page;
mod session;
#[cfg(test)]
mod tests;
mod tournament;
mod turns;
mod viewer;

use std::path::PathBuf;

use bevy::prelude::{
    App, InMut, IntoScheduleConfigs, MessageReader, MessageWriter, PreUpdate, Real, Res, ResMut,
    Resource, Time, World,
};
use bevy_egui::egui::{self, Color32, Ui, vec2};
use tiltyard_bulls::recording::Recording;
use tiltyard_files::table::Delimiter;

use self::bots::{BotList, Bots, Choice};
use self::code::BotText;
use self::live::Live;
use self::viewer::Viewer;
use crate::game::kit::commands::TopLayer;
use crate::game::kit::documents::{AddDocuments, Content, Document, Kind, OpenPath, Opened};
use crate::game::kit::notices::Notices;
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Place, Title};
use crate::game::kit::sound::Sound;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::ui::{theme, widgets};

const NAME: &str = "Bulls and Cows";
const RECORDING: Kind = Kind("recording");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Play,
    Code,
    Tournament,
    Online,
    History,
}

impl Tab {
    const ALL: [Self; 5] = [
        Self::Play,
        Self::Code,
        Self::Tournament,
        Self::Online,
        Self::History,
    ];
}

#[derive(Resource, Default)]
struct Overlay {
    is_open: bool,
    tab: Tab,
    play: play::Play,
    code: code::CodeBattle,
    tournament: tournament::TournamentTab,
    online: online::Online,
    history: history::History,
    rules_page: rules_page::RulesPage,
    archive: archive::Archive,
    /// Whether the last save failed, so that repeated failures give only one warning.
    has_failed_to_save: bool,
}

impl Overlay {
    fn live_games(&mut self) -> impl Iterator<Item = &mut Live> {
        self.play.live.iter_mut().chain(&mut self.online.live)
    }

    /// Opens the overlay on `tab`. `None` keeps the current tab.
    fn open_on(&mut self, tab: Option<Tab>) {
        // Another window may have saved games.
        if !self.is_open || tab == Some(Tab::History) {
            self.archive.reload();
        }
        self.is_open = true;
        self.rules_page.is_open = false;
        self.tab = tab.unwrap_or(self.tab);
    }

    fn review(&mut self, recording: Recording) {
        self.open_on(Some(Tab::History));
        self.history.open(recording, None);
    }

    fn shows(&self, tab: Tab) -> bool {
        self.tab == tab && !self.rules_page.is_open
    }

    /// The game being played on the current tab.
    fn live(&self) -> Option<&Live> {
        match self.tab {
            Tab::Play => self.play.live.as_ref(),
            Tab::Online => self.online.live.as_ref(),
            Tab::Code | Tab::Tournament | Tab::History => None,
        }
    }

    fn live_slot(&mut self) -> Option<&mut Option<Live>> {
        match self.tab {
            Tab::Play => Some(&mut self.play.live),
            Tab::Online => Some(&mut self.online.live),
            Tab::Code | Tab::Tournament | Tab::History => None,
        }
    }

    fn is_watching(&self) -> bool {
        (self.tab == Tab::History && self.history.has_game())
            || (self.shows(Tab::Code) && self.code.viewer.is_some())
    }

    /// The finished game being watched on the current tab.
    fn viewer(&mut self) -> Option<&mut Viewer> {
        match self.tab {
            Tab::Code => self.code.viewer.as_mut(),
            Tab::History => self.history.viewer(),
            Tab::Play | Tab::Tournament | Tab::Online => None,
        }
    }

    /// The window title. It includes whose move it is, for a player who has switched to another window.
    fn title(&self) -> String {
        match self.live().and_then(Live::headline) {
            Some(state) => format!("{NAME}: {state}"),
            None => NAME.to_owned(),
        }
    }

    fn choose(&mut self, choice: Choice, bots: &mut Bots) {
        match self.tab {
            Tab::Play => bots.settings.minigame.opponent = Some(choice),
            Tab::Code => self.code.opponent = choice,
            Tab::Tournament => self.tournament.enter(choice),
            Tab::Online => self.online.bot = Some(choice),
            Tab::History => {}
        }
    }

    fn contents(&mut self, ui: &mut Ui, bots: &mut Bots) {
        ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT;
        ui.horizontal(|ui| {
            ui.label(widgets::strong(NAME, 20.0, theme::TEXT));
            widgets::right_aligned(ui, |ui| self.tabs(ui));
        });
        ui.add_space(4.0);
        if self.rules_page.is_open {
            let choices = &mut bots.settings.minigame;
            let rules = match self.tab {
                Tab::Play | Tab::History => &mut choices.rules,
                Tab::Code => &mut self.code.rules,
                Tab::Tournament => &mut self.tournament.rules,
                Tab::Online => &mut self.online.rules,
            };
            return self.rules_page.show(ui, rules, &mut choices.rule_sets);
        }
        match self.tab {
            Tab::Play => self.play.show(ui, bots, &self.archive),
            Tab::Code => self.code.show(ui, bots),
            Tab::Tournament => self.tournament.show(ui, bots),
            Tab::Online => self.online.show(ui, bots),
            Tab::History => {
                if let Some(game) = self.history.show(ui, &mut self.archive) {
                    self.play.resume(&game, bots);
                    self.tab = Tab::Play;
                }
            }
        }
    }

    /// Shows the close button and the tab buttons. They are added in reverse, for a right-to-left layout.
    fn tabs(&self, ui: &mut Ui) {
        let way_out = if self.rules_page.is_open {
            commands::RULES_DONE.labelled("Back")
        } else {
            commands::CLOSE.button()
        };
        way_out.width(64.0).show(ui);
        ui.add_space(12.0);
        let awaits_move = self.online.live.as_ref().is_some_and(Live::awaits_move);
        for tab in Tab::ALL.into_iter().rev() {
            let command = commands::for_tab(tab);
            let label = match tab {
                Tab::Online if awaits_move && self.tab != tab => "Online •",
                _ => command.label,
            };
            command
                .labelled(label)
                .lit(self.tab == tab)
                .width(100.0)
                .show(ui);
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlay>()
        .init_resource::<BotList>()
        .insert_resource(Document::new(BotText::default()))
        .add_document::<BotText>()
        .add_opener(RECORDING, Recording::is_at)
        .add_plugins(commands::plugin)
        .add_systems(
            PreUpdate,
            (open_bot, open_recording, follow).in_set(Step::Scenes),
        )
        .add_panel(None, Place::TopButtons, top_button)
        .add_panel(None, Place::Overlay, panel)
        .add_panel(None, Place::Dialog, pickers);
}

fn top_button(InMut(ui): InMut<Ui>) {
    const LEAST_WIDTH_FOR_FULL_LABEL: f32 = 1180.0;
    if ui.content_rect().width() >= LEAST_WIDTH_FOR_FULL_LABEL {
        commands::SHOW.button().show(ui);
    } else {
        commands::SHOW.labelled("Puzzle").show(ui);
    }
}

pub fn start_with(world: &mut World, recording: Recording) {
    world.resource_mut::<Overlay>().review(recording);
}

pub fn keep_games_in(world: &mut World, folder: Option<PathBuf>) {
    let mut overlay = world.resource_mut::<Overlay>();
    overlay.archive.folder = folder;
    if overlay.is_open {
        overlay.archive.reload();
    }
}

/// Shows the overlay as a modal, which pauses the scene behind it and captures the keyboard.
fn panel(
    InMut(ui): InMut<Ui>,
    mut overlay: ResMut<Overlay>,
    mut bots: Bots,
    mut title: ResMut<Title>,
) {
    if !overlay.is_open {
        return;
    }
    let window = ui.content_rect().size();
    let wanted = (window * 0.8).clamp(vec2(896.0, 548.0), vec2(1240.0, 760.0));
    let size = wanted.min(window - vec2(64.0, 52.0)).round();
    let frame = egui::Frame::window(ui.style()).inner_margin(egui::Margin::symmetric(18, 14));
    let modal = egui::Modal::new(TopLayer::overlay_id())
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(150));
    modal.show(ui.ctx(), |ui| {
        let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        controls::inside(ui, rect, |ui| overlay.contents(ui, &mut bots));
    });
    title.0 = overlay.title();
}

fn pickers(
    InMut(ui): InMut<Ui>,
    mut overlay: ResMut<Overlay>,
    mut bots: Bots,
    mut notices: ResMut<Notices>,
    mut paths: MessageWriter<OpenPath>,
) {
    let overlay = &mut *overlay;
    overlay.history.table_picker(
        ui,
        &mut overlay.archive,
        Delimiter::chosen(bots.settings.semicolons),
        &mut notices,
    );
    if let Some(path) = Picker::ask(&mut overlay.history.recording_picker, ui) {
        let kind = if BotText::recognises(&path) {
            BotText::KIND
        } else {
            RECORDING
        };
        paths.write(OpenPath { kind, path });
    }
    if let Some(path) = Picker::ask(&mut overlay.code.open_picker, ui) {
        let kind = if Recording::is_at(&path) {
            RECORDING
        } else {
            BotText::KIND
        };
        paths.write(OpenPath { kind, path });
    }
    if let Some(path) = Picker::ask(&mut bots.bot_list.file_picker, ui) {
        overlay.choose(bots.shelve(path), &mut bots);
    }
}

/// Opens the bot that the user picked, and brings it into view once it is open.
fn open_bot(
    mut overlay: ResMut<Overlay>,
    mut bots: Bots,
    mut paths: MessageReader<OpenPath>,
    mut opened: MessageReader<Opened>,
) {
    if let Some(path) = OpenPath::latest(&mut paths, BotText::KIND) {
        bots.edited.open(move || BotText::read(&path));
    }
    if Opened::includes(&mut opened, BotText::KIND) {
        overlay.code.start_afresh();
        overlay.open_on(Some(Tab::Code));
    }
}

fn open_recording(
    mut overlay: ResMut<Overlay>,
    mut paths: MessageReader<OpenPath>,
    mut notices: ResMut<Notices>,
) {
    match OpenPath::latest(&mut paths, RECORDING).map(|path| Recording::load(&path)) {
        Some(Ok(recording)) => overlay.review(recording),
        Some(Err(problem)) => notices.fail("The recording did not open", problem),
        None => {}
    }
}

/// Collects results from game threads, advances the visible replay, and saves games that changed.
fn follow(
    mut overlay: ResMut<Overlay>,
    mut bots: Bots,
    time: Res<Time<Real>>,
    mut sounds: MessageWriter<Sound>,
    mut notices: ResMut<Notices>,
) {
    if overlay.is_open
        && let Some(viewer) = overlay.viewer()
    {
        sounds.write_batch(viewer.advance(time.delta()).map(Sound::of));
    }
    // Count thinking time before handling messages, or waiting for the opponent would count as the person's time.
    for live in overlay.live_games() {
        live.think(time.delta());
    }
    overlay.code.follow(&mut bots);
    overlay.play.follow();
    if let Some(games) = overlay.tournament.follow()
        && overlay.is_open
        && overlay.shows(Tab::Tournament)
    {
        overlay.review(games);
    }
    overlay.online.follow();
    let mut unsaved = Vec::new();
    for live in overlay.live_games() {
        sounds.write_batch(live.cue.take().map(Sound::of));
        unsaved.extend(live.take_unsaved());
    }
    for game in unsaved {
        let saved = overlay.archive.save(game);
        let had_failed = std::mem::replace(&mut overlay.has_failed_to_save, saved.is_err());
        if let Err(problem) = saved
            && !had_failed
        {
            notices.warn(format!(
                "This game is not being saved. {}",
                problem.headline()
            ));
        }
    }
}
