//! Makes a small copy of a large file in memory, with only the entries that undo still needs.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tiltyard_files::tree::{Node, NodeId, Tree};

use crate::Field;
use crate::file::{EntryTemplate, Placement, RosterFile};

/// A file with fewer warriors is kept whole.
const FEWEST_WARRIORS: usize = 100;

/// Points the templates from `file` at a small excerpt, so that each save does not keep a full copy in memory.
///
/// A template is a warrior's entry, kept for undo. If this fails, it keeps the whole file, which only costs memory.
pub(crate) fn detach<'a>(
    file: &Arc<RosterFile>,
    templates: impl Iterator<Item = &'a mut EntryTemplate>,
) {
    if file.placements.len() < FEWEST_WARRIORS {
        return;
    }
    let templates: Vec<&mut EntryTemplate> = templates
        .filter(|template| Arc::ptr_eq(&template.file, file))
        .collect();
    let mut kept: BTreeSet<NodeId> = templates
        .iter()
        .map(|template| template.placement.entry)
        .collect();
    if kept.is_empty() {
        return;
    }
    // Keep the first and last entries too, since the list's opening and closing text goes with them.
    kept.extend(file.placements.first().map(|first| first.entry));
    kept.extend(file.entries().last().map(|last| last.id));
    let Some((excerpt, new_ids)) = excerpt(file, &kept) else {
        return;
    };
    let excerpt = Arc::new(excerpt);
    for template in templates {
        let moved = new_ids
            .get(&template.placement.entry)
            .and_then(|&entry| moved(template, &excerpt, entry));
        if let Some(moved) = moved {
            *template = moved;
        }
    }
}

/// The file with only the `kept` entries, and a map from their old node ids to the new ones.
fn excerpt(
    file: &RosterFile,
    kept: &BTreeSet<NodeId>,
) -> Option<(RosterFile, HashMap<NodeId, NodeId>)> {
    let whole = &file.tree.source.text;
    let mut text = String::new();
    let mut start = 0;
    // Each entry's text runs up to the next entry. What comes before the first is always kept.
    let mut keeps_previous = true;
    for entry in file.entries() {
        let end = entry.item_span().start;
        if keeps_previous {
            text += whole.get(start..end)?;
        }
        start = end;
        keeps_previous = kept.contains(&entry.id);
    }
    text += &whole[start..];

    let tree = file.tree.with_text(text).ok()?;
    let list = file.list.clone()?;
    // TOML may scatter an entry over the file, so the cut can shift the list's node id. Give up if so.
    let container = list.container(&tree)?;
    let new_ids: HashMap<NodeId, NodeId> = kept
        .iter()
        .copied()
        .zip(container.children().map(|entry| entry.id))
        .collect();
    let mut placements = Vec::new();
    for placement in file
        .placements
        .iter()
        .filter(|placement| kept.contains(&placement.entry))
    {
        placements.push(moved_placement(
            placement,
            &file.tree,
            tree.node(*new_ids.get(&placement.entry)?),
        )?);
    }
    let excerpt = RosterFile {
        tree,
        list: Some(list),
        placements,
        first: 0,
        turn: file.turn,
        style: file.style.clone(),
    };
    Some((excerpt, new_ids))
}

fn moved(
    template: &EntryTemplate,
    excerpt: &Arc<RosterFile>,
    entry: NodeId,
) -> Option<EntryTemplate> {
    let index = excerpt
        .placements
        .binary_search_by_key(&entry, |placement| placement.entry)
        .ok()?;
    Some(EntryTemplate {
        file: Arc::clone(excerpt),
        placement: excerpt.placements[index],
        warrior: template.warrior.clone(),
    })
}

/// Translates `placement` to `new_entry`. Returns `None` unless both entries have identical text.
fn moved_placement(placement: &Placement, old_tree: &Tree, new_entry: Node) -> Option<Placement> {
    let old_entry = old_tree.node(placement.entry);
    let olds = || std::iter::once(old_entry).chain(old_entry.descendants());
    let news = || std::iter::once(new_entry).chain(new_entry.descendants());
    if !olds().map(as_written).eq(news().map(as_written)) {
        return None;
    }
    let new_id = |id: Option<NodeId>| {
        let (_, new) = olds().zip(news()).find(|(old, _)| Some(old.id) == id)?;
        Some(new.id)
    };
    let mut moved = Placement {
        entry: new_entry.id,
        current_health: new_id(placement.current_health),
        ..*placement
    };
    for field in Field::ALL {
        moved.slots[field] = new_id(placement.slots[field]);
    }
    Some(moved)
}

fn as_written(node: Node<'_>) -> (Option<&str>, &str) {
    (node.raw_key(), node.raw())
}
