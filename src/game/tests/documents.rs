//! Commands, documents and jobs behave alike in every scene.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, ThreadId};

use bevy_egui::egui::Key;
use tiltyard_files::Report;

use crate::game::kit::commands::Scope;
use crate::game::kit::documents::{
    AddDocuments, Content, Document, Kind, OPEN, QUIT, SAVE, Saving, Work,
};
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::settings::Settings;
use crate::game::kit::shell::help::ZOOM_IN;
use crate::game::kit::ui::picker::Picker;
use crate::game::model::roster_document::RosterDocument;
use crate::game::scenes::balance::Lab;
use crate::game::testing::{PAIR, TestApp};

const SIEGE: &str = "3 25\n30 30 200\n";

fn in_siege() -> TestApp {
    let mut test_app = TestApp::with_files(&[("roster.ron", PAIR), ("siege.txt", SIEGE)]);
    test_app.hotkey(&OPEN);
    test_app.give_path("siege.txt");
    test_app.see("12 attacks, 40 wasted");
    test_app
}

#[test]
fn help_zoom_and_quit_work_over_the_overlay() {
    let mut test_app = TestApp::new();
    test_app.press(Key::B);
    test_app.hotkey(&ZOOM_IN);
    assert_eq!(test_app.resource::<Settings>().zoom, 1.1);
    test_app.press(Key::F1);
    assert!(test_app.shows("Help and settings") && test_app.shows("Rank several bots"));
    test_app.press(Key::Escape);
    assert!(!test_app.shows("Help and settings") && test_app.shows("Your opponent"));
    test_app.hotkey(&QUIT);
    assert!(test_app.has_quit());
}

#[test]
fn the_top_bar_tells_of_the_document_that_save_would_write() {
    let mut test_app = in_siege();
    test_app.press(Key::Num1);
    test_app.enter("Health", "150");
    assert!(test_app.shows("• unsaved") && test_app.shows("roster.ron"));
    test_app.press(Key::Num2);
    assert!(!test_app.shows("• unsaved") && test_app.shows("siege.txt"));
    test_app.enter("Power", "50");
    assert!(test_app.shows("• unsaved"));
    test_app.hotkey(&SAVE);
    assert!(!test_app.shows("• unsaved"));
    assert_eq!(test_app.read("siege.txt"), SIEGE.replace("25", "50"));
    assert_eq!(test_app.read("roster.ron"), PAIR);
}

#[test]
fn saving_a_siege_leaves_it_where_it_stands() {
    let mut test_app = in_siege();
    test_app.enter("Power", "50");
    test_app.press(Key::Space);
    test_app.click("3 Monster");
    test_app.hotkey(&SAVE);
    assert!(test_app.shows("Saved") && test_app.shows("2 of 6 attacks"));
}

#[test]
fn a_siege_that_cannot_be_opened_leaves_the_open_one() {
    let mut test_app = in_siege();
    test_app.write("broken.txt", "3 25\n30 thirty 200\n");
    test_app.hotkey(&OPEN);
    test_app.give_path("broken.txt");
    test_app.see("That siege cannot be opened");
    test_app.click("OK");
    assert!(test_app.shows("12 attacks, 40 wasted") && test_app.shows("siege.txt"));
}

#[test]
fn a_job_that_panics_takes_its_progress_bar_down_and_says_so() {
    let mut test_app = TestApp::new();
    test_app.press(Key::Num3);
    test_app.click("Rebalance");
    let (release, released) = mpsc::channel::<()>();
    test_app.resource_mut::<Lab>().searching = Some(Job::start(move |_| {
        let _ = released.recv();
        panic!("out of luck")
    }));
    test_app.see("Searching…");
    drop(release);
    test_app.see("out of luck");
    assert!(!test_app.shows("Searching…"));
}

/// A document whose saves wait for the test to open a gate.
struct Slow {
    gate: Arc<Mutex<()>>,
    saved_on: Option<ThreadId>,
}

