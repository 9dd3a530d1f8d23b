//! Who meets whom, and who goes on. It knows entrants only by their seeds, from 0 for the highest.

use std::cmp::Ordering;

use tiltyard_combat::{Outcome, Side, Thousandths};

pub const MOST_IN_BRACKET: usize = 64;
pub const DRAW_RULE: &str =
    "A draw goes to the larger share of health left, and then to the higher seed.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Knockout,
    /// The first entrant against each of the others.
    PlayAll,
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub outcome: Outcome,
    pub seconds: u32,
    pub left: [Thousandths; 2],
    pub full: [Thousandths; 2],
}

impl Played {
    /// Who has the larger share of health left, if either has. After a defeat that is the winner.
    pub fn ahead(&self) -> Option<Side> {
        let [first, second] = Side::BOTH
            .map(|side| i128::from(self.left[side].0) * i128::from(self.full[side.other()].0));
        match first.cmp(&second) {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Seed(usize),
    /// The winner of the pairing at this index in the schedule.
    WinnerOf(usize),
    Bye,
}

#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// The round, counted from 0.
    pub round: u32,
    pub slots: [Slot; 2],
    pub played: Option<Played>,
}

/// The challenger's results in "Play all".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Default)]
pub struct Schedule {
    pub format: Format,
    /// All pairings, in the order they are fought.
    pub pairings: Vec<Pairing>,
    pub record: Record,
}

impl Schedule {
    pub fn new(format: Format, entrants: usize) -> Self {
        let pairings = match format {
            _ if entrants < 2 => Vec::new(),
            Format::Knockout => bracket(entrants),
            Format::PlayAll => (1..entrants)
                .map(|other| pairing(0, [Slot::Seed(0), Slot::Seed(other)]))
                .collect(),
        };
        Self {
            format,
            pairings,
            record: Record::default(),
        }
    }

    pub fn rounds(&self) -> u32 {
        self.pairings.last().map_or(0, |last| last.round + 1)
    }

    /// The seed in `slot`. `None` for a bye, or until the fight that fills it is over.
    pub fn seed_in(&self, slot: Slot) -> Option<usize> {
        match slot {
            Slot::Seed(seed) => Some(seed),
            Slot::WinnerOf(earlier) => self.winner(earlier),
            Slot::Bye => None,
        }
    }

    pub fn seeds(&self, pairing: usize) -> Option<[usize; 2]> {
        let [first, second] = self.pairings.get(pairing)?.slots;
        Some([self.seed_in(first)?, self.seed_in(second)?])
    }

    /// Who goes on from a pairing of a knockout.
    pub fn winner(&self, pairing: usize) -> Option<usize> {
        let Pairing { slots, played, .. } = self.pairings.get(pairing)?;
        if slots[Side::Second] == Slot::Bye {
            return self.seed_in(slots[Side::First]);
        }
        let ahead = played.as_ref()?.ahead();
        let seeds = self.seeds(pairing)?;
        Some(ahead.map_or(seeds[0].min(seeds[1]), |side| seeds[side]))
    }

    pub fn champion(&self) -> Option<usize> {
        let last = self.pairings.len().checked_sub(1)?;
        if self.format == Format::Knockout {
            self.winner(last)
        } else {
            None
        }
    }

    /// The first pairing at or after `place` that is not a bye.
    pub fn fight_from(&self, place: usize) -> Option<usize> {
        (place..self.pairings.len()).find(|&place| !self.pairings[place].slots.contains(&Slot::Bye))
    }

    /// Records a result. A fight that is watched again counts only once.
    pub fn enter(&mut self, pairing: usize, played: Played) {
        if self.pairings[pairing].played.replace(played).is_none() {
            match played.outcome {
                Outcome::Defeat(Side::Second) => self.record.wins += 1,
                Outcome::Defeat(Side::First) => self.record.losses += 1,
                Outcome::DoubleKnockout | Outcome::TimeOut => self.record.draws += 1,
            }
        }
    }

    /// The title of a pairing, such as "Semi-final" or "Fight 3 of 7".
    pub fn occasion(&self, pairing: usize) -> String {
        match self.format {
            Format::PlayAll => format!("Fight {} of {}", pairing + 1, self.pairings.len()),
            Format::Knockout => self
                .pairings
                .get(pairing)
                .map(|pairing| self.round_name(pairing.round))
                .unwrap_or_default(),
        }
    }

    pub fn round_name(&self, round: u32) -> String {
        match self.rounds() - round {
            1 => "Final".to_owned(),
            2 => "Semi-final".to_owned(),
            3 => "Quarter-final".to_owned(),
            rounds_left => format!("Round of {}", 1 << rounds_left),
        }
    }
}

fn pairing(round: u32, slots: [Slot; 2]) -> Pairing {
    Pairing {
        round,
        slots,
        played: None,
    }
}

/// Builds a knockout bracket in which the highest seeds get the byes and meet as late as possible.
fn bracket(entrants: usize) -> Vec<Pairing> {
    let mut seeds = vec![0];
    while seeds.len() < entrants {
        let lowest = 2 * seeds.len() - 1;
        seeds = seeds
            .iter()
            .flat_map(|&seed| [seed, lowest - seed])
            .collect();
    }
    let slot = |seed| {
        if seed < entrants {
            Slot::Seed(seed)
        } else {
            Slot::Bye
        }
    };
    let mut pairings: Vec<Pairing> = seeds
        .chunks(2)
        .map(|pair| pairing(0, [slot(pair[0]), slot(pair[1])]))
        .collect();
    for earlier in (0..seeds.len() - 2).step_by(2) {
        let slots = [Slot::WinnerOf(earlier), Slot::WinnerOf(earlier + 1)];
        pairings.push(pairing(pairings[earlier].round + 1, slots));
    }
    pairings
}
