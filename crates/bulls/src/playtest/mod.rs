//! A playtest report: how each set of rules played, and how each player fared against each opponent.

mod guess_rows;
mod repeats;
mod rule_sets;
mod table;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub use self::guess_rows::write_guesses;
pub use self::rule_sets::{Measure, RuleSet};
use crate::guesses::is_probe;
use crate::recording::Recording;
use crate::{Effort, Ending, Game, Round, Rules, Side, WinRate};

struct JudgedGuess {
    effort: Option<Effort>,
    codes_before: usize,
    codes_after: usize,
    /// Whether earlier clues had ruled it out, and no hint suggested it.
    is_slip: bool,
    /// Whether it is a slip that narrows the field well.
    is_probe: bool,
}

fn judged_guesses(rules: Rules, round: &Round, side: Side, efforts: &[Effort]) -> Vec<JudgedGuess> {
    let mut candidates = rules.codebook().codes().to_vec();
    let mut judged = Vec::new();
    for (index, turn) in round.turns.iter().enumerate() {
        let guess = turn.guesses[side];
        let effort = efforts.get(index).copied();
        let is_ruled_out = turn.ruled_out_by(&round.turns[..index], side).is_some();
        let is_slip = is_ruled_out && !effort.is_some_and(Effort::is_hinted);
        let is_probe = is_slip && is_probe(guess, &candidates);
        let codes_before = candidates.len();
        guess.narrow(turn.clues[side], &mut candidates);
        judged.push(JudgedGuess {
            effort,
            codes_before,
            codes_after: candidates.len(),
            is_slip,
            is_probe,
        });
    }
    judged
}

/// How one player did over some games. Only decided rounds count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub games: u64,
    pub unfinished: u64,
    pub rounds: u64,
    pub rounds_won: u64,
    pub rounds_tied: u64,
    pub guesses: u64,
    pub slips: u64,
    /// The slips that narrowed the field at least as well as the median code that still fitted.
    pub probes: u64,
    pub hints: u64,
    pub dead_heats: u64,
    pub turn_limits: u64,
    /// The number of rounds in which the player found the secret, by guesses needed. Index 0 is for one guess.
    pub found_with: Vec<u64>,
    /// The thinking time for each guess. Empty for bots.
    pub seconds: Vec<f64>,
}

impl Record {
    fn add_game(&mut self, is_finished: bool, rounds: &[(&Round, Vec<JudgedGuess>)], side: Side) {
        self.games += 1;
        self.unfinished += u64::from(!is_finished);
        for (round, guesses) in rounds {
            self.add_round(round, side, guesses);
        }
    }

    fn add_round(&mut self, round: &Round, side: Side, guesses: &[JudgedGuess]) {
        self.rounds += 1;
        self.rounds_won += u64::from(round.winner == Some(side));
        self.rounds_tied += u64::from(round.winner.is_none());
        self.dead_heats += u64::from(round.ending == Ending::DeadHeat);
        self.turn_limits += u64::from(round.ending == Ending::TurnLimit);
        for (index, (turn, guess)) in round.turns.iter().zip(guesses).enumerate() {
            self.guesses += 1;
            self.slips += u64::from(guess.is_slip);
            self.probes += u64::from(guess.is_probe);
            self.hints += u64::from(guess.effort.is_some_and(|effort| effort.hint.is_some()));
            self.seconds
                .extend(guess.effort.map(|effort| effort.seconds));
            if turn.is_right(side) {
                self.found_with
                    .resize(self.found_with.len().max(index + 1), 0);
                self.found_with[index] += 1;
            }
        }
    }

    pub fn round_rate(&self) -> WinRate {
        WinRate::new(self.rounds_won, self.rounds_tied, self.rounds)
    }

    /// How many rounds ended before the player found the secret.
    pub fn not_found(&self) -> u64 {
        self.rounds - self.found_with.iter().sum::<u64>()
    }

    /// The minimum, three quartiles and maximum of the seconds per guess. `None` if no guess was timed.
    pub fn seconds_spread(&self) -> Option<[f64; 5]> {
        let last = self.seconds.len().checked_sub(1)?;
        let mut sorted = self.seconds.clone();
        sorted.sort_by(f64::total_cmp);
        Some([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
            let place = last as f64 * share;
            let below = sorted[place.floor() as usize];
            let above = sorted[place.ceil() as usize];
            below + (above - below) * place.fract()
        }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matchup {
    pub player: String,
    pub opponent: String,
    pub rules: Rules,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playtest {
    pub games: u64,
    pub rounds: u64,
    pub dead_heats: u64,
    pub turn_limits: u64,
    /// Each set of rules that was played, the most played first.
    pub rule_sets: Vec<RuleSet>,
    /// Each player's overall record, sorted by name.
    pub players: Vec<(String, Record)>,
    /// The record for each matchup, sorted by player and then by opponent.
    pub matchups: Vec<(Matchup, Record)>,
}

impl Playtest {
    /// Builds the report. A saved game counts only for its human players, and any other recording for both sides.
    pub fn of<'a>(recordings: impl IntoIterator<Item = &'a Recording>) -> Self {
        let mut playtest = Self::default();
        for (recording, shared_rounds) in repeats::distinct(recordings) {
            for played in &recording.games {
                playtest.add(recording, &played.game, shared_rounds);
            }
        }
        playtest
            .rule_sets
            .sort_by_key(|set| std::cmp::Reverse(set.games));
        playtest.players.sort_by(|(a, _), (b, _)| a.cmp(b));
        playtest
            .matchups
            .sort_by_key(|(matchup, _)| (matchup.player.clone(), matchup.opponent.clone()));
        playtest
    }

    fn add(&mut self, recording: &Recording, game: &Game, first_round: usize) {
        let rounds = || game.rounds.iter().skip(first_round);
        let ended_by = |ending| rounds().filter(|round| round.ending == ending).count() as u64;
        self.games += 1;
        self.rounds += rounds().count() as u64;
        self.dead_heats += ended_by(Ending::DeadHeat);
        self.turn_limits += ended_by(Ending::TurnLimit);
        let known = self
            .rule_sets
            .iter()
            .position(|set| set.rules == game.rules);
        let place = known.unwrap_or_else(|| {
            self.rule_sets.push(RuleSet::new(game.rules));
            self.rule_sets.len() - 1
        });
        self.rule_sets[place].add(recording, game, first_round);
        let is_finished = recording.has_finished(game);
        for side in recording.counted_sides() {
            let judge = |index: usize| {
                let round = &game.rounds[index];
                (
                    round,
                    judged_guesses(game.rules, round, side, recording.efforts(side, index)),
                )
            };
            let judged: Vec<_> = (first_round..game.rounds.len())
                .into_par_iter()
                .map(judge)
                .collect();
            let matchup = Matchup {
                player: recording.players[side].clone(),
                opponent: recording.players[side.other()].clone(),
                rules: game.rules,
            };
            record_of(&mut self.players, matchup.player.clone()).add_game(
                is_finished,
                &judged,
                side,
            );
            record_of(&mut self.matchups, matchup).add_game(is_finished, &judged, side);
        }
    }
}

fn record_of<Key: PartialEq>(records: &mut Vec<(Key, Record)>, key: Key) -> &mut Record {
    let known = records.iter().position(|(other, _)| *other == key);
    let place = known.unwrap_or_else(|| {
        records.push((key, Record::default()));
        records.len() - 1
    });
    &mut records[place].1
}
