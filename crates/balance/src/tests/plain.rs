//! The goals, judged by landing one blow after another, and random games to judge.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tiltyard_combat::formula::Value;
use tiltyard_combat::strategies::{fighter, play_out, rules};
use tiltyard_combat::{
    Band, Goals, Ladder, Name, Outcome, Percent, Rules, Score, Seconds, Side, Stat, StatBlock,
    Warrior,
};

#[derive(Clone, Debug)]
pub struct Game {
    pub roster: Vec<Warrior>,
    pub rules: Rules,
    pub goals: Goals,
}

fn goals() -> impl Strategy<Value = Goals> {
    let percent = |values: &[u32]| select(values.to_vec()).prop_map(Percent::whole);
    let seconds = prop::option::of(
        (0..12_u32, 0..60_u32).prop_map(|(low, more)| Seconds::new(low, low + more).unwrap()),
    );
    let groups = Ladder::Groups(
        ["Low", "High"]
            .map(|name| Name::new(name).unwrap())
            .to_vec(),
    );
    let ladder = prop::option::of(select(vec![
        groups,
        Ladder::by_formula("(level ?? 0) > 1").unwrap(),
    ]));
    let shares = (
        percent(&[5, 10, 30, 50]),
        percent(&[0, 5, 25, 100]),
        percent(&[0, 0, 30]),
    );
    let steps = [
        select(&[1, 10, 25][..]),
        select(&[1, 2][..]),
        select(&[1, 5][..]),
    ];
    (select(&Score::BOTH[..]), shares, seconds, ladder, steps).prop_map(
        |(score, (band, max_draws, slack), seconds, ladder, steps)| {
            let mut goals = Goals {
                score,
                band,
                max_draws,
                seconds,
                ladder,
                slack,
                ..Goals::default()
            };
            for (stat, step) in Stat::ALL.into_iter().zip(steps) {
                goals.steps.set(stat, step);
            }
            goals
        },
    )
}

pub fn game() -> impl Strategy<Value = Game> {
    let close = prop::option::weighted(0.9, [60..200_u32, 0..8, 12..30]);
    let group = select(&[None, None, Some("Low"), Some("High")][..]);
    let intent = (
        prop::option::weighted(0.15, 0..60_u8),
        vec(select(&Stat::ALL[..]), 0..2),
        vec(any::<Index>(), 0..2),
    );
    let members = vec((fighter(), close, group, intent), 2..11);
    let rules = prop_oneof![Just(Rules::default()), rules()];
    (members, rules, goals()).prop_map(|(members, rules, goals)| {
        let name = |index: usize| Name::new(&format!("W{index}")).unwrap();
        let count = members.len();
        let mut roster = Vec::new();
        for (fighter, close, group, (target, locked, beats)) in members {
            roster.push(Warrior {
                name: name(roster.len()),
                stats: close.map_or(fighter.stats, StatBlock::whole),
                group: group.map(|group| Name::new(group).unwrap()),
                target: target.and_then(|low| Band::new(low.into(), f64::from(low) + 40.0)),
                locked: locked.into_iter().collect(),
                beats: beats.iter().map(|rival| name(rival.index(count))).collect(),
                ..fighter
            });
        }
        Game {
            roster,
            rules,
            goals,
        }
    })
}

#[derive(Debug, Default)]
pub struct Judgement {
    pub scores: Vec<Option<f64>>,
    pub inside: BTreeSet<usize>,
    /// The counters and rungs that hold, each as a winner and a loser.
    pub wins_kept: BTreeSet<[usize; 2]>,
    pub broken_counters: u64,
    pub upsets: u64,
    ladder_pairs: u64,
    pub groups: Vec<GroupJudgement>,
}

#[derive(Debug, Default)]
pub struct GroupJudgement {
    pub pairs: u64,
    pub draws: u64,
    pub off_lengths: u64,
}

impl Game {
    fn rung(&self, warrior: &Warrior) -> Option<usize> {
        match self.goals.ladder.as_ref()? {
            Ladder::Groups(groups) => groups
                .iter()
                .position(|group| Some(group) == warrior.group.as_ref()),
            Ladder::Formula(_) => {
                let level = warrior
                    .fields
                    .iter()
                    .find(|(key, _)| key.short() == "level");
                let level = level.and_then(|(key, _)| warrior.value(key));
                Some(matches!(level, Some(Value::Number(level)) if level > 1.0).into())
            }
        }
    }

