//! The answers that a question offers, and which of them comes first.

use super::asking::asked;
use super::*;

#[test]
fn a_block_among_a_warriors_moves_is_no_defense() {
    let text = r#"[(name: "Imp", hp: 9, moves: [Attack(4), Block(7)])]"#;
    assert_eq!(asked(&[("r.ron", text)]), (vec![], "Imp 9/0/4".to_owned()));
}

#[test]
fn an_offense_that_each_entry_names_differently_is_offered_as_one() {
    let text = r#"[(name: "Imp", hp: 9, bite_damage: 4), (name: "Orc", hp: 30, club_damage: 8)]"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["offense"], "Imp 9/0/4; Orc 30/0/8".to_owned())
    );
}

#[test]
fn several_attacks_are_offered_as_their_sum() {
    let text = r#"[(name: "Imp", hp: 9, attacks: [(damage: 1), (damage: 8)]), (name: "Orc", hp: 30, attacks: [(damage: 5)])]"#;
    let survey = reading(vec![raw("r.ron", text)], Mapping::default())
        .roster
        .survey;
    let sum = survey.questions[0].answers[1].choice.clone();
    let roster = reading(vec![raw("r.ron", text)], sum).into_result();
    assert_eq!(summary(&roster.unwrap()), "Imp 9/0/9; Orc 30/0/5");
}

#[test]
fn a_field_with_negative_numbers_is_not_the_likeliest_offense() {
    let text = "[(name: \"Imp\", hp: 9, weapon_power: -3, bite: 4)]";
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["offense"], "Imp 9/0/4".to_owned())
    );
}

#[test]
fn the_likeliest_offense_is_each_warriors_first_attack_wherever_that_is_among_its_actions() {
    let text = r#"[
        (name: "Imp", hp: 9, actions: [(damage_dice: "1d4"), (damage_dice: "1d6", damage_bonus: 7)]),
        (name: "Orc", hp: 30, actions: [(name: "Roar"), (damage_dice: "2d6", damage_bonus: 3)]),
        (name: "Yak", hp: 44, actions: [(name: "Roar"), (damage_dice: "1d8", damage_bonus: 1)]),
        (name: "Egg", hp: 1, actions: []),
    ]"#;
    assert_eq!(
        asked(&[("r.ron", text)]).1,
        "Imp 9/0/1d4; Orc 30/0/2d6+3; Yak 44/0/1d8+1; Egg 1/0/0"
    );
    assert_eq!(
        asked(&[("r.ron", &text.replace("damage_bonus", "reach"))]).1,
        "Imp 9/0/1d4; Orc 30/0/2d6; Yak 44/0/1d8; Egg 1/0/0"
    );
}

#[test]
fn only_the_outer_list_of_actions_is_searched_for_the_first_attack() {
    let text = r#"[
        (name: "Imp", hp: 9, attacks: [(attacks: [(damage: 4)])]),
        (name: "Orc", hp: 30, attacks: [(attacks: [(reach: 2)]), (attacks: [(damage: 8), (damage: 1)])]),
    ]"#;
    assert_eq!(asked(&[("r.ron", text)]).1, "Imp 9/0/4; Orc 30/0/8");
}

#[test]
fn dice_that_are_written_as_a_block_are_offered_as_dice() {
    let text = r#"[(name: "Imp", hp: 9, bite: (count: 2, sides: 6))]"#;
    let first = reading(vec![raw("r.ron", text)], Mapping::default());
    assert_eq!(first.roster.survey.questions[0].answers[0].samples, "2d6");
}

#[test]
fn of_two_fields_like_a_health_the_one_beside_the_other_stats_is_likelier() {
    let text =
        r#"[(name: "Imp", max_cp: 70, stats: (base_attack: 4, base_defense: 2, base_stamina: 9))]"#;
    assert_eq!(asked(&[("r.ron", text)]).1, "Imp 9/2/4");
}

#[test]
fn kinds_of_damage_are_added_up_but_dice_are_preferred_to_their_average() {
    let kinds = r#"[(name: "Imp", hp: 9, damage: (fire: 4)), (name: "Orc", hp: 30, damage: (ice: 6, blunt: 2))]"#;
    assert_eq!(asked(&[("r.ron", kinds)]).1, "Imp 9/0/4; Orc 30/0/8");
    let dice = r#"[(name: "Imp", hp: 9, actions: [(damage: [(avg: 3, dice: "1d6")])])]"#;
    assert_eq!(asked(&[("r.ron", dice)]).1, "Imp 9/0/1d6");
}

#[test]
fn neither_an_attacks_timing_nor_the_dice_of_the_health_is_the_likeliest_offense() {
    for other in [
        "ai: (attack_every: 30), hp: 9",
        r#"hp: (base: 9, formula: "2d8")"#,
    ] {
        let text = format!(r#"[(name: "Imp", strength: 4, {other})]"#);
        assert_eq!(asked(&[("r.ron", &text)]).1, "Imp 9/0/4", "{other}");
    }
}

#[test]
fn a_reduction_of_damage_is_no_offense() {
    let text = r#"[(name: "Imp", hp: 9, dmg_reduction: 2)]"#;
    assert_eq!(asked(&[("r.ron", text)]).1, "Imp 9/2/0");
}

#[test]
fn base_stats_come_before_growths() {
    let text =
        r#"[(name: "Imp", growths: {Hp: 70, Str: 40, Def: 25}, bases: {Hp: 9, Str: 4, Def: 2})]"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["offense"], "Imp 9/2/4".to_owned())
    );
}
