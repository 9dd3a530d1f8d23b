//! `MASTER` against sparring partners: some with fixed habits, some that learn its secrets.
//!
//! `TILTYARD_SPARRING_GAMES=400 cargo test --release --no-default-features --lib master -- --nocapture` prints the full table.

use rand::seq::IndexedRandom;

use super::*;
use crate::bulls::{
    Level, Player, Scorecard, Side,
    code::code,
    opponents::{BuiltIn, series},
};

/// Picks a secret, given the round from 0 and the opponent's earlier secrets.
type Hide = fn(usize, &[Code], &mut Dice) -> Code;
/// Weighs a code as the opponent's secret, given its earlier ones.
type Expect = fn(Code, &[Code]) -> f32;

#[derive(Clone, Copy)]
enum Seek {
    /// Any code that fits, in proportion to its weight.
    Draws,
    /// The heaviest code that fits.
    Heaviest,
    /// The most telling guess, given the weights.
    Informative,
    /// Any of the most telling guesses, so that it follows no script.
    Probes,
}

#[derive(Clone)]
struct Partner {
    hide: Hide,
    expect: Expect,
    seek: Seek,
    seen: Vec<Code>,
    belief: Odds,
    candidates: Vec<Code>,
}

impl Strategy for Partner {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.candidates = Code::all().collect();
        self.belief = Odds::from_weights(|code| (self.expect)(code, &self.seen));
        (self.hide)(self.seen.len(), &self.seen, dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let weight = |code: &Code| self.belief.of(*code);
        match self.seek {
            Seek::Draws => *self.candidates.choose_weighted(dice, weight).unwrap(),
            Seek::Heaviest => *self
                .candidates
                .iter()
                .max_by(|a, b| weight(a).total_cmp(&weight(b)))
                .unwrap(),
            Seek::Informative => self.belief.best_guess(&self.candidates, 1.5, || 0.0),
            Seek::Probes => self
                .belief
                .best_guess(&self.candidates, 1.5, || dice.random::<f32>() / 30.0),
        }
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        guess.narrow(clue, &mut self.candidates);
    }

    fn end_round(&mut self, opponent_secret: Option<Code>) {
        self.seen.extend(opponent_secret);
    }
}

fn partner(hide: Hide, expect: Expect, seek: Seek) -> Box<dyn Player> {
    let seen = Vec::new();
    let belief = Odds::even();
    let candidates = Vec::new();
    BuiltIn::boxed(Partner {
        hide,
        expect,
        seek,
        seen,
        belief,
        candidates,
    })
}

fn one_of(dice: &mut Dice, qualifies: impl Fn([u8; 3]) -> bool) -> Code {
    Odds::among(|code| qualifies(code.digits())).draw(dice)
}

const ANY: Hide = |_, _, dice| Code::random(dice);
const UPPER_HALF: Hide = |_, _, dice| one_of(dice, |digits| digits[0] >= 5);
const NOTHING: Expect = |_, _| 1.0;
const SAME_CODES: Expect = |code, seen| 0.01 + seen.iter().filter(|&&c| c == code).count() as f32;
const SAME_DIGITS: Expect = |code, seen| {
    let matches = |place: usize| {
        seen.iter()
            .filter(move |c| c.digits()[place] == code.digits()[place])
    };
    (0..3)
        .map(|place| 1.0 + matches(place).count() as f32)
        .product()
};
const SAME_RANGE: Expect = |code, seen| {
    0.1 + seen
        .iter()
        .filter(|c| c.index().abs_diff(code.index()) < 25)
        .count() as f32
};
const LAST_FEW_LEADS: Expect = |code, seen| {
    0.1 + seen
        .iter()
        .rev()
        .take(4)
        .filter(|c| c.digits()[0] == code.digits()[0])
        .count() as f32
};
const NINES: Expect = |code, _| if code.digits()[0] == 9 { 100.0 } else { 1.0 };

fn spar(caution: Caution, name: &str, opponent: Box<dyn Player>) -> Scorecard {
    let games = std::env::var("TILTYARD_SPARRING_GAMES").map_or(5, |n| n.parse().unwrap());
    let tally = series([BuiltIn::boxed(Master::new(caution)), opponent], games);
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
    let rate = |(name, opponent)| {
        spar(Caution::BacksOff, name, opponent)
            .win_rate(Side::First)
            .rate
    };
    partners.map(rate).iter().sum::<f64>() / N as f64
}

#[test]
fn beats_fixed_habits() {
    let birthdays: Hide = |_, _, dice| code(["307", "214", "619", "825"].choose(dice).unwrap());
    let odd_digits: Hide = |_, _, dice| one_of(dice, |digits| digits.iter().all(|d| d % 2 == 1));
    let falling: Hide = |_, _, dice| one_of(dice, |[a, b, c]| a > b && b > c);
    let countdown: Hide = |round, _, _| Code::nth(719 - 7 * round);
    let scrambled: Expect = |code, _| (code.index() * 277 % 720 + 1) as f32;
    let ascending: Expect = |code, _| (720 - code.index()) as f32;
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
fn backing_off_blunts_a_bot_that_beats_it_without() {
    let lost =
        |caution, name| rounds_lost(&spar(caution, name, partner(ANY, SAME_RANGE, Seek::Probes)));
    let reckless = lost(Caution::Reckless, "never backing off");
    let careful = lost(Caution::BacksOff, "backing off");
    assert!(
        reckless > 0.55 && careful <= 0.55,
        "{reckless} and {careful}"
    );
}

#[test]
fn names_the_habit_that_it_found_and_invents_none() {
    let found = |mut opponent: Box<dyn Player>| {
        let mut master = Level::Master.player();
        let rules = crate::bulls::Rules::STANDARD;
        let cancel = crate::bulls::Cancel::default();
        let players: [&mut dyn Player; 2] = [master.as_mut(), opponent.as_mut()];
        crate::bulls::play_game(players, rules, (1, 1), &cancel, &mut |_, _| {}).unwrap();
        master.habits_found().join(" ")
    };
    let descending: Expect = |code, _| (code.index() + 1) as f32;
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
