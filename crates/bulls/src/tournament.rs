//! Round-robin tournaments, with a cross table and a ranking with confidence intervals.

use serde::Serialize;
use tiltyard_util::wording::{grouped, listed};

use crate::bots::Host;
use crate::{
    Batch, Cancel, Contender, IfNotLoaded, Rules, Scorecard, Side, WinRate, derive_seed,
    distinct_names,
};

#[derive(Clone, Debug)]
pub struct Tournament {
    pub contenders: Vec<Contender>,
    pub host: Host,
    pub rules: Rules,
    pub seed: u64,
    /// Games for each pair.
    pub games: u32,
    pub threads: usize,
}

/// One pair's match. `bulls match` with its seed plays the same games.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub entrants: [usize; 2],
    pub seed: u64,
    pub tally: Scorecard,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    #[serde(skip)]
    pub entrant: usize,
    pub rank: usize,
    pub name: String,
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
    pub forfeits: u64,
    pub win_rate: WinRate,
    /// The names of the entrants whose confidence intervals overlap this one's.
    pub too_close_to: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Results {
    /// The display names, indexed by entrant.
    pub names: Vec<String>,
    pub pairings: Vec<Pairing>,
    /// The standings, best first.
    pub ranking: Vec<Standing>,
    /// One report for each kind of fault that each entrant made.
    pub faults: Vec<String>,
}

impl Tournament {
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.contenders.len()).flat_map(|second| (0..second).map(move |first| [first, second]))
    }

    pub fn total_games(&self) -> u64 {
        self.pairs().count() as u64 * u64::from(self.games)
    }

    /// The match between two entrants. Pass the lower index first.
    pub fn batch(&self, entrants: [usize; 2]) -> Batch {
        Batch {
            contenders: entrants.map(|entrant| self.contenders[entrant].clone()),
            host: self.host.clone(),
            rules: self.rules,
            seed: derive_seed(self.seed, entrants.map(|entrant| entrant as u32)),
            games: 1..=self.games,
            until_sure: false,
            threads: self.threads,
            if_not_loaded: IfNotLoaded::Forfeit,
        }
    }

    /// Plays every match, calling `game_over` after each game.
    /// If it is cancelled, the results are those of the games so far, and `None` if there were none.
    pub fn run(&self, cancel: &Cancel, mut game_over: impl FnMut()) -> Option<Results> {
        let mut pairings = Vec::new();
        for entrants in self.pairs() {
            let batch = self.batch(entrants);
            let Ok(tally) = batch.run(cancel, |_| game_over()) else {
                break;
            };
            pairings.push(Pairing {
                entrants,
                seed: batch.seed,
                tally,
            });
        }
        if pairings.is_empty() {
            return None;
        }
        let names = distinct_names(&self.contenders);
        let faults = self.contenders.iter().enumerate();
        let faults = faults
            .flat_map(|(entrant, who)| fault_reports(&pairings, entrant, who))
            .collect();
        Some(Results {
            ranking: rank(&names, &pairings),
            names,
            pairings,
            faults,
        })
    }
}

/// Each match that `entrant` played, with the side that it took.
fn matches_of(pairings: &[Pairing], entrant: usize) -> impl Iterator<Item = (&Pairing, Side)> {
    let seats = pairings
        .iter()
        .flat_map(|pairing| Side::BOTH.map(|side| (pairing, side)));
    seats.filter(move |(pairing, side)| pairing.entrants[*side] == entrant)
}

fn fault_reports(pairings: &[Pairing], entrant: usize, contender: &Contender) -> Vec<String> {
    let mut merged = Vec::new();
    for (pairing, side) in matches_of(pairings, entrant) {
        for mut fault in pairing
            .tally
            .faults
            .iter()
            .filter(|f| f.first.side == side)
            .cloned()
        {
            fault.first.side = Side::First;
            fault.merge_into(&mut merged);
        }
    }
    merged
        .iter()
        .map(|fault| fault.describe(&contender.origin()))
        .collect()
}

fn rank(names: &[String], pairings: &[Pairing]) -> Vec<Standing> {
    let standing = |(entrant, name): (usize, &String)| {
        let total = |count: fn(&Scorecard, Side) -> u64| -> u64 {
            matches_of(pairings, entrant)
                .map(|(pairing, side)| count(&pairing.tally, side))
                .sum()
        };
        let wins = total(|tally, side| tally.games_won[side]);
        let losses = total(|tally, side| tally.games_won[side.other()]);
        let ties = total(|tally, _| tally.games_tied());
        let forfeits = total(|tally, side| tally.forfeits[side]);
        let win_rate = WinRate::new(wins, ties, wins + ties + losses);
        let name = name.clone();
        let too_close_to = Vec::new();
        Standing {
            entrant,
            rank: 0,
            name,
            wins,
            ties,
            losses,
            forfeits,
            win_rate,
            too_close_to,
        }
    };
    let mut unplaced: Vec<_> = names.iter().enumerate().map(standing).collect();
    unplaced.retain(|standing| standing.wins + standing.ties + standing.losses > 0);
    unplaced.sort_by(|a, b| b.win_rate.rate.total_cmp(&a.win_rate.rate));
    let place = |own: &Standing| {
        let others = || unplaced.iter().filter(|other| other.entrant != own.entrant);
        let close = others().filter(|other| other.win_rate.overlaps(own.win_rate));
        Standing {
            rank: 1 + others()
                .filter(|other| other.win_rate.rate > own.win_rate.rate)
                .count(),
            too_close_to: close.map(|other| other.name.clone()).collect(),
            ..own.clone()
        }
    };
    unplaced.iter().map(place).collect()
}

impl Results {
    /// A sentence that says how far a stopped tournament got. `None` if it was played to its end.
    pub fn shortfall(&self, tournament: &Tournament) -> Option<String> {
        let played: u64 = self
            .pairings
            .iter()
            .map(|pairing| pairing.tally.games)
            .sum();
        let planned = tournament.total_games();
        (played < planned).then(|| {
            format!(
                "Stopped after {} of {} games, so the bots may not have met the same opponents.",
                grouped(played),
                grouped(planned)
            )
        })
    }

    /// How `entrant` did against `opponent`.
    pub fn between(&self, entrant: usize, opponent: usize) -> Option<WinRate> {
        matches_of(&self.pairings, entrant)
            .find(|(pairing, side)| pairing.entrants[side.other()] == opponent)
            .map(|(pairing, side)| pairing.tally.win_rate(side))
    }

    /// A sentence for each entrant whose confidence interval overlaps that of a lower-ranked one.
    pub fn doubts(&self) -> Vec<String> {
        let doubt = |(place, standing): (usize, &Standing)| {
            let below = self.ranking[place + 1..].iter().map(|other| &other.name);
            let close: Vec<_> = below
                .filter(|name| standing.too_close_to.contains(name))
                .collect();
            let name = &standing.name;
            (!close.is_empty())
                .then(|| format!("{name} cannot yet be told apart from {}.", listed(close, 4)))
        };
        self.ranking.iter().enumerate().filter_map(doubt).collect()
    }
}
