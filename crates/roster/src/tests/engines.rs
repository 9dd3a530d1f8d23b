//! YAML, and the files of Unity, Godot and RPG Maker.

use tiltyard_combat::{FieldKey, Name, RuleKind, Stat};

use super::*;

fn edited(
    name: &str,
    text: &str,
    edit: impl FnOnce(&mut Draft) -> Vec<Edit>,
) -> Result<String, String> {
    let mut draft = Draft::new(open(name, text));
    let edits = edit(&mut draft);
    draft.apply(edits).map_err(|error| error.cause)?;
    let prepared = draft
        .base()
        .prepare(&draft.changes())
        .map_err(|report| report.to_string())?;
    Ok(text_of(&prepared.roster).to_owned())
}

fn with_health(index: usize, health: u32) -> impl FnOnce(&mut Draft) -> Vec<Edit> {
    move |draft| {
        let mut warrior = draft.warriors()[index].clone();
        warrior.set_stat(Stat::Health, health.into());
        vec![Edit::Change(draft.ids()[index], warrior)]
    }
}

fn with_copy(draft: &mut Draft) -> Vec<Edit> {
    let warrior = Warrior {
        name: Name::new("Yes").unwrap(),
        ..draft.warriors()[0].clone()
    };
    vec![Edit::Add {
        warrior,
        beside: Some(draft.ids()[0]),
    }]
}

const YAML: &str = "# Foes, é\nfoes:\n  - name: 'Imp''s' # small\n    hp: 9\n    note: |\n      two\n      lines\n    tags:\n    atk: 1d6\n\n  - {name: \"Orc\", hp: 30, atk: [2, 4]}\nnext: 1\n";

#[test]
fn yaml_keeps_its_comments_and_layout() {
    for text in [YAML.to_owned(), YAML.replace('\n', "\r\n")] {
        assert_eq!(
            summary(&open("r.yaml", &text)),
            "Imp's 9/0/1d6; Orc 30/0/2-4"
        );
        assert_eq!(
            edited("r.yaml", &text, with_health(0, 11)).unwrap(),
            text.replace('9', "11")
        );
    }
    let copy = "  - name: 'Yes' # small\n    hp: 9\n    note: |\n      two\n      lines\n    tags:\n    atk: 1d6\n";
    assert!(edited("r.yaml", YAML, with_copy).unwrap().contains(copy));
    let without_imp = edited("r.yaml", YAML, |draft| vec![Edit::Delete(draft.ids()[0])]);
    assert_eq!(
        without_imp.unwrap(),
        "# Foes, é\nfoes:\n\n  - {name: \"Orc\", hp: 30, atk: [2, 4]}\nnext: 1\n"
    );
}

#[test]
fn a_merged_value_is_read_and_is_not_edited_through_its_alias() {
    let text = "Imp: &imp\n  hp: 9\n  atk: &four 4\nOrc:\n  <<: *imp\n  hp: 30\nRat: {hp: 2, atk: *four}\n";
    let roster = open("r.yaml", text);
    assert_eq!(summary(&roster), "Imp 9/0/4; Orc 30/0/4; Rat 2/0/4");
    let is_locked = |index: usize| roster.warriors[index].fixed.holds(Stat::Offense);
    assert_eq!([0, 1, 2].map(is_locked), [false, true, true]);
    assert_eq!(
        edited("r.yaml", text, with_health(1, 31)).unwrap(),
        text.replace("30", "31")
    );
}

#[test]
fn aliases_cannot_multiply_a_small_file() {
    let mut text = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n".to_owned();
    for level in 1..12 {
        text += &format!(
            "a{level}: &a{level} [{}]\n",
            vec![format!("*a{}", level - 1); 10].join(", ")
        );
    }
    let errors = reading(vec![raw("r.yaml", &text)], Mapping::default())
        .errors
        .to_string();
    assert!(errors.contains("repeat far more values"), "{errors}");
}

const UNITY: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: 0a1b, type: 3}\n  m_Name: imp_data\n  m_EditorClassIdentifier: \n  enemyName: Imp\n  stats:\n    maxHealth: 9\n    damage: 4\n";
const GODOT: &str = "[gd_resource type=\"Resource\" format=3]\n\n[sub_resource type=\"Resource\" id=\"Resource_a\"]\nmax_health = 9\ndamage = 4.0\n\n[resource]\nname = &\"Imp\"\nstory = \"Two\nlines\"\ntint = Color(1, 0, 0, 1)\nloot = Array[int]([1, 2])\nstats = SubResource(\"Resource_a\")\n";

#[test]
fn an_engines_file_has_its_values_edited_but_no_warrior_added() {
    for (name, text) in [("imp.asset", UNITY), ("imp.tres", GODOT)] {
        assert_eq!(summary(&open(name, text)), "Imp 9/0/4");
        assert_eq!(
            edited(name, text, with_health(0, 12)).unwrap(),
            text.replace('9', "12")
        );
        assert!(
            edited(name, text, with_copy)
                .unwrap_err()
                .contains("belongs to its game engine")
        );
    }
}

#[test]
fn unitys_serialized_properties_are_fields() {
    let text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: Imp\n  <MaxHealth>k__BackingField: 9\n  <Damage>k__BackingField: 4\n";
    assert_eq!(summary(&open("Imp.asset", text)), "Imp 9/0/4");
    assert_eq!(
        edited("Imp.asset", text, with_health(0, 12)).unwrap(),
        text.replace(": 9", ": 12")
    );
}

