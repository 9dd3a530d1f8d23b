//! The pictures: SVG parts, put together into knights, monsters and a backdrop.

pub mod backdrop;
pub mod effects;
pub mod knight;
pub mod monster;

/// Choices that a name makes, the same on every run and machine.
struct Dice(u64);

impl Dice {
    fn from_name(name: &str) -> Self {
        // FNV-1a, since the standard hasher may change between releases.
        Self(name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        }))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.0 = (self.0 ^ (self.0 >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        choices[(self.0 >> 33) as usize % choices.len()]
    }
}
