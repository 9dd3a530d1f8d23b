//! A game in progress, here or online: what is known of it, and what the person may do next.

mod view;

use std::time::Duration;

use super::{
    board::{self, Histories},
    coach, cues,
    session::{Ask, News, Outcome, Session},
};
use crate::bulls::{Code, Cost, Fault, Game, Rules, Side};
use crate::game::kit::sound::Cue;

/// How long a frame waits for the opponent's reply, so that an instant one causes no flicker.
const REPLY_WAIT: Duration = Duration::from_millis(25);

/// Something that the person did, by key or by click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Input {
    Digit(u8),
    Cross(u8),
    /// The next digit is to be crossed out.
    CrossNext,
    Erase,
    Roll,
    Confirm,
    Hint,
}

enum Remark {
    Hint(String),
    Refusal(String),
}

/// What the person has jotted down this round.
#[derive(Default)]
struct Notepad {
    secret: Option<Code>,
    entry: Vec<u8>,
    crossed: [bool; 10],
    crosses_next: bool,
    remark: Option<Remark>,
}

pub struct Live {
    session: Session,
    names: [String; 2],
    /// `false` when a bot plays for the user.
    by_hand: bool,
    game: Game,
    faults: Vec<Fault>,
    current: Histories,
    /// A decided round that is on show in place of the current one.
    reviewing: Option<(usize, Histories)>,
    ask: Option<Ask>,
    pad: Notepad,
    is_leaving: bool,
    /// Whether an opponent has arrived.
    pub is_seated: bool,
    /// The latest caller that a waiting host turned away.
    pub note: Option<String>,
    pub ended: Option<Outcome>,
    /// For what has just happened, until it is played.
    pub cue: Option<Cue>,
}

impl Live {
    /// `bot` names the bot that plays for the user, if one does.
    pub fn new(session: Session, bot: Option<String>) -> Self {
        Self {
            session,
            by_hand: bot.is_none(),
            names: [bot.unwrap_or_else(|| "You".to_owned()), String::new()],
            game: Game::new(Rules::STANDARD),
            faults: Vec::new(),
            current: Histories::default(),
            reviewing: None,
            ask: None,
            pad: Notepad::default(),
            is_leaving: false,
            is_seated: false,
            note: None,
            ended: None,
            cue: None,
        }
    }

    pub fn seat(&mut self, opponent: String, rules: Rules) {
        self.names[Side::Second] = opponent;
        self.game = Game::new(rules);
        self.is_seated = true;
    }

    pub fn awaits_move(&self) -> bool {
        self.ask.is_some()
    }

    /// Where the game stands, in a few words.
    pub fn headline(&self) -> Option<String> {
        let round = self.game.rounds.len() + 1;
        self.is_seated.then(|| match (&self.ended, self.ask) {
            (Some(Ok(_)), _) => {
                board::result(&self.game, self.names.each_ref().map(String::as_str))
            }
            (Some(Err(_)), _) => "the game broke off".to_owned(),
            (None, Some(Ask::Secret)) => format!("your secret for round {round}"),
            (None, Some(Ask::Guess)) => format!(
                "your guess {} in round {round}",
                self.current.turns.len() + 1
            ),
            (None, None) => format!("waiting for {}", self.names[Side::Second]),
        })
    }

    pub fn follow(&mut self) {
        self.take_news(Duration::ZERO);
    }

