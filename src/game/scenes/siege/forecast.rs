//! The computed results of a siege. They are cached, so that frame time does not depend on the siege's size.

use std::ops::Range;
use std::sync::Arc;

use tiltyard_balance::export::gauntlet;
use tiltyard_combat::{
    Gauntlet, Leg, MONSTER_COUNT, Prediction, Rules, Siege, Squad, Thousandths, Warrior,
};
use tiltyard_files::{Diagnostic, Report};
use tiltyard_roster::siege::{Casting, Outline, SiegeFile, Wave};

/// The most bars in the chart of attacks. With more monsters, each bar covers several.
const MOST_BARS: usize = 100;

/// All that a forecast depends on. Cheap to clone.
#[derive(Clone)]
pub struct Inputs {
    pub file: Arc<SiegeFile>,
    pub outline: Outline,
    pub roster: Arc<Vec<Warrior>>,
    pub rules: Rules,
    pub is_gauntlet: bool,
}

/// The predicted result of a gauntlet, with a leg for each row that the hero reaches.
#[derive(PartialEq)]
pub struct GauntletForecast {
    pub hero: Warrior,
    pub result: Gauntlet,
    /// The result in words.
    pub headline: String,
    pub detail: String,
    legs: Vec<Leg>,
}

pub struct Forecast {
    pub inputs: Inputs,
    pub casting: Casting,
    /// Why the siege cannot be played. Unless this is empty, the numbers are meaningless.
    pub problem: Report,
    pub siege: Siege,
    pub waves: Vec<Wave>,
    /// The gauntlet's forecast. `None` when the siege only counts attacks.
    pub course: Option<GauntletForecast>,
    pub totals_by_power: Arc<[u64]>,
    pub health_range: (u32, u32),
    /// The most attacks that a monster of each bar needs.
    pub bars: Vec<u32>,
    /// Whether the fight is the same as in the previous forecast, so that playback need not restart.
    pub is_same_fight: bool,
    /// The index of each row's first monster, followed by the total number of monsters.
    row_starts: Vec<usize>,
    /// Running totals of attacks made and monster health removed, before each monster and after the last.
    before: Vec<(u64, u64)>,
}

impl Inputs {
    /// Checks that the siege can be played, and forecasts the gauntlet if that mode is on.
    fn check(&self, casting: &Casting) -> Result<Option<GauntletForecast>, Report> {
        let refuse = |cause: String, help: &str| Report::from(Diagnostic::new("", cause, help));
        casting
            .unknown_names(&self.file, self.is_gauntlet || self.outline.power.is_none())
            .into_result()?;
        if casting.line.monsters() > MONSTER_COUNT.max {
            return Err(refuse(
                format!("the siege has more than {} monsters", MONSTER_COUNT.max),
                "lower a count",
            ));
        }
        match (casting.hero(), self.is_gauntlet, casting.power) {
            (Some(hero), true, _) => {
                self.file.check_gauntlet(&self.outline)?;
                let (result, legs) = Gauntlet::with_legs(hero, &casting.line, &self.rules)
                    .map_err(|error| {
                        refuse(
                            format!(
                                "the {} rule gives no answer: {}",
                                error.kind.name(),
                                error.cause
                            ),
                            &error.help,
                        )
                    })?;
                Ok(Some(GauntletForecast {
                    hero: hero.clone(),
                    headline: gauntlet::headline(hero, &result, &casting.line),
                    detail: gauntlet::detail(hero, &result, &casting.line),
                    result,
                    legs,
                }))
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
        let mut before = vec![(0, 0)];
        for (place, (&attacks, &health)) in attacks.iter().zip(healths).enumerate() {
            let (made, cut) = before[place];
            before.push((made + u64::from(attacks), cut + u64::from(health)));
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
            let has_same_foes = course.is_none()
                || (alike.casting.line.squads == casting.line.squads
                    && alike.inputs.rules == inputs.rules);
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

    /// Whether the monsters strike back. Otherwise only the hero's attacks are counted.
    pub fn is_gauntlet(&self) -> bool {
        self.course.is_some()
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
        let Some(course) = &self.course else {
            return self.attacks_before(monster);
        };
        let row = self.row_of(monster);
        match course.legs.get(row) {
            Some(leg) if monster < course.result.met as usize => {
                leg.start + u64::from(leg.duel_seconds) * (monster - self.row_starts[row]) as u64
            }
            _ => course.result.seconds,
        }
    }

    /// The hero's health on reaching a monster. `None` if it never gets there.
    pub fn hero_health_before(&self, monster: usize) -> Option<Thousandths> {
        let course = self.course.as_ref()?;
        let met = course.result.met as usize;
        if monster >= met {
            return (monster == met).then_some(course.result.health_left);
        }
        let row = self.row_of(monster);
        let leg = course.legs[row];
        Some(
            leg.health
                .less(leg.loss * (monster - self.row_starts[row]) as u32),
        )
    }

    /// Predicts the duel with a monster, as if the hero were at full health.
    pub fn prediction(&self, monster: usize) -> Option<Prediction> {
        let hero = &self.course.as_ref()?.hero;
        let squad = self.casting.line.squads.get(self.row_of(monster))?;
        self.casting
            .line
            .prediction(hero, squad, &self.inputs.rules)
            .ok()
    }

    /// The monster that a gauntlet's hero faces after `second`. Between two duels it is the later one.
    pub fn monster_at(&self, second: u64) -> Option<usize> {
        let course = self.course.as_ref()?;
        let row = course.legs.partition_point(|leg| leg.start <= second) - 1;
        let leg = course.legs[row];
        let within = (second - leg.start) / u64::from(leg.duel_seconds);
        Some((self.row_starts[row] + within as usize).min(course.result.met as usize - 1))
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

    pub fn wasted_before(&self, monster: usize) -> u64 {
        let (attacks, health) = self.before[monster];
        attacks * u64::from(self.siege.power()) - health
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
        self.totals_by_power[power as usize - 1]
    }
}
