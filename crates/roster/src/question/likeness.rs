//! How much a field's name resembles a stat's. This orders the answers to a question, and never settles one.

use tiltyard_combat::Stat;
use tiltyard_files::spelling::{is_spelled, is_typo_for, words};

use crate::find::vocabulary::{ASIDES, has_any, is_among, named_stat, stat_word, stat_words};

/// Words that show a field to be something else about a stat, as in `attack_speed`.
const ASPECTS: &str = "speed spd rate cooldown cd type delay time interval sound anim regen regeneration growth gain \
    chance cost radius id count frames distance reach accuracy pen penetration pierce piercing break per";
/// Lists of what a warrior may do in a turn. A `block` in one is no lasting defense.
const MOVES: &str = "moves intents actions";
/// Other games' and other languages' words for each stat.
const AKIN_TO_HEALTH: &str = "life lives hits vitality vit stamina hull durability toughness endurance strength \
    vida salud vie pv leben lebenspunkte 生命 生命值 血量 体力";
const AKIN_TO_DEFENSE: &str = "protection toughness soak absorb absorption guard block reduction plating mitigation \
    defesa armadura armure défense verteidigung rüstung 防御 防御力 护甲";
const AKIN_TO_OFFENSE: &str = "dps strength str might pwr firepower dice \
    ataque dano daño attaque degats dégâts angriff schaden 攻击 攻击力 攻撃力 伤害";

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
    if says("sides faces")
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
    let mentions_stat = own.iter().any(|word| stat_word(word) == Some(stat));
    let akin = match stat {
        Stat::Health if is_spelled(key, &["hit_dice", "hd"]) => return Likeness::Akin,
        _ if is_spelled(key, &["hit_dice"]) => return Likeness::None,
        Stat::Health => AKIN_TO_HEALTH,
        Stat::Defense => AKIN_TO_DEFENSE,
        Stat::Offense => AKIN_TO_OFFENSE,
    };
    match named_stat(&own) {
        _ if has_any(&words(above), ASIDES) || says(ASPECTS) => Likeness::None,
        _ if stat == Stat::Defense && has_any(&words(above), MOVES) => Likeness::None,
        None if says("attack atk") && says("range") => Likeness::None,
        Some(named) if named != stat => Likeness::None,
        Some(_) if says("damage dmg armor armour") => Likeness::Damage,
        Some(_) => Likeness::Named,
        None if stat == Stat::Defense
            && is_spelled(key, &["ac", "dr", "armor_class", "armour_class", "base_ac"]) =>
        {
            Likeness::Armour
        }
        None if mentions_stat && says("min minimum low") => Likeness::Lowest,
        None if stat == Stat::Offense && says("damage dmg") && says("bonus mod modifier plus") => {
            Likeness::Bonus
        }
        None if mentions_stat || says(akin) || is_typo_for(key, stat.spellings()) => Likeness::Akin,
        None => Likeness::None,
    }
}

/// Whether the count or the sides of dice with this name belong to the health.
pub(super) fn is_about_hit_dice(name: &str) -> bool {
    has_any(&words(name), "hp health hit")
}

/// The stat that `name` is at all like. `strength` is more often an offense than a health.
pub(crate) fn resembled_stat(name: &str) -> Option<Stat> {
    [Stat::Offense, Stat::Health, Stat::Defense]
        .into_iter()
        .find(|&stat| likeness(name, stat) > Likeness::None)
}
