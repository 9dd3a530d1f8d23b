//! `MASTER` against sparring partners, and against bots that are built to beat it.
//!
//! `TILTYARD_SPARRING_GAMES=100 cargo test --release -p tiltyard-bulls master -- --nocapture` prints the full table.

mod partners;
mod readers;

use rand::seq::IndexedRandom;

use self::partners::*;
use super::*;
use crate::code::code;
use crate::opponents::{BuiltIn, series};
use crate::{Level, Player, Scorecard, Side};

const BOOK: Codebook = Codebook::STANDARD;

fn games() -> u32 {
    std::env::var("TILTYARD_SPARRING_GAMES").map_or(5, |n| n.parse().unwrap())
}

fn spar(name: &str, opponent: Box<dyn Player>) -> Scorecard {
    let tally = series([Level::Master.player(), opponent], games());
    println!(
        "{name}: games {}, rounds lost {:.3}",
        tally.win_rate(Side::First),
        rounds_lost(&tally)
    );
    tally
}

fn rounds_lost(tally: &Scorecard) -> f64 {
    tally.rounds_won[Side::Second] as f64 / tally.rounds as f64
}

/// Five games each say little about one partner, so the bar is for all of them together.
fn mean_win_rate<const N: usize>(partners: [(&str, Box<dyn Player>); N]) -> f64 {
    let rate = |(name, opponent)| spar(name, opponent).win_rate(Side::First).rate;
    partners.map(rate).iter().sum::<f64>() / N as f64
}

#[test]
fn beats_fixed_habits() {
    let birthdays: Hide = |_, _, dice| code(["307", "214", "619", "825"].choose(dice).unwrap());
    let odd_digits: Hide = |_, _, dice| one_of(dice, |digits| digits.iter().all(|d| d % 2 == 1));
    let falling: Hide = |_, _, dice| one_of(dice, |digits| digits.is_sorted_by(|a, b| a > b));
    let countdown: Hide = |round, _, _| BOOK.nth(719 - 7 * round);
    let scrambled: Expect = |code, _| (BOOK.index(code) * 277 % 720 + 1) as f32;
    let ascending: Expect = |code, _| (720 - BOOK.index(code)) as f32;
    let rate = mean_win_rate([
        ("LEVEL3", Level::Optimal.player()),
        (
            "four favourite secrets",
            partner(birthdays, NOTHING, Seek::Draws),
        ),
        (
            "odd digits, ascending guesses",
            partner(odd_digits, ascending, Seek::Heaviest),
        ),
        (
            "falling digits, scrambled order",
            partner(falling, scrambled, Seek::Heaviest),
        ),
        (
            "counts down in sevens",
            partner(countdown, NOTHING, Seek::Draws),
        ),
        (
            "upper half, one fixed tree",
            partner(UPPER_HALF, NOTHING, Seek::Informative),
        ),
        ("tries 9xx first", partner(ANY, NINES, Seek::Draws)),
    ]);
    assert!(rate >= 0.8, "{rate}");
}

#[test]
fn beats_bots_that_learn_its_secrets() {
    let rate = mean_win_rate([
        ("learns codes", partner(ANY, SAME_CODES, Seek::Draws)),
        (
            "learns codes, probes",
            partner(ANY, SAME_CODES, Seek::Probes),
        ),
        ("learns digits", partner(ANY, SAME_DIGITS, Seek::Draws)),
        (
            "learns digits, greedy, upper half",
            partner(UPPER_HALF, SAME_DIGITS, Seek::Heaviest),
        ),
        (
            "learns digits, probes",
            partner(ANY, SAME_DIGITS, Seek::Probes),
        ),
        (
            "learns the range, probes",
            partner(ANY, SAME_RANGE, Seek::Probes),
        ),
        ("learns the range", partner(ANY, SAME_RANGE, Seek::Draws)),
        (
            "learns recent first digits",
            partner(ANY, LAST_FEW_LEADS, Seek::Draws),
        ),
    ]);
    assert!(rate >= 0.7, "{rate}");
}

#[test]
fn names_the_habit_that_it_found_and_invents_none() {
    let found = |mut opponent: Box<dyn Player>| {
        let mut master = Level::Master.player();
        let rules = crate::Rules::STANDARD;
        let cancel = crate::Cancel::default();
        let players: [&mut dyn Player; 2] = [master.as_mut(), opponent.as_mut()];
        crate::play_game(players, rules, (1, 1), &cancel, &mut |_, _| {}).unwrap();
        master.habits_found().join(" ")
    };
    let descending: Expect = |code, _| (BOOK.index(code) + 1) as f32;
    assert_eq!(
        found(partner(|_, _, _| code("507"), NOTHING, Seek::Draws)),
        "You always hid 507."
    );
    let told = found(partner(
        |_, _, dice| one_of(dice, |d| d[2] == 7),
        descending,
        Seek::Heaviest,
    ));
    assert!(told.contains("31 of 31 secrets had 7 last"), "{told}");
    assert!(
        told.contains("the largest code that fits") && told.contains("open with 987"),
        "{told}"
    );
    assert_eq!(
        found(Level::Optimal.player()),
        "I found no habit in your secrets or your guesses."
    );
}
