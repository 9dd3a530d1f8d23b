//! Plays one game between two players on this machine.

use sha2::{Digest, Sha256};

use crate::{
    Cancel, Failure, Game, Journal, LogLine, Moment, Player, Round, Rules, Seat, Side, Stage, Turn,
};

/// A game, with its bots' logs and faults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The game's number within its match, starting at 1.
    pub number: u32,
    pub game: Game,
    pub journal: Journal,
}

impl Played {
    pub fn new(number: u32, rules: Rules) -> Self {
        Self {
            number,
            game: Game::new(rules),
            journal: Journal::default(),
        }
    }
}

/// Games kept for viewing. Once their logs exceed a size limit, further logs are dropped.
#[derive(Default)]
pub struct KeptGames {
    pub games: Vec<Played>,
    logged_bytes: usize,
}

impl KeptGames {
    const MOST_LOGGED_BYTES: usize = 64 << 20;

    pub fn push(&mut self, mut played: Played) {
        let sizes = played
            .journal
            .log
            .iter()
            .map(|line| size_of::<LogLine>() + line.text.len());
        self.logged_bytes += sizes.sum::<usize>();
        if self.logged_bytes > Self::MOST_LOGGED_BYTES {
            played.journal.log = vec![LogLine {
                side: Side::First,
                moment: Moment::default(),
                text: "[the logs of this run were too large to keep them all]".to_owned(),
            }];
        }
        self.games.push(played);
    }
}

/// Why a game has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unplayed {
    Cancelled,
    /// At least one side failed while loading.
    NotLoaded(Box<[Option<Failure>; 2]>),
}

/// A callback run after every move, with the game so far and the turns of the round in progress.
pub type Observer<'a> = &'a mut dyn FnMut(&Played, &[Turn]);

/// Derives a seed for one part of a match. It reveals nothing about the other parts' seeds.
///
/// It has 53 bits, so that every language can read it from JSON.
pub fn derive_seed(seed: u64, part: [u32; 2]) -> u64 {
    let hash = Sha256::digest(format!("{seed}:{}:{}", part[0], part[1]));
    hash[..8]
        .iter()
        .fold(0, |bits, &byte| bits << 8 | u64::from(byte))
        >> 11
}

/// Plays game `number` of the match with this `seed`.
pub fn play_game(
    players: [&mut dyn Player; 2],
    rules: Rules,
    game: (u64, u32),
    cancel: &Cancel,
    watch: Observer,
) -> Result<Played, Unplayed> {
    play_until(players, rules, game, cancel, watch, Game::is_over)
}

/// Like [`play_game`], but it ends after the first round at which `is_done` holds.
pub fn play_until(
    [first, second]: [&mut dyn Player; 2],
    rules: Rules,
    (seed, number): (u64, u32),
    cancel: &Cancel,
    watch: Observer,
    is_done: impl Fn(&Game) -> bool,
) -> Result<Played, Unplayed> {
    let mut played = Played::new(number, rules);
    let mut seats = [
        Seat::new(first, Side::First),
        Seat::new(second, Side::Second),
    ];
    let failures = Side::BOTH.map(|side| {
        let seed = derive_seed(seed, [number, side as u32]);
        seats[side].load(rules, seed, &mut played.journal).err()
    });
    // Cancelling stops bots in the middle of a call, which must not be recorded as their fault.
    let go_on = || {
        if cancel.is_cancelled() {
            Err(Unplayed::Cancelled)
        } else {
            Ok(())
        }
    };
    go_on()?;
    if failures.iter().any(Option::is_some) {
        return Err(Unplayed::NotLoaded(Box::new(failures)));
    }
    for seat in &mut seats {
        seat.start_game(&mut played.journal);
    }
    while !played.game.is_over() && !is_done(&played.game) {
        let round = play_round(&mut seats, &mut played, watch);
        go_on()?;
        played.game.rounds.push(round);
        for seat in &mut seats {
            seat.end_round(&played.game, &mut played.journal);
        }
        go_on()?;
        watch(&played, &[]);
    }
    Ok(played)
}

fn play_round(seats: &mut [Seat; 2], played: &mut Played, watch: Observer) -> Round {
    let secrets = seats
        .each_mut()
        .map(|seat| seat.secret(&mut played.journal));
    let mut stage = Stage::start(played.game.rules, secrets);
    let mut faulted = [false; 2];
    loop {
        let open = match stage {
            Stage::Decided(round) => return round,
            Stage::Open(open) if faulted.contains(&true) => return open.forfeit(faulted),
            Stage::Open(open) => open,
        };
        stage = match seats.each_mut().map(|seat| seat.guess(&mut played.journal)) {
            [Some(first), Some(second)] => open.play([first, second]),
            guesses => return open.forfeit(guesses.map(|guess| guess.is_none())),
        };
        let decided = matches!(stage, Stage::Decided(_));
        if let Some(&turn) = stage.turns().last() {
            faulted = seats
                .each_mut()
                .map(|s| !s.end_turn(turn, decided, &mut played.journal));
        }
        watch(played, stage.turns());
    }
}
