//! An honest host against test peers on loopback that break the protocol in every way.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread::{self, JoinHandle};

use super::link::Lines;
use super::message::{Message, Role, Session};
use super::*;
use crate::code::code;
use crate::{Call, Cancel, Code, Digits, Failure, Level, Log, Moment, Player, Rules, Side};

const TWO_TURNS: Rules = Rules {
    rounds: 3,
    turns: 2,
    ..Rules::STANDARD
};

/// Always hides 987 and guesses 012, after a pause for its first secret.
struct Plodder(Duration);

impl Player for Plodder {
    fn load(&mut self, _: Rules, _: u64, _: Log) -> Result<(), Failure> {
        Ok(())
    }

    fn call(&mut self, call: Call, _: Log) -> Result<Option<Code>, Failure> {
        if call == Call::RoundStart {
            thread::sleep(std::mem::take(&mut self.0));
            return Ok(Some(code("987")));
        }
        Ok(call.wants_code().then(|| code("012")))
    }
}

fn party(join_code: &str, silence: u64) -> Party {
    let timeouts = Timeouts {
        silence: Duration::from_secs(silence),
        ..Timeouts::default()
    };
    Party {
        name: "tester".to_owned(),
        join_code: join_code.to_owned(),
        timeouts,
    }
}

/// A host, which returns how its game ended and whom it turned away.
fn host(silence: u64) -> (SocketAddr, JoinHandle<(Finished, Vec<String>)>) {
    let lobby = Lobby::open(Some("127.0.0.1:0")).unwrap();
    let address = lobby.address;
    let hosting = thread::spawn(move || {
        let mut notes = Vec::new();
        let table = lobby.wait(
            &party("open", silence),
            TWO_TURNS,
            &Cancel::default(),
            |n| notes.push(n),
        );
        (
            table
                .unwrap()
                .play(&mut Plodder(Duration::ZERO), 1, &mut |_, _| {}),
            notes,
        )
    });
    (address, hosting)
}

/// A guest that is driven one message at a time.
struct Peer {
    lines: Lines,
    session: Session,
}

impl Peer {
    fn join(address: SocketAddr) -> Self {
        let mut peer = Self {
            lines: Lines::new(TcpStream::connect(address).unwrap()),
            session: Session::new("", ""),
        };
        let Message::Hello { nonce, .. } = peer.hear() else {
            panic!("no greeting")
        };
        peer.session = Session::new(&nonce, "n");
        let proof = peer.session.proof(Role::Guest, "open");
        let welcome = peer.trade(Message::Join {
            protocol: 1,
            nonce: "n".into(),
            name: "peer".into(),
            proof,
            variant: false,
        });
        assert!(matches!(
            welcome,
            Message::Welcome {
                rules: TWO_TURNS,
                ..
            }
        ));
        peer
    }

    fn hear(&mut self) -> Message {
        std::iter::repeat_with(|| self.lines.poll().unwrap())
            .flatten()
            .find(|m| *m != Message::Ping)
            .unwrap()
    }

    fn trade(&mut self, message: Message) -> Message {
        let heard = matches!(message, Message::Join { .. });
        let early = (!heard).then(|| self.hear());
        self.lines.send(&message).unwrap();
        early.unwrap_or_else(|| self.hear())
    }

    fn commit(&mut self, round: u32, turn: u32, text: &str) {
        let hash = self
            .session
            .commitment(Role::Guest, Moment { round, turn }, code(text), "salt");
        self.trade(Message::Commit { hash });
    }

    fn reveal(&mut self, text: &str) {
        self.trade(Message::Reveal {
            code: code(text),
            salt: "salt".into(),
        });
    }

    fn turn(&mut self, round: u32, turn: u32, guess: &str, clue: [u8; 2]) {
        self.commit(round, turn, guess);
        self.reveal(guess);
        self.trade(Message::Clue {
            result: clue.try_into().unwrap(),
        });
    }
}

/// What the host says after `misbehave` has had its way, with the connection still open.
fn verdict(silence: u64, misbehave: impl FnOnce(&mut Peer)) -> String {
    let (address, hosting) = host(silence);
    let mut peer = Peer::join(address);
    misbehave(&mut peer);
    match hosting.join().unwrap().0 {
        Finished::Played { played, lie } => {
            assert_eq!(played.game.winner(), Some(Side::First));
            lie.unwrap()
        }
        Finished::BrokenOff { error, .. } => error.to_string(),
        Finished::NotLoaded(failure) => panic!("{failure:?}"),
    }
}

