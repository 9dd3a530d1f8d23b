//! Runs slow work on background threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use tiltyard_files::Diagnostic;
use tiltyard_util::progress::Progress;

use super::wake::wake;

/// Work on a thread of its own, which wakes the window when done. Dropping it asks it to stop.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: Arc<Mutex<Option<Result<T, Diagnostic>>>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let job = Self {
            progress: Arc::default(),
            result: Arc::default(),
        };
        let progress = Arc::clone(&job.progress);
        let result = Arc::clone(&job.result);
        std::thread::spawn(move || {
            let outcome = without_panic(|| work(&progress));
            *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
            wake();
        });
        job
    }

    /// If the job has finished, empties `slot` and returns the result. A panic becomes an error.
    pub fn collect(slot: &mut Option<Self>) -> Option<Result<T, Diagnostic>> {
        let result = slot
            .as_ref()?
            .result
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()?;
        *slot = None;
        Some(result)
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

impl<T: Send + 'static, E: From<Diagnostic> + Send + 'static> Job<Result<T, E>> {
    /// Like [`collect`](Job::collect), for work that returns a `Result`. A panic becomes that result's error.
    pub fn collect_result(slot: &mut Option<Self>) -> Option<Result<T, E>> {
        Some(Self::collect(slot)?.unwrap_or_else(|panic| Err(panic.into())))
    }
}

impl<T> Job<T> {
    /// Asks the job to stop. It still produces a result, which may be incomplete.
    pub fn cancel(&self) {
        self.progress.cancellation().cancel();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Turns a panic into an error, so that nobody waits forever on a dead thread.
pub fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| describe(&*panic))
}

fn describe(panic: &(dyn std::any::Any + Send)) -> Diagnostic {
    let message = panic.downcast_ref::<String>().map(String::as_str);
    let message = message
        .or(panic.downcast_ref::<&str>().copied())
        .unwrap_or("no message");
    Diagnostic::new(
        "",
        format!("this work stopped on a fault in Tiltyard: {message}"),
        "try again, and report it if it comes back",
    )
}
