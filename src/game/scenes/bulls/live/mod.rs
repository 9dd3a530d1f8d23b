//! A local or online game in progress: its state, and what the person may do next.

mod ending;
mod entry;
mod players;
mod saving;
mod view;

use std::time::Duration;

use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::{Codebook, Cost, Fault, Game, Rules, SavedSession, Side};

use self::entry::Notepad;
use self::saving::Position;
pub use self::saving::{new_game, now};
use super::session::{Ask, News, Outcome, Session};
use super::turns::Histories;
use super::{board, cues, faces};
use crate::game::kit::sound::Cue;

/// How long a frame waits for the opponent's reply, so that an instant one causes no flicker.
const REPLY_WAIT: Duration = Duration::from_millis(25);

pub struct Live {
    session: Session,
    /// The display names. A single human player is shown as "You".
    names: [String; 2],
    /// The body whose face each side has.
    bodies: [&'static str; 2],
    /// When the win was first shown, in the interface's seconds.
    won_at: Option<f64>,
    /// The first side's name in the saved game.
    known_as: String,
    seed: u64,
    saved_session: SavedSession,
    is_unsaved: bool,
    /// The saved position to reach, while a resumed game is replaying its moves.
    catching_up: Option<Position>,
    was_on_show: bool,
    game: Game,
    faults: Vec<Fault>,
    current: Histories,
    /// The index and turns of a decided round that is displayed instead of the current one.
    reviewing: Option<(usize, Histories)>,
    ask: Option<Ask>,
    /// The side whose move it is, or that was last asked for one.
    mover: Side,
    pads: [Notepad; 2],
    is_leaving: bool,
    /// Whether an opponent has arrived.
    pub is_seated: bool,
    /// A message about the last connection that was rejected while hosting.
    pub note: Option<String>,
    pub ended: Option<Outcome>,
    /// The sound for the latest event, until it is played.
    pub cue: Option<Cue>,
}

impl Live {
    /// Creates the state for a game. Returns `None` if `saved` has no [`SavedSession`].
    pub fn new(session: Session, saved: &Recording) -> Option<Self> {
        let saved_session = saved.saved_session.clone()?;
        let known_as = saved.players[Side::First].clone();
        let is_alone =
            saved_session.is_person(Side::First) && !saved_session.is_person(Side::Second);
        let shown_as = if is_alone { "You" } else { &known_as };
        Some(Self {
            session,
            names: [shown_as.to_owned(), String::new()],
            bodies: [faces::PERSON, faces::of_rival(saved.rival())],
            won_at: None,
            known_as,
            seed: saved.seed,
            saved_session,
            is_unsaved: false,
            catching_up: None,
            was_on_show: false,
            game: Game::new(Rules::STANDARD),
            faults: Vec::new(),
            current: Histories::default(),
            reviewing: None,
            ask: None,
            mover: Side::First,
            pads: Default::default(),
            is_leaving: false,
            is_seated: false,
            note: None,
            ended: None,
            cue: None,
        })
    }

    pub fn seat(&mut self, opponent: String, rules: Rules) {
        self.names[Side::Second] = opponent;
        self.game = Game::new(rules);
        self.current = Histories::of(self.book(), &[], None, 0);
        self.is_seated = true;
    }

    pub fn awaits_move(&self) -> bool {
        self.ask.is_some()
    }

    /// Where the game stands, in a few words.
    pub fn headline(&self) -> Option<String> {
        let round = self.game.rounds.len() + 1;
        let whose = if self.is_shared() {
            format!("{}'s", self.names[self.mover])
        } else {
            "your".to_owned()
        };
        self.is_seated.then(|| match (&self.ended, self.ask) {
            (Some(Ok(_)), _) => {
                board::result(&self.game, self.names.each_ref().map(String::as_str))
            }
            (Some(Err(_)), _) => "the game broke off".to_owned(),
            (None, Some(Ask::Secret)) => format!("{whose} secret for round {round}"),
            (None, Some(Ask::Guess)) => format!(
                "{whose} guess {} in round {round}",
                self.current.turns.len() + 1
            ),
            (None, None) => format!("waiting for {}", self.names[Side::Second]),
        })
    }

    pub fn follow(&mut self) {
        self.take_news(Duration::ZERO);
    }

    /// Handles messages from the game's thread. Until it is the person's turn, it waits up to `wait` for each.
    fn take_news(&mut self, wait: Duration) {
        let decided = self.game.rounds.len();
        let had_ended = self.ended.is_some();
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
                // Answer automatically: nobody wants to keep picking secrets against a bot that is out of the game.
                News::Asks(..) if self.opponent_is_out() => {
                    self.session.answer(self.book().random(&mut rand::rng()))
                }
                News::Asks(side, ask) => (self.mover, self.ask) = (side, Some(ask)),
                News::Ended(outcome) => (self.ended, self.ask) = (Some(outcome), None),
            }
        }
        let is_live = self.catching_up.is_none();
        if let Some(turns) = latest_turns {
            self.is_unsaved |= is_live;
            if is_live && turns.len() > self.current.turns.len() {
                self.cue = turns.last().map(cues::of_turn);
            }
            self.current = Histories::of(self.book(), &turns, None, 0);
        }
        let has_stopped = self.ask.is_some() || self.ended.is_some();
        if has_stopped && let Some(position) = self.catching_up.take() {
            self.arrive(&position);
        }
        if is_live && self.game.rounds.len() > decided {
            self.cue = self.game.rounds.last().map(cues::of_round);
            self.pads = Default::default();
            let last_played = self
                .game
                .rounds
                .iter()
                .rposition(|round| round.secrets[Side::Second].is_some());
            let skips_walkovers = self.opponent_is_out() || self.game.liar.is_some();
            self.review(match last_played {
                Some(round) if skips_walkovers => round,
                _ => self.game.rounds.len() - 1,
            });
        }
        if !had_ended && matches!(self.ended, Some(Ok(_))) {
            self.cue = Some(cues::of_game(&self.game, self.is_shared()));
            self.is_unsaved = true;
        }
    }

    fn is_finished(&self) -> bool {
        self.game.is_over() || matches!(self.ended, Some(Ok(_)))
    }

    /// Whether both sides are on this machine.
    fn is_local(&self) -> bool {
        self.saved_session.resume.is_some()
    }

    fn takes_rating(&self) -> bool {
        self.is_by_hand() && matches!(self.ended, Some(Ok(_)))
    }

    fn opponent_is_out(&self) -> bool {
        self.faults
            .iter()
            .any(|fault| fault.side == Side::Second && fault.cost == Cost::RestOfGame)
    }

    fn review(&mut self, round: usize) {
        self.reviewing = self.game.rounds.get(round).map(|decided| {
            (
                round,
                Histories::of(
                    self.book(),
                    &decided.turns,
                    Some(&self.saved_session),
                    round,
                ),
            )
        });
    }

    fn book(&self) -> Codebook {
        self.game.rules.codebook()
    }

    fn pad(&self) -> &Notepad {
        &self.pads[self.mover]
    }

    fn is_hiding(&self) -> bool {
        self.pad().secret.is_none()
    }

    /// Whether a person plays the first side, and not a bot on the user's behalf.
    fn is_by_hand(&self) -> bool {
        self.saved_session.is_person(Side::First)
    }

    /// Whether two people share the screen.
    fn is_shared(&self) -> bool {
        self.saved_session.is_person(Side::Second)
    }

    fn masks_entry(&self) -> bool {
        self.is_shared() && self.is_hiding()
    }
}
