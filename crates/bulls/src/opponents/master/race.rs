//! A round as a race: how soon each side is likely to be right, and who then wins.

use crate::{Codebook, Digits, Rules, TieBreak};

/// How many turns ahead are modelled. A good solver finds any secret within this many guesses.
const HORIZON: usize = 9;

/// The mean number of guesses that a good solver needs, starting with no information.
pub(super) fn blind_guesses(book: Codebook) -> f32 {
    match (book.digits, book.repeats) {
        (Digits::Three, false) => 5.05,
        (Digits::Three, true) => 5.4,
        (Digits::Four, false) => 5.3,
        (Digits::Four, true) => 5.7,
    }
}

/// The factor by which each extra guess multiplies the number of codes that a solver can tell apart.
fn growth(book: Codebook) -> f32 {
    match (book.digits, book.repeats) {
        (Digits::Three, false) => 5.3,
        (Digits::Three, true) => 4.9,
        (Digits::Four, false) => 7.4,
        (Digits::Four, true) => 7.2,
    }
}

/// About how many guesses it takes to find one of `count` equally likely codes.
pub(super) fn guesses_among(book: Codebook, count: f32) -> f32 {
    1.0 + (blind_guesses(book) - 1.0) * count.log(book.count() as f32)
}

/// The cumulative chance of having found the secret by this turn, by the next, and so on.
#[derive(Clone, Copy)]
pub(super) struct Finish(pub(super) [f32; HORIZON]);

impl Finish {
    pub(super) const NOW: Self = Self([1.0; HORIZON]);
    pub(super) const NEVER: Self = Self([0.0; HORIZON]);

    /// Shifts the chances one turn later.
    pub(super) fn delayed(self) -> Self {
        Self(std::array::from_fn(|turn| {
            turn.checked_sub(1).map_or(0.0, |earlier| self.0[earlier])
        }))
    }

    pub(super) fn plus(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|turn| {
            self.0[turn] + other.0[turn] * share
        }))
    }

    /// Mixes in, with weight `share`, a weak player who is equally likely to finish on any turn.
    pub(super) fn doubted(self, share: f32) -> Self {
        let any_turn = Self(std::array::from_fn(|turn| {
            (turn + 1) as f32 / HORIZON as f32
        }));
        Self::NEVER.plus(self, 1.0 - share).plus(any_turn, share)
    }
}

/// The state of a round at the start of a turn, for estimating who will win it.
#[derive(Clone, Copy)]
pub(super) struct Race {
    pub(super) rules: Rules,
    pub(super) turns_played: usize,
}

impl Race {
    /// Estimates when a good solver finishes, with `count` equally likely codes left.
    pub(super) fn finish(self, count: f32) -> Finish {
        let growth = growth(self.rules.codebook());
        let mut finish = Finish([count.max(1.0).recip(); HORIZON]);
        for turn in 1..HORIZON {
            let reach = growth.powi(turn as i32) / count;
            // Levels off at 1, since clues seldom split the codes evenly.
            let levelled = reach / (1.0 + reach.powi(4)).sqrt().sqrt();
            finish.0[turn] = levelled.max(finish.0[turn - 1]);
        }
        finish
    }

    /// Our chance of winning the round, counting a tie as half. `outranks` is the chance that our secret is larger.
    pub(super) fn chance(self, own: Finish, theirs: Finish, outranks: f32) -> f32 {
        let by = |tie_break| match tie_break {
            TieBreak::Larger => outranks,
            TieBreak::Draw => 0.5,
        };
        let turns_left = (self.rules.turns as usize).saturating_sub(self.turns_played);
        let mut chance = 0.0;
        let mut own_before = 0.0;
        let mut theirs_before = 0.0;
        for (&own_by, &theirs_by) in own.0.iter().zip(&theirs.0).take(turns_left) {
            let dead_heat = (theirs_by - theirs_before) * by(self.rules.dead_heat);
            chance += (own_by - own_before) * (1.0 - theirs_by + dead_heat);
            own_before = own_by;
            theirs_before = theirs_by;
        }
        chance + (1.0 - own_before) * (1.0 - theirs_before) * by(self.rules.at_limit)
    }
}
