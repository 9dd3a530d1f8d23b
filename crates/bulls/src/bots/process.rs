//! A bot's process, and the watchdog that ends it.
//!
//! The referee's thread reads the pipe itself, so a call costs two context switches and no more.
//! The watchdog unblocks that thread by killing the process.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tiltyard_util::system::process_group;
use tiltyard_util::system::process_group::ProcessGroup;

use super::Host;
use super::wire::{Line, Reply, Request};
use crate::{Cancel, Cause, Failure, LOG_LIMIT, Log};

/// The longest line read from a bot, in bytes. It fits a whole log with every byte escaped.
const LONGEST_LINE: u64 = 8 * LOG_LIMIT as u64;
const WATCH_EVERY: Duration = Duration::from_millis(20);
/// How many of a process's last non-protocol lines are quoted in the error when it dies.
const LAST_WORDS: usize = 4;

#[derive(Default)]
struct Deadline(Mutex<Option<Instant>>);

impl Deadline {
    fn get(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_passed(&self) -> bool {
        self.get()
            .is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// A process's output pipe. It reports end of file once the process ends, even if a detached child holds it open.
struct Output {
    pipe: PipeReader,
    has_ended: Cancel,
}

impl Read for Output {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if !process_group::wait_for_output(&self.pipe, || self.has_ended.is_cancelled())? {
            return Ok(0);
        }
        self.pipe.read(bytes)
    }
}

pub(super) struct Process {
    input: ChildStdin,
    output: BufReader<Output>,
    deadline: Arc<Deadline>,
    stop: Cancel,
    watchdog: Option<JoinHandle<io::Result<ExitStatus>>>,
}

impl Process {
    /// Starts the child process, which runs `command`, or the JavaScript engine if `command` is empty.
    pub(super) fn start(host: &Host, command: &[String], cancel: Cancel) -> Result<Self, Failure> {
        Self::spawn(host, command, cancel.child()).map_err(|error| {
            Failure::new(
                Cause::Crashed,
                format!("cannot start {}: {error}", host.program.display()),
            )
        })
    }

    fn spawn(host: &Host, command: &[String], stop: Cancel) -> io::Result<Self> {
        // One pipe for both streams keeps prints and answers in the order they were made.
        let (pipe, writer) = io::pipe()?;
        let mut process = Command::new(&host.program);
        process
            .args(&host.arguments)
            .args(command)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let mut process_group = ProcessGroup::start(&mut process)?;
        let input = process_group
            .head
            .stdin
            .take()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let deadline = Arc::<Deadline>::default();
        let has_ended = Cancel::default();
        let watchdog = thread::Builder::new().spawn({
            let deadline = deadline.clone();
            let stop = stop.clone();
            let has_ended = has_ended.clone();
            move || {
                while !stop.is_cancelled() && !deadline.has_passed() {
                    thread::park_timeout(WATCH_EVERY);
                }
                let status = process_group.end();
                has_ended.cancel();
                status
            }
        })?;
        Ok(Self {
            input,
            output: BufReader::new(Output { pipe, has_ended }),
            deadline,
            stop,
            watchdog: Some(watchdog),
        })
    }

    pub(super) fn ask(
        &mut self,
        request: &Request,
        timeout: Duration,
        log: Log,
    ) -> Result<Reply, Failure> {
        *self.deadline.get() = Some(Instant::now() + timeout);
        let line = serde_json::to_string(request).unwrap_or_default() + "\n";
        // If the write fails the process is gone, and what it printed will say why.
        let _ = self.input.write_all(line.as_bytes());
        let mut last_words = VecDeque::new();
        let mut answer = self
            .read_answer(&mut last_words, log)
            .unwrap_or_else(|| Err(self.autopsy()));
        *self.deadline.get() = None;
        if let Err(Failure {
            cause: Cause::Crashed,
            message,
            ..
        }) = &mut answer
        {
            for words in &last_words {
                *message += &format!("\n    {words}");
            }
        }
        answer
    }

    fn read_answer(
        &mut self,
        last_words: &mut VecDeque<String>,
        log: Log,
    ) -> Option<Result<Reply, Failure>> {
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            if self
                .output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)
                .ok()?
                == 0
            {
                return None;
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_end();
            match Line::parse(text) {
                Line::Answer(answer) => return Some(answer),
                Line::Log(text) => log(&text),
                Line::Stray if text.is_empty() => {}
                Line::Stray => {
                    log(text);
                    last_words.drain(..last_words.len().saturating_sub(LAST_WORDS - 1));
                    last_words.push_back(text.chars().take(200).collect());
                }
            }
        }
    }

    /// Works out why the pipe closed: a timeout or a crash.
    fn autopsy(&mut self) -> Failure {
        if self.deadline.has_passed() {
            return Failure::new(Cause::TooSlow, "was stopped");
        }
        let status = self
            .end()
            .map_or_else(String::new, |status| format!(" ({status})"));
        Failure::new(Cause::Crashed, format!("its process ended{status}"))
    }

    fn end(&mut self) -> Option<ExitStatus> {
        self.stop.cancel();
        let watchdog = self.watchdog.take()?;
        watchdog.thread().unpark();
        watchdog.join().ok()?.ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
