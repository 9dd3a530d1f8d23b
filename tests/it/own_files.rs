//! A game's own files on the command line: edits, encodings, limits and conversions.

use serde::Deserialize;
use serde_json::json;

use crate::support::Folder;

/// A roguelike's: wrapped, nested, with no defense, and an enum for a group.
const DUNGEON: &str = "Dungeon(
    depth: 26,
    monsters: [
        // Early.
        Monster(id: 1, name: \"Rat\", group: Vermin, fighter: (max_hp: 6u8, hp: 6u8, power: 2), speed: 1.5),
        Monster(id: 2, name: \"Ghoul\", group: Undead, fighter: (max_hp: 30u8, hp: 30u8, power: 7), speed: 1.0),
    ],
)
";

#[test]
fn warriors_are_set_added_and_removed_in_a_games_own_file() {
    let folder = Folder::new();
    folder.write("d.ron", DUNGEON);
    let run = |words: &str| folder.run_line(&format!("roster {words} --roster d.ron"));
    assert_eq!(
        run("add 'Dire Rat' --like rat").ok(),
        "Added Dire Rat, a copy of Rat.\n"
    );
    assert_eq!(
        run("set 'Dire Rat' --health 20 --group Undead --field speed=2").ok(),
        "Dire Rat: health 6 → 20\nDire Rat: group Vermin → Undead\nDire Rat: speed 1.5 → 2\n"
    );
    let added = "        Monster(id: 3, name: \"Dire Rat\", group: Undead, fighter: (max_hp: 20u8, hp: 20u8, power: 2), speed: 2.0),\n    ],";
    assert_eq!(folder.read("d.ron"), DUNGEON.replace("    ],", added));
    assert_eq!(
        run("remove 'Dire Rat' --json").json(),
        json!({"removed": "Dire Rat"})
    );
    assert_eq!(folder.read("d.ron"), DUNGEON);
    run("add Ghoul --like Rat").refused(&["already named"]);
    run("set Rat --defense 3").refused(&["locked, since the file has no defense"]);
    run("set Rat --field sped=3").refused(&["did you mean `speed`?"]);
}

#[test]
fn what_the_game_would_not_load_takes_force() {
    let folder = Folder::new();
    folder.write("d.ron", DUNGEON);
    let run = |flags: &str| folder.run_line(&format!("roster set Rat {flags} --roster d.ron"));
    run("--group Bosses").refused(&["`Bosses` is an enum name", "--force"]);
    run("--health 300").refused(&["d.ron:5:", "does not fit the `u8`"]);
    run("--group 'Big bosses' --force").refused(&["`BigBosses`"]);
    assert_eq!(folder.read("d.ron"), DUNGEON);
    run("--group Bosses --health 300 --force").ok();
    assert_eq!(
        folder.read("d.ron"),
        DUNGEON.replace("Vermin", "Bosses").replace("6u8", "300u8")
    );
}

#[test]
fn rebalancing_leaves_a_missing_defense_alone_and_only_shifts_dice() {
    let table = "name,hp,damage,target\nA,20,1d6,100 to 100\nB,40,1d8,0 to 0\n";
    let folder = Folder::new();
    let changes = folder
        .write("t.csv", table)
        .run_line("rebalance --roster t.csv --max-change 300 --write --json")
        .json();
    let changes = changes["changes"].as_array().unwrap();
    assert!(!changes.is_empty() && changes.iter().all(|change| change["stat"] != "defense"));
    assert!(
        ["1d6", "1d8"]
            .iter()
            .all(|dice| folder.read("t.csv").contains(dice))
    );
}

#[test]
fn where_each_warrior_has_a_file_a_new_one_gets_its_own() {
    let creep = |id: u32, name: &str| {
        format!("# A creep\nid = {id}\nname = \"{name}\"\nhealth = 40\ndamage = 1\n")
    };
    let folder = Folder::new();
    folder
        .write("creeps/fast_runner.unit.toml", creep(1, "Fast Runner"))
        .write("creeps/tank.toml", creep(2, "Tank"));
    folder
        .run_line("roster add 'Air Ship' --like 'Fast Runner' --roster creeps")
        .ok();
    assert_eq!(
        folder.read("creeps/air_ship.unit.toml"),
        creep(3, "Air Ship")
    );
    folder.run_line("roster remove Tank --roster creeps").ok();
    assert!(!folder.path("creeps/tank.toml").exists());
    assert_eq!(
        folder.read("creeps/fast_runner.unit.toml"),
        creep(1, "Fast Runner")
    );
}

#[test]
fn a_legacy_encoding_is_detected_named_and_kept() {
    for (encoding, shown, [first, second]) in [
        (
            encoding_rs::WINDOWS_1251,
            "Windows-1251",
            ["Рыцарь", "Лучник"],
        ),
        (
            encoding_rs::GBK,
            "GBK",
            ["黑暗骑士队长", "来自远方的弓箭手"],
        ),
        (
            encoding_rs::SHIFT_JIS,
            "Shift JIS",
            ["スライム", "魔法使い"],
        ),
        (
            encoding_rs::WINDOWS_1252,
            "Windows-1252",
            ["Caçador à mão", "Väärä"],
        ),
    ] {
        let table =
            |health: u32| format!("name,hp,def,atk\n{first},{health},1,1\n{second},5,1,1\n");
        let folder = Folder::new();
        let run = folder
            .write("t.csv", encoding.encode(&table(9)).0)
            .run_line("roster list --json --roster t.csv");
        assert_eq!(run.json()[1]["name"], second);
        run.says(&[shown]);
        folder
            .run(&[
                "roster", "set", first, "--health", "77", "--roster", "t.csv",
            ])
            .ok();
        assert_eq!(
            std::fs::read(folder.path("t.csv")).unwrap(),
            &*encoding.encode(&table(77)).0
        );
        folder
            .run(&["roster", "add", "🐉", "--like", first, "--roster", "t.csv"])
            .refused(&["no way to write"]);
    }
}

#[test]
fn an_encoding_can_be_chosen_and_a_file_that_it_would_not_give_back_is_not_saved() {
    // `\xFB\xFC` and `\xEE\xE0` are the same character, and `\x83\x5C` ends in a backslash's byte.
    let json = |name: &[u8], health: &str| {
        [
            b"[{\"name\":\"",
            name,
            b"\",\"atk\":1,\"hp\":",
            health.as_bytes(),
            b"}]",
        ]
        .concat()
    };
    let rare = b"\xEE\xE0\xFB\xFC\x83\x5C";
    let usual = b"\xFB\xFC\xFB\xFC\x83\x5C";
    let folder = Folder::new();
    folder
        .write("u.json", json(rare, "9"))
        .run_line("adopt u.json --encoding shift_jis")
        .ok();
    folder
        .run_line("roster set 髙髙ソ --health 77")
        .refused(&["same bytes", "UTF-8"]);
    assert_eq!(
        std::fs::read(folder.path("u.json")).unwrap(),
        json(rare, "9")
    );

    folder.write("u.json", json(usual, "9"));
    folder.run_line("roster set 髙髙ソ --health 77").ok();
    assert_eq!(
        std::fs::read(folder.path("u.json")).unwrap(),
        json(usual, "77")
    );
    folder.run_line("roster add ¥🐉 --like 髙髙ソ").ok();
    assert_eq!(
        folder.run_line("roster list --json").json()[1]["name"],
        "¥🐉"
    );
}

#[test]
fn the_limits_hold_in_every_format() {
    type Entry = fn(usize) -> String;
    let crowd = |count: usize, entry: Entry| (0..count).map(entry).collect::<String>();
    let formats: [(_, Entry, _, _); 3] = [
        (
            "u.json",
            |n| format!(",{{\"name\":\"{n}\",\"hp\":1,\"atk\":1}}"),
            "[null",
            "]",
        ),
        ("u.toml", |n| format!("[w{n}]\nhp=1\natk=1\n"), "", ""),
        ("u.csv", |n| format!("w{n},1,1\n"), "name,hp,atk\n", ""),
    ];
    let folder = Folder::new();
    for (name, entry, opening, closing) in formats {
        let list = |count| {
            let text = format!("{opening}{}{closing}", crowd(count, entry));
            folder
                .write(name, text)
                .run(&["roster", "list", "--roster", name])
        };
        assert_eq!(list(100_000).ok().lines().count(), 100_001);
        list(100_001).refused(&["100,000 warriors"]);
    }
    for (name, opening, closing) in [
        ("u.json", "{\"name\":\"A\",\"hp\":1,\"atk\":1,\"x\":", "}"),
        ("u.toml", "name='A'\nhp=1\natk=1\nx=", ""),
    ] {
        let list = |depth: usize| {
            let text = format!(
                "{opening}{}{}{closing}",
                "[".repeat(depth - 1),
                "]".repeat(depth - 1)
            );
            folder
                .write(name, text)
                .run(&["roster", "list", "--roster", name])
        };
        list(64).ok();
        list(65).refused(&["64 deep"]);
        list(100_000).refused(&["64 deep"]);
    }
}

#[derive(Deserialize, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
struct PlainWarrior {
    name: String,
    health: u32,
    defense: u32,
    offense: u32,
    color: Option<String>,
    group: Option<String>,
    target: Option<(u8, u8)>,
    locked: Option<Vec<String>>,
}

#[test]
fn plain_serde_reads_the_ron_that_is_shipped_imported_or_added_to() {
    let folder = Folder::new();
    folder.run_line("init").ok();
    folder.run_line("roster export -o t.csv").ok();
    folder.run_line("roster import t.csv -o imported.ron").ok();
    folder.write(
        "mine.ron",
        "[(name: \"A\", health: 1, defense: 1, offense: 1)]",
    );
    folder
        .run_line("roster set A --group Elite --roster mine.ron")
        .ok();
    let shipped =
        ["1-knights", "2-wilds", "3-champions"].map(|name| format!("assets/warriors/{name}"));
    for file in shipped
        .iter()
        .map(String::as_str)
        .chain(["imported", "mine"])
    {
        let warriors: Vec<PlainWarrior> =
            ron::from_str(&folder.read(&format!("{file}.ron"))).unwrap();
        assert!(warriors[0].group.is_some(), "{file}");
    }
}

#[test]
fn all_fields_carries_the_games_own_and_otherwise_they_are_named() {
    let table = "Name,Max HP,HP,Def,Atk,Move Speed,Code,Notes\nImp,9,3,2,4,1.5,'007,\"=a,b\"\nOrc,30,30,5,8,2,12,\n";
    let folder = Folder::new();
    folder
        .write("t.csv", table)
        .run_line("roster import t.csv")
        .says(&["Left out `HP`, `Move Speed`, `Code` and `Notes`"]);
    folder
        .run_line("roster import t.csv --all-fields -o r.ron")
        .ok();
    assert!(
        folder
            .read("r.ron")
            .contains("offense: 4, own_hp: 3, move_speed: 1.5, code: \"007\", notes: \"=a,b\"),")
    );
    assert_eq!(
        folder
            .run_line("roster export --all-fields --roster r.ron")
            .ok(),
        "name,health,defense,offense,own_hp,move_speed,code,notes\nImp,9,2,4,3,1.5,'007,\"'=a,b\"\nOrc,30,5,8,30,2,'12,\n"
    );
    let nested = folder
        .write("d.ron", DUNGEON)
        .run_line("roster export --all-fields --roster d.ron");
    assert!(nested.ok().starts_with("name,health,defense,offense,group,locked,id,fighter.hp,speed\nRat,6,0,2,Vermin,defense,1,6,1.5\n"));
}

#[test]
fn an_output_replaces_only_an_earlier_one_that_has_nothing_to_lose() {
    let folder = Folder::new();
    for (command, first) in [
        ("roster export -o out.csv", "name,health"),
        ("balance --csv out.csv", "Field,"),
    ] {
        for precious in [
            "Name,HP,Def,Atk,Notes\nA,1,1,1,mine\n",
            "name,health,defense,offense,notes\n",
            "function onGuess(a, b) {}",
        ] {
            folder
                .write("out.csv", precious)
                .run_line(command)
                .refused(&["left as it is", "--force"]);
            assert_eq!(folder.read("out.csv"), precious);
        }
        folder.run_line(&format!("{command} --force")).ok();
        folder.run_line(command).ok();
        assert!(folder.read("out.csv").starts_with(first));
    }
}
