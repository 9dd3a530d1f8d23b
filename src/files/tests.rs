//! Properties of all the readers.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::roster::{Origin, Roster};
use super::siege::SiegeFile;
use super::table::{self, ImportOptions, Table};
use super::*;
use crate::combat::Warrior;
use crate::strategies::{name, seeded, stats};

const SAMPLES: [&str; 4] = [
    "#![enable(implicit_some)]\n[ // é\n W(name: \"A\\\"\", hp: 1_0, def: \"2\", atk: 3.0, color: Some(\"#fff\"), target: (1, 2), locked: [\"hp\"], x: {1: 'c'}), /* z */\n]",
    "(attack_power: 25, monsters: [(name: \"Slime\", health: 30, count: 5), (health: 200)])",
    "3 25\n30 30 200\n",
    "Title\nName;Max HP;Armor;Attack;Target\n\"A;\"\"é\";1.000;0/2;3,0;1 to 2\nA;;1;1\n",
];
const PIECES: [&str; 26] = [
    "(", ")", "[", "]", "{", "\"", "'", ",", ":", ";", "\\", "//", "/*", "*/", "\r", "\n", "r#",
    "Some(", "None", "é", "\u{2028}", "..", "1e999", "-", "#![", "\u{a0}",
];

/// Arbitrary bytes seldom get past the first character, so most cases are damaged samples.
fn hostile_bytes() -> impl Strategy<Value = Vec<u8>> {
    let damage = (any::<Index>(), 0..6_usize, select(&PIECES[..]));
    let damaged = (select(&SAMPLES[..]), vec(damage, 0..4)).prop_map(|(sample, damage)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, cut, piece) in damage {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + cut), piece.chars());
        }
        String::from_iter(text).into_bytes()
    });
    prop_oneof![6 => damaged, 2 => vec(select(&PIECES[..]), 0..12).prop_map(|pieces| pieces.concat().into_bytes()), 1 => vec(any::<u8>(), 0..60)]
}

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn any_bytes_are_read_or_refused_with_a_cause(bytes in hostile_bytes()) {
        let Ok(source) = Source::decode(Path::new("f"), &bytes) else { return Ok(()) };
        prop_assert_eq!(source.bytes(), bytes);
        let options = ImportOptions::default();
        let refusals = [
            Roster::parse(vec![source.clone()], Origin::BuiltIn).err(),
            Table::new(&source, &options).map_or_else(|error| Some(error.into()), |table| table.import(&options).errors.into_result().err()),
            SiegeFile::parse(source.clone()).err(),
        ];
        for report in refusals.into_iter().flatten() {
            prop_assert!(report.to_string().starts_with("f:"), "{}", report);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_export_imports_to_the_same_warriors(entries in prop::collection::btree_map(name(), (stats(), prop::option::of(name())), 1..6)) {
        let warriors: Vec<_> = entries.into_iter().map(|(name, (stats, group))| Warrior { group, ..Warrior::new(name, stats) }).collect();
        let source = Source::decode(Path::new("f"), &table::for_spreadsheet(&table::export(&warriors))).unwrap();
        let options = ImportOptions::default();
        prop_assert_eq!(Table::new(&source, &options).unwrap().import(&options).warriors, warriors);
    }
}

#[test]
fn a_write_never_replaces_a_file_that_changed_since_it_was_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("roster.ron");
    std::fs::write(&path, "read").unwrap();
    let staged = Staged::new(&path, b"mine", Expect::Bytes(b"read".to_vec())).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"read");
    std::fs::write(&path, "theirs").unwrap();
    assert!(
        staged
            .commit()
            .unwrap_err()
            .cause
            .contains("changed on disk")
    );
    assert_eq!(std::fs::read(&path).unwrap(), b"theirs");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
