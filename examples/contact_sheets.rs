//! `cargo run --example contact_sheets -- FOLDER` draws frame strips of each body's attacks and endings.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os()
        .nth(1)
        .ok_or("name a folder for the pictures")?;
    tiltyard::measure::draw_contact_sheets(&PathBuf::from(folder))
}
