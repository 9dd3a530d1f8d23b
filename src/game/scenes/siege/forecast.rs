//! The computed results of a siege. They are cached, so that frame time does not depend on the siege's size.

use std::ops::Range;
use std::sync::Arc;

use tiltyard_combat::{MONSTER_COUNT, Rules, Siege, Squad, Thousandths, Warrior};
use tiltyard_files::{Diagnostic, Report};
use tiltyard_roster::siege::{Casting, Outline, SiegeFile, Wave};

use super::run::PlannedRun;
use super::siege_scene::SiegeScene;

/// The most bars in the chart of attacks. With more monsters, each bar covers several.
const MOST_BARS: usize = 100;

/// Identifies all that a forecast depends on, but for its seed.
#[derive(Clone, PartialEq)]
pub struct ForecastKey {
    pub siege_revision: u64,
    pub roster_revision: u64,
    pub rules: Rules,
    pub is_gauntlet: bool,
}

/// All that a forecast depends on. Cheap to clone.
#[derive(Clone)]
pub struct Inputs {
    pub file: Arc<SiegeFile>,
    pub outline: Outline,
    pub roster: Arc<Vec<Warrior>>,
    pub key: ForecastKey,
    /// Picks the run of a gauntlet.
    pub seed: u64,
}

pub struct Forecast {
    pub inputs: Inputs,
    pub casting: Casting,
    /// Why the siege cannot be played. Unless this is empty, the numbers are meaningless.
    pub problem: Report,
    pub siege: Siege,
    pub waves: Vec<Wave>,
    /// The gauntlet's run. `None` when the siege only counts attacks.
    pub course: Option<PlannedRun>,
    pub totals_by_power: Arc<[u64]>,
    pub health_range: (u32, u32),
    /// The most attacks that a monster of each bar needs.
    pub bars: Vec<u32>,
    /// Whether the fight is the same as in the previous forecast, so that playback need not restart.
    pub is_same_fight: bool,
    /// The index of each row's first monster, followed by the total number of monsters.
    row_starts: Vec<usize>,
    /// Running totals of attacks made and monster health removed, before each monster and after the last.
    before: Vec<(u64, Thousandths)>,
}

impl Inputs {
    /// Checks that the siege can be played, and forecasts the gauntlet if that mode is on.
    fn check(&self, casting: &Casting) -> Result<Option<PlannedRun>, Report> {
        let refuse = |cause: String, help: &str| Report::from(Diagnostic::new("", cause, help));
        casting
            .unknown_names(
                &self.file,
                self.key.is_gauntlet || self.outline.power.is_none(),
            )
            .into_result()?;
        if casting.line.monsters() > MONSTER_COUNT.max {
            return Err(refuse(
                format!("the siege has more than {} monsters", MONSTER_COUNT.max),
                "lower a count",
            ));
        }
        match (casting.hero(), self.key.is_gauntlet, casting.power) {
            (Some(_), true, _) => {
                self.file.check_gauntlet(&self.outline)?;
                let run =
                    PlannedRun::new(&casting.party, &casting.line, &self.key.rules, self.seed);
                run.map(Some).map_err(|error| {
                    refuse(
                        format!(
                            "the {} rule gives no answer: {}",
                            error.kind.name(),
                            error.cause
                        ),
                        &error.help,
                    )
                })
            }
            (None, true, _) => Err(refuse(
                "a gauntlet needs a hero".to_owned(),
                "choose one with the button above the table",
            )),
            (_, false, Some(1..)) => Ok(None),
            (Some(hero), false, _) => Err(refuse(
                format!("{} has no offense, and so never fells anything", hero.name),
                "choose another hero, or set a power",
            )),
            (None, false, _) => Err(refuse(
                "the siege has no attack power".to_owned(),
                "choose a hero, or set a power",
            )),
        }
    }
}

impl Forecast {
    pub fn new(inputs: Inputs, previous: Option<&Self>) -> Self {
        let casting = inputs.outline.cast(&inputs.roster);
        let (course, problem) = match inputs.check(&casting) {
            Ok(course) => (course, Report::default()),
            Err(problem) => (None, problem),
        };
        let siege = casting.line.siege(casting.power.unwrap_or(1));
        let healths = siege.healths();
        let attacks: Vec<u32> = siege.attacks().collect();
        let mut before = vec![(0, Thousandths::ZERO)];
        let exact_healths = casting
            .line
            .squads
            .iter()
            .flat_map(|squad| std::iter::repeat_n(squad.stats.health(), squad.count as usize));
        for (place, (&attacks, health)) in attacks.iter().zip(exact_healths).enumerate() {
            let (made, cut) = before[place];
            before.push((made + u64::from(attacks), cut + health));
        }
        let mut row_starts = vec![0];
        for (row, squad) in casting.line.squads.iter().enumerate() {
            row_starts.push(row_starts[row] + squad.count as usize);
        }
        let bars = healths.len().min(MOST_BARS);
        let bar = |bar: usize| {
            let shared = &attacks[bar * healths.len() / bars..(bar + 1) * healths.len() / bars];
            shared.iter().copied().max().unwrap_or(0)
        };
        let alike = previous.filter(|previous| previous.siege.healths() == healths);
        let plays_alike = |alike: &Self| {
            let has_same_rolls =
                alike.inputs.key.rules == inputs.key.rules && alike.inputs.seed == inputs.seed;
            let has_same_foes = course.is_none()
                || (alike.casting.line.squads == casting.line.squads && has_same_rolls);
            alike.siege.power() == siege.power()
                && alike.course == course
                && has_same_foes
                && alike.problem.is_empty() == problem.is_empty()
        };
        Self {
            totals_by_power: alike.map_or_else(
                || siege.totals_by_power().into(),
                |alike| Arc::clone(&alike.totals_by_power),
            ),
            health_range: healths
                .iter()
                .fold((u32::MAX, 0), |(least, most), &health| {
                    (least.min(health), most.max(health))
                }),
            bars: (0..bars).map(bar).collect(),
            is_same_fight: alike.is_some_and(plays_alike),
            waves: inputs.outline.waves(),
            inputs,
            casting,
            problem,
            siege,
            course,
            row_starts,
            before,
        }
    }

