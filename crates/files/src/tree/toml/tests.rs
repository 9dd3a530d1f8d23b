//! The `toml` crate is the judge of what a TOML file holds.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tiltyard_combat::strategies::seeded;
use toml::Value;

use crate::Source;
use crate::tree::{Kind, Node, Tree};

fn value_of(node: Node) -> Value {
    if node.kind().is_keyed() {
        let member = |member: Node| (member.key().unwrap().into_owned(), value_of(member));
        Value::Table(node.children().map(member).collect())
    } else if node.kind().is_sequence() {
        Value::Array(node.children().map(value_of).collect())
    } else if node.kind() == Kind::Text {
        Value::String(node.text().unwrap().into_owned())
    } else {
        node.raw().parse().unwrap()
    }
}

fn assert_read_alike(text: &str) {
    let source = Source::decode(Path::new("a.toml"), text.as_bytes()).unwrap();
    let ours = Tree::toml(&source)
        .ok()
        .map(|tree| value_of(tree.root().unwrap()));
    assert_eq!(ours, text.parse().ok().map(Value::Table), "{text}");
}

fn statement() -> impl Strategy<Value = String> {
    let part = select(vec![
        "a",
        "b",
        "c",
        "d",
        "\"a\"",
        "'b'",
        "\"\\u0063\"",
        "\"\"",
    ]);
    let key = vec(part, 1..4).prop_map(|parts| parts.join("."));
    let value = select(vec![
        "1",
        "-1_0.5",
        "true",
        "'é'",
        "\"\"\"x\n[y]\"\"\"",
        "1979-05-27 07:32:00",
        "[]",
        "[1, # ]\n[2], {a = 1}]",
        "{}",
        "{a.b = 1, a.c = 2}",
        "{a = 1, 'a' = 2}",
        "10-20",
        "[1",
        "",
    ]);
    (key, value, 0..4).prop_map(|(key, value, form)| match form {
        0 => format!("[{key}]\n"),
        1 => format!("[[{key}]]\n"),
        _ => format!("{key} = {value}\n"),
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_file_is_read_or_refused_as_the_toml_crate_does(statements in vec(statement(), 0..6)) {
        assert_read_alike(&statements.concat());
    }
}

#[test]
fn a_long_file_is_read_whole_and_a_late_duplicate_is_found() {
    let unit = |number| format!("[unit.u{number}]\nhp = [\n{number},\n]\n");
    let text: String = (0..2000).map(unit).collect();
    assert_read_alike(&text);
    assert_read_alike(&(text + &unit(0)));
}
