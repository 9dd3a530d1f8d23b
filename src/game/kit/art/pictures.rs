//! Loads the user's own pictures in the background, and reloads them when they change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use tiltyard_files::Diagnostic;

use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::schedule::Step;
use crate::game::kit::stage::Picture;
use crate::game::kit::watcher::Watcher;

/// The size of the cache. It is small because each picture has its own watcher thread.
const MOST_KEPT: usize = 24;

struct Kept {
    path: PathBuf,
    watcher: Watcher,
    reading: Option<Job<Result<Picture, Diagnostic>>>,
    picture: Option<Arc<Picture>>,
    /// The last error shown to the user for this picture.
    complaint: Option<String>,
}

/// A cache of the user's pictures, with the most recently used last.
#[derive(Resource, Default)]
pub struct Pictures(Vec<Kept>);

impl Pictures {
    /// The picture at `path`. `None` while it is first loading, or if the file is invalid.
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
