//! Lets Ctrl+C stop a long run of games, and keep those that have been played.

use tiltyard_bulls::Cancel;

use crate::output::INTERRUPTED;

/// Cancels its flag at the first Ctrl+C. After that, or once it is dropped, Ctrl+C ends the program.
pub(super) struct Interrupt(pub Cancel);

impl Interrupt {
    pub fn listen() -> Self {
        let cancel = Cancel::default();
        let flag = cancel.clone();
        // If the handler cannot be set, Ctrl+C ends the program as usual.
        let _ = ctrlc::set_handler(move || {
            if flag.is_cancelled() {
                std::process::exit(INTERRUPTED.into());
            }
            flag.cancel();
        });
        Self(cancel)
    }

    /// Stops listening. Returns whether the games were stopped.
    pub fn finish(self) -> bool {
        self.0.is_cancelled()
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
