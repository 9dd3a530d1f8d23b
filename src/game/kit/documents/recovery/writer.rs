//! Keeps one document's recovery copy in step with it, on a thread.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use tiltyard_files::Report;

use super::slot::Slot;
use crate::game::kit::wake::wake;

/// The pause after each write, so that dragging a slider does not write on every frame.
const PAUSE: Duration = Duration::from_millis(300);

pub type Writing = Box<dyn FnOnce(&Slot) -> Result<(), Report> + Send>;

enum Order {
    Keep(Writing),
    Forget,
    /// Switch to this slot, which already holds the current document.
    TakeOver(Slot),
}

/// The handle to the thread that writes recovery copies. Dropping it blocks until pending work is done.
pub struct RecoveryWriter {
    orders: Option<Sender<Order>>,
    failures: Mutex<Receiver<Report>>,
    thread: Option<JoinHandle<()>>,
}

impl RecoveryWriter {
    pub fn start(folder: PathBuf) -> Self {
        let (orders, inbox) = mpsc::channel();
        let (outbox, failures) = mpsc::channel();
        Self {
            orders: Some(orders),
            failures: Mutex::new(failures),
            thread: Some(std::thread::spawn(move || serve(&folder, &inbox, &outbox))),
        }
    }

    pub fn keep(&self, writing: Writing) {
        self.order(Order::Keep(writing));
    }

    pub fn forget(&self) {
        self.order(Order::Forget);
    }

    pub fn take_over(&self, slot: Slot) {
        self.order(Order::TakeOver(slot));
    }

    /// Why a copy could not be written. Repeated failures are reported only once.
    pub fn failure(&self) -> Option<Report> {
        let failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
        failures.try_recv().ok()
    }

    fn order(&self, order: Order) {
        if let Some(orders) = &self.orders {
            // The thread lasts as long as this sender does.
            let _ = orders.send(order);
        }
    }
}

impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

fn serve(folder: &Path, orders: &Receiver<Order>, failures: &Sender<Report>) {
    let mut slot: Option<Slot> = None;
    let mut is_failing = false;
    while let Ok(first) = orders.recv() {
        let mut latest = None;
        for order in std::iter::once(first).chain(orders.try_iter()) {
            latest = None;
            let outdated = match order {
                Order::Keep(writing) => {
                    latest = Some(writing);
                    None
                }
                Order::Forget => slot.take(),
                Order::TakeOver(other) => slot.replace(other),
            };
            if let Some(outdated) = outdated {
                outdated.discard();
            }
        }
        let Some(writing) = latest else {
            continue;
        };
        let failure = write(&mut slot, folder, writing).err();
        let was_failing = std::mem::replace(&mut is_failing, failure.is_some());
        if !was_failing && let Some(failure) = failure {
            let _ = failures.send(failure);
            wake();
        }
        std::thread::park_timeout(PAUSE);
    }
}

fn write(slot: &mut Option<Slot>, folder: &Path, writing: Writing) -> Result<(), Report> {
    let slot = match slot {
        Some(slot) => slot,
        None => slot.insert(Slot::create(folder)?),
    };
    writing(slot)
}
