//! Finding warriors and their fields in the shapes that games keep them in.

use tiltyard_combat::Stat;

use super::*;
use crate::Field;

const BOTH: &str = "Imp 9/2/4; Orc 30/5/8";

/// Each holds the same two warriors, and has `9` nowhere but as the Imp's health.
const SHAPES: &[(&str, &str)] = &[
    (
        "wrapper.ron",
        r#"Pack(rev: 3, loot: [(name: "Axe", damage: 5)], foes: [(name: "Imp", hp: 9, def: 2, atk: 4), (name: "Orc", hp: 30, def: 5, atk: 8)])"#,
    ),
    (
        "monsters.ron",
        r#"(monsters: [(name: "Imp", hp: 9, def: 2, atk: 4), (name: "Orc", hp: 30, def: 5, atk: 8)])"#,
    ),
    (
        "newtype.ron",
        r#"Foes(Some([Some(Foe((name: "Imp", hp: 9, def: 2, atk: 4))), None, Some(Foe((name: "Orc", hp: 30, def: 5, atk: 8)))]))"#,
    ),
    (
        "keyed.ron",
        r#"{"Imp": (hp: 9, def: 2, atk: 4, weapon: (name: "Fork")), "Orc": (hp: 30, def: 5, atk: 8)}"#,
    ),
    (
        "enum-keys.ron",
        "(foes: {Imp: (hp: 9, def: 2, atk: 4), Orc: (hp: 30, def: 5, atk: 8)})",
    ),
    (
        "wrapped-keys.ron",
        r#"{Id("Imp"): (hp: 9, def: 2, atk: 4), Id("Orc"): (hp: 30, def: 5, atk: 8)}"#,
    ),
    (
        "struct.ron",
        "Tuning(gravity: 1.5, Imp: (hp: 9, def: 2, atk: 4), Orc: (hp: 30, def: 5, atk: 8))",
    ),
    (
        "pairs.ron",
        r#"[("Imp", (hp: 9, def: 2, atk: 4)), ("Orc", (hp: 30, def: 5, atk: 8))]"#,
    ),
    (
        "variants.ron",
        "[Imp(hp: 9, def: 2, atk: 4), Orc(hp: 30, def: 5, atk: 8)]",
    ),
    (
        "enum-names.ron",
        "[(name: Imp, hp: 9, def: 2, atk: 4), (name: Orc, hp: 30, def: 5, atk: 8)]",
    ),
    (
        "raw-type.ron",
        "[(r#type: Imp, hp: 9u8, def: 0x2, atk: 4.0f32), (r#type: Orc, hp: 30_u8, def: 5, atk: 8.)]",
    ),
    (
        "components.ron",
        r#"[(id: "Imp", parts: [Glyph('i'), Health(9), Armor(2), Damage(4)]), (id: "Orc", parts: [Health(max: 30, current: 1), Armor(5), Damage(8)])]"#,
    ),
    (
        "layers.ron",
        r#"[(name: "Imp", health: (current: 3, max: 9), armor: (value: 2), attack: (range: 1, damage: 4), growth: (hp: 50)), (name: "Orc", health: (current: 3, max: 30), armor: (value: 5), attack: (range: 1, damage: 8))]"#,
    ),
    (
        "strength.ron",
        r#"[(kind: Imp, base_hp: 9, defense_strength: 2, attack_strength: 4, attack_speed: 7, attack_verb: "bites"), (kind: Orc, base_hp: 30, defense_strength: 5, attack_strength: 8)]"#,
    ),
    (
        "order.ron",
        r#"[(name: "Imp", id: "x", hp: 9, def: 2, strength: 1, damage: 4), (name: "Orc", hp: 30, def: 5, attack: 8)]"#,
    ),
    (
        "levels.ron",
        r#"[(name: "Imp", hp: 9, def: 2, damage: 4, levels: [(hp: 1), (hp: 2), (hp: 3)]), (name: "Orc", hp: 30, def: 5, damage: 8)]"#,
    ),
    (
        "phases.ron",
        r#"{"Imp": (stats: (hp: 9, def: 2, atk: 4), phases: [(hp: 1), (hp: 2), (hp: 3)]), "Orc": (stats: (hp: 30, def: 5, atk: 8))}"#,
    ),
    (
        "named-weapons.ron",
        r#"[Imp(hp: 9, def: 2, weapon: (name: "Fork", damage: 4)), Orc(hp: 30, def: 5, attacks: [(name: "Bite", damage: 8)])]"#,
    ),
    (
        "lenient.json",
        "// foes\n[{\"Name\": \"I\\u006dp\", \"Hit Points\": \"9\", \"baseDef\": 2, \"DMG\": [3, 5],},\n {\"Name\": \"Orc\", \"Hit Points\": \"30\", \"baseDef\": 5, \"DMG\": \"6-10\" /* odd */}]",
    ),
    (
        "tagged.json",
        r#"[{"Small": {"name": "Imp", "hp": 9, "def": 2, "atk": 4}}, {"Large": {"name": "Orc", "hp": 30, "def": 5, "atk": 8}}]"#,
    ),
    (
        "arrays.toml",
        "title = 'Foes'\n[[foe]]\nname = 'Imp'\nhp = 9\n[foe.stats]\narmor = 2\ndamage = 4\n\n[[foe]]\nname = \"Orc\"\nhp = 3_0\nstats.armor = 5\nstats.damage = 8\n",
    ),
    (
        "inline.toml",
        "[foes]\nImp = { hp = 9, armor = 2, damage = 4 }\n\"Orc\" = { hp = 30, armor = 5, damage = 8.0 }\n",
    ),
    (
        "dotted.toml",
        "Imp.hp = 9\nImp.armor = 2\nImp.damage = 4\nOrc.hp = 30\nOrc.armor = 5\nOrc.damage = 8\n",
    ),
    (
        "types.csv",
        "id,maxHp,armor,attackRange,dmg\nstr,u32,u8,u8,u16\nKennung,Leben,Schutz,Weite,Schaden\n-- small --,0,0,0,0\nImp,9,2,1,4\nBig ones,,,,\nOrc,30,5,1,8\n",
    ),
    (
        "summary.tsv",
        "Monster\tHP\tArmor\tDef\tDamage\nImp\t9 (2d8)\thide\t2\t3–5\nOrc\t30\tmail\t5\t2d6 + 1\nGrand total\t40\t\t7\t12\nMean\t20\t\t3.5\t6\n",
    ),
    (
        "ron.json",
        r#"[(name: "Imp", hp: 9, def: 2, atk: 4), (name: "Orc", hp: 30, def: 5, atk: 8)]"#,
    ),
    (
        "json.dat",
        r#"[{"name": "Imp", "hp": 9, "def": 2, "atk": 4}, {"name": "Orc", "hp": 30, "def": 5, "atk": 8}]"#,
    ),
    (
        "toml",
        "[Imp]\nhp = 9\ndef = 2\natk = 4\n[Orc]\nhp = 30\ndef = 5\natk = 8\n",
    ),
    (
        "table.txt",
        "Foes (v2)\nname;hp;def;atk\nImp;9;2;4\nOrc;30;5;8\n",
    ),
];

