//! The few instruments that every sound is made of.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The sample rate, in hertz.
pub(super) const RATE: f32 = 44_100.0;

/// Mono samples. Each instrument adds to them over a range of seconds, at a pitch in hertz that may glide.
#[derive(Default)]
pub(super) struct Track(Vec<f32>);

/// A percussive envelope: a 2 ms attack that avoids a click, then a decay.
fn struck(seconds: f32, share: f32) -> f32 {
    (seconds / 0.002).min(1.0) * (1.0 - share).powi(3)
}

fn glide([from, to]: [f32; 2], share: f32) -> f32 {
    from * (to / from).powf(share)
}

impl Track {
    /// Mixes in a sound. `sample` gets the seconds since its start, and the fraction of it that has passed.
    fn add(&mut self, during: Range<f32>, mut sample: impl FnMut(f32, f32) -> f32) {
        let start = (during.start * RATE) as usize;
        let end = (during.end * RATE) as usize;
        self.0.resize(self.0.len().max(end), 0.0);
        for (index, sum) in self.0[start..end].iter_mut().enumerate() {
            *sum += sample(index as f32 / RATE, index as f32 / (end - start) as f32);
        }
    }

    /// Adds a percussive sine wave: a thump if it is low, and a ping or a chirp if it is high.
    pub fn tone(&mut self, during: Range<f32>, hertz: [f32; 2], gain: f32) {
        let mut phase = 0.0_f32;
        self.add(during, |seconds, share| {
            phase = (phase + glide(hertz, share) / RATE).fract();
            gain * struck(seconds, share) * (TAU * phase).sin()
        });
    }

    /// Adds a percussive burst of noise.
    pub fn crack(&mut self, during: Range<f32>, hertz: [f32; 2], gain: f32) {
        self.noise(during, hertz, |seconds, share| {
            gain * struck(seconds, share)
        });
    }

    /// Noise that swells and fades.
    pub fn rush(&mut self, during: Range<f32>, hertz: [f32; 2], gain: f32) {
        self.noise(during, hertz, |_, share| gain * (PI * share).sin().powi(2));
    }

    /// Adds white noise through a state-variable band-pass filter.
    fn noise(&mut self, during: Range<f32>, hertz: [f32; 2], envelope: impl Fn(f32, f32) -> f32) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.0.len() as u64);
        let mut low = 0.0;
        let mut band = 0.0;
        self.add(during, |seconds, share| {
            let tuning = 2.0 * (PI * glide(hertz, share) / RATE).sin();
            low += tuning * band;
            band += tuning * (random.random_range(-1.0..1.0_f32) - low - 0.7 * band);
            // Compensate for a narrow band letting less energy through.
            envelope(seconds, share) * band / tuning.sqrt()
        });
    }

    /// The overtones of a struck bar, of which the higher die first.
    pub fn bell(&mut self, during: Range<f32>, hertz: f32, gain: f32) {
        for (ratio, share) in [
            (1.0, 1.0),
            (1.51, 0.5),
            (2.76, 0.6),
            (4.07, 0.35),
            (5.4, 0.25),
        ] {
            let end = during.start + (during.end - during.start) * f32::sqrt(share);
            self.tone(during.start..end, [hertz * ratio; 2], gain * share);
        }
    }

    /// A held note that is brightest while it is loudest.
    pub fn horn(&mut self, during: Range<f32>, hertz: f32, gain: f32) {
        self.add(during, |seconds, share| {
            let loudness = (seconds / 0.02).min(1.0) * ((1.0 - share) * 3.0).min(1.0);
            let waver = 0.5 * seconds.min(0.6) * (TAU * 5.5 * seconds).sin();
            let phase = TAU * (hertz * seconds).fract() + waver;
            let overtone =
                |rank: u8| (f32::from(rank) * phase).sin() * (0.72 * loudness).powi(rank.into());
            gain * (1..=8).map(overtone).sum::<f32>()
        });
    }

    /// Returns the samples, normalised so that the loudest is `peak`.
    pub fn finish(self, peak: f32) -> Vec<f32> {
        let loudest = self
            .0
            .iter()
            .fold(f32::EPSILON, |most, sample| sample.abs().max(most));
        self.0
            .into_iter()
            .map(|sample| sample * peak / loudest)
            .collect()
    }
}
