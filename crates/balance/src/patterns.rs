//! Patterns in one group's stats: clones, outclassed warriors and counter cycles.
//! Indices are into the slice given.

use std::cmp::Reverse;

use tiltyard_combat::{Stat, StatBlock, Thousandths};

use crate::Rivals;
use crate::ending::DuelSummary;

/// Sets of two or more warriors with identical stats, largest set first.
pub(super) fn clones(stats: &[StatBlock]) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..stats.len()).collect();
    order.sort_by_key(|&index| stats[index]);
    let mut sets: Vec<_> = order
        .chunk_by(|&a, &b| stats[a] == stats[b])
        .filter(|set| set.len() > 1)
        .map(<[_]>::to_vec)
        .collect();
    sets.sort_by_key(|set| (Reverse(set.len()), set[0]));
    sets
}

/// Pairs of `(worse, better)`, where `better` is at least equal in every stat and higher in one.
pub(super) fn outclassed(stats: &[StatBlock]) -> Vec<(usize, usize)> {
    let mut order: Vec<usize> = (0..stats.len()).collect();
    order.sort_by_key(|&index| Reverse(stats[index]));
    // Visit by descending health. A Fenwick tree over descending defense tracks the best offense so far.
    let mut defenses: Vec<Thousandths> = stats.iter().map(|stats| stats.defense()).collect();
    defenses.sort_unstable();
    defenses.dedup();
    let mut best: Vec<Option<(Thousandths, usize)>> = vec![None; defenses.len() + 1];
    let mut pairs = Vec::new();
    for equals in order.chunk_by(|&a, &b| stats[a] == stats[b]) {
        let own = stats[equals[0]];
        let slot = defenses.len() - defenses.partition_point(|&defense| defense < own.defense());
        let above = std::iter::successors(Some(slot), |&node| {
            Some(node & (node - 1)).filter(|&next| next > 0)
        });
        if let Some((_, better)) = above
            .filter_map(|node| best[node])
            .max()
            .filter(|&(offense, _)| offense >= own.offense())
        {
            pairs.extend(equals.iter().map(|&worse| (worse, better)));
        }
        let mut node = slot;
        while node < best.len() {
            best[node] = best[node].max(Some((own.offense(), equals[0])));
            node += 1 << node.trailing_zeros();
        }
    }
    pairs
}

/// Up to `most` triples in which each beats the next and the last beats the first. No two share a warrior.
pub(super) fn counter_cycles(rivals: &Rivals, most: usize) -> Vec<[usize; 3]> {
    let count = rivals.stats().len();
    let mut row = rivals.row();
    let mut beats = Vec::with_capacity(count);
    let mut loses_to = Vec::with_capacity(count);
    for (own, &stats) in rivals.stats().iter().enumerate() {
        rivals.fight_all(own, stats, &mut row);
        beats.push(Set::of(&row.endings[..count], DuelSummary::WIN.0));
        loses_to.push(Set::of(&row.endings[..count], DuelSummary::LOSS.0));
    }
    let mut free = vec![true; count];
    let mut cycles = Vec::new();
    for a in 0..count {
        let may_join = |&other: &usize| free[a] && free[other] && other > a;
        let cycle = (a + 1..count)
            .filter(|b| beats[a].holds(*b) && may_join(b))
            .find_map(|b| Some([a, b, beats[b].shared_with(&loses_to[a]).find(may_join)?]));
        cycles.extend(cycle);
        for member in cycle.into_iter().flatten() {
            free[member] = false;
        }
        if cycles.len() == most {
            break;
        }
    }
    cycles
}

/// A bit set of indices. It speeds up the search for cycles, which at worst examines every triple.
struct Set(Vec<u64>);

impl Set {
    /// The set of indices at which `values` equals `wanted`.
    fn of(values: &[u32], wanted: u32) -> Self {
        let word = |values: &[u32]| {
            values
                .iter()
                .rev()
                .fold(0, |word, &value| word << 1 | u64::from(value == wanted))
        };
        Self(values.chunks(64).map(word).collect())
    }

    fn holds(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    fn shared_with(&self, other: &Self) -> impl Iterator<Item = usize> {
        let words = self
            .0
            .iter()
            .zip(&other.0)
            .map(|(own, other)| own & other)
            .enumerate();
        let words = words.filter(|&(_, word)| word != 0);
        words.flat_map(|(place, word)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| place * 64 + bit)
        })
    }
}

/// Finds a stat over three times the group's median (under a third if not `above`), and returns it with the median.
pub(super) fn outlying_stat(
    own: StatBlock,
    group: &[StatBlock],
    above: bool,
) -> Option<(Stat, Thousandths)> {
    Stat::ALL.into_iter().find_map(|stat| {
        let mut values: Vec<Thousandths> = group.iter().map(|stats| stats.get(stat)).collect();
        let median = *values.select_nth_unstable(group.len() / 2).1;
        let [value, usual] = [own.get(stat), median].map(|value| value.max(10.into()));
        (if above {
            value > usual * 3
        } else {
            value * 3 < usual
        })
        .then_some((stat, median))
    })
}
