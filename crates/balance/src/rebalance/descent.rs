//! A greedy search that changes one number at a time, and judges each try by ranking the whole roster.
//!
//! It is far slower a try than annealing, but serves any goal: heroes, sieges, and the game's own numbers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use tiltyard_combat::Warrior;
use tiltyard_util::progress::Progress;

use super::knob::Knob;
use super::miss::Miss;
use super::progress_share::ProgressShare;
use super::{RebalanceOptions, StatChange};
use crate::Standings;
use crate::siege::Sampling;

/// The work after which the search stops, in about nanoseconds of one thread.
const MOST_WORK: u64 = 60_000_000_000;
/// The runs of a siege for one try. They have the same seeds in every try, so that luck cancels out.
const QUICK_RUNS: u32 = 2_000;
/// How many warriors' numbers are compared for one change.
const SUSPECTS_AT_ONCE: usize = 12;
/// A number is moved by these shares of the way to its limit, for as long as that helps.
const STRIDES: [i64; 4] = [8, 4, 2, 1];
/// What touching a number at all costs, where doubling it costs 1.
const TOUCH_COST: f64 = 0.05;
const FEWEST_TOUCH_COST: f64 = 1.0;

/// The roster with some changes, and how it does.
#[derive(Clone)]
pub(super) struct Attempt {
    pub changes: Vec<StatChange>,
    pub warriors: Vec<Warrior>,
    pub standings: Standings,
    pub miss: Miss,
}

pub(super) struct Descent<'a> {
    roster: &'a [Warrior],
    today: &'a Standings,
    options: &'a RebalanceOptions,
    sampling: Sampling,
    work: AtomicU64,
}

impl<'a> Descent<'a> {
    pub fn new(roster: &'a [Warrior], today: &'a Standings, options: &'a RebalanceOptions) -> Self {
        let usual = Sampling::default();
        Self {
            roster,
            today,
            options,
            sampling: Sampling {
                runs: QUICK_RUNS,
                seed: options.seed,
                ..usual.shared_by(200)
            },
            work: AtomicU64::new(0),
        }
    }

