//! What the command line asks the window to show.

use crate::combat::Warrior;
use crate::files::roster::Request;
use crate::files::siege::SiegeFile;

pub(crate) struct Launch {
    pub roster: Request,
    pub show: Show,
}

pub(crate) enum Show {
    OpeningDuel,
    /// Those that are not in the roster fight as guests.
    Duel(Box<[Warrior; 2]>),
    /// With the attack power that the command line set, and whether the file is on disk.
    Siege {
        file: Box<SiegeFile>,
        power: u32,
        on_disk: bool,
    },
    /// Bulls-and-cows games to step through.
    Bulls(Box<crate::bulls::recording::Recording>),
}

impl Launch {
    pub fn new(roster: impl Into<Request>) -> Self {
        Self {
            roster: roster.into(),
            show: Show::OpeningDuel,
        }
    }
}
