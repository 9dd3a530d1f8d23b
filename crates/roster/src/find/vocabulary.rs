//! Guesses from a key or header which warrior field it names, and how confidently.

use tiltyard_combat::Stat;
use tiltyard_files::spelling::{is_spelled, is_typo_for, words};

use crate::Field;

/// How well a name matches a field. Earlier variants are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Chosen,
    /// A maximum such as `Max HP`, preferred to the current health next to it.
    Maximum,
    /// A column with the field's canonical name. For keys, that counts only as `Alias`.
    OwnName,
    Alias,
    /// A stat with a neutral qualifier, such as `base_attack`.
    Qualified,
    /// A column such as `Melee Attack`, preferred to a `Damage` column next to it.
    PartialColumn,
    Damage,
    QualifiedDamage,
    /// One kind of the stat, such as `melee_attack`.
    Partial,
    PartialDamage,
    Strength,
    QualifiedStrength,
    /// A current value, such as `current_hp`.
    Current,
    /// For a name: the entry's key in its map.
    Key,
    Id,
    /// A name under a key such as `display_name` or `title`.
    Title,
    NumericId,
    Kind,
    Type,
    /// A column such as `Attack Bonus`, used only as a last resort.
    Doubtful,
}

impl Fit {
    /// Whether the match is the field itself, not one kind of it such as `melee_attack`.
    pub fn is_sure(self) -> bool {
        !matches!(self, Self::Partial | Self::PartialDamage)
    }

    pub fn is_maximum(self) -> bool {
        self == Self::Maximum
    }
}

pub(super) type Meaning = (Field, Fit);

const MAXIMUM: [&str; 2] = ["max", "maximum"];
const CURRENT: [&str; 5] = ["current", "cur", "curr", "now", "remaining"];
/// Words that can accompany a stat's name without changing its meaning.
const QUALIFIERS: &str = "base basic start starting initial init default total normal physical phys \
    value val amount points pts stat stats rating score class strength power damage dmg \
    unit enemy monster mob creature char character player hero m i f n";
/// Words that narrow a stat to one kind of it.
const KINDS: &str =
    "melee ranged magic magical min minimum avg average mean dice roll lvl level lv";
/// Words that, after a stat's name, mean it is not the stat, as in `attack_range`.
const ASPECTS: &str = "range speed spd verb rate cooldown cd type types delay time timer interval period \
    sound sfx anim animation regen regeneration growth gain chance cost radius name sprite icon id count \
    duration penetration pen multiplier mult factor scale scaling bar color colour effect style kind text \
    description frames area distance reach accuracy variance spread drain recovery resistance resist taken";
/// Words that make a rate after `per`: `damage_per_second` is not offense, and `hp_per_level` is not health.
const RATES: [&str; 7] = ["level", "lvl", "lv", "second", "sec", "tick", "wave"];
/// Keys that merely group a warrior's own fields.
const GROUPINGS: &str = "stats stat base basic attributes attrs attribute abilities combat combatant fighter \
    fight battle body vitals components component data info meta common core properties props params \
    parameters values config display identity general creature mob monster unit enemy actor destructible attacker";
/// Keys whose contents are about something else, such as what it drops.
const ASIDES: &str = "growth gain gains per bonus bonuses loot drop drops reward rewards cost costs price \
    effect effects spell spells skill skills special upgrade upgrades resist resists resistance resistances \
    summon summons scaling modifiers multipliers requirements requires use consumable heal heals regen \
    on anim anims animation animations frames sound sounds sfx audio sprite sprites textures light";

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// Whether a key is one of Tiltyard's own, in any of its spellings.
pub(crate) fn is_ours(key: &str) -> bool {
    Field::named(key).is_some()
}

/// Whether a game field with this name could be mistaken for a Tiltyard field next to it.
pub(crate) fn would_be_taken(key: &str) -> bool {
    Field::named(key).is_some() || column_meaning(key).is_some_and(|(_, fit)| fit <= Fit::Alias)
}

/// The field that a table's header names, and how well it fits.
pub(super) fn column_meaning(title: &str) -> Option<Meaning> {
    if is_spelled(title, &["max_hp", "max_health", "max_hit_points", "hp_max"]) {
        return Some((Field::HEALTH, Fit::Maximum));
    }
    if let Some(field) = Field::named(title) {
        let is_own = is_spelled(title, &[field.name()]);
        return Some((field, if is_own { Fit::OwnName } else { Fit::Alias }));
    }
    if is_spelled(title, &["unit", "warrior", "unit_name", "warrior_name"]) {
        return Some((Field::Name, Fit::Alias));
    }
    let words = stat_words(title);
    if let Some((stat, fit)) = stat_meaning(&words) {
        let fit = match fit {
            Fit::Partial => Fit::PartialColumn,
            other => other,
        };
        return Some((Field::Stat(stat), fit));
    }
    if words.iter().any(|word| word == "name") {
        return Some((Field::Name, Fit::PartialColumn));
    }
    name_meaning(title)
}

