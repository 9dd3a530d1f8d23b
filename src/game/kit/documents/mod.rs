//! Open documents. Opening, watching, reloading, saving, asking before a loss and recovery are written once, here.
//!
//! A kind of document implements [`Content`]. Its plugin inserts a first [`Document`], calls
//! [`AddDocuments::add_document`], and answers each [`OpenPath`] of its kind with [`Document::open`].

mod content;
mod document;
mod guard;
mod merging;
mod open_documents;
mod opening;
mod panels;
mod recovery;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};

pub use self::content::{Content, Saving, Work};
pub use self::document::Document;
pub use self::guard::Guard;
pub use self::merging::PendingMerge;
pub use self::open_documents::{Kind, OpenDocuments, Opened};
pub use self::opening::OpenPath;
pub use self::panels::{problem_banner, status};
pub use self::recovery::RecoveryFolder;
#[cfg(test)]
pub use self::{guard::QUIT, opening::OPEN};
use super::commands::{AddCommands, Command, Scope};
use super::schedule::Step;
use super::screen::{AddPanels, Place};

pub const SAVE: Command = Command::new("Save", Key::S, "Save").with_ctrl();
pub const SAVE_AS: Command = Command::new("Save as", Key::S, "Save a copy, and go on in it")
    .with_ctrl()
    .with(Modifiers::SHIFT);

pub fn plugin(app: &mut App) {
    app.add_plugins((
        open_documents::plugin,
        opening::plugin,
        guard::plugin,
        recovery::plugin,
    ));
}

pub trait AddDocuments {
    /// Keeps the resource `Document<C>` in step with its file.
    fn add_document<C: Content>(&mut self) -> &mut Self;

    /// Lets Open recognise a view-only kind of file. Its extension must be one that a document kind lists.
    fn add_opener(&mut self, kind: Kind, recognises: fn(&std::path::Path) -> bool) -> &mut Self;

    /// Makes Save and Save as act on this document within `scope`.
    fn save_within<C: Content>(&mut self, scope: Scope) -> &mut Self;
}

impl AddDocuments for App {
    fn add_document<C: Content>(&mut self) -> &mut Self {
        self.world_mut().resource_mut::<opening::Openers>().add(
            C::KIND,
            C::EXTENSIONS,
            C::recognises,
        );
        self.add_plugins(recovery::plugin_for::<C>)
            .add_systems(PreUpdate, document::follow::<C>.in_set(Step::Documents))
            .add_panel(None, Place::Dialog, panels::dialogs::<C>)
    }

    fn add_opener(&mut self, kind: Kind, recognises: fn(&std::path::Path) -> bool) -> &mut Self {
        self.world_mut()
            .resource_mut::<opening::Openers>()
            .add(kind, &[], recognises);
        self
    }

    fn save_within<C: Content>(&mut self, scope: Scope) -> &mut Self {
        self.add_command(SAVE, scope, |mut document: ResMut<Document<C>>| {
            document.save()
        })
        .add_command(SAVE_AS, scope, |mut document: ResMut<Document<C>>| {
            document.save_as()
        })
    }
}
