//! The sounds as samples, and their mix.

use tiltyard_combat::Thousandths;

use super::mixer::{CEILING, Mixer};
use super::synth::RATE;
use super::{Cue, Flesh, Sound, Weapon, recipes};
use crate::game::kit::blows::Force;

const WEAPONS: [Weapon; 7] = [
    Weapon::Blade,
    Weapon::Blunt,
    Weapon::Bite,
    Weapon::Arrow,
    Weapon::Magic,
    Weapon::Fire,
    Weapon::Squelch,
];
const FLESHES: [Flesh; 7] = [
    Flesh::Metal,
    Flesh::Cloth,
    Flesh::Hide,
    Flesh::Bone,
    Flesh::Stone,
    Flesh::Goo,
    Flesh::Air,
];

fn cues() -> Vec<Cue> {
    let mut cues = vec![
        Cue::Block,
        Cue::Victory,
        Cue::Draw,
        Cue::Defeat,
        Cue::Fanfare,
    ];
    cues.extend(WEAPONS.map(Cue::Swing));
    cues.extend(WEAPONS.map(|weapon| Cue::Hit(weapon, Flesh::Cloth)));
    cues.extend(
        FLESHES
            .map(|flesh| Cue::Hit(Weapon::Blade, flesh))
            .into_iter()
            .filter(|cue| *cue != Cue::Hit(Weapon::Blade, Flesh::Cloth)),
    );
    cues.extend(FLESHES.map(Cue::Fall));
    cues.extend([(0, 0), (1, 2), (2, 0), (0, 2)].map(|(bulls, cows)| Cue::Clue { bulls, cows }));
    cues
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |most, sample| sample.abs().max(most))
}

/// Mixes the sounds, and returns the first three seconds in stereo.
fn mixed(sounds: &[Sound], volume: f32) -> Vec<f32> {
    let mut mixer = Mixer::default();
    mixer.volume = volume;
    for &sound in sounds {
        mixer.play(recipes::make(sound.cue).into(), sound);
    }
    let mut frames = vec![1.0; 6 * RATE as usize];
    for chunk in frames.chunks_mut(882) {
        mixer.fill(chunk);
    }
    frames
}

#[test]
fn every_cue_is_its_own_and_starts_and_ends_without_a_click() {
    let mut made: Vec<Vec<f32>> = Vec::new();
    for cue in cues() {
        let samples = recipes::make(cue);
        assert!(samples.iter().all(|sample| sample.is_finite()), "{cue:?}");
        assert!((0.1..CEILING).contains(&peak(&samples)), "{cue:?}");
        assert!(
            peak(&[samples[0], samples[samples.len() - 1]]) < 0.002,
            "{cue:?}"
        );
        assert!(!made.contains(&samples), "{cue:?}");
        made.push(samples);
    }
}

#[test]
fn a_harder_blow_is_louder_and_no_heap_of_them_clips() {
    let blow = |taken| {
        Sound::of_blow(
            Weapon::Blunt,
            Flesh::Hide,
            Force::of(Thousandths::whole(taken), 100.into()),
        )
    };
    let peaks = [1, 10, 50].map(|taken| peak(&mixed(&[blow(taken)], 1.0)));
    assert!(peaks[0] < peaks[1] && peaks[1] < peaks[2], "{peaks:?}");
    assert_eq!(blow(0).cue, Cue::Block);
    let heap = mixed(&[blow(100); 200], 1.0);
    assert!(peak(&heap) > peaks[2] && peak(&heap) <= CEILING);
    assert_eq!(peak(&heap[heap.len() / 2..]), 0.0);
    assert_eq!(peak(&mixed(&[blow(100)], 0.0)), 0.0);
}
