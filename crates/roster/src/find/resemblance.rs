//! Which stat a name may stand for, though not for certain. That makes an entry look more like a warrior.

use tiltyard_combat::Stat;
use tiltyard_files::spelling::{is_spelled, is_typo_for};

use super::vocabulary::{has_any, named_stat, stat_word, stat_words};

/// Words that show a field to be something else about a stat, as in `attack_speed`.
const ASPECTS: &str = "speed spd rate cooldown cd type delay time interval sound anim regen regeneration growth gain \
    chance cost radius id count frames distance reach accuracy pen penetration pierce piercing break per";
/// Other games' and other languages' words for each stat.
const AKIN_TO_HEALTH: &str = "life lives hits vitality vit stamina hull durability toughness endurance strength \
    vida salud vie pv leben lebenspunkte 生命 生命值 血量 体力";
const AKIN_TO_DEFENSE: &str = "protection toughness soak absorb absorption guard block reduction plating mitigation \
    av defesa armadura armure défense verteidigung rüstung ruestung 防御 防御力 护甲";
const AKIN_TO_OFFENSE: &str = "dps strength str might pwr pow ad atq firepower dice \
    ataque dano daño attaque degats dégâts angriff schaden 攻击 攻击力 攻撃力 伤害";
pub(crate) const ARMOR_CLASSES: [&str; 5] = ["ac", "dr", "armor_class", "armour_class", "base_ac"];

pub(crate) fn resembles(name: &str, stat: Stat) -> bool {
    let words = stat_words(name);
    let says = |list| has_any(&words, list);
    if says(ASPECTS) || (says("attack atk") && says("range")) {
        return false;
    }
    if let Some(named) = named_stat(&words) {
        return named == stat;
    }
    let is_akin = match stat {
        _ if is_spelled(name, &["hit_dice", "hd"]) => stat == Stat::Health,
        Stat::Health => says(AKIN_TO_HEALTH),
        Stat::Defense => says(AKIN_TO_DEFENSE) || is_spelled(name, &ARMOR_CLASSES),
        Stat::Offense => says(AKIN_TO_OFFENSE),
    };
    let mentions_stat = words.iter().any(|word| stat_word(word) == Some(stat));
    is_akin || mentions_stat || is_typo_for(name, stat.spellings())
}

/// The stat that `name` resembles most. `strength` is more often an offense than a health.
pub(crate) fn resembled_stat(name: &str) -> Option<Stat> {
    let stats = [Stat::Offense, Stat::Health, Stat::Defense];
    stats.into_iter().find(|&stat| resembles(name, stat))
}
