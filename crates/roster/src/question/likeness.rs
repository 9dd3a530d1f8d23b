//! How much a field's name resembles a stat's. This orders the answers to a question, and never settles one.

use tiltyard_combat::Stat;
use tiltyard_files::spelling::{is_spelled, words};

use crate::find::resemblance::{ARMOR_CLASSES, resembles};
use crate::find::vocabulary::{ASIDES, has_any, is_among, named_stat, stat_word, stat_words};

/// Lists of what a warrior may do in a turn. A `block` in one is no lasting defense.
const MOVES: &str = "moves intents actions";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    None,
    /// A word that some games use for the stat, or its name beside an unknown word.
    Akin,
    /// Something added to the damage, such as `damage_bonus`.
    Bonus,
    /// The low end of a roll, such as `min_damage`.
    Lowest,
    /// The sides of dice whose count is in another field.
    Sides,
    /// Armour under another name, such as `ac`.
    Armour,
    Named,
    /// Beside a word for damage or armour, `attack` and `defense` are often about hitting.
    Damage,
}

/// How much the field at `path` is like `stat`, by the last key of that path.
pub(crate) fn likeness(path: &str, stat: Stat) -> Likeness {
    let (above, key) = path
        .rsplit_once('.')
        .filter(|_| !path.contains(' '))
        .unwrap_or(("", path));
    // A key such as `value` says nothing by itself.
    if !above.is_empty() && is_among(key, "value amount base max physical") {
        return likeness(above, stat);
    }
    let own = stat_words(key);
    let says = |list| has_any(&own, list);
    if says("sides faces denomination")
        || (says("die dice") && says("size type"))
        || (says("die") && says("damage dmg"))
    {
        let rolled = if is_about_hit_dice(path) {
            Stat::Health
        } else {
            Stat::Offense
        };
        return if stat == rolled {
            Likeness::Sides
        } else {
            Likeness::None
        };
    }
    // In `damage: (fire: 4)`, the key is a kind of damage.
    let is_kind = is_damage_block(above) && resembles(&format!("damage {key}"), stat);
    let above = words(above);
    let is_aside = has_any(&above, ASIDES) || (stat == Stat::Defense && has_any(&above, MOVES));
    // A `damage_reduction` is armour, though it mentions damage.
    let is_against_damage = stat == Stat::Offense && resembles(key, Stat::Defense);
    if is_aside || is_against_damage || !(is_kind || resembles(key, stat)) {
        return Likeness::None;
    }
    let mentions_stat = own.iter().any(|word| stat_word(word) == Some(stat));
    match named_stat(&own) {
        Some(_) if says("damage dmg armor armour") => Likeness::Damage,
        Some(_) => Likeness::Named,
        None if is_spelled(key, &ARMOR_CLASSES) => Likeness::Armour,
        None if mentions_stat && says("min minimum low") => Likeness::Lowest,
        None if stat == Stat::Offense && says("damage dmg") && says("bonus mod modifier plus") => {
            Likeness::Bonus
        }
        None => Likeness::Akin,
    }
}

/// Whether `path` leads to or through a key that means damage, as `weapon.damage[0]` does and `damage_color` does not.
pub(super) fn is_damage_block(path: &str) -> bool {
    let mut keys = path.split(['.', '[']).map(stat_words);
    keys.any(|words| has_any(&words, "damage dmg") && named_stat(&words).is_some())
}

/// Whether the count or the sides of dice with this name belong to the health.
pub(super) fn is_about_hit_dice(name: &str) -> bool {
    has_any(&words(name), "hp health hit")
}
