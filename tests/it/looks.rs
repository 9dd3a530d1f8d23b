//! A warrior's `look` in files.

use serde_json::json;

use crate::support::Folder;

fn looks(folder: &Folder, roster: &str) -> (serde_json::Value, String) {
    let run = folder.run(&["roster", "list", "--json", "--roster", roster]);
    let listed = run.json();
    let looks = listed
        .as_array()
        .unwrap()
        .iter()
        .map(|warrior| warrior["look"].clone());
    (looks.collect(), run.stderr)
}

#[test]
fn only_a_body_or_a_picture_is_ours_and_nothing_else_refuses() {
    let folder = Folder::new();
    for (written, read, warning) in [
        ("look: \"Dragon\"", json!("dragon"), ""),
        ("look: Some(\"art/Orc 2.PNG\")", json!("art/Orc 2.PNG"), ""),
        ("look: \"dargon\"", json!(null), "did you mean \"dragon\"?"),
        ("look: \"grumpy and old\"", json!(null), ""),
        ("look: Dragon", json!(null), ""),
        ("look: (sprite: 4, scale: 1.5)", json!(null), ""),
        ("loot: \"bat\", lock: 1, kool: 2", json!(null), ""),
    ] {
        folder.write(
            "r.ron",
            format!("[(name: \"A\", health: 9, defense: 1, offense: 2, {written})]"),
        );
        let (looks, stderr) = looks(&folder, "r.ron");
        assert_eq!(looks, json!([read]), "{written}");
        assert!(
            stderr.contains(warning) && stderr.is_empty() == warning.is_empty(),
            "{written}: {stderr}"
        );
    }
}

#[test]
fn a_project_gives_looks_or_says_which_field_holds_them() {
    let folder = Folder::new();
    folder
        .write("r.csv", "name,hp,def,atk,sprite\nA,9,1,2,a.png\nB,9,1,2,\nC,9,1,2,\n")
        .write("tiltyard.ron", r#"(format: 1, fields: (look: "sprite"), warriors: {"A": (look: "bat"), "B": (look: "ogre"), "C": (look: "kraken")})"#);
    let (looks, stderr) = looks(&folder, "r.csv");
    assert_eq!(looks, json!(["a.png", "ogre", null]));
    assert!(
        stderr.contains("warning") && stderr.contains("kraken"),
        "{stderr}"
    );
}

#[test]
fn looks_are_exported_only_with_all_fields() {
    let folder = Folder::new();
    folder.write(
        "r.ron",
        r#"[(name: "A", health: 9, defense: 1, offense: 2, look: "=a,b.svg")]"#,
    );
    let plain = folder.run_line("roster export --roster r.ron");
    assert!(!plain.ok().contains("look") && plain.stderr.contains("look"));
    folder
        .run_line("roster export --roster r.ron --all-fields -o r.csv")
        .ok();
    assert_eq!(looks(&folder, "r.csv").0, json!(["=a,b.svg"]));
}

#[test]
fn a_monsters_look_changes_no_count() {
    let folder = Folder::new();
    folder.write(
        "s.ron",
        r#"(attack_power: 10, monsters: [(health: 11, look: "bat"), (health: 10, look: 7)])"#,
    );
    let run = folder.run_line("siege s.ron");
    assert_eq!(run.ok().trim(), "3");
    assert_eq!(run.stderr.matches("warning").count(), 1, "{}", run.stderr);
}
