//! Handles a person's input during a game: typing a code, crossing out digits, and asking for hints.

use std::time::Duration;

use tiltyard_bulls::{Code, RATINGS, Side};

use super::{Live, REPLY_WAIT};
use crate::game::scenes::bulls::coach;
use crate::game::scenes::bulls::session::Ask;

/// Something that the person did, by key or by click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Digit(u8),
    Cross(u8),
    /// Makes the next digit toggle its cross instead of being entered.
    CrossNext,
    Erase,
    Roll,
    Confirm,
    Hint,
}

pub(super) enum Remark {
    Hint(String),
    Refusal(String),
    /// Asks the person to confirm a code that was already guessed on this turn number.
    Repeat(usize),
}

/// One person's secret, typed digits and notes for the current round.
#[derive(Default)]
pub(super) struct Notepad {
    pub secret: Option<Code>,
    pub entry: Vec<u8>,
    pub crossed: [bool; 10],
    pub crosses_next: bool,
    pub remark: Option<Remark>,
    pub turn: TurnSoFar,
}

/// The thinking time and the aids used so far for the current move.
#[derive(Default)]
pub(super) struct TurnSoFar {
    pub thinking: Duration,
    pub hint: Option<Code>,
    pub has_counted: bool,
}

impl Live {
    pub(super) fn apply(&mut self, input: Input) {
        if let Input::Digit(rating) = input
            && RATINGS.contains(&rating)
            && self.takes_rating()
        {
            self.saved_session.rating = Some(rating);
            self.is_unsaved = true;
        }
        if self.ended.is_some() || !self.is_by_hand() {
            return;
        }
        self.is_leaving = false;
        // Only Enter ends a review. Otherwise a hastily typed guess would become the next secret.
        if self.reviewing.is_some() {
            if input == Input::Confirm {
                self.reviewing = None;
            }
            return;
        }
        let pad = &mut self.pads[self.mover];
        // A hint stays while its code is being typed.
        let passing = pad
            .remark
            .take_if(|remark| !matches!(remark, Remark::Hint(_)));
        let means_to_repeat = matches!(passing, Some(Remark::Repeat(_)));
        let crosses = std::mem::take(&mut pad.crosses_next);
        let outcome = match input {
            Input::Digit(digit) if !crosses => self.add_digit(digit).map_err(Remark::Refusal),
            Input::Confirm => self.submit(means_to_repeat),
            other => return self.jot(other, crosses),
        };
        if let Err(remark) = outcome {
            self.pads[self.mover].remark = Some(remark);
        }
    }

    fn jot(&mut self, input: Input, was_crossing: bool) {
        let is_hiding = self.is_hiding();
        let book = self.book();
        let pad = &mut self.pads[self.mover];
        match input {
            Input::Digit(digit) | Input::Cross(digit) if !is_hiding => {
                pad.crossed[usize::from(digit)] ^= true;
                self.is_unsaved = true;
            }
            Input::CrossNext if !is_hiding => pad.crosses_next = !was_crossing,
            Input::Hint if self.saved_session.aids_locked => {
                pad.remark = Some(Remark::Refusal(
                    "Hints are locked for this game.".to_owned(),
                ))
            }
            Input::Hint if !is_hiding => {
                let (code, reason) = coach::hint(book, &self.current.turns, self.mover);
                pad.turn.hint = Some(code);
                pad.remark = Some(Remark::Hint(reason));
            }
            Input::Roll if is_hiding => pad.entry = book.random(&mut rand::rng()).digits().to_vec(),
            Input::Erase => {
                pad.entry.pop();
            }
            _ => {}
        }
    }

    fn add_digit(&mut self, digit: u8) -> Result<(), String> {
        let named = if self.masks_entry() {
            "That digit".to_owned()
        } else {
            digit.to_string()
        };
        let book = self.book();
        let length = book.length();
        let entry = &mut self.pads[self.mover].entry;
        if entry.len() == length {
            return Err(format!(
                "A code has {length} digits. Press Enter to use these, or Backspace to change them."
            ));
        }
        if entry.contains(&digit) && !book.repeats {
            return Err(format!(
                "{named} is already there, and the {length} digits must differ."
            ));
        }
        entry.push(digit);
        Ok(())
    }

    fn submit(&mut self, means_to_repeat: bool) -> Result<(), Remark> {
        let not_yet = |why: String| Remark::Refusal(format!("Not yet: {why}."));
        let code = self
            .book()
            .code(&self.pad().entry)
            .map_err(|error| not_yet(error.to_string()))?;
        let ask = self
            .ask
            .ok_or_else(|| not_yet(format!("{} has still to move", self.names[Side::Second])))?;
        let tried = self
            .current
            .turns
            .iter()
            .position(|turn| turn.guesses[self.mover] == code);
        if ask == Ask::Guess
            && !means_to_repeat
            && let Some(turn) = tried
        {
            return Err(Remark::Repeat(turn + 1));
        }
        self.ask = None;
        self.note_move(ask, code);
        let pad = &mut self.pads[self.mover];
        if ask == Ask::Secret {
            pad.secret = Some(code);
        }
        pad.entry = Vec::new();
        pad.remark = None;
        self.session.answer(code);
        self.take_news(REPLY_WAIT);
        Ok(())
    }
}
