//! Progress reporting and cancellation for slow work.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};

/// A progress counter and cancel flag, shared between a worker and the code that waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancel: Cancel,
}

impl Progress {
    /// Adds `steps` to the total amount of work expected.
    pub fn expect(&self, steps: u64) {
        self.total.fetch_add(steps, Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// The fraction of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn cancellation(&self) -> &Cancel {
        &self.cancel
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

/// A shared flag that stops searches, games, bots and sockets.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    own: Arc<AtomicBool>,
    inherited: Vec<Arc<AtomicBool>>,
}

impl Cancel {
    /// Creates a flag that is cancelled along with this one, but can also be cancelled on its own.
    pub fn child(&self) -> Self {
        let inherited = self.inherited.iter().chain([&self.own]).cloned().collect();
        Self {
            own: Arc::default(),
            inherited,
        }
    }

    pub fn cancel(&self) {
        self.own.store(true, SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.inherited
            .iter()
            .chain([&self.own])
            .any(|flag| flag.load(SeqCst))
    }
}
