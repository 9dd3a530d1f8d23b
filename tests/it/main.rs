//! The program as users run it. One binary, since each would link Bevy again.

mod bulls;
mod support;
