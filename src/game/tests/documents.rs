//! Commands, documents and jobs behave alike in every scene.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, ThreadId};

use bevy_egui::egui::Key;

use crate::files::Report;
use crate::game::kit::commands::Scope;
use crate::game::kit::documents::{
    AddDocuments, Content, Document, Kind, OPEN, QUIT, SAVE, Saving, Work,
};
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::settings::Settings;
use crate::game::kit::shell::help::ZOOM_IN;
use crate::game::kit::ui::picker::Picker;
use crate::game::model::workshop::Workshop;
use crate::game::scenes::balance::Lab;
use crate::game::testing::{Desk, PAIR};

const SIEGE: &str = "3 25\n30 30 200\n";

fn in_siege() -> Desk {
    let mut desk = Desk::with_files(&[("roster.ron", PAIR), ("siege.txt", SIEGE)]);
    desk.hotkey(&OPEN);
    desk.give_path("siege.txt");
    desk.see("12 attacks, 40 wasted");
    desk
}

#[test]
fn help_zoom_and_quit_work_over_the_overlay() {
    let mut desk = Desk::new();
    desk.press(Key::B);
    desk.hotkey(&ZOOM_IN);
    assert_eq!(desk.resource::<Settings>().zoom, 1.1);
    desk.press(Key::F1);
    assert!(desk.shows("Help and settings") && desk.shows("Rank several bots"));
    desk.press(Key::Escape);
    assert!(!desk.shows("Help and settings") && desk.shows("Your opponent"));
    desk.hotkey(&QUIT);
    assert!(desk.has_quit());
}

#[test]
fn the_top_bar_tells_of_the_document_that_save_would_write() {
    let mut desk = in_siege();
    desk.press(Key::Num1);
    desk.enter("Health", "150");
    assert!(desk.shows("• unsaved") && desk.shows("roster.ron"));
    desk.press(Key::Num2);
    assert!(!desk.shows("• unsaved") && desk.shows("siege.txt"));
    desk.enter("Power", "50");
    assert!(desk.shows("• unsaved"));
    desk.hotkey(&SAVE);
    assert!(!desk.shows("• unsaved"));
    assert_eq!(desk.read("siege.txt"), SIEGE.replace("25", "50"));
    assert_eq!(desk.read("roster.ron"), PAIR);
}

#[test]
fn saving_a_siege_leaves_it_where_it_stands() {
    let mut desk = in_siege();
    desk.enter("Power", "50");
    desk.press(Key::Space);
    desk.click("3 Monster");
    desk.hotkey(&SAVE);
    assert!(desk.shows("Saved") && desk.shows("2 of 6 attacks"));
}

#[test]
fn a_siege_that_cannot_be_opened_leaves_the_open_one() {
    let mut desk = in_siege();
    desk.write("broken.txt", "3 25\n30 thirty 200\n");
    desk.hotkey(&OPEN);
    desk.give_path("broken.txt");
    desk.see("That siege cannot be opened");
    desk.click("OK");
    assert!(desk.shows("12 attacks, 40 wasted") && desk.shows("siege.txt"));
}

#[test]
fn a_job_that_panics_takes_its_progress_bar_down_and_says_so() {
    let mut desk = Desk::new();
    desk.press(Key::Num3);
    desk.click("Rebalance");
    let (release, released) = mpsc::channel::<()>();
    desk.resource_mut::<Lab>().searching = Some(Job::start(move |_| {
        let _ = released.recv();
        panic!("out of luck")
    }));
    desk.see("Searching…");
    drop(release);
    desk.see("out of luck");
    assert!(!desk.shows("Searching…"));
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

    fn recover((): ()) -> Result<Self, crate::files::Report> {
        unreachable!("this desk keeps no recovery copies")
    }
}

fn with_slow_document() -> Desk {
    Desk::with_plugin(|app| {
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
    let mut desk = with_slow_document();
    desk.press(Key::B);
    let gate = Arc::clone(&desk.resource::<Document<Slow>>().gate);
    let shut = gate.lock().unwrap();
    for command in [SAVE, QUIT] {
        desk.harness
            .key_press_modifiers(command.shortcut.modifiers, command.shortcut.logical_key);
        desk.harness.run_steps(8);
    }
    assert!(desk.resource::<Document<Slow>>().is_saving() && !desk.has_quit());
    drop(shut);
    desk.until("the end", Desk::has_quit);
    let saved_on = desk.resource::<Document<Slow>>().saved_on;
    assert!(saved_on.is_some_and(|thread| thread != thread::current().id()));
}

#[test]
fn a_files_kind_is_told_off_the_frame() {
    let mut desk = with_slow_document();
    desk.write("any", "");
    desk.hotkey(&OPEN);
    desk.give_path("any");
    desk.until("the look at it", |_| {
        RECOGNISED_ON.lock().unwrap().is_some()
    });
    assert_ne!(*RECOGNISED_ON.lock().unwrap(), Some(thread::current().id()));
}

#[test]
fn quitting_does_not_wait_for_a_file_that_is_slow_to_open() {
    let mut desk = Desk::new();
    let (_release, released) = mpsc::channel::<()>();
    desk.resource_mut::<Workshop>().open(move || {
        let _ = released.recv();
        Err(Report::default())
    });
    desk.harness
        .key_press_modifiers(QUIT.shortcut.modifiers, QUIT.shortcut.logical_key);
    desk.harness.run_steps(8);
    assert!(desk.has_quit());
}