/// The field that a key names, and how well it fits.
fn key_meaning(key: &str) -> Option<Meaning> {
    match stat_meaning(&stat_words(key)) {
        // A key such as `heal_hp` belongs to a potion, not a warrior.
        Some((Stat::Health, Fit::Partial)) => None,
        Some((_, Fit::Doubtful)) => None,
        Some((stat, fit)) => Some((Field::Stat(stat), fit)),
        None => Field::named(key)
            .map(|field| (field, Fit::Alias))
            .or_else(|| name_meaning(key)),
    }
}

fn name_meaning(key: &str) -> Option<Meaning> {
    let words = words(key);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (whose, last) = match words[..] {
        [last] => (None, last),
        [whose, last] => (Some(whose), last),
        _ => return None,
    };
    let is_own =
        whose.is_none_or(|whose| is_among(whose, "unit enemy monster mob creature character m"));
    let fit = match last {
        "name" if is_own => Fit::Qualified,
        "id" if is_own => Fit::Id,
        "kind" if is_own => Fit::Kind,
        "type" if is_own => Fit::Type,
        "name" if whose == Some("display") => Fit::Title,
        _ if whose.is_none() && is_among(last, "title label species monster enemy creature") => {
            Fit::Title
        }
        _ => return None,
    };
    Some((Field::Name, fit))
}

/// Splits a name into words, including run-together ones such as `maxhp`.
fn stat_words(name: &str) -> Vec<String> {
    const MOST_WORDS: usize = 8;
    let mut split: Vec<String> = Vec::new();
    for word in words(name).into_iter().take(MOST_WORDS) {
        if word == "points" && split.last().is_some_and(|last| last == "hit") {
            split.pop();
            split.push("hp".into());
            continue;
        }
        let word = if word == "mhp" {
            "maxhp".into()
        } else {
            word.replace("hitpoints", "hp")
        };
        let is_stat = |rest: &&str| stat_word(rest).is_some();
        let halves = ["max", "base"].into_iter().find_map(|qualifier| {
            let rest = word
                .strip_prefix(qualifier)
                .or(word.strip_suffix(qualifier));
            Some([qualifier.to_owned(), rest.filter(is_stat)?.to_owned()])
        });
        match halves {
            Some(halves) => split.extend(halves),
            None => split.push(word),
        }
    }
    split
}

/// The stat that one word names, and its fit when it stands alone.
fn stat_word(word: &str) -> Option<(Stat, Fit)> {
    match word {
        "damage" | "dmg" => Some((Stat::Offense, Fit::Damage)),
        "strength" | "str" => Some((Stat::Offense, Fit::Strength)),
        "maxhp" | "hitpoints" => None,
        _ => Some((Field::stat_named(word)?, Fit::Alias)),
    }
}

fn stat_meaning(words: &[String]) -> Option<(Stat, Fit)> {
    // In `defense_power` and `attack_damage`, the second word only qualifies the first.
    let named = || (0..words.len()).filter_map(|place| Some((place, stat_word(&words[place])?)));
    let (place, (stat, alone)) = named()
        .find(|&(place, _)| !is_among(&words[place], QUALIFIERS))
        .or_else(|| named().min_by_key(|&(_, (_, fit))| fit))?;
    let after = &words[place + 1..];
    let is_rate = words
        .windows(2)
        .any(|pair| pair[0] == "per" && RATES.contains(&&*pair[1]));
    if after.iter().any(|word| is_among(word, ASPECTS)) {
        return None;
    }
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&&**word));
    let is_qualifier = |word: &String| {
        let is_damage = matches!(&**word, "damage" | "dmg");
        let goes_with_it = is_among(word, QUALIFIERS) && (!is_damage || stat == Stat::Offense);
        let is_state = stat == Stat::Health && CURRENT.contains(&&**word);
        goes_with_it || is_state || MAXIMUM.contains(&&**word)
    };
    let is_kind = |word: &String| is_among(word, KINDS) || word.parse::<u32>().is_ok();
    let fit = if words.len() == 1 {
        alone
    } else if is_rate || !after.iter().all(|word| is_qualifier(word) || is_kind(word)) {
        Fit::Doubtful
    } else if !words[..place].iter().chain(after).all(is_qualifier) {
        match alone {
            Fit::Alias => Fit::Partial,
            Fit::Damage => Fit::PartialDamage,
            _ => return None,
        }
    } else {
        match alone {
            Fit::Damage => Fit::QualifiedDamage,
            Fit::Strength => Fit::QualifiedStrength,
            _ if stat == Stat::Health && has(&MAXIMUM) => Fit::Maximum,
            _ if stat == Stat::Health && has(&CURRENT) => Fit::Current,
            _ => Fit::Qualified,
        }
    };
    // Allow a doubtful match only for a stat's standard names, not for `damage` or `strength`.
    (fit != Fit::Doubtful || alone == Fit::Alias).then_some((stat, fit))
}

