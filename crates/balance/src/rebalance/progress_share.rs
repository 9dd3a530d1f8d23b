//! One search's share of the overall progress.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tiltyard_util::progress::Progress;

pub(super) struct ProgressShare<'a> {
    progress: &'a Progress,
    /// How many of the steps reserved for this search are not yet done.
    steps_left: AtomicU64,
}

impl<'a> ProgressShare<'a> {
    /// Adds `most_steps` to the total that `progress` expects.
    pub fn new(progress: &'a Progress, most_steps: u64) -> Self {
        progress.expect(most_steps);
        Self {
            progress,
            steps_left: AtomicU64::new(most_steps),
        }
    }

    /// Counts the steps that were not needed as done.
    pub fn finish(&self) {
        self.advance(u64::MAX);
    }

    pub fn advance(&self, steps: u64) {
        let less = |left: u64| Some(left.saturating_sub(steps));
        let left = self
            .steps_left
            .fetch_update(Relaxed, Relaxed, less)
            .unwrap_or_default();
        self.progress.advance(steps.min(left));
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }
}
