//! Estimates how rules affect the game: it samples searches for a secret once, then computes round outcomes from them.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;
use tiltyard_util::progress::Progress;

use crate::{Call, Code, Codebook, Digits, Level, Player, Rules, TieBreak};

/// The chance of being right with the first guess, with the second, and so on.
#[derive(Clone, Debug, Default)]
pub struct Pace(pub Vec<f64>);

impl Pace {
    fn on_turn(&self, turn: usize) -> f64 {
        self.0.get(turn).copied().unwrap_or(0.0)
    }

    pub fn mean(&self) -> f64 {
        self.0
            .iter()
            .zip(1..)
            .map(|(chance, guesses)| chance * f64::from(guesses))
            .sum()
    }
}

/// How quickly one opponent finds a secret.
#[derive(Clone, Debug)]
pub struct Searches {
    pub level: Level,
    pub for_any: Pace,
    for_largest: Pace,
}

/// The fraction of rounds that end in each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Endings {
    pub first_is_faster: f64,
    pub second_is_faster: f64,
    pub dead_heats: f64,
    pub turn_limits: f64,
}

/// The fractions of rounds and of games won, counting a tie as half.
#[derive(Clone, Copy, Debug)]
pub struct Winnings {
    pub rounds: f64,
    pub games: f64,
}

/// How many searches are sampled for each [`Pace`].
pub fn sample_size(book: Codebook) -> u64 {
    match book.digits {
        Digits::Three => 5000,
        Digits::Four => 2000,
    }
}

fn guesses_to_find(player: &mut dyn Player, secret: Code) -> Option<usize> {
    let mut call = |call| player.call(call, &mut |_| {}).ok().flatten();
    call(Call::RoundStart);
    for guesses in 1.. {
        let guess = call(Call::TurnStart)?;
        if guess == secret {
            return Some(guesses);
        }
        call(Call::TurnEnd {
            result: guess.clue(secret),
            opponentchoice: guess,
        });
    }
    None
}

impl Searches {
    /// Samples the searches of each level. Returns `None` if cancelled.
    pub fn sample(book: Codebook, levels: &[Level], progress: &Progress) -> Option<Vec<Self>> {
        let size = sample_size(book);
        progress.expect(2 * size * levels.len() as u64);
        let rules = Rules {
            digits: book.digits,
            repeats: book.repeats,
            ..Rules::STANDARD
        };
        let pace = |level: Level, secret: Option<Code>| {
            let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
            let mut player = level.player();
            player.load(rules, 2, &mut |_| {}).ok()?;
            let mut chances = Vec::new();
            for _ in 0..size {
                let secret = secret.unwrap_or_else(|| book.random(&mut dice));
                let guesses = guesses_to_find(player.as_mut(), secret)?;
                if progress.is_cancelled() {
                    return None;
                }
                chances.resize(chances.len().max(guesses), 0.0);
                chances[guesses - 1] += 1.0 / size as f64;
                progress.advance(1);
            }
            Some(Pace(chances))
        };
        let searches = |&level: &Level| {
            let (for_any, for_largest) =
                rayon::join(|| pace(level, None), || pace(level, Some(book.largest())));
            Some(Self {
                level,
                for_any: for_any?,
                for_largest: for_largest?,
            })
        };
        levels.par_iter().map(searches).collect()
    }

    /// How rounds end when this opponent plays a copy of itself, with random secrets.
    pub fn endings(&self, rules: Rules) -> Endings {
        race(&self.for_any, &self.for_any, rules)
    }

    /// The win rates if this opponent always hides the largest code, while `rival` hides random ones and never adapts.
    pub fn hiding_the_largest(&self, rival: &Self, rules: Rules) -> Winnings {
        let endings = race(&self.for_any, &rival.for_largest, rules);
        let mut won = endings.first_is_faster;
        for (share, tie_break) in [
            (endings.dead_heats, rules.dead_heat),
            (endings.turn_limits, rules.at_limit),
        ] {
            if tie_break == TieBreak::Larger {
                won += share;
            }
        }
        let lost = endings.second_is_faster;
        Winnings {
            rounds: (1.0 + won - lost) / 2.0,
            games: share_of_games(won, lost, rules.rounds as usize),
        }
    }
}