    /// `None` if the rules leave a duel that matters without an answer.
    pub fn judge(&self, roster: &[Warrior]) -> Option<Judgement> {
        let group_key = |warrior: &Warrior| {
            (
                warrior.group.clone(),
                if warrior.group.is_none() {
                    self.rung(warrior)
                } else {
                    None
                },
            )
        };
        let mut keys = Vec::new();
        let mut judgement = Judgement::default();
        for (own, warrior) in roster.iter().enumerate() {
            if !keys.contains(&group_key(warrior)) {
                keys.push(group_key(warrior));
                judgement.groups.push(GroupJudgement::default());
            }
            let group = keys.iter().position(|key| *key == group_key(warrior))?;
            let mut worths = Vec::new();
            for (other, rival) in roster.iter().enumerate().filter(|&(other, _)| other != own) {
                let is_peer = group_key(rival) == group_key(warrior);
                let is_above = self
                    .rung(warrior)
                    .zip(self.rung(rival))
                    .is_some_and(|(own, other)| own > other);
                let is_counter = warrior.beats.contains(&rival.name);
                if !(is_peer || is_above || is_counter) {
                    continue;
                }
                let (healths, outcome) = play_out([warrior, rival], &self.rules)?;
                let is_win = outcome == Outcome::Defeat(Side::Second);
                if (is_above || is_counter) && is_win {
                    judgement.wins_kept.insert([own, other]);
                }
                judgement.broken_counters += u64::from(is_counter && !is_win);
                judgement.upsets += u64::from(is_above && !is_win);
                judgement.ladder_pairs += u64::from(is_above);
                if !is_peer {
                    continue;
                }
                let share =
                    |side: usize| healths[healths.len() - 1][side].get() / healths[0][side].get();
                let (worth, is_draw) = match (self.goals.score, outcome) {
                    (Score::Margin, _) => (
                        (1.0 + share(0) - share(1)) / 2.0,
                        outcome == Outcome::TimeOut,
                    ),
                    (Score::Wins, Outcome::Defeat(_)) => (f64::from(is_win), false),
                    (Score::Wins, _) => (0.5, true),
                };
                worths.push(worth);
                if own < other {
                    let seconds = healths.len() as u32 - 1;
                    let is_off = self.goals.seconds.is_some_and(|wanted| {
                        seconds < wanted.shortest || seconds > wanted.longest
                    });
                    let group = &mut judgement.groups[group];
                    group.pairs += 1;
                    group.draws += u64::from(is_draw);
                    group.off_lengths += u64::from(is_off && outcome != Outcome::TimeOut);
                }
            }
            let score =
                (!worths.is_empty()).then(|| worths.iter().sum::<f64>() / worths.len() as f64);
            let band = warrior.target.unwrap_or(tiltyard_combat::Band::around(
                tiltyard_combat::Percent::HALF,
                self.goals.band,
            ));
            let is_inside = |score: f64| {
                (band.low.get() - 1e-7..=band.high.get() + 1e-7).contains(&(score * 100.0))
            };
            if score.is_none_or(is_inside) {
                judgement.inside.insert(own);
            }
            judgement.scores.push(score);
        }
        Some(judgement)
    }
}

fn is_within(count: u64, share: Percent, pairs: u64) -> bool {
    count as f64 * 100.0 <= share.get() * pairs as f64
}

impl Judgement {
    pub fn passes(&self, goals: &Goals) -> bool {
        let is_sound = |group: &GroupJudgement| {
            is_within(group.draws, goals.max_draws, group.pairs)
                && is_within(group.off_lengths, goals.slack, group.pairs)
        };
        self.inside.len() == self.scores.len()
            && self.broken_counters == 0
            && is_within(self.upsets, goals.slack, self.ladder_pairs)
            && self.groups.iter().all(is_sound)
    }

    /// Whether nothing that held in `before` is broken.
    pub fn keeps(&self, before: &Self, goals: &Goals) -> bool {
        let keeps_group = |(now, was): (&GroupJudgement, &GroupJudgement)| {
            let stays_met = |count: fn(&GroupJudgement) -> u64, share| {
                is_within(count(now), share, now.pairs) || !is_within(count(was), share, was.pairs)
            };
            (now.draws <= was.draws || is_within(now.draws, Percent::whole(10), now.pairs))
                && stays_met(|group| group.draws, goals.max_draws)
                && stays_met(|group| group.off_lengths, goals.slack)
        };
        self.inside.is_superset(&before.inside)
            && self.wins_kept.is_superset(&before.wins_kept)
            && self.groups.iter().zip(&before.groups).all(keeps_group)
    }
}
