//! How good a guess is: hints before it, and a review after.

use crate::bulls::{Clue, Code, Side, Turn};

/// How many codes a guess leaves on average. Being right leaves none.
fn mean_left(guess: Code, candidates: &[Code]) -> f32 {
    let clues = guess.clues();
    let mut sizes = [0_u32; Clue::SLOTS];
    for code in candidates {
        sizes[clues[code.index()].slot()] += 1;
    }
    let misses = &sizes[..Clue::SOLVED.slot()];
    misses.iter().map(|size| size * size).sum::<u32>() as f32 / candidates.len().max(1) as f32
}

/// The guess that leaves the fewest codes on average, and that average.
fn best_guess(candidates: &[Code]) -> (Code, f32) {
    // Candidates come first, so that of equally good guesses one that might win is chosen.
    let rated = candidates
        .iter()
        .copied()
        .chain(Code::all())
        .map(|g| (g, mean_left(g, candidates)));
    rated
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or((Code::nth(0), 0.0))
}

/// The codes that fit all the clues that `side` has had.
pub fn candidates(turns: &[Turn], side: Side) -> Vec<Code> {
    let mut candidates = Code::all().collect();
    for turn in turns {
        turn.guesses[side].narrow(turn.clues[side], &mut candidates);
    }
    candidates
}

/// A guess to try, and why.
pub fn hint(turns: &[Turn], side: Side) -> String {
    let candidates = candidates(turns, side);
    let (guess, mean) = best_guess(&candidates);
    let count = candidates.len();
    let worst = guess
        .split(&candidates)
        .iter()
        .map(Vec::len)
        .max()
        .unwrap_or(0);
    match candidates[..] {
        _ if turns.is_empty() => {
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
    }
}

/// What one guess did to the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Narrowing {
    pub before: usize,
    pub after: usize,
    /// How many codes it would leave on average, luck aside.
    pub mean: f32,
    /// A guess that would have left fewer on average, and that average.
    pub better: Option<(Code, f32)>,
}

pub fn review(turns: &[Turn], side: Side) -> Vec<Narrowing> {
    let mut candidates: Vec<_> = Code::all().collect();
    let mut best = best_guess(&candidates);
    let narrowing = |turn: &Turn| {
        let before = candidates.len();
        let mean = mean_left(turn.guesses[side], &candidates);
        let better = Some(best).filter(|best| best.1 < mean - 0.05);
        turn.guesses[side].narrow(turn.clues[side], &mut candidates);
        if candidates.len() < before {
            best = best_guess(&candidates);
        }
        Narrowing {
            before,
            after: candidates.len(),
            mean,
            better,
        }
    };
    turns.iter().map(narrowing).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bulls::code::code;

    fn turns(secret: &str, guesses: &[&str]) -> Vec<Turn> {
        let turn = |guess: &&str| Turn {
            guesses: [code(guess); 2],
            clues: [code(guess).clue(code(secret)); 2],
        };
        guesses.iter().map(turn).collect()
    }

    #[test]
    fn a_review_counts_what_is_left_and_marks_a_wasted_guess() {
        let review = review(&turns("789", &["012", "012", "345"]), Side::First);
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
    fn following_the_hints_finds_the_secret() {
        let mut guesses = Vec::new();
        while guesses.last().is_none_or(|last| last != "705") {
            let so_far = turns(
                "705",
                &guesses.iter().map(String::as_str).collect::<Vec<_>>(),
            );
            guesses.push(hint(&so_far, Side::First)[4..7].to_owned());
            assert!(guesses.len() <= 7, "{guesses:?}");
        }
    }
}
