//! What differs between systems in starting programs, in being started, and in freeing memory.

pub(crate) mod console;
pub(crate) mod family;
pub(crate) mod memory;
pub(crate) mod words;
