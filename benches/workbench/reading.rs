//! Reading rosters: against plain serde, and as they grow.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tiltyard::combat::Stats;
use tiltyard::measure;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::{Targets, random_stats, roster_text};
use crate::{cost, time};

#[derive(Deserialize)]
#[expect(dead_code, reason = "only the time to read them matters")]
struct Typed {
    name: String,
    health: u32,
    defense: u32,
    offense: u32,
}

/// Of several pairs of timings, the one with the median ratio. A shared machine changes speed within
/// seconds, so the two of a pair are taken one straight after the other.
fn median_pair<T>(runs: usize, mut pair: impl FnMut() -> [(f64, T); 2]) -> [(f64, T); 2] {
    let ratio = |[first, second]: &[(f64, T); 2]| second.0 / first.0;
    let mut pairs: Vec<_> = (0..runs).map(|_| pair()).collect();
    pairs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    pairs.swap_remove(runs / 2)
}

pub fn compare_with_serde(folder: &Path, targets: &mut Targets) {
    let path = folder.join("typed.ron");
    std::fs::write(&path, roster_text(&random_stats(100_000, 1))).unwrap();
    let typed = || {
        ron::from_str::<Vec<Typed>>(&std::fs::read_to_string(&path).unwrap())
            .unwrap()
            .len()
    };
    let [(serde, expected), (ours, count)] = median_pair(15, || {
        [
            time(1, typed),
            time(1, || measure::read_roster(&path).unwrap()),
        ]
    });
    assert_eq!(count, expected);
    let what = format!(
        "reading 100,000 RON warriors over a typed ron::from_str ({:.0} ms, {:.0} ms)",
        ours * 1e3,
        serde * 1e3
    );
    targets.check(&what, ours / serde, ..=2.5);
}

type Writer = fn(&[Stats]) -> Vec<u8>;

pub fn check_growth(folder: &Path, targets: &mut Targets) {
    let formats: [(&str, Writer); 10] = [
        ("plain.ron", |stats| roster_text(stats).into()),
        ("nested.ron", nested_ron),
        ("keyed.json", keyed_json),
        ("sections.toml", toml_sections),
        ("list.yaml", yaml),
        ("unity.asset", unity_asset),
        ("godot.tres", godot_resource),
        ("table.csv", csv),
        ("book.xlsx", xlsx),
        ("book.ods", ods),
    ];
    for (name, write) in formats {
        let paths = [10_000, 100_000].map(|count| {
            let path = folder.join(format!("{count}-{name}"));
            std::fs::write(&path, write(&random_stats(count, 1))).unwrap();
            assert_eq!(measure::read_roster(&path), Ok(count));
            path
        });
        let list = |path: &Path| cost(1, &["roster", "list", "--roster"], path);
        let [small, large] = median_pair(9, || [list(&paths[0]), list(&paths[1])]);
        let what = format!(
            "{name}, time for 100,000 over 10,000 ({:.3} s, {:.3} s)",
            large.0, small.0
        );
        targets.check(&what, large.0 / small.0, ..=13.0);
        let what = format!(
            "{name}, memory for 100,000 over 10,000 ({:.0} MB, {:.0} MB)",
            large.1, small.1
        );
        targets.check(&what, large.1 / small.1, ..=10.0);
    }
}

/// One text for each warrior, from its number, health, defense and offense.
fn each(stats: &[Stats], write: fn(usize, [u32; 3]) -> String) -> Vec<String> {
    let values = |stats: &Stats| [stats.health(), stats.defense(), stats.offense()];
    stats
        .iter()
        .enumerate()
        .map(|(number, stats)| write(number, values(stats)))
        .collect()
}

fn nested_ron(stats: &[Stats]) -> Vec<u8> {
    let units = each(stats, |number, [health, defense, offense]| {
        format!(
            "Unit(id: {number}, name: \"U{number}\", stats: (max_hp: Some({health}), armor: {defense}, damage: {offense}.0))"
        )
    });
    format!("Game(units: [{}])", units.join(",\n")).into()
}

