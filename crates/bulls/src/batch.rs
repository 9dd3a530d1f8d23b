//! A match of many games, played in parallel and counted in order.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use tiltyard_files::Diagnostic;

use crate::bots::Host;
use crate::{
    Cancel, Contender, Cost, Failure, Fault, Moment, Played, Player, Rules, Scorecard, Side,
    Unplayed, play_game,
};

/// After a fatal fault in this many games, a bot forfeits the rest of the match.
const STRIKES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfNotLoaded {
    /// Stop the match with an error.
    Refuse,
    /// The bot that failed to load forfeits the rest of the match.
    Forfeit,
}

/// Why a match has no result.
#[derive(Debug)]
pub enum Stopped {
    Cancelled,
    NotLoaded { side: Side, failure: Failure },
}

impl Stopped {
    pub fn diagnostic(&self, contenders: &[Contender; 2]) -> Diagnostic {
        match self {
            Self::Cancelled => Diagnostic::new("", "the match was cancelled", ""),
            Self::NotLoaded { side, failure } => contenders[*side].not_loaded(failure),
        }
    }
}

impl From<Unplayed> for Stopped {
    fn from(unplayed: Unplayed) -> Self {
        let Unplayed::NotLoaded(failures) = unplayed else {
            return Self::Cancelled;
        };
        let mut sides = Side::BOTH.into_iter().zip(*failures);
        let first = sides.find_map(|(side, failure)| {
            Some(Self::NotLoaded {
                side,
                failure: failure?,
            })
        });
        first.unwrap_or(Self::Cancelled)
    }
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub contenders: [Contender; 2],
    pub host: Host,
    pub rules: Rules,
    pub seed: u64,
    /// The numbers of the games to play. The seed and the number together determine a game.
    pub games: RangeInclusive<u32>,
    /// Whether to stop as soon as there is a [verdict](Scorecard::verdict).
    pub until_sure: bool,
    pub threads: usize,
    pub if_not_loaded: IfNotLoaded,
}

type Outcome = (u32, Result<Played, Unplayed>);

impl Batch {
    /// Plays the match and passes each game to `each` in order. The thread count does not affect the result.
    /// If it is cancelled, the result is that of the games so far, if there are any.
    pub fn run(&self, cancel: &Cancel, mut each: impl FnMut(Played)) -> Result<Scorecard, Stopped> {
        let mut tally = Scorecard::default();
        let mut unclaimed = self.games.clone();
        let queue = Mutex::new(self.games.clone());
        let workers = cancel.child();
        let counted = thread::scope(|scope| {
            let (sender, outcomes) = mpsc::sync_channel(64);
            for worker in 0..self.games.clone().take(self.threads.max(1)).count() {
                let sender = sender.clone();
                let queue = &queue;
                let workers = &workers;
                scope.spawn(move || {
                    self.share_a_core_with_bots(worker);
                    self.work(queue, &sender, workers);
                });
            }
            drop(sender);
            let counted = self.count(&outcomes, &mut unclaimed, &mut tally, &mut each);
            // Games started after a third strike or an error do not count, so cancel them instead of waiting.
            workers.cancel();
            counted
        });
        if !cancel.is_cancelled() {
            counted?;
        }
        for number in unclaimed {
            if cancel.is_cancelled() || self.is_settled(&tally) {
                break;
            }
            let mut played = Played::new(number, self.rules);
            played
                .game
                .forfeit_rest(tally.out_after.map(|game| game.is_some()));
            tally.add(&played);
            each(played);
        }
        if cancel.is_cancelled() && tally.games == 0 {
            Err(Stopped::Cancelled)
        } else {
            Ok(tally)
        }
    }

    fn is_settled(&self, tally: &Scorecard) -> bool {
        self.until_sure && tally.verdict().is_some()
    }

    /// Pins this worker to one core, which its script processes inherit on Linux. A worker and its scripts never run
    /// at the same time, and waking another core for each call can cost half as much as the call itself.
    /// Skipped when there is a worker for every core: no core sleeps then, and the OS schedules them better.
    fn share_a_core_with_bots(&self, worker: usize) {
        let any = |is_kind: fn(&Contender) -> bool| self.contenders.iter().any(is_kind);
        // A program may have threads of its own, which need the other cores.
        let has_only_scripts = any(|bot| matches!(bot, Contender::Script(_)))
            && !any(|bot| matches!(bot, Contender::Program(_)));
        if cfg!(target_os = "linux")
            && has_only_scripts
            && let Some(cores) =
                core_affinity::get_core_ids().filter(|cores| cores.len() > self.threads)
        {
            // Offset by the process id, so that concurrent matches do not all use the first core.
            core_affinity::set_for_current(
                cores[(std::process::id() as usize + worker) % cores.len()],
            );
        }
    }

    fn work(
        &self,
        queue: &Mutex<RangeInclusive<u32>>,
        to: &mpsc::SyncSender<Outcome>,
        cancel: &Cancel,
    ) {
        let [mut first, mut second] = self
            .contenders
            .each_ref()
            .map(|c| c.player(&self.host, cancel));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some(number) = next()
            && !cancel.is_cancelled()
        {
            let players: [&mut dyn Player; 2] = [first.as_mut(), second.as_mut()];
            let outcome = play_game(
                players,
                self.rules,
                (self.seed, number),
                cancel,
                &mut |_, _| {},
            );
            if to.send((number, outcome)).is_err() {
                return;
            }
        }
    }

    /// Tallies games in order, until none are left, there is a verdict, or a side has too many strikes.
    fn count(
        &self,
        outcomes: &mpsc::Receiver<Outcome>,
        games: &mut RangeInclusive<u32>,
        tally: &mut Scorecard,
        each: &mut impl FnMut(Played),
    ) -> Result<(), Stopped> {
        let mut early = BTreeMap::new();
        let mut strikes = [0; 2];
        for number in games {
            let outcome = loop {
                match early.remove(&number) {
                    Some(outcome) => break outcome,
                    None => early.extend([outcomes.recv().map_err(|_| Stopped::Cancelled)?]),
                }
            };
            let played = match outcome {
                Err(Unplayed::NotLoaded(failures))
                    if self.if_not_loaded == IfNotLoaded::Forfeit =>
                {
                    strikes =
                        Side::BOTH.map(|side| if failures[side].is_some() { STRIKES } else { 0 });
                    self.never_started(number, *failures)
                }
                outcome => outcome?,
            };
            for side in Side::BOTH {
                strikes[side] += u32::from(played.journal.is_out(side));
            }
            tally.add(&played);
            each(played);
            tally.out_after = strikes.map(|count| (count >= STRIKES).then_some(number));
            if tally.out_after != [None; 2] || self.is_settled(tally) {
                break;
            }
        }
        Ok(())
    }

    fn never_started(&self, number: u32, failures: [Option<Failure>; 2]) -> Played {
        let mut played = Played::new(number, self.rules);
        played
            .game
            .forfeit_rest(failures.each_ref().map(Option::is_some));
        for (side, failure) in Side::BOTH.into_iter().zip(failures) {
            played.journal.faults.extend(failure.map(|failure| Fault {
                side,
                function: "loading".to_owned(),
                moment: Moment::default(),
                failure,
                cost: Cost::RestOfGame,
            }));
        }
        played
    }
}
