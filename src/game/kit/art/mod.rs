//! The pictures: SVG parts, put together into bodies, effects and backdrops.

pub mod actor;
pub mod backdrop;
pub mod bodies;
pub mod costume;
pub mod effects;
pub mod look_picker;
pub mod pictures;
mod sheet;
#[cfg(test)]
mod tests;
pub mod thumbnails;

pub fn plugin(app: &mut bevy::prelude::App) {
    app.init_resource::<thumbnails::Thumbnails>()
        .add_plugins(pictures::plugin);
}

/// Picks from `choices` by hashing `name`, alike on every run and machine. Equally long lists give the same index.
fn pick<'a, T>(name: &str, choices: &'a [T]) -> Option<&'a T> {
    // FNV-1a, since the standard hasher may change between releases.
    let bytes = name.bytes().chain([choices.len() as u8]);
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    let mixed = (hash ^ (hash >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    choices.get(((mixed >> 33) as usize).checked_rem(choices.len())?)
}
