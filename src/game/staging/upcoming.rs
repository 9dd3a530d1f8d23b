//! The blows of the coming second, each with the moment at which it is shown.
//!
//! A tick plays a whole second at once. Its blows are shown one after another in the time before it, and the last at
//! the tick itself, so that the quicker fighter is seen to go first.

use tiltyard_combat::rules::{Hit, end_of};
use tiltyard_combat::{Event, Side};

use crate::game::fight::Arena;

/// The most ticks by which a turn is shown ahead of the next, if they come at about the same moment.
const WIDEST_GAP: f32 = 0.42;

#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub attacker: usize,
    pub target: usize,
    pub hit: Hit,
    /// When it is shown, as a share of the coming second. At 1 that is with the tick.
    pub at: f32,
}

/// A fighter's strikes, in ticks.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub gap: f32,
    /// How long after the last tick it would make its first strike that is not among the cues.
    pub later_strike: f32,
}

#[derive(Default)]
pub(super) struct Upcoming {
    pub cues: Vec<Cue>,
    /// How many of the cues have been shown ahead of their tick.
    pub shown: usize,
    /// For each slot. It is empty if no strikes are to come.
    pub paces: Vec<Pace>,
}

impl Upcoming {
    pub fn of(arena: &Arena) -> Self {
        let Some((fight, events)) = arena.preview() else {
            return Self::default();
        };
        let setup = fight.setup();
        let start = end_of(arena.fight.second);
        let ticks_to = |moment: u32| (moment - start) as f32 / 1000.0;
        let is_duel = setup.team(Side::Second).end == 2;
        let mut cues = Vec::new();
        // The index of each turn's first cue. In a duel, those who strike together share a turn.
        let mut turns = Vec::new();
        let mut last_turn = None;
        for event in events {
            let Event::Blow {
                attacker,
                target,
                hit,
                moment,
            } = event
            else {
                continue;
            };
            let turn = Some((
                moment,
                fight.initiative(attacker),
                if is_duel { 0 } else { attacker },
            ));
            if std::mem::replace(&mut last_turn, turn) != turn {
                turns.push(cues.len());
            }
            cues.push(Cue {
                attacker,
                target,
                hit,
                at: ticks_to(moment),
            });
        }
        spread(&mut cues, &turns, fight.outcome().is_some());
        let pace = |entrant: &tiltyard_combat::Entrant| {
            let interval = entrant.interval;
            let next = interval.moment_of(interval.strikes_by(end_of(fight.second())) + 1);
            Pace {
                gap: interval.seconds() as f32,
                later_strike: ticks_to(next),
            }
        };
        Self {
            cues,
            shown: 0,
            paces: setup.entrants.iter().map(pace).collect(),
        }
    }

    pub fn waiting(&self) -> &[Cue] {
        &self.cues[self.shown..]
    }
}

/// Moves turns earlier until each can be told from the next. If the second `ends_fight`, its last turn comes with the tick.
fn spread(cues: &mut [Cue], turns: &[usize], ends_fight: bool) {
    let gap = WIDEST_GAP.min(0.85 / turns.len() as f32);
    let mut latest = 1.0;
    let mut end = cues.len();
    for (earlier_turns, &first) in turns.iter().enumerate().rev() {
        let is_last = end == cues.len();
        let earliest = earlier_turns as f32 * gap;
        let at = if is_last && ends_fight {
            1.0
        } else {
            cues[first].at.max(earliest).min(latest)
        };
        for cue in &mut cues[first..end] {
            cue.at = at;
        }
        latest = at - gap;
        end = first;
    }
}
