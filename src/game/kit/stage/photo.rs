//! Saves a PNG of the stage, with its lettering.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::RequestRedraw;
use bevy_egui::egui::Rect;
use resvg::tiny_skia::{IntSize, Pixmap};
use tiltyard_files::{Diagnostic, Expect};

use super::StageView;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;

/// Frames to wait before the screenshot, so that menus and tooltips have closed.
const FRAMES_TO_CLEAR: u8 = 3;

#[derive(Resource, Default)]
pub struct StageCapture {
    frames_to_wait: Option<u8>,
    saving: Option<Job<Result<PathBuf, Diagnostic>>>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<StageCapture>()
        .add_systems(Update, follow);
}

/// Starts a screenshot of the stage.
pub fn take(mut capture: ResMut<StageCapture>) {
    capture.frames_to_wait = Some(FRAMES_TO_CLEAR);
}

fn follow(
    mut capture: ResMut<StageCapture>,
    under_way: Query<(), With<Screenshot>>,
    mut notices: ResMut<Notices>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    if capture.frames_to_wait.is_some() || !under_way.is_empty() {
        redraws.write(RequestRedraw);
    }
    if capture.frames_to_wait == Some(0) {
        commands
            .spawn(Screenshot::primary_window())
            .observe(develop);
    }
    capture.frames_to_wait = capture
        .frames_to_wait
        .and_then(|frames| frames.checked_sub(1));
    match Job::collect_result(&mut capture.saving) {
        Some(Ok(path)) => notices.tell(format!("Saved {}", path.display())),
        Some(Err(problem)) => notices.fail("The picture was not saved", problem),
        None => {}
    }
}

fn develop(
    captured: On<ScreenshotCaptured>,
    view: Res<StageView>,
    mut capture: ResMut<StageCapture>,
) {
    let window = captured.image.clone();
    let stage = view.rect * (view.pixels_per_unit / view.scale);
    capture.saving = Some(Job::start(move |_| {
        let png = cropped(window, stage).ok_or_else(|| {
            Diagnostic::new(
                "",
                "the graphics driver gave no picture that can be saved",
                "use your system's screenshot tool",
            )
        })?;
        let path = free_path();
        tiltyard_files::write(&path, &png, Expect::Nothing)?;
        Ok(path)
    }));
}

fn cropped(window: Image, stage: Rect) -> Option<Vec<u8>> {
    let [left, top, width, height] = [stage.left(), stage.top(), stage.width(), stage.height()]
        .map(|pixels| pixels.round() as u32);
    let stage = window
        .try_into_dynamic()
        .ok()?
        .crop_imm(left, top, width, height)
        .to_rgba8();
    let size = IntSize::from_wh(stage.width(), stage.height())?;
    let mut bytes = stage.into_raw();
    // The window's alpha channel is a by-product of blending, so make every pixel opaque.
    for pixel in bytes.chunks_mut(4) {
        pixel[3] = u8::MAX;
    }
    Pixmap::from_vec(bytes, size)?.encode_png().ok()
}

/// An unused file name in the user's pictures folder, or else in the current directory.
fn free_path() -> PathBuf {
    let pictures =
        directories::UserDirs::new().and_then(|folders| Some(folders.picture_dir()?.to_owned()));
    let folder = pictures
        .filter(|folder| folder.is_dir())
        .unwrap_or_default();
    let mut paths = (1..u32::MAX).map(|number| folder.join(format!("tiltyard-{number}.png")));
    paths
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}
