//! The child process: serves one bot over standard input and output, and exits when its parent does.

use std::io::{self, BufWriter, Stdout, Write};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use tiltyard_util::system::process_group;

use super::Engine;
use super::wire::{Reply, Request, Task, answer_line};
use crate::{Cause, Failure};

/// Runs `command` as the bot, or with no command runs the scripts that the parent sends.
pub fn serve(parent: u32, command: &[String]) -> io::Result<()> {
    thread::spawn(move || end_with(parent));
    match command {
        [program, arguments @ ..] => supervise(program, arguments),
        [] => {
            let engine = thread::Builder::new()
                .stack_size(Engine::THREAD_STACK)
                .spawn(run_scripts)?;
            engine
                .join()
                .unwrap_or_else(|_| Err(io::Error::other("the script engine failed")))
        }
    }
}

/// Locks standard output. It is buffered, or a bot that logs a lot would spend its time limit on system calls.
fn output() -> MutexGuard<'static, BufWriter<Stdout>> {
    static OUTPUT: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::new(io::stdout())));
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn say(line: &str) -> io::Result<()> {
    let mut output = output();
    writeln!(output, "{line}")?;
    output.flush()
}

fn run_scripts() -> io::Result<()> {
    let mut engine = None;
    for line in io::stdin().lines() {
        let Request { task, ms } = serde_json::from_str(&line?)?;
        let allowed = Duration::from_millis(ms);
        let answer = match (task, &engine) {
            (Task::Call(call), Some(engine)) => Engine::call(engine, call, allowed),
            (Task::Call(_), None) => return Err(io::Error::other("no script is loaded")),
            (Task::Load(load), _) => {
                // Free the previous game's engine before the new one allocates.
                engine = None;
                let script = load
                    .script
                    .ok_or_else(|| io::Error::other("no script was sent"))?;
                let log = |text: &str| {
                    // If the parent has exited, writing the next answer will fail and report it.
                    let _ = writeln!(output(), "{}", serde_json::json!({ "log": text }));
                };
                Engine::load(script, load.rules, load.seed, allowed, log).map(|loaded| {
                    engine = Some(loaded);
                    Reply::default()
                })
            }
        };
        say(&answer_line(&answer))?;
    }
    Ok(())
}

/// Runs an external program and reports when it exits. The program talks to the parent process directly.
fn supervise(program: &str, arguments: &[String]) -> io::Result<()> {
    process_group::lead()?;
    let message = match Command::new(program).args(arguments).status() {
        Ok(status) => format!("the program ended ({status})"),
        Err(error) => format!("cannot run {program}: {error}"),
    };
    // Start with a newline, since the program may have died partway through a line.
    let _ = say(&format!(
        "\n{}",
        answer_line(&Err(Failure::new(Cause::Crashed, message)))
    ));
    process_group::perish()
}

/// Ends this process once the parent has exited. Until then it keeps flushing, so a stuck script's log gets out.
fn end_with(parent: u32) {
    while !process_group::is_orphan(parent) {
        thread::sleep(Duration::from_millis(100));
        let _ = output().flush();
    }
    process_group::perish()
}
