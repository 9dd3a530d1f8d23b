//! Properties of all the readers.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tiltyard_combat::Warrior;
use tiltyard_combat::strategies::{name, seeded, stats};
use tiltyard_files::tree::Tree;
use tiltyard_files::*;

use crate::project::Project;
use crate::siege::SiegeFile;
use crate::tests::reading;
use crate::{Draft, Edit, Mapping, OwnFields};

const SAMPLES: [&str; 13] = [
    "(defaults: (hp: 2), arms: {\"x\": (dmg: 1)}, foes: {\"a\": (extends: \"b\", arm: \"x\"), \"b\": (base: \"../é/a.ron\", atk: 1, overrides: (hp: 3)), \"c\": (parent: [\"c\"], atk: 2)})",
    "# é\nfoes:\n- &a\n  name: 'A''é'\n  hp: 9\n  group:\n  atk: [1, 2] # c\n- {name: \"B\", <<: *a}\n- <<: [*a]\n  name: |\n    C\n",
    "%YAML 1.1\n--- !x &1\nA:\n  hp: &h 1\n  atk: *h\n  target:\n  - 1\n  - 2\n---\n? B\n: {hp: 2, atk: 1}\n",
    "[gd_resource]\n[sub_resource type=\"R\" id=\"a\"]\nhp = 9 ; c\n\n[resource]\nname = &\"é\"\natk = Array[int]([1, 2])\nstats = SubResource(\"a\")\n",
    "#![enable(implicit_some)]\n[ // é\n W(name: \"A\\\"\", hp: 1_0, def: \"2\", atk: 3.0, color: Some(\"#fff\"), target: (1, 2), locked: [\"hp\"], x: {1: 'c'}), /* z */\n]",
    "(attack_power: 25, monsters: [(name: \"Slime\", health: 30, count: 5), (health: 200)])",
    "3 25\n30 30 200\n",
    "Title\nName;Max HP;Armor;Attack;Target\n\"A;\"\"é\";1.000;0/2;3,0;1 to 2\nA;;1;1\n",
    "(v: 1, foes: {Id(\"a\"): Foe((id: 1, stats: (max_hp: 9u8, hp: 9, dmg: 2..=5), group: Some(X), g: b'x')), r#b: None})",
    "{\"foes\": [null, {\"id\": 1, \"name\": \"\\u00e9\", \"hp\": \"9 (é)\", \"atk\": [1, 2],}], // é\n \"n\": 1e3}",
    "v = 1\n[[a.foes]]\nname = 'é'\nhp = 0x9 # c\ns.atk = 1\n[a.foes.x]\nd = 1979-05-27\n[[a.foes]]\nname = \"\"\"B\"\"\"\nhp = 1\ns = { atk = 2 }\n",
    "id,hp,atk,group\nint,int,é,x\n1,9 (é),2d6+1,G\n2,3,1-2,\nTotal,12,9\n",
    "(format: 1, roster: \"a\", fields: (health: \"hp * 2\", parts: (def: 1)), goals: (band: 5), warriors: {\"A\": (group: \"G\", beats: [\"B\"])})",
];
const PIECES: [&str; 35] = [
    "*a", "&a ", "- ", "  ", "? ", "(", ")", "[", "]", "{", "\"", "'", ",", ":", ";", "\\", "//",
    "/*", "*/", "\r", "\n", "r#", "Some(", "None", "é", "\u{2028}", "..", "1e999", "-", "#![", "=",
    "}", "\"\"", "[[", "\u{a0}",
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

/// Reads the bytes as a roster and, if they are one, tries every kind of edit on it.
fn refusal_of_roster(file: RawFile) -> Option<Report> {
    let roster = match reading(vec![file], Mapping::default()).into_result() {
        Ok(roster) => roster,
        Err(report) => return Some(report),
    };
    for converted in [
        roster.to_ron(OwnFields::Carried),
        roster
            .to_csv(OwnFields::LeftOut, table::Delimiter::Comma)
            .unwrap(),
    ] {
        assert!(converted.lines().count() > roster.warriors.len());
    }
    let mut draft = Draft::new(roster);
    let id = *draft.ids().first()?;
    let mut warrior = draft.get(id)?.clone();
    warrior.stats = tiltyard_combat::StatBlock::whole([7; 3]);
    warrior.group = if warrior.group.is_none() {
        tiltyard_combat::Name::new("X").ok()
    } else {
        None
    };
    let add = Edit::Add {
        warrior: warrior.clone(),
        beside: Some(id),
    };
    for edit in [Edit::Change(id, warrior), add, Edit::Delete(id)] {
        if let Err(refusal) = draft.apply([edit]) {
            assert!(refusal.cause.contains("belongs to its game engine"));
        }
        if let Ok(prepared) = draft.base().prepare(&draft.changes()) {
            assert_eq!(prepared.roster.warriors.len(), draft.warriors().len());
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn any_bytes_are_read_or_refused_with_a_cause(bytes in hostile_bytes()) {
        // A message may name the file by its own path or by the roster's, so both are the same here.
        let file = |name: &str| RawFile { path: format!("/nowhere/{name}").into(), bytes: bytes.clone() };
        let mut refusals = vec![Project::parse(&file("f")).err()];
        refusals.extend(["f", "f.ron", "f.json", "f.toml", "f.csv", "f.yaml", "f.tres"].map(|name| refusal_of_roster(file(name))));
        if let Ok(source) = Source::decode(Path::new("/nowhere/f"), &bytes) {
            prop_assert_eq!(source.bytes() == bytes, source.check_savable().is_ok());
            refusals.push(SiegeFile::parse(source).err());
        }
        for report in refusals.into_iter().flatten() {
            prop_assert!(report.to_string().starts_with("/nowhere/f"), "{}", report);
        }
    }

    #[test]
    fn the_scanner_takes_what_the_ron_crate_takes(bytes in hostile_bytes()) {
        let text = String::from_utf8_lossy(&bytes).replace('\r', "\n") + "\n";
        let is_ron = ron::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        let is_scanned = Tree::ron(&Source::from_text("f", &text)).is_ok_and(|tree| tree.root().is_some());
        // The scanner also takes `Some(a: 1)`, as one extension does, and `None` as a name like any other.
        let may_differ = is_scanned && (text.contains("Some(") || text.contains("None"));
        prop_assert!(is_scanned == is_ron || may_differ, "{}", text);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_export_imports_to_the_same_warriors(entries in prop::collection::btree_map(name(), (stats(), prop::option::of(name())), 1..6)) {
        let warriors: Vec<_> = entries.into_iter().map(|(name, (stats, group))| Warrior { group, ..Warrior::new(name, stats) }).collect();
        let read = |name: &str, bytes: Vec<u8>| reading(vec![RawFile { path: name.into(), bytes }], Mapping::default()).into_result().unwrap();
        let mut roster = read("f.ron", b"[]".to_vec());
        let mut draft = Draft::new(roster);
        draft.apply(warriors.iter().map(|warrior| Edit::Add { warrior: warrior.clone(), beside: None })).unwrap();
        roster = draft.base().prepare(&draft.changes()).unwrap().roster;
        roster = read("f.csv", table::for_spreadsheet(&roster.to_csv(OwnFields::LeftOut, table::Delimiter::Comma).unwrap()));
        prop_assert_eq!(&super::without_game_fields(&roster.warriors), &warriors);
        prop_assert_eq!(read("f.ron", roster.to_ron(OwnFields::LeftOut).into_bytes()).warriors, warriors);
    }
}
