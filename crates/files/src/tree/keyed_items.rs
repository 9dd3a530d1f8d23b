//! Lists that JSON and YAML write in place of a map, such as `[{"Health": 40}, {"Damage": 3}]`.

use std::collections::HashSet;

use super::{Key, Kind, Node, NodeId, Tree};

impl Tree {
    /// Gives each item of such a list the key of its one member, which it then only wraps.
    pub(super) fn with_keyed_items(mut self) -> Self {
        let root = self.root();
        let nodes = root
            .into_iter()
            .chain(root.into_iter().flat_map(Node::descendants));
        let lists = nodes.filter(|node| matches!(node.kind(), Kind::List | Kind::Sections));
        let items: Vec<NodeId> = lists.filter_map(keyed_items).flatten().collect();
        for NodeId(item) in items {
            let item = item as usize;
            if let Key::Written(span) = self.records.0[item + 1].key {
                self.records.0[item].key = Key::OfMember(span);
            }
        }
        self
    }
}

/// The maps in `list`, if each has one member and no two have the same key. Bare words may lie between them.
fn keyed_items(list: Node) -> Option<Vec<NodeId>> {
    let items = list.children().filter(|item| item.kind().is_container());
    let is_alone = items.clone().nth(1).is_none();
    let mut keys = HashSet::new();
    for item in items.clone() {
        let member = item.sole_member()?;
        // Alone, `[{"damage": 4}]` is more likely a list of records.
        if !keys.insert(member.raw_key()) || (is_alone && !member.kind().is_keyed()) {
            return None;
        }
    }
    Some(items.map(|item| item.id).collect())
}
