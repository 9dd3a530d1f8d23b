//! Keeps a recovery copy of every unsaved document, and offers it at the next start after a crash.
//!
//! Copies are written during editing, since a kill, a crash and Cmd+Q give no warning.

mod offer;
mod slot;
mod writer;

use std::marker::PhantomData;
use std::path::PathBuf;

use bevy::prelude::*;

use self::offer::Offers;
use self::slot::{Header, Slot};
use self::writer::RecoveryWriter;
use super::{Content, Document, Opened};
use crate::game::kit::notices::Notices;
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Place};

/// The folder for recovery copies. Without this resource, none are written.
#[derive(Resource)]
pub struct RecoveryFolder(pub PathBuf);

#[derive(Resource)]
struct Recovery<C: Content> {
    writer: Option<RecoveryWriter>,
    /// The `Content::edition` that the recovery copy holds, if there is a copy.
    kept: Option<u64>,
    /// The copy that is being opened. It stays on disk, and becomes the document's own.
    opening: Option<Slot>,
    has_ended: bool,
    content: PhantomData<C>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Offers>()
        .add_systems(
            Startup,
            offer::find.run_if(resource_exists::<RecoveryFolder>),
        )
        .add_panel(None, Place::Dialog, offer::dialog);
}

pub fn plugin_for<C: Content>(app: &mut App) {
    let recovery = Recovery::<C> {
        writer: None,
        kept: None,
        opening: None,
        has_ended: false,
        content: PhantomData,
    };
    let keep = keep::<C>.run_if(resource_exists::<RecoveryFolder>);
    app.insert_resource(recovery)
        .add_systems(PreUpdate, recover::<C>.before(Step::Documents))
        .add_systems(Last, keep);
}

fn recover<C: Content>(
    mut offers: ResMut<Offers>,
    mut recovery: ResMut<Recovery<C>>,
    mut document: ResMut<Document<C>>,
) {
    if let Some(slot) = offers.take_accepted(C::KIND) {
        let path = slot.path.clone();
        document.recover(move || C::recover(slot::read(&path)?));
        recovery.opening = Some(slot);
    }
}

fn keep<C: Content>(
    mut recovery: ResMut<Recovery<C>>,
    document: Res<Document<C>>,
    folder: Res<RecoveryFolder>,
    mut notices: ResMut<Notices>,
    mut opened: MessageReader<Opened>,
    mut exits: MessageReader<AppExit>,
) {
    if recovery.has_ended {
        return;
    }
    let Recovery {
        writer,
        kept,
        opening,
        ..
    } = &mut *recovery;
    let active = writer.get_or_insert_with(|| RecoveryWriter::start(folder.0.clone()));
    if Opened::includes(&mut opened, C::KIND)
        && let Some(slot) = opening.take()
        && document.is_recovered
    {
        active.take_over(slot);
        *kept = Some(document.edition());
        notices.tell(format!(
            "Recovered the changes to {}. They are not saved yet.",
            document.name()
        ));
    }
    let exit = exits.read().last();
    // A clean exit means that the user has saved, or has chosen not to.
    let is_at_risk = document.is_unsaved() && exit != Some(&AppExit::Success);
    let wanted = is_at_risk.then(|| document.edition());
    if wanted != *kept {
        *kept = wanted;
        if is_at_risk {
            let header = Header::new(C::KIND.0, document.name());
            let unsaved = document.unsaved();
            active.keep(Box::new(move |slot| Ok(slot.write(&header, &unsaved()?)?)));
        } else {
            active.forget();
        }
    }
    if let Some(failure) = active.failure() {
        let cause = failure.diagnostics().first().map(|first| first.headline());
        notices.warn(format!(
            "No recovery copy of the {} can be kept, so save often. {}",
            C::KIND.0,
            cause.unwrap_or_default()
        ));
    }
    if exit.is_some() {
        // Dropping the writer blocks until its last write is done.
        *writer = None;
        recovery.has_ended = true;
    }
}
