//! Which warrior field a key or a header names for certain.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use tiltyard_combat::Stat;
use tiltyard_files::spelling::{is_spelled, is_typo_for, words};

use super::resemblance::resembled_stat;
use crate::Field;

/// How a name matches a field. Earlier variants win, and two matches of one variant are a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Chosen,
    /// A maximum such as `Max HP`, preferred to the current health next to it.
    Maximum,
    /// One of the field's names. That of a stat may have a neutral word with it, as in `base_attack`.
    Named,
    /// A current value, such as `current_hp`.
    Current,
    /// The rest are for a warrior's name. This one is `unit_name` or the like.
    OwnersName,
    /// The entry's key in its map.
    Key,
    Id,
    /// A key such as `display_name` or `title`.
    Title,
    NumericId,
    Kind,
    Type,
    /// No match, but perhaps meant for one.
    Misspelt,
    /// No match, but a word that some games use for the stat.
    Akin,
}

pub(crate) type Meaning = (Field, Fit);

pub(super) const LEVELS: &str = "levels tiers ranks";
const DICE: &str = "dice roll";
/// Words that can accompany a stat's name without changing its meaning.
const QUALIFIERS: &str = "max maximum current cur curr now remaining \
    base basic start starting initial init default total normal physical phys melee ranged \
    value val amount points pts stat stats rating score strength power \
    unit enemy monster mob creature char character player hero component p";
/// Keys that merely group a warrior's own fields.
const GROUPINGS: &str = "stats stat base bases basic attributes attrs attribute abilities combat combatant fighter \
    fight battle body vitals components component data info meta common core properties props params \
    parameters values config display identity general creature mob monster unit enemy actor destructible attacker \
    schematics mono behaviour";
/// Keys whose contents are about something else, such as what it drops.
pub(crate) const ASIDES: &str = "growth growths gain gains per bonus bonuses buff buffs loot drop drops reward rewards cost costs price \
    effect effects spell spells skill skills special upgrade upgrades resist resists resistance resistances \
    summon summons override overrides scaling modifiers multipliers requirements requires use consumable heal heals \
    regen on anim anims animation animations frames sound sounds sfx audio sprite sprites textures light defaults";

pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

pub(crate) fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

/// Whether a game field with this name could be mistaken for a Tiltyard field next to it.
pub(crate) fn would_be_taken(name: &str) -> bool {
    let key = Key::new(name);
    key.own_field.is_some() || key.meaning == Some((Field::HEALTH, Fit::Maximum))
}

fn name_meaning(key: &str) -> Option<Meaning> {
    let words = words(without_module(key)).join(" ");
    let (whose, last) = words.rsplit_once(' ').unwrap_or(("", &words));
    let is_own = whose.is_empty() || is_among(whose, "unit enemy monster mob creature character m");
    let fit = match last {
        // Unity's `m_Name` is that of the asset, so a game's own name for the unit comes first.
        "name" if whose == "m" => Fit::Key,
        "name" if is_own => Fit::OwnersName,
        "id" if is_own => Fit::Id,
        "kind" if is_own => Fit::Kind,
        "type" if is_own => Fit::Type,
        "name" if whose == "display" => Fit::Title,
        _ if is_among(&words, "title label species monster enemy creature") => Fit::Title,
        _ => return None,
    };
    Some((Field::Name, fit))
}

/// Splits a name into words, including run-together ones such as `maxhp`.
pub(crate) fn stat_words(name: &str) -> Vec<String> {
    const MOST_WORDS: usize = 8;
    let own_name = without_prefix(without_module(name));
    let spaced = words(own_name).join(" ").replace("hit points", "hp");
    let mut split = Vec::new();
    for word in spaced.split_whitespace().take(MOST_WORDS) {
        let word = if word == "mhp" { "maxhp" } else { word };
        let halves = QUALIFIERS
            .split_whitespace()
            .chain(["attack"])
            .find_map(|qualifier| {
                let rest = word
                    .strip_prefix(qualifier)
                    .or(word.strip_suffix(qualifier))?;
                stat_word(rest).map(|_| vec![qualifier, rest])
            });
        split.extend(halves.unwrap_or(vec![word]).into_iter().map(str::to_owned));
    }
    split
}