#[test]
fn a_changed_secret_forfeits_even_a_game_already_won() {
    let said = verdict(30, |peer| {
        for (round, shown) in [(1, "345"), (2, "345"), (3, "346")] {
            peer.commit(round, 0, "345");
            peer.turn(round, 1, "987", [0, 0]);
            peer.reveal(shown);
        }
    });
    assert_eq!(
        said,
        "In round 3 it changed its secret: 346 is not what it committed to"
    );
}

#[test]
fn a_changed_guess_forfeits() {
    let said = verdict(30, |peer| {
        peer.commit(1, 0, "345");
        peer.commit(1, 1, "123");
        peer.reveal("987");
    });
    assert!(said.contains("changed its guess"), "{said}");
}

#[test]
fn a_false_clue_is_caught_when_the_secret_is_shown() {
    let said = verdict(30, |peer| {
        peer.commit(1, 0, "012");
        peer.turn(1, 1, "987", [0, 1]);
        peer.reveal("012");
    });
    assert_eq!(
        said,
        "In round 1 it gave a false clue: 012 earned 3 bulls, 0 cows, not 0 bulls, 1 cow"
    );
}

#[test]
fn clues_that_contradict_each_other_are_caught_at_once() {
    let said = verdict(30, |peer| {
        peer.commit(1, 0, "345");
        peer.turn(1, 1, "123", [0, 0]);
        peer.turn(1, 2, "123", [1, 0]);
    });
    assert!(said.contains("no code fits"), "{said}");
}

#[test]
fn an_echoed_commitment_forfeits() {
    let said = verdict(30, |peer| {
        let echo = peer.hear();
        peer.lines.send(&echo).unwrap();
    });
    assert!(said.contains("echoed our commitment"), "{said}");
}

#[test]
fn a_commitment_is_bound_to_its_session_side_round_and_turn() {
    let hash = |nonce, role, round, turn| {
        Session::new(nonce, "b").commitment(role, Moment { round, turn }, code("012"), "salt")
    };
    let original = hash("a", Role::Host, 1, 2);
    // The example in docs/online.md.
    assert_eq!(
        original,
        "bff8fcc572b0997f937d93623f9b4e577125138edd0779c6ffa93209d0106af7"
    );
    for other in [
        hash("c", Role::Host, 1, 2),
        hash("a", Role::Guest, 1, 2),
        hash("a", Role::Host, 2, 2),
        hash("a", Role::Host, 1, 3),
    ] {
        assert_ne!(other, original);
    }
}

