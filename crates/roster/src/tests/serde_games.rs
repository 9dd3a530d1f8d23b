//! Games as serde sees them: whatever Tiltyard saves, the game's own types read back as it was meant.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_combat::strategies::{seeded, stats};
use tiltyard_combat::{Band, Name, Stat, StatBlock, strategies};

use super::serde_types::{Bare, Flat, Holder, Nested, Newtype, Unit, Wrapper};
use super::*;
use crate::Field;

#[derive(Clone, Debug)]
enum Dialect {
    Ron(Option<PrettyConfig>),
    Json { is_pretty: bool },
    Toml { is_pretty: bool },
    Yaml,
}

impl Dialect {
    fn write(&self, value: &impl Serialize) -> (&'static str, String) {
        match self {
            Self::Yaml => ("u.yaml", serde_norway::to_string(value).unwrap()),
            Self::Ron(None) => ("u.ron", ron::to_string(value).unwrap()),
            Self::Ron(Some(config)) => (
                "u.ron",
                ron::ser::to_string_pretty(value, config.clone()).unwrap(),
            ),
            Self::Json { is_pretty: false } => ("u.json", serde_json::to_string(value).unwrap()),
            Self::Json { is_pretty: true } => {
                ("u.json", serde_json::to_string_pretty(value).unwrap())
            }
            Self::Toml { is_pretty: false } => ("u.toml", toml::to_string(value).unwrap()),
            Self::Toml { is_pretty: true } => ("u.toml", toml::to_string_pretty(value).unwrap()),
        }
    }

    fn read<T: DeserializeOwned>(&self, text: &str) -> T {
        let read = match self {
            Self::Yaml => serde_norway::from_str(text).map_err(|error| error.to_string()),
            Self::Ron(_) => ron::from_str(text).map_err(|error| error.to_string()),
            Self::Json { .. } => serde_json::from_str(text).map_err(|error| error.to_string()),
            Self::Toml { .. } => toml::from_str(text).map_err(|error| error.to_string()),
        };
        read.unwrap_or_else(|error| panic!("the game cannot load its file: {error}\n{text}"))
    }
}

fn ron_dialect() -> impl Strategy<Value = Dialect> {
    let layout = (
        select(&["\n", "\r\n"][..]),
        select(&["    ", "\t", ""][..]),
        select(&[" ", ""][..]),
        1..9_usize,
    );
    let pretty = (layout, any::<[bool; 8]>(), 0..8_usize).prop_map(
        |((line_end, indent, gap, depth), flags, extensions)| {
            PrettyConfig::new()
                .new_line(line_end)
                .indentor(indent)
                .separator(gap)
                .depth_limit(depth)
                .struct_names(flags[0])
                .separate_tuple_members(flags[1])
                .enumerate_arrays(flags[2])
                .compact_arrays(flags[3])
                .compact_structs(flags[4])
                .compact_maps(flags[5])
                .escape_strings(flags[6])
                .number_suffixes(flags[7])
                .extensions(Extensions::from_bits_truncate(extensions))
        },
    );
    prop::option::weighted(0.9, pretty).prop_map(Dialect::Ron)
}

#[derive(Clone, Debug)]
enum Move {
    Stat(Index, Stat, StatBlock),
    Rename(Index, Name),
    Group(Index, Option<Name>),
    /// No game here has a field for it.
    Target(Index),
    Add(Index, Name, StatBlock),
    Delete(Index),
    Undo,
    Save,
}

/// Where every key is a number the game may need one, so a copy gets the next number for its name.
fn name() -> impl Strategy<Value = Name> {
    let is_name = |name: &Name| {
        name.as_str().parse::<i64>().is_err() && !crate::read::is_divider(name.as_str())
    };
    strategies::name().prop_filter("a number or a divider", is_name)
}

