//! What the command line asks the window to show.

use crate::combat::Warrior;
use crate::files::Diagnostic;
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

    /// Runs the game until its window closes.
    #[cfg(feature = "game")]
    pub fn open(self) -> Result<(), Diagnostic> {
        crate::game::run(self)
    }

    #[cfg(not(feature = "game"))]
    pub fn open(self) -> Result<(), Diagnostic> {
        Err(Diagnostic::new(
            "",
            "this build has no window",
            "build Tiltyard without --no-default-features",
        ))
    }
}