static RECOGNISED_ON: Mutex<Option<ThreadId>> = Mutex::new(None);

impl Content for Slow {
    const KIND: Kind = Kind("slow file");
    const EXTENSIONS: &[&str] = &[];

    type OnDisk = ();
    type Saved = ThreadId;
    type Unsaved = ();

    fn recognises(_: &Path) -> bool {
        *RECOGNISED_ON.lock().unwrap() = Some(thread::current().id());
        true
    }

    fn name(&self) -> String {
        "slowly".into()
    }

    fn is_unsaved(&self) -> bool {
        self.saved_on.is_none()
    }

    fn watched_paths(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn reread(&self) -> Work<Option<()>> {
        Box::new(|| Ok(None))
    }

    fn take_in(&mut self, (): (), _: &mut Notices) {}

    fn save(&self, _: bool) -> Option<Work<Saving<Self>>> {
        let work = self.save_copy(PathBuf::new());
        Some(Box::new(|| work().map(Saving::Done)))
    }

    fn picker(&self) -> Picker {
        Picker::save("Where?", &[], Path::new(""))
    }

    fn save_copy(&self, _: PathBuf) -> Work<ThreadId> {
        let gate = Arc::clone(&self.gate);
        Box::new(move || {
            let _passed = gate.lock();
            Ok(thread::current().id())
        })
    }

    fn mark_saved(&mut self, thread: ThreadId) {
        self.saved_on = Some(thread);
    }

    fn edition(&self) -> u64 {
        0
    }

    fn unsaved(&self) -> Work<()> {
        Box::new(|| Ok(()))
    }

    fn recover((): ()) -> Result<Self, tiltyard_files::Report> {
        unreachable!("this desk keeps no recovery copies")
    }
}

fn with_slow_document() -> TestApp {
    TestApp::with_plugin(|app| {
        let slow = Slow {
            gate: Arc::default(),
            saved_on: None,
        };
        app.insert_resource(Document::new(slow))
            .add_document::<Slow>()
            .save_within::<Slow>(Scope::Overlay(|_| true));
    })
}

#[test]
fn frames_go_on_during_a_save_and_quitting_waits_for_it() {
    let mut test_app = with_slow_document();
    test_app.press(Key::B);
    let gate = Arc::clone(&test_app.resource::<Document<Slow>>().gate);
    let shut = gate.lock().unwrap();
    for command in [SAVE, QUIT] {
        test_app
            .harness
            .key_press_modifiers(command.shortcut.modifiers, command.shortcut.logical_key);
        test_app.harness.run_steps(8);
    }
    assert!(test_app.resource::<Document<Slow>>().is_saving() && !test_app.has_quit());
    drop(shut);
    test_app.until("the end", TestApp::has_quit);
    let saved_on = test_app.resource::<Document<Slow>>().saved_on;
    assert!(saved_on.is_some_and(|thread| thread != thread::current().id()));
}

#[test]
fn a_files_kind_is_told_off_the_frame() {
    let mut test_app = with_slow_document();
    test_app.write("any", "");
    test_app.hotkey(&OPEN);
    test_app.give_path("any");
    test_app.until("the look at it", |_| {
        RECOGNISED_ON.lock().unwrap().is_some()
    });
    assert_ne!(*RECOGNISED_ON.lock().unwrap(), Some(thread::current().id()));
}

#[test]
fn quitting_does_not_wait_for_a_file_that_is_slow_to_open() {
    let mut test_app = TestApp::new();
    let (_release, released) = mpsc::channel::<()>();
    test_app.resource_mut::<RosterDocument>().open(move || {
        let _ = released.recv();
        Err(Report::default())
    });
    test_app
        .harness
        .key_press_modifiers(QUIT.shortcut.modifiers, QUIT.shortcut.logical_key);
    test_app.harness.run_steps(8);
    assert!(test_app.has_quit());
}
