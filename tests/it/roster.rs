//! Reading rosters: `tiltyard roster list` and `init`.

use serde_json::json;

use crate::support::{Folder, Run};

const CLEAN: &str =
    "[\n    // The duke.\n    (name: \"Zoë\", health: 1000, defense: 20, offense: 30),\n]\n";

fn list(bytes: impl AsRef<[u8]>) -> Run {
    Folder::new()
        .write("r.ron", bytes)
        .run(&["roster", "list", "--roster", "r.ron", "--json"])
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let expected = json!([{"name": "Zoë", "health": 1000, "defense": 20, "offense": 30}]);
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<_>>()
    };
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("#![enable(implicit_some)]\n{CLEAN}// no line end"),
        "Warrior(ATK: 30.0, Armour: \"20\", Hit_Points: 1_000, NAME: \" Zo\\u{eb} \", color: None)"
            .into(),
        "[(name: r#\"Zoë\"#, max_hp: 1e3, defence: 0x14, power: /* x */ 30 // y\n)]".into(),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let run = list(&bytes);
        assert_eq!((run.json(), run.stderr.as_str()), (expected.clone(), ""));
    }
    let legacy = list(CLEAN.chars().map(|c| c as u8).collect::<Vec<_>>());
    assert_eq!(legacy.json(), expected);
    legacy.says(&["warning: r.ron:3:15", "Windows-1252"]);
}

#[test]
fn a_near_miss_is_warned_of_once_and_the_games_own_fields_not_at_all() {
    let fields = "hp: 1, def: 1, atk: 1, speed: 1, colr: 1";
    let run = list(format!(
        "[(name: \"A\", {fields}), (name: \"B\", {fields})]"
    ));
    assert_eq!(run.json()[1]["name"], "B");
    assert_eq!(run.stderr.matches("warning").count(), 1);
    run.says(&["`colr`", "did you mean `color`?"]);
}

#[test]
fn each_fault_is_refused_with_its_place_its_line_and_its_cure() {
    for (old, new, phrases) in [
        (
            "1000,",
            "1000",
            &[
                "r.ron:3:31",
                "a comma is missing",
                "3 |     (name: \"Zoë\", health: 1000 defense",
            ][..],
        ),
        ("\"Zoë\"", "\"Zoë", &["r.ron:3:12", "no closing quote"]),
        ("\"Zoë\"", "“Zoë”", &["r.ron:3:12", "typographic"]),
        ("\"Zoë\"", "Zoe", &["r.ron:3:12", "double quotes"]),
        ("30),", "30,", &["r.ron:3:5", "`(`"]),
        ("]", "", &["r.ron:1:1", "never closed"]),
        (
            "    //",
            "<<<<<<< HEAD\n//",
            &["r.ron:2:1", "merge conflict"],
        ),
        ("health", "helth", &["r.ron:3:19", "did you mean `health`?"]),
        (", offense: 30", "", &["r.ron:3:5", "`offense` is missing"]),
        ("30)", "30, hp: 1)", &["r.ron:3:59", "repeated"]),
        ("20", "-1000001", &["r.ron:3:42", "out of range"]),
        ("1000", "1000000001", &["r.ron:3:27", "out of range"]),
        (
            "]",
            "(name: \"Zoë \", hp: 1, def: 1, atk: 1)]",
            &["r.ron:4:8", "r.ron:3:12"],
        ),
        (CLEAN, "{\"Rynos\": 1}", &["not a roster", "[(name: "]),
        (CLEAN, "[1, 2]", &["not a roster"]),
        (
            CLEAN,
            "(attack_power: 1, monsters: [])",
            &["not a roster", "siege"],
        ),
        (CLEAN, "", &["empty"]),
    ] {
        let run = list(CLEAN.replace(old, new));
        run.refused(phrases);
        run.says(&["help: "]);
    }
}

#[test]
fn all_bad_values_are_reported_together_the_first_20_in_full() {
    let warriors: String = (0..30)
        .map(|index| format!("(name: \"W{index}\", hp: 0, def: 1, atk: 1),\n"))
        .collect();
    let run = list(format!("[{warriors}]"));
    assert_eq!(
        (
            run.stderr.matches("out of range").count(),
            run.stderr.matches("help: ").count()
        ),
        (30, 20)
    );
}

#[test]
fn the_limits_are_exact() {
    let nested = |depth: usize| {
        CLEAN.replace(
            "30)",
            &format!("30, x: {}{})", "[".repeat(depth - 2), "]".repeat(depth - 2)),
        )
    };
    list(nested(64)).ok();
    list(nested(65)).refused(&["64 deep"]);
    list("(".repeat(100_000)).refused(&["64 deep"]);
    let crowd = |count: usize| {
        format!(
            "[{}]",
            (0..count)
                .map(|index| format!("(name:\"{index}\",hp:1,def:1,atk:1),"))
                .collect::<String>()
        )
    };
    assert_eq!(
        list(crowd(100_000)).json().as_array().unwrap().len(),
        100_000
    );
    list(crowd(100_001)).refused(&["100,000 warriors"]);
    let folder = Folder::new();
    std::fs::File::create(folder.path("r.ron"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    folder
        .run(&["roster", "list", "--roster", "r.ron"])
        .refused(&["64 MiB"]);
}

#[test]
fn a_folder_is_read_in_name_order_without_editors_litter() {
    let folder = Folder::new();
    for (file, name) in [
        ("b.RON", "B"),
        ("a.ron", "A"),
        (".a.ron", "x"),
        ("#a.ron#", "x"),
        ("a.ron~", "x"),
        ("a.ron.swp", "x"),
    ] {
        folder.write(
            &format!("assets/warriors/{file}"),
            CLEAN.replace("Zoë", name),
        );
    }
    folder.write("assets/warriors/new.ron", "");
    let names: Vec<_> = folder
        .run(&["roster", "list"])
        .ok()
        .lines()
        .map(|line| line[..1].to_owned())
        .collect();
    assert_eq!(names, ["N", "A", "B"]);
}

#[test]
fn init_writes_the_built_in_assets_and_overwrites_nothing() {
    let folder = Folder::new();
    let built_in = folder.run(&["roster", "list", "--json"]).json();
    folder
        .write("assets/sieges/gatehouse.ron", "mine")
        .run(&["init"])
        .ok();
    assert_eq!(folder.read("assets/sieges/gatehouse.ron"), "mine");
    assert_eq!(
        folder
            .run(&["roster", "list", "--json", "--roster", "assets/warriors"])
            .json(),
        built_in
    );
}
