//! Saves in each file's own style, and what the game would not survive.

use tiltyard_combat::{Name, Stat};

use super::*;
use crate::Field;

#[derive(Clone, Copy)]
pub(super) enum Change {
    Health(u32),
    Group(&'static str),
    Beats(&'static [&'static str]),
    Rename(&'static str),
    Copy(&'static str),
    Remove,
    Number(&'static str, f64),
}
use Change::*;

/// The text and the risks, after a change to the first warrior.
#[track_caller]
pub(super) fn after(name: &str, text: &str, change: Change) -> (String, String) {
    let roster = open(name, text);
    let mut changes = roster.changes();
    let mut first = roster.warriors[0].clone();
    match change {
        Health(health) => first.stats = first.stats.with(Stat::Health, health),
        Group(group) => first.group = Name::new(group).ok(),
        Beats(names) => first.beats = names.iter().map(|name| Name::new(name).unwrap()).collect(),
        Rename(name) => first.name = Name::new(name).unwrap(),
        Copy(name) => {
            let name = Name::new(name).unwrap();
            changes.add(
                &roster,
                Warrior {
                    name,
                    ..first.clone()
                },
                0,
            );
        }
        Number(path, value) => first
            .fields
            .set_number(&roster.own_number(0, path).unwrap().key, value),
        Remove => {}
    }
    changes.kept[0] = if matches!(change, Remove) {
        None
    } else {
        Some(first)
    };
    match roster.prepare(&changes) {
        Ok(prepared) => (
            text_of(&prepared.roster).to_owned(),
            prepared.risks.to_string(),
        ),
        Err(report) => panic!("{report}\nin\n{text}"),
    }
}

/// In `pattern`, `«old→new»` marks what the change must do, and the rest must stay.
#[track_caller]
pub(super) fn check(name: &str, change: Change, pattern: &str) {
    let mut before = String::new();
    let mut expected = String::new();
    for (index, piece) in pattern.split(['«', '»']).enumerate() {
        let (old, new) = if index % 2 == 1 {
            piece.split_once('→').unwrap()
        } else {
            (piece, piece)
        };
        before += old;
        expected += new;
    }
    assert_eq!(after(name, &before, change), (expected, String::new()));
}

#[test]
fn a_number_keeps_its_style_and_an_equal_current_health_follows_the_maximum() {
    check(
        "r.ron",
        Health(1200),
        "[(name: \"A\", hp: Some(Health(«1_000→1_200».0_f32)), atk: 1)]",
    );
    check(
        "r.ron",
        Health(255),
        "[(name: \"A\", hp: «0x10→0xff»u8, atk: 1)]",
    );
    check(
        "r.ron",
        Health(20),
        "[(name: \"A\", hp: «9→20», max_hp: «9→20», atk: 1)]",
    );
    check(
        "r.json",
        Health(20),
        r#"[{"name": "A", "health": {"current": 3, "max": "«9→20»"}, "atk": 1}]"#,
    );
    check(
        "t.csv",
        Health(2500),
        "name;hp;atk\r\nA; \"«1.200→2.500»\" ;1\r\n",
    );
    check(
        "t.csv",
        Health(20),
        "name;max hp;hp;atk\nA;«9→20»,0;«9→20» (hurt);1",
    );
}

#[test]
fn a_group_is_set_and_cleared_as_the_file_would_write_it() {
    let other = "(name: \"B\", hp: 1, atk: 1, group: Some(Wild))";
    check(
        "r.ron",
        Group("Elite"),
        "[(name: \"A\", hp: 1, atk: 1, x: 1, group: «None→Some(\"Elite\")»)]",
    );
    check(
        "r.ron",
        Group("Wild"),
        &format!("[(name: \"A\", hp: 1, atk: 1, group: «None→Some(Wild)»), {other}]"),
    );
    check(
        "r.ron",
        Group("Wild"),
        &format!("[(name: \"A\", hp: 1, atk: 1, x: 1«→, group: Some(Wild)»), {other}]"),
    );
    check(
        "r.ron",
        Group(""),
        "[(name: \"A\", hp: 1, atk: 1, x: 1, group: «Some(\"G\")→None»)]",
    );
    check(
        "r.ron",
        Group(""),
        "[(name: \"A\", hp: 1, atk: 1, x: 1, group: \"«G→»\")]",
    );
    check(
        "r.ron",
        Group("G"),
        "[(name: \"A\", hp: 1, atk: 1«→, group: Some(\"G\")»)]",
    );
    check(
        "r.ron",
        Group("G"),
        "#![enable(implicit_some)]\n[(name: \"A\", hp: 1, atk: 1«→, group: \"G\"»)]",
    );
    check(
        "r.json",
        Group("3"),
        r#"[{"name":"A","hp":1,"atk":1,"group":«2→3»}]"#,
    );
    check(
        "r.json",
        Group(""),
        "[{\n  \"name\": \"A\", \"hp\": 1,\n  \"atk\": 1«,\n  \"group\": \"G\"→»\n}]",
    );
    check(
        "r.toml",
        Group("G"),
        "[A]\n  hp = 1\n  atk = 1 # weak\n«→  group = \"G\"\n»\n[B]\n  hp = 1\n  atk = 1\n",
    );
    check(
        "t.csv",
        Group("a,b"),
        "name,hp,atk«→,group»\nA,1,1«→,\"a,b\"»\nBig,,«→,»\nB,1,1«→,»\n",
    );
    check("t.csv", Group("2"), "name,hp,atk,group,x\nA,1,1,«→2»,y\n");
}

#[test]
fn a_list_of_rivals_changes_only_where_it_must() {
    let ron = |beats: &str| {
        format!(
            "[Unit(name: A, hp: 1, atk: 1, x: 1, beats: {beats}), Unit(name: B, hp: 1, atk: 1, beats: [C]), Unit(name: C, hp: 1, atk: 1)]"
        )
    };
    check("r.ron", Beats(&["B", "C"]), &ron("[ B /* slow */, «A→C» ]"));
    check("r.ron", Beats(&["B", "C"]), &ron("[B«→, C»]"));
    check("r.ron", Beats(&["C"]), &ron("Some([«B, →»C])"));
    check("r.ron", Beats(&["B"]), &ron("[«→B»]"));
    check("r.ron", Beats(&["B"]), &ron("«None→Some([B])»"));
    check(
        "r.json",
        Beats(&["B", "C"]),
        r#"[{"name": "A", "hp": 1, "atk": 1, "beats": ["B"«→, "C"»]}]"#,
    );
    check(
        "r.toml",
        Beats(&["B", "C"]),
        "[[unit]]\nname = 'A'\nhp = 1\natk = 1\nbeats = ['B'«→, 'C'»]\n",
    );
    check(
        "r.csv",
        Beats(&["B", "C"]),
        "name,hp,atk,beats\nA,1,1,«B→B; C»\n",
    );
    check(
        "r.csv",
        Beats(&["B, the Bold"]),
        "name,hp,atk,beats\nA,1,1,«→\"B, the Bold;\"»\n",
    );
}

#[test]
fn what_a_games_file_has_no_field_for_goes_into_the_project() {
    for (name, text) in [
        ("r.ron", "[(name: \"A\", hp: 1, atk: 1, speed: 2)]"),
        ("r.ron", "(units: [(name: \"A\", hp: 1, atk: 1)])"),
        ("r.ron", "[(name: \"A\", hp: 1, atk: 1, group: (1, 2))]"),
        ("t.csv", "name,hp,atk,cost\nA,1,1,5\n"),
    ] {
        let roster = open(name, text);
        let mut changes = roster.changes();
        changes.kept[0].as_mut().unwrap().group = Name::new("Elite").ok();
        let saved = roster.prepare(&changes).unwrap().roster;
        assert_eq!(text_of(&saved), text);
        assert!(
            saved
                .inputs
                .own_project()
                .unwrap()
                .sets(&saved.warriors[0].name, Field::Group)
        );
    }
}

#[test]
fn a_new_warrior_is_its_neighbours_text_with_a_fresh_key_and_id() {
    let copy = Copy("Cave Bat");
    check(
        "r.ron",
        copy,
        "[\n  U(id: 4, name: \"A\", hp: Some(1), atk: (1, 3), glyph: ')'), // a\n  Axe(id: 7),\n«→  U(id: 8, name: \"Cave Bat\", hp: Some(1), atk: (1, 3), glyph: ')'),\n»]",
    );
    check(
        "r.ron",
        copy,
        r#"{"mob_imp": (id: "IMP", name: "Imp", hp: 1, atk: 1)«→, "mob_cave_bat": (id: "CAVE_BAT", name: "Cave Bat", hp: 1, atk: 1)»}"#,
    );
    check(
        "r.json",
        copy,
        r#"{"7":{"uid":"m009","name":"A","hp":1,"atk":1},"8":null«→,"9":{"uid":"m010","name":"Cave Bat","hp":1,"atk":1}»}"#,
    );
    check(
        "r.toml",
        copy,
        "[foes.imp]\nhp = 1\n[foes.imp.stats]\natk = 1\n«→\n[foes.\"Cave Bat\"]\nhp = 1\n[foes.\"Cave Bat\".stats]\natk = 1\n»\n[loot]\naxe = 1\n",
    );
    check(
        "r.toml",
        copy,
        "[[foe]]\nname = 'A'\nhp = 1\natk = 1«→\n\n[[foe]]\nname = 'Cave Bat'\nhp = 1\natk = 1»",
    );
    check(
        "t.csv",
        copy,
        "id,name,hp,atk,x\r\n1,A,5,1,y\r\n2,B,5,1,z\r\n«→3,Cave Bat,5,1,y\r\n»,Total,10,2,\r\n",
    );
    check(
        "r.json",
        copy,
        r#"[{"id": 1, "hp": 1, "atk": 1}«→, {"id": 2, "hp": 1, "atk": 1}»]"#,
    );
}

#[test]
fn a_removal_leaves_a_file_that_its_format_allows() {
    check(
        "r.json",
        Remove,
        "{\"foes\": [\n  {\"name\": \"Axe\"}«,\n  {\"name\": \"A\", \"hp\": 1, \"atk\": 1}→»\n]}",
    );
    check(
        "r.json",
        Remove,
        "[\nnull,\n«{\"id\":1,\"name\":\"A\",\"hp\":1,\"atk\":1}→null»,\n{\"id\":2,\"name\":\"B\",\"hp\":1,\"atk\":1}\n]",
    );
    check(
        "r.toml",
        Remove,
        "rev = 1\n«\n[[foe]]\nname = 'A'\n# why\nhp = 1\natk = 1\n→foe = []\n»\n[loot]\n",
    );
    check("r.toml", Remove, "«[foes.A]\nhp = 1\natk = 1\n→[foes]\n»");
    check(
        "t.csv",
        Remove,
        "name,hp,atk,x\n«A,1,1,\"a\nb\"\n→»B,1,1,\n",
    );
}

#[test]
fn a_rename_reaches_wherever_the_name_is() {
    check("r.ron", Rename("B"), "{Id(\"«A→B»\"): (hp: 1, atk: 1)}");
    check(
        "r.toml",
        Rename("B c"),
        "[foes.«A→\"B c\"»]\nhp = 1\n[other]\n[foes.«A→\"B c\"».stats]\natk = 1\n",
    );
    check("t.csv", Rename("=1+1"), "name,hp,atk\n«A→'=1+1»,1,1\n");
}

#[test]
fn one_of_the_games_own_numbers_is_set_in_its_own_style() {
    let other = "(name: \"B\", hp: 1, atk: 1, cost: Some(5u8))";
    check(
        "r.ron",
        Number("speed", 3.0),
        "[(name: \"A\", stats: (hp: 1, atk: 1, speed: «1.5→3.0»))]",
    );
    check(
        "r.ron",
        Number("cost", 7.0),
        &format!("[(name: \"A\", hp: 1, atk: 1, cost: «None→Some(7u8)»), {other}]"),
    );
    check(
        "t.csv",
        Number("Move Speed", 0.125),
        "name;hp;atk;Move Speed\nA;1;1;«1,5→0,125»\n",
    );
    check(
        "t.csv",
        Number("cost", 7.0),
        "name,hp,atk,cost\nA,1,1«→,7»\nB,1,1,5\n",
    );
}

#[test]
fn what_the_games_code_must_change_for_is_a_risk() {
    for (text, change, phrase) in [
        (
            "[(name: \"A\", hp: 9u8, atk: 1)]",
            Health(300),
            "does not fit the `u8`",
        ),
        (
            "[(name: \"A\", hp: 9, atk: 1, group: Wild)]",
            Group("Tame"),
            "`Tame` is an enum name",
        ),
        (
            "[(name: \"A\", hp: 9, atk: 1, group: Wild, x: 1)]",
            Group(""),
            "may need one",
        ),
        (
            "[(kind: Imp, hp: 9, atk: 1)]",
            Copy("Imp 2"),
            "`Imp2` is an enum name",
        ),
        (
            "{Imp: (name: \"Imp\", hp: 9, atk: 1)}",
            Copy("Big imp"),
            "`BigImp` is an enum name",
        ),
        (
            "(imp: (hp: 9, atk: 1), orc: (hp: 9, atk: 1))",
            Remove,
            "their number is fixed",
        ),
        (
            "(name: \"A\", hp: 9, atk: 1, x: 1)",
            Copy("B"),
            "would become a list",
        ),
        (
            "[(name: \"A\", hp: 9, atk: 1, cost: 5)]",
            Number("cost", 2.5),
            "only whole numbers",
        ),
    ] {
        let (_, risks) = after("r.ron", text, change);
        assert!(risks.contains(phrase), "{text}: {risks}");
    }
}

#[test]
fn a_stat_that_the_file_fixes_does_not_move_in_a_draft() {
    let mut draft = Draft::new(open("t.csv", "name,hp,atk\nA,9,2d6\n"));
    let id = draft.ids()[0];
    let strong = |name| {
        Warrior::new(
            Name::new(name).unwrap(),
            tiltyard_combat::StatBlock::whole([50; 3]),
        )
    };
    draft
        .apply([
            Edit::Change(id, strong("A")),
            Edit::Add {
                warrior: strong("B"),
                beside: Some(id),
            },
        ])
        .unwrap();
    assert_eq!(text_of(&saved(&draft)), "name,hp,atk\nA,50,50\nB,50,50\n");
    assert!(
        draft
            .warriors()
            .iter()
            .all(|warrior| warrior.stats.defense() == 0)
    );
}

#[test]
fn a_copy_counts_on_in_a_column_of_serial_numbers() {
    check(
        "t.csv",
        Copy("C"),
        "#,name,hp,atk\n#001,A,1,1\n#002,B,1,1\n«→#003,C,1,1\n»",
    );
}

#[test]
fn a_new_warrior_cannot_take_the_key_of_an_item() {
    let roster = open(
        "r.json",
        r#"{"imp": {"hp": 9, "damage": 3}, "tonic": {"heals": 3}}"#,
    );
    let mut changes = roster.changes();
    let tonic = Warrior {
        name: Name::new("tonic").unwrap(),
        ..roster.warriors[0].clone()
    };
    changes.add(&roster, tonic, 0);
    assert!(
        roster
            .prepare(&changes)
            .err()
            .unwrap()
            .to_string()
            .contains("already has the key `tonic`")
    );
}
