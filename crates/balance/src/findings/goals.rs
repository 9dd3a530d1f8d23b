//! A finding for each way in which a goal is missed.

use tiltyard_combat::StatBlock;
use tiltyard_util::wording::{capitalised, grouped, percent};

use super::{Finding, FindingsContext, Kind, MOST_OF_A_KIND};
use crate::check::missed_survival;
use crate::rebalance::{Aim, Fix, Violation};
use crate::siege::SiegeResult;
use crate::{Group, StatChange, Verdict, patterns};

impl FindingsContext<'_> {
    fn no_fix(&self) -> &'static str {
        if self.fix_search.borrow().has_given_up() {
            "Rebalancing can look for a fix."
        } else {
            "No one stat fixes it within the limits."
        }
    }
    pub(super) fn sieges(&self) -> Vec<Finding> {
        let finding = |siege: &SiegeResult| {
            let mut detail = format!("{}.", missed_survival(siege)?);
            let kind = if siege.is_too_hard() {
                Kind::TooHard
            } else {
                Kind::TooEasy
            };
            if let Some(foe) = siege.deadliest.as_ref().filter(|_| siege.is_too_hard()) {
                detail += &format!(" Most lost runs end against {foe}.");
            }
            detail += " Rebalancing can look for a fix.";
            Some(self.finding(kind, siege.name(), detail, siege.members.clone()))
        };
        self.standings.sieges.iter().filter_map(finding).collect()
    }

    pub(super) fn scores(&self) -> Vec<Finding> {
        let excesses: Vec<f64> = (0..self.warriors.len())
            .map(|index| self.standings.excess(self.warriors, index).unwrap_or(0.0))
            .collect();
        let worst_first = |a: &usize, b: &usize| excesses[*b].abs().total_cmp(&excesses[*a].abs());
        let mut outside: Vec<usize> = self.standings.outside(self.warriors).collect();
        outside.sort_by(worst_first);
        let (strong, weak) = outside
            .into_iter()
            .partition(|&index| excesses[index] > 0.0);
        let mut found = Vec::new();
        for (kind, cases) in [(Kind::TooStrong, strong), (Kind::TooWeak, weak)] {
            found.extend(self.capped(
                kind,
                cases,
                |&index| index,
                |&index| self.score(kind, index),
            ));
        }
        found.sort_by(|a, b| worst_first(&a.warriors[0], &b.warriors[0]));
        found
    }

    fn score(&self, kind: Kind, index: usize) -> Finding {
        let standings = self.standings;
        let warrior = &self.warriors[index];
        let group = &standings.groups[standings.group_of[index]];
        let stats: Vec<StatBlock> = group
            .warriors(self.warriors)
            .filter(|member| member.is_hero == warrior.is_hero)
            .map(|member| member.stats)
            .collect();
        let mistyped = patterns::outlying_stat(warrior.stats, &stats, kind == Kind::TooStrong);
        let fix = self.fix_search.borrow_mut().fix(Aim::Band {
            warrior: index,
            mistyped,
        });
        let oddity = mistyped
            .map(|(stat, usual)| format!(" Its {stat} is far from the group's usual {usual}."))
            .unwrap_or_default();
        let shown = |score: Option<f64>| percent(score.unwrap_or_default(), 0);
        let has_no_fix = fix.as_ref().is_none_or(|fix| fix.violation.is_some());
        let obstacle = if has_no_fix {
            self.fix_search.borrow_mut().obstacle(index)
        } else {
            None
        };
        let help = match (&fix, obstacle) {
            (_, Some(obstacle)) => format!("Its group cannot all be in the band: {obstacle}."),
            (Some(fix), None) => format!(
                "{} would make it {}{}.",
                fix.change,
                shown(fix.score),
                self.drawback(fix)
            ),
            (None, None) => self.no_fix().to_owned(),
        };
        let detail = format!(
            "Scores {}, and should score {}.{oddity} {help}",
            shown(standings.score(index)),
            standings
                .band(self.warriors, index)
                .map(|band| band.to_string())
                .unwrap_or_default()
        );
        Finding {
            fix: fix.and_then(offered),
            ..self.finding(kind, warrior.name.as_str(), detail, vec![index])
        }
    }

    /// A clause such as ", but break a counter" that says what the fix would break. Empty if nothing.
    fn drawback(&self, fix: &Fix) -> String {
        let harm = match fix.violation {
            None => return String::new(),
            Some(Violation::Band(index)) => {
                &format!("push {} out of its band", self.warriors[index].name)
            }
            Some(Violation::Counter) => "break a counter",
            Some(Violation::Ladder) => "upset the ladder",
            Some(Violation::Draws) => "add a draw too many",
            Some(Violation::Seconds) => "make a fight too short or too long",
            Some(Violation::Survival) => "make a siege miss its goal",
            Some(Violation::Rules) => "leave the rules without an answer",
        };
        format!(", but {harm}")
    }

    pub(super) fn draws(&self, group: &Group) -> Option<Finding> {
        let detail = self.standings.too_many_draws(group)?;
        let members = self.most(group, |tally| tally.draws_by(self.standings.goals.score));
        let detail = format!("{detail}. Most often: {}.", self.names(&members));
        Some(self.finding(Kind::TooManyDraws, group.title(), detail, members))
    }

    pub(super) fn fight_lengths(&self) -> Vec<Finding> {
        let standings = self.standings;
        let in_group = |group: usize| {
            let failure = standings.too_many_off_lengths(group)?;
            let wanted = standings.goals.seconds?;
            let timed = standings.off_lengths[group]
                .examples
                .iter()
                .filter_map(|&[one, other]| {
                    let odds = standings
                        .rules
                        .odds(&self.warriors[one], &self.warriors[other]);
                    Some((odds.ok()?.seconds, one, other))
                });
            let (seconds, one, other) = timed.max_by_key(|&(seconds, ..)| {
                seconds.abs_diff(seconds.clamp(wanted.shortest, wanted.longest))
            })?;
            let detail = format!(
                "{failure}. {} against {} takes {seconds} s.",
                self.warriors[one].name, self.warriors[other].name
            );
            Some(self.finding(
                Kind::FightLength,
                standings.groups[group].title(),
                detail,
                vec![one, other],
            ))
        };
        (0..standings.groups.len()).filter_map(in_group).collect()
    }

    pub(super) fn broken_counters(&self) -> Vec<Finding> {
        let broken = self
            .standings
            .counters
            .iter()
            .filter(|counter| !counter.holds());
        self.capped(
            Kind::BrokenCounter,
            broken
                .map(|counter| [counter.winner, counter.loser])
                .collect(),
            |pair| pair[0],
            |&pair| self.missed_win(Kind::BrokenCounter, pair),
        )
    }

    pub(super) fn upsets(&self) -> Vec<Finding> {
        let Some(failure) = self.standings.too_many_upsets(self.warriors) else {
            return Vec::new();
        };
        let upsets = &self.standings.upsets;
        let rung = |index: usize| self.standings.rungs[index].unwrap_or_default();
        let gap = |&[higher, lower]: &[usize; 2]| rung(higher) - rung(lower);
        let mut pairs = upsets.examples.clone();
        pairs.sort_by(|one, other| gap(other).total_cmp(&gap(one)));
        let (shown, hidden) = pairs.split_at(pairs.len().min(MOST_OF_A_KIND));
        let mut found: Vec<Finding> = shown
            .iter()
            .map(|&pair| self.missed_win(Kind::Upset, pair))
            .collect();
        if let Some(next) = hidden.first() {
            let subject = format!("{} more", grouped(upsets.count - shown.len() as u64));
            found.push(self.finding(
                Kind::Upset,
                &subject,
                format!("{}.", capitalised(&failure)),
                next.to_vec(),
            ));
        }
        found
    }

    fn missed_win(&self, kind: Kind, [winner, loser]: [usize; 2]) -> Finding {
        let name = |index: usize| &self.warriors[index].name;
        let introduced = |index: usize| match self.standings.rung_name(index) {
            Some(rung) if kind == Kind::Upset => format!("{} ({rung})", name(index)),
            _ => name(index).to_string(),
        };
        let odds = self
            .standings
            .rules
            .odds(&self.warriors[winner], &self.warriors[loser]);
        let instead = odds.map_or_else(
            |error| error.cause,
            |odds| match Verdict::of_odds(&odds) {
                _ if !odds.is_certain() => {
                    format!("wins only {} of the time", percent(odds.wins[0], 0))
                }
                Verdict::TimeOut => "they time out".to_owned(),
                Verdict::DoubleKnockout => format!("both fall in {} s", odds.seconds),
                Verdict::Win | Verdict::Loss | Verdict::TossUp => {
                    format!("loses in {} s", odds.seconds)
                }
            },
        );
        let fix = self.fix_search.borrow_mut().fix(Aim::Win { winner, loser });
        let help = match &fix {
            Some(fix) => format!(
                "{} for {} would fix it{}.",
                fix.change,
                name(fix.change.warrior),
                self.drawback(fix)
            ),
            None => self.no_fix().to_owned(),
        };
        let detail = format!(
            "{} should beat {}, but {instead}. {help}",
            introduced(winner),
            introduced(loser)
        );
        let subject = format!("{} against {}", name(winner), name(loser));
        Finding {
            fix: fix.and_then(offered),
            ..self.finding(kind, &subject, detail, vec![winner, loser])
        }
    }
}

fn offered(fix: Fix) -> Option<StatChange> {
    fix.violation.is_none().then_some(fix.change)
}
