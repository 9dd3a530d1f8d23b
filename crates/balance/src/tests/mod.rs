//! The fast routes against brute force, and the promises of rebalancing.

mod chance;
mod goals;
mod plain;
mod rules;

use proptest::collection::vec;
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiltyard_combat::strategies::{seeded, stats, warriors};
use tiltyard_combat::{Band, Goals, Name, Rules, Stat, StatBlock, Stats, Warrior};
use tiltyard_util::progress::Progress;

use super::*;
use crate::findings::Kind;
use crate::kernel::Opponents;

fn whole(stats: &[StatBlock]) -> Vec<Stats> {
    stats.iter().map(|stats| stats.to_stats()).collect()
}

fn brute_force(stats: &[Stats]) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); stats.len()];
    for (own, tally) in tallies.iter_mut().enumerate() {
        for other in (0..stats.len()).filter(|&other| other != own) {
            *tally += Verdict::of(stats[own], stats[other]).into();
        }
    }
    tallies
}

/// Every vector unit that this processor has.
fn architectures() -> Vec<pulp::Arch> {
    #[cfg(target_arch = "x86_64")]
    let older = pulp::x86::V3::try_new().map(pulp::Arch::V3);
    #[cfg(not(target_arch = "x86_64"))]
    let older = None;
    [pulp::Arch::Scalar, pulp::Arch::new()]
        .into_iter()
        .chain(older)
        .collect()
}

fn ordinary(count: usize, seed: u64) -> Vec<StatBlock> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..count)
        .map(|_| StatBlock::whole([80..400, 0..30, 25..70].map(|range| random.random_range(range))))
        .collect()
}

fn standings(roster: &[Warrior]) -> Standings {
    Standings::new(roster, &Rules::default(), &Goals::default()).unwrap()
}

fn found_in(roster: &[Warrior], standings: &Standings) -> Vec<Finding> {
    findings(roster, standings, &RebalanceOptions::default())
}

