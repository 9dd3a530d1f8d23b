//! How the fighters look, and where they stand at rest.

use bevy::prelude::*;
use tiltyard_combat::{Outcome, Side};

use crate::game::kit::art::actor::{Fate, Spot};
use crate::game::kit::art::costume::Costume;

/// Where a scene fills the [`Cast`], in each frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dress;

pub struct Role {
    pub team: Side,
    pub costume: Costume,
    pub spot: Spot,
}

#[derive(Resource, Default)]
pub struct Cast {
    /// A role for each slot of the fight. While it is empty, nobody is drawn.
    pub roles: Vec<Role>,
    /// How the whole scene has ended, once it has.
    pub outcome: Option<Outcome>,
    /// The side that is left standing whatever the outcome, since a tie-break has gone its way.
    pub survivor: Option<Side>,
}

impl Cast {
    pub fn marks(&self) -> Vec<(&Costume, Spot)> {
        self.roles
            .iter()
            .map(|role| (&role.costume, role.spot))
            .collect()
    }

    /// How it has ended for a member of this team who still stands.
    pub fn fate(&self, team: Side) -> Option<Fate> {
        Some(match self.outcome? {
            _ if self.survivor == Some(team) => Fate::Cheers,
            Outcome::Defeat(loser) if loser != team => Fate::Cheers,
            _ => Fate::StandsDown,
        })
    }
}
