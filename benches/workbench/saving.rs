//! Memory must not grow with the number of saves.

use std::path::Path;

use tiltyard::measure;

use crate::common::{Targets, random_stats, roster_text};

fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

/// It changes how this process frees memory, so it runs last.
pub fn check_memory(folder: &Path, targets: &mut Targets) {
    let path = folder.join("saved.ron");
    std::fs::write(&path, roster_text(&random_stats(100_000, 1))).unwrap();
    let mut sizes = Vec::new();
    measure::delete_and_save(&path, 20, || sizes.push(resident_megabytes()));
    let (first, last) = (sizes[0], sizes[19]);
    let what = format!(
        "memory after 20 saves of 100,000 over that after one ({last:.0} MB, {first:.0} MB)"
    );
    targets.check(&what, last / first, ..=1.5);
}
