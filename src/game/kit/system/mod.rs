//! What the game needs of the machine: a window, its keyboard, fonts, and rest.

pub mod advice;
mod fonts;
mod icon;
mod keyboard;
mod rest;
pub mod trail;
pub mod window;
