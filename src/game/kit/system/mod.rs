//! Integration with the operating system: the window, input, fonts, and sleeping when idle.

pub mod advice;
mod fonts;
mod icon;
mod input;
mod rest;
pub mod trail;
pub mod window;