    /// Whether more than two fight at once.
    pub fn is_battle(&self) -> bool {
        self.course.as_ref().is_some_and(|course| course.is_battle)
    }

    pub fn count(&self) -> usize {
        self.siege.healths().len()
    }

    pub fn rows(&self) -> usize {
        self.casting.line.squads.len()
    }

    /// The row that a monster belongs to. An index past the last monster gives one past the last row.
    pub fn row_of(&self, monster: usize) -> usize {
        self.row_starts.partition_point(|&start| start <= monster) - 1
    }

    pub fn monsters_of(&self, row: usize) -> Range<usize> {
        self.row_starts[row]..self.row_starts[row + 1]
    }

    pub fn squad_of(&self, monster: usize) -> &Squad {
        &self.casting.line.squads[self.row_of(monster)]
    }

    pub fn warrior(&self, monster: usize) -> Warrior {
        self.casting.line.warrior(self.squad_of(monster))
    }

    /// The monsters that fight beside this one, with itself.
    pub fn fight_of(&self, monster: usize) -> Range<usize> {
        if self.course.is_none() || !self.casting.line.together {
            return monster..monster + 1;
        }
        self.wave_of(monster)
            .map_or(0..self.count(), |wave| self.waves[wave].monsters.clone())
    }

    pub fn opens_wave(&self, monster: usize) -> bool {
        self.wave_of(monster)
            .is_some_and(|wave| self.waves[wave].monsters.start == monster)
    }

    /// The last monster, if it is alone in the last of several waves.
    pub fn boss(&self) -> Option<usize> {
        match &self.waves[..] {
            [_, .., last] if last.monsters.len() == 1 => Some(last.monsters.start),
            _ => None,
        }
    }

    pub fn name(&self, monster: usize) -> &str {
        self.squad_of(monster)
            .name
            .as_ref()
            .map_or("Monster", |name| name.as_str())
    }

    /// The index of the wave that a monster belongs to.
    pub fn wave_of(&self, monster: usize) -> Option<usize> {
        let wave = self
            .waves
            .partition_point(|wave| wave.monsters.end <= monster);
        (wave < self.waves.len()).then_some(wave)
    }

    /// The playback length: attacks, or seconds in a gauntlet.
    pub fn length(&self) -> u64 {
        self.course
            .as_ref()
            .map_or(self.total(), |course| course.result.seconds)
    }

    /// The playback position at which the hero reaches a monster, or the end if it never does.
    pub fn start_of(&self, monster: usize) -> u64 {
        self.course.as_ref().map_or_else(
            || self.attacks_before(monster),
            |course| course.start_of(monster),
        )
    }

    /// How many monsters' fights may be told. A run that is rolled is not told before it has been seen.
    pub fn monsters_known(&self, siege_scene: &SiegeScene) -> usize {
        match &self.course {
            Some(course) if course.has_chance && siege_scene.end.is_none() => {
                siege_scene.awaited.unwrap_or(siege_scene.front)
            }
            Some(course) => course.result.met as usize,
            None => self.count(),
        }
    }

    /// The monster that is next to be struck after so many attacks. Past the last once all are down.
    pub fn front_after(&self, attacks: u64) -> usize {
        self.before
            .partition_point(|&(before, _)| before <= attacks)
            - 1
    }

    pub fn attacks_before(&self, monster: usize) -> u64 {
        self.before[monster].0
    }

    pub fn attacks_among(&self, monsters: Range<usize>) -> u64 {
        self.attacks_before(monsters.end) - self.attacks_before(monsters.start)
    }

    pub fn attacks_on(&self, monster: usize) -> u64 {
        self.attacks_among(monster..monster + 1)
    }

    pub fn total(&self) -> u64 {
        self.attacks_before(self.count())
    }

    pub fn wasted_before(&self, monster: usize) -> Thousandths {
        let (attacks, health) = self.before[monster];
        Thousandths(attacks as i64 * Thousandths::whole(self.siege.power()).0) - health
    }

    /// The lowest power that finishes within `attacks`.
    pub fn least_power_within(&self, attacks: u64) -> Option<u32> {
        let index = self
            .totals_by_power
            .partition_point(|&total| total > attacks);
        (index < self.totals_by_power.len()).then_some(index as u32 + 1)
    }

    /// The next power that saves an attack.
    pub fn next_saving(&self) -> Option<u32> {
        self.least_power_within(self.total() - 1)
    }

    pub fn total_at(&self, power: u32) -> u64 {
        // A hero's offense may be above any power that can be set.
        let known = self.totals_by_power.get(power as usize - 1).copied();
        known.unwrap_or_else(|| {
            if power == self.siege.power() {
                self.total()
            } else {
                self.casting.line.siege(power).total_attacks()
            }
        })
    }
}
