//! Games against another machine, in which neither side has to trust the other.
//!
//! [`Lobby`] and [`Party::join`] lead to a [`Table`], where one game is played. Only moves cross the wire.

mod link;
mod lobby;
mod message;
mod table;
#[cfg(test)]
mod tests;

use std::time::Duration;

use tiltyard_files::Diagnostic;

pub use self::lobby::{DEFAULT_PORT, Lobby, Party, random_code};
pub use self::table::{Finished, Table};

/// How long to wait for a peer.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// The limit for any message, pings included, and for replies that the peer sends automatically.
    pub silence: Duration,
    /// The limit for a secret or a guess, as long as pings keep arriving.
    pub thinking: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            silence: Duration::from_secs(15),
            thinking: Duration::from_secs(3600),
        }
    }
}

/// Why a game did not start, or did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OnlineError {
    #[error("cannot listen on {0}: {1}")]
    CannotListen(String, String),
    #[error("cannot reach {0}: {1}")]
    CannotReach(String, String),
    #[error("the join code is wrong")]
    WrongCode,
    #[error("the other side speaks protocol version {0}, and this program speaks {ours}", ours = message::VERSION)]
    OtherVersion(u32),
    #[error("the other side is an older release, which cannot play these rules")]
    TooOld,
    #[error("the other side sent a message of over {} bytes", message::LONGEST)]
    Oversized,
    #[error("the other side sent a garbled message ({0})")]
    Garbled(String),
    #[error("the other side sent a message out of turn")]
    OutOfTurn,
    #[error("the other side went silent, with no answer for {} s", .0.as_secs_f32())]
    Silent(Duration),
    #[error("the other side closed the connection")]
    Dropped,
    #[error("the game was cancelled")]
    Cancelled,
}

impl OnlineError {
    pub fn help(&self) -> &'static str {
        match self {
            Self::CannotListen(..) => {
                "give an address of this machine with a free port, such as 127.0.0.1:0"
            }
            Self::CannotReach(..) => {
                "check the address, and that the host is waiting and open to your network"
            }
            Self::WrongCode => "ask the host for the code, and type it exactly",
            Self::OtherVersion(_) | Self::TooOld => {
                "use the same release of Tiltyard on both sides"
            }
            Self::Oversized | Self::Garbled(_) | Self::OutOfTurn => {
                "check that the other side is Tiltyard"
            }
            Self::Silent(_) | Self::Dropped => "check the connection, then host and join again",
            Self::Cancelled => "",
        }
    }
}

impl From<OnlineError> for Diagnostic {
    fn from(error: OnlineError) -> Self {
        Self::new("", error.to_string(), error.help())
    }
}
