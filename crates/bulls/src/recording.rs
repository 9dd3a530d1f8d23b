//! Recordings: a match's moves as JSON. The referee works out the clues and winners again.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use tiltyard_files::{Diagnostic, Source};

use crate::{
    Code, Effort, Fault, Game, Journal, LogLine, Played, Rival, Round, Rules, SavedSession, Side,
    Stage,
};

const FORMAT: &str = "tiltyard-bulls";
const VERSION: u32 = 1;
/// The format version for [variant](Rules::is_variant) rules, which a version 1 reader would score wrongly.
const VARIANT_VERSION: u32 = 2;
/// The format version for an unfinished game against a script, whose source is stored in a separate file.
const SCRIPT_RIVAL_VERSION: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub players: [String; 2],
    pub seed: u64,
    pub rules: Rules,
    /// The recorded games. Never empty.
    pub games: Vec<Played>,
    /// Present if this is a saved game: one that people played, and may not have finished.
    pub saved_session: Option<SavedSession>,
}

/// Parsed before the rest, so that a newer file gives a version error and not a parse error.
#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Body {
    players: [String; 2],
    seed: u64,
    rules: Rules,
    games: Vec<GameMoves>,
    #[serde(rename = "sitting", default, skip_serializing_if = "Option::is_none")]
    saved_session: Option<SavedSession>,
}

#[derive(Serialize)]
struct File {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize, Deserialize)]
struct GameMoves {
    number: u32,
    rounds: Vec<RoundMoves>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    liar: Option<Side>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faults: Vec<Fault>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    log: Vec<LogLine>,
}

#[derive(Serialize, Deserialize)]
struct RoundMoves {
    secrets: [Option<Code>; 2],
    guesses: Vec<[Code; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forfeits: Option<[bool; 2]>,
}

fn check_codes(rules: Rules, codes: impl IntoIterator<Item = Code>) -> Result<(), String> {
    for code in codes {
        rules
            .codebook()
            .check(code)
            .map_err(|error| format!("has the code {code}, but {error}"))?;
    }
    Ok(())
}

impl RoundMoves {
    fn of(round: &Round) -> Self {
        let forfeits = Side::BOTH.map(|side| round.forfeited_by(side));
        Self {
            secrets: round.secrets,
            guesses: round.turns.iter().map(|turn| turn.guesses).collect(),
            forfeits: forfeits.contains(&true).then_some(forfeits),
        }
    }

