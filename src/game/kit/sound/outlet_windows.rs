//! Audio output on Windows. Only this module uses `cpal`.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Stream, StreamConfig};

/// Opens a stream that plays what `fill` writes, in stereo at 44,100 Hz, until it is dropped.
pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Stream> {
    let config = StreamConfig {
        channels: 2,
        sample_rate: 44_100,
        buffer_size: BufferSize::Default,
    };
    // Errors are ignored: an unplugged device goes silent, and another is opened after the next idle timeout.
    let stream = cpal::default_host()
        .default_output_device()?
        .build_output_stream(config, move |frames, _| fill(frames), |_| {}, None)
        .ok()?;
    stream.play().ok()?;
    Some(stream)
}
