//! Frames of the game without a window, for the benchmarks.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui;
use tiltyard_cli::launch::{Launch, Show, SiegeShow};
use tiltyard_combat::Stat;
use tiltyard_files::Source;
use tiltyard_roster::Origin;
use tiltyard_roster::siege::SiegeFile;

use super::kit::screen::Screen;
use super::kit::stage::sprites;
use super::model::roster_document::RosterDocument;
use super::model::scores::Scores;
use super::scenes::{balance, siege};
use super::{headless, layout};

/// The main schedule, the panels and their tessellation at 1280x720: all of a frame but the GPU's part.
pub struct Frames {
    app: App,
    context: egui::Context,
}

impl Frames {
    /// The siege scene, playing this siege text.
    pub fn of_siege(text: &str) -> Self {
        let file = SiegeFile::parse(Source::from_text("siege", text)).expect("a sound siege");
        let mut frames = Self::new(Launch {
            roster: Origin::BuiltIn.into(),
            show: Show::Siege(SiegeShow::of(file)),
        });
        while !siege::is_ready(frames.app.world()) {
            frames.next(0.0);
            std::thread::sleep(Duration::from_millis(20));
        }
        frames
    }

    /// Gives the row in the middle of the siege this health, as a drag of its slider does.
    pub fn set_monster_health(&mut self, health: u32) {
        siege::edit_middle_row(self.app.world_mut(), health);
    }

    /// The duel scene with this roster, or the balance scene once it has its standings.
    pub fn of_roster(path: &Path, in_balance: bool) -> Self {
        let mut frames = Self::new(Launch::new(Origin::Disk(path.to_owned())));
        // Wait for the ranking, or its thread would compete with the frames being measured.
        while frames.app.world().resource::<Scores>().latest.is_none() {
            frames.next(0.0);
            std::thread::sleep(Duration::from_millis(20));
        }
        if in_balance {
            frames
                .app
                .insert_resource(NextState::<Screen>::Pending(balance::SCREEN));
            while frames
                .app
                .world()
                .resource::<balance::Lab>()
                .shown_review()
                .is_none()
            {
                frames.next(0.0);
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        frames
    }

    fn new(launch: Launch) -> Self {
        let mut app = headless(launch);
        app.init_resource::<Assets<Image>>()
            .add_plugins(sprites::plugin)
            .insert_resource(TimeUpdateStrategy::ManualDuration(
                Duration::from_secs(1) / 60,
            ));
        Self {
            app,
            context: egui::Context::default(),
        }
    }

    /// Gives the first warrior this offense, as a drag of its slider does.
    pub fn set_offense(&mut self, offense: u32) {
        let draft = &mut self
            .app
            .world_mut()
            .resource_mut::<RosterDocument>()
            .into_inner()
            .draft;
        let first = &draft.warriors()[0];
        let changed = first.with_stats(first.stats.with(Stat::Offense, offense));
        draft.adjust(draft.ids()[0], changed);
    }

    /// Runs a frame, scrolling the roster list by `scroll` points. Returns the number of meshes drawn.
    pub fn next(&mut self, scroll: f32) -> usize {
        self.app.update();
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                egui::Pos2::ZERO,
                egui::vec2(1280.0, 720.0),
            )),
            ..default()
        };
        if scroll != 0.0 {
            let wheel = egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: egui::vec2(0.0, -scroll),
                phase: egui::TouchPhase::Move,
                modifiers: default(),
            };
            input.events = vec![egui::Event::PointerMoved(egui::pos2(120.0, 300.0)), wheel];
        }
        let mut output = self
            .context
            .run_ui(input, |ui| layout::draw(ui, self.app.world_mut()));
        output.textures_delta.clear();
        self.context
            .tessellate(output.shapes, output.pixels_per_point)
            .len()
    }
}
