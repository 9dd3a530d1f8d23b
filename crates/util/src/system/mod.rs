//! What differs between systems in starting programs, in being started, and in freeing memory.

pub mod console;
pub mod memory;
pub mod process_group;
pub mod words;
