//! Slow work on a forecast, done again whenever the forecast or the question changes.

use std::sync::Arc;

use tiltyard_util::progress::Progress;

use super::forecast::Forecast;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;

pub struct Study<Answer, Question = ()> {
    /// `None` while outdated work winds down.
    asked: Option<(Question, Arc<Forecast>)>,
    /// One at a time, since not all work can be cut short.
    working: Option<Job<Answer>>,
    answer: Option<Answer>,
}

impl<Answer, Question> Default for Study<Answer, Question> {
    fn default() -> Self {
        Self {
            asked: None,
            working: None,
            answer: None,
        }
    }
}

impl<Answer: Send + 'static, Question: PartialEq> Study<Answer, Question> {
    /// Call it each frame. Gives whether the answer came or went.
    pub fn follow(
        &mut self,
        question: Question,
        forecast: &Arc<Forecast>,
        notices: &mut Notices,
        work: impl FnOnce(&Forecast, &Progress) -> Answer + Send + 'static,
    ) -> bool {
        let is_current = |(asked, of): &(Question, Arc<Forecast>)| {
            *asked == question && Arc::ptr_eq(of, forecast)
        };
        let outcome = Job::collect(&mut self.working);
        if self.asked.as_ref().is_some_and(is_current) {
            let has_ended = outcome.is_some();
            match outcome {
                Some(Ok(answer)) => self.answer = Some(answer),
                Some(Err(fault)) => notices.fail("The siege was not worked out", fault),
                None => {}
            }
            return has_ended;
        }
        self.answer = None;
        if let Some(outdated) = &self.working {
            outdated.cancel();
            self.asked = None;
        } else {
            self.asked = Some((question, Arc::clone(forecast)));
            let forecast = Arc::clone(forecast);
            self.working = Some(Job::start(move |progress| work(&forecast, progress)));
        }
        true
    }

    /// To the last question that was followed, and never to an earlier one.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.working.is_some()
    }
}
