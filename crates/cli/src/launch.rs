//! What the command line asks the window to show.

use std::sync::Arc;

use tiltyard_combat::{Name, Warrior};
use tiltyard_roster::Request;
use tiltyard_roster::siege::SiegeFile;

/// Runs the game until its window closes. The executable supplies it, since this crate does not depend on Bevy.
pub type OpenWindow = fn(Launch) -> Result<(), tiltyard_files::Diagnostic>;

pub struct Launch {
    pub roster: Request,
    pub show: Show,
}

pub enum Show {
    OpeningDuel,
    /// A duel between two warriors, which need not be in the roster.
    Duel {
        warriors: Box<[Warrior; 2]>,
        /// Picks the rolls.
        seed: u64,
    },
    Siege(SiegeShow),
    /// Bulls-and-cows games to step through.
    Bulls(Box<tiltyard_bulls::recording::Recording>),
}

pub struct SiegeShow {
    pub file: Arc<SiegeFile>,
    pub is_on_disk: bool,
    /// The attack power. This, `party` and `level` come from the file, unless a flag overrides them.
    pub power: Option<u32>,
    pub party: Vec<Name>,
    pub level: Option<u32>,
    pub is_gauntlet: bool,
    /// Picks the run of the gauntlet that is played.
    pub seed: u64,
}

impl SiegeShow {
    /// Shows a siege that has no file on disk, with no overrides.
    pub fn of(file: SiegeFile) -> Self {
        Self {
            is_on_disk: false,
            power: file.outline.power,
            party: file.outline.party.clone(),
            level: file.outline.gauntlet.level,
            seed: 0,
            is_gauntlet: false,
            file: Arc::new(file),
        }
    }
}

impl Launch {
    pub fn new(roster: impl Into<Request>) -> Self {
        Self {
            roster: roster.into(),
            show: Show::OpeningDuel,
        }
    }
}