#[test]
fn components_are_known_by_their_type_in_any_order() {
    let text = "- name: Imp\n  components:\n  - {type: Health, max: 9}\n  - {type: Melee, damage: 4}\n\
        - name: Orc\n  components:\n  - {type: Battery, max: 500}\n  - {type: Melee, damage: 8}\n  - {type: Health, max: 30}\n";
    assert_eq!(summary(&open("r.yaml", text)), "Imp 9/0/4; Orc 30/0/8");
    assert_eq!(
        edited("r.yaml", text, with_health(1, 31)).unwrap(),
        text.replace("30", "31")
    );
}

#[test]
fn a_godot_unit_with_the_default_health_is_not_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    for (name, health) in [("Bat", ""), ("Orc", "max_health = 30\n")] {
        let text = format!(
            "[gd_resource format=3]\n\n[resource]\nname = \"{name}\"\n{health}damage = 2\n"
        );
        std::fs::write(folder.path().join(format!("{name}.tres")), text).unwrap();
    }
    let mut request = Request::from(Origin::Disk(folder.path().to_owned()));
    let refusal = Roster::load(&request).err().unwrap().to_string();
    assert!(
        refusal.contains("Bat.tres") && refusal.contains("`max_health ?? 10`"),
        "{refusal}"
    );
    request
        .mapping
        .fields
        .insert(crate::Field::HEALTH, "max_health ?? 10".to_owned());
    assert_eq!(
        summary(&Roster::load(&request).unwrap()),
        "Bat 10/0/2; Orc 30/0/2"
    );
}

const ENEMIES: &str = r#"[null,
{"id":1,"battlerName":"Imp","name":"Imp","params":[90,0,20,10,5,6,30,8],"traits":[{"code":22,"dataId":0,"value":0.5},{"code":22,"dataId":0,"value":0.25},{"code":22,"dataId":2,"value":0.2}]},
{"id":2,"battlerName":"Orc","name":"Orc","params":[300,0,40,15,1,1,9,1],"traits":[{"code":22,"dataId":1,"value":0.2},{"code":22,"dataId":3,"value":0.5}]},
{"id":3,"battlerName":"","name":"","params":[100,0,10,10,10,10,10,10],"traits":[]}
]"#;

#[test]
fn rpg_makers_enemies_open_with_its_names_and_its_normal_attack() {
    let roster = open("Enemies.json", ENEMIES);
    assert_eq!(summary(&roster), "Imp 90/10/20; Orc 300/15/40");
    let [imp, orc] = [0, 1].map(|index| &roster.warriors[index]);
    let value = |name: &str| imp.value(&FieldKey::parse(name)).unwrap().mean().unwrap();
    assert_eq!(
        ["mhp", "mdf", "params[6]", "hit"].map(value),
        [90.0, 6.0, 30.0, 0.75]
    );
    // 50 a blow, three times that in one of ten, and it lands 0.75 × 0.8 of the time.
    let damage = &roster.rules().attack(imp, orc).unwrap().damage;
    assert!(
        (damage.mean() - 0.6 * (0.9 * 50.0 + 0.1 * 150.0)).abs() < 1e-9 && damage.most() == 180
    );
    assert!(!roster.rules().rule(RuleKind::Initiative).is_default());

    let faster = edited("Enemies.json", ENEMIES, |draft| {
        let mut imp = draft.warriors()[0].clone();
        imp.fields.set_number(&FieldKey::parse("agi"), 31.0);
        vec![Edit::Change(draft.ids()[0], imp)]
    });
    assert_eq!(faster.unwrap(), ENEMIES.replace("6,30,8", "6,31,8"));
}

#[test]
fn rpg_makers_rules_also_fight_a_monster_that_has_only_the_three_stats() {
    let roster = open("Enemies.json", ENEMIES);
    let slime: tiltyard_combat::Warrior = "Slime 60 0 10".parse().unwrap();
    let damage = &roster
        .rules()
        .attack(&slime, &roster.warriors[1])
        .unwrap()
        .damage;
    // 4 × 10 − 2 × 15, which the Orc evades one time in five.
    assert!((damage.mean() - 0.8 * 10.0).abs() < 1e-9);
}

#[test]
fn the_normal_attack_is_skill_1_unless_its_formula_cannot_be_followed() {
    let rules = |formula: &str| {
        let skill = format!(
            r#"[null, {{"id": 1, "hitType": 0, "damage": {{"critical": false, "formula": "{formula}", "variance": 0}}}}]"#
        );
        crate::rpg_maker::rules(Some(&raw("Skills.json", &skill)))
    };
    let roster = open("Enemies.json", ENEMIES);
    let attack = rules("Math.max(1, a.mat * 3 - b.mdf);")
        .unwrap()
        .attack(&roster.warriors[0], &roster.warriors[1])
        .unwrap();
    assert_eq!(attack.damage.certain(), Some(14.into()));
    assert!(
        rules("a.atk ^ 2")
            .unwrap_err()
            .cause
            .contains("not a power")
    );
    assert!(
        rules("b.hp / 2")
            .unwrap_err()
            .cause
            .contains("current value")
    );
}