fn group() -> impl Strategy<Value = Option<Name>> {
    prop::option::of(select(&["Grunt", "Elite"][..]).prop_map(|group| Name::new(group).unwrap()))
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let who = any::<Index>;
    let one = prop_oneof![
        3 => (who(), select(&Stat::ALL[..]), stats()).prop_map(|(who, stat, stats)| Move::Stat(who, stat, stats)),
        2 => (who(), name()).prop_map(|(who, name)| Move::Rename(who, name)),
        3 => (who(), group()).prop_map(|(who, group)| Move::Group(who, group)),
        1 => who().prop_map(Move::Target),
        3 => (who(), name(), stats()).prop_map(|(who, name, stats)| Move::Add(who, name, stats)),
        3 => who().prop_map(Move::Delete),
        3 => select(vec![Move::Undo, Move::Save]),
    ];
    vec(one, 1..10)
}

type Cast = BTreeMap<Name, (StatBlock, Option<Name>, u8)>;

fn cast() -> impl Strategy<Value = Cast> {
    prop::collection::btree_map(name(), (stats(), group(), any::<u8>()), 1..5)
}

fn play<U: Unit, H: Holder<U>>(dialect: &Dialect, cast: &Cast, moves: &[Move]) {
    let mut units = Vec::new();
    for ((name, (stats, group, dice)), number) in cast.iter().zip(0..) {
        let mut unit = U::new(number, *dice);
        unit.become_like(&Warrior {
            group: group.clone(),
            ..Warrior::new(name.clone(), *stats)
        });
        units.push((name.to_string(), unit));
    }
    let (file_name, text) = dialect.write(&H::of(units.clone()));
    let mut draft = Draft::new(open(file_name, &text));
    assert!(
        draft
            .warriors()
            .iter()
            .map(|warrior| &warrior.name)
            .eq(cast.keys()),
        "{text}"
    );
    // The unit whose own fields each warrior must have.
    let mut ancestors: HashMap<WarriorId, U> = draft
        .ids()
        .iter()
        .copied()
        .zip(units.into_iter().map(|(_, unit)| unit))
        .collect();
    for step in moves.iter().chain([&Move::Save]) {
        match step {
            Move::Undo => {
                draft.undo();
            }
            Move::Save => {
                let prepared = draft.base().prepare(&draft.changes());
                let prepared =
                    prepared.unwrap_or_else(|report| panic!("{report}\n{}", text_of(draft.base())));
                // An undo may bring back a variant that the file no longer shows, or clear one that all have.
                let risks = prepared.risks.diagnostics();
                assert!(
                    risks
                        .iter()
                        .all(|risk| risk.cause.contains("enum name")
                            || risk.cause.contains("may need")),
                    "{risks:?}"
                );
                check_game::<U, H>(dialect, &prepared.roster, &draft, &ancestors);
                draft.mark_saved(prepared.roster, &draft.snapshot());
            }
            _ if draft.ids().is_empty() => {}
            _ => edit::<U>(&mut draft, step, &mut ancestors),
        }
    }
}

fn edit<U: Unit>(draft: &mut Draft, step: &Move, ancestors: &mut HashMap<WarriorId, U>) {
    let (Move::Stat(who, ..)
    | Move::Rename(who, _)
    | Move::Group(who, _)
    | Move::Target(who)
    | Move::Add(who, ..)
    | Move::Delete(who)) = step
    else {
        return;
    };
    let id = *who.get(draft.ids());
    let mut warrior = draft.get(id).unwrap().clone();
    match step {
        Move::Stat(_, stat, stats) => warrior.stats = warrior.stats.with(*stat, stats.get(*stat)),
        Move::Rename(_, name) => warrior.name = name.clone(),
        Move::Group(_, None) => warrior.group = None,
        Move::Group(_, Some(group)) if U::can_have_group(group, &draft.base().warriors) => {
            warrior.group = Some(group.clone())
        }
        Move::Target(_) => warrior.target = Band::new(10.0, 62.5),
        Move::Add(_, name, stats) => {
            warrior.name = name.clone();
            warrior.stats = *stats;
        }
        _ => {}
    }
    let edit = match step {
        Move::Add(..) => Edit::Add {
            warrior,
            beside: Some(id),
        },
        Move::Delete(_) => Edit::Delete(id),
        _ => Edit::Change(id, warrior),
    };
    if let Some(added) = draft.apply([edit]).unwrap() {
        ancestors.insert(added, ancestors[&id].clone());
    }
}

