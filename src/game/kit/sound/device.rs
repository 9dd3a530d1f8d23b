//! The system's sound output, on a thread of its own.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::Resource;

use super::mixer::Mixer;
use super::{Cue, Sound, outlet, recipes};

/// The device is closed after this much silence, to save CPU time.
const REST_AFTER: Duration = Duration::from_secs(6);
/// The least time between attempts to open a missing device.
const RETRY_AFTER: Duration = Duration::from_secs(15);

pub enum Order {
    Volume(f32),
    Play(Sound),
}

#[derive(Resource)]
pub struct Speaker(Sender<Order>);

impl Speaker {
    pub fn start() -> Self {
        let (orders, received) = mpsc::channel();
        std::thread::spawn(move || serve(&received));
        Self(orders)
    }

    pub fn order(&self, order: Order) {
        // If the thread has died, the game goes on in silence.
        let _ = self.0.send(order);
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(orders: &Receiver<Order>) {
    let mixer = Arc::new(Mutex::new(Mixer::default()));
    let mut made: HashMap<Cue, Arc<[f32]>> = HashMap::new();
    let mut device = None;
    let mut failed_at: Option<Instant> = None;
    loop {
        let timeouts = if device.is_some() {
            REST_AFTER
        } else {
            Duration::MAX
        };
        match orders.recv_timeout(timeouts) {
            Ok(Order::Volume(volume)) => lock(&mixer).volume = volume,
            Ok(Order::Play(sound)) => {
                if device.is_none() && failed_at.is_none_or(|then| then.elapsed() > RETRY_AFTER) {
                    let mixer = Arc::clone(&mixer);
                    device = outlet::open(move |frames| lock(&mixer).fill(frames));
                    failed_at = device.is_none().then(Instant::now);
                }
                if device.is_some() {
                    let samples = made
                        .entry(sound.cue)
                        .or_insert_with(|| recipes::make(sound.cue).into());
                    lock(&mixer).play(Arc::clone(samples), sound);
                }
            }
            Err(RecvTimeoutError::Timeout) => device = None,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