/// Whether `key` names the current value of `stat`, as `current_hp` does, or a bare `current` beside the stat's own.
pub(crate) fn is_current_value(key: &str, stat: Stat) -> bool {
    let mut words = stat_words(key);
    let count = words.len();
    words.retain(|word| !CURRENT.contains(&word.as_str()));
    let names_stat = stat_meaning(&words).is_some_and(|(named, _)| named == stat);
    words.len() < count && (words.is_empty() || names_stat)
}

/// How a key affects the fields nested under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A key such as `stats`: its contents count as the warrior's own fields.
    Grouping,
    /// A key such as `drops`: its contents are not the warrior's fields.
    Aside,
    Other,
}

/// What a key nested under a field stands for, as in `health: (max: 14, current: 9)`.
#[derive(Clone, Copy, Debug)]
enum Part {
    Maximum,
    Current,
    Whole,
}

/// Everything inferred from one key's name. Computed once per file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    meaning: Option<Meaning>,
    part: Option<Part>,
    pub role: Role,
    /// The field that the key names, if it is one of Tiltyard's standard spellings.
    pub own_field: Option<Field>,
    pub typo_for: Option<Field>,
    pub is_ours: bool,
    /// Whether the key mentions armour, which in many games is a type rather than a number.
    pub is_armor: bool,
    /// Whether a list under this key holds attacks, of which the first is the default.
    pub lists_blows: bool,
}

impl Key {
    pub fn new(key: &str) -> Self {
        let words = words(key);
        let meaning = key_meaning(key);
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&&**word));
        let all_among =
            |list: &str| !words.is_empty() && words.iter().all(|word| is_among(word, list));
        let part = match &words[..] {
            [_] if has(&MAXIMUM) => Some(Part::Maximum),
            [_] if has(&CURRENT) => Some(Part::Current),
            [word] if word == "damage" || word == "dmg" => None,
            _ => (all_among(QUALIFIERS) || all_among("en english text str")).then_some(Part::Whole),
        };
        let role = if all_among(GROUPINGS) {
            Role::Grouping
        } else if words.iter().any(|word| is_among(word, ASIDES)) {
            Role::Aside
        } else {
            Role::Other
        };
        Self {
            meaning,
            part,
            role,
            own_field: Field::named(key),
            typo_for: if meaning.is_none() {
                typo_for(key)
            } else {
                None
            },
            is_ours: is_ours(key),
            is_armor: has(&["armor", "armour"]),
            lists_blows: has(&["attacks", "weapons", "damage"]),
        }
    }

    /// The key's meaning when nested under a key that means `parent`.
    pub fn meaning_under(&self, parent: Option<Meaning>) -> Option<Meaning> {
        match (parent, self.part) {
            (Some((Field::HEALTH, _)), Some(Part::Maximum)) => Some((Field::HEALTH, Fit::Maximum)),
            (Some((Field::HEALTH, _)), Some(Part::Current)) => Some((Field::HEALTH, Fit::Current)),
            (Some((Field::Stat(_), _)), Some(Part::Whole | Part::Maximum)) => parent,
            (Some((Field::Name, fit)), Some(Part::Whole)) if fit < Fit::Key => parent,
            _ => self.meaning,
        }
    }
}

/// The field that `name` looks like a misspelling of.
pub(super) fn typo_for(name: &str) -> Option<Field> {
    // These are close to `beats`, but are real words and probably intended.
    if is_spelled(name, &["beast", "beasts", "bats", "boats", "belts"]) {
        return None;
    }
    Field::ALL
        .into_iter()
        // Anything one letter from `look` is likely a real word.
        .filter(|&field| field != Field::Look)
        .find(|field| is_typo_for(name, field.spellings()))
}
