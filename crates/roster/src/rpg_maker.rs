//! RPG Maker MV and MZ: what the numbers in `Enemies.json` mean, and the rules of the normal attack.

use std::path::{Path, PathBuf};

use tiltyard_combat::formula::{FieldPath, Step};
use tiltyard_combat::{FieldKey, FieldValue, GameFields, RPG_MAKER_PARAMS, RuleKind, Rules};
use tiltyard_files::spelling::words;
use tiltyard_files::tree::{Node, Tree};
use tiltyard_files::{Diagnostic, RawFile, Source, assets};

use crate::amount::exact;
use crate::{Field, Mapping};

/// The traits with this code add up to the rates below, by their `dataId`.
const RATE_CODE: f64 = 22.0;
const RATES: [&str; 4] = ["hit", "eva", "cri", "cev"];
const USUAL_FORMULA: &str = "a.atk * 4 - b.def * 2";
const USUAL_VARIANCE: f64 = 20.0;
/// Each `??` here and in the damage rule is for a siege's own monsters, which have only the three stats.
const INITIATIVE: &str = "let agi = a.agi ?? 0; agi + between(0, floor(5 + agi / 4) - 1)";

pub(crate) fn holds_enemies(tree: &Tree) -> bool {
    let first = tree
        .root()
        .and_then(|root| root.children().find_map(Node::optional));
    first.is_some_and(Node::is_rpg_maker_enemy)
}

pub(crate) fn mapping() -> Mapping {
    let stats = [
        (Field::HEALTH, "params[0]"),
        (Field::DEFENSE, "params[3]"),
        (Field::OFFENSE, "params[2]"),
    ];
    Mapping {
        fields: stats.map(|(field, path)| (field, path.to_owned())).into(),
        ..Mapping::default()
    }
}

/// Where the skills would be, if the roster at this path is RPG Maker's.
pub(crate) fn skills_path(roster: &Path) -> Option<PathBuf> {
    assets::has_extension(roster, &["json"]).then(|| roster.with_file_name("Skills.json"))
}

fn number(record: Node, key: &str) -> Option<f64> {
    exact(record.child(key)?)
}

/// An enemy's fields under the engine's names. The numbers that only the editor has a use for become read-only.
pub(crate) fn fields(enemy: Node, written: &GameFields) -> GameFields {
    let key = |name: &str| FieldKey::new(FieldPath::of_key(name));
    let mut params = Vec::new();
    let mut others = Vec::new();
    for (own, value) in written.iter() {
        match (&own.path().0[..], value) {
            ([Step::Key(list), Step::Index(index)], _) if list == "params" => {
                params.push((key(RPG_MAKER_PARAMS[*index]), value.clone()))
            }
            ([Step::Key(name)], _) if name == "exp" || name == "gold" => {
                others.push((own.clone(), value.clone()))
            }
            (_, FieldValue::Number(number)) => {
                others.push((own.clone(), FieldValue::Fixed(*number)))
            }
            _ => others.push((own.clone(), value.clone())),
        }
    }
    for (id, rate) in (0..).zip(RATES) {
        let traits = enemy.child("traits").into_iter().flat_map(Node::children);
        let own = traits.filter(|&item| {
            number(item, "code") == Some(RATE_CODE) && number(item, "dataId") == Some(id.into())
        });
        let sum = own
            .filter_map(|item| number(item, "value"))
            .fold(0.0, |sum, value| sum + value);
        params.push((key(rate), FieldValue::Fixed(sum)));
    }
    params.into_iter().chain(others).collect()
}

/// The rules of the normal attack: skill 1 of `skills`, or the one that a new game has.
pub(crate) fn rules(skills: Option<&RawFile>) -> Result<Rules, Diagnostic> {
    let tree = skills
        .map(|file| Tree::json(&Source::decode(&file.path, &file.bytes)?))
        .transpose()?;
    let skill = tree
        .as_ref()
        .and_then(|tree| tree.root()?.children().nth(1));
    let damage = skill.and_then(|skill| skill.child("damage"));
    let written = damage.and_then(|damage| damage.child("formula"));
    let text = written.and_then(Node::text).unwrap_or(USUAL_FORMULA.into());
    let formula = text.trim().trim_end_matches(';').replace("Math.", "");
    let refuse = |cause: String| {
        let help = "change it, or write `rules` of your own in a tiltyard.ron";
        let cause = format!("the formula of the normal attack cannot be followed: {cause}");
        written.map_or_else(
            || Diagnostic::new("", &cause, help),
            |node| node.problem(&cause, help),
        )
    };
    if formula.contains('^') {
        return Err(refuse(
            "in RPG Maker `^` works on bits, and is not a power".to_owned(),
        ));
    }
    if let Some(pool) = words(&formula)
        .into_iter()
        .find(|word| matches!(word.as_str(), "hp" | "mp" | "tp"))
    {
        return Err(refuse(format!(
            "`{pool}` is a current value, which no rule can read"
        )));
    }

    let variance = damage
        .and_then(|damage| number(damage, "variance"))
        .unwrap_or(USUAL_VARIANCE);
    let may_be_critical = damage
        .and_then(|damage| damage.child("critical"))
        .is_none_or(|flag| flag.raw() == "true");
    let critical = if may_be_critical {
        " * (chance((a.cri ?? 0) * (1 - (b.cev ?? 0))) ? 3 : 1)"
    } else {
        ""
    };
    let mut lands = match skill.and_then(|skill| number(skill, "hitType")) {
        Some(0.0 | 2.0) => "1".to_owned(),
        _ => "(a.hit ?? 1) * (1 - (b.eva ?? 0))".to_owned(),
    };
    if let Some(rate) = skill
        .and_then(|skill| number(skill, "successRate"))
        .filter(|&rate| rate != 100.0)
    {
        lands += &format!(" * {}", rate / 100.0);
    }
    let blow = format!(
        "let base = max(0, {formula}){critical}; let amp = floor(base * {variance} / 100); \
         chance({lands}) ? round(base + dice(2, amp + 1) - 2 - amp) : miss"
    );
    let rules = Rules::default()
        .with(RuleKind::Damage, &blow)
        .and_then(|rules| rules.with(RuleKind::Initiative, INITIATIVE));
    rules.map_err(|error| refuse(error.cause))
}
