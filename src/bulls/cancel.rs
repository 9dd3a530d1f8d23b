//! A shared flag that stops games, bots and sockets.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel {
    own: Arc<AtomicBool>,
    inherited: Vec<Arc<AtomicBool>>,
}

impl Cancel {
    /// A flag that is raised with this one, and can also be raised alone.
    pub(crate) fn child(&self) -> Self {
        let inherited = self.inherited.iter().chain([&self.own]).cloned().collect();
        Self {
            own: Arc::default(),
            inherited,
        }
    }

    pub(crate) fn cancel(&self) {
        self.own.store(true, Ordering::SeqCst);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.inherited
            .iter()
            .chain([&self.own])
            .any(|flag| flag.load(Ordering::SeqCst))
    }
}