    /// Waits up to `wait` for each piece of news, until it is the person's turn.
    fn take_news(&mut self, wait: Duration) {
        let decided = self.game.rounds.len();
        let mut latest_turns = None;
        while let Some(news) = self.session.news(if self.ask.is_none() {
            wait
        } else {
            Duration::ZERO
        }) {
            match news {
                News::Note(note) => self.note = Some(note),
                News::Seated { opponent, rules } => self.seat(opponent, rules),
                News::Moved {
                    game,
                    turns,
                    faults,
                } => (self.game, self.faults, latest_turns) = (game, faults, Some(turns)),
                // Nobody wants to go on picking secrets against a bot that is out of the game.
                News::Asks(_) if self.opponent_is_out() => {
                    self.session.answer(Code::random(&mut rand::rng()))
                }
                News::Asks(ask) => self.ask = Some(ask),
                News::Ended(outcome) => (self.ended, self.ask) = (Some(outcome), None),
            }
        }
        if let Some(turns) = latest_turns {
            if turns.len() > self.current.turns.len() {
                self.cue = turns.last().map(cues::of_turn);
            }
            self.current = Histories::of(&turns);
        }
        if self.game.rounds.len() > decided {
            self.cue = cues::of_game(&self.game);
            self.pad = Notepad::default();
            let last_played = self
                .game
                .rounds
                .iter()
                .rposition(|round| round.secrets[Side::Second].is_some());
            let skips_walkovers = self.opponent_is_out() || self.game.liar.is_some();
            self.review(
                last_played
                    .filter(|_| skips_walkovers)
                    .unwrap_or(self.game.rounds.len() - 1),
            );
        }
    }

    fn opponent_is_out(&self) -> bool {
        self.faults
            .iter()
            .any(|fault| fault.side == Side::Second && fault.cost == Cost::RestOfGame)
    }

    fn review(&mut self, round: usize) {
        self.reviewing = self
            .game
            .rounds
            .get(round)
            .map(|decided| (round, Histories::of(&decided.turns)));
    }

    fn is_hiding(&self) -> bool {
        self.pad.secret.is_none()
    }

    fn apply(&mut self, input: Input) {
        if self.ended.is_some() || !self.by_hand {
            return;
        }
        self.is_leaving = false;
        // Only Enter ends a review, or a guess typed in haste would become the next secret.
        if self.reviewing.is_some() {
            self.reviewing.take_if(|_| input == Input::Confirm);
            return;
        }
        // A hint stays while its code is being typed.
        self.pad
            .remark
            .take_if(|remark| matches!(remark, Remark::Refusal(_)));
        let crosses = std::mem::take(&mut self.pad.crosses_next);
        let outcome = match input {
            Input::Digit(digit) if !crosses => self.add_digit(digit),
            Input::Confirm => self.submit(),
            other => return self.jot(other, crosses),
        };
        if let Err(refusal) = outcome {
            self.pad.remark = Some(Remark::Refusal(refusal));
        }
    }

    fn jot(&mut self, input: Input, was_crossing: bool) {
        let is_hiding = self.is_hiding();
        let pad = &mut self.pad;
        match input {
            Input::Digit(digit) | Input::Cross(digit) if !is_hiding => {
                pad.crossed[usize::from(digit)] ^= true
            }
            Input::CrossNext if !is_hiding => pad.crosses_next = !was_crossing,
            Input::Hint if !is_hiding => {
                pad.remark = Some(Remark::Hint(coach::hint(&self.current.turns, Side::First)))
            }
            Input::Roll if is_hiding => {
                pad.entry = Code::random(&mut rand::rng()).digits().to_vec()
            }
            Input::Erase => {
                pad.entry.pop();
            }
            _ => {}
        }
    }

    fn add_digit(&mut self, digit: u8) -> Result<(), String> {
        if self.pad.entry.len() == 3 {
            return Err(
                "A code has 3 digits. Press Enter to use these, or Backspace to change them."
                    .to_owned(),
            );
        }
        if self.pad.entry.contains(&digit) {
            return Err(format!(
                "{digit} is already there, and the 3 digits must differ."
            ));
        }
        self.pad.entry.push(digit);
        Ok(())
    }

    fn submit(&mut self) -> Result<(), String> {
        let code =
            Code::from_digits(&self.pad.entry).map_err(|error| format!("Not yet: {error}."))?;
        let ask = self
            .ask
            .take()
            .ok_or_else(|| format!("Not yet: {} has still to move.", self.names[Side::Second]))?;
        if ask == Ask::Secret {
            self.pad.secret = Some(code);
        }
        self.pad.entry = Vec::new();
        self.pad.remark = None;
        self.session.answer(code);
        self.take_news(REPLY_WAIT);
        Ok(())
    }
}
