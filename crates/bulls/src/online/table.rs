//! One game over a link. Both ends run this same code, each with its own player first.
//!
//! During a round, the peer's clues are trusted. Once its secret is revealed, the referee replays the
//! round from the moves, and any difference counts as cheating.

use std::time::Duration;

use super::link::Link;
use super::message::{Message, Role, Session, nonce};
use super::{OnlineError, Timeouts};
use crate::{
    Cancel, Clue, Code, Ending, Failure, Moment, Observer, Played, Player, Round, Rules, Seat,
    Side, Stage, Turn, derive_seed,
};

pub struct Table {
    pub(super) link: Link,
    pub(super) session: Session,
    pub(super) role: Role,
    pub(super) timeouts: Timeouts,
    pub opponent: String,
    /// The rules, which the host chose.
    pub rules: Rules,
}

/// How an online game ended.
#[derive(Debug)]
pub enum Finished {
    /// The game has a result. `lie` describes how the opponent cheated, if it forfeited for that.
    Played {
        played: Played,
        lie: Option<String>,
    },
    /// An error ended the game early. `played` has the rounds decided until then.
    BrokenOff {
        played: Played,
        error: OnlineError,
    },
    NotLoaded(Failure),
}

enum Halt {
    Lie(String),
    OnlineError(OnlineError),
}

impl From<OnlineError> for Halt {
    fn from(error: OnlineError) -> Self {
        Self::OnlineError(error)
    }
}

/// A move from each side, committed but not yet revealed. `None` means that side forfeited.
struct Sealed {
    at: Moment,
    own: Option<(Code, String)>,
    their_hash: Option<String>,
}

impl Sealed {
    fn forfeits(&self) -> [bool; 2] {
        [self.own.is_none(), self.their_hash.is_none()]
    }
}

impl Table {
    /// A token that is cancelled when the connection ends, so that a player can stop working on its move.
    pub fn hung_up(&self) -> &Cancel {
        &self.link.down
    }

    pub fn play(mut self, player: &mut dyn Player, seed: u64, watch: Observer) -> Finished {
        let mut played = Played::new(1, self.rules);
        let mut seat = Seat::new(player, Side::First);
        if let Err(failure) = seat.load(
            self.rules,
            derive_seed(seed, [1, self.role as u32]),
            &mut played.journal,
        ) {
            return Finished::NotLoaded(failure);
        }
        seat.start_game(&mut played.journal);
        let mut lie = None;
        while !played.game.is_over() {
            match self.play_round(&mut seat, &mut played, watch) {
                Ok(round) => played.game.rounds.push(round),
                Err(Halt::OnlineError(error)) => return Finished::BrokenOff { played, error },
                Err(Halt::Lie(what)) => {
                    lie = Some(format!(
                        "In round {} it {what}",
                        played.game.rounds.len() + 1
                    ));
                    played.game.liar = Some(Side::Second);
                    played.game.forfeit_rest([false, true]);
                }
            }
            seat.end_round(&played.game, &mut played.journal);
            watch(&played, &[]);
        }
        Finished::Played { played, lie }
    }

    fn play_round(
        &mut self,
        seat: &mut Seat,
        played: &mut Played,
        watch: Observer,
    ) -> Result<Round, Halt> {
        let mut at = Moment {
            round: played.game.rounds.len() as u32 + 1,
            turn: 0,
        };
        let secret = seat.secret(&mut played.journal);
        let secrets = self.seal(at, secret)?;
        let mut forfeits = secrets.forfeits();
        let mut turns = Vec::new();
        let mut candidates = self.rules.codebook().codes().to_vec();
        let mut can_go_on = true;
        while let Some(secret) = secret
            && forfeits == [false; 2]
            && Ending::after(&turns, self.rules).is_none()
        {
            at.turn += 1;
            let guess = if can_go_on {
                seat.guess(&mut played.journal)
            } else {
                None
            };
            let guesses = self.seal(at, guess)?;
            forfeits = guesses.forfeits();
            if let [Some(own), Some(theirs)] = self.open(guesses)? {
                let turn = self.trade_clues([own, theirs], secret)?;
                // Check for impossible clues before the player sees them, since it may not cope with them.
                own.narrow(turn.clues[Side::First], &mut candidates);
                if candidates.is_empty() {
                    return Err(Halt::Lie(
                        "gave a false clue: no code fits all its clues".to_owned(),
                    ));
                }
                turns.push(turn);
                let decided = Ending::after(&turns, self.rules).is_some();
                can_go_on = seat.end_turn(turn, decided, &mut played.journal);
                watch(played, &turns);
            }
        }
        let secrets = self.open(secrets)?;
        audit(self.rules, secrets, &turns, forfeits)
    }

