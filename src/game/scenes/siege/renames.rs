//! Updates the open siege when a roster warrior is renamed, and warns when one that it uses is deleted.

use std::collections::HashSet;

use bevy::prelude::*;
use tiltyard_roster::Snapshot;
use tiltyard_roster::siege::Renames;

use super::siege_document::SiegeDocument;
use crate::game::kit::documents::{Content, Opened};
use crate::game::kit::notices::Notices;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};

/// Applies the roster's renames to the siege. `known` is the roster as this system last saw it.
pub fn carry(
    mut siege_document: ResMut<SiegeDocument>,
    mut roster_document: ResMut<RosterDocument>,
    mut opened: MessageReader<Opened>,
    mut notices: ResMut<Notices>,
    mut known: Local<Option<Snapshot>>,
) {
    if Opened::includes(&mut opened, OpenRoster::KIND) {
        *known = None;
    }
    if roster_document.open_siege.as_deref() != siege_document.path() {
        roster_document.open_siege = siege_document.path().map(std::path::Path::to_owned);
    }
    let roster = &roster_document.draft;
    if known
        .as_ref()
        .is_some_and(|known| known.revision == roster.revision())
    {
        return;
    }
    let Some(before) = known.replace(roster.snapshot()) else {
        return;
    };
    let mut gone = HashSet::new();
    let mut new_names = Renames::new();
    for (place, (&id, old)) in before.ids.iter().zip(before.warriors.iter()).enumerate() {
        // Try the same index first, which nearly always avoids searching a large roster.
        let now = if roster.ids().get(place) == Some(&id) {
            roster.warriors().get(place)
        } else {
            roster.get(id)
        };
        if now.is_none() {
            gone.insert(&old.name);
        }
        new_names.extend(
            now.filter(|now| now.name != old.name)
                .map(|now| (old.name.clone(), now.name.clone())),
        );
    }
    if !gone.is_empty()
        && let Some(outline) = siege_document.outline()
        && let Some(name) = outline
            .links()
            .find(|name| gone.contains(name) && roster.named(name).is_none())
    {
        notices.warn(format!(
            "The siege {} names {name}, who is no longer in the roster.",
            siege_document.choice.name()
        ));
    }
    if new_names.is_empty() {
        return;
    }
    if siege_document
        .draft
        .as_mut()
        .is_some_and(|draft| draft.rename(new_names))
    {
        notices.tell(format!(
            "The siege {} follows the new name.",
            siege_document.choice.name()
        ));
    }
}
