//! Bots that run in child processes, so that they can always be stopped.
//!
//! The parent process uses [`Bot`]. The child process runs [`serve`], through a hidden subcommand.

mod engine;
mod host;
mod memory;
mod process;
mod script;
mod wire;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use self::engine::Engine;
pub use self::host::serve;
use self::process::Process;
pub use self::script::Script;
use self::wire::{Load, Reply, Request};
use crate::{Call, Cancel, Cause, Code, Codebook, Failure, Log, Player, Rules};

/// A bot's time limit for a whole game, as a multiple of its limit for one call.
const CALLS_A_GAME: u32 = 12;
/// Extra time for the child process to interrupt a slow script and report the line, before it is killed.
const GRACE: Duration = Duration::from_millis(500);
/// Extra time allowed for loading, since starting a process can be slow on a busy machine.
const START_UP: Duration = Duration::from_secs(2);

/// Settings for running bots in child processes.
#[derive(Clone, Debug)]
pub struct Host {
    /// The path of the `tiltyard` executable.
    pub program: PathBuf,
    /// The arguments that make `program` serve one bot. An external bot's command line is appended to them.
    pub arguments: Vec<String>,
    /// The time that a bot may take for one call.
    pub time_limit: Duration,
}

impl Host {
    pub const TIME_LIMIT: Duration = Duration::from_secs(5);

    /// Creates a host that runs bots with the current executable.
    pub fn this_program(time_limit: Duration) -> Self {
        let parent = std::process::id().to_string();
        Self {
            arguments: ["bulls", "run-bot", "--parent", &parent, "--"]
                .map(String::from)
                .into(),
            program: std::env::current_exe().unwrap_or_else(|_| "tiltyard".into()),
            time_limit,
        }
    }
}

pub enum BotKind {
    Script(Script),
    Program(Vec<String>),
}

impl BotKind {
    pub fn script(file: String, text: &str) -> Self {
        // JavaScript accepts LF, CR and CRLF, but the engine counts only LF for line numbers.
        Self::Script(Script {
            file,
            source: tiltyard_files::with_lf(text),
        })
    }
}

pub struct Bot {
    kind: BotKind,
    host: Host,
    cancel: Cancel,
    process: Option<Process>,
    book: Codebook,
    /// Time spent in calls this game.
    spent: Duration,
}

impl Bot {
    pub fn new(kind: BotKind, host: Host, cancel: Cancel) -> Self {
        Self {
            kind,
            host,
            cancel,
            process: None,
            book: Codebook::STANDARD,
            spent: Duration::ZERO,
        }
    }

    /// Sends one request, starting the process if needed. A fatal failure ends the process.
    fn ask(&mut self, request: &Request, timeout: Duration, log: Log) -> Result<Reply, Failure> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                let command: &[String] = match &self.kind {
                    BotKind::Script(_) => &[],
                    BotKind::Program(words) => words,
                };
                Process::start(&self.host, command, self.cancel.clone())?
            }
        };
        let reply = process.ask(request, timeout, log);
        if !reply
            .as_ref()
            .is_err_and(|failure| failure.cause.is_fatal())
        {
            self.process = Some(process);
        }
        reply
    }

    /// Ends the process and builds the timeout failure. `allowed` is how long the call was given.
    fn too_slow(&mut self, allowed: Duration, line: Option<u32>) -> Failure {
        self.process = None;
        let limit = self.host.time_limit;
        let message = if allowed < limit {
            format!(
                "took over {} s in one game",
                (limit * CALLS_A_GAME).as_secs_f32()
            )
        } else {
            format!("took over {} s in one call", limit.as_secs_f32())
        };
        Failure::new(Cause::TooSlow, message).at(line)
    }
}

impl Player for Bot {
    fn load(&mut self, rules: Rules, seed: u64, log: Log) -> Result<(), Failure> {
        self.spent = Duration::ZERO;
        self.book = rules.codebook();
        let script = match &self.kind {
            BotKind::Script(script) => Some(script.clone()),
            BotKind::Program(_) => {
                // Only a new process is sure to start from a clean state.
                self.process = None;
                None
            }
        };
        let limit = self.host.time_limit;
        let request = Request::load(
            Load {
                protocol: wire::VERSION,
                seed,
                rules,
                script,
            },
            limit,
        );
        let reused = self.process.is_some();
        let mut reply = self.ask(&request, limit + START_UP, log);
        // A reused process may have crashed cleaning up the previous game, so retry with a new one.
        if reused
            && reply
                .as_ref()
                .is_err_and(|failure| failure.cause == Cause::Crashed)
        {
            reply = self.ask(&request, limit + START_UP, log);
        }
        match reply {
            Err(Failure {
                cause: Cause::TooSlow,
                line,
                ..
            }) => Err(self.too_slow(limit, line)),
            reply => reply.map(drop),
        }
    }

    fn call(&mut self, call: Call, log: Log) -> Result<Option<Code>, Failure> {
        let limit = self.host.time_limit;
        let allowed = limit.min((limit * CALLS_A_GAME).saturating_sub(self.spent));
        let started = Instant::now();
        let reply = self.ask(&Request::call(call, allowed), allowed + GRACE, log);
        let took = started.elapsed();
        self.spent += took;
        match reply {
            Err(Failure {
                cause: Cause::TooSlow,
                line,
                stack,
                ..
            }) => Err(Failure {
                stack,
                ..self.too_slow(allowed, line)
            }),
            Err(failure) if failure.cause.is_fatal() || took <= allowed => Err(failure),
            Ok(reply) if took <= allowed => {
                call.wants_code().then(|| reply.code(self.book)).transpose()
            }
            late => Err(self.too_slow(allowed, late.map_or_else(|f| f.line, |reply| reply.line))),
        }
    }
}
