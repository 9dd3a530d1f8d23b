//! Removes duplicate saved games, which come from copied folders or from two windows continuing the same game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::recording::Recording;
use crate::{Round, Side};

/// Returns the latest state of each game, with how many leading rounds to skip because another game shares them.
pub(super) fn distinct<'a>(
    recordings: impl IntoIterator<Item = &'a Recording>,
) -> Vec<(&'a Recording, usize)> {
    let mut distinct = Vec::new();
    let mut by_start: BTreeMap<(u64, u64), Vec<&Recording>> = BTreeMap::new();
    for recording in recordings {
        match &recording.saved_session {
            Some(saved_session) => {
                let start = (saved_session.started, recording.seed);
                by_start.entry(start).or_default().push(recording);
            }
            None => distinct.push((recording, 0)),
        }
    }
    for mut states in by_start.into_values() {
        states.sort_by_key(|state| Reverse((rounds(state).len(), move_count(state))));
        for (place, &state) in states.iter().enumerate() {
            let further = &states[..place];
            if !further.iter().any(|other| other.continues(state)) {
                let shared = further.iter().map(|other| shared_rounds(other, state));
                distinct.push((state, shared.max().unwrap_or(0)));
            }
        }
    }
    distinct
}

/// The decided rounds of a saved game, whose recording holds exactly one game.
fn rounds(saved: &Recording) -> &[Round] {
    saved
        .games
        .first()
        .map_or(&[], |played| &played.game.rounds)
}

fn move_count(saved: &Recording) -> usize {
    let saved_sessions = saved.saved_session.iter();
    let counts = saved_sessions
        .flat_map(|saved_session| Side::BOTH.map(|side| saved_session.moves(side).len()));
    counts.sum()
}

fn shared_rounds(one: &Recording, other: &Recording) -> usize {
    let pairs = rounds(one).iter().zip(rounds(other));
    pairs.take_while(|(one, other)| one == other).count()
}
