//! `tiltyard bulls host` and `join`.

use std::time::Duration;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use tiltyard_bulls::online::{Finished, Lobby, OnlineError, Party, Table, Timeouts, random_code};
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::{Cancel, Contender, Player, Rules, Scorecard, derive_seed};
use tiltyard_files::Diagnostic;

use super::replay::RecordFlag;
use super::report::Score;
use super::{BotFlags, Failure, Output, RuleFlags, contender, output, report, seconds};

/// Wait for one opponent to join, and play it
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard bulls host mine.js
  tiltyard bulls host MASTER --listen 0.0.0.0:7203 --code \"open sesame\"")]
pub(super) struct HostArguments {
    #[command(flatten)]
    side: OwnSide,
    /// Where to listen; 0.0.0.0 opens the game to your network [default: 127.0.0.1:7203, or a free port]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// What the opponent must give to join [default: random]
    #[arg(long, value_name = "C", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    code: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Play someone who is hosting
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard bulls join 127.0.0.1:7203 mine.js --code k3mp-7xqa")]
pub(super) struct JoinArguments {
    /// The host's address
    #[arg(value_name = "ADDR")]
    address: String,
    #[command(flatten)]
    side: OwnSide,
    /// The host's join code
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    code: String,
}

#[derive(Args)]
struct OwnSide {
    /// RANDOM, LEVEL1, LEVEL2, LEVEL3, MASTER, a .js file, or exec:COMMAND; only its moves are sent
    #[arg(value_name = "BOT")]
    bot: String,
    /// What the opponent sees you as [default: the bot's name]
    #[arg(long)]
    name: Option<String>,
    /// Seconds without any sign of life after which the opponent counts as gone
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = timeout)]
    timeout: Duration,
    /// Print every turn, and what your bot logs
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    record: RecordFlag,
    #[command(flatten)]
    bots: BotFlags,
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    seconds(text)
        .ok()
        .filter(|time| time.as_secs() >= 2)
        .ok_or("give 2 seconds or more: signs of life come once a second")
}

impl From<OnlineError> for Failure {
    fn from(error: OnlineError) -> Self {
        Diagnostic::from(error).into()
    }
}

pub(super) fn host(arguments: &HostArguments, output: &mut Output) -> Result<(), Failure> {
    let rules = arguments.rules.rules();
    let own = arguments
        .side
        .get_ready(arguments.code.clone().unwrap_or_else(random_code), rules)?;
    let lobby = Lobby::open(arguments.listen.as_deref())?;
    tell(
        output,
        format!(
            "Listening on {}\nJoin code: {}",
            lobby.address, own.party.join_code
        ),
    )?;
    output::note(lobby.reach());
    let table = lobby.wait(&own.party, rules, &Cancel::default(), output::note)?;
    own.play(table, output)
}

pub(super) fn join(arguments: &JoinArguments, output: &mut Output) -> Result<(), Failure> {
    // The host's rules are not known yet.
    let own = arguments
        .side
        .get_ready(arguments.code.clone(), Rules::STANDARD)?;
    let table = own.party.join(&arguments.address, &Cancel::default())?;
    own.play(table, output)
}

/// Prints a line immediately. With `--json` it goes to standard error.
fn tell(output: &mut Output, text: String) -> Result<(), Failure> {
    if output.wants_json {
        output::note(text);
        return Ok(());
    }
    output.line(text)?;
    output.flush()
}

struct Ready<'a> {
    flags: &'a OwnSide,
    contender: Contender,
    player: Box<dyn Player>,
    party: Party,
    seed: u64,
}

impl OwnSide {
    fn get_ready(&self, join_code: String, rules: Rules) -> Result<Ready<'_>, Diagnostic> {
        self.record.check()?;
        let contender = contender(&self.bot)?;
        // Use a long seed: an opponent could recover a short one from a few moves, and predict later secrets.
        let seed = self
            .bots
            .seed
            .unwrap_or_else(|| derive_seed(rand::random(), [0, 0]));
        let player = contender.tried_out(rules, &self.bots.host(), &Cancel::default())?;
        let name = self.name.clone().unwrap_or_else(|| contender.name());
        let party = Party {
            name,
            join_code,
            timeouts: Timeouts {
                silence: self.timeout,
                ..Timeouts::default()
            },
        };
        Ok(Ready {
            flags: self,
            contender,
            player,
            party,
            seed,
        })
    }
}

impl Ready<'_> {
    fn play(mut self, table: Table, output: &mut Output) -> Result<(), Failure> {
        let players = [self.party.name, table.opponent.clone()];
        let rules = table.rules;
        tell(output, format!("Playing {}: {rules}", table.opponent))?;
        let played = match table.play(self.player.as_mut(), self.seed, &mut |_, _| {}) {
            Finished::Played { played, lie } => {
                if let Some(lie) = &lie {
                    output::note(format_args!(
                        "warning: {} forfeits the game. {lie}",
                        players[1]
                    ));
                }
                played
            }
            Finished::BrokenOff { played, error } => {
                let [own, theirs] = played.game.score();
                let cause = format!("the game broke off at {own} - {theirs}: {error}");
                return Err(Diagnostic::new("", cause, error.help()).into());
            }
            Finished::NotLoaded(failure) => return Err(self.contender.not_loaded(&failure).into()),
        };
        let tally = Scorecard::of(&played);
        let origins = [self.contender.origin(), players[1].clone()];
        let recording = Recording {
            saved_session: None,
            players,
            seed: self.seed,
            rules,
            games: vec![played],
        };
        let saved = self.flags.record.save(&recording);
        let transcribed = if self.flags.log {
            report::transcript(&recording.games[0], &recording.players, output)
        } else {
            Ok(())
        };
        let score = Score {
            recording: &recording,
            tally: &tally,
            origins,
            is_sequential: false,
        };
        let printed = transcribed.and_then(|()| score.print(output));
        // Report a failed save first: a closed pipe counts as success and would hide it.
        saved?;
        printed
    }
}
