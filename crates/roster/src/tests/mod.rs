mod answers;
mod any_bytes;
mod asking;
mod belongings;
mod copies;
mod editing;
mod engines;
mod finding;
mod folders;
mod inheriting;
mod keyed_items;
mod layouts;
mod other_lists;
mod placeholders;
mod refusing;
mod saving;
mod saving_later;
mod serde_games;
mod serde_types;
mod undoing;

use std::path::Path;

use tiltyard_files::{RawFile, Source};

use super::*;

/// Reads files that are on no disk, under no project.
pub(crate) fn reading(files: Vec<RawFile>, mapping: Mapping) -> Reading {
    let origin = Origin::Disk(Path::new("/nowhere").join(&files[0].path));
    let request = Request {
        mapping,
        ..origin.clone().into()
    };
    Reading::of(Inputs::new(request, origin, files, None))
}

fn raw(name: &str, text: &str) -> RawFile {
    RawFile::from(&Source::from_text(name, text))
}

#[track_caller]
fn open(name: &str, text: &str) -> Roster {
    open_with(name, text, &[])
}

fn mapping(fields: &[(crate::Field, &str)]) -> Mapping {
    let fields = fields
        .iter()
        .map(|&(field, source)| (field, source.to_owned()));
    Mapping {
        fields: fields.collect(),
        ..Mapping::default()
    }
}

#[track_caller]
fn open_with(name: &str, text: &str, fields: &[(crate::Field, &str)]) -> Roster {
    match reading(vec![raw(name, text)], mapping(fields)).into_result() {
        Ok(roster) => roster,
        Err(report) => panic!("{report}\nin\n{text}"),
    }
}

/// `Imp 9/2/4; Orc 30/5/8`.
fn summary(roster: &Roster) -> String {
    let warriors: Vec<_> = roster
        .warriors
        .iter()
        .map(|warrior| format!("{} {}", warrior.name, warrior.stat_line()))
        .collect();
    warriors.join("; ")
}

/// For comparing across files, or with copies that are yet to get their own ids.
pub(crate) fn without_game_fields(warriors: &[Warrior]) -> Vec<Warrior> {
    let bare = |warrior: &Warrior| Warrior {
        fields: Default::default(),
        ..warrior.clone()
    };
    warriors.iter().map(bare).collect()
}

fn text_of(roster: &Roster) -> &str {
    &roster.files[0].tree.source.text
}

#[track_caller]
fn saved(draft: &Draft) -> Roster {
    match draft.base().prepare(&draft.changes()) {
        Ok(prepared) => prepared.roster,
        Err(report) => panic!("{report}\nin\n{}", text_of(draft.base())),
    }
}
