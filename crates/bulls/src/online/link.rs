//! Sends and receives messages over a socket, with a line length limit, keep-alive pings and timeouts.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::OnlineError;
use super::message::{LONGEST, Message};
use crate::Cancel;

/// How often a wait checks whether it should stop.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// The most received messages that may be queued. An honest peer is never more than a few ahead.
const MOST_UNREAD: usize = 16;

/// A socket that is read and written as one message per line.
pub(super) struct Lines {
    pub(super) stream: TcpStream,
    unread: Vec<u8>,
    /// How long a poll waits for data.
    timeout: Duration,
}

fn send(mut stream: &TcpStream, message: &Message) -> Result<(), OnlineError> {
    let line = serde_json::to_string(message).unwrap_or_default() + "\n";
    stream.write_all(line.as_bytes()).map_err(|_| {
        // The write may have timed out partway through a line, so nothing more can be sent.
        let _ = stream.shutdown(Shutdown::Write);
        OnlineError::Dropped
    })
}

/// Appends to `unread` what arrives within `timeout`. It polls, since a read timeout breaks a socket on Windows.
fn read_within(
    mut stream: &TcpStream,
    timeout: Duration,
    unread: &mut Vec<u8>,
) -> Result<(), OnlineError> {
    let timeout = Timespec::try_from(timeout).unwrap_or_default();
    let mut bytes = [0; LONGEST];
    let read = match rustix::event::poll(&mut [PollFd::new(stream, PollFlags::IN)], Some(&timeout))
    {
        Ok(0) => return Ok(()),
        Ok(_) => stream.read(&mut bytes),
        Err(error) => Err(error.into()),
    };
    match read {
        Ok(count @ 1..) => unread.extend(&bytes[..count]),
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
            ) => {}
        _ => return Err(OnlineError::Dropped),
    }
    Ok(())
}

impl Lines {
    pub(super) fn new(stream: TcpStream) -> Self {
        Self {
            stream,
            unread: Vec::new(),
            timeout: Duration::ZERO,
        }
    }

    pub(super) fn send(&self, message: &Message) -> Result<(), OnlineError> {
        send(&self.stream, message)
    }

    /// Returns the next message if all of it has arrived. It reads the socket at most once.
    pub(super) fn poll(&mut self) -> Result<Option<Message>, OnlineError> {
        if !self.unread.contains(&b'\n') {
            read_within(&self.stream, self.timeout, &mut self.unread)?;
        }
        match self
            .unread
            .iter()
            .take(LONGEST)
            .position(|&byte| byte == b'\n')
        {
            Some(end) => Message::parse(self.unread.drain(..=end).as_slice()).map(Some),
            None if self.unread.len() >= LONGEST => Err(OnlineError::Oversized),
            None => Ok(None),
        }
    }

    /// Makes [`Self::poll`] wait one tick for data, and bounds how long a send can block.
    pub(super) fn pace(&mut self, silence: Duration) -> Result<(), OnlineError> {
        self.timeout = TICK;
        (self.stream.set_nonblocking(false))
            .and_then(|()| self.stream.set_nodelay(true))
            .and_then(|()| self.stream.set_write_timeout(Some(silence)))
            .map_err(|_| OnlineError::Dropped)
    }
}

/// A connection with a background thread that receives messages and sends keep-alive pings.
pub(super) struct Link {
    writer: Arc<Mutex<TcpStream>>,
    inbox: Receiver<Message>,
    listener: Option<thread::JoinHandle<OnlineError>>,
    /// Cancelled when the user asks to stop.
    cancel: Cancel,
    /// Cancelled once the connection is unusable, for any reason.
    pub(super) down: Cancel,
}

impl Link {
    pub(super) fn new(
        mut lines: Lines,
        silence: Duration,
        cancel: &Cancel,
    ) -> Result<Self, OnlineError> {
        lines.pace(silence)?;
        let writer = Arc::new(Mutex::new(
            lines.stream.try_clone().map_err(|_| OnlineError::Dropped)?,
        ));
        let (sender, inbox) = mpsc::sync_channel(MOST_UNREAD);
        let down = cancel.child();
        let listener = thread::spawn({
            let writer = writer.clone();
            let down = down.clone();
            move || {
                let error = listen(&mut lines, &writer, &sender, silence, &down);
                down.cancel();
                hang_up(&lines.stream);
                error
            }
        });
        Ok(Self {
            writer,
            inbox,
            listener: Some(listener),
            cancel: cancel.clone(),
            down,
        })
    }

    /// Sends a message, ignoring errors. [`Self::receive`] reports them, after any messages that the peer sent first.
    pub(super) fn send(&self, message: &Message) {
        let _ = send(
            &self.writer.lock().unwrap_or_else(PoisonError::into_inner),
            message,
        );
    }

    pub(super) fn receive(&mut self, timeout: Duration) -> Result<Message, OnlineError> {
        match self.inbox.recv_timeout(timeout) {
            Ok(message) if !self.cancel.is_cancelled() => Ok(message),
            Err(RecvTimeoutError::Timeout) => Err(OnlineError::Silent(timeout)),
            _ => Err(self.close()),
        }
    }

    /// Closes the connection, and returns the error that first ended it.
    pub(super) fn close(&mut self) -> OnlineError {
        self.down.cancel();
        let error = self
            .listener
            .take()
            .and_then(|listener| listener.join().ok());
        match error {
            Some(error) if !self.cancel.is_cancelled() => error,
            _ => OnlineError::Cancelled,
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.close();
    }
}

fn listen(
    lines: &mut Lines,
    writer: &Mutex<TcpStream>,
    inbox: &SyncSender<Message>,
    silence: Duration,
    down: &Cancel,
) -> OnlineError {
    let ping_every = (silence / 5).min(Duration::from_secs(1));
    let mut heard = Instant::now();
    let mut pinged = Instant::now();
    while !down.is_cancelled() {
        match lines.poll() {
            Ok(Some(Message::Ping)) => heard = Instant::now(),
            Ok(Some(message)) => match inbox.try_send(message) {
                Ok(()) => heard = Instant::now(),
                Err(_) => return OnlineError::OutOfTurn,
            },
            Ok(None) if heard.elapsed() > silence => return OnlineError::Silent(silence),
            Ok(None) => {}
            Err(error) => return error,
        }
        if pinged.elapsed() >= ping_every {
            pinged = Instant::now();
            let _ = send(
                &writer.lock().unwrap_or_else(PoisonError::into_inner),
                &Message::Ping,
            );
        }
    }
    OnlineError::Cancelled
}

/// Shuts down and briefly drains the socket. Closing with unread data resets it, which may lose our last message.
fn hang_up(stream: &TcpStream) {
    let _ = stream.shutdown(Shutdown::Write);
    let started = Instant::now();
    while started.elapsed() < Duration::from_millis(300) {
        if read_within(stream, TICK, &mut Vec::new()).is_err() {
            break;
        }
    }
}
