//! Slow work on a forecast, done again whenever the forecast or the question changes.

use std::sync::Arc;

use tiltyard_util::progress::Progress;

use super::forecast::Forecast;
use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::notices::Notices;

/// Wraps a forecast as a key that is compared by pointer.
struct ForecastKey(Arc<Forecast>);

impl PartialEq for ForecastKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The answer to a question about a forecast, such as how far each hero would get.
pub struct Study<Answer, Question = ()> {
    work: Derived<(Question, ForecastKey), Answer>,
    answer: Option<Answer>,
}

impl<Answer, Question> Default for Study<Answer, Question> {
    fn default() -> Self {
        Self {
            work: Derived::default(),
            answer: None,
        }
    }
}

impl<Answer: Send + 'static, Question: PartialEq> Study<Answer, Question> {
    /// Call it each frame. Returns whether the answer arrived or was cleared.
    pub fn follow(
        &mut self,
        question: Question,
        forecast: &Arc<Forecast>,
        notices: &mut Notices,
        work: impl FnOnce(&Forecast, &Progress) -> Answer + Send + 'static,
    ) -> bool {
        let key = (question, ForecastKey(Arc::clone(forecast)));
        let is_outdated = !self.work.is_for(&key);
        if is_outdated {
            self.answer = None;
        }
        let prepare = || {
            let forecast = Arc::clone(forecast);
            move |progress: &Progress| work(&forecast, progress)
        };
        match self.work.update(key, Run::Latest, prepare) {
            Some(Ok(answer)) => self.answer = Some(answer),
            Some(Err(fault)) => notices.fail("The siege was not worked out", fault),
            None => return is_outdated,
        }
        true
    }

    /// The answer to the latest question, once it is ready. It is never a stale one.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.work.is_working()
    }
}
