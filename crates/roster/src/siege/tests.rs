//! Edits to sieges, as they are saved, merged and undone.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_combat::Name;
use tiltyard_combat::strategies::{name, seeded};
use tiltyard_files::Source;

use super::{Row, SiegeDraft, SiegeFile};
use crate::undo::Direction;

const CAVE: &str = "// The cave.
Siege(
    power: 25, // tuned
    monsters: [
        // The gate.
        Monster(name: Some(\"Wolf\"), hp: 1_000, loot: [1, 2]), // fast
        Monster(name: Some(\"Bat\"), hp: \"30\", count: 2),

        // The boss.
        Monster(name: None, hp: 200.0)
    ],
)
";

fn file(text: &str) -> Arc<SiegeFile> {
    Arc::new(SiegeFile::parse(Source::from_text("s", text)).unwrap())
}

fn text_of(draft: &SiegeDraft) -> String {
    draft.edited()().unwrap().source.text
}

fn named(name: &str) -> Option<Name> {
    Name::new(name).ok()
}

fn set_health(draft: &mut SiegeDraft, place: usize, health: u32) {
    draft.edit(|outline| outline.set_healths(&[(place, health)]));
}

fn move_row(draft: &mut SiegeDraft, from: usize, to: usize) {
    draft.edit(|outline| {
        let row = outline.rows.remove(from).unwrap();
        outline.rows.insert(to, row);
    });
}

#[test]
fn a_save_changes_only_what_changed_in_the_files_own_style() {
    let mut draft = SiegeDraft::new(file(CAVE));
    assert_eq!(text_of(&draft), CAVE);
    draft.edit(|outline| {
        outline.set_healths(&[(0, 2000), (1, 31), (2, 201)]);
        outline.party = named("Pike \"man\"").into_iter().collect();
        outline.rows.get_mut(2).unwrap().name = named("Troll");
    });
    let expected = CAVE
        .replace("1_000", "2_000")
        .replace("\"30\"", "\"31\"")
        .replace("None, hp: 200.0", "Some(\"Troll\"), hp: 201.0")
        .replace(
            "    monsters",
            "    hero: Some(\"Pike \\\"man\\\"\"),\n    monsters",
        );
    assert_eq!(text_of(&draft), expected);
}

#[test]
fn a_moved_row_takes_its_comments_and_a_copy_its_other_fields() {
    let mut draft = SiegeDraft::new(file(CAVE));
    move_row(&mut draft, 2, 1);
    draft.insert(1, draft.outline().rows.get(0).unwrap().clone());
    let expected = "// The cave.
Siege(
    power: 25, // tuned
    monsters: [
        // The gate.
        Monster(name: Some(\"Wolf\"), hp: 1_000, loot: [1, 2]), // fast
        Monster(name: Some(\"Wolf\"), hp: 1000, loot: [1, 2]),

        // The boss.
        Monster(name: None, hp: 200.0),
        Monster(name: Some(\"Bat\"), hp: \"30\", count: 2),
    ],
)
";
    assert_eq!(text_of(&draft), expected);
}

#[test]
fn comments_stay_with_their_rows_in_a_list_that_is_laid_out_unevenly() {
    let text = "(power: 1, monsters: [(health: 1), // one\n  (health: 2), // two\n  (health: 3)])";
    let mut draft = SiegeDraft::new(file(text));
    move_row(&mut draft, 1, 2);
    assert_eq!(
        text_of(&draft),
        "(power: 1, monsters: [(health: 1), // one\n  (health: 3),\n  (health: 2), // two\n])"
    );
}

#[test]
fn undo_brings_a_warrior_back_under_its_new_name() {
    let mut draft = SiegeDraft::new(file(
        r#"(power: 1, monsters: [(name: "Wolf"), (name: "Wolf", health: 3)])"#,
    ));
    draft.edit(|outline| drop(outline.rows.remove(0)));
    assert!(!draft.rename([(named("Wolf").unwrap(), named("Hound").unwrap())].into()));
    draft.replay(Direction::Undo);
    assert_eq!(
        text_of(&draft),
        r#"(power: 1, monsters: [(name: "Hound"), (name: "Wolf", health: 3)])"#
    );
}

#[test]
fn plain_numbers_stay_plain_for_as_long_as_they_can() {
    let mut draft = SiegeDraft::new(file("2 25\r\n30.0\r\n40\r\n"));
    draft.insert(2, Row::new(None, Some(7)));
    assert_eq!(text_of(&draft), "3 25\r\n30.0\r\n40\r\n7\r\n");
    draft.edit(|outline| outline.rows.get_mut(0).unwrap().wave = named("Gate"));
    assert!(!draft.file().can_hold(draft.outline()));
    assert!(text_of(&draft).contains("(health: 30, wave: \"Gate\"),"));
}

#[test]
fn edits_on_both_sides_are_merged_and_undo_takes_back_only_mine() {
    let mut draft = SiegeDraft::new(file(CAVE));
    set_health(&mut draft, 1, 35);
    set_health(&mut draft, 2, 300);
    let on_disk = CAVE
        .replace(
            "        // The gate.",
            "        Monster(name: Some(\"Rat\"), hp: 5),",
        )
        .replace("count: 2", "count: 4")
        .replace("200.0", "250.0");
    let conflicts = draft.conflicts(&file(&on_disk));
    let asked: Vec<_> = conflicts
        .iter()
        .map(|conflict| [&conflict.subject, &conflict.mine, &conflict.theirs])
        .collect();
    assert_eq!(asked, [["Monster, health", "300", "250"]]);
    draft.rebase(file(&on_disk), &[false]);
    assert_eq!(text_of(&draft), on_disk.replace("\"30\"", "\"35\""));
    draft.replay(Direction::Undo);
    draft.replay(Direction::Undo);
    assert_eq!(text_of(&draft), on_disk.replace("250.0", "200.0"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_run_of_edits_reads_back_and_is_undone_whole(
        text in prop::sample::select(vec![
            CAVE.to_owned(),
            CAVE.replace('\n', "\r\n"),
            "(hero: \"A\", monsters: [(name: \"B\"),(health: 3, wave: 1, def: \"x\")]) // The cave.".to_owned(),
            "/* The cave. */ (monsters: [\n(\n  health: 3, // three\n  wave: Gate\n), (health: 4),\n], attack_power: 9)".to_owned(),
            "(power: 1, monsters: [ // The cave.\n(health: 1), (health: 2), // two\n  (health: 3)])".to_owned(),
        ]),
        edits in vec((0..9_u8, 0..6_usize, 1..900_u32, prop::option::of(name())), 1..12),
    ) {
        let original = file(&text);
        let mut draft = SiegeDraft::new(Arc::clone(&original));
        for (kind, place, number, name) in edits {
            let rows = draft.outline().rows.len();
            let place = place % rows;
            match kind {
                0 => draft.insert(number as usize % (rows + 1), Row::new(name, Some(number))),
                1 if rows > 1 => draft.edit(|outline| drop(outline.rows.remove(place))),
                2 => move_row(&mut draft, place, number as usize % rows),
                3 => draft.edit(|outline| {
                    outline.power = (number % 2 == 0).then_some(number);
                    outline.party = name.into_iter().cycle().take(number as usize % 4).collect();
                    outline.gauntlet = super::GauntletOptions {
                        level: (number % 3 == 0).then_some(number % 50),
                        together: number % 5 < 2,
                        rest: (number % 7 < 2).then_some(tiltyard_combat::Percent::whole(number % 100)),
                        survival: tiltyard_combat::Band::new((number % 150).into(), 95.0),
                    };
                }),
                4 => draft.mark_saved(draft.edited()().unwrap(), draft.outline().clone()),
                _ => draft.edit(|outline| {
                    let row = outline.rows.get_mut(place).unwrap();
                    row.count = 1 + number % 3;
                    row.defense = (number % 5 == 0).then_some(number.into());
                    row.offense = tiltyard_combat::StatValue::of_dice(&format!("2d6+{number}")).filter(|_| number % 3 == 0);
                    row.health = (name.is_none() || number % 2 == 0).then_some(number.into());
row.wave = if kind > 6 { name.clone() } else { None };
                    row.name = name;
                }),
            }
            let edited = draft.edited()();
            prop_assert!(edited.as_ref().is_ok_and(|edited| edited.source.text.contains("The cave.")), "{:?}", edited.err());
        }
        let recovered = SiegeDraft::restored(Arc::clone(draft.file()), &draft.edited()().unwrap(), &draft.origins()());
        prop_assert_eq!(text_of(&recovered), text_of(&draft));
        while draft.can_undo() {
            draft.replay(Direction::Undo);
        }
        prop_assert_eq!(draft.outline(), &original.outline);
    }
}
