//! What the game needs of the machine: a window, its keyboard, fonts, and rest.

mod fonts;
mod keyboard;
mod rest;
pub mod window;
