//! Totals over many games, and how far they can be trusted.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use tiltyard_util::wording::percent;

use crate::{Ending, Played, RepeatedFault, Side};

/// A share of games won, a tie counting half, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WinRate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl WinRate {
    pub fn new(wins: u64, ties: u64, games: u64) -> Self {
        const Z: f64 = 1.959_964;
        if games == 0 {
            return Self {
                rate: 0.5,
                low: 0.0,
                high: 1.0,
            };
        }
        let n = games as f64;
        let rate = (wins as f64 + ties as f64 / 2.0) / n;
        let centre = rate + Z * Z / (2.0 * n);
        let reach = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        // Use exact bounds for no wins and no losses, where rounding error would give slightly different ones.
        let low = if rate == 0.0 {
            0.0
        } else {
            (centre - reach) / scale
        };
        let high = if rate == 1.0 {
            1.0
        } else {
            (centre + reach) / scale
        };
        Self { rate, low, high }
    }

    pub fn interval(self) -> String {
        format!("{} to {}", percent(self.low, 1), percent(self.high, 1))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}

impl fmt::Display for WinRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} (95% interval {})",
            percent(self.rate, 1),
            self.interval()
        )
    }
}

/// Formats a zero-based range of rounds as one-based numbers, such as "3" or "5–8".
pub fn round_numbers(rounds: &Range<usize>) -> String {
    if rounds.len() == 1 {
        rounds.end.to_string()
    } else {
        format!("{}–{}", rounds.start + 1, rounds.end)
    }
}

/// Lost rounds, by why they were lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Losses {
    pub slower: u64,
    pub tie_break: u64,
    pub fault: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scorecard {
    pub games: u64,
    pub rounds: u64,
    pub games_won: [u64; 2],
    pub rounds_won: [u64; 2],
    pub forfeits: [u64; 2],
    pub losses: [Losses; 2],
    pub faults: Vec<RepeatedFault>,
    /// For each side, the number of the game after which it forfeited the rest of the match, if it did.
    pub out_after: [Option<u32>; 2],
    by_turn: Vec<TurnCount>,
    /// For each round number, how often each side won it.
    by_round: Vec<[u64; 2]>,
}

/// How often a turn was reached, and how often each side guessed right on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct TurnCount {
    reached: u64,
    solved: [u64; 2],
}

impl Scorecard {
    pub fn of(played: &Played) -> Self {
        let mut tally = Self::default();
        tally.add(played);
        tally
    }

    pub fn add(&mut self, played: &Played) {
        self.games += 1;
        self.rounds += played.game.rounds.len() as u64;
        if let Some(winner) = played.game.winner() {
            self.games_won[winner] += 1;
        }
        self.by_round
            .resize(self.by_round.len().max(played.game.rounds.len()), [0; 2]);
        for (index, round) in played.game.rounds.iter().enumerate() {
            for side in Side::BOTH {
                self.forfeits[side] += u64::from(round.forfeited_by(side));
            }
            self.by_turn.resize(
                self.by_turn.len().max(round.turns.len()),
                TurnCount::default(),
            );
            for (count, turn) in self.by_turn.iter_mut().zip(&round.turns) {
                count.reached += 1;
                for side in Side::BOTH {
                    count.solved[side] += u64::from(turn.is_right(side));
                }
            }
            if let Some(winner) = round.winner {
                self.rounds_won[winner] += 1;
                self.by_round[index][winner] += 1;
                let losses = &mut self.losses[winner.other()];
                match round.ending {
                    Ending::Faster => losses.slower += 1,
                    Ending::DeadHeat | Ending::TurnLimit => losses.tie_break += 1,
                    Ending::Forfeit => losses.fault += 1,
                }
            }
        }
        RepeatedFault::gather(&mut self.faults, played.number, &played.journal.faults);
    }

    pub fn games_tied(&self) -> u64 {
        self.games - self.games_won.iter().sum::<u64>()
    }

    pub fn win_rate(&self, side: Side) -> WinRate {
        WinRate::new(self.games_won[side], self.games_tied(), self.games)
    }

    /// The first side's win rate over this zero-based range of rounds.
    fn round_rate(&self, rounds: Range<usize>) -> WinRate {
        let played = self.games * rounds.len() as u64;
        let [won, lost] = Side::BOTH.map(|side| {
            self.by_round[rounds.clone()]
                .iter()
                .map(|wins| wins[side])
                .sum()
        });
        WinRate::new(won, played - won - lost, played)
    }

    /// The first side's win rate by round number. Consecutive rounds are grouped to give at most `most` entries.
    pub fn rates_by_round(&self, most: usize) -> Vec<(Range<usize>, WinRate)> {
        let count = self.by_round.len();
        let run = count.div_ceil(most).max(1);
        let runs = (0..count)
            .step_by(run)
            .map(|start| start..count.min(start + run));
        runs.map(|rounds| (rounds.clone(), self.round_rate(rounds)))
            .collect()
    }

    /// The stronger side, if a [sequential](super::sequential) test is sure of one.
    pub fn verdict(&self) -> Option<Side> {
        super::sequential::stronger_side(self.games_won)
    }

    /// Whether any round got as far as a turn.
    pub fn has_guesses(&self) -> bool {
        !self.by_turn.is_empty()
    }

    /// The mean number of guesses that `side` needs, or `None` if it found the secret too rarely to tell.
    ///
    /// A round stops when the other side is right, so a plain mean would count only the lucky
    /// rounds. This is the Kaplan-Meier estimate, which allows for those cut short.
    pub fn mean_guesses(&self, side: Side) -> Option<f64> {
        let mut mean = 0.0;
        let mut still_looking = 1.0;
        let mut last_chance = 1.0;
        // Skip turns that under 2% of rounds reached, and extrapolate from the last turn with enough data.
        for count in self
            .by_turn
            .iter()
            .take_while(|count| count.reached * 50 >= self.by_turn[0].reached)
        {
            let chance = count.solved[side] as f64 / count.reached as f64;
            mean += still_looking;
            still_looking *= 1.0 - chance;
            last_chance = if chance > 0.0 { chance } else { last_chance };
        }
        (still_looking < 0.5).then(|| mean + still_looking / last_chance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_wilsons_formula() {
        assert_eq!(
            WinRate::new(81, 0, 263).to_string(),
            "30.8% (95% interval 25.5% to 36.6%)"
        );
        assert_eq!(WinRate::new(0, 0, 20).interval(), "0.0% to 16.1%");
        assert_eq!(WinRate::new(20, 0, 20).interval(), "83.9% to 100.0%");
        assert_eq!(WinRate::new(4, 2, 10), WinRate::new(5, 0, 10));
    }
}