fn keyed_json(stats: &[Stats]) -> Vec<u8> {
    let units = each(stats, |number, [health, defense, offense]| {
        format!(r#""U{number}": {{"hp": {health}, "armor": {defense}, "damage": {offense}}}"#)
    });
    format!(r#"{{"units": {{{}}}}}"#, units.join(",\n")).into()
}

fn toml_sections(stats: &[Stats]) -> Vec<u8> {
    let units = each(stats, |number, [health, defense, offense]| {
        format!("[units.U{number}]\nhp = {health}\narmor = {defense}\ndamage = {offense}\n")
    });
    units.join("\n").into()
}

fn yaml(stats: &[Stats]) -> Vec<u8> {
    let units = each(stats, |number, [health, defense, offense]| {
        format!(
            "  - name: U{number}\n    hp: {health}\n    armor: {defense}\n    damage: {offense}\n"
        )
    });
    format!("  units:\n{}", units.concat()).into()
}

fn unity_asset(stats: &[Stats]) -> Vec<u8> {
    let head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n";
    [head.into(), yaml(stats)].concat()
}

fn godot_resource(stats: &[Stats]) -> Vec<u8> {
    let units = each(stats, |number, [health, defense, offense]| {
        format!(
            r#"{{"name": "U{number}", "hp": {health}, "armor": {defense}, "damage": {offense}}}"#
        )
    });
    let head = "[gd_resource type=\"Resource\" format=3]\n\n[resource]\n";
    format!("{head}units = [{}]\n", units.join(",\n")).into()
}

const TITLES: [&str; 4] = ["name", "hp", "def", "atk"];

fn csv(stats: &[Stats]) -> Vec<u8> {
    let rows = each(stats, |number, [health, defense, offense]| {
        format!("U{number},{health},{defense},{offense}\n")
    });
    format!("{}\n{}", TITLES.join(","), rows.concat()).into()
}

fn xlsx(stats: &[Stats]) -> Vec<u8> {
    fn text(text: &str) -> String {
        format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>")
    }
    let rows = each(stats, |number, values| {
        let numbers = values.map(|value| format!("<c><v>{value}</v></c>"));
        format!(
            "<row>{}{}</row>",
            text(&format!("U{number}")),
            numbers.concat()
        )
    });
    let sheet = format!(
        "<worksheet><sheetData><row>{}</row>{}</sheetData></worksheet>",
        TITLES.map(text).concat(),
        rows.concat()
    );
    let template = include_bytes!("../../tests/data/units.xlsx");
    // A second sheet of warriors would raise a question.
    let template = with_part(
        template,
        "xl/worksheets/sheet3.xml",
        "<worksheet><sheetData/></worksheet>",
    );
    with_part(&template, "xl/worksheets/sheet2.xml", &sheet)
}

fn ods(stats: &[Stats]) -> Vec<u8> {
    fn text(text: &str) -> String {
        format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        )
    }
    let rows = each(stats, |number, values| {
        let numbers = values.map(|value| {
            format!("<table:table-cell office:value-type=\"float\" office:value=\"{value}\"/>")
        });
        format!(
            "<table:table-row>{}{}</table:table-row>",
            text(&format!("U{number}")),
            numbers.concat()
        )
    });
    let header = format!(
        "<table:table-row>{}</table:table-row>",
        TITLES.map(text).concat()
    );
    let content = format!(
        "<table:table table:name=\"Units\">{header}{}</table:table>",
        rows.concat()
    );
    with_part(
        include_bytes!("../../tests/data/units.ods"),
        "content.xml",
        &content,
    )
}

/// The workbook with `text` in place of one of its parts.
fn with_part(workbook: &[u8], part: &str, text: &str) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(std::io::Cursor::new(workbook)).unwrap();
    let mut new = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let replaced = old.index_for_name(part).unwrap();
    for index in (0..old.len()).filter(|&index| index != replaced) {
        new.raw_copy_file(old.by_index_raw(index).unwrap()).unwrap();
    }
    new.start_file(part, SimpleFileOptions::default()).unwrap();
    new.write_all(text.as_bytes()).unwrap();
    new.finish().unwrap().into_inner()
}

/// Converting must stay linear when each warrior has a field that no other has.
pub fn check_own_fields(folder: &Path, targets: &mut Targets) {
    let paths = [10_000, 40_000].map(|count| {
        let entries = each(&random_stats(count, 1), |number, [health, _, offense]| {
            format!(r#"{{"name":"W{number}","hp":{health},"atk":{offense},"k{number}":1}}"#)
        });
        let path = folder.join(format!("{count}-own-fields.json"));
        std::fs::write(&path, format!("[{}]", entries.join(","))).unwrap();
        path
    });
    let import = |path: &PathBuf| cost(1, &["roster", "import", "--all-fields"], path);
    let [(small, _), (large, _)] = median_pair(5, || paths.each_ref().map(import));
    let what =
        format!("import --all-fields, time for 40,000 over 10,000 ({large:.2} s, {small:.2} s)");
    targets.check(&what, large / small, ..=6.0);
}
