//! Signs that the goals do not suit the roster, which would explain the other findings.

use std::collections::BTreeMap;

use tiltyard_combat::formula::Value;
use tiltyard_combat::rules::field_keys;
use tiltyard_combat::{FieldKey, Ladder, Name, RuleKind, Score, Warrior};
use tiltyard_util::wording::letters;

use super::sampled::sample;
use super::{Finding, FindingsContext, Kind, Offer};
use crate::{Group, Standings, patterns};

const RUNG_NAMES: [&str; 7] = [
    "level",
    "lvl",
    "lv",
    "tier",
    "rank",
    "cr",
    "challengerating",
];
/// A text field with more distinct values than this is not treated as a tier.
const MOST_NAMED_TIERS: usize = 12;
/// The smallest group in which a strict order is worth reporting.
const LEAST_ORDERED: usize = 4;
/// The relative error from rounding allowed when testing whether damage is proportional.
const PROPORTION_ERROR: f64 = 0.1;

impl FindingsContext<'_> {
    pub(super) fn advice(&self) -> Vec<Finding> {
        if self.standings.has_heroes() {
            return Vec::new();
        }
        self.unused_ladder()
            .into_iter()
            .chain(self.strict_order())
            .collect()
    }

    fn unused_ladder(&self) -> Option<Finding> {
        if self.standings.goals.ladder.is_some() {
            return None;
        }
        let (key, ladder) = likely_ladder(self.warriors)?;
        let key = key.short();
        let detail = format!(
            "These warriors differ in {key}. With that as a ladder, each should defeat all below it, \
             and those with no group are scored only against their own {key}."
        );
        Some(Finding {
            offer: Some(Offer::Ladder(ladder)),
            ..self.finding(Kind::UnusedLadder, &key, detail, Vec::new())
        })
    }

    fn strict_order(&self) -> Option<Finding> {
        let is_failing = |group: &&Group| {
            let is_outside =
                |&member: &usize| self.standings.excess(self.warriors, member).is_some();
            group.members.iter().any(is_outside)
                && is_strict_order(self.warriors, self.standings, group)
        };
        let group = self.standings.groups.iter().find(is_failing)?;
        let detail = format!(
            "Under these rules, each of {} that beats another also beats all that one does, so only draws \
             could bring all to 50% of wins. The margin score counts how close each duel is.",
            group.phrase()
        );
        Some(Finding {
            offer: Some(Offer::MarginScore),
            ..self.finding(
                Kind::StrictOrder,
                group.title(),
                detail,
                self.standings.ranking(group),
            )
        })
    }
}

/// Whether a group scored by wins has no counter cycle, and its damage values suggest that it cannot have one.
pub(crate) fn is_strict_order(warriors: &[Warrior], standings: &Standings, group: &Group) -> bool {
    if standings.goals.score != Score::Wins
        || standings.has_chance
        || group.members.len() < LEAST_ORDERED
    {
        return false;
    }
    let sample = sample(group);
    let blow = |attacker: usize, target: usize| {
        let attack = standings
            .rules
            .attack(&warriors[attacker], &warriors[target]);
        attack.map_or(0.0, |attack| attack.damage.mean())
    };
    // If damage is an attacker factor times a target factor, the product around a triple is equal both ways.
    let is_in_proportion = |&[a, b, c]: &[usize; 3]| {
        let one_way = blow(a, b) * blow(b, c) * blow(c, a);
        let other_way = blow(b, a) * blow(c, b) * blow(a, c);
        (one_way / other_way - 1.0).abs() < PROPORTION_ERROR
    };
    // Under the default rule, this stays true as stats change only if nobody has any defense.
    let is_fixed_by_rules = !standings.rules.rule(RuleKind::Damage).is_default()
        || group
            .warriors(warriors)
            .all(|warrior| warrior.stats.defense() == 0);
    is_fixed_by_rules
        && sample.members.array_windows().all(is_in_proportion)
        && patterns::counter_cycles(&sample.rivals(warriors, &standings.rules), 1).is_empty()
}

/// Finds a field such as `level` or `tier` in which the warriors differ, and builds a ladder from it.
pub fn likely_ladder(warriors: &[Warrior]) -> Option<(FieldKey, Ladder)> {
    let names_rung =
        |key: &FieldKey| RUNG_NAMES.contains(&&*letters(&key.short()).collect::<String>());
    let mut keys = field_keys(warriors).into_iter().filter(names_rung);
    keys.find_map(|key| {
        let ladder =
            ladder_of_numbers(&key, warriors).or_else(|| ladder_of_words(&key, warriors))?;
        Some((key, ladder))
    })
}

fn ladder_of_numbers(key: &FieldKey, warriors: &[Warrior]) -> Option<Ladder> {
    let is_lacking = warriors.iter().any(|warrior| warrior.value(key).is_none());
    let formula = if is_lacking {
        format!("{key} ?? 0")
    } else {
        key.to_string()
    };
    let ladder = Ladder::by_formula(&formula).ok()?;
    let rungs = ladder.rungs(warriors).ok()?;
    rungs.iter().any(|rung| *rung != rungs[0]).then_some(ladder)
}

/// Builds a ladder from text tiers such as `Elite`, ordered by their warriors' stats.
fn ladder_of_words(key: &FieldKey, warriors: &[Warrior]) -> Option<Ladder> {
    let tier = |warrior: &Warrior| match warrior.value(key)? {
        Value::Text(text) => Name::new(&text).ok(),
        Value::Number(_) | Value::Rolled { .. } => None,
    };
    let tiers = weakest_first(warriors, tier);
    if !(2..=MOST_NAMED_TIERS).contains(&tiers.len()) {
        return None;
    }
    if warriors
        .iter()
        .all(|warrior| warrior.group == tier(warrior))
    {
        return Some(Ladder::Groups(tiers));
    }
    let mut formula = String::new();
    for (rung, tier) in tiers.iter().enumerate().skip(1).rev() {
        let quote = if tier.as_str().contains('"') {
            '\''
        } else {
            '"'
        };
        formula += &format!("{key} == {quote}{tier}{quote} ? {} : ", rung + 1);
    }
    let ladder = Ladder::by_formula(&(formula + "1")).ok()?;
    ladder.rungs(warriors).is_ok().then_some(ladder)
}

/// The distinct names that `tier` returns, sorted by a rough estimate of their warriors' mean strength.
pub fn weakest_first(warriors: &[Warrior], tier: impl Fn(&Warrior) -> Option<Name>) -> Vec<Name> {
    let mut strengths: BTreeMap<Name, Vec<i128>> = BTreeMap::new();
    for warrior in warriors {
        if let Some(tier) = tier(warrior) {
            let stats = warrior.stats;
            let strength =
                i128::from(stats.health().0) * i128::from((stats.offense() + stats.defense()).0);
            strengths.entry(tier).or_default().push(strength);
        }
    }
    let mut tiers: Vec<(Name, Vec<i128>)> = strengths.into_iter().collect();
    tiers.sort_by_cached_key(|(_, strengths)| {
        strengths.iter().sum::<i128>() / strengths.len() as i128
    });
    tiers.into_iter().map(|(tier, _)| tier).collect()
}
