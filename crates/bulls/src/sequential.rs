//! A sequential test of which bot is stronger. It can be checked after every game without more false positives.
//!
//! It bets on each side, at several stakes, to win the next decided game. Between equal bots every
//! bet is fair, so by Ville's inequality the bankroll grows twentyfold in at most one
//! match in twenty, however long the match is.

use crate::Side;

/// The highest probability of declaring one of two equal bots stronger.
pub const FALSE_ALARMS: f64 = 0.05;
/// The true win rates that the test detects fastest.
const EDGES: [f64; 5] = [0.52, 0.55, 0.6, 0.7, 0.9];

/// The stronger side, if these counts of games won show one.
pub fn stronger_side(games_won: [u64; 2]) -> Option<Side> {
    let [first, second] = games_won.map(|count| count as f64);
    let purse = |rate: f64| (first * (2.0 * rate).ln() + second * (2.0 - 2.0 * rate).ln()).exp();
    let purses: f64 = EDGES
        .iter()
        .map(|&edge| purse(edge) + purse(1.0 - edge))
        .sum();
    let growth = purses / (2 * EDGES.len()) as f64;
    if growth >= 1.0 / FALSE_ALARMS {
        Side::with_more(games_won)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// For each match that came to a verdict within `games`, that verdict and the games that it took.
    fn verdicts(win_rate: f64, matches: u32, games: u64) -> Vec<(Side, u64)> {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut play = || {
            let mut won = [0; 2];
            (1..=games).find_map(|played| {
                won[usize::from(!dice.random_bool(win_rate))] += 1;
                Some((stronger_side(won)?, played))
            })
        };
        (0..matches).filter_map(|_| play()).collect()
    }

    #[test]
    fn equal_bots_are_parted_no_more_often_than_is_stated() {
        let rate = verdicts(0.5, 2000, 2000).len() as f64 / 2000.0;
        assert!(rate > 0.0 && rate <= FALSE_ALARMS, "{rate}");
    }

    #[test]
    fn a_stronger_bot_is_found_out_and_the_sooner_the_stronger_it_is() {
        for (win_rate, side, most_games) in [
            (1.0, Side::First, 9),
            (0.2, Side::Second, 30),
            (0.6, Side::First, 250),
        ] {
            let found = verdicts(win_rate, 200, 2000);
            let right = found.iter().filter(|verdict| verdict.0 == side).count();
            let mean_games = found.iter().map(|verdict| verdict.1).sum::<u64>() / 200;
            assert!(
                right >= 198 && mean_games <= most_games,
                "{right} in {mean_games}"
            );
        }
    }
}