fn race(first: &Pace, second: &Pace, rules: Rules) -> Endings {
    let mut endings = Endings::default();
    let mut first_seeks = 1.0;
    let mut second_seeks = 1.0;
    for turn in 0..first.0.len().max(second.0.len()).min(rules.turns as usize) {
        first_seeks -= first.on_turn(turn);
        second_seeks -= second.on_turn(turn);
        endings.first_is_faster += first.on_turn(turn) * second_seeks;
        endings.second_is_faster += second.on_turn(turn) * first_seeks;
        endings.dead_heats += first.on_turn(turn) * second.on_turn(turn);
    }
    let outlasts = |pace: &Pace| pace.0.iter().skip(rules.turns as usize).sum::<f64>();
    endings.turn_limits = outlasts(first) * outlasts(second);
    endings
}

fn share_of_games(won: f64, lost: f64, rounds: usize) -> f64 {
    // The chance of each lead, from all rounds lost to all rounds won.
    let mut leads = vec![1.0];
    for _ in 0..rounds {
        let mut next = vec![0.0; leads.len() + 2];
        for (lead, chance) in leads.iter().enumerate() {
            next[lead] += chance * lost;
            next[lead + 1] += chance * (1.0 - won - lost);
            next[lead + 2] += chance * won;
        }
        leads = next;
    }
    leads[rounds] / 2.0 + leads[rounds + 1..].iter().sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cancel, Ending, Failure, Game, Log, Side, play_game};

    /// `LEVEL2`, but for its secret.
    struct HidesLargest(Box<dyn Player>, Code);

    impl Player for HidesLargest {
        fn load(&mut self, rules: Rules, seed: u64, log: Log) -> Result<(), Failure> {
            self.0.load(rules, seed, log)
        }

        fn call(&mut self, call: Call, log: Log) -> Result<Option<Code>, Failure> {
            let answer = self.0.call(call, log)?;
            Ok(if call == Call::RoundStart {
                Some(self.1)
            } else {
                answer
            })
        }
    }

    fn games(first: &mut dyn Player, rules: Rules) -> Vec<Game> {
        let mut second = Level::Consistent.player();
        let play = |number| {
            play_game(
                [first, second.as_mut()],
                rules,
                (1, number),
                &Cancel::default(),
                &mut |_, _| {},
            )
            .unwrap()
            .game
        };
        (1..=1500).map(play).collect()
    }

    fn share_won(winners: impl Iterator<Item = Option<Side>>) -> f64 {
        let points: Vec<_> = winners
            .map(|winner| winner.map_or(0.5, |side| f64::from(side == Side::First)))
            .collect();
        points.iter().sum::<f64>() / points.len() as f64
    }

    #[test]
    fn a_limit_that_no_search_reaches_decides_no_round_at_all() {
        let pace = Pace(vec![0.1; 10]);
        assert_eq!(race(&pace, &pace, Rules::STANDARD).turn_limits, 0.0);
    }

    #[test]
    fn its_figures_are_those_of_games_that_the_referee_decides() {
        let three_rounds = Rules {
            rounds: 3,
            ..Rules::STANDARD
        };
        for rules in [
            three_rounds,
            Rules {
                turns: 4,
                dead_heat: TieBreak::Draw,
                ..three_rounds
            },
            Rules {
                turns: 5,
                repeats: true,
                at_limit: TieBreak::Draw,
                ..three_rounds
            },
        ] {
            let book = rules.codebook();
            let searches =
                &Searches::sample(book, &[Level::Consistent], &Progress::default()).unwrap()[0];
            let even = games(Level::Consistent.player().as_mut(), rules);
            let share = |ending| {
                even.iter()
                    .flat_map(|game| &game.rounds)
                    .filter(|round| round.ending == ending)
                    .count() as f64
                    / 4500.0
            };
            let tricked = games(
                &mut HidesLargest(Level::Consistent.player(), book.largest()),
                rules,
            );
            let winnings = searches.hiding_the_largest(searches, rules);
            for (simulated, played) in [
                (searches.endings(rules).dead_heats, share(Ending::DeadHeat)),
                (
                    searches.endings(rules).turn_limits,
                    share(Ending::TurnLimit),
                ),
                (
                    winnings.rounds,
                    share_won(
                        tricked
                            .iter()
                            .flat_map(|game| &game.rounds)
                            .map(|round| round.winner),
                    ),
                ),
                (winnings.games, share_won(tricked.iter().map(Game::winner))),
            ] {
                assert!(
                    (simulated - played).abs() < 0.03,
                    "{rules}: {simulated} and {played}"
                );
            }
        }
    }
}
