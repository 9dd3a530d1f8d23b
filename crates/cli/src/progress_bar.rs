//! A progress bar for work that may take a while.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tiltyard_util::progress::Progress;

/// Runs `work` with a progress bar. It is drawn only on a terminal, and not at all for quick work.
pub(super) fn with_progress_bar<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}%").expect("a valid template");
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(Duration::from_millis(200))
                == Err(RecvTimeoutError::Timeout)
            {
                let new_bar = || {
                    ProgressBar::new(100)
                        .with_style(style.clone())
                        .with_prefix(label)
                };
                bar.get_or_insert_with(new_bar)
                    .set_position((progress.fraction() * 100.0) as u64);
            }
            if let Some(bar) = bar {
                bar.finish_and_clear();
            }
        });
        let _running = running;
        work(progress)
    })
}
