//! How often a party gets through a line of monsters, found by playing many runs.

use rayon::prelude::*;
use tiltyard_combat::{Band, Course, Gauntlet, RuleError, nth_seed};
use tiltyard_util::progress::Progress;

/// How many runs are played unless the user says otherwise.
pub const USUAL_RUNS: u32 = 40_000;
pub const MOST_RUNS: u32 = 10_000_000;
/// The seconds of fighting, times the heroes, after which the usual runs are cut short.
const USUAL_WORK: u64 = 600_000_000;
/// The runs in the first batch. Each later batch doubles the total.
const FIRST_RUNS: u32 = 16;

/// Which runs to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    pub runs: u32,
    pub seed: u64,
    /// No more runs are started once this many seconds have been fought, times the heroes.
    pub most_work: u64,
}

impl Sampling {
    /// Exactly `runs`, or else the usual number unless the siege is too long for that.
    pub fn new(runs: Option<u32>, seed: u64) -> Self {
        Self {
            runs: runs.unwrap_or(USUAL_RUNS),
            seed,
            most_work: if runs.is_some() { u64::MAX } else { USUAL_WORK },
        }
    }

    /// The same, for one of `count` samples that share the limit on work.
    pub fn shared_by(self, count: usize) -> Self {
        Self {
            most_work: self.most_work / count.max(1) as u64,
            ..self
        }
    }

    fn seed_of(self, run: u32) -> u64 {
        nth_seed(self.seed, run.into())
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Self::new(None, 0)
    }
}

/// One run, which its seed plays again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub seed: u64,
    pub result: Gauntlet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Survival {
    pub runs: u32,
    pub survived: u32,
    /// The runs that got through with every hero standing.
    pub unscathed: u32,
    /// Whether anything was rolled. If not, the one run is the only way that it can go.
    pub has_chance: bool,
    /// The middle run, by monsters defeated and then health left.
    pub median: Run,
    /// A run that got through with less health than nine in ten of those that did.
    pub narrow_win: Option<Run>,
    /// The middle one of the runs that did not get through.
    pub defeat: Option<Run>,
    /// The runs in which a hero fell, whether or not they got through.
    pub costly: u32,
    /// Where the runs that did not get through ended, from the start of the line on.
    pub endings: Vec<Ending>,
}

/// One way for a run to end without getting through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The monsters met and defeated by then.
    pub met: u32,
    pub defeated: u32,
    /// How many runs ended so.
    pub runs: u32,
}

impl Survival {
    pub(super) fn certain(result: Gauntlet) -> Self {
        Self::of(vec![Run { seed: 0, result }], false)
    }

    fn of(mut runs: Vec<Run>, has_chance: bool) -> Self {
        let rank = |run: &Run| (run.result.defeated, run.result.health_left, run.seed);
        let pick = |runs: &mut [Run], place: usize| {
            (!runs.is_empty()).then(|| *runs.select_nth_unstable_by_key(place, rank).1)
        };
        let count = runs.len();
        let costly = runs.iter().filter(|run| run.result.fallen > 0).count() as u32;
        let median = *runs.select_nth_unstable_by_key(count / 2, rank).1;
        let (mut won, mut lost): (Vec<Run>, Vec<Run>) =
            runs.into_iter().partition(|run| run.result.survives());
        let mut endings = std::collections::BTreeMap::new();
        for run in &lost {
            *endings
                .entry((run.result.met, run.result.defeated))
                .or_insert(0) += 1;
        }
        let (wins, losses) = (won.len(), lost.len());
        Self {
            runs: count as u32,
            survived: wins as u32,
            unscathed: won.iter().filter(|run| run.result.fallen == 0).count() as u32,
            has_chance,
            median,
            narrow_win: pick(&mut won, wins / 10),
            defeat: pick(&mut lost, losses / 2),
            costly,
            endings: endings
                .into_iter()
                .map(|((met, defeated), runs)| Ending {
                    met,
                    defeated,
                    runs,
                })
                .collect(),
        }
    }

    /// Plays the runs of `sampling`, with the same result on any number of threads. `None` if cancelled.
    pub(super) fn sample(
        course: &Course,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Option<Self>, RuleError> {
        let mut runs: Vec<Run> = Vec::new();
        let mut work = 0;
        progress.expect(sampling.runs.into());
        while (runs.len() as u32) < sampling.runs && (runs.is_empty() || work < sampling.most_work)
        {
            let done = runs.len() as u32;
            let batch = (done..sampling.runs.min(FIRST_RUNS.max(2 * done))).into_par_iter();
            let batch = batch.filter(|_| !progress.is_cancelled());
            let play = |runner: &mut Result<tiltyard_combat::Runner, RuleError>, run: u32| {
                let seed = sampling.seed_of(run);
                let result = runner
                    .as_mut()
                    .map_err(|error| error.clone())?
                    .run(seed, |_| ())?;
                Ok(Run { seed, result })
            };
            let played: Vec<Run> = batch
                .map_init(|| course.runner(), play)
                .collect::<Result<_, RuleError>>()?;
            if progress.is_cancelled() {
                return Ok(None);
            }
            progress.advance(played.len() as u64);
            work += played.iter().map(|run| run.result.seconds).sum::<u64>()
                * course.party.len() as u64;
            runs.extend(played);
        }
        progress.advance(u64::from(sampling.runs) - runs.len() as u64);
        Ok(Some(Self::of(runs, true)))
    }

    /// The share of runs that get through.
    pub fn chance(&self) -> f64 {
        f64::from(self.survived) / f64::from(self.runs)
    }

    /// Whether the share of runs that get through is within `goal`. With no goal, every run must.
    pub fn meets(&self, goal: Option<Band>) -> bool {
        let runs = self.runs.into();
        let wanted = goal.map_or(runs..=runs, |goal| {
            goal.low.ceil_of(runs)..=goal.high.floor_of(runs)
        });
        wanted.contains(&self.survived.into())
    }

    /// How well the median run goes, from 0 to 1. It rises with the monsters defeated and the health left.
    pub(crate) fn progress(&self) -> f64 {
        let result = self.median.result;
        let merit = f64::from(result.defeated)
            + (1.0 + result.health_left.get()).ln()
            + (1.0 + result.seconds as f64).ln() * f64::from(!result.survives()) / 4.0;
        merit / (merit + 10.0)
    }

    pub fn someone_falls(&self) -> f64 {
        f64::from(self.costly) / f64::from(self.runs)
    }

    /// The share of runs that get through with every hero standing.
    pub fn nobody_falls(&self) -> f64 {
        f64::from(self.unscathed) / f64::from(self.runs)
    }

    /// The 95% interval of the true chance, by Wilson's method.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let chance = self.chance();
        if !self.has_chance {
            return [chance; 2];
        }
        let pull = Z * Z / f64::from(self.runs);
        let reach = (pull * chance * (1.0 - chance) + pull * pull / 4.0).sqrt();
        let [low, high] = [-reach, reach].map(|reach| (chance + pull / 2.0 + reach) / (1.0 + pull));
        [low.clamp(0.0, chance), high.clamp(chance, 1.0)]
    }
}
