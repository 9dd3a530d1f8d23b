//! Tracks `MASTER`'s lead with luck removed. That lead is all that it may risk on exploiting an opponent.
//!
//! A round's result says little, since even a careless player wins many. So each guess is scored by its
//! expected value over all the secrets that were possible. An opponent that exploits our choice of
//! secrets shows up in those scores, whichever turn it starts on.

use super::odds::Odds;
use super::race::{Finish, Race};
use crate::{Code, Rules, Side};

/// The budget for testing theories about an opponent, per round of the game, in rounds won.
const STAKE_A_ROUND: f32 = 0.02;
/// How much of that budget is released after each round.
const INSTALMENT: f32 = 0.2;
/// The balance at which boldness reaches 1.
const AMPLE: f32 = 1.5;
/// The cap on the balance. Gains beyond it are never risked.
const MOST: f32 = 2.5;
/// Caps the cost of a wrong belief at that of searching this many times as many codes.
const WORST_BELIEF: f32 = 3.0;

/// One round's distributions: `mix` for drawing our secret, and `belief` about the opponent's.
pub(super) struct Plan {
    pub(super) mix: Odds,
    pub(super) belief: Odds,
}

/// The account of what `MASTER` has gained and may risk. All amounts are in rounds won.
pub(super) struct Ledger {
    rules: Rules,
    in_hand: f32,
    stake_left: f32,
    /// The total gain over the whole game, with no cap.
    pub(super) gained: f32,
}

impl Ledger {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            in_hand: 0.0,
            stake_left: STAKE_A_ROUND * rules.rounds as f32,
            gained: 0.0,
        }
    }

    /// How far `MASTER` may depart from the safe mix, from 0 to 1.
    pub(super) fn boldness(&self) -> f32 {
        (self.in_hand / AMPLE).clamp(0.0, 1.0)
    }

    /// Adds a finished round to the account. In `secrets` and in each turn, our code comes first.
    pub(super) fn enter(
        &mut self,
        plan: &Plan,
        safe: &Odds,
        secrets: [Code; 2],
        turns: &[[Code; 2]],
    ) {
        let gain = self.gain_at_start(plan, safe, secrets[Side::Second])
            + self.gain_in_play(plan, safe, secrets, turns);
        let instalment = self.stake_left.min(INSTALMENT);
        self.stake_left -= instalment;
        self.gained += gain;
        self.in_hand = (self.in_hand + gain + instalment).min(MOST);
    }

    /// How much `plan` raised the chance of winning before any guess, compared with playing the safe mix.
    fn gain_at_start(&self, plan: &Plan, safe: &Odds, theirs: Code) -> f32 {
        let codes = self.rules.codebook().codes();
        let count = codes.len() as f32;
        let race = Race {
            rules: self.rules,
            turns_played: 0,
        };
        let chance = |mix: &Odds, belief: &Odds| {
            let to_search = belief.of(theirs).recip().min(WORST_BELIEF * count);
            race.chance(
                race.finish(to_search),
                race.finish(count),
                mix.outranks(codes, theirs),
            )
        };
        chance(&plan.mix, &plan.belief) - chance(safe, safe)
    }

    fn gain_in_play(
        &self,
        plan: &Plan,
        safe: &Odds,
        [own, theirs]: [Code; 2],
        turns: &[[Code; 2]],
    ) -> f32 {
        let mut sought = self.rules.codebook().codes().to_vec();
        let mut hidden = sought.clone();
        let mut gain = 0.0;
        for (turns_played, &[own_guess, their_guess]) in turns.iter().enumerate() {
            let race = Race {
                rules: self.rules,
                turns_played,
            };
            let chance = |own_finish, their_finish, hidden: &[Code]| {
                race.chance(own_finish, their_finish, plan.mix.outranks(hidden, theirs))
            };
            let [own_before, theirs_before] =
                [&sought, &hidden].map(|codes| race.finish(codes.len() as f32));
            gain -= chance(own_before, theirs_before, &hidden);
            let mut own_after = Finish::NEVER;
            for outcome in outcomes(race, own_guess, &sought, safe) {
                own_after = own_after.plus(outcome.finish, outcome.share);
            }
            for outcome in outcomes(race, their_guess, &hidden, &plan.mix) {
                gain += outcome.share * chance(own_after, outcome.finish, &outcome.codes);
            }
            own_guess.narrow(own_guess.clue(theirs), &mut sought);
            their_guess.narrow(their_guess.clue(own), &mut hidden);
        }
        gain
    }
}

/// One possible clue for a guess: the candidates that give it, its probability, and how soon the search ends.
struct Outcome {
    codes: Vec<Code>,
    share: f32,
    finish: Finish,
}

fn outcomes(race: Race, guess: Code, candidates: &[Code], odds: &Odds) -> Vec<Outcome> {
    let total = odds.of_all(candidates).max(f32::MIN_POSITIVE);
    let outcome = |codes: Vec<Code>, finish| Outcome {
        share: odds.of_all(&codes) / total,
        codes,
        finish,
    };
    let mut outcomes = Vec::new();
    for group in guess
        .split(candidates)
        .into_iter()
        .filter(|group| !group.is_empty())
    {
        let finish = race.finish(group.len() as f32).delayed();
        outcomes.push(outcome(group, finish));
    }
    if candidates.binary_search(&guess).is_ok() {
        outcomes.push(outcome(vec![guess], Finish::NOW));
    }
    outcomes
}
