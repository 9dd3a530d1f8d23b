//! Sets up an online game: the host listens, and a guest who knows the join code connects.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::Instant;
use std::{io, thread};

use rand::seq::IndexedRandom;

use super::link::{Lines, Link, TICK};
use super::message::{Message, Role, Session, VERSION, nonce, tamed};
use super::{OnlineError, Table, Timeouts};
use crate::{Cancel, Rules};

pub const DEFAULT_PORT: u16 = 7203;
/// The most connections that may be waiting to finish the handshake. Beyond that, the oldest is dropped.
const MOST_STRANGERS: usize = 64;
const LONGEST_NAME: usize = 40;

/// Generates a join code that is easy to read out, with no look-alike characters.
pub fn random_code() -> String {
    let letters = b"abcdefghjkmnpqrstuvwxyz23456789"
        .choose_iter(&mut rand::rng())
        .map(|letters| {
            letters
                .take(8)
                .map(|&letter| char::from(letter))
                .collect::<String>()
        });
    let letters = letters.unwrap_or_default();
    format!("{}-{}", &letters[..4], &letters[4..])
}

/// Resolves `HOST:PORT`, a host alone (on the default port), or a port alone (on loopback).
fn resolve(address: &str) -> io::Result<Vec<SocketAddr>> {
    let address = address.trim();
    let unbracketed = address
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let found = if let Ok(ip) = unbracketed.unwrap_or(address).parse::<IpAddr>() {
        (ip, DEFAULT_PORT).to_socket_addrs()?.collect()
    } else if let Ok(port) = address.trim_start_matches(':').parse::<u16>() {
        ("127.0.0.1", port).to_socket_addrs()?.collect()
    } else if address.contains(':') {
        address.to_socket_addrs()?.collect()
    } else {
        (address, DEFAULT_PORT).to_socket_addrs()?.collect()
    };
    Ok(found)
}

/// The local player's name and connection settings, for hosting or joining.
#[derive(Clone, Debug)]
pub struct Party {
    pub name: String,
    pub join_code: String,
    pub timeouts: Timeouts,
}

impl Party {
    /// Connects to the host at `address` and performs the handshake.
    pub fn join(&self, address: &str, cancel: &Cancel) -> Result<Table, OnlineError> {
        let silence = self.timeouts.silence;
        let connect = |found: Vec<SocketAddr>| {
            let mut attempts = found
                .iter()
                .map(|address| TcpStream::connect_timeout(address, silence));
            let first = attempts
                .next()
                .unwrap_or(Err(io::ErrorKind::NotFound.into()));
            first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
        };
        let stream = resolve(address).and_then(connect);
        let stream =
            stream.map_err(|e| OnlineError::CannotReach(address.to_owned(), e.to_string()))?;
        let mut lines = Lines::new(stream);
        lines.pace(silence)?;
        let Message::Hello {
            nonce: host_nonce,
            variant,
            ..
        } = self.wait(&mut lines, cancel)?
        else {
            return Err(OnlineError::OutOfTurn);
        };
        let nonce = nonce();
        let session = Session::new(&host_nonce, &nonce);
        let proof = session.proof(Role::Guest, &self.join_code);
        lines.send(&Message::Join {
            protocol: VERSION,
            nonce,
            name: self.public_name(),
            proof,
            variant,
        })?;
        match self.wait(&mut lines, cancel)? {
            Message::Welcome { rules, .. } if !rules.are_playable() => Err(OnlineError::Garbled(
                "its rules are out of range".to_owned(),
            )),
            Message::Welcome { name, rules, proof }
                if proof == session.proof(Role::Host, &self.join_code) =>
            {
                self.sit(lines, session, Role::Guest, (&name, rules), cancel)
            }
            Message::Welcome { .. } | Message::WrongCode => Err(OnlineError::WrongCode),
            _ => Err(OnlineError::OutOfTurn),
        }
    }

    fn public_name(&self) -> String {
        tamed(&self.name, LONGEST_NAME)
    }

    fn wait(&self, lines: &mut Lines, cancel: &Cancel) -> Result<Message, OnlineError> {
        let started = Instant::now();
        while started.elapsed() < self.timeouts.silence {
            if cancel.is_cancelled() {
                return Err(OnlineError::Cancelled);
            }
            if let Some(message) = lines.poll()? {
                return Ok(message);
            }
        }
        Err(OnlineError::Silent(self.timeouts.silence))
    }

    fn sit(
        &self,
        lines: Lines,
        session: Session,
        role: Role,
        (opponent, rules): (&str, Rules),
        cancel: &Cancel,
    ) -> Result<Table, OnlineError> {
        let link = Link::new(lines, self.timeouts.silence, cancel)?;
        let opponent = Some(tamed(opponent.trim(), LONGEST_NAME)).filter(|name| !name.is_empty());
        let opponent = opponent.unwrap_or_else(|| "Opponent".to_owned());
        Ok(Table {
            link,
            session,
            role,
            timeouts: self.timeouts,
            opponent,
            rules,
        })
    }
}

