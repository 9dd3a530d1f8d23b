//! How a gauntlet ended, in words.

use tiltyard_combat::{Gauntlet, GauntletEnd, Line, Warrior};
use tiltyard_util::wording::grouped;

/// A one-line result, such as "Pikeman falls to Warden".
pub fn headline(hero: &Warrior, gauntlet: &Gauntlet, line: &Line) -> String {
    let mut passed = 0;
    let last = line.squads.iter().find(|squad| {
        passed += squad.count;
        passed >= gauntlet.met
    });
    let foe = last
        .map(|squad| line.warrior(squad).name.to_string())
        .unwrap_or_default();
    match gauntlet.end {
        GauntletEnd::Survives => format!("{} gets through", hero.name),
        GauntletEnd::Falls if gauntlet.defeated == gauntlet.met => {
            format!("{} falls together with {foe}", hero.name)
        }
        GauntletEnd::Falls => format!("{} falls to {foe}", hero.name),
        GauntletEnd::TimesOut => format!("{} runs out of time against {foe}", hero.name),
    }
}

pub fn detail(hero: &Warrior, gauntlet: &Gauntlet, line: &Line) -> String {
    let [defeated, monsters] =
        [gauntlet.defeated, line.monsters()].map(|count| grouped(count.into()));
    let beaten = format!(
        "{defeated} of {monsters} defeated in {} s",
        grouped(gauntlet.seconds)
    );
    match gauntlet.end {
        GauntletEnd::Falls => format!("{beaten}."),
        GauntletEnd::Survives | GauntletEnd::TimesOut => format!(
            "{beaten}, with {} of {} health left.",
            gauntlet.health_left,
            hero.stats.health()
        ),
    }
}

/// How far the hero got, short enough for a table cell.
pub fn reach(gauntlet: &Gauntlet) -> String {
    let defeated = grouped(gauntlet.defeated.into());
    match gauntlet.end {
        GauntletEnd::Survives => format!("through, with {} health", gauntlet.health_left),
        GauntletEnd::Falls => format!("falls, with {defeated} defeated"),
        GauntletEnd::TimesOut => format!("times out, with {defeated} defeated"),
    }
}
