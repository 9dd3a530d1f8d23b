//! How good a guess is: hints before it, and a review after.

use tiltyard_bulls::guesses::{cheapest_guess, is_probe, mean_left};
use tiltyard_bulls::{Clue, Code, Codebook, Side, Turn};
use tiltyard_util::wording::{counted, grouped};

/// One side's guesses so far, and the remaining candidates for the opponent's secret.
struct Field {
    book: Codebook,
    tried: Vec<Code>,
    candidates: Vec<Code>,
}

impl Field {
    fn new(book: Codebook) -> Self {
        Self {
            book,
            tried: Vec::new(),
            candidates: book.codes().to_vec(),
        }
    }

    fn narrow(&mut self, turn: &Turn, side: Side) {
        self.tried.push(turn.guesses[side]);
        turn.guesses[side].narrow(turn.clues[side], &mut self.candidates);
    }

    /// The guess that leaves the fewest codes on average, and that average.
    fn best_guess(&self) -> (Code, f32) {
        if let [only] = self.candidates[..] {
            return (only, 0.0);
        }
        cheapest_guess(self.book, &self.tried, &self.candidates, |guess| {
            mean_left(guess, &self.candidates)
        })
    }
}

/// How many codes fit the clues of `side` after each turn.
pub fn codes_left(book: Codebook, turns: &[Turn], side: Side) -> Vec<usize> {
    let mut field = Field::new(book);
    let after = |turn| {
        field.narrow(turn, side);
        field.candidates.len()
    };
    turns.iter().map(after).collect()
}

/// Suggests a guess, with a sentence that explains it.
pub fn hint(book: Codebook, turns: &[Turn], side: Side) -> (Code, String) {
    let mut field = Field::new(book);
    for turn in turns {
        field.narrow(turn, side);
    }
    let (guess, mean) = field.best_guess();
    let candidates = field.candidates;
    let count = grouped(candidates.len() as u64);
    let worst = grouped(
        guess
            .split_sizes(&candidates)
            .into_iter()
            .max()
            .unwrap_or(0)
            .into(),
    );
    let reason = match candidates[..] {
        _ if turns.is_empty() && !book.repeats => {
            format!("Try {guess}, or any code: every first guess is as good as another.")
        }
        [only] => format!("Try {only}: no other code fits your clues."),
        [first, second] => format!("Try {first}: only it and {second} fit your clues."),
        _ if candidates.contains(&guess) => format!(
            "Try {guess}: it may be right, and it cuts {count} codes to {mean:.1} on average, {worst} at worst."
        ),
        _ => format!(
            "Try {guess}: it cannot be right, but it cuts {count} codes to {mean:.1} on average, {worst} at worst."
        ),
    };
    (guess, reason)
}

/// How much one guess reduced the candidates, and how it compares with the best guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Narrowing {
    pub before: usize,
    pub after: usize,
    /// The expected number of candidates after this guess.
    pub mean: f32,
    /// A guess that would have left fewer on average, and that average.
    pub better: Option<(Code, f32)>,
    /// The index of the first earlier turn whose clue showed that this guess could not be right.
    pub ruled_out_by: Option<usize>,
    /// Whether the guess was ruled out, but still narrows the search as well as the median candidate would.
    pub is_probe: bool,
}

pub fn review(book: Codebook, turns: &[Turn], side: Side) -> Vec<Narrowing> {
    let mut field = Field::new(book);
    let mut best = field.best_guess();
    let narrowing = |(index, turn): (usize, &Turn)| {
        let before = field.candidates.len();
        let mean = mean_left(turn.guesses[side], &field.candidates);
        let better = Some(best).filter(|best| best.1 < mean - 0.05);
        let ruled_out_by = turn.ruled_out_by(&turns[..index], side);
        let is_probe = ruled_out_by.is_some() && is_probe(turn.guesses[side], &field.candidates);
        field.narrow(turn, side);
        if field.candidates.len() < before {
            best = field.best_guess();
        }
        Narrowing {
            before,
            after: field.candidates.len(),
            mean,
            better,
            ruled_out_by,
            is_probe,
        }
    };
    turns.iter().enumerate().map(narrowing).collect()
}

/// The rating that a review gives a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Hinted,
    Good,
    Weaker,
    Slip,
}

/// A guess's rating, with an explanation to display.
pub struct Verdict {
    pub mark: Mark,
    pub words: String,
    /// A shorter version of `words`, for narrow rows.
    pub brief: String,
}

impl Verdict {
    pub fn new(mark: Mark, words: impl Into<String>, brief: impl Into<String>) -> Self {
        Self {
            mark,
            words: words.into(),
            brief: brief.into(),
        }
    }
}

