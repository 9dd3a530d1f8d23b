//! What the benchmark measures. Not part of the public interface.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::bots::{Engine, Host, Script};
use crate::{
    Batch, Call, Cancel, Code, Codebook, Contender, Failure, IfNotLoaded, Level, Log, Player,
    Rules, play_game,
};

const SEED: u64 = 1;

/// The time that a match takes as the command line plays it, on one thread.
pub fn match_time(program: &Path, bots: [&str; 2], games: u32) -> Result<Duration, String> {
    let [first, second] =
        bots.map(|text| Contender::parse(text).map_err(|error| error.to_string()));
    let batch = Batch {
        contenders: [first?, second?],
        host: Host {
            program: program.to_owned(),
            ..Host::this_program(Host::TIME_LIMIT)
        },
        rules: Rules::STANDARD,
        seed: SEED,
        games: 1..=games,
        until_sure: false,
        threads: 1,
        if_not_loaded: IfNotLoaded::Refuse,
    };
    let started = Instant::now();
    batch
        .run(&Cancel::default(), drop)
        .map_err(|stop| stop.diagnostic(&batch.contenders).to_string())?;
    Ok(started.elapsed())
}

/// The time that a script spends in its callbacks against `LEVEL2`, when run inside this process.
///
/// It plays the same games as [`match_time`].
pub fn script_time(source: &str, games: u32) -> Result<Duration, String> {
    let script = Script {
        file: "bot.js".to_owned(),
        source: source.to_owned(),
    };
    Ok(time_calls(
        Box::new(InProcess {
            script,
            engine: None,
            book: Codebook::STANDARD,
        }),
        Level::Consistent,
        games,
    )?
    .0)
}

/// The mean time that `MASTER` takes for each secret or guess against `LEVEL3`, learning included.
pub fn master_answer_time(games: u32) -> Result<Duration, String> {
    time_calls(Level::Master.player(), Level::Optimal, games)
        .map(|(total, answers)| total / answers)
}

/// The time spent in all of a player's calls, and how many codes it gave.
fn time_calls(
    player: Box<dyn Player>,
    opponent: Level,
    games: u32,
) -> Result<(Duration, u32), String> {
    let mut timed = Timed {
        player,
        spent: Duration::ZERO,
        answers: 0,
    };
    let mut opponent = opponent.player();
    for number in 1..=games {
        let players: [&mut dyn Player; 2] = [&mut timed, opponent.as_mut()];
        play_game(
            players,
            Rules::STANDARD,
            (SEED, number),
            &Cancel::default(),
            &mut |_, _| {},
        )
        .map_err(|unplayed| format!("{unplayed:?}"))?;
    }
    Ok((timed.spent, timed.answers))
}

struct Timed {
    player: Box<dyn Player>,
    spent: Duration,
    answers: u32,
}

impl Player for Timed {
    fn load(&mut self, rules: Rules, seed: u64, log: Log) -> Result<(), Failure> {
        self.player.load(rules, seed, log)
    }

    fn call(&mut self, call: Call, log: Log) -> Result<Option<Code>, Failure> {
        let started = Instant::now();
        let answer = self.player.call(call, log);
        self.spent += started.elapsed();
        self.answers += u32::from(call.wants_code());
        answer
    }
}

struct InProcess {
    script: Script,
    engine: Option<Engine>,
    book: Codebook,
}

impl Player for InProcess {
    fn load(&mut self, rules: Rules, seed: u64, _: Log) -> Result<(), Failure> {
        self.book = rules.codebook();
        self.engine = Some(Engine::load(
            self.script.clone(),
            rules,
            seed,
            Host::TIME_LIMIT,
            |_| {},
        )?);
        Ok(())
    }

    fn call(&mut self, call: Call, _: Log) -> Result<Option<Code>, Failure> {
        let reply = self
            .engine
            .as_ref()
            .map(|engine| engine.call(call, Host::TIME_LIMIT))
            .transpose()?;
        match reply {
            Some(reply) if call.wants_code() => reply.code(self.book).map(Some),
            _ => Ok(None),
        }
    }
}
