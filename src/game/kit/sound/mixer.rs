//! Adds the sounds that are playing into one stereo stream.

use std::sync::Arc;

use super::Sound;

const MOST_VOICES: usize = 10;
/// The mix is soft-limited to this level, so that it never clips.
pub(super) const CEILING: f32 = 0.9;

struct Voice {
    samples: Arc<[f32]>,
    position: f64,
    pitch: f64,
    /// The gains of the left and right channels.
    gains: [f32; 2],
}

impl Voice {
    /// The next sample, or `None` once the sound has ended.
    fn next(&mut self) -> Option<f32> {
        let index = self.position as usize;
        let &[before, after] = self.samples.get(index..index + 2)? else {
            return None;
        };
        let between = self.position.fract() as f32;
        self.position += self.pitch;
        Some(before + (after - before) * between)
    }
}

#[derive(Default)]
pub(super) struct Mixer {
    pub volume: f32,
    voices: Vec<Voice>,
}

impl Mixer {
    /// Starts a sound. If too many are playing, the oldest is dropped.
    pub fn play(&mut self, samples: Arc<[f32]>, sound: Sound) {
        if self.voices.len() == MOST_VOICES {
            self.voices.remove(0);
        }
        self.voices.push(Voice {
            samples,
            position: 0.0,
            pitch: sound.pitch.into(),
            gains: [1.0 - sound.pan, 1.0 + sound.pan].map(|share| sound.gain * share.min(1.0)),
        });
    }

    /// Fills `frames` with interleaved left and right samples.
    pub fn fill(&mut self, frames: &mut [f32]) {
        frames.fill(0.0);
        self.voices.retain_mut(|voice| {
            for frame in frames.chunks_exact_mut(2) {
                let Some(sample) = voice.next() else {
                    return false;
                };
                frame[0] += sample * voice.gains[0];
                frame[1] += sample * voice.gains[1];
            }
            true
        });
        for sample in frames {
            *sample = self.volume * CEILING * (*sample / CEILING).tanh();
        }
    }
}