impl Narrowing {
    /// Rates `guess`, which `side` made after these `turns`.
    pub fn verdict(&self, guess: Code, turns: &[Turn], side: Side) -> Verdict {
        let Some(earlier) = self.ruled_out_by else {
            let Some((best, least)) = self.better else {
                return Verdict::new(Mark::Good, "As good as any guess", "Good");
            };
            let words = format!("{best} leaves {least:.1} on average, this {:.1}", self.mean);
            return Verdict::new(Mark::Weaker, words, format!("{best} was better"));
        };
        if let Some(repeated) = turns.iter().position(|turn| turn.guesses[side] == guess) {
            let words = format!("{guess} was tried on turn {}", repeated + 1);
            return Verdict::new(Mark::Slip, words, "A repeat");
        }
        let number = earlier + 1;
        if self.is_probe {
            let words = format!("A good probe, though turn {number} ruled it out");
            return Verdict::new(Mark::Good, words, "A good probe");
        }
        let clue = in_brief(turns[earlier].clues[side]);
        let words = format!("{guess} could not be right: turn {number} gave {clue}");
        // Trying digits that have not been tried is a sound way to play, if not the quickest.
        let is_new = |digit: &u8| {
            turns
                .iter()
                .all(|turn| !turn.guesses[side].digits().contains(digit))
        };
        let mark = if guess.digits().iter().all(is_new) {
            Mark::Weaker
        } else {
            Mark::Slip
        };
        Verdict::new(mark, words, format!("Ruled out by turn {number}"))
    }
}

fn in_brief(clue: Clue) -> String {
    match (clue.bulls(), clue.cows()) {
        (0, 0) => "nothing".to_owned(),
        (0, cows) => counted(cows.into(), "cow"),
        (bulls, 0) => counted(bulls.into(), "bull"),
        _ => clue.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::code;

    fn turns(secret: &str, guesses: &[&str]) -> Vec<Turn> {
        let turn = |guess: &&str| Turn {
            guesses: [code(guess); 2],
            clues: [code(guess).clue(code(secret)); 2],
        };
        guesses.iter().map(turn).collect()
    }

    #[test]
    fn a_review_counts_what_is_left_and_marks_a_wasted_guess() {
        let review = review(
            Codebook::STANDARD,
            &turns("789", &["012", "012", "345"]),
            Side::First,
        );
        assert_eq!(
            review
                .iter()
                .map(|n| (n.before, n.after))
                .collect::<Vec<_>>(),
            [(720, 210), (210, 210), (210, 24)]
        );
        assert_eq!((review[0].better, review[1].mean), (None, 210.0));
        assert!(review[1].better.is_some_and(|(_, mean)| mean < 70.0));
    }

    #[test]
    fn a_verdict_names_the_turn_that_ruled_a_guess_out() {
        for (guesses, expected) in [
            (
                &["012", "345", "013"][..],
                "013 could not be right: turn 1 gave nothing",
            ),
            (
                &["012", "893", "456"],
                "456 could not be right: turn 2 gave 2 cows",
            ),
            (&["012", "345", "345"], "345 was tried on turn 2"),
            (
                &["783", "784", "569"],
                "A good probe, though turn 1 ruled it out",
            ),
            (&["012"], "As good as any guess"),
        ] {
            let turns = turns("789", guesses);
            let last = turns.len() - 1;
            let narrowing = review(Codebook::STANDARD, &turns, Side::First)[last];
            let verdict = narrowing.verdict(code(guesses[last]), &turns[..last], Side::First);
            assert_eq!(verdict.words, expected);
        }
    }

    #[test]
    fn an_opening_of_new_digits_is_never_a_slip() {
        let opening = ["012", "345", "678"];
        for secret in Codebook::STANDARD.codes().iter().step_by(7) {
            let turns = turns(&secret.to_string(), &opening);
            for (index, narrowing) in review(Codebook::STANDARD, &turns, Side::First)
                .iter()
                .enumerate()
            {
                let verdict = narrowing.verdict(code(opening[index]), &turns[..index], Side::First);
                assert_ne!(verdict.mark, Mark::Slip, "{secret}");
            }
        }
    }

    #[test]
    fn following_the_hints_finds_the_secret_in_every_variant() {
        for (book, secret) in Codebook::ALL
            .into_iter()
            .zip(["705", "770", "7051", "7007"])
        {
            let mut guesses = Vec::new();
            while guesses.last().is_none_or(|last| last != secret) {
                let so_far = turns(
                    secret,
                    &guesses.iter().map(String::as_str).collect::<Vec<_>>(),
                );
                guesses.push(hint(book, &so_far, Side::First).0.to_string());
                assert!(guesses.len() <= 7, "{guesses:?}");
            }
        }
    }
}