#[test]
fn broken_messages_end_the_game_with_their_cause() {
    let endless = vec![b'x'; 10_000];
    for (bytes, cause) in [
        (&endless[..], "over 4096 bytes"),
        (b"\xff\xfe hello\n", "garbled"),
        (
            b"{\"type\":\"reveal\",\"code\":\"112\",\"salt\":\"\"}\n",
            "garbled",
        ),
        (b"{\"type\":\"clue\",\"result\":[200,200]}\n", "garbled"),
        (b"{\"type\":\"clue\",\"result\":[2,2]}\n", "garbled"),
        (
            b"{\"type\":\"reveal\",\"code\":\"0123\",\"salt\":\"\"}\n",
            "garbled",
        ),
        (b"{\"type\":\"clue\",\"result\":[0,0]}\n", "out of turn"),
    ] {
        let said = verdict(30, |peer| peer.lines.stream.write_all(bytes).unwrap());
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn silence_and_a_dropped_connection_end_the_game() {
    assert!(verdict(2, |_| {}).contains("went silent"));
    let said = verdict(30, |peer| {
        peer.lines
            .stream
            .shutdown(std::net::Shutdown::Both)
            .unwrap()
    });
    assert_eq!(said, "the other side closed the connection");
}

#[test]
fn a_host_of_another_version_is_named_as_such() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let joining = thread::spawn(move || party("open", 30).join(&address, &Cancel::default()).err());
    let (mut stream, _) = listener.accept().unwrap();
    stream
        .write_all(b"{\"greeting\":true,\"protocol\":2}\n")
        .unwrap();
    assert_eq!(joining.join().unwrap(), Some(OnlineError::OtherVersion(2)));
}

#[test]
fn strangers_neither_end_nor_block_the_wait() {
    let (address, hosting) = host(600);
    let join = |code| party(code, 600).join(&address.to_string(), &Cancel::default());
    let _silent: Vec<_> = (0..80)
        .map(|_| TcpStream::connect(address).unwrap())
        .collect();
    assert_eq!(join("shut").err(), Some(OnlineError::WrongCode));
    let mut newer = TcpStream::connect(address).unwrap();
    newer
        .write_all(b"{\"type\":\"join\",\"protocol\":7}\n")
        .unwrap();
    newer.read_to_end(&mut Vec::new()).unwrap();
    let own = join("open")
        .unwrap()
        .play(&mut Plodder(Duration::ZERO), 1, &mut |_, _| {});
    let (theirs, notes) = hosting.join().unwrap();
    assert!(matches!(
        (own, theirs),
        (
            Finished::Played { lie: None, .. },
            Finished::Played { lie: None, .. }
        )
    ));
    assert!(
        notes[0].contains("join code is wrong") && notes[1].contains("version 7"),
        "{notes:?}"
    );
}

#[test]
fn thinking_may_take_far_longer_than_silence_may() {
    let (address, hosting) = host(2);
    let table = party("open", 2)
        .join(&address.to_string(), &Cancel::default())
        .unwrap();
    table.play(&mut Plodder(Duration::from_secs(5)), 1, &mut |_, _| {});
    assert!(matches!(
        hosting.join().unwrap().0,
        Finished::Played { lie: None, .. }
    ));
}

#[test]
fn the_messages_of_version_1_are_spelled_as_they_were_released() {
    for line in [
        r#"{"type":"hello","protocol":1,"nonce":"a"}"#,
        r#"{"type":"join","protocol":1,"nonce":"b","name":"n","proof":"p"}"#,
        r#"{"type":"welcome","name":"n","rules":{"rounds":31,"turns":30,"at_limit":"larger"},"proof":"p"}"#,
        r#"{"type":"wrong_code"}"#,
        r#"{"type":"commit","hash":"h"}"#,
        r#"{"type":"forfeit"}"#,
        r#"{"type":"reveal","code":"012","salt":"s"}"#,
        r#"{"type":"clue","result":[1,2]}"#,
        r#"{"type":"ping"}"#,
    ] {
        let message = Message::parse(line.as_bytes()).unwrap();
        assert_eq!(serde_json::to_string(&message).unwrap(), line);
    }
}

#[test]
fn a_variant_turns_an_older_guest_away_with_a_reason_and_is_played_by_the_next() {
    let rules = Rules {
        rounds: 3,
        digits: Digits::Four,
        repeats: true,
        ..Rules::STANDARD
    };
    let play =
        |table: Table| match table.play(Level::Consistent.player().as_mut(), 1, &mut |_, _| {}) {
            Finished::Played { played, lie: None } => played.game,
            other => panic!("{other:?}"),
        };
    let lobby = Lobby::open(Some("127.0.0.1:0")).unwrap();
    let address = lobby.address;
    let hosting = thread::spawn(move || {
        let mut notes = Vec::new();
        let table = lobby.wait(&party("open", 30), rules, &Cancel::default(), |note| {
            notes.push(note)
        });
        (play(table.unwrap()), notes)
    });

    let mut older = TcpStream::connect(address).unwrap();
    let mut heard = BufReader::new(older.try_clone().unwrap())
        .lines()
        .map(Result::unwrap);
    let hello: serde_json::Value = serde_json::from_str(&heard.next().unwrap()).unwrap();
    let proof = Session::new(hello["nonce"].as_str().unwrap(), "n").proof(Role::Guest, "open");
    writeln!(
        older,
        r#"{{"type":"join","protocol":1,"nonce":"n","name":"old","proof":"{proof}"}}"#
    )
    .unwrap();
    let refusal = heard.next().unwrap();
    assert!(refusal.contains("4 digits that may repeat"), "{refusal}");
    assert!(matches!(
        Message::parse(refusal.as_bytes()),
        Ok(Message::TooOld { .. })
    ));

    let table = party("open", 30).join(&address.to_string(), &Cancel::default());
    let guests = play(table.unwrap());
    let (hosts, notes) = hosting.join().unwrap();
    let [won, lost] = guests.score();
    assert_eq!((guests.rules, hosts.score()), (rules, [lost, won]));
    assert!(notes[0].contains("an older release"), "{notes:?}");
}
