//! Platform-specific code for consoles, child processes, command lines and memory.

pub mod console;
pub mod memory;
pub mod process_group;
pub mod words;
