//! How a gauntlet ended, in words.

use tiltyard_combat::{Gauntlet, GauntletEnd, Line, Thousandths, Warrior};
use tiltyard_util::wording::{counted, grouped, percent};

use crate::siege::Survival;

/// A lone hero's name, or "The party".
pub fn subject(party: &[Warrior]) -> &str {
    match party {
        [hero] => hero.name.as_str(),
        _ => "The party",
    }
}

/// Whom the party was fighting when it had met this many monsters: a name, or the number of a wave that fights together.
pub fn foe(line: &Line, met: u32) -> String {
    let mut passed = 0;
    let row = line.squads.iter().position(|squad| {
        passed += squad.count;
        passed >= met
    });
    let row = row.unwrap_or(0);
    let wave = line.waves.partition_point(|wave| wave.end <= row);
    let is_alone = line.waves[wave].len() == 1 && line.squads[row].count == 1;
    match line.waves.len() {
        _ if !line.together || is_alone => line.warrior(&line.squads[row]).name.to_string(),
        1 => "the monsters".to_owned(),
        _ => format!("wave {}", wave + 1),
    }
}

/// A one-line result, such as "Pikeman falls to Warden".
pub fn headline(party: &[Warrior], gauntlet: &Gauntlet, line: &Line) -> String {
    let subject = subject(party);
    let foe = foe(line, gauntlet.met);
    match gauntlet.end {
        GauntletEnd::Survives => format!("{subject} gets through"),
        GauntletEnd::Falls if gauntlet.defeated == gauntlet.met => {
            format!("{subject} falls together with {foe}")
        }
        GauntletEnd::Falls => format!("{subject} falls to {foe}"),
        GauntletEnd::TimesOut => format!("{subject} runs out of time against {foe}"),
    }
}

pub fn detail(party: &[Warrior], gauntlet: &Gauntlet, line: &Line) -> String {
    let [defeated, monsters] =
        [gauntlet.defeated, line.monsters()].map(|count| grouped(count.into()));
    let beaten = format!(
        "{defeated} of {monsters} defeated in {} s",
        grouped(gauntlet.seconds)
    );
    let full: Thousandths = party.iter().map(|hero| hero.stats.health()).sum();
    let left = format!("{} of {full} health left", gauntlet.health_left);
    match (gauntlet.end, gauntlet.fallen) {
        (GauntletEnd::Falls, _) => format!("{beaten}."),
        (_, 0) => format!("{beaten}, with {left}."),
        (_, fallen) => format!("{beaten}, with {fallen} fallen and {left}."),
    }
}

/// The 95% interval of the share of runs that get through, and how many runs it comes from.
pub fn interval(survival: &Survival) -> String {
    let [low, high] = survival.interval().map(|end| percent(end, 1));
    format!(
        "{low} to {high}, from {}",
        counted(survival.runs.into(), "run")
    )
}

/// How often the party gets through, with the interval of that figure.
pub fn chances(party: &[Warrior], survival: &Survival) -> String {
    format!(
        "{} gets through {} of the time ({}).",
        subject(party),
        percent(survival.chance(), 1),
        interval(survival)
    )
}

/// How often a run costs a hero.
pub fn losses(survival: &Survival) -> String {
    format!(
        "Someone falls in {} of runs.",
        percent(survival.someone_falls(), 0)
    )
}

/// How far the party gets, short enough for a table cell.
pub fn reach(survival: &Survival) -> String {
    if survival.has_chance {
        return format!("through {} of the time", percent(survival.chance(), 0));
    }
    reach_of(&survival.median.result)
}

/// How far one run gets, as briefly.
pub fn reach_of(gauntlet: &Gauntlet) -> String {
    let defeated = grouped(gauntlet.defeated.into());
    match gauntlet.end {
        GauntletEnd::Survives => format!("through, with {} health", gauntlet.health_left),
        GauntletEnd::Falls => format!("falls, with {defeated} defeated"),
        GauntletEnd::TimesOut => format!("times out, with {defeated} defeated"),
    }
}
