//! Edits in place, undo, and merges with the disk.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tiltyard_combat::strategies::{name, seeded, stats};
use tiltyard_combat::{Band, Color, Name, Stat, StatBlock};
use tiltyard_files::CodePage;
use tiltyard_files::encoding::Encoding;
use tiltyard_files::tree::Format;
use tiltyard_files::tree::lexical::comments;

use super::*;
use crate::Field;

/// A comment that starts with a warrior's name and a colon is on that warrior.
const LAYOUTS: [&str; 7] = [
    "// top é\n[\n    // above\n    (name: \"A\", health: 1, defense: 2, offense: 3), // A: beside\n\n    /* between */\n    (name: \"B\", hp: \"4\", armor: 5.0, atk: 6, group: \"G\", color: \"#fff\") // B: last\n    // below\n]\n// end",
    "[(name:\"A\",health:1,defense:2,offense:3)/* gap */,(color:\"#fff\",/* B: in */name:\"B\",health:1,defense:2,offense:3,group:\"G\",target:(1,2))]",
    "#![enable(implicit_some)]\n[\n\tWarrior(\n\t\tname: \"A\", // A: one\n\t\ttarget: (1, /* A: two */ 2), // A: three\n\t\thealth: 1,\n\t\tdefense: 2,\n\t\tsprite: (\"a//b\", [1]),\n\t\toffense: 3,\n\t\tlocked: [\n\t\t\t\"hp\", // A: four\n\t\t],\n\t\tgroup: Some(\"G\")\n\t),\n]\n",
    "// one warrior\n(name: \"A\", health: 1, defense: 2, offense: 3, color: None /* A: x */, group: \"G\",) // after",
    "[ // nobody yet\n]",
    "[]",
    "[ (name: \"A\", health: 1, defense: 2, offense: 3) // mid\n, (name: \"B\", health: 1, defense: 2, offense: 3\n  , group: \"G\" // B: y\n  , color: \"#fff\"\n  ) // B: low\n]",
];

fn read(text: &str) -> Roster {
    open("r.ron", text)
}

fn saved_text(draft: &Draft) -> String {
    text_of(&saved(draft)).to_owned()
}

fn warrior() -> impl Strategy<Value = Warrior> {
    (
        name(),
        stats(),
        any::<Option<[u8; 3]>>(),
        prop::option::of(name()),
        prop::option::of(0..50_u8),
        vec(select(&Stat::ALL[..]), 0..2),
        vec(name(), 0..3),
    )
        .prop_map(|(name, stats, color, group, low, locked, beats)| Warrior {
            beats,
            color: color.map(Color),
            group,
            target: low.and_then(|low| Band::new(low.into(), 62.5)),
            locked: locked.into_iter().collect(),
            ..Warrior::new(name, stats)
        })
}

