//! The messages of the online protocol, and the hashes used for proofs and commitments.

use std::ops::Not;

use serde::{Deserialize, Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::OnlineError;
use crate::{Clue, Code, Codebook, Moment, Rules, TieBreak};

pub(super) const VERSION: u32 = 1;
/// The longest line, in bytes.
pub(super) const LONGEST: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message {
    /// Sent by the host as soon as someone connects.
    Hello {
        protocol: u32,
        nonce: String,
        /// Whether the host's rules are a [variant](Rules::is_variant).
        #[serde(default, skip_serializing_if = "Not::not")]
        variant: bool,
    },
    Join {
        protocol: u32,
        nonce: String,
        name: String,
        proof: String,
        /// Echoes `variant` from `Hello`, to show that the guest supports variant rules.
        #[serde(default, skip_serializing_if = "Not::not")]
        variant: bool,
    },
    Welcome {
        name: String,
        #[serde(serialize_with = "with_variant_keys_if_needed")]
        rules: Rules,
        proof: String,
    },
    WrongCode,
    TooOld {
        reason: String,
    },
    /// Commits the sender to a secret or a guess, without revealing it.
    Commit {
        hash: String,
    },
    /// Sent instead of `Commit` when the sender gives up this round.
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

fn with_variant_keys_if_needed<S: Serializer>(rules: &Rules, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Plain {
        rounds: u32,
        turns: u32,
        at_limit: TieBreak,
    }
    if rules.is_variant() {
        return rules.serialize(to);
    }
    let Rules {
        rounds,
        turns,
        at_limit,
        ..
    } = *rules;
    Plain {
        rounds,
        turns,
        at_limit,
    }
    .serialize(to)
}

impl Message {
    /// Rejects a code or a clue that is impossible with this codebook.
    pub(super) fn within(self, book: Codebook) -> Result<Self, OnlineError> {
        let flaw = match self {
            Self::Reveal { code, .. } => book.check(code).err().map(|error| error.to_string()),
            Self::Clue { result } => (usize::from(result.bulls() + result.cows()) > book.length())
                .then(|| format!("no guess earns {result}")),
            _ => None,
        };
        flaw.map_or(Ok(self), |flaw| Err(OnlineError::Garbled(flaw)))
    }

    pub(super) fn parse(line: &[u8]) -> Result<Self, OnlineError> {
        #[derive(Deserialize)]
        struct Versioned {
            protocol: u32,
        }
        // Check the version first, since another version's messages may not parse.
        match serde_json::from_slice(line) {
            Ok(Versioned { protocol }) if protocol != VERSION => {
                Err(OnlineError::OtherVersion(protocol))
            }
            _ => serde_json::from_slice(line)
                .map_err(|e| OnlineError::Garbled(tamed(&e.to_string(), 100))),
        }
    }
}

/// Removes control characters from a peer's text, and truncates it to `most` characters.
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

/// Returns 128 random bits as hex. They come from the system's generator, never from a game's seed.
pub(super) fn nonce() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// A unique id for one connection. It goes into every hash, so messages cannot be replayed in another.
#[derive(Clone, Debug)]
pub(super) struct Session(String);

impl Session {
    pub(super) fn new(host_nonce: &str, guest_nonce: &str) -> Self {
        Self(hash(&["session", host_nonce, guest_nonce]))
    }

    /// A hash that proves that `role` knows the join code, without sending the code.
    pub(super) fn proof(&self, role: Role, join_code: &str) -> String {
        hash(&["proof", &self.0, role.name(), join_code.trim()])
    }

    /// The hash that commits `role` to `code` at the moment `at`. Secrets use turn 0.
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
