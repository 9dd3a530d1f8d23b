//! Entries that take what they leave out from a parent.

use tiltyard_combat::{FieldKey, Stat};

use super::asking::asked;
use super::*;
use crate::Field;

const FAMILY: &str = r#"[
    (name: "Imp", hp: 9, def: 2, atk: 4, speed: 1.0),
    (name: "Big Imp", extends: "Imp", hp: 20),
    (name: "Imp King", extends: "Big Imp", atk: 7),
]"#;

fn with_stat(roster: &Roster, warrior: usize, stat: Stat, value: u32) -> Prepared {
    let mut changes = roster.changes();
    let warrior = changes.kept[warrior].as_mut().unwrap();
    warrior.set_stat(stat, value.into());
    roster.prepare(&changes).unwrap()
}

#[test]
fn the_nearest_ancestor_gives_each_stat_and_game_field() {
    let roster = open("r.ron", FAMILY);
    assert_eq!(
        summary(&roster),
        "Imp 9/2/4; Big Imp 20/2/4; Imp King 20/2/7"
    );
    let speed = roster.warriors[2].fields.number(&FieldKey::parse("speed"));
    assert_eq!(speed, Some(1.0));
    assert!(
        roster
            .warnings
            .to_string()
            .contains("inherit what they leave out, by `extends`")
    );
}

#[test]
fn a_default_and_a_formula_see_inherited_values() {
    let fields = [(Field::DEFENSE, "def ?? 0"), (Field::OFFENSE, "atk * 2")];
    assert_eq!(
        summary(&open_with("r.ron", FAMILY, &fields)),
        "Imp 9/2/8; Big Imp 20/2/8; Imp King 20/2/14"
    );
}

