//! The messages of the online protocol, and the hashes that bind them.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Trouble;
use crate::bulls::{Clue, Code, Moment, Rules};

pub(super) const VERSION: u32 = 1;
/// The longest line, in bytes.
pub(super) const LONGEST: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message {
    /// From the host, as soon as someone connects.
    Hello {
        protocol: u32,
        nonce: String,
    },
    Join {
        protocol: u32,
        nonce: String,
        name: String,
        proof: String,
    },
    Welcome {
        name: String,
        rules: Rules,
        proof: String,
    },
    WrongCode,
    /// Binds the sender to a secret or a guess.
    Commit {
        hash: String,
    },
    /// In place of a commitment: the sender gives up this round.
    Forfeit,
    Reveal {
        code: Code,
        salt: String,
    },
    Clue {
        result: Clue,
    },
    Ping,
}

impl Message {
    pub(super) fn parse(line: &[u8]) -> Result<Self, Trouble> {
        #[derive(Deserialize)]
        struct Versioned {
            protocol: u32,
        }
        // Another version may have another shape, so this comes first.
        match serde_json::from_slice(line) {
            Ok(Versioned { protocol }) if protocol != VERSION => {
                Err(Trouble::OtherVersion(protocol))
            }
            _ => serde_json::from_slice(line)
                .map_err(|e| Trouble::Garbled(tamed(&e.to_string(), 100))),
        }
    }
}

/// A peer's text, cut short and with nothing in it that could steer a terminal.
pub(super) fn tamed(text: &str, most: usize) -> String {
    text.chars()
        .filter(|c| !c.is_control())
        .take(most)
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Host,
    Guest,
}

impl Role {
    pub(super) fn other(self) -> Self {
        if self == Self::Host {
            Self::Guest
        } else {
            Self::Host
        }
    }

    fn name(self) -> &'static str {
        if self == Self::Host { "host" } else { "guest" }
    }
}

fn hash(parts: &[&str]) -> String {
    let digest = Sha256::digest(format!("tiltyard-bulls:{VERSION}:{}", parts.join(":")));
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// 128 bits from the system's generator, never from a game's seed.
pub(super) fn nonce() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Names one connection, so that nothing said in it is any use in another.
#[derive(Clone, Debug)]
pub(super) struct Session(String);

impl Session {
    pub(super) fn new(host_nonce: &str, guest_nonce: &str) -> Self {
        Self(hash(&["session", host_nonce, guest_nonce]))
    }

    /// Shows that `role` knows the join code, without sending it.
    pub(super) fn proof(&self, role: Role, join_code: &str) -> String {
        hash(&["proof", &self.0, role.name(), join_code.trim()])
    }

    /// A secret is committed at turn 0.
    pub(super) fn commitment(&self, role: Role, at: Moment, code: Code, salt: &str) -> String {
        let [round, turn] = [at.round, at.turn].map(|count| count.to_string());
        hash(&[
            "commit",
            &self.0,
            role.name(),
            &round,
            &turn,
            &code.to_string(),
            salt,
        ])
    }
}
