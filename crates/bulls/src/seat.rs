//! Wraps one player during a game: makes its calls, collects its log, and records its faults.

use crate::{
    Call, Cause, Clue, Code, Cost, Failure, Fault, Game, Journal, LOG_LIMIT, LogLine, Moment,
    Player, Rules, Side, Turn,
};

pub struct Seat<'a> {
    player: &'a mut dyn Player,
    side: Side,
    moment: Moment,
    /// This round's guesses and clues, to show beside an invalid code.
    history: Vec<(Code, Clue)>,
    logged_bytes: usize,
    out: bool,
}

impl<'a> Seat<'a> {
    pub fn new(player: &'a mut dyn Player, side: Side) -> Self {
        let moment = Moment::default();
        Self {
            player,
            side,
            moment,
            history: Vec::new(),
            logged_bytes: 0,
            out: false,
        }
    }

    pub fn load(&mut self, rules: Rules, seed: u64, journal: &mut Journal) -> Result<(), Failure> {
        let mut log = logger(self.side, self.moment, &mut self.logged_bytes, journal);
        self.player.load(rules, seed, &mut log)
    }

    pub fn start_game(&mut self, journal: &mut Journal) {
        self.call(Call::GameStart, Cost::Nothing, journal);
    }

    /// Starts the next round and asks for a secret. `None` means a forfeit.
    pub fn secret(&mut self, journal: &mut Journal) -> Option<Code> {
        self.moment = Moment {
            round: self.moment.round + 1,
            turn: 0,
        };
        self.history.clear();
        self.call(Call::RoundStart, Cost::Round, journal).flatten()
    }

    /// Starts the next turn and asks for a guess. `None` means a forfeit.
    pub fn guess(&mut self, journal: &mut Journal) -> Option<Code> {
        self.moment.turn += 1;
        self.call(Call::TurnStart, Cost::Round, journal).flatten()
    }

    /// Tells the player the result of a turn. Returns `false` if the player faults or is already out.
    pub fn end_turn(&mut self, turn: Turn, decided: bool, journal: &mut Journal) -> bool {
        let result = turn.clues[self.side];
        self.history.push((turn.guesses[self.side], result));
        let call = Call::TurnEnd {
            result,
            opponentchoice: turn.guesses[self.side.other()],
        };
        self.call(
            call,
            if decided { Cost::Nothing } else { Cost::Round },
            journal,
        )
        .is_some()
    }

    /// Tells the player about the last round of `game`, and about the game if it is over.
    pub fn end_round(&mut self, game: &Game, journal: &mut Journal) {
        let own = self.side;
        let other = self.side.other();
        let score = game.score();
        let win = |winner: Option<Side>| winner.map_or(0, |side| if side == own { 1 } else { -1 });
        if let Some(round) = game.rounds.last() {
            let call = Call::RoundEnd {
                win: win(round.winner),
                wincnt: score[own],
                losecnt: score[other],
                opponent_number: round.secrets[other],
            };
            self.call(call, Cost::Nothing, journal);
        }
        if game.is_over() {
            self.call(
                Call::GameEnd {
                    win: win(game.winner()),
                },
                Cost::Nothing,
                journal,
            );
        }
    }

    /// Calls the player. Returns `None` if it is out, or if it faults, which is recorded with at least `stake` as cost.
    fn call(&mut self, call: Call, stake: Cost, journal: &mut Journal) -> Option<Option<Code>> {
        if self.out {
            return None;
        }
        let answer = {
            let mut log = logger(self.side, self.moment, &mut self.logged_bytes, journal);
            self.player.call(call, &mut log)
        };
        answer
            .map_err(|failure| journal.faults.push(self.charge(call, stake, failure)))
            .ok()
    }

    fn charge(&mut self, call: Call, stake: Cost, mut failure: Failure) -> Fault {
        if failure.cause == Cause::InvalidCode && !self.history.is_empty() {
            let told = self
                .history
                .iter()
                .map(|(guess, clue)| format!("{guess} ({clue})"));
            failure.message += &format!("; this round: {}", told.collect::<Vec<_>>().join(", "));
        }
        self.out = failure.cause.is_fatal();
        Fault {
            side: self.side,
            function: call.function().to_owned(),
            moment: self.moment,
            failure,
            cost: if self.out { Cost::RestOfGame } else { stake },
        }
    }
}

fn logger(
    side: Side,
    moment: Moment,
    logged_bytes: &mut usize,
    journal: &mut Journal,
) -> impl FnMut(&str) {
    move |text| {
        if *logged_bytes > LOG_LIMIT {
            return;
        }
        // Count the newline too, or empty lines would never reach the limit.
        *logged_bytes += text.len() + 1;
        let notice = "[over 1 MiB logged: the rest of this game's log is dropped]";
        let text = if *logged_bytes > LOG_LIMIT {
            notice
        } else {
            text
        }
        .to_owned();
        journal.log.push(LogLine { side, moment, text });
    }
}
