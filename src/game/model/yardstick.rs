//! Judges how large and well armed a warrior looks against its own roster, since games use very different numbers.

use bevy::prelude::*;
use tiltyard_combat::{Stat, StatBlock, Stats, Warrior};

use super::roster_document::RosterDocument;

/// The health, defense and offense that the art draws as ordinary.
const ORDINARY: [f64; 3] = [220.0, 15.0, 45.0];
const SAMPLED: usize = 500;

/// For each stat, what to multiply it by before it is drawn.
#[derive(Resource)]
pub struct Yardstick([f64; 3]);

impl Default for Yardstick {
    fn default() -> Self {
        Self([1.0; 3])
    }
}

impl Yardstick {
    fn of(warriors: &[Warrior]) -> Self {
        Self(Stat::ALL.map(|stat| {
            let sample = warriors.iter().step_by(1 + warriors.len() / SAMPLED);
            let mut values: Vec<f64> = sample
                .map(|warrior| warrior.stats.get(stat).get())
                .filter(|&value| value > 0.0)
                .collect();
            values.sort_by(f64::total_cmp);
            let factor = values
                .get(values.len() / 2)
                .map_or(1.0, |median| ORDINARY[stat as usize] / median);
            // Numbers that are near enough are drawn as they are.
            if (0.4..=2.5).contains(&factor) {
                1.0
            } else {
                factor
            }
        }))
    }

    /// The stats that a warrior is drawn with.
    pub fn looks(&self, stats: StatBlock) -> Stats {
        Stats::clamped(
            Stat::ALL.map(|stat| (stats.get(stat).get() * self.0[stat as usize]).round() as u32),
        )
    }
}

/// It goes by the roster as it was opened, so that an edit changes the look of only the edited warrior.
pub fn follow_roster(
    mut yardstick: ResMut<Yardstick>,
    roster_document: Res<RosterDocument>,
    mut revision: Local<u64>,
) {
    let opened = &roster_document.opened;
    if std::mem::replace(&mut *revision, opened.revision) != opened.revision {
        *yardstick = Yardstick::of(&opened.warriors);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_warrior_of_a_game_of_small_numbers_looks_ordinary() {
        let roster = ["Rat 4 0 2", "Guard 20 2 5", "Ogre 60 3 12"]
            .map(|text| text.parse::<Warrior>().unwrap());
        let [rat, guard, ogre] = roster
            .each_ref()
            .map(|warrior| Yardstick::of(&roster).looks(warrior.stats));
        assert_eq!((guard.health(), guard.offense()), (220, 45));
        assert!(rat.offense() < guard.offense() && guard.offense() < ogre.offense());
    }
}
