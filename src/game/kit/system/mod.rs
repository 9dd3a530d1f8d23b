//! What the game needs of the machine: a window, its input, fonts, and rest.

pub mod advice;
mod fonts;
mod icon;
mod input;
mod rest;
pub mod trail;
pub mod window;
