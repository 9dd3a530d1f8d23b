//! What the game takes from the system, which must not grow.

use std::fs;
use std::path::{Path, PathBuf};

use super::eyes::Eyes;
use crate::support::Folder;

/// The folder in `/proc` of each process that was started with this folder's settings.
pub fn processes(folder: &Folder) -> Vec<PathBuf> {
    let mark = format!("TILTYARD_CONFIG={}", folder.path(".config").display());
    let is_ours = |process: &PathBuf| {
        let environment = fs::read(process.join("environ")).unwrap_or_default();
        String::from_utf8_lossy(&environment).contains(&mark)
    };
    let all = fs::read_dir("/proc").unwrap().flatten();
    all.map(|entry| entry.path()).filter(is_ours).collect()
}

/// What the game holds at one moment.
pub struct Holdings {
    pub megabytes: u64,
    pub open_files: u64,
    pub most_entities: u64,
}

impl Holdings {
    pub fn of(process: &Path, eyes: &Eyes) -> Option<Self> {
        let status = fs::read_to_string(process.join("status")).ok()?;
        let resident = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(Self {
            megabytes: resident.parse::<u64>().ok()? / 1024,
            open_files: fs::read_dir(process.join("fd")).ok()?.count() as u64,
            most_entities: eyes.most_entities,
        })
    }
}

/// The least of one measure in each tenth of a run, since a large siege or a search takes more for a while.
pub fn floors(samples: &[Holdings], measure: impl Fn(&Holdings) -> u64) -> Vec<u64> {
    let tenths = samples.chunks(samples.len().div_ceil(10));
    tenths
        .filter_map(|tenth| tenth.iter().map(&measure).min())
        .collect()
}

/// The median of the last five rises. A table that is made once and kept is one step, and a leak is many.
pub fn steady_rise(floors: &[u64]) -> u64 {
    let later = floors.windows(2).rev().take(5);
    let mut rises: Vec<u64> = later.map(|pair| pair[1].saturating_sub(pair[0])).collect();
    rises.sort_unstable();
    rises[rises.len() / 2]
}

#[test]
fn a_leak_is_a_steady_rise_and_one_step_is_not() {
    assert_eq!(steady_rise(&[100, 130, 160, 190, 220, 250, 280]), 30);
    assert_eq!(steady_rise(&[100, 200, 200, 200, 330, 330, 320]), 0);
}
