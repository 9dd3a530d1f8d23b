//! The fight: two teams that strike each other, one second at a time.
//!
//! This is the one definition of how a fight goes. The odds, the gauntlet's closed form and the vector kernels are
//! shortcuts, which tests hold equal to it.

mod setup;
#[cfg(test)]
mod tests;

use std::borrow::Borrow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub use self::setup::{Entrant, Setup};
use crate::rules::{Hit, Moment, Targeting, end_of};
use crate::{Outcome, Side, Thousandths};

/// Something that has happened in a fight. Fighters are indices into [`Setup::entrants`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Blow {
        attacker: usize,
        target: usize,
        hit: Hit,
        moment: Moment,
    },
    Regeneration {
        fighter: usize,
        health: Thousandths,
    },
}

/// A fight under way. It may own its [`Setup`], or borrow one that many fights share.
#[derive(Clone, Debug)]
pub struct Fight<S = Setup> {
    setup: S,
    state: State,
}

#[derive(Clone, Copy, Debug)]
struct Fighter {
    /// The remaining health. At 0 the fighter has fallen.
    health: Thousandths,
    initiative: f64,
    /// How many strikes it has made, and when the next comes.
    strikes: u32,
    next_strike: Moment,
    /// The turn in which it fell. It still makes a strike that is due in that turn.
    last_turn: u32,
}

#[derive(Clone, Debug)]
struct State {
    fighters: Vec<Fighter>,
    /// The fighters by falling initiative, and otherwise as listed.
    order: Vec<usize>,
    /// How many of each team still stand.
    standing: [usize; 2],
    second: u32,
    /// When the next strike of anyone comes.
    next_strike: Moment,
    /// Counts the turns. A turn is all the strikes of one moment that have equal initiative.
    turn: u32,
    random: Xoshiro256PlusPlus,
}

impl<S: Borrow<Setup>> Fight<S> {
    /// A fight that has not started, with everyone at full health. The same seed gives the same fight.
    pub fn new(setup: S, seed: u64) -> Self {
        let mut state = State {
            fighters: Vec::new(),
            order: Vec::new(),
            standing: [0; 2],
            second: 0,
            next_strike: 0,
            turn: 0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        state.start(setup.borrow(), &[]);
        Self { setup, state }
    }

    /// Starts another fight, reusing this one's memory. The first fighters have `healths`, and the rest are unhurt.
    pub fn restart(&mut self, setup: S, seed: u64, healths: &[Thousandths]) {
        self.state.random = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.state.start(setup.borrow(), healths);
        self.setup = setup;
    }

    pub fn setup(&self) -> &Setup {
        self.setup.borrow()
    }

    /// Goes on with the same fighters, after their stats have changed. Their initiative stays as it was rolled.
    pub fn change_setup(&mut self, setup: S) {
        self.setup = setup;
        self.state.schedule(self.setup.borrow());
    }

    pub fn health(&self, fighter: usize) -> Thousandths {
        self.state.fighters[fighter].health
    }

    pub fn set_health(&mut self, fighter: usize, health: Thousandths) {
        if health != self.health(fighter) {
            self.state.fighters[fighter].health = health;
            self.state.schedule(self.setup.borrow());
        }
    }

    pub fn initiative(&self, fighter: usize) -> f64 {
        self.state.fighters[fighter].initiative
    }

    /// How many of a team still stand.
    pub fn standing(&self, team: Side) -> usize {
        self.state.standing[team]
    }

    /// How many seconds have been fought, counting the one in which the fight ended.
    pub fn second(&self) -> u32 {
        self.state.second
    }

    /// How the fight has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::judge_by(
            self.state.standing.map(|standing| standing == 0),
            self.state.second >= self.setup().time_limit,
        )
    }

    /// Plays the next second, and reports what happens in it, in order. Does nothing once the fight has ended.
    pub fn step(&mut self, report: &mut impl FnMut(Event)) {
        if self.outcome().is_none() {
            self.state.play_second(self.setup.borrow(), report);
        }
    }

    /// Fights to the end.
    pub fn finish(&mut self) -> Outcome {
        loop {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            self.state.play_second(self.setup.borrow(), &mut |_| ());
        }
    }
}

impl State {
    fn start(&mut self, setup: &Setup, healths: &[Thousandths]) {
        self.fighters.clear();
        self.standing = [0; 2];
        self.next_strike = Moment::MAX;
        for (index, entrant) in setup.entrants.iter().enumerate() {
            let health = healths.get(index).copied().unwrap_or(entrant.full_health);
            let initiative = roll(&entrant.traits.initiative, &mut self.random);
            let next_strike = entrant.interval.moment_of(1);
            self.fighters.push(Fighter {
                health,
                initiative,
                strikes: 0,
                next_strike,
                last_turn: 0,
            });
            self.standing[entrant.team] += usize::from(health > Thousandths::ZERO);
            self.next_strike = self.next_strike.min(next_strike);
        }
        self.order.clear();
        self.order.extend(0..self.fighters.len());
        self.order.sort_by(|&one, &other| {
            self.fighters[other]
                .initiative
                .total_cmp(&self.fighters[one].initiative)
        });
        self.second = 0;
        self.turn = 0;
    }