    fn receive(&mut self, timeout: Duration) -> Result<Message, OnlineError> {
        self.link.receive(timeout)?.within(self.rules.codebook())
    }

    /// Exchanges commitments with the peer. `None` sends a forfeit.
    fn seal(&mut self, at: Moment, code: Option<Code>) -> Result<Sealed, Halt> {
        let own = code.map(|code| (code, nonce()));
        let own_hash = own
            .as_ref()
            .map(|(code, salt)| self.session.commitment(self.role, at, *code, salt));
        // A player who was interrupted has not forfeited.
        if own.is_none() && self.link.down.is_cancelled() {
            return Err(self.link.close().into());
        }
        self.link.send(
            &own_hash
                .clone()
                .map_or(Message::Forfeit, |hash| Message::Commit { hash }),
        );
        let their_hash = match self.receive(self.timeouts.thinking)? {
            Message::Commit { hash } if Some(&hash) == own_hash.as_ref() => {
                return Err(Halt::Lie("echoed our commitment as its own".to_owned()));
            }
            Message::Commit { hash } => Some(hash),
            Message::Forfeit => None,
            _ => return Err(OnlineError::OutOfTurn.into()),
        };
        Ok(Sealed {
            at,
            own,
            their_hash,
        })
    }

    /// Exchanges the committed moves, and checks the peer's against its commitment.
    fn open(
        &mut self,
        Sealed {
            at,
            own,
            their_hash,
        }: Sealed,
    ) -> Result<[Option<Code>; 2], Halt> {
        let own = own.map(|(code, salt)| {
            self.link.send(&Message::Reveal { code, salt });
            code
        });
        let Some(hash) = their_hash else {
            return Ok([own, None]);
        };
        // The peer reveals its secret only after its bot has handled the last turn, which may be slow.
        let timeout = if at.turn == 0 {
            self.timeouts.thinking
        } else {
            self.timeouts.silence
        };
        let Message::Reveal { code, salt } = self.receive(timeout)? else {
            return Err(OnlineError::OutOfTurn.into());
        };
        if self.session.commitment(self.role.other(), at, code, &salt) != hash {
            let what = if at.turn == 0 { "secret" } else { "guess" };
            return Err(Halt::Lie(format!(
                "changed its {what}: {code} is not what it committed to"
            )));
        }
        Ok([own, Some(code)])
    }

    fn trade_clues(&mut self, guesses: [Code; 2], secret: Code) -> Result<Turn, Halt> {
        let theirs: Clue = guesses[Side::Second].clue(secret);
        self.link.send(&Message::Clue { result: theirs });
        match self.receive(self.timeouts.silence)? {
            Message::Clue { result } => Ok(Turn {
                guesses,
                clues: [result, theirs],
            }),
            _ => Err(OnlineError::OutOfTurn.into()),
        }
    }
}

/// Replays the round with both secrets known, to check the clues that the peer gave.
fn audit(
    rules: Rules,
    secrets: [Option<Code>; 2],
    told: &[Turn],
    forfeits: [bool; 2],
) -> Result<Round, Halt> {
    let mut stage = Stage::start(rules, secrets);
    for turn in told {
        if let Stage::Open(open) = stage {
            stage = open.play(turn.guesses);
        }
        if let Some(truth) = stage.turns().last().filter(|truth| *truth != turn) {
            let [guess, _] = turn.guesses;
            let [said, truth] = [turn, truth].map(|turn| turn.clues[Side::First]);
            return Err(Halt::Lie(format!(
                "gave a false clue: {guess} earned {truth}, not {said}"
            )));
        }
    }
    Ok(match stage {
        Stage::Open(open) => open.forfeit(forfeits),
        Stage::Decided(round) => round,
    })
}
