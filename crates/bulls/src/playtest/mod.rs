//! A playtest report: how each player fared against each opponent, under each set of rules.

mod repeats;
mod table;
#[cfg(test)]
mod tests;

use crate::recording::Recording;
use crate::{Effort, Ending, Game, Round, Rules, Side, WinRate};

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
    pub hints: u64,
    pub dead_heats: u64,
    pub turn_limits: u64,
    /// The number of rounds in which the player found the secret, by guesses needed. Index 0 is for one guess.
    pub found_with: Vec<u64>,
    /// The thinking time for each guess. Empty for bots.
    pub seconds: Vec<f64>,
}

impl Record {
    fn add_game(&mut self, recording: &Recording, game: &Game, side: Side, first_round: usize) {
        self.games += 1;
        self.unfinished += u64::from(!game.is_over());
        for (index, round) in game.rounds.iter().enumerate().skip(first_round) {
            self.add_round(round, side, recording.efforts(side, index));
        }
    }

    fn add_round(&mut self, round: &Round, side: Side, efforts: &[Effort]) {
        self.rounds += 1;
        self.rounds_won += u64::from(round.winner == Some(side));
        self.rounds_tied += u64::from(round.winner.is_none());
        self.dead_heats += u64::from(round.ending == Ending::DeadHeat);
        self.turn_limits += u64::from(round.ending == Ending::TurnLimit);
        for (index, turn) in round.turns.iter().enumerate() {
            let effort = efforts.get(index);
            let is_hinted = effort.is_some_and(|effort| effort.is_hinted());
            let is_ruled_out = turn.ruled_out_by(&round.turns[..index], side).is_some();
            self.guesses += 1;
            self.slips += u64::from(is_ruled_out && !is_hinted);
            self.hints += u64::from(effort.is_some_and(|effort| effort.hint.is_some()));
            self.seconds.extend(effort.map(|effort| effort.seconds));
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
        for side in Side::BOTH {
            if recording
                .saved_session
                .as_ref()
                .is_some_and(|saved_session| !saved_session.is_person(side))
            {
                continue;
            }
            let matchup = Matchup {
                player: recording.players[side].clone(),
                opponent: recording.players[side.other()].clone(),
                rules: game.rules,
            };
            record_of(&mut self.players, matchup.player.clone()).add_game(
                recording,
                game,
                side,
                first_round,
            );
            record_of(&mut self.matchups, matchup).add_game(recording, game, side, first_round);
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