#[test]
fn every_shape_reads_alike_and_an_edit_changes_its_digits_alone() {
    for (name, text) in SHAPES {
        let roster = open(name, text);
        let means = roster.warriors.iter().map(|warrior| {
            format!(
                "{} {}",
                warrior.name,
                Stat::ALL
                    .map(|stat| warrior.stats.get(stat).to_string())
                    .join("/")
            )
        });
        assert_eq!(means.collect::<Vec<_>>().join("; "), BOTH, "{name}");
        let mut changes = roster.changes();
        let imp = changes.kept[0].as_mut().unwrap();
        imp.stats = imp.stats.with(Stat::Health, 11);
        let saved = roster.prepare(&changes).unwrap().roster;
        assert_eq!(text_of(&saved), text.replace('9', "11"), "{name}");
    }
}

#[test]
fn a_maximum_beats_a_current_value_and_a_warrior_its_pets() {
    for (name, text, expected) in [
        (
            "r.ron",
            r#"(name: "Imp", hp: 9, def: 2, atk: 4, pets: [(name: "A", hp: 1, def: 1, atk: 1), (name: "B", hp: 1, def: 1, atk: 1)])"#,
            "Imp 9/2/4",
        ),
        (
            "r.ron",
            r#"[(name: "Imp", health: 9, max_health: 50, def: 2, atk: 4)]"#,
            "Imp 50/2/4",
        ),
        (
            "r.yaml",
            r#"(name: "Imp", hp: 9, def: 2, atk: 4, format: 1)"#,
            "Imp 9/2/4",
        ),
        (
            "t.csv",
            "name,hp,maximum hp,defense,attack,attack bonus\nImp,9,50,2,4,7",
            "Imp 50/2/4",
        ),
        (
            "t.csv",
            "name,hp,def,atk\nImp,9,2,4\nOrc,30,5,8\nTotal Eclipse,50,9,20",
            "Imp 9/2/4; Orc 30/5/8; Total Eclipse 50/9/20",
        ),
        (
            "t.csv",
            "name,hp,def,atk\nImp,9,2,4\nOrc,30,5,8\nTotal,5,1,1",
            "Imp 9/2/4; Orc 30/5/8; Total 5/1/1",
        ),
    ] {
        assert_eq!(summary(&open(name, text)), expected, "{text}");
    }
}

