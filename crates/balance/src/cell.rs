//! One cell of the matchup matrix: a duel's result, and how it relates to the goals.

use tiltyard_combat::{Prediction, Side};

use crate::{Standings, Verdict};

/// A duel's result from the point of view of the row's warrior.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub verdict: Verdict,
    pub seconds: u32,
    /// The share of its health that the winner has left.
    pub margin: f64,
    /// Whether the row's warrior lists the column's warrior in its `beats`.
    pub is_counter: bool,
    /// Whether the row's warrior is on a higher rung than the column's.
    pub is_above: bool,
    pub is_off_length: bool,
}

impl Cell {
    /// `row` and `column` are indices into the roster.
    pub fn new(standings: &Standings, [row, column]: [usize; 2], prediction: &Prediction) -> Self {
        let verdict = Verdict::of_first(prediction.outcome());
        let seconds = prediction.seconds();
        let is_timed =
            verdict != Verdict::TimeOut && standings.group_of[row] == standings.group_of[column];
        let left = |side| prediction.share_after(side, seconds);
        Self {
            verdict,
            seconds,
            margin: left(Side::First).max(left(Side::Second)),
            is_counter: standings.is_counter(row, column),
            is_above: standings.is_above(row, column),
            is_off_length: is_timed
                && standings
                    .goals
                    .seconds
                    .is_some_and(|wanted| !wanted.holds(seconds)),
        }
    }

    /// Whether the row's warrior should win but does not.
    pub fn is_missed_win(self) -> bool {
        (self.is_counter || self.is_above) && self.verdict != Verdict::Win
    }

    /// A sentence for each goal that this duel is notable for, such as a broken counter.
    pub fn remarks(self, standings: &Standings) -> Vec<String> {
        let is_won = self.verdict == Verdict::Win;
        let mut remarks = Vec::new();
        if self.is_counter {
            remarks.push(
                if is_won {
                    "A counter that holds."
                } else {
                    "A broken counter: it should win."
                }
                .to_owned(),
            );
        }
        if self.is_above && !is_won {
            remarks.push("An upset: it is on a higher rung, and should win.".to_owned());
        }
        if self.is_off_length
            && let Some(wanted) = standings.goals.seconds
        {
            remarks.push(format!("It should take {wanted}."));
        }
        remarks
    }
}
