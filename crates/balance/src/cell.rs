//! One cell of the matchup matrix: a duel's result, and how it relates to the goals.

use tiltyard_combat::Odds;

use crate::{Standings, Verdict};

/// A duel's result from the point of view of the row's warrior.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub verdict: Verdict,
    /// The median length.
    pub seconds: u32,
    /// The chance that the row's warrior wins. `None` where the roster rolls nothing.
    pub win_chance: Option<f64>,
    /// How clear the result is, from 0 to 1: the winner's lead in the odds, or without chance its share of health left.
    pub margin: f64,
    /// Whether the row's warrior lists the column's warrior in its `beats`.
    pub is_counter: bool,
    /// Whether the row's warrior is on a higher rung than the column's.
    pub is_above: bool,
    pub is_off_length: bool,
}

impl Cell {
    /// `row` and `column` are indices into the roster.
    pub fn new(standings: &Standings, [row, column]: [usize; 2], odds: &Odds) -> Self {
        let verdict = Verdict::of_odds(odds);
        let seconds = odds.seconds;
        let is_timed =
            verdict != Verdict::TimeOut && standings.group_of[row] == standings.group_of[column];
        Self {
            verdict,
            seconds,
            win_chance: standings.has_chance.then_some(odds.wins[0]),
            margin: if standings.has_chance {
                (odds.wins[0] - odds.wins[1]).abs()
            } else {
                odds.health_left[0].max(odds.health_left[1])
            },
            is_counter: standings.is_counter(row, column),
            is_above: standings.is_above(row, column),
            is_off_length: is_timed
                && standings
                    .goals
                    .seconds
                    .is_some_and(|wanted| !wanted.holds(seconds)),
        }
    }

    /// The result for a sentence, such as `a win in 7 s` or `wins 62%, in about 7 s`.
    pub fn phrase(self) -> String {
        match self.win_chance {
            Some(chance) => format!(
                "wins {}, in about {} s",
                tiltyard_util::wording::percent(chance, 1),
                self.seconds
            ),
            None => format!("a {} in {} s", self.verdict.word(), self.seconds),
        }
    }

    /// The result for a small cell: a letter, or the chance to win in percent.
    pub fn mark(self) -> String {
        match self.win_chance {
            Some(chance) => tiltyard_util::wording::percent(chance, 0).replace('%', ""),
            None => self.verdict.letter().to_string(),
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