fn proposal(roster: &[Warrior], options: &RebalanceOptions) -> Proposal {
    rebalance(roster, &standings(roster), options, &Progress::default())
        .unwrap()
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_kernel_agrees_with_the_closed_form(stats in vec(stats(), 0..70)) {
        let stats = whole(&stats);
        for arch in architectures() {
            prop_assert_eq!(Opponents::on(arch, &stats).round_robin(&stats, &Progress::default()).unwrap(), brute_force(&stats));
        }
    }

    #[test]
    fn outclassed_warriors_are_those_that_brute_force_finds(raw in vec([1..5_u32, 0..5, 0..5], 0..30)) {
        let stats: Vec<_> = raw.into_iter().map(StatBlock::whole).collect();
        let betters = |a: usize, b: usize| stats[a] != stats[b] && Stat::ALL.iter().all(|&stat| stats[a].get(stat) >= stats[b].get(stat));
        let found = patterns::outclassed(&stats);
        prop_assert!(found.iter().all(|&(worse, better)| betters(better, worse)));
        prop_assert_eq!(found.len(), (0..stats.len()).filter(|&b| (0..stats.len()).any(|a| betters(a, b))).count());
    }

    #[test]
    fn flips_are_those_that_brute_force_finds(pairs in vec((stats(), prop::option::of(stats())), 0..25)) {
        let old = warriors(&pairs.iter().map(|pair| pair.0).collect::<Vec<_>>());
        let new = warriors(&pairs.iter().map(|pair| pair.1.unwrap_or(pair.0)).collect::<Vec<_>>());
        let [before, after] = [&old, &new].map(|roster| standings(roster));
        let comparison = Comparison::new(Version { warriors: &old, standings: &before }, Version { warriors: &new, standings: &after }, &Comparison::match_by_name(&old, &new), &Progress::default());
        let points = |roster: &[Warrior], a: usize, b: usize| Verdict::of(roster[a].stats.to_stats(), roster[b].stats.to_stats()).points();
        let flipped = (0..old.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| points(&old, a, b) != points(&new, a, b)).count();
        prop_assert_eq!((comparison.within_groups.count, comparison.within_groups.listed.len()), (flipped as u64, flipped));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn breakpoints_are_the_lowest_winning_values(own in stats(), other in stats()) {
        let pair = warriors(&[own, other]);
        let found = Breakpoints::new(&pair[0], &pair[1], &Rules::default()).unwrap();
        for stat in Stat::ALL {
            let lowest = stat.range().find(|&value| Verdict::of(own.with(stat, value).to_stats(), other.to_stats()) == Verdict::Win);
            prop_assert_eq!(found.get(stat).cloned(), lowest.map(Into::into));
        }
    }
}

#[test]
fn the_kernel_rounds_rightly_at_every_damage_and_length() {
    // An opponent with just enough health for a number of hits, or one more, against a warrior that falls in that second.
    for damage in 1..=1000 {
        for hits in [1, 2, 3, 499, 997, 998, 999, 1000] {
            let own = Stats::clamped([hits, 0, damage]);
            let others = [
                hits * damage - 1,
                hits * damage,
                hits * damage + 1,
                (hits - 1) * damage + 1,
            ]
            .map(|health| Stats::clamped([health, 0, 1]));
            let mut expected = Tally::default();
            for &other in &others {
                expected += Verdict::of(own, other).into();
            }
            assert_eq!(
                Opponents::new(&others).tally(own),
                expected,
                "{damage} x {hits}"
            );
        }
    }
}

#[test]
fn tiles_on_several_threads_add_up() {
    let mut stats = ordinary(2100, 1);
    stats[0] = StatBlock::whole([1_000_000, 1000, 1000]);
    stats[2099] = StatBlock::whole([1, 1000, 0]);
    let stats = whole(&stats);
    assert_eq!(
        round_robin(&stats, &Progress::default()).unwrap(),
        brute_force(&stats)
    );
}

#[test]
fn cancelled_work_gives_no_answer() {
    let progress = Progress::default();
    progress.cancellation().cancel();
    assert_eq!(round_robin(&whole(&ordinary(30, 1)), &progress), None);
    let roster = warriors(&ordinary(30, 1));
    let proposal = rebalance(
        &roster,
        &standings(&roster),
        &RebalanceOptions::default(),
        &progress,
    );
    assert!(proposal.unwrap().is_none());
}

#[test]
fn a_findings_fix_puts_its_warrior_in_the_band_and_keeps_its_locks() {
    let mut roster = warriors(&ordinary(14, 2));
    for warrior in &mut roster {
        warrior.locked.set(Stat::Offense, true);
    }
    let fixes: Vec<_> = found_in(&roster, &standings(&roster))
        .into_iter()
        .filter_map(|finding| finding.fix)
        .collect();
    assert!(fixes.len() >= 3);
    for fix in fixes {
        let fixed = goals::with_change(&roster, &fix);
        assert_ne!(fix.number.stat(), Some(Stat::Offense));
        assert_eq!(standings(&fixed).excess(&fixed, fix.warrior), None);
    }
}

#[test]
fn a_mistyped_stat_is_the_one_that_is_mended() {
    let mut stats = ordinary(20, 2);
    stats[7] = StatBlock::whole([2100, 15, 48]);
    let roster = warriors(&stats);
    let worst = found_in(&roster, &standings(&roster))
        .into_iter()
        .find(|finding| finding.warriors == [7])
        .unwrap();
    assert!(
        worst.detail.contains("Its health is far from"),
        "{}",
        worst.detail
    );
    assert_eq!(worst.fix.unwrap().number.stat(), Some(Stat::Health));
}

#[test]
fn findings_honour_groups_and_targets() {
    let kinds = |roster: &[Warrior]| -> Vec<Kind> {
        found_in(roster, &standings(roster))
            .iter()
            .map(|finding| finding.kind)
            .collect()
    };
    let mut roster = warriors(&[[100, 0, 10], [200, 1, 20]].map(StatBlock::whole));
    assert_eq!(
        kinds(&roster),
        [Kind::TooStrong, Kind::TooWeak, Kind::Dominated]
    );
    roster[0].target = Band::new(0.0, 10.0);
    roster[1].target = Band::new(90.0, 100.0);
    assert_eq!(kinds(&roster), []);
    roster[0].target = None;
    roster[0].group = Name::new("Militia").ok();
    assert_eq!(kinds(&roster), []);
}

#[test]
fn rebalancing_keeps_locks_limits_and_the_share_of_draws() {
    let mut roster = warriors(&ordinary(9, 3));
    roster[0].locked = Stat::ALL.into_iter().collect();
    roster[1].locked.set(Stat::Health, true);
    let options = RebalanceOptions {
        max_change: 25,
        ..RebalanceOptions::default()
    };
    let found = proposal(&roster, &options);
    assert!(
        found.after.outside(&found.warriors).count() < standings(&roster).outside(&roster).count()
    );
    for change in &found.changes {
        assert!(
            !roster[change.warrior]
                .locked
                .holds(change.number.stat().unwrap())
                && change.size() <= 0.25,
            "{change:?}"
        );
    }
    let [before, after] = [&standings(&roster), &found.after]
        .map(|standings| standings.pairs_where(&standings.groups[0], Tally::draws));
    assert!(after <= before.max(3.0), "{before} draws became {after}");

    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    assert_eq!(
        one_thread.install(|| proposal(&roster, &options)).changes,
        found.changes
    );
}

#[test]
fn a_balanced_roster_is_left_alone() {
    let balanced = proposal(&warriors(&ordinary(7, 4)), &RebalanceOptions::default());
    assert_eq!(balanced.after.outside(&balanced.warriors).count(), 0);
    assert_eq!(
        proposal(&balanced.warriors, &RebalanceOptions::default()).changes,
        []
    );
}

#[test]
fn it_says_when_a_group_is_too_small_for_its_band() {
    for size in [2, 4] {
        let stats: Vec<_> = (1..=size)
            .map(|rank| StatBlock::whole([100 * rank, 5, 20]))
            .collect();
        let roster = warriors(&stats);
        let options = RebalanceOptions::default();
        let summary = proposal(&roster, &options)
            .summary(&roster, &standings(&roster), &options)
            .join(" ");
        assert!(
            summary.contains("cannot be reached") && summary.contains("Still outside"),
            "{summary}"
        );
    }
}