    /// Roughly the nanoseconds that it has spent.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub fn start(&self) -> Attempt {
        Attempt {
            changes: Vec::new(),
            warriors: self.roster.to_vec(),
            standings: self.today.clone(),
            miss: Miss::new(self.roster, self.today, self.roster, self.today),
        }
    }

    /// `from` with these changes too. `None` if the rules then fail.
    pub fn attempt(&self, from: &Attempt, changes: &[StatChange]) -> Option<Attempt> {
        let mut warriors = from.warriors.clone();
        let mut all = from.changes.clone();
        for change in changes {
            change.apply(&mut warriors[change.warrior]);
            all.retain(|old| (old.warrior, &old.number) != (change.warrior, &change.number));
            all.extend(Some(change.clone()).filter(|change| change.from != change.to));
        }
        let Standings { rules, goals, .. } = self.today;
        let mut standings = Standings::new(&warriors, rules, goals).ok()?;
        let pairs: u64 = standings.groups.iter().map(|group| group.pairs()).sum();
        let mut work =
            500 * warriors.len() as u64 + pairs * if standings.has_chance { 5_000 } else { 10 };
        for siege in &from.standings.sieges {
            if siege.goal().is_none()
                || changes
                    .iter()
                    .all(|change| !siege.members.contains(&change.warrior))
            {
                standings.sieges.push(siege.clone());
                continue;
            }
            let siege = siege
                .replayed(&warriors, rules, self.sampling, &Progress::default())
                .ok()??;
            work += 100 * (siege.run_work + 10) * u64::from(siege.survival.runs);
            standings.sieges.push(siege);
        }
        self.work.fetch_add(work, Relaxed);
        Some(Attempt {
            miss: Miss::new(&warriors, &standings, self.roster, self.today),
            changes: all,
            warriors,
            standings,
        })
    }

    /// Searches on from the changes in `head_start`. The result breaks no goal that is met today.
    pub fn solve(&self, head_start: &[StatChange], progress: &Progress) -> Vec<StatChange> {
        let share = ProgressShare::new(progress, MOST_WORK / 1_000_000);
        let mut best = self.start();
        let mut current = self
            .attempt(&best, head_start)
            .unwrap_or_else(|| best.clone());
        loop {
            if !current.miss.is_breaking && current.miss.distance < best.miss.distance {
                best = current.clone();
            }
            let before = self.work();
            let Some(next) = self.step(&current, &share) else {
                break;
            };
            share.advance((self.work() - before) / 1_000_000);
            current = next;
        }
        let best = self.polished(best, &share);
        share.finish();
        best.changes
    }

    /// The one change that helps most for its size. `None` if none helps.
    fn step(&self, current: &Attempt, share: &ProgressShare) -> Option<Attempt> {
        for suspects in current.miss.suspects().chunks(SUSPECTS_AT_ONCE) {
            if self.work() > MOST_WORK {
                return None;
            }
            let knobs = suspects
                .iter()
                .flat_map(|&index| Knob::all(self.roster, index, self.today, self.options));
            let moves: Vec<(Knob, i64)> = knobs
                .flat_map(|knob| knob.notches().map(|end| (knob.clone(), end)))
                .collect();
            let tried = moves.par_iter().filter(|_| !share.is_cancelled());
            let tried: Vec<(f64, Attempt)> = tried
                .filter_map(|(knob, end)| self.turn(current, knob, *end))
                .collect();
            if let Some((_, best)) = tried
                .into_iter()
                .max_by(|one, other| one.0.total_cmp(&other.0))
            {
                return Some(best);
            }
        }
        None
    }

    /// The best move of `knob` towards the notch `end`, with its gain for its size.
    fn turn(&self, current: &Attempt, knob: &Knob, end: i64) -> Option<(f64, Attempt)> {
        let own = current
            .changes
            .iter()
            .find(|change| (change.warrior, &change.number) == (knob.warrior, &knob.number));
        let start = own.map_or(0, |change| knob.notch_of(change.to.mean));
        let is_touched = current
            .changes
            .iter()
            .any(|change| change.warrior == knob.warrior);
        let touch_cost = if self.options.fewest && !is_touched {
            FEWEST_TOUCH_COST
        } else {
            TOUCH_COST
        };
        let length = (end - start).unsigned_abs();
        let mut notches = STRIDES
            .map(|part| start + (end - start).signum() * length.div_ceil(part as u64) as i64)
            .to_vec();
        notches.dedup();
        let mut best: Option<(f64, Attempt)> = None;
        let mut nearest = current.miss.distance;
        for notch in notches.into_iter().filter(|&notch| notch != start) {
            let change = knob.change(notch);
            let size = knob.range.change(change.to.mean)
                - own.map_or(0.0, |own| knob.range.change(own.to.mean));
            let Some(attempt) = self.attempt(current, &[change]) else {
                break;
            };
            if attempt.miss.distance > nearest + 1e-9 {
                break;
            }
            nearest = attempt.miss.distance;
            let gain = (current.miss.distance - nearest) / (size.max(0.0) + touch_cost);
            if gain > best.as_ref().map_or(1e-4, |(best, _)| *best) {
                best = Some((gain, attempt));
            }
            if nearest == 0.0 {
                break;
            }
        }
        best
    }

    /// Moves each changed number back towards its original value, as far as that loses nothing.
    fn polished(&self, mut best: Attempt, share: &ProgressShare) -> Attempt {
        for change in best.changes.clone() {
            let knobs = Knob::all(self.roster, change.warrior, self.today, self.options);
            let Some(knob) = knobs.iter().find(|knob| knob.number == change.number) else {
                continue;
            };
            let mut notch = knob.notch_of(change.to.mean);
            let mut stride = notch;
            while stride != 0 && !share.is_cancelled() && self.work() < MOST_WORK + MOST_WORK / 4 {
                let is_as_good = |nearer: &Attempt| {
                    !nearer.miss.is_breaking && nearer.miss.distance <= best.miss.distance
                };
                match self
                    .attempt(&best, &[knob.change(notch - stride)])
                    .filter(is_as_good)
                {
                    Some(nearer) => {
                        best = nearer;
                        notch -= stride;
                        stride = notch.signum() * stride.abs().min(notch.abs());
                    }
                    None => stride /= 2,
                }
            }
        }
        best
    }
}