    fn replay(&self, rules: Rules) -> Result<Round, String> {
        let secrets = self.secrets.iter().flatten();
        check_codes(rules, secrets.chain(self.guesses.iter().flatten()).copied())?;
        let forfeits = self.forfeits.filter(|sides| sides.contains(&true));
        let mut stage = match forfeits {
            Some(sides) if self.secrets == [None; 2] => Stage::Decided(Round::walkover(sides)),
            _ => Stage::start(rules, self.secrets),
        };
        for &guesses in &self.guesses {
            let Stage::Open(open) = stage else {
                return Err("has guesses after it was decided".to_owned());
            };
            stage = open.play(guesses);
        }
        match (stage, forfeits) {
            (Stage::Open(open), Some(sides)) => Ok(open.forfeit(sides)),
            (Stage::Open(_), None) => Err("stops before it is decided".to_owned()),
            (Stage::Decided(round), _) if Self::of(&round).forfeits == forfeits => Ok(round),
            (Stage::Decided(_), _) => Err("has forfeits that do not fit its moves".to_owned()),
        }
    }
}

impl GameMoves {
    fn replay(self, rules: Rules, may_be_unfinished: bool) -> Result<Played, String> {
        let Self {
            number,
            rounds,
            liar,
            faults,
            log,
        } = self;
        let is_short = rounds.len() < rules.rounds as usize;
        if rounds.len() > rules.rounds as usize || (is_short && !may_be_unfinished) {
            return Err(format!(
                "game {number} has {} of its {} rounds",
                rounds.len(),
                rules.rounds
            ));
        }
        let replay = |(moves, round): (&RoundMoves, u32)| {
            moves
                .replay(rules)
                .map_err(|flaw| format!("round {round} of game {number} {flaw}"))
        };
        let rounds = rounds
            .iter()
            .zip(1..)
            .map(replay)
            .collect::<Result<_, _>>()?;
        Ok(Played {
            number,
            game: Game {
                rules,
                rounds,
                liar,
            },
            journal: Journal { log, faults },
        })
    }
}

fn head_of(path: &Path) -> io::Result<String> {
    let mut head = Vec::new();
    fs::File::open(path)?.take(256).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}

fn starts_a_recording(head: &str) -> bool {
    let head: String = head
        .trim_start_matches('\u{FEFF}')
        .split_whitespace()
        .collect();
    head.starts_with('{') && head.contains(&format!(r#""format":"{FORMAT}""#))
}

impl Recording {
    /// The details of each guess that `side` made in `round`. Empty unless a person played that side.
    pub fn efforts(&self, side: Side, round: usize) -> &[Effort] {
        self.saved_session
            .as_ref()
            .map_or(&[], |saved_session| saved_session.efforts(side, round))
    }

    /// Whether this is the same saved game as `earlier`, with the same moves and possibly more.
    pub fn continues(&self, earlier: &Self) -> bool {
        let (Some(now), Some(then)) = (&self.saved_session, &earlier.saved_session) else {
            return false;
        };
        let has_moves = |side| now.moves(side).starts_with(&then.moves(side));
        now.started == then.started
            && self.seed == earlier.seed
            && Side::BOTH.into_iter().all(has_moves)
    }

    /// The opponent to resume against. `None` unless this is a saved game that can be resumed.
    pub fn rival(&self) -> Option<&Rival> {
        Some(&self.saved_session.as_ref()?.resume.as_ref()?.rival)
    }

    pub fn rival_mut(&mut self) -> Option<&mut Rival> {
        Some(&mut self.saved_session.as_mut()?.resume.as_mut()?.rival)
    }

    pub fn is_finished(&self) -> bool {
        self.games
            .iter()
            .all(|played| self.has_finished(&played.game))
    }

    /// Whether `game`, which is one of its own, has ended. A person's game ends as soon as it is decided.
    pub fn has_finished(&self, game: &Game) -> bool {
        game.is_over() || (game.is_decided() && self.rival().is_none())
    }

    /// The sides that a report is about: the people of a saved game, and both sides of any other recording.
    pub fn counted_sides(&self) -> impl Iterator<Item = Side> {
        let session = self.saved_session.as_ref();
        Side::BOTH
            .into_iter()
            .filter(move |&side| session.is_none_or(|session| session.is_person(side)))
    }

    /// Whether the file at `path` looks like a recording, judging by its first bytes.
    pub fn is_at(path: &Path) -> bool {
        path.is_file() && head_of(path).is_ok_and(|head| starts_a_recording(&head))
    }

    pub fn to_json(&self) -> String {
        let moves = |played: &Played| GameMoves {
            number: played.number,
            rounds: played.game.rounds.iter().map(RoundMoves::of).collect(),
            liar: played.game.liar,
            faults: played.journal.faults.clone(),
            log: played.journal.log.clone(),
        };
        let Self { seed, rules, .. } = *self;
        let games = self.games.iter().map(moves).collect();
        let file = File {
            header: Header {
                format: FORMAT.to_owned(),
                version: if matches!(self.rival(), Some(Rival::Script { .. })) {
                    SCRIPT_RIVAL_VERSION
                } else if rules.is_variant() {
                    VARIANT_VERSION
                } else {
                    VERSION
                },
            },
            body: Body {
                players: self.players.clone(),
                seed,
                rules,
                games,
                saved_session: self.saved_session.clone(),
            },
        };
        // Nothing here has a key or a value that JSON cannot hold.
        serde_json::to_string(&file).unwrap_or_default() + "\n"
    }

    /// Loads a recording. The usual file size limit does not apply to recordings, since a long match exceeds it.
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        let source = if Self::is_at(path) {
            let bytes = fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))?;
            Source::decode(path, &bytes)?
        } else {
            Source::read(path)?
        };
        Self::read(&source)
    }

    pub fn read(source: &Source) -> Result<Self, Diagnostic> {
        let record_again = "make a recording with `tiltyard bulls match A B --record FILE`";
        let refuse = |cause: String, help| Diagnostic::new(source.path.display(), cause, help);
        let malformed = |error: serde_json::Error| {
            let lines = source
                .text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let text = error.to_string();
            let cause = text
                .rsplit_once(" at line ")
                .map_or(text.as_str(), |(cause, _)| cause);
            source.diagnostic(
                offset,
                format!("this is not a whole recording: {cause}"),
                record_again,
            )
        };
        let Header { format, version } = serde_json::from_str(&source.text).map_err(malformed)?;
        if format != FORMAT {
            return Err(refuse(
                "this is not a bulls and cows recording".to_owned(),
                record_again,
            ));
        }
        if !(VERSION..=SCRIPT_RIVAL_VERSION).contains(&version) {
            let cause = format!(
                "it has format version {version}, and this program reads {VERSION} to {SCRIPT_RIVAL_VERSION}"
            );
            return Err(refuse(
                cause,
                "replay it with the Tiltyard that wrote it, or a newer one",
            ));
        }
        let Body {
            players,
            seed,
            rules,
            games,
            saved_session,
        } = serde_json::from_str(&source.text).map_err(malformed)?;
        if games.is_empty() || !rules.are_playable() {
            return Err(refuse("it holds no playable game".to_owned(), record_again));
        }
        let games = games
            .into_iter()
            .map(|moves| moves.replay(rules, saved_session.is_some()))
            .collect::<Result<_, _>>();
        let edited = |cause| refuse(cause, "undo the edit, or record the match again");
        let games = games.map_err(edited)?;
        let own_moves = saved_session
            .iter()
            .flat_map(|saved_session| Side::BOTH.map(|side| saved_session.moves(side)));
        check_codes(rules, own_moves.flatten())
            .map_err(|flaw| edited(format!("its sitting {flaw}")))?;
        Ok(Self {
            players,
            seed,
            rules,
            games,
            saved_session,
        })
    }
}
