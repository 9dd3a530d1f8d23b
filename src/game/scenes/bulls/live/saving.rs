//! Saves a game in progress, and resumes a saved one.

use std::time::{Duration, SystemTime};

use tiltyard_bulls::bots::Host;
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::{
    Clue, Code, Effort, Game, Journal, Played, Resume, Rival, RoundEffort, Rules, SavedSession,
    Side, Turn,
};
use tiltyard_files::Diagnostic;

use super::Live;
use crate::game::scenes::bulls::session::{Ask, Session};

/// The current time, in seconds since the Unix epoch.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs()
}

/// Creates a saved game with no moves yet. It can be resumed only if it has a `rival`.
pub fn new_game(
    players: [String; 2],
    rules: Rules,
    people: [bool; 2],
    rival: Option<Rival>,
    aids_locked: bool,
) -> Recording {
    Recording {
        players,
        seed: rand::random::<u32>().into(),
        rules,
        games: vec![Played::new(1, rules)],
        saved_session: Some(SavedSession {
            started: now(),
            people: people.map(|is_person| is_person.then(Vec::new)),
            aids_locked,
            rules_name: None,
            rating: None,
            resume: rival.map(|rival| Resume {
                rival,
                clues: Vec::new(),
                crossed: Default::default(),
            }),
        }),
    }
}

/// The state that a game had when it was saved: its decided rounds, and the clues of the open round.
pub(super) struct Position {
    game: Game,
    clues: Vec<[Clue; 2]>,
}

impl Position {
    /// Whether the replay reached this position. It may be further on, since a move is saved before its reply.
    fn was_reached(&self, game: &Game, open_turns: &[Turn]) -> bool {
        let next_round = game.rounds.get(self.game.rounds.len());
        let turns = next_round.map_or(open_turns, |round| &round.turns);
        let clues: Vec<_> = turns.iter().map(|turn| turn.clues).collect();
        game.rounds.starts_with(&self.game.rounds) && clues.starts_with(&self.clues)
    }
}

impl Live {
    /// Resumes a local game by replaying its saved moves. Returns `None` if it cannot be resumed.
    pub fn resume(saved: &Recording, host: Host) -> Option<Self> {
        let saved_session = saved.saved_session.as_ref()?;
        let resume = saved_session.resume.as_ref()?;
        if resume.rival.is_missing() {
            return None;
        }
        let position = Position {
            game: saved.games.first()?.game.clone(),
            clues: resume.clues.clone(),
        };
        let bot = resume.rival.bot();
        let terms = (saved.rules, saved.seed);
        let moves = Side::BOTH.map(|side| saved_session.moves(side));
        let rounds_begun = saved_session.people[Side::First]
            .as_ref()
            .map_or(0, Vec::len);
        let session = Session::start(move |line| {
            line.play_here(bot.as_ref(), &host, terms, moves, rounds_begun)
        });
        let mut live = Self::new(session, saved)?;
        live.seat(saved.players[Side::Second].clone(), saved.rules);
        live.catching_up = Some(position);
        Some(live)
    }

    /// Finishes resuming once the saved moves are replayed. Ends the game with an error if `position` was not reached.
    pub(super) fn arrive(&mut self, position: &Position) {
        if matches!(self.ended, Some(Err(_))) {
            return;
        }
        if !position.was_reached(&self.game, &self.current.turns) {
            let cause = format!(
                "{} played differently this time, so the game cannot go on",
                self.names[Side::Second]
            );
            self.ended = Some(Err(Diagnostic::new(
                "",
                cause,
                "its finished rounds stay in History",
            )));
            self.ask = None;
            return;
        }
        let decided = self.game.rounds.len();
        for side in Side::BOTH {
            let open = self.saved_session.people[side]
                .as_ref()
                .and_then(|rounds| rounds.get(decided));
            self.pads[side].secret = open.map(|round| round.secret);
            if let Some(resume) = &self.saved_session.resume
                && open.is_some()
            {
                self.pads[side].crossed =
                    std::array::from_fn(|digit| resume.crossed[side].contains(&(digit as u8)));
            }
        }
        if self.ended.is_some() {
            self.is_unsaved = true;
            self.review(decided.saturating_sub(1));
        }
    }

    /// Adds `elapsed` to the mover's thinking time, if the game was visible and waiting for a move.
    pub fn think(&mut self, elapsed: Duration) {
        if std::mem::take(&mut self.was_on_show) && self.ask.is_some() && self.reviewing.is_none() {
            self.pads[self.mover].turn.thinking += elapsed;
        }
    }

    pub(super) fn note_move(&mut self, ask: Ask, code: Code) {
        let turn = std::mem::take(&mut self.pads[self.mover].turn);
        let Some(rounds) = &mut self.saved_session.people[self.mover] else {
            return;
        };
        match (ask, rounds.last_mut()) {
            (Ask::Guess, Some(round)) => round.guesses.push(Effort {
                code,
                seconds: (turn.thinking.as_secs_f64() * 10.0).round() / 10.0,
                hint: turn.hint,
                counted: turn.has_counted,
            }),
            _ => rounds.push(RoundEffort {
                secret: code,
                guesses: Vec::new(),
            }),
        }
        self.is_unsaved = true;
    }

    /// Returns the game to save, if it changed since the last call and a person has made at least one guess.
    pub fn take_unsaved(&mut self) -> Option<Recording> {
        let mut rounds = self.saved_session.people.iter().flatten().flatten();
        let has_guess = rounds.any(|round| !round.guesses.is_empty());
        if !std::mem::take(&mut self.is_unsaved) || !has_guess {
            return None;
        }
        let mut saved_session = self.saved_session.clone();
        if self.is_finished() {
            saved_session.resume = None;
        }
        if let Some(resume) = &mut saved_session.resume {
            resume.clues = self.current.turns.iter().map(|turn| turn.clues).collect();
            resume.crossed = self.pads.each_ref().map(|pad| {
                (0..10)
                    .filter(|&digit| pad.crossed[usize::from(digit)])
                    .collect()
            });
        }
        let played = Played {
            number: 1,
            game: self.game.clone(),
            journal: Journal {
                log: Vec::new(),
                faults: self.faults.clone(),
            },
        };
        Some(Recording {
            players: [self.known_as.clone(), self.names[Side::Second].clone()],
            seed: self.seed,
            rules: self.game.rules,
            games: vec![played],
            saved_session: Some(saved_session),
        })
    }
}
