//! Audio output on every system but Windows. Only this module uses `maudio`.

use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};

use directories::BaseDirs;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// Opens a device that plays what `fill` writes, in stereo at 44,100 Hz, until it is dropped.
pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Device<f32>> {
    let context = pulse_context().or_else(other_context)?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .period_size_millis(20)
        .with_callback(move |_, frames| fill(frames))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

fn context_of(backends: Vec<Backend>) -> Option<Context> {
    ContextBuilder::new()
        .preferred_backends(backends)
        .build()
        .ok()
}

/// Connects to PulseAudio. `maudio` leaks a file on each failure, so it retries only if a server is listening.
fn pulse_context() -> Option<Context> {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    if HAS_FAILED.load(Ordering::Relaxed) && !is_pulse_listening() {
        return None;
    }
    let context = context_of(vec![Backend::PulseAudio]);
    HAS_FAILED.store(context.is_none(), Ordering::Relaxed);
    context
}

fn is_pulse_listening() -> bool {
    let socket =
        BaseDirs::new().and_then(|folders| Some(folders.runtime_dir()?.join("pulse/native")));
    // If `PULSE_SERVER` is set, that server is the one that failed, and the local socket says nothing about it.
    let is_elsewhere = std::env::var_os("PULSE_SERVER").is_some();
    !is_elsewhere && socket.is_some_and(|socket| UnixStream::connect(socket).is_ok())
}

fn other_context() -> Option<Context> {
    let mut backends = vec![Backend::CoreAudio, Backend::Sndio];
    // With no card, ALSA prints dozens of lines of its own. So does JACK with no server.
    if has_alsa_card() {
        backends.push(Backend::Alsa);
    }
    context_of(backends)
}

/// Whether ALSA has a playback device. Those have names like `pcmC0D0p`.
fn has_alsa_card() -> bool {
    let devices = std::fs::read_dir("/dev/snd")
        .into_iter()
        .flatten()
        .flatten();
    let mut names = devices.map(|device| device.file_name().to_string_lossy().into_owned());
    names.any(|name| name.starts_with("pcm") && name.ends_with('p'))
}