fn check_game<U: Unit, H: Holder<U>>(
    dialect: &Dialect,
    saved: &Roster,
    draft: &Draft,
    ancestors: &HashMap<WarriorId, U>,
) {
    let text = text_of(saved);
    let mut ids = HashSet::new();
    let mut loaded = dialect.read::<H>(text).units();
    for (_, unit) in &mut loaded {
        assert!(
            unit.take_id().is_none_or(|id| ids.insert(id)),
            "an id is repeated in\n{text}"
        );
    }
    assert_eq!(loaded.len(), draft.ids().len(), "{text}");
    for (id, warrior) in draft.ids().iter().zip(draft.warriors().iter()) {
        let mut meant = ancestors[id].clone();
        // Once no warrior in the file shows that the game has a group, it goes into the project.
        let is_in_project = saved
            .inputs
            .own_project()
            .is_some_and(|project| project.sets(&warrior.name, Field::Group));
        let group = if is_in_project {
            None
        } else {
            warrior.group.clone()
        };
        meant.become_like(&Warrior {
            group,
            ..warrior.clone()
        });
        meant.take_id();
        let is_named_by_key = saved
            .survey
            .used
            .get(&Field::Name)
            .is_some_and(|source| source == Mapping::KEY);
        let is_it = |(key, unit): &(Option<String>, U)| {
            *unit == meant && (!is_named_by_key || key.as_deref() == Some(warrior.name.as_str()))
        };
        assert!(loaded.iter().any(is_it), "{meant:?} is not in\n{text}");
    }
    if !saved.warriors.is_empty() {
        let afresh = Reading::of(saved.inputs.clone()).into_result().unwrap();
        assert_eq!(
            super::without_game_fields(&afresh.warriors),
            super::without_game_fields(draft.warriors()),
            "{text}"
        );
    }
}

/// Every shape that the format can hold. TOML's top must be a table.
fn play_all(dialect: &Dialect, cast: &Cast, moves: &[Move]) {
    type Map<U> = BTreeMap<String, U>;
    play::<Flat, Wrapper<Vec<Flat>>>(dialect, cast, moves);
    play::<Flat, Map<Flat>>(dialect, cast, moves);
    play::<Nested, Wrapper<Wrapper<Vec<Nested>>>>(dialect, cast, moves);
    play::<Nested, Wrapper<Map<Nested>>>(dialect, cast, moves);
    play::<Bare, Wrapper<Newtype<Map<Bare>>>>(dialect, cast, moves);
    if !matches!(dialect, Dialect::Toml { .. }) {
        play::<Flat, Vec<Flat>>(dialect, cast, moves);
        play::<Nested, Newtype<Vec<Nested>>>(dialect, cast, moves);
        play::<Bare, Map<Bare>>(dialect, cast, moves);
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_game_reads_back_its_ron(dialect in ron_dialect(), cast in cast(), moves in moves()) {
        play_all(&dialect, &cast, &moves);
    }

    #[test]
    fn a_game_reads_back_its_json(is_pretty: bool, cast in cast(), moves in moves()) {
        play_all(&Dialect::Json { is_pretty }, &cast, &moves);
    }

    #[test]
    fn a_game_reads_back_its_yaml(cast in cast(), moves in moves()) {
        play_all(&Dialect::Yaml, &cast, &moves);
    }

    #[test]
    fn a_game_reads_back_its_toml(is_pretty: bool, cast in cast(), moves in moves()) {
        play_all(&Dialect::Toml { is_pretty }, &cast, &moves);
    }
}