#[derive(Clone, Debug)]
enum Move {
    Change(Index, Vec<Field>, Warrior),
    Add(Warrior),
    Delete(Index),
    Undo,
    Redo,
    Save,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let change = (
        any::<Index>(),
        vec(select(&Field::ALL[..]), 1..7),
        warrior(),
    )
        .prop_map(|(who, fields, values)| Move::Change(who, fields, values));
    let one = prop_oneof![5 => change, 2 => warrior().prop_map(Move::Add), 1 => any::<Index>().prop_map(Move::Delete), 3 => select(vec![Move::Undo, Move::Redo, Move::Save])];
    vec(one, 1..9)
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn any_run_of_edits_reads_back_and_keeps_the_comments(
        layout in select(&LAYOUTS[..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in select(vec![Encoding::Utf8, Encoding::Utf8WithBom, Encoding::Utf16Big, Encoding::Legacy(CodePage::WESTERN)]),
        moves in moves(),
    ) {
        let source = Source::decode(Path::new("r.ron"), &encoding.encode(&layout.replace('\n', line_end))).unwrap();
        let mut draft = Draft::new(reading(vec![RawFile::from(&source)], Mapping::default()).into_result().unwrap());
        let originals: Vec<_> = draft.ids().iter().copied().zip(["A:", "B:"]).collect();
        let mut deleted = Vec::new();
let mut saved_at = vec![(draft.snapshot().mark, source.text.clone())];
        for step in moves.into_iter().chain([Move::Save]) {
            match step {
                Move::Change(who, fields, values) if !draft.ids().is_empty() => {
                    let id = *who.get(draft.ids());
                    let mut changed = draft.get(id).unwrap().clone();
                    for field in &fields {
                        field.copy(&values, &mut changed);
                    }
                    draft.apply([Edit::Change(id, changed)]).unwrap();
                }
                Move::Delete(who) if !draft.ids().is_empty() => drop(draft.apply([Edit::Delete(*who.get(draft.ids()))]).unwrap()),
                Move::Add(warrior) => drop(draft.apply([Edit::Add { warrior, beside: None }]).unwrap()),
                Move::Undo => drop(draft.undo()),
                Move::Redo => drop(draft.redo()),
                Move::Save => {
                    let reread = Reading::of(saved(&draft).inputs).into_result().unwrap();
                    prop_assert_eq!(&reread.warriors, &**draft.warriors());
                    deleted.extend(originals.iter().filter(|(id, _)| draft.get(*id).is_none()).map(|(_, mark)| *mark));
                    let mark = draft.snapshot().mark;
                    if let Some((_, text)) = saved_at.iter().find(|(earlier, _)| *earlier == mark) {
                        prop_assert_eq!(text_of(&reread), text);
                    }
                    saved_at.push((mark, text_of(&reread).to_owned()));
                    draft.mark_saved(reread, &draft.snapshot());
                }
                _ => {}
            }
        }
        let saved = &draft.base().files[0].tree.source;
        for comment in comments(&source.text, Format::Ron).filter(|comment| !deleted.iter().any(|mark| comment.contains(mark))) {
            prop_assert!(comments(&saved.text, Format::Ron).any(|kept| kept == comment), "{} is not in\n{}", comment, saved.text);
        }
        prop_assert_eq!(&saved.encoding, &source.encoding);
        prop_assert!(!saved.text.replace(source.line_end(), "").contains(['\r', '\n']));
    }
}

fn set(draft: &mut Draft, place: usize, stat: Stat, value: u32) {
    let old = &draft.warriors()[place];
    draft.adjust(
        draft.ids()[place],
        Warrior {
            stats: old.stats.with(stat, value),
            ..old.clone()
        },
    );
}

#[test]
fn a_new_warrior_follows_the_files_own_style() {
    let mut draft = Draft::new(read(
        "[\r\n\tUnit(\r\n\t\tName: \"A\",\r\n\t\thp: 1,\r\n\t\tatk: 3,\r\n\t\tdef: 2,\r\n\t), // first\r\n]\r\n",
    ));
    draft
        .apply([Edit::Add {
            warrior: Warrior::new(Name::new("A").unwrap(), StatBlock::whole([7, 8, 9])),
            beside: None,
        }])
        .unwrap();
    assert!(saved_text(&draft).ends_with(
        "\t), // first\r\n\tUnit(\r\n\t\tName: \"A 2\",\r\n\t\thp: 7,\r\n\t\tatk: 9,\r\n\t\tdef: 8,\r\n\t),\r\n]\r\n"
    ));
}

#[test]
fn a_drag_is_one_step_to_undo() {
    let mut draft = Draft::new(read(LAYOUTS[0]));
    for health in 10..20 {
        set(&mut draft, 0, Stat::Health, health);
    }
    draft.end_gesture();
    set(&mut draft, 0, Stat::Health, 50);
    draft.undo();
    assert_eq!(draft.warriors()[0].stats.health(), 19);
    draft.undo();
    assert!(!draft.is_unsaved() && !draft.can_undo());
}

#[test]
fn edits_to_different_values_merge_even_across_a_rename() {
    let mut draft = Draft::new(read(LAYOUTS[0]));
    set(&mut draft, 0, Stat::Health, 77);
    set(&mut draft, 1, Stat::Health, 88);
    let on_disk = LAYOUTS[0]
        .replace("offense: 3", "offense: 33")
        .replace("\"B\"", "\"Bea\"");
    assert_eq!(draft.conflicts(&read(&on_disk)), []);
    draft.rebase(read(&on_disk), &[]);
    assert_eq!(
        saved_text(&draft),
        on_disk
            .replace("health: 1", "health: 77")
            .replace("\"4\"", "\"88\"")
    );
    draft.undo();
    draft.undo();
    assert_eq!(saved_text(&draft), on_disk);
}

#[test]
fn each_real_conflict_goes_the_way_the_user_chooses() {
    for (keep_mine, expected) in [([true, false], vec![77]), ([false, true], vec![55, 88])] {
        let mut draft = Draft::new(read(LAYOUTS[0]));
        set(&mut draft, 0, Stat::Health, 77);
        set(&mut draft, 1, Stat::Health, 88);
        let theirs = read("[(name: \"A\", health: 55, defense: 2, offense: 3)]");
        let conflicts: Vec<_> = draft
            .conflicts(&theirs)
            .into_iter()
            .map(|conflict| [conflict.subject, conflict.mine, conflict.theirs])
            .collect();
        assert_eq!(
            conflicts,
            [["A, health", "77", "55"], ["B", "health 88", "deleted"]]
        );
        draft.rebase(theirs, &keep_mine);
        assert_eq!(
            read(&saved_text(&draft))
                .warriors
                .iter()
                .map(|warrior| warrior.stats.health())
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn several_files_saved_as_one_keep_their_comments() {
    let folder = tempfile::tempdir().unwrap();
    let texts = [
        LAYOUTS[0].to_owned(),
        LAYOUTS[2].replace("\"A\"", "\"C\""),
        LAYOUTS[3].replace("\"A\"", "\"D\""),
        "// soon".to_owned(),
    ];
    let roster = reading(
        texts.iter().map(|text| raw("r.ron", text)).collect(),
        Mapping::default(),
    )
    .into_result()
    .unwrap();
    let copy = roster
        .save_copy(&roster.changes(), &folder.path().join("all.ron"))
        .unwrap();
    assert_eq!(copy.warriors, roster.warriors);
    assert!(
        texts
            .iter()
            .flat_map(|text| comments(text, Format::Ron))
            .eq(comments(text_of(&copy), Format::Ron))
    );
}

const TWINS: &str = "[(name: \"A\", hp: 5, atk: 1), (name: \"B\", hp: 5, atk: 1)]";

#[test]
fn an_edit_follows_a_rename_only_where_there_is_no_doubt() {
    let edited = || {
        let mut draft = Draft::new(read(TWINS));
        let mut second = draft.warriors()[1].clone();
        second.stats = second.stats.with(Stat::Health, 9);
        draft.apply([Edit::Change(draft.ids()[1], second)]).unwrap();
        draft
    };
    let mut draft = edited();
    let one_renamed = read(&TWINS.replace('B', "Y"));
    assert_eq!(draft.conflicts(&one_renamed), []);
    draft.rebase(one_renamed, &[]);
    assert_eq!(
        saved_text(&draft),
        TWINS.replace("B\", hp: 5", "Y\", hp: 9")
    );

    let mut draft = edited();
    let both_renamed = TWINS.replace('A', "X").replace('B', "Y");
    let conflicts = draft.conflicts(&read(&both_renamed));
    assert_eq!(conflicts.len(), 1);
    assert_eq!(conflicts[0].subject, "B");
    draft.rebase(read(&both_renamed), &[false]);
    assert_eq!(saved_text(&draft), both_renamed);
}

#[test]
fn undoing_a_deletion_that_the_disk_has_undone_makes_no_clone() {
    let mut draft = Draft::new(read(TWINS));
    draft.apply([Edit::Delete(draft.ids()[1])]).unwrap();
    draft.mark_saved(saved(&draft), &draft.snapshot());
    draft.rebase(read(TWINS), &[]);
    draft.undo();
    assert_eq!(saved_text(&draft), TWINS);
}

/// The text once a copy of the first warrior, named Mid, is saved.
fn with_copy_of_first(name: &str, text: &str) -> String {
    let mut draft = Draft::new(open(name, text));
    let mut warrior = draft.warriors()[0].clone();
    warrior.name = Name::new("Mid").unwrap();
    let beside = Some(draft.ids()[0]);
    draft.apply([Edit::Add { warrior, beside }]).unwrap();
    let roster = saved(&draft);
    let names = |warriors: &[Warrior]| -> Vec<Name> {
        warriors
            .iter()
            .map(|warrior| warrior.name.clone())
            .collect()
    };
    assert_eq!(names(&roster.warriors), names(draft.warriors()));
    text_of(&roster).to_owned()
}

#[test]
fn a_new_warrior_is_written_beside_its_neighbour_in_every_format() {
    for (name, head, entry, between, tail) in [
        (
            "a.ron",
            "[\n",
            "  (name: \"N\", hp: 9, atk: 4),",
            "\n",
            "\n]",
        ),
        (
            "a.json",
            "[",
            "{\"name\": \"N\", \"hp\": 9, \"atk\": 4}",
            ", ",
            "]",
        ),
        ("a.csv", "name,hp,atk\r\n", "N,9,4", "\r\n", ""),
        (
            "a.toml",
            "",
            "[[unit]]\nname = \"N\"\nhp = 9\natk = 4\n",
            "\n",
            "",
        ),
        (
            "a.toml",
            "",
            "[units.N]\nhp = 9\n[units.N.arms]\natk = 4\n",
            "",
            "",
        ),
        ("a.toml", "[units]\n", "N = { hp = 9, atk = 4 }\n", "", ""),
    ] {
        let file = |names: &[&str]| {
            let entries: Vec<String> = names.iter().map(|name| entry.replace('N', name)).collect();
            format!("{head}{}{tail}", entries.join(between))
        };
        assert_eq!(
            with_copy_of_first(name, &file(&["Imp", "Orc"])),
            file(&["Imp", "Mid", "Orc"])
        );
    }
}

#[test]
fn where_places_may_matter_a_new_warrior_goes_last() {
    let sheet = "name,hp,atk,value\nImp,9,4,=B2*C2\nOrc,30,8,=B3*C3\n";
    assert!(with_copy_of_first("a.csv", sheet).starts_with(sheet));
    let game = r#"{"units": [{"name": "Imp", "hp": 9, "atk": 4}, {"name": "Orc", "hp": 30, "atk": 8}], "waves": [[0, 1]]}"#;
    assert!(with_copy_of_first("a.json", game).contains(r#"8}, {"name": "Mid""#));
    let text = "id,name,hp,atk\n0,Imp,9,4\n1,Orc,30,8\n";
    assert_eq!(
        with_copy_of_first("a.csv", text),
        format!("{text}2,Mid,9,4\n")
    );
}

#[test]
fn a_warrior_with_no_neighbour_joins_its_group() {
    let mut draft = Draft::new(open(
        "a.csv",
        "name,hp,atk,group\nImp,9,4,Pit\nElf,30,8,Wood\n",
    ));
    let mut warrior = draft.warriors()[0].clone();
    warrior.name = Name::new("Fiend").unwrap();
    draft
        .apply([Edit::Add {
            warrior,
            beside: None,
        }])
        .unwrap();
    draft.rebase(
        open(
            "a.csv",
            "name,hp,atk,group\nAnt,1,1,\nImp,9,4,Pit\nElf,30,8,Wood\n",
        ),
        &[],
    );
    assert_eq!(
        text_of(&saved(&draft)),
        "name,hp,atk,group\nAnt,1,1,\nImp,9,4,Pit\nFiend,9,4,Pit\nElf,30,8,Wood\n"
    );
}

#[test]
fn a_copy_that_would_open_as_other_warriors_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.ron");
    let warrior =
        |(name, health)| format!("(name: \"{name}\", health: {health}, defense: 2, offense: 3),");
    let warriors = [("A", 10), ("B", 30), ("Average", 20)]
        .map(warrior)
        .concat();
    std::fs::write(&path, format!("[{warriors}]")).unwrap();
    let roster = Roster::load(&Origin::Disk(path).into()).unwrap();
    let mut changes = roster.changes();
    let revision = folder.path().join("copy.csv");
    std::fs::write(&revision, "kept").unwrap();
    let refusal = roster.save_copy(&changes, &revision).err().unwrap();
    assert!(refusal.render("").contains("nothing was written"));
    assert_eq!(std::fs::read_to_string(revision).unwrap(), "kept");

    changes.kept[2] = None;
    let path = folder.path().join("copy.tsv");
    roster.save_copy(&changes, &path).unwrap();
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .starts_with("name\thealth\t")
    );
}
