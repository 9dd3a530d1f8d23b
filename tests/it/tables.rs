//! `tiltyard roster import` and `export`.

use crate::support::{Folder, QUOTE, Run};

fn import(table: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    Folder::new()
        .write("t.csv", table)
        .run(&[&["roster", "import", "t.csv"], flags].concat())
}

#[test]
fn tables_from_any_spreadsheet_import_to_the_same_roster() {
    let expected = "[\n    (name: \"Bär, \\\"Big\\\"\", health: 1200, defense: 20, offense: 30),\n    (name: \"Imp\", health: 9, defense: 0, offense: 1000),\n]\n";
    let german = "Einheiten;;;;\r\n;;;;\r\nName;Hit Points;Armour;Attack;Tempo\r\n\"Bär, \"\"Big\"\"\";1.200;20,0;30;1,5\r\n;;;;\r\nImp;9;0;1.000,00;2\r\n";
    let unicode_text = "\u{feff}ATK\tname\tdef\thp\r\n30\t\"Bär, \"\"Big\"\"\"\t20\t1\u{202f}200\r\n1000\tImp\t0\t9\r\n";
    for table in [
        "\u{feff}Name,Health,Defense,Offense\r\n\"Bär, \"\"Big\"\"\",\"1,200\",20,30\r\nImp,9,0,\"1,000\"\r\n".into(),
        "\"Name\",\"HP\",\"Max HP\",\"Def\",\"Sp. Atk\",\"Attack\",\"attack_bonus\",\"Notes\"\n\"Bär, \"\"Big\"\"\",1,1200,20.00,7,30,8,\"a\nb\"\n\"Imp\",1,9,0,7,1000,8,\"open".into(),
        " Name \t Health\tDefense \t Base Attack\tColor\rBär, \"Big\"\t1200\t20\t30\tBrown\r\rImp\t9\t0\t1.00E+03\tRed".into(),
        format!("sep=;\n{german}").into_bytes(),
        german.chars().map(|c| c as u8).collect(),
        unicode_text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(import(&table, &[]).ok(), expected, "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn a_mark_that_the_file_uses_for_decimals_does_not_group_thousands() {
    let run = import("name;hp;def;atk;speed\nA;1,250;1;1;0,5\n", &[]);
    assert!(run.ok().contains("health: 1.25,"));
    run.says(&["row 2", "read as a decimal mark"]);
}

#[test]
fn a_row_of_totals_is_left_out_with_a_warning() {
    let run = import("name,hp,def,atk\nA,10,1,2\nB,20,3,4\nTotal,30,4,6\n", &[]);
    assert!(!run.ok().contains("Total"));
    run.says(&["left out row 4"]);
}

const AWKWARD: &str = "Units\n\nName,Form,HP,Armor,Attack\nScout,Foot,45,0/2,3\nScout,Horse,60,1/3,5\n\nMonk,,30,0,\nScout 2,Old,1,1,1\n";

#[test]
fn an_awkward_table_gets_every_row_named_and_a_command_that_works() {
    let folder = Folder::new();
    let run = folder.write("my units.csv", AWKWARD).run(&[
        "roster",
        "import",
        "my units.csv",
        "-o",
        "u.ron",
    ]);
    run.refused(&[
        "`Scout` in row 4 and row 5",
        "`0/2`: row 4 and row 5",
        "row 7 (`Monk`, no offense)",
    ]);
    assert!(!folder.path("u.ron").exists());
    let command = shlex::split(
        run.stderr
            .lines()
            .find(|line| line.trim().starts_with("tiltyard "))
            .unwrap(),
    )
    .unwrap();
    let settled = folder.run(&command[1..].iter().map(String::as_str).collect::<Vec<_>>());
    settled.ok();

    assert_eq!(
        folder.run(&["roster", "export", "--roster", "u.ron"]).ok(),
        "name,health,defense,offense\nScout,45,0,3\nScout 3,60,1,5\nMonk,30,0,0\nScout 2,1,1,1\n"
    );
}

#[test]
fn columns_and_parts_can_be_chosen() {
    let run = import(
        AWKWARD,
        &[
            "--column",
            "name=Name+Form",
            "--column",
            "group=#2",
            "--part",
            "armor=2",
            "--skip-incomplete",
        ],
    );
    assert!(
        run.ok().contains(
            "(name: \"Scout Horse\", health: 60, defense: 3, offense: 5, group: \"Horse\")"
        )
    );
    import(AWKWARD, &["--column", "offense=Atack"]).refused(&["did you mean `Attack`?"]);
    import("Name,HP,Def,Melee Attack,Ranged Attack\nA,1,1,1,1", &[]).refused(&[
        "could be any of",
        &format!("--column {QUOTE}offense=Melee Attack{QUOTE}"),
    ]);
    import("Name,HP,Def,Cost\nA,1,1,1", &[]).refused(&["no column holds the offense", "`Cost`"]);
    import("Name,HP,Def,Atk\nA,1,200,1,1\nB,many,1,1", &[])
        .refused(&["row 2: it has 5 cells", "row 3: health `many`"]);
}

#[test]
fn awkward_names_survive_import_save_reload_and_export() {
    let table = "name,health,defense,offense\n\"a \"\"b\"\", c\\\",1,2,3\n'=1+1,1,2,3\n'007,1,2,3\n'Tis,1,2,3\n";
    let folder = Folder::new();
    folder
        .write("t.csv", table.replace("'=", "="))
        .run(&["roster", "import", "t.csv", "-o", "r.ron"])
        .ok();
    folder
        .run(&[
            "roster", "set", "=1+1", "--health", "9", "--roster", "r.ron",
        ])
        .ok();
    assert_eq!(
        folder.run(&["roster", "export", "--roster", "r.ron"]).ok(),
        table.replace("+1,1", "+1,9")
    );
    folder
        .run(&["roster", "import", "t.csv", "-o", "r.ron"])
        .refused(&["already exists", "--force"]);
}

#[test]
fn the_shipped_roster_survives_a_round_trip_with_its_intent() {
    let folder = Folder::new();
    folder.run(&["roster", "export", "-o", "t.csv"]).ok();
    assert_eq!(
        folder.run(&["roster", "import", "t.csv", "--json"]).json(),
        folder.run(&["roster", "list", "--json"]).json()
    );
}

#[test]
fn names_that_a_spreadsheet_would_convert_are_guarded_and_come_back() {
    let converted = [
        "March 1", "SEPT2", "1-Dec", "5 PM", "true", "FALSE", "1e3", "3/4",
    ];
    let plain = ["May", "Mario 2", "E1", "Marcher 1", "Truest", "Am 5"];
    let roster: Vec<_> = converted.iter().chain(&plain)
        .map(|name| serde_json::json!({"name": name, "health": 1, "defense": 2, "offense": 3, "flies": true}))
        .collect();
    let folder = Folder::new();
    folder.write("r.json", serde_json::to_string(&roster).unwrap());
    folder
        .run_line("roster export --roster r.json --all-fields -o t.csv")
        .ok();
    let guarded = converted
        .map(|name| format!("'{name},1,2,3,true\n"))
        .concat();
    let bare = plain.map(|name| format!("{name},1,2,3,true\n")).concat();
    assert_eq!(
        folder.read("t.csv"),
        format!("name,health,defense,offense,flies\n{guarded}{bare}")
    );
    assert_eq!(
        folder.run_line("roster list --json --roster t.csv").json(),
        folder.run_line("roster list --json --roster r.json").json()
    );
}

#[test]
fn semicolons_come_with_decimal_commas_and_replace_an_earlier_table() {
    let folder = Folder::new();
    folder.write("r.ron", r#"[(name: "1.5", health: 1, defense: 2, offense: 3, pace: 1.125), (name: "a;b", health: 1, defense: 2, offense: 3, pace: 0.5)]"#);
    for flag in ["", "--semicolons", "--semicolons"] {
        folder
            .run_line(&format!(
                "roster export --roster r.ron --all-fields -o t.csv --force {flag}"
            ))
            .ok();
        folder
            .run_line(&format!("balance --roster r.ron --csv m.csv {flag}"))
            .ok();
        folder
            .run_line(&format!("bulls report --csv p.csv {flag}"))
            .ok();
    }
    assert_eq!(
        folder.read("t.csv"),
        "name;health;defense;offense;pace\n'1.5;1;2;3;1,1250\n\"a;b\";1;2;3;0,5\n"
    );
    assert!(folder.read("m.csv").starts_with("name;'1.5;\"a;b\"\n"));
    assert!(folder.read("p.csv").starts_with("player;opponent;"));
    assert!(
        folder
            .run_line("roster import t.csv --all-fields")
            .ok()
            .contains("pace: 1.125")
    );
}

#[test]
fn rows_are_numbered_from_after_a_line_that_announces_the_delimiter() {
    import("sep=;\r\nname;hp;def;atk\r\nA;1;1;1\r\nB;many;1;1\r\n", &[])
        .refused(&["row 3: health `many`"]);
}

#[test]
fn a_note_beyond_the_last_column_outlasts_a_new_group() {
    let table = "name;health;defense;offense\nA;10;2;3;nerf next patch\nB;20;2;4\n";
    let folder = Folder::new();
    folder
        .write("t.csv", table)
        .run_line("roster set B --group X --roster t.csv")
        .ok();
    assert_eq!(folder.read("t.csv"), table);
    assert!(folder.read("tiltyard.ron").contains("group: \"X\""));
}

#[test]
fn three_decimals_are_never_written_as_thousands_would_be() {
    let folder = Folder::new();
    folder.write(
        "t.csv",
        "name,health,defense,offense,bonus\nA,10,2,3,-0.5\n",
    );
    folder
        .run_line("roster set A --field bonus=-1.125 --roster t.csv")
        .ok();
    folder
        .run_line("roster export --all-fields --roster t.csv -o u.csv")
        .ok();
    assert!(
        folder
            .run_line("roster import u.csv --all-fields")
            .ok()
            .contains("bonus: -1.125")
    );
}

#[test]
fn a_copy_gets_a_fresh_serial_number_and_keeps_its_number_of_attacks() {
    let table = "name,hp,def,atk,card_number,attack_number\nA,9,2,3,1,1\nB,9,2,3,4,4\n";
    let folder = Folder::new();
    folder
        .write("t.csv", table)
        .run_line("roster add C --like A --roster t.csv")
        .ok();
    assert!(folder.read("t.csv").contains("C,9,2,3,5,1\n"));
}
