//! Files that cannot be read as they are, and what the message offers.

use super::*;

#[test]
fn what_choices_can_settle_is_refused_with_those_choices() {
    for (name, text, phrase, settled) in [
        (
            "r.ron",
            r#"(a: [(name: "Imp", hp: 9, atk: 4)], b: [(name: "Orc", hp: 30, atk: 8)])"#,
            "any of the lists `a` and `b`",
            "Imp 9/0/4; Orc 30/0/8",
        ),
        (
            "r.ron",
            r#"[(name: "Imp", hp: 9, melee_damage: 4, ranged_damage: 1)]"#,
            "any of `melee_damage` and `ranged_damage`",
            "Imp 9/0/4",
        ),
        (
            "r.json",
            r#"{"elves": {"Fay": {"hp": 1, "atk": 1}}, "horde": {"Imp": {"hp": 9, "atk": 4}, "Orc": {"hp": 30, "atk": 8}}}"#,
            "any of the lists `horde` and `elves`",
            "Imp 9/0/4; Orc 30/0/8; Fay 1/0/1",
        ),
        (
            "r.ron",
            r#"[(name: "Imp", hp: [9, 12, 15], atk: 4)]"#,
            "`hp[0]`",
            "Imp 9/0/4",
        ),
        (
            "r.ron",
            r#"[(name: "Imp", hp: 9, atk: 4), (name: "Orc", hp: 30, armor: 5, atk: 8)]"#,
            "`armor ?? 0`",
            "Imp 9/0/4; Orc 30/5/8",
        ),
        (
            "r.ron",
            r#"[(name: "Mail", def: 1, atk: 1), (name: "Orc", hp: 30, def: 5, atk: 8)]"#,
            "`health` is missing",
            "Orc 30/5/8",
        ),
        (
            "r.json",
            r#"[{"name": "Imp", "hp": 9, "atk": 4}, {"name": "Imp", "hp": 30, "atk": 8}]"#,
            "repeated",
            "Imp 9/0/4; Imp 2 30/0/8",
        ),
    ] {
        let reading = reading(vec![raw(name, text)], Mapping::default());
        assert!(
            reading.errors.to_string().contains(phrase),
            "{text}: {}",
            reading.errors
        );
        assert_eq!(
            summary(&reading.settled().reading.into_result().unwrap()),
            settled
        );
    }
}

#[test]
fn what_is_no_roster_is_refused_as_what_it_is() {
    for (name, text, phrase) in [
        (
            "u.yaml",
            "- name: Imp\n hp: 9\n",
            "u.yaml:2:2: this is not valid YAML",
        ),
        (
            "u.tres",
            "[resource]\nhp = [9\n",
            "u.tres:2:6: this value is never closed",
        ),
        ("u.tscn", "[gd_scene]\n", "this is a game engine's scene"),
        (
            "u.dat",
            "<?xml version=\"1.0\"?>\n<foe hp=\"9\"/>",
            "this is XML",
        ),
        (
            "u.lua",
            "return { { name = 'Imp', hp = 9 } }",
            "this is source code",
        ),
        (
            "u.json",
            "[{\"name\": \"Imp\" \"hp\": 9}]",
            "u.json:1:17: this is not valid JSON",
        ),
        (
            "u.toml",
            "[Imp]\nhp = 9\nhp = 8\n",
            "u.toml:3:1: this is not valid TOML",
        ),
        (
            "u.ron",
            "name: \"Imp\", health: 9, defense: 2, offense: 4",
            "u.ron:1:5",
        ),
        (
            "u.ron",
            "[(name: \"Imp\", hp: 9, defnse: 2, atk: 4)]",
            "did you mean `defense`?",
        ),
        (
            "u.ron",
            "[(name: \"A\", hp: 1, atk: 1), (name: \"Imp\", helth: 9, atk: 4)]",
            "did you mean `health`?",
        ),
        (
            "u.ron",
            "[(name: \"Imp\", hp: 9, def: 2, attack_speed: 4)]",
            "`offense` is missing",
        ),
        (
            "u.csv",
            "name,hp,def,attack_range\nImp,9,2,4",
            "no column holds the offense",
        ),
        (
            "u.csv",
            "name,hp,defnse,atk\nImp,9,2,4",
            "did you mean `defense`?",
        ),
    ] {
        let errors = reading(vec![raw(name, text)], Mapping::default())
            .errors
            .to_string();
        assert!(errors.contains(phrase), "{text}: {errors}");
    }
}
