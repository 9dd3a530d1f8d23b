//! The system's sound output, on a thread of its own. Nothing else knows of `maudio`.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::Resource;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::Mixer;
use super::{Cue, Sound, recipes};

/// After this long with nothing to play, the device is closed, and costs nothing.
const REST_AFTER: Duration = Duration::from_secs(6);
/// How often a missing device is looked for again, as sounds come.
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
        let patience = if device.is_some() {
            REST_AFTER
        } else {
            Duration::MAX
        };
        match orders.recv_timeout(patience) {
            Ok(Order::Volume(volume)) => lock(&mixer).volume = volume,
            Ok(Order::Play(sound)) => {
                if device.is_none() && failed_at.is_none_or(|then| then.elapsed() > RETRY_AFTER) {
                    device = open(Arc::clone(&mixer));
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

fn open(mixer: Arc<Mutex<Mixer>>) -> Option<Device<f32>> {
    let mut backends = vec![
        Backend::Wasapi,
        Backend::CoreAudio,
        Backend::PulseAudio,
        Backend::Sndio,
    ];
    // With no card, ALSA prints dozens of lines of its own. So does JACK with no server.
    backends.extend(has_alsa_card().then_some(Backend::Alsa));
    let context = ContextBuilder::new()
        .preferred_backends(backends)
        .build()
        .ok()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .period_size_millis(20)
        .with_callback(move |_, frames| lock(&mixer).fill(frames))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

/// A device that plays is named like `pcmC0D0p`.
fn has_alsa_card() -> bool {
    let devices = std::fs::read_dir("/dev/snd")
        .into_iter()
        .flatten()
        .flatten();
    let mut names = devices.map(|device| device.file_name().to_string_lossy().into_owned());
    names.any(|name| name.starts_with("pcm") && name.ends_with('p'))
}
