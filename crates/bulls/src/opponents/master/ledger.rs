//! The lead with the luck taken out, which is all that `MASTER` may risk.
//!
//! A round's result says little: even a careless player wins many. So each round is audited guess by
//! guess, for what that guess was worth against all the secrets that could have been hidden. An
//! opponent that reads the mix shows up there, on whichever turn it starts to lean on what it knows.

use super::odds::Odds;
use super::race::{Finish, Race};
use crate::{Code, Rules, Side};

/// What it may lose on probing an opponent, for each round of the game.
const STAKE_A_ROUND: f32 = 0.02;
/// How much of that each finished round frees.
const INSTALMENT: f32 = 0.2;
/// With this much in hand, it holds nothing back.
const AMPLE: f32 = 1.5;
/// Any more is kept for good.
const MOST: f32 = 2.5;
/// However wrong a belief is, it costs no more than searching this many times as many codes.
const WORST_BELIEF: f32 = 3.0;

/// What was believed and drawn from in one round.
pub(super) struct Plan {
    pub(super) mix: Odds,
    pub(super) belief: Odds,
}

/// In rounds.
pub(super) struct Ledger {
    rules: Rules,
    in_hand: f32,
    stake_left: f32,
    /// Over the whole game.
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

    /// How far it may leave the safe mix, from 0 to 1.
    pub(super) fn boldness(&self) -> f32 {
        (self.in_hand / AMPLE).clamp(0.0, 1.0)
    }

    /// In each pair, ours comes first.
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

    /// Against the safe mix, which is an even match for any secret.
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

/// One clue that a guess might have earned.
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
