//! The edits that the lab makes, each as one step to undo.

use std::collections::BTreeMap;

use tiltyard_balance::StatChange;
use tiltyard_combat::{Name, Warrior};
use tiltyard_roster::{Draft, Edit};
use tiltyard_util::wording::counted;

use crate::game::kit::documents::SAVE;
use crate::game::kit::notices::Notices;
use crate::game::model::roster::UNDO;

/// Applies `changes` as one undo step. Their indices must refer to the current draft.
pub fn apply(draft: &mut Draft, changes: &[StatChange], notices: &mut Notices) {
    let mut edited = Edited::default();
    for change in changes {
        change.apply(edited.warrior(draft, change.warrior));
    }
    edited.apply(draft);
    tell_done(
        notices,
        &format!("Applied {}", counted(changes.len() as u64, "change")),
    );
}

/// Adds a counter goal for each pair of roster indices, winner first, and removes any opposite goal.
pub fn add_counters(draft: &mut Draft, pairs: &[[usize; 2]]) {
    let mut edited = Edited::default();
    for &pair in pairs {
        let [winner, loser] = pair.map(|place| draft.warriors()[place].name.clone());
        edited
            .warrior(draft, pair[1])
            .beats
            .retain(|rival| *rival != winner);
        let beats = &mut edited.warrior(draft, pair[0]).beats;
        if !beats.contains(&loser) {
            beats.push(loser);
        }
    }
    edited.apply(draft);
}

pub fn remove_counter(draft: &mut Draft, winner: usize, loser: &Name) {
    let mut edited = Edited::default();
    edited
        .warrior(draft, winner)
        .beats
        .retain(|rival| rival != loser);
    edited.apply(draft);
}

pub fn tell_done(notices: &mut Notices, what_happened: &str) {
    notices.tell(format!(
        "{what_happened}. {} takes it back, and {} saves.",
        UNDO.keys(),
        SAVE.keys()
    ));
}

/// Edited copies of warriors, by roster index.
#[derive(Default)]
struct Edited(BTreeMap<usize, Warrior>);

impl Edited {
    fn warrior(&mut self, draft: &Draft, place: usize) -> &mut Warrior {
        self.0
            .entry(place)
            .or_insert_with(|| draft.warriors()[place].clone())
    }

    fn apply(self, draft: &mut Draft) {
        let edit = |(place, warrior): (usize, Warrior)| Edit::Change(draft.ids()[place], warrior);
        let edits: Vec<Edit> = self.0.into_iter().map(edit).collect();
        draft
            .apply(edits)
            .expect("only an edit that adds warriors can be refused");
    }
}
