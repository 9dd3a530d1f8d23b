//! What differs between systems in starting programs, and in being started.

pub(crate) mod console;
pub(crate) mod family;
pub(crate) mod words;
