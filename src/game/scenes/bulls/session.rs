//! Runs a live game on its own thread, and wraps the people at the keyboard as players.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use tiltyard_bulls::bots::Host;
use tiltyard_bulls::online::{Finished, OnlineError, Table};
use tiltyard_bulls::{
    Call, Cancel, Cause, Code, Contender, Failure, Fault, Game, Log, Played, Player, Rules, Side,
    Stopped, Turn, play_until,
};
use tiltyard_files::Diagnostic;

use crate::game::kit::jobs::without_panic;
use crate::game::kit::wake::wake;

/// What the person is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Secret,
    Guess,
}

/// How a game ended: an optional closing message, or the error that left it without a result.
pub type Outcome = Result<Option<String>, Diagnostic>;

/// A message from the game's thread to the overlay.
pub enum News {
    /// A status message to show while hosting and waiting for a guest.
    Note(String),
    Seated {
        opponent: String,
        rules: Rules,
    },
    Moved {
        game: Game,
        turns: Vec<Turn>,
        faults: Vec<Fault>,
    },
    Asks(Side, Ask),
    Ended(Outcome),
}

/// The overlay's end of a game's thread. Dropping it ends the game.
pub struct Session {
    /// Behind a lock only because a resource must be `Sync`.
    news: Mutex<Receiver<News>>,
    answers: Sender<Code>,
    cancel: Cancel,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// The game thread's end of the channels to a [`Session`].
pub struct Line {
    news: Sender<News>,
    answers: Receiver<Code>,
    pub cancel: Cancel,
}

impl Session {
    pub fn start(play: impl FnOnce(&Line) -> Outcome + Send + 'static) -> Self {
        let (tell, news) = mpsc::channel();
        let (answer, answers) = mpsc::channel();
        let cancel = Cancel::default();
        let line = Line {
            news: tell,
            answers,
            cancel: cancel.clone(),
        };
        std::thread::spawn(move || {
            let outcome = without_panic(|| play(&line)).flatten();
            line.tell(News::Ended(outcome));
        });
        Self {
            news: Mutex::new(news),
            answers: answer,
            cancel,
        }
    }

    pub fn news(&mut self, wait: Duration) -> Option<News> {
        self.news.get_mut().ok()?.recv_timeout(wait).ok()
    }

    pub fn answer(&self, code: Code) {
        // Sending fails only if the game has just ended, which `News::Ended` will report.
        let _ = self.answers.send(code);
    }
}

impl Line {
    pub fn tell(&self, news: News) {
        // Sending fails only if the game has been abandoned.
        let _ = self.news.send(news);
        wake();
    }

    fn show(&self, played: &Played, turns: &[Turn]) {
        let game = played.game.clone();
        let faults = played.journal.faults.clone();
        self.tell(News::Moved {
            game,
            turns: turns.to_vec(),
            faults,
        });
    }

    /// Plays a local game against `bot`, or between two people if it is `None`. The saved `moves` are replayed first.
    /// It ends once it is decided, but not before the `rounds_begun` that those moves belong to.
    pub fn play_here(
        &self,
        bot: Option<&Contender>,
        host: &Host,
        (rules, seed): (Rules, u64),
        moves: [Vec<Code>; 2],
        rounds_begun: usize,
    ) -> Outcome {
        let [mut first, mut second] = Side::BOTH.map(|side| Person {
            line: self,
            side,
            made: moves[side].clone().into(),
            interrupted: self.cancel.clone(),
        });
        let mut player = bot.map(|bot| bot.player(host, &self.cancel));
        let second: &mut dyn Player = match &mut player {
            Some(player) => player.as_mut(),
            None => &mut second,
        };
        let outcome = play_until(
            [&mut first, &mut *second],
            rules,
            (seed, 1),
            &self.cancel,
            &mut |played, turns| self.show(played, turns),
            |game| game.is_decided() && game.rounds.len() >= rounds_begun,
        );
        match (outcome.map_err(Stopped::from), bot) {
            (Ok(_), _) => {
                let habits = second.habits_found().join(" ");
                let speaker = if habits.is_empty() { None } else { bot };
                Ok(speaker.map(|bot| format!("{} says: “{habits}”", bot.name())))
            }
            (Err(Stopped::NotLoaded { failure, .. }), Some(bot)) => Err(bot.not_loaded(&failure)),
            (Err(_), _) => Err(OnlineError::Cancelled.into()),
        }
    }

    /// Plays an online game at `table`. `bot`, if given, plays instead of the person.
    pub fn play_online(&self, table: Table, bot: Option<(Contender, Box<dyn Player>)>) -> Outcome {
        self.tell(News::Seated {
            opponent: table.opponent.clone(),
            rules: table.rules,
        });
        let mut person = Person {
            line: self,
            side: Side::First,
            made: VecDeque::new(),
            interrupted: table.hung_up().clone(),
        };
        let (contender, mut player) = bot.unzip();
        let player: &mut dyn Player = match &mut player {
            Some(player) => player.as_mut(),
            None => &mut person,
        };
        match table.play(player, rand::random(), &mut |played, turns| {
            self.show(played, turns)
        }) {
            Finished::Played { lie: Some(lie), .. } => {
                Ok(Some(format!("Your opponent was caught cheating. {lie}.")))
            }
            Finished::Played { .. } => Ok(None),
            Finished::BrokenOff { error, .. } => Err(error.into()),
            Finished::NotLoaded(failure) => {
                Err(contender.map_or(OnlineError::Cancelled.into(), |c| c.not_loaded(&failure)))
            }
        }
    }
}

struct Person<'a> {
    line: &'a Line,
    side: Side,
    /// The moves of a saved game that are still to be replayed.
    made: VecDeque<Code>,
    interrupted: Cancel,
}

impl Player for Person<'_> {
    fn load(&mut self, _: Rules, _: u64, _: Log) -> Result<(), Failure> {
        Ok(())
    }

    fn call(&mut self, call: Call, _: Log) -> Result<Option<Code>, Failure> {
        let ask = match call {
            Call::RoundStart => Ask::Secret,
            Call::TurnStart => Ask::Guess,
            _ => return Ok(None),
        };
        if let Some(code) = self.made.pop_front() {
            return Ok(Some(code));
        }
        self.line.tell(News::Asks(self.side, ask));
        loop {
            match self.line.answers.recv_timeout(Duration::from_millis(200)) {
                Ok(code) => return Ok(Some(code)),
                Err(RecvTimeoutError::Timeout) if !self.interrupted.is_cancelled() => {}
                Err(_) => return Err(Failure::new(Cause::Crashed, "the game was interrupted")),
            }
        }
    }
}
