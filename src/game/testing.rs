//! The whole game without a window, used through its panels as a person would.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui::{self, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tiltyard_cli::launch::Launch;
use tiltyard_roster::Origin;

use super::kit::commands::Command;
use super::kit::documents::{OpenDocuments, RecoveryFolder};
use super::kit::playback::Speed;
use super::kit::screen::Screen;
use super::{headless, layout};

/// How long a test waits for background work.
const TIMEOUT: Duration = Duration::from_secs(45);

/// Runs one frame of this length, without the panels.
pub fn frame(app: &mut App, length: Duration) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(length))
        .update();
}

#[derive(Resource)]
struct HasQuit;

pub struct TestApp {
    pub harness: Harness<'static, App>,
    folder: Rc<tempfile::TempDir>,
}

impl TestApp {
    /// Starts the game with the built-in roster.
    pub fn new() -> Self {
        Self::with_plugin(|_| {})
    }

    /// Starts the game with the built-in roster and one extra plugin.
    pub fn with_plugin(plugin: fn(&mut App)) -> Self {
        let mut app = headless(Launch::new(Origin::BuiltIn));
        app.add_plugins(plugin);
        Self::start(Rc::new(tempfile::tempdir().unwrap()), app)
    }

    /// Paused before the first second of a duel between the warriors of [`PAIR`].
    pub fn with_pair_and_plugin(plugin: fn(&mut App)) -> Self {
        let mut test_app = Self::with_plugin(plugin);
        let pair = ["Rynos 100 20 30", "Unka-Tarkal 1000 7 50"].map(|text| text.parse().unwrap());
        super::model::lineup::line_up(test_app.world(), pair);
        test_app.harness.run_steps(2);
        test_app
    }

    /// Starts the game with a `roster.ron` that has this text.
    pub fn with_roster(text: &str) -> Self {
        Self::with_files(&[("roster.ron", text)])
    }

    /// Writes these files to a temporary folder, and starts the game with the first as its roster.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let roster = Origin::Disk(folder.path().join(files[0].0));
        Self::start(Rc::new(folder), headless(Launch::new(roster)))
    }

    /// Another window on `roster.ron`, which keeps its recovery copies in the folder `recovery`.
    pub fn recovering_window(&self) -> Self {
        let mut app = headless(Launch::new(Origin::Disk(self.path("roster.ron"))));
        app.insert_resource(RecoveryFolder(self.path("recovery")));
        Self::start(Rc::clone(&self.folder), app)
    }

    fn start(folder: Rc<tempfile::TempDir>, app: App) -> Self {
        let draw = |ui: &mut egui::Ui, app: &mut App| {
            if ui.current_pass_index() == 0 {
                frame(app, Duration::from_millis(50));
            }
            if app.should_exit().is_some() {
                app.insert_resource(HasQuit);
            }
            layout::draw(ui, app.world_mut());
        };
        let harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.05)
            .build_ui_state(draw, app);
        let mut test_app = Self { harness, folder };
        test_app.settle();
        test_app
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.harness.state().world().resource()
    }

    pub fn resource_mut<R: Resource<Mutability = Mutable>>(&mut self) -> &mut R {
        self.world().resource_mut::<R>().into_inner()
    }

    pub fn world(&mut self) -> &mut World {
        self.harness.state_mut().world_mut()
    }

    pub fn screen(&self) -> Screen {
        Screen::of(self.harness.state().world())
    }

    pub fn has_quit(&self) -> bool {
        self.harness.state().world().contains_resource::<HasQuit>()
    }

    /// Runs the frames that a click needs to take effect, with any opening or saving that it starts.
    pub fn settle(&mut self) {
        const FRAMES: usize = 4;
        let mut quiet_frames = 0;
        let deadline = Instant::now() + TIMEOUT;
        while quiet_frames < FRAMES {
            assert!(Instant::now() < deadline, "a document stayed busy");
            self.harness.step();
            quiet_frames += 1;
            if self.resource::<OpenDocuments>().is_busy() {
                quiet_frames = 0;
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }

    /// Clicks the topmost control with exactly this label.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let mut controls = self
            .harness
            .get_all_by_label(label)
            .filter(|node| node.accesskit_node().role() != egui::accesskit::Role::Label);
        controls.next_back().unwrap().click();
        drop(controls);
        self.settle();
    }

    /// Clicks a share of the way across and down the control whose label holds `label`.
    #[track_caller]
    pub fn click_within(&mut self, label: &str, across: f32, down: f32) {
        let at = self
            .harness
            .get_by_label_contains(label)
            .rect()
            .lerp_inside(egui::vec2(across, down));
        self.harness.hover_at(at);
        self.harness.drag_at(at);
        // A real press lasts several frames.
        self.harness.run_steps(4);
        self.harness.drop_at(at);
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.hotkey(&Command::new("", key, ""));
    }

    pub fn hotkey(&mut self, command: &Command) {
        self.harness
            .key_press_modifiers(command.shortcut.modifiers, command.shortcut.logical_key);
        self.settle();
    }

    /// Replaces the text of the focused field.
    pub fn type_over(&mut self, text: &str) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.into()));
        self.settle();
    }

    /// Types wherever the keyboard is, with the key press that a desktop sends before each character.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars().map(String::from) {
            let press = Key::from_name(&character).map(|key| egui::Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
            let events = &mut self.harness.input_mut().events;
            events.extend(press.into_iter().chain([egui::Event::Text(character)]));
            self.harness.step();
        }
        self.settle();
    }

    /// Types into the field with this label, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, label: &str, text: &str) {
        self.click(label);
        self.type_over(text);
        self.press(Key::Enter);
    }

    /// Answers the open file picker with a file in the test's temporary folder.
    pub fn give_path(&mut self, name: &str) {
        self.type_over(&self.path(name).display().to_string());
        self.press(Key::Enter);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// Runs frames until some label holds `text`.
    #[track_caller]
    pub fn see(&mut self, text: &str) {
        self.until(text, |test_app| test_app.shows(text));
    }

    /// Runs frames until `holds`, for work that other threads do.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !holds(self) {
            if Instant::now() > deadline {
                let labels: Vec<_> = self
                    .harness
                    .root()
                    .children_recursive()
                    .filter_map(|node| node.accesskit_node().label().or(node.value()))
                    .collect();
                panic!("never saw {what:?} among {labels:?}");
            }
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        self.settle();
    }
}

pub const PAIR: &str = "[
    // The underdog.
    (name: \"Rynos\", health: 100, defense: 20, offense: 30),
    (name: \"Unka-Tarkal\", health: 1000, defense: 7, offense: 50), // the favourite
]
";

pub fn speed() -> impl proptest::strategy::Strategy<Value = Speed> {
    use proptest::strategy::Strategy;
    proptest::option::of(0.25..=100.0).prop_map(|rate| rate.map_or(Speed::Fit, Speed::Times))
}

/// A code of the minigame, such as `012`.
pub fn code(digits: &str) -> tiltyard_bulls::Code {
    digits.parse().unwrap()
}
