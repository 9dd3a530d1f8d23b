//! A value that is recomputed whenever its inputs change.

use tiltyard_files::Diagnostic;
use tiltyard_util::progress::Progress;

use super::jobs::Job;
use super::wake::wake;

/// Where a [`Derived`] value is computed, and what happens to running work when its inputs change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    /// Immediately on the calling thread, so that the value keeps up with a slider.
    InFrame,
    /// On a thread. Outdated work is cancelled, and its result is dropped.
    Latest,
    /// On a thread. Outdated work is finished and handed over first, so that results keep coming during a long drag.
    Each,
}

impl Run {
    /// `InFrame` if the work `is_quick`, otherwise `self`.
    pub fn unless_quick(self, is_quick: bool) -> Self {
        if is_quick { Self::InFrame } else { self }
    }
}

/// Recomputes a `Value` whenever the `Key` that identifies its inputs changes. It runs one job at a time.
pub struct Derived<Key, Value> {
    /// The key of the latest work. `None` while cancelled work is stopping.
    key: Option<Key>,
    job: Option<Job<Value>>,
}

impl<Key, Value> Default for Derived<Key, Value> {
    fn default() -> Self {
        Self {
            key: None,
            job: None,
        }
    }
}

impl<Key: PartialEq, Value: Send + 'static> Derived<Key, Value> {
    /// Starts as if the value for `key` had been computed, for a caller that already has it.
    pub fn known_for(key: Key) -> Self {
        Self {
            key: Some(key),
            job: None,
        }
    }

    /// Whether the value for `key` has been computed or is being computed.
    pub fn is_for(&self, key: &Key) -> bool {
        self.key.as_ref() == Some(key)
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// How much of the running work is done, from 0 to 1.
    pub fn fraction(&self) -> Option<f32> {
        self.job.as_ref().map(Job::fraction)
    }

    /// Call it each frame. It gives each new value once, or an error if the work panicked.
    ///
    /// `prepare` gathers the inputs and returns the work. It is called only when that work starts.
    pub fn update<Work>(
        &mut self,
        key: Key,
        run: Run,
        prepare: impl FnOnce() -> Work,
    ) -> Option<Result<Value, Diagnostic>>
    where
        Work: FnOnce(&Progress) -> Value + Send + 'static,
    {
        let finished = Job::collect(&mut self.job);
        if self.is_for(&key) {
            return finished;
        }
        match (run, &self.job) {
            (Run::InFrame, _) => {
                *self = Self::known_for(key);
                return Some(Ok(prepare()(&Progress::default())));
            }
            (Run::Each, None) if finished.is_some() => {
                // The next work starts in the next frame, once the owner has taken this result in.
                wake();
                return finished;
            }
            (Run::Each, Some(_)) => {}
            (Run::Latest, Some(outdated)) => {
                outdated.cancel();
                self.key = None;
            }
            (_, None) => {
                self.key = Some(key);
                self.job = Some(Job::start(prepare()));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// The results that arrive while the key goes from 1 to 2, with the work for 1 still running.
    fn results(run: Run) -> Vec<u32> {
        let mut derived = Derived::default();
        let (release, held) = mpsc::channel::<()>();
        derived.update(1, run, || move |_: &Progress| held.recv().map_or(1, |()| 0));
        assert!(derived.update(2, run, || |_: &Progress| 2).is_none());
        drop(release);
        let mut results = Vec::new();
        while results.last() != Some(&2) {
            results.extend(
                derived
                    .update(2, run, || |_: &Progress| 2)
                    .map(Result::unwrap),
            );
        }
        assert!(
            derived
                .update(2, Run::InFrame, || |_: &Progress| 3)
                .is_none()
        );
        results
    }

    #[test]
    fn outdated_work_is_dropped_or_handed_over_as_asked() {
        assert_eq!(results(Run::Latest), [2]);
        assert_eq!(results(Run::Each), [1, 2]);
    }
}
