//! The bulls-and-cows overlay: its tabs, and its ties to the rest of the window.
//!
//! Panels are plain functions of a `Ui` and a model. Games run on threads, and [`follow`] takes
//! in what they have done.

mod board;
mod coach;
mod code;
mod controls;
mod keys;
mod kit;
mod live;
mod online;
mod play;
mod session;
#[cfg(test)]
mod tests;
mod tournament;
mod viewer;

use std::time::Duration;

use bevy::prelude::{
    App, IntoScheduleConfigs, MessageReader, PreUpdate, Real, Res, ResMut, Resource, Time, World,
};
use bevy_egui::egui::{self, Color32, Ui, vec2};

use self::{
    kit::{Choice, Kit, Request},
    viewer::Replay,
};
use super::{
    Step,
    shell::{
        Title,
        guard::{Document, Guard, Intent, Save, Unsaved},
        notices::Notices,
        opening::Opening,
    },
    ui::{picker::Picker, theme, widgets},
};
use crate::bulls::recording::Recording;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Play,
    Code,
    Tournament,
    Online,
    /// There only when the command line has brought a recording.
    Replay,
}

#[derive(Resource, Default)]
pub struct Overlay {
    is_open: bool,
    tab: Tab,
    /// Escape leaves a text field before it closes the overlay.
    was_typing: bool,
    kit: Kit,
    play: play::Play,
    code: code::CodeBattle,
    tournament: tournament::Lists,
    online: online::Online,
    replay: Option<Replay>,
}

impl Overlay {
    pub fn open(&mut self) {
        self.is_open = true;
    }

    /// What the window's title says, so that a player in another window can see whose move it is.
    fn title(&self) -> String {
        let live = match self.tab {
            Tab::Play => self.play.live.as_ref(),
            Tab::Online => self.online.live.as_ref(),
            _ => None,
        };
        live.and_then(live::Live::headline)
            .map_or("Bulls and Cows".to_owned(), |state| {
                format!("Bulls and Cows: {state}")
            })
    }

    /// Takes in what threads and files have done. Only what is on show plays on.
    fn follow(&mut self, elapsed: Duration) {
        let elapsed_on = |tab| {
            if self.is_open && self.tab == tab {
                elapsed
            } else {
                Duration::ZERO
            }
        };
        self.code.follow(&mut self.kit, elapsed_on(Tab::Code));
        self.replay
            .iter_mut()
            .for_each(|replay| replay.viewer.advance(elapsed_on(Tab::Replay)));
        self.play.follow();
        self.tournament.follow();
        self.online.follow();
    }

    fn show(&mut self, ui: &mut Ui) {
        // Before drawing, so that the scene has its keys back in the very next frame.
        if self.is_open
            && !self.was_typing
            && (keys::pressed(ui, &keys::CLOSE) || keys::pressed(ui, &keys::TOGGLE))
        {
            self.is_open = false;
        }
        if self.is_open {
            let window = ui.content_rect().size();
            let size = (window * 0.8)
                .clamp(vec2(896.0, 548.0), vec2(1240.0, 760.0))
                .min(window - vec2(64.0, 52.0))
                .round();
            let frame =
                egui::Frame::window(ui.style()).inner_margin(egui::Margin::symmetric(18, 14));
            let modal = egui::Modal::new(keys::overlay_id())
                .frame(frame)
                .backdrop_color(Color32::from_black_alpha(150));
            modal.show(ui.ctx(), |ui| {
                let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
                controls::inside(ui, rect, |ui| self.contents(ui));
            });
            self.was_typing = ui.text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        }
        self.code.dialogs(ui, &mut self.kit);
        if let Some(path) = Picker::ask(&mut self.kit.file_picker, ui) {
            let choice = self.kit.shelve(path);
            self.choose(choice);
        }
    }

