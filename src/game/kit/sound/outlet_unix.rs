//! The way to the speakers everywhere but on Windows. Nothing else knows of `maudio`.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// It plays what `fill` writes, in stereo at 44,100 Hz, until it is dropped.
pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Device<f32>> {
    let mut backends = vec![Backend::CoreAudio, Backend::PulseAudio, Backend::Sndio];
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
        .with_callback(move |_, frames| fill(frames))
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
