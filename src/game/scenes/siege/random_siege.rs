//! A random siege, from a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiltyard_combat::Name;
use tiltyard_files::Source;
use tiltyard_roster::siege;
use tiltyard_roster::siege::{Outline, Row, Rows};

/// Monster names, from the weakest to the strongest.
const NAMES: [&str; 6] = ["Cave Bat", "Slime", "Imp", "Shroom", "Bog Wisp", "Ogre"];

#[derive(Clone, Copy)]
pub struct RandomSiege {
    pub count: u32,
    pub weakest: u32,
    pub strongest: u32,
    pub seed: u32,
}

impl Default for RandomSiege {
    fn default() -> Self {
        Self {
            count: 40,
            weakest: 20,
            strongest: 400,
            seed: 1,
        }
    }
}

impl RandomSiege {
    pub fn source(self, power: u32) -> Source {
        let seed = self.seed;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        let least = self.weakest.min(self.strongest);
        let most = self.weakest.max(self.strongest);
        let mut monsters = Vec::new();
        for _ in 0..self.count {
            // Take the lower of two rolls, so that strong monsters are rarer.
            let health = random
                .random_range(least..=most)
                .min(random.random_range(least..=most));
            let rank = (health - least) as usize * NAMES.len() / (most - least + 1) as usize;
            monsters.push(Row::new(Name::new(NAMES[rank]).ok(), Some(health)));
        }
        let ron = siege::to_ron(&Outline {
            power: Some(power),
            rows: Rows::numbered(monsters),
            ..Outline::default()
        });
        let text = format!("// A random horde: seed {seed}, health {least} to {most}.\n{ron}");
        Source::from_text(format!("horde-{seed}"), text)
    }
}
