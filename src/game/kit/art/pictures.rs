//! The user's own pictures: read off the frame, and again whenever they change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use tiltyard_files::Diagnostic;

use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::schedule::Step;
use crate::game::kit::stage::Picture;
use crate::game::kit::watcher::Watcher;

/// Each has a thread that watches it.
const MOST_KEPT: usize = 24;

struct Kept {
    path: PathBuf,
    watcher: Watcher,
    reading: Option<Job<Result<Picture, Diagnostic>>>,
    picture: Option<Arc<Picture>>,
    /// What the user was last told of it.
    complaint: Option<String>,
}

/// The one asked for last is last.
#[derive(Resource, Default)]
pub struct Pictures(Vec<Kept>);

impl Pictures {
    /// `None` until it has been read, and while it is unsound.
    pub fn get(&mut self, path: &Path) -> Option<Arc<Picture>> {
        let kept = match self.0.iter().position(|kept| kept.path == path) {
            Some(place) => self.0.remove(place),
            None => Kept {
                path: path.to_owned(),
                watcher: Watcher::new(vec![path.to_owned()]),
                reading: Some(read(path)),
                picture: None,
                complaint: None,
            },
        };
        let picture = kept.picture.clone();
        self.0.push(kept);
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
        picture
    }
}

fn read(path: &Path) -> Job<Result<Picture, Diagnostic>> {
    let path = path.to_owned();
    Job::start(move |_| Picture::read(&path))
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pictures>()
        .add_systems(PreUpdate, follow.in_set(Step::Documents));
}

fn follow(mut pictures: ResMut<Pictures>, mut notices: ResMut<Notices>) {
    for kept in &mut pictures.0 {
        match Job::collect_result(&mut kept.reading) {
            Some(Ok(picture)) => {
                kept.picture = Some(Arc::new(picture));
                kept.complaint = None;
            }
            Some(Err(problem)) => {
                kept.picture = None;
                let complaint = format!(
                    "{}. A built-in body stands in for it: {}.",
                    problem.headline(),
                    problem.help
                );
                if kept.complaint.as_ref() != Some(&complaint) {
                    notices.warn(&complaint);
                }
                kept.complaint = Some(complaint);
            }
            None => {}
        }
        // One at a time, so that a slow picture cannot pile up threads.
        if kept.reading.is_none() && kept.watcher.changed() {
            kept.reading = Some(read(&kept.path));
        }
    }
}
