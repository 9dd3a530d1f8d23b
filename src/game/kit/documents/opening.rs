//! Finds out what kind of document a path holds, whether it was picked, typed or dropped.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use super::Kind;
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Place};
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::picker::Picker;

pub const OPEN: Command =
    Command::new("Open…", Key::O, "Open a roster, siege, bot or recording").with_ctrl();

/// A request to open a file whose kind has been recognised.
#[derive(Message, Clone, Debug)]
pub struct OpenPath {
    pub kind: Kind,
    pub path: PathBuf,
}

impl OpenPath {
    /// Consumes all pending requests, and returns the last path of this `kind`.
    pub fn latest(paths: &mut MessageReader<Self>, kind: Kind) -> Option<PathBuf> {
        let latest = paths.read().filter(|open| open.kind == kind).last()?;
        Some(latest.path.clone())
    }
}

#[derive(Clone)]
struct Opener {
    kind: Kind,
    extensions: &'static [&'static str],
    recognises: fn(&Path) -> bool,
}

#[derive(Resource, Default)]
pub(super) struct Openers(Vec<Opener>);

impl Openers {
    pub fn add(
        &mut self,
        kind: Kind,
        extensions: &'static [&'static str],
        recognises: fn(&Path) -> bool,
    ) {
        self.0.push(Opener {
            kind,
            extensions,
            recognises,
        });
    }
}

#[derive(Resource, Default)]
struct Opening {
    picker: Option<Picker>,
    /// A background job, since recognising a file's kind may mean reading all of it.
    recognising: Option<Job<Option<OpenPath>>>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Openers>()
        .init_resource::<Opening>()
        .add_message::<OpenPath>()
        .add_systems(PreUpdate, announce.before(Step::Documents))
        .add_panel(None, Place::TopButtons, |InMut(ui): InMut<Ui>| {
            OPEN.button().show(ui)
        })
        .add_panel(None, Place::Dialog, dialog)
        .add_command(OPEN, Scope::AnyScene, ask_for_path);
}

fn ask_for_path(mut opening: ResMut<Opening>, openers: Res<Openers>, settings: Res<Settings>) {
    let mut note =
        "Your game's RON, JSON, TOML or YAML, a spreadsheet, a folder of warriors, a siege, a bot or a recording."
            .to_owned();
    // Dropped files never arrive on native Wayland.
    if std::env::var_os("WAYLAND_DISPLAY").is_none() {
        note += " You can also drop one on the window.";
    }
    let extensions: Vec<&str> = openers
        .0
        .iter()
        .flat_map(|opener| opener.extensions)
        .copied()
        .collect();
    opening.picker = Some(
        Picker::open("Open", &extensions)
            .with_note(note)
            .with_recent(&settings.recent),
    );
}

fn dialog(
    InMut(ui): InMut<Ui>,
    mut opening: ResMut<Opening>,
    openers: Res<Openers>,
    mut settings: ResMut<Settings>,
) {
    let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
    let Some(path) = Picker::ask(&mut opening.picker, ui).or(dropped) else {
        return;
    };
    opening.picker = None;
    settings.remember(&path);
    let openers = openers.0.clone();
    opening.recognising = Some(Job::start(move |_| {
        let kind = openers
            .iter()
            .rfind(|opener| (opener.recognises)(&path))?
            .kind;
        Some(OpenPath { kind, path })
    }));
}

fn announce(
    mut opening: ResMut<Opening>,
    mut paths: MessageWriter<OpenPath>,
    mut notices: ResMut<Notices>,
) {
    match Job::collect(&mut opening.recognising) {
        Some(Ok(path)) => {
            paths.write_batch(path);
        }
        Some(Err(error)) => notices.fail("That file cannot be opened", error),
        None => {}
    }
}
