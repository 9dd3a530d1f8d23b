//! The status and messages of open documents, for code that does not know their types.

use std::collections::BTreeMap;

use bevy::prelude::*;

/// A kind of document, identified by a noun such as `roster`. One of each kind is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(pub &'static str);

#[derive(Clone, Copy, Debug)]
pub(super) struct Status {
    pub is_unsaved: bool,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    Idle,
    Opening,
    Saving,
}

#[derive(Resource, Default)]
pub struct OpenDocuments(pub(super) BTreeMap<Kind, Status>);

impl OpenDocuments {
    pub fn unsaved(&self) -> impl Iterator<Item = Kind> {
        self.0
            .iter()
            .filter(|(_, status)| status.is_unsaved)
            .map(|(&kind, _)| kind)
    }

    pub fn is_saving(&self) -> bool {
        self.0
            .values()
            .any(|status| status.activity == Activity::Saving)
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.0
            .values()
            .any(|status| status.activity != Activity::Idle)
    }
}

/// Asks a document to save itself, with a dialog if it has no file yet.
#[derive(Message, Clone, Copy, Debug)]
pub(super) struct Save(pub Kind);

/// Sent when a save has ended, whether it succeeded, failed or was cancelled.
#[derive(Message, Clone, Copy, Debug)]
pub(super) struct SaveEnded(pub Kind);

/// The guard's decision on whether a newly loaded document may replace the open one of its kind.
#[derive(Message, Clone, Copy, Debug)]
pub(super) struct Replace {
    pub kind: Kind,
    pub is_allowed: bool,
}

/// Sent when a new document has replaced the open one of this kind.
#[derive(Message, Clone, Copy, Debug)]
pub struct Opened(pub Kind);

impl Opened {
    /// Consumes all pending messages, and returns whether any is for `kind`.
    pub fn includes(opened: &mut MessageReader<Self>, kind: Kind) -> bool {
        opened.read().filter(|opened| opened.0 == kind).count() > 0
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenDocuments>()
        .add_message::<Save>()
        .add_message::<SaveEnded>()
        .add_message::<Replace>()
        .add_message::<Opened>();
}
