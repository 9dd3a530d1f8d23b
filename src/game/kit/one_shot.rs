//! Panels and command handlers are systems that run on demand.

use bevy::ecs::system::RegisteredSystemError;
use bevy::prelude::SystemInput;

/// Panics if a system failed to run. Being skipped, as when its `Single` matches nothing, is not a failure.
#[track_caller]
pub fn expect_run<I: SystemInput>(outcome: Result<(), RegisteredSystemError<I>>) {
    match outcome {
        Ok(()) | Err(RegisteredSystemError::Skipped(_)) => {}
        Err(error) => panic!("a panel or a command's handler could not run: {error}"),
    }
}