#[test]
fn what_was_found_takes_one_line_and_entries_passed_over_another() {
    let text = r#"(props: [(id: "Door", hp: 99)], foes: [(id: "Imp", hp: 9, dmg: 4, mp: 1, dex: 2), (id: "Axe", dmg: 5, xp: 3), (id: "Orc", hp: 30, dmg: 8)])"#;
    let roster = open("r.ron", text);
    assert_eq!(
        roster
            .warnings
            .to_string()
            .replace("/nowhere/", "")
            .replace("/nowhere\\", ""),
        "r.ron: left out line 1 (`Axe`, no health): 1 entry that is no warrior\n\
         r.ron: took the warriors from `foes` (not the 1 in `props`), the name from `id` and the offense from `dmg`; \
         there is no defense, so it is 0 and locked"
    );
    assert!(roster.warriors[0].all_locks().holds(Stat::Defense));
}

#[test]
fn only_near_misses_and_likely_slips_earn_a_warning() {
    let warnings = |fields: &str| {
        open(
            "r.ron",
            &format!("[(name: \"A\", hp: 1, def: 1, atk: 1, {fields})]"),
        )
        .warnings
        .to_string()
    };
    for own in [
        "speed: 2, tower: 1, targets: [1]",
        "target: Nearest, locked: true, color: (0.1, 0.2, 0.3), group: (1, 2)",
        "color: \"red\"",
    ] {
        assert_eq!(warnings(own), "", "{own}");
    }
    assert!(warnings("gruop: \"G\"").contains("did you mean `group`?"));
    assert!(warnings("target: (90, 70)").contains("not a target"));
    assert!(warnings("locked: [\"helth\"]").contains("can be locked"));
    assert!(warnings("color: \"#12345\"").contains("not a colour"));
    let table = open(
        "t.csv",
        "name,hp,atk,def,group\nA,1,1,1,Elite\n#B,1,1,1,Elite\nC,1,1,1,elite",
    );
    assert_eq!(summary(&table), "A 1/1/1; C 1/1/1");
    for phrase in ["commented out", "`Elite` and `elite` differ only in case"] {
        assert!(
            table.warnings.to_string().contains(phrase),
            "{}",
            table.warnings
        );
    }
}

#[test]
fn a_warrior_may_be_named_as_a_group_of_fields_is() {
    let text = r#"{"classes": {"fighter": {"hp": 9, "atk": 4}, "mage": {"hp": 5, "atk": 8}}}"#;
    assert_eq!(summary(&open("r.json", text)), "fighter 9/0/4; mage 5/0/8");
    let text = "(basic: (hp: 9, atk: 4), special: (hp: 5, atk: 8))";
    assert_eq!(summary(&open("r.ron", text)), "basic 9/0/4; special 5/0/8");
}

#[test]
fn a_warriors_own_fields_beat_those_of_its_belongings() {
    let imp = r#"{"name": {"str": "Imp"}, "hp": 9, "def": 2, "damage": 4, "sounds": {"attack": 1}, "aura": {"power": 7}}"#;
    let orc = r#"{"name": "Orc", "hp": 30, "def": 5, "strength": 1, "attacks": [{"damage": 8}]}"#;
    assert_eq!(summary(&open("r.json", &format!("[{imp}, {orc}]"))), BOTH);
}

#[test]
fn a_warrior_that_is_named_like_a_summary_is_kept() {
    let table = open(
        "t.csv",
        "name,hp,def,Attack\nA,10,1,3\nB,20,2,5\nAverage Orc,15,1,4",
    );
    assert_eq!(summary(&table), "A 10/1/3; B 20/2/5; Average Orc 15/1/4");
}

#[test]
fn a_group_may_be_text_an_enum_name_or_a_number() {
    let roster = open(
        "r.ron",
        r#"[(name: "A", hp: 1, atk: 1, group: Some(Marsh)), (name: "B", hp: 1, atk: 1, group: 2u8), (name: "C", hp: 1, atk: 1, group: "x")]"#,
    );
    let groups: Vec<_> = roster
        .warriors
        .iter()
        .map(|warrior| warrior.group.as_ref().unwrap().as_str())
        .collect();
    assert_eq!(groups, ["Marsh", "2", "x"]);
}