/// Of a type's path, such as `game::Health`, only the type counts.
fn without_module(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

/// Drops a programmer's prefix, as in `m_Attack` and `fDamage`. The capital of `MAtk` is none: it means magic.
fn without_prefix(name: &str) -> &str {
    let rest = name.strip_prefix(['m', 'i', 'f', 'n']);
    rest.filter(|rest| rest.starts_with(|c: char| c == '_' || c.is_uppercase()))
        .unwrap_or(name)
}

pub(crate) fn stat_word(word: &str) -> Option<Stat> {
    match word {
        "damage" | "dmg" => Some(Stat::Offense),
        _ => Field::stat_named(word),
    }
}

/// The stat that these words name, if every other word among them is neutral.
pub(crate) fn named_stat(words: &[String]) -> Option<Stat> {
    Stat::ALL.into_iter().find(|&stat| {
        let is_name = |word: &String| stat_word(word) == Some(stat);
        // `hp_dice` is a count of dice, and no health.
        let is_roll = |word: &String| stat != Stat::Health && is_among(word, DICE);
        let belongs = |word| is_name(word) || is_roll(word) || is_among(word, QUALIFIERS);
        words.iter().any(is_name) && words.iter().all(belongs)
    })
}

/// A maximum wins only as a health, since `max_damage` is one end of a range.
fn stat_meaning(stat: Stat, fit: Fit) -> Meaning {
    let is_range = fit == Fit::Maximum && stat != Stat::Health;
    (Field::Stat(stat), if is_range { Fit::Named } else { fit })
}

/// Whether `key` names the current value of `stat`, as `current_hp` does, or a bare `current` beside the stat's own.
pub(crate) fn is_current_value(key: &str, stat: Stat) -> bool {
    let field = Field::Stat(stat);
    Key::new(key).meaning_under(Some((field, Fit::Named))) == Some((field, Fit::Current))
}

/// Everything inferred from one key's name. Computed once per file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key {
    pub hash: u64,
    pub meaning: Option<Meaning>,
    /// What it stands for when nested under a field, as in `health: (max: 14, current: 9)`.
    part: Option<Fit>,
    /// Whether its contents count as the warrior's own fields, as those of `stats` do.
    pub is_grouping: bool,
    /// Whether its contents are about something else, as those of `drops` are.
    pub is_aside: bool,
    /// Whether it is a type such as `CombatStats`, which holds fields wherever it is listed.
    pub is_stat_block: bool,
    /// Whether it is as likely to name a warrior as to group its fields.
    may_be_name: bool,
    /// Whether it is `health`, `defense` or `offense`.
    pub is_own_stat: bool,
    /// The field that the key names, if it is one of Tiltyard's standard spellings.
    pub own_field: Option<Field>,
    /// What a key with no meaning comes near to.
    pub hint: Option<Meaning>,
    /// Whether the key mentions armour, which in many games is a type rather than a number.
    pub is_armor: bool,
    /// Whether it is about attacks or damage, so that a list under it holds blows.
    pub is_about_blows: bool,
    pub is_about_levels: bool,
}

impl Key {
    pub fn new(key: &str) -> Self {
        let words = stat_words(key);
        let all_among =
            |list: &str| !words.is_empty() && words.iter().all(|word| is_among(word, list));
        let own_field = Field::named(key);
        let fit = if has_any(&words, "max maximum") {
            Fit::Maximum
        } else if has_any(&words, "current cur curr now remaining") {
            Fit::Current
        } else {
            Fit::Named
        };
        let stat = named_stat(&words).map(|stat| stat_meaning(stat, fit));
        let named = own_field.map(|field| (field, Fit::Named));
        let meaning = stat.or(named).or_else(|| name_meaning(key));
        let is_part = all_among(QUALIFIERS)
            || all_among(DICE)
            || all_among("en english text str params data");
        Self {
            hash: FixedState::default().hash_one(key),
            meaning,
            part: is_part.then_some(fit),
            is_grouping: all_among(GROUPINGS),
            is_aside: has_any(&words, ASIDES),
            is_stat_block: has_any(&words, "stats fighter combat combatant attributes vitals"),
            may_be_name: all_among("basic common general fighter attacker"),
            is_own_stat: is_spelled(key, &Stat::ALL.map(Stat::name)),
            own_field,
            hint: meaning.is_none().then(|| hint(key)).flatten(),
            is_armor: has_any(&words, "armor armour"),
            is_about_blows: has_any(&words, "attacks weapons damage dmg"),
            is_about_levels: has_any(&words, LEVELS),
        }
    }

    /// A table's header, which has more ways to say that it holds the names.
    pub fn of_column(title: &str) -> Self {
        let mut key = Self::new(title);
        if is_spelled(title, &["unit", "warrior", "unit_name", "warrior_name"]) {
            key.meaning = Some((Field::Name, Fit::OwnersName));
        } else if has_any(&words(title), "name")
            && key.meaning.is_none_or(|(_, fit)| fit > Fit::Key)
        {
            key.meaning = Some((Field::Name, Fit::Key));
        }
        key
    }

    /// Whether it looks like the name of a field, such as `stats`, rather than that of an entry.
    pub fn is_field_like(self) -> bool {
        let holds_fields = self.is_grouping || self.is_stat_block || self.is_aside;
        (holds_fields || self.is_about_levels || self.meaning.is_some()) && !self.may_be_name
    }

    /// The key's meaning when nested under a key that means `parent`.
    pub fn meaning_under(&self, parent: Option<Meaning>) -> Option<Meaning> {
        match (parent, self.part) {
            (Some((Field::Stat(_), _)), Some(Fit::Named)) => parent,
            (Some((Field::Stat(stat), _)), Some(fit)) => Some(stat_meaning(stat, fit)),
            (Some((Field::Name, fit)), Some(Fit::Named)) if fit < Fit::Key => parent,
            _ => self.meaning,
        }
    }
}

/// The field that `name` is misspelt for, or else akin to.
fn hint(name: &str) -> Option<Meaning> {
    // These are close to `beats`, but are real words and probably intended.
    if is_spelled(name, &["beast", "beasts", "bats", "boats", "belts"]) {
        return None;
    }
    // Anything one letter from `look` is likely a real word.
    let mut fields = Field::ALL.into_iter().filter(|&field| field != Field::Look);
    match fields.find(|field| is_typo_for(name, field.spellings())) {
        Some(field) => Some((field, Fit::Misspelt)),
        None => Some((Field::Stat(resembled_stat(name)?), Fit::Akin)),
    }
}
