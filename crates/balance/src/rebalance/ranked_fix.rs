//! Finds the smallest change to one number that fixes one finding, by ranking the whole roster for each try.

use tiltyard_combat::Warrior;

use super::descent::{Attempt, Descent};
use super::fix::{Aim, Fix};
use super::knob::Knob;
use super::{RebalanceOptions, StatChange, Violation};
use crate::scale::lowest;
use crate::{Goal, Standings, Strength};

pub(super) struct RankedFixSearch<'a> {
    roster: &'a [Warrior],
    today: &'a Standings,
    options: &'a RebalanceOptions,
    descent: Descent<'a>,
}

impl<'a> RankedFixSearch<'a> {
    pub fn new(roster: &'a [Warrior], today: &'a Standings, options: &'a RebalanceOptions) -> Self {
        Self {
            roster,
            today,
            options,
            descent: Descent::new(roster, today, options),
        }
    }

    pub fn work(&self) -> u64 {
        self.descent.work()
    }

    pub fn fix(&self, aim: Aim) -> Option<Fix> {
        let movers = match aim {
            Aim::Band { warrior, .. } => vec![warrior],
            Aim::Win { winner, loser } => vec![winner, loser],
        };
        // The sieges are slow to play, so only the values that fix it are tried on them.
        let mut start = self.descent.start();
        start.standings.sieges.clear();
        let before = self.verdict(aim, &start);
        let mut fixes = Vec::new();
        for knob in movers
            .into_iter()
            .flat_map(|mover| Knob::all(self.roster, mover, self.today, self.options))
        {
            for end in knob.notches() {
                let attempt = |notches: i64| {
                    self.descent
                        .attempt(&start, &[knob.change(end.signum() * notches)])
                };
                let differs = |notches| {
                    attempt(notches).is_some_and(|attempt| self.verdict(aim, &attempt) != before)
                };
                let Some(notches) = lowest(1..=end.abs(), differs) else {
                    continue;
                };
                if let Some(attempt) = attempt(notches)
                    .filter(|attempt| self.verdict(aim, attempt) == Strength::InBand)
                {
                    let change = knob.change(end.signum() * notches);
                    fixes.push(Fix {
                        score: attempt.standings.score(knob.warrior),
                        violation: self.violation(&change),
                        change,
                    });
                }
            }
        }
        fixes.into_iter().min_by(|one, other| {
            let by_size = one.change.size().total_cmp(&other.change.size());
            one.violation
                .is_some()
                .cmp(&other.violation.is_some())
                .then(by_size)
        })
    }

    fn verdict(
        &self,
        aim: Aim,
        Attempt {
            warriors,
            standings,
            ..
        }: &Attempt,
    ) -> Strength {
        match aim {
            Aim::Band { warrior, .. } => standings.strength(warriors, warrior),
            Aim::Win { winner, loser } => {
                match standings.rules.odds(&warriors[winner], &warriors[loser]) {
                    Ok(odds) if crate::Verdict::of_odds(&odds) == crate::Verdict::Win => {
                        Strength::InBand
                    }
                    _ => Strength::TooWeak,
                }
            }
        }
    }

    /// A goal that is met today and that the change would break.
    pub fn violation(&self, change: &StatChange) -> Option<Violation> {
        let Some(Attempt {
            warriors,
            standings,
            ..
        }) = self
            .descent
            .attempt(&self.descent.start(), std::slice::from_ref(change))
        else {
            return Some(Violation::Rules);
        };
        let mut outside = standings.outside(&warriors);
        if let Some(index) = outside.find(|&index| self.today.excess(self.roster, index).is_none())
        {
            return Some(Violation::Band(index));
        }
        let mut sieges = standings.sieges.iter().zip(&self.today.sieges);
        if sieges.any(|(now, before)| now.is_missed() && !before.is_missed()) {
            return Some(Violation::Survival);
        }
        let mut statuses = standings
            .statuses(&warriors)
            .into_iter()
            .zip(self.today.statuses(self.roster));
        statuses.find_map(|(now, before)| match now.goal {
            _ if now.is_met() || now.misses <= before.misses => None,
            Goal::Band | Goal::Survival => None,
            Goal::MaxDraws => Some(Violation::Draws),
            Goal::Beats => Some(Violation::Counter),
            Goal::Seconds => Some(Violation::Seconds),
            Goal::Ladder => Some(Violation::Ladder),
        })
    }
}
