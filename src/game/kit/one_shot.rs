//! Panels and command handlers are systems that run on demand.

use bevy::ecs::system::RegisteredSystemError;
use bevy::prelude::SystemInput;

/// One may be skipped, as when its `Single` matches nothing. Any other failure is a fault in its plugin.
#[track_caller]
pub fn expect_run<I: SystemInput>(outcome: Result<(), RegisteredSystemError<I>>) {
    match outcome {
        Ok(()) | Err(RegisteredSystemError::Skipped(_)) => {}
        Err(error) => panic!("a panel or a command's handler could not run: {error}"),
    }
}
