//! How each cue is made.

use super::synth::Track;
use super::{Cue, Flesh, Weapon};

/// The frequency, in hertz, of the note `semitones` above middle C.
fn note(semitones: i8) -> f32 {
    261.63 * (f32::from(semitones) / 12.0).exp2()
}

pub(super) fn make(cue: Cue) -> Vec<f32> {
    let mut track = Track::default();
    match cue {
        Cue::Swing(weapon) => swing(&mut track, weapon),
        Cue::Hit(weapon, flesh) => {
            hit(&mut track, weapon);
            answer(&mut track, 0.0, flesh);
        }
        Cue::Block => {
            track.crack(0.0..0.03, [5000.0, 3000.0], 0.6);
            track.bell(0.0..0.6, 930.0, 0.6);
        }
        Cue::Fall(flesh) => {
            track.tone(0.0..0.45, [95.0, 38.0], 1.2);
            track.crack(0.0..0.35, [500.0, 120.0], 0.6);
            answer(&mut track, 0.0, flesh);
            answer(&mut track, 0.2, flesh);
        }
        Cue::Victory => tune(&mut track, &[(7, 0.11), (12, 0.11), (16, 0.5)]),
        Cue::Draw => tune(&mut track, &[(7, 0.2), (7, 0.4)]),
        Cue::Defeat => tune(&mut track, &[(3, 0.18), (2, 0.18), (-2, 0.5)]),
        Cue::Fanfare => fanfare(&mut track),
        Cue::Clue { bulls, cows } => clue(&mut track, bulls, cows),
    }
    track.finish(peak(cue))
}

fn peak(cue: Cue) -> f32 {
    match cue {
        Cue::Swing(_) => 0.16,
        Cue::Victory | Cue::Draw | Cue::Defeat | Cue::Clue { .. } => 0.28,
        Cue::Block => 0.42,
        Cue::Fanfare => 0.55,
        Cue::Hit(..) | Cue::Fall(_) => 0.75,
    }
}

fn swing(track: &mut Track, weapon: Weapon) {
    match weapon {
        Weapon::Blade => track.rush(0.04..0.24, [700.0, 3200.0], 1.0),
        Weapon::Blunt => track.rush(0.0..0.24, [220.0, 800.0], 1.0),
        Weapon::Bite => {
            // A growl is a quick train of thumps.
            for pulse in (0..6_u8).map(|pulse| 0.03 * f32::from(pulse)) {
                track.tone(pulse..pulse + 0.06, [170.0, 110.0], 0.7);
            }
            track.rush(0.0..0.22, [400.0, 1100.0], 0.5);
        }
        Weapon::Arrow => {
            track.tone(0.0..0.16, [330.0, 190.0], 1.0);
            track.rush(0.02..0.22, [4200.0, 2200.0], 0.4);
        }
        Weapon::Magic => {
            for (step, semitones) in (0..4_u8).zip([19, 24, 28, 31]) {
                let start = 0.04 * f32::from(step);
                track.tone(
                    start..start + 0.2,
                    [note(semitones), note(semitones + 2)],
                    0.5,
                );
            }
        }
        Weapon::Fire => track.rush(0.0..0.55, [180.0, 900.0], 1.0),
        Weapon::Squelch => track.tone(0.04..0.24, [160.0, 620.0], 1.0),
    }
}

fn hit(track: &mut Track, weapon: Weapon) {
    match weapon {
        Weapon::Blade => track.crack(0.0..0.13, [5200.0, 1800.0], 0.7),
        Weapon::Blunt => track.tone(0.0..0.26, [130.0, 48.0], 1.1),
        Weapon::Bite => {
            track.crack(0.0..0.05, [2600.0, 1500.0], 0.7);
            track.crack(0.045..0.15, [1500.0, 600.0], 0.7);
        }
        Weapon::Arrow => {
            track.crack(0.0..0.03, [3000.0, 2000.0], 0.6);
            track.tone(0.0..0.1, [420.0, 160.0], 0.7);
        }
        Weapon::Magic => {
            track.tone(0.0..0.26, [1900.0, 240.0], 0.5);
            track.crack(0.0..0.3, [6000.0, 2500.0], 0.25);
        }
        Weapon::Fire => track.crack(0.0..0.55, [1400.0, 250.0], 0.8),
        Weapon::Squelch => track.crack(0.0..0.18, [1500.0, 300.0], 0.7),
    }
}

/// What a body sounds like when it is struck, or strikes the ground, at the second `at`.
fn answer(track: &mut Track, at: f32, flesh: Flesh) {
    let during = |start: f32, end: f32| at + start..at + end;
    match flesh {
        Flesh::Metal => {
            track.bell(during(0.0, 0.26), 470.0, 0.3);
            track.tone(during(0.0, 0.14), [170.0, 80.0], 0.6);
        }
        Flesh::Cloth => {
            track.tone(during(0.0, 0.14), [200.0, 85.0], 0.7);
            track.crack(during(0.0, 0.1), [900.0, 400.0], 0.4);
        }
        Flesh::Hide => track.tone(during(0.0, 0.2), [160.0, 60.0], 0.9),
        Flesh::Bone => {
            for (start, hertz) in [(0.0, 980.0), (0.035, 1320.0), (0.08, 760.0), (0.13, 1140.0)] {
                track.tone(during(start, start + 0.05), [hertz, hertz * 0.9], 0.55);
            }
        }
        Flesh::Stone => {
            track.tone(during(0.0, 0.08), [380.0, 300.0], 0.7);
            track.crack(during(0.0, 0.24), [700.0, 200.0], 0.6);
        }
        Flesh::Goo => {
            track.tone(during(0.0, 0.12), [420.0, 110.0], 0.7);
            track.tone(during(0.08, 0.22), [180.0, 520.0], 0.45);
        }
        Flesh::Air => {
            track.tone(during(0.0, 0.4), [880.0, 560.0], 0.3);
            track.crack(during(0.0, 0.35), [2400.0, 900.0], 0.25);
        }
    }
}

/// Plays `notes`, each a pitch and a length in seconds, on two horns an octave apart.
fn tune(track: &mut Track, notes: &[(i8, f32)]) {
    let mut start = 0.0;
    for &(semitones, seconds) in notes {
        track.horn(start..start + seconds, note(semitones), 1.0);
        track.horn(start..start + seconds, note(semitones - 12), 0.5);
        start += seconds;
    }
}

fn fanfare(track: &mut Track) {
    let call = [
        (0, 0.14),
        (7, 0.14),
        (12, 0.28),
        (11, 0.14),
        (12, 0.14),
        (14, 0.28),
        (19, 0.28),
        (16, 1.1),
    ];
    for semitones in [0, 7, 12] {
        track.horn(1.4..2.5, note(semitones), 0.45);
    }
    for beat in [0.0, 0.28, 0.84, 1.12, 1.4] {
        track.tone(beat..beat + 0.35, [110.0, 62.0], 1.6);
    }
    track.crack(1.4..2.6, [6500.0, 5000.0], 0.5);
    tune(track, &call);
}

fn clue(track: &mut Track, bulls: u8, cows: u8) {
    if bulls + cows == 0 {
        track.tone(0.0..0.12, [200.0, 150.0], 1.0);
    }
    for place in 0..bulls + cows {
        let start = 0.11 * f32::from(place);
        let hertz = note(if place < bulls { 24 } else { 7 });
        track.tone(start..start + 0.25, [hertz; 2], 1.0);
        track.tone(start..start + 0.1, [2.0 * hertz; 2], 0.3);
    }
}