/// A connection that has been sent `Hello` and has not answered yet.
struct PendingGuest {
    lines: Lines,
    address: SocketAddr,
    nonce: String,
    since: Instant,
}

pub struct Lobby {
    listener: TcpListener,
    pub address: SocketAddr,
}

impl Lobby {
    /// Listens on `address`. `None` means the default port on loopback, or a free port if that one is busy.
    pub fn open(address: Option<&str>) -> Result<Self, OnlineError> {
        let open = |address: &str| {
            let listen = || {
                let listener = TcpListener::bind(&*resolve(address)?)?;
                listener.set_nonblocking(true)?;
                Ok(Self {
                    address: listener.local_addr()?,
                    listener,
                })
            };
            listen().map_err(|e: io::Error| {
                OnlineError::CannotListen(address.to_owned(), e.to_string())
            })
        };
        address.map_or_else(|| open("127.0.0.1").or_else(|_| open("127.0.0.1:0")), open)
    }

    /// A sentence for the user that says who can connect to this address.
    pub fn reach(&self) -> &'static str {
        match self.address.ip() {
            ip if ip.is_loopback() => "Only this computer can join.",
            ip if ip.is_unspecified() => {
                "Open to your network: give out this computer's address, with that port."
            }
            _ => "Open to anyone who can reach that address.",
        }
    }

    /// Waits for a guest with the right code. Other connections are reported to `turned_away` and do not block it.
    pub fn wait(
        self,
        host: &Party,
        rules: Rules,
        cancel: &Cancel,
        mut turned_away: impl FnMut(String),
    ) -> Result<Table, OnlineError> {
        let mut strangers = VecDeque::new();
        while !cancel.is_cancelled() {
            let arrivals = std::iter::from_fn(|| self.listener.accept().ok());
            strangers.extend(
                arrivals
                    .take(MOST_STRANGERS / 4)
                    .filter_map(|arrival| PendingGuest::greet(arrival, rules)),
            );
            strangers.drain(..strangers.len().saturating_sub(MOST_STRANGERS));
            for mut stranger in std::mem::take(&mut strangers) {
                match stranger.admit(host, rules) {
                    Ok(Some((session, name))) => {
                        return host.sit(
                            stranger.lines,
                            session,
                            Role::Host,
                            (&name, rules),
                            cancel,
                        );
                    }
                    Ok(None) => strangers.push_back(stranger),
                    Err(error) => turned_away(format!("Turned away {}: {error}", stranger.address)),
                }
            }
            thread::sleep(TICK);
        }
        Err(OnlineError::Cancelled)
    }
}

impl PendingGuest {
    fn greet((stream, address): (TcpStream, SocketAddr), rules: Rules) -> Option<Self> {
        stream.set_nonblocking(true).ok()?;
        let lines = Lines::new(stream);
        let nonce = nonce();
        lines
            .send(&Message::Hello {
                protocol: VERSION,
                nonce: nonce.clone(),
                variant: rules.is_variant(),
            })
            .ok()?;
        Some(Self {
            lines,
            address,
            nonce,
            since: Instant::now(),
        })
    }

    /// Polls the handshake. Returns the session and the guest's name once the guest proves that it knows the code.
    fn admit(
        &mut self,
        host: &Party,
        rules: Rules,
    ) -> Result<Option<(Session, String)>, OnlineError> {
        let silence = host.timeouts.silence;
        let (nonce, name, proof, knows_variants) = match self.lines.poll()? {
            Some(Message::Join {
                nonce,
                name,
                proof,
                variant,
                ..
            }) => (nonce, name, proof, variant),
            Some(_) => return Err(OnlineError::OutOfTurn),
            None if self.since.elapsed() > silence => return Err(OnlineError::Silent(silence)),
            None => return Ok(None),
        };
        let session = Session::new(&self.nonce, &nonce);
        if proof != session.proof(Role::Guest, &host.join_code) {
            self.lines.send(&Message::WrongCode)?;
            return Err(OnlineError::WrongCode);
        }
        if rules.is_variant() && !knows_variants {
            self.lines.send(&Message::TooOld {
                reason: format!("these rules need a newer Tiltyard: {rules}"),
            })?;
            return Err(OnlineError::TooOld);
        }
        let proof = session.proof(Role::Host, &host.join_code);
        self.lines.send(&Message::Welcome {
            name: host.public_name(),
            rules,
            proof,
        })?;
        Ok(Some((session, name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_leave_out_its_port_or_its_host() {
        for (given, meant) in [
            ("[::1]", "[::1]:7203"),
            ("::1", "[::1]:7203"),
            ("[::1]:9", "[::1]:9"),
            (" 127.0.0.1 ", "127.0.0.1:7203"),
            (":9", "127.0.0.1:9"),
        ] {
            assert_eq!(resolve(given).unwrap(), [meant.parse().unwrap()]);
        }
    }
}
