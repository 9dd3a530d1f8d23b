//! Slow work, kept off the frame.

use std::sync::{Arc, Mutex, PoisonError};

use super::rest;
use crate::progress::Progress;

/// Work on a thread of its own, which wakes the window when done. Dropping it asks it to stop.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: Arc<Mutex<Option<T>>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let job = Self {
            progress: Arc::default(),
            result: Arc::default(),
        };
        let (progress, result) = (Arc::clone(&job.progress), Arc::clone(&job.result));
        std::thread::spawn(move || {
            let value = work(&progress);
            *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
            rest::wake();
        });
        job
    }

    /// The result, given once.
    pub fn finished(&mut self) -> Option<T> {
        self.result
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
    }

    /// Takes the result, and the job out of its slot, if it is done.
    pub fn collect(slot: &mut Option<Self>) -> Option<T> {
        slot.as_mut()?.finished().inspect(|_| *slot = None)
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