#[test]
fn templates_are_no_warriors_wherever_they_are_kept() {
    let imp = r#"{"name": "Imp", "copy-from": "base_fiend", "atk": 4}"#;
    let marked = format!(r#"[{{"abstract": "base_fiend", "hp": 9, "atk": 1}}, {imp}]"#);
    let named = format!(r#"[{{"id": "base_fiend", "hp": 9, "atk": 1}}, {imp}]"#);
    let listed =
        format!(r#"{{"templates": {{"base_fiend": {{"hp": 9, "atk": 1}}}}, "foes": [{imp}]}}"#);
    for files in [
        &[("r.json", &*marked)][..],
        &[("r.json", &named)],
        &[("r.json", &listed)],
        &[(
            "r.yaml",
            "_fiend: &fiend\n  hp: 9\n  atk: 1\nImp:\n  <<: *fiend\n  atk: 4\n",
        )],
        &[
            ("base_fiend.json", r#"{"hp": 9, "atk": 1}"#),
            ("imp.json", imp),
        ],
    ] {
        assert_eq!(asked(files).1, "Imp 9/0/4", "{files:?}");
    }
}

#[test]
fn a_parent_with_a_name_for_players_is_a_warrior() {
    let text = r#"[(name: "Base Turret", hp: 9, atk: 4), (name: "Tower", extends: "Base Turret")]"#;
    assert_eq!(
        summary(&open("r.ron", text)),
        "Base Turret 9/0/4; Tower 9/0/4"
    );
}

#[test]
fn a_namesake_without_stats_is_no_parent() {
    let text = r#"(
        art: {"imp": (frame: 3)},
        foes: {"imp": (hp: 9, atk: 4), "big": (base: "imp", hp: 20)},
        waves: [(template: "imp", count: 5), (template: "imp", count: 9), (template: "big", count: 1)],
    )"#;
    assert_eq!(summary(&open("r.ron", text)), "imp 9/0/4; big 20/0/4");
}

#[test]
fn an_item_with_a_parent_stays_an_item_and_a_circle_ends() {
    let text = r#"[
        (name: "Imp", parent: "Orc", hp: 9),
        (name: "Orc", parent: "Imp", atk: 4),
        (name: "Big Axe", parent: "Axe", atk: 6),
    ]"#;
    assert_eq!(summary(&open("r.ron", text)), "Imp 9/0/4; Orc 9/0/4");
}

#[test]
fn a_parent_that_is_not_found_is_named_as_the_cause() {
    let text = FAMILY.replace(r#"extends: "Imp""#, r#"extends: "Ipm""#);
    let errors = reading(vec![raw("r.ron", &text)], Mapping::default()).errors;
    assert_eq!(
        errors.causes()[0],
        "`\"Ipm\"` is not one entry of this roster, so nothing is inherited"
    );
}

#[test]
fn several_parents_are_not_guessed_between() {
    let text = r#"[(name: "Imp", hp: 9, atk: 4), (name: "Mix", parent: ["Imp", "Orc"])]"#;
    let errors = reading(vec![raw("r.ron", text)], Mapping::default()).errors;
    assert!(
        errors.to_string().contains("`health` is missing"),
        "{errors}"
    );
}

#[test]
fn an_heir_too_far_from_its_health_is_an_error_and_no_item() {
    let heirs = (1..=17).map(|heir| format!(r#"(name: "m{heir}", extends: "m{}")"#, heir - 1));
    let text = format!(
        r#"[(name: "m0", hp: 9, atk: 4), {}]"#,
        heirs.collect::<Vec<_>>().join(", ")
    );
    let Reading { roster, errors } = reading(vec![raw("r.ron", &text)], Mapping::default());
    assert_eq!(roster.warriors.len(), 17);
    assert!(
        errors.to_string().contains("`health` is missing"),
        "{errors}"
    );
}

#[test]
fn an_edit_gives_the_heir_a_value_of_its_own() {
    let saved = with_stat(&open("r.ron", FAMILY), 2, Stat::Defense, 5);
    assert_eq!(
        text_of(&saved.roster),
        FAMILY.replace("atk: 7", "atk: 7, def: 5")
    );
    assert!(saved.risks.is_empty(), "{}", saved.risks);

    let files = vec![
        raw("base.ron", "(hp: 9.0, atk: 4)"),
        raw("imp.ron", r#"(name: "Imp", extends: "base.ron")"#),
    ];
    let folder = reading(files, Mapping::default()).into_result().unwrap();
    let saved = with_stat(&folder, 0, Stat::Health, 12).roster;
    assert_eq!(
        saved.files[1].tree.source.text,
        r#"(name: "Imp", extends: "base.ron", hp: 12.0)"#
    );
}

#[test]
fn a_change_that_reaches_heirs_needs_consent() {
    let anchored = "Imp: &imp\n  hp: 9\n  atk: 4\nBig Imp:\n  <<: *imp\n  hp: 20\n";
    for (name, text) in [("r.ron", FAMILY), ("r.yaml", anchored)] {
        let saved = with_stat(&open(name, text), 0, Stat::Offense, 5);
        assert_eq!(
            saved.risks.causes(),
            ["`Big Imp` inherits a changed value: offense 4 → 5"]
        );
    }
}

#[test]
fn a_parent_is_removed_only_with_its_heirs() {
    let roster = open("r.ron", FAMILY);
    let mut changes = roster.changes();
    changes.remove(1);
    let refusal = roster.prepare(&changes).err().unwrap().to_string();
    assert!(refusal.contains("`Imp King` inherits from a warrior that would be removed"));
    changes.remove(2);
    assert_eq!(
        summary(&roster.prepare(&changes).unwrap().roster),
        "Imp 9/2/4"
    );
}

#[test]
fn a_parent_keeps_the_name_that_its_heirs_know_it_by() {
    let roster = open("r.ron", FAMILY);
    let mut changes = roster.changes();
    changes.kept[0].as_mut().unwrap().name = tiltyard_combat::Name::new("Sprite").unwrap();
    let refusal = roster.prepare(&changes).err().unwrap().to_string();
    assert!(refusal.contains("`Big Imp` inherits from a warrior that would be renamed"));

    let keyed = r#"{"imp": (name: "Imp", hp: 9, atk: 4), "big": (name: "Big", extends: "imp")}"#;
    let roster = open("r.ron", keyed);
    let mut changes = roster.changes();
    changes.kept[0].as_mut().unwrap().name = tiltyard_combat::Name::new("Sprite").unwrap();
    let saved = roster.prepare(&changes).unwrap().roster;
    assert_eq!(summary(&saved), "Sprite 9/0/4; Big 9/0/4");
}

#[test]
fn a_stat_left_to_its_default_is_written_as_another_file_of_the_folder_has_it() {
    let files = vec![
        raw("imp.ron", r#"(name: "Imp", hp: 9, atk: 4)"#),
        raw("orc.ron", r#"(name: "Orc", hp: 9, atk: 4, armor: 5.0)"#),
    ];
    let folder = reading(files, mapping(&[(Field::DEFENSE, "armor ?? 0")]));
    let saved = with_stat(&folder.into_result().unwrap(), 0, Stat::Defense, 3).roster;
    assert_eq!(
        text_of(&saved),
        r#"(name: "Imp", hp: 9, atk: 4, armor: 3.0)"#
    );
}

#[test]
fn a_block_of_defaults_is_the_last_ancestor_of_all_but_the_player() {
    let defaults = "defaults: (hp: 9, armor: 2, atk: 1)";
    let foes = "imp: (atk: 4), orc: (hp: 30, armor: 5)";
    for text in [
        format!("({defaults}, foes: ({foes}), window: (width: 800))"),
        format!("(foes: ({defaults}, {foes}))"),
        format!("({defaults}, {foes})"),
    ] {
        assert_eq!(
            summary(&open("r.ron", &text)),
            "imp 9/2/4; orc 30/5/1",
            "{text}"
        );
    }
    let text = format!("({defaults}, player: (hp: 50, atk: 5), {foes})");
    assert_eq!(
        asked(&[("r.ron", &text)]).1,
        "player 50/0/5; imp 9/2/4; orc 30/5/1"
    );
}

#[test]
fn of_namesakes_the_parent_is_the_one_named_by_its_path_or_else_the_nearest() {
    let wolf_under = |path: &str, parent: &str| {
        let wolf = format!(r#"{{"name": "Wolf", "extends": "{parent}"}}"#);
        let files = vec![
            raw("cave/base.json", r#"{"hp": 300, "atk": 50}"#),
            raw("forest/base.json", r#"{"hp": 30, "atk": 5}"#),
            raw(path, &wolf),
        ];
        summary(&reading(files, Mapping::default()).roster)
    };
    assert_eq!(wolf_under("forest/wolf.json", "base"), "Wolf 30/0/5");
    assert_eq!(
        wolf_under("cave/wolf.json", "../forest/base.json"),
        "Wolf 30/0/5"
    );
    assert_eq!(wolf_under("plain/wolf.json", "cave/base"), "Wolf 300/0/50");
    assert_eq!(wolf_under("plain/wolf.json", "base"), "");
}

#[test]
fn an_heirs_overrides_win_and_are_edited_where_they_stand() {
    let text =
        r#"[(name: "Imp", hp: 9, atk: 4), (name: "Elite", extends: "Imp", overrides: (hp: 20))]"#;
    let roster = open("r.ron", text);
    assert_eq!(summary(&roster), "Imp 9/0/4; Elite 20/0/4");
    assert!(roster.warriors[1].fixed.holds(Stat::Offense));
    let saved = with_stat(&roster, 1, Stat::Health, 25).roster;
    assert_eq!(text_of(&saved), text.replace("20", "25"));
}

#[test]
fn an_heirs_own_number_is_never_silently_passed_over() {
    for (own, message) in [
        (
            "relative: (hp: 20)",
            "could be any of `hp` and `relative.hp`",
        ),
        ("helth: 20", "did you mean `health`"),
    ] {
        let text =
            format!(r#"[(name: "Imp", hp: 9, atk: 4), (name: "Elite", extends: "Imp", {own})]"#);
        let errors = reading(vec![raw("r.ron", &text)], Mapping::default()).errors;
        assert!(errors.to_string().contains(message), "{errors}");
    }
}

#[test]
fn an_heir_may_change_an_inherited_input_of_its_formula() {
    let roster = open_with("r.ron", FAMILY, &[(Field::OFFENSE, "atk * speed")]);
    let mut changes = roster.changes();
    let king = changes.kept[2].as_mut().unwrap();
    king.fields.set_number(&FieldKey::parse("speed"), 2.0);
    let saved = roster.prepare(&changes).unwrap();
    assert!(saved.risks.is_empty(), "{}", saved.risks);
    assert_eq!(saved.roster.warriors[2].stat_line(), "20/2/14");
}

#[test]
fn an_export_writes_out_what_is_inherited() {
    let table =
        open("r.ron", FAMILY).to_csv(OwnFields::Carried, tiltyard_files::table::Delimiter::Comma);
    let table = table.unwrap();
    assert_eq!(
        table.lines().skip(1).collect::<Vec<_>>(),
        [
            "Imp,9,2,4,1.0,",
            "Big Imp,20,2,4,1.0,Imp",
            "Imp King,20,2,7,1.0,Big Imp"
        ]
    );
}

#[test]
fn a_recovery_copy_with_an_edit_to_a_template_opens_and_saves() {
    let text =
        r#"[(id: "base_imp", hp: 9, atk: 4), (id: "imp", extends: "base_imp", hp: 20, atk: 5)]"#;
    let mut inputs = open("r.ron", text).inputs;
    inputs.keeps_templates = true;
    let mut draft = Draft::new(Reading::of(inputs).into_result().unwrap());
    let mut template = draft.warriors()[0].clone();
    template.set_stat(Stat::Health, 10.into());
    draft
        .apply([Edit::Change(draft.ids()[0], template)])
        .unwrap();
    let stored = UnsavedRoster::new(draft.base(), &draft.changes());
    let (recovered, _) = stored.into_draft().unwrap();
    assert_eq!(text_of(&saved(&recovered)), text.replace("hp: 9", "hp: 10"));
}