#[test]
fn a_folder_may_hold_a_file_for_each_warrior_among_other_files() {
    let files = [
        ("Imp.json", r#"{"hp": 9, "armor": 2, "damage": 4}"#),
        ("Orc.json", r#"{"hp": 30, "armor": 5, "damage": 8}"#),
        ("items.json", r#"[{"name": "Axe", "damage": 3}]"#),
    ];
    let files = files.iter().map(|(name, text)| raw(name, text)).collect();
    let roster = reading(files, Mapping::default()).into_result().unwrap();
    assert_eq!(summary(&roster), BOTH);
    assert!(
        roster
            .warnings
            .to_string()
            .contains("items.json: it holds no warriors")
    );
}

#[test]
fn the_parts_of_a_warrior_with_a_file_of_its_own_are_no_warriors_and_do_not_name_it() {
    for text in [
        "([Health((max: 9, current: 9)), Armor((2)), Damage((4))])",
        "(stats: (hp: 9, def: 2, atk: 4), growth: (hp: 1, def: 1, atk: 1))",
        "(stats: (hp: 9, def: 2, atk: 4), phases: [(hp: 1), (hp: 2)])",
        r#"(hp: 9, def: 2, weapon: (name: "Fork", damage: 4))"#,
        r#"(components: [(type: "Health", max: 9), (type: "Armor", value: 2), (type: "Attack", damage: 4)])"#,
    ] {
        let files = vec![raw("Imp.ron", text), raw("Orc.ron", text)];
        let roster = reading(files, Mapping::default()).into_result();
        assert_eq!(summary(&roster.unwrap()), "Imp 9/2/4; Orc 9/2/4", "{text}");
    }
}

#[test]
fn a_plain_path_can_be_edited_and_any_other_formula_is_locked_and_keeps_its_dice() {
    let text = r#"[null, {"name": "Imp", "params": [9, 0, 4], "guard": 0.285, "kind": "small", "bite": "1d2"}]"#;
    let fields = [
        (Field::HEALTH, "params[0]"),
        (Field::DEFENSE, "guard * 100"),
        (Field::OFFENSE, "kind == 'small' ? bite * 10 : 0"),
    ];
    let roster = open_with("r.json", text, &fields);
    assert_eq!(roster.warriors[0].stats.defense().get(), 28.5);
    let offense = roster.warriors[0].stat(Stat::Offense);
    assert!(offense.dice.is_some() && offense.mean == 15);
    assert!(
        roster.warriors[0]
            .fixed
            .stats()
            .eq([Stat::Defense, Stat::Offense])
    );
    let table = open_with(
        "t.csv",
        "Name,Hit Points,Sp. Atk,Sp. Def\nImp,9,\"1,5\",2",
        &[(Field::OFFENSE, "sp_atk * 2"), (Field::DEFENSE, "Sp. Def")],
    );
    assert_eq!(summary(&table), "Imp 9/2/3");
}

#[test]
fn an_error_in_a_formula_points_into_it_and_names_the_warrior() {
    let text = r#"[(name: "Imp", hp: 9, armor: 0, atk: 4), (name: "Orc", hp: 30, armor: 5, atk: 8, size: 2)]"#;
    for (formula, phrases) in [
        ("2 * armr", ["defense:1:5", "did you mean `armor`?"]),
        (
            "100 / armor",
            ["defense:1:7", "for `Imp`, this divides by zero"],
        ),
        (
            "armor + size",
            ["defense:1:9", "for `Imp`, the field `size` is missing"],
        ),
        (
            "armor * 1000000",
            ["`5000000` is out of range", "for `Orc`"],
        ),
        ("armor +", ["defense:1:8", "ends too soon"]),
    ] {
        let errors = reading(
            vec![raw("r.ron", text)],
            mapping(&[(Field::DEFENSE, formula)]),
        )
        .errors
        .to_string();
        assert!(
            phrases.iter().all(|phrase| errors.contains(phrase)),
            "{formula}: {errors}"
        );
    }
}

#[test]
fn ranges_and_dice_are_read_in_every_notation() {
    let text = r#"[(name: "Imp", hp: 9, def: (min: 1, max: 2), atk: "1d6"), (name: "Orc", hp: Dice(4, 12, 4), def: 4..=6, atk: (n_dice: 2, die_type: 6, bonus: 1))]"#;
    assert_eq!(
        summary(&open("r.ron", text)),
        "Imp 9/1-2/1d6; Orc 4d12+4/4-6/2d6+1"
    );
}