    /// Works out who stands and when each strikes next, after a change from outside.
    fn schedule(&mut self, setup: &Setup) {
        self.standing = [0; 2];
        self.next_strike = Moment::MAX;
        for (fighter, entrant) in self.fighters.iter_mut().zip(&setup.entrants) {
            fighter.strikes = entrant.interval.strikes_by(end_of(self.second));
            fighter.next_strike = entrant.interval.moment_of(fighter.strikes + 1);
            self.standing[entrant.team] += usize::from(fighter.health > Thousandths::ZERO);
            self.next_strike = self.next_strike.min(fighter.next_strike);
        }
    }

    fn has_team_fallen(&self) -> bool {
        self.standing[0] == 0 || self.standing[1] == 0
    }

    #[inline]
    fn play_second(&mut self, setup: &Setup, report: &mut impl FnMut(Event)) {
        self.second += 1;
        while self.next_strike <= end_of(self.second) {
            self.play_moment(setup, report);
            if self.has_team_fallen() {
                return;
            }
        }
        if setup.has_regeneration {
            self.regenerate(setup, report);
        }
    }

    /// Plays all the strikes of the next moment at which anyone strikes.
    #[inline]
    fn play_moment(&mut self, setup: &Setup, report: &mut impl FnMut(Event)) {
        let moment = std::mem::replace(&mut self.next_strike, Moment::MAX);
        let mut initiative_of_turn = f64::NAN;
        for place in 0..self.order.len() {
            let index = self.order[place];
            let fighter = &mut self.fighters[index];
            if fighter.next_strike != moment {
                self.next_strike = self.next_strike.min(fighter.next_strike);
                continue;
            }
            if fighter.initiative != initiative_of_turn {
                initiative_of_turn = fighter.initiative;
                self.turn += 1;
            }
            if fighter.health == Thousandths::ZERO && fighter.last_turn != self.turn {
                fighter.next_strike = Moment::MAX;
                continue;
            }
            fighter.strikes += 1;
            fighter.next_strike = setup.entrants[index]
                .interval
                .moment_of(fighter.strikes + 1);
            self.next_strike = self.next_strike.min(fighter.next_strike);
            self.strike(setup, index, moment, report);
        }
    }

    #[inline]
    fn strike(
        &mut self,
        setup: &Setup,
        attacker: usize,
        moment: Moment,
        report: &mut impl FnMut(Event),
    ) {
        let team = setup.entrants[attacker].team;
        let Some(target) = self.pick_target(setup, team) else {
            return;
        };
        let attack = setup.attack(attacker, target);
        let victim = &mut self.fighters[target];
        for _ in 0..attack.blows {
            let hit = attack.damage.roll(&mut self.random);
            victim.health = victim.health.less(hit.damage);
            report(Event::Blow {
                attacker,
                target,
                hit,
                moment,
            });
        }
        if victim.health == Thousandths::ZERO {
            victim.last_turn = self.turn;
            self.standing[team.other()] -= 1;
        }
    }

    #[inline]
    fn pick_target(&mut self, setup: &Setup, team: Side) -> Option<usize> {
        let count = self.standing[team.other()];
        let health = |&foe: &usize| self.fighters[foe].health;
        let mut standing = setup
            .team(team.other())
            .filter(|foe| health(foe) > Thousandths::ZERO);
        match setup.targeting[team] {
            Targeting::Weakest => standing.min_by_key(health),
            Targeting::Random if count > 1 => {
                standing.nth(self.random.random_range(0..count as u32) as usize)
            }
            Targeting::First | Targeting::Random => standing.next(),
        }
    }

    fn regenerate(&mut self, setup: &Setup, report: &mut impl FnMut(Event)) {
        for (index, (fighter, entrant)) in self.fighters.iter_mut().zip(&setup.entrants).enumerate()
        {
            let health = entrant
                .traits
                .regeneration
                .min(entrant.full_health - fighter.health);
            if fighter.health > Thousandths::ZERO && health > Thousandths::ZERO {
                fighter.health = fighter.health + health;
                report(Event::Regeneration {
                    fighter: index,
                    health,
                });
            }
        }
    }
}

/// Picks one of the values by its chance.
fn roll(outcomes: &[(f64, f64)], random: &mut Xoshiro256PlusPlus) -> f64 {
    if let [(only, _)] = outcomes {
        return *only;
    }
    let mut left: f64 = random.random();
    let picked = outcomes.iter().find(|(_, chance)| {
        left -= chance;
        left < 0.0
    });
    picked.unwrap_or(&outcomes[outcomes.len() - 1]).0
}