    fn choose(&mut self, choice: Choice) {
        match self.tab {
            Tab::Play => self.play.opponent = choice,
            Tab::Code => self.code.opponent = choice,
            Tab::Tournament => self.tournament.enter(choice),
            Tab::Online => self.online.bot = Some(choice),
            Tab::Replay => {}
        }
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT;
        ui.horizontal(|ui| {
            ui.label(widgets::strong("Bulls and Cows", 20.0, theme::TEXT));
            widgets::right_aligned(ui, |ui| self.tabs(ui));
        });
        ui.add_space(4.0);
        match (self.tab, &mut self.replay) {
            (Tab::Code, _) => self.code.show(ui, &mut self.kit),
            (Tab::Tournament, _) => self.tournament.show(ui, &mut self.kit),
            (Tab::Online, _) => self.online.show(ui, &mut self.kit),
            (Tab::Replay, Some(replay)) => replay.show(ui),
            (Tab::Play | Tab::Replay, _) => self.play.show(ui, &mut self.kit),
        }
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let closes = widgets::sized_toggle(
            ui,
            "Close",
            false,
            "Close, keeping the game as it is (Esc or B)",
            64.0,
        );
        self.is_open = !closes.clicked();
        ui.add_space(12.0);
        let online = if self
            .online
            .live
            .as_ref()
            .is_some_and(live::Live::awaits_move)
            && self.tab != Tab::Online
        {
            "Online •"
        } else {
            "Online"
        };
        let tabs = [
            (Tab::Replay, "Replay", keys::REPLAY_TAB),
            (Tab::Online, online, keys::ONLINE_TAB),
            (Tab::Tournament, "Tournament", keys::TOURNAMENT_TAB),
            (Tab::Code, "Code battle", keys::CODE_TAB),
            (Tab::Play, "Play", keys::PLAY_TAB),
        ];
        for (tab, label, key) in tabs.into_iter().skip(usize::from(self.replay.is_none())) {
            if keys::action(ui, label, &key, self.tab == tab, 100.0) {
                self.tab = tab;
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlay>().add_systems(
        PreUpdate,
        (
            take_requests.in_set(Step::Requests),
            follow.in_set(Step::Files),
        ),
    );
}

/// Called on every pass. The overlay is a modal, so it pauses the scene and takes its keys.
pub fn draw(ui: &mut Ui, world: &mut World) {
    let mut overlay = world.resource_mut::<Overlay>();
    overlay.show(ui);
    if overlay.is_open {
        world.resource_mut::<Title>().0 = overlay.title();
    }
}

pub fn start_with(world: &mut World, recording: Recording) {
    let overlay = world.resource_mut::<Overlay>().into_inner();
    (overlay.is_open, overlay.tab, overlay.replay) =
        (true, Tab::Replay, Some(Replay::new(recording)));
}

fn take_requests(
    mut overlay: ResMut<Overlay>,
    mut openings: MessageReader<Opening>,
    mut saves: MessageReader<Save>,
) {
    let Overlay {
        code,
        kit,
        is_open,
        tab,
        ..
    } = &mut *overlay;
    for opening in openings.read() {
        if let Opening::Bot(path) = opening {
            code.open(path, kit);
            (*is_open, *tab) = (true, Tab::Code);
        }
    }
    if saves.read().filter(|save| save.0 == Document::Bot).count() > 0 {
        code.save(kit);
    }
}

fn follow(
    mut overlay: ResMut<Overlay>,
    time: Res<Time<Real>>,
    (mut guard, mut unsaved, mut notices): (ResMut<Guard>, ResMut<Unsaved>, ResMut<Notices>),
) {
    overlay.follow(time.delta());
    unsaved.set(Document::Bot, overlay.kit.draft.is_unsaved());
    for request in overlay.kit.requests.drain(..) {
        match request {
            Request::Open(path) => guard.request(Intent::Open(Opening::Bot(path))),
            Request::Tell(text) => notices.tell(text),
            Request::Fail(title, diagnostic) => notices.fail(title, diagnostic),
        }
    }
}
