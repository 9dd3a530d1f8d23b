//! Bots that are built to beat `MASTER`.

use std::cell::RefCell;
use std::rc::Rc;

use rand::SeedableRng;

use super::super::derive::worth_of_secrets;
use super::super::race::Finish;
use super::*;

/// What no bot may take of the rounds.
const MOST_LOST: f64 = 0.55;

/// When a reader plays a plain game instead, to draw `MASTER` out.
#[derive(Clone, Copy)]
enum Feint {
    Never,
    ForRounds(usize),
    /// Whenever `MASTER` is less bold than this.
    Until(f32),
}

/// Runs a copy of `MASTER`, so it knows the very odds of each round, and searches for the best reply to them.
struct Shadow {
    copy: Master,
    feint: Feint,
    habit: Hide,
    /// How many guesses it tries at each step of its search.
    width: usize,
    is_feinting: bool,
    seen: Vec<Code>,
    secret: Code,
    sought: Vec<Code>,
    hidden: Vec<Code>,
    /// `MASTER`'s guess, and ours.
    turns: Vec<[Code; 2]>,
}

impl Shadow {
    fn boxed(feint: Feint, habit: Hide, width: usize) -> Box<dyn Player> {
        BuiltIn::boxed(move |rules| Self {
            copy: Master::new(rules),
            feint,
            habit,
            width,
            is_feinting: false,
            seen: Vec::new(),
            secret: BOOK.nth(0),
            sought: Vec::new(),
            hidden: Vec::new(),
            turns: Vec::new(),
        })
    }

    fn race(&self, turns_played: usize) -> Race {
        Race {
            rules: self.copy.rules,
            turns_played,
        }
    }

    /// The one that has gained most from `MASTER`'s leaving the safe mix. Of equals, a large one.
    fn best_secret(&self, dice: &mut Dice) -> Code {
        let Master { plan, safe, .. } = &self.copy;
        let gain = |code: Code| {
            let slower = plan.belief.guesses_to_find(code) - safe.guesses_to_find(code);
            slower - plan.mix.outranks(BOOK.codes(), code) + safe.outranks(BOOK.codes(), code)
        };
        let tried: Vec<_> = (0..12)
            .map(|_| safe.draw(dice))
            .map(|code| (code, gain(code)))
            .collect();
        let best = |a: &(Code, f32), b: &(Code, f32)| {
            (a.1 + 0.1 * f32::from(a.0 > b.0)).total_cmp(&(b.1 + 0.1 * f32::from(b.0 > a.0)))
        };
        tried.into_iter().max_by(best).unwrap().0
    }

    /// When `MASTER` will be right, from playing its part several times.
    fn masters_finish(&self, dice: &mut Dice) -> Finish {
        const TRIES: usize = 12;
        let mut total = Finish::NEVER;
        for _ in 0..TRIES {
            let mut sought = self.hidden.clone();
            let mut hidden = self.sought.clone();
            let mut finish = Finish::NOW;
            for turn in self.turns.len().. {
                let position = Position {
                    race: self.race(turn),
                    sought: &sought,
                    belief: &self.copy.plan.belief,
                    hidden: &hidden,
                    mix: &self.copy.plan.mix,
                };
                let guess = position.best_guess(dice);
                if guess == self.secret {
                    break;
                }
                guess.narrow(guess.clue(self.secret), &mut sought);
                let [ours, theirs] = [(); 2].map(|()| *hidden.choose(dice).unwrap());
                ours.narrow(ours.clue(theirs), &mut hidden);
                finish = finish.delayed();
            }
            total = total.plus(finish, 1.0 / TRIES as f32);
        }
        total
    }

    /// The best guess, and the weight of the secrets against which it wins. `own` is being right with it.
    fn search(&self, sought: &[Code], own: Finish, theirs: Finish, dice: &mut Dice) -> (Code, f32) {
        let race = self.race(self.turns.len());
        let mix = &self.copy.plan.mix;
        let mut guesses = sought.to_vec();
        if sought.len() > 2 {
            let position = Position {
                race,
                sought,
                belief: mix,
                hidden: sought,
                mix: &self.copy.safe,
            };
            let scales = position.scales(|| 1.0);
            let mut rated: Vec<_> = position
                .guesses(dice)
                .into_iter()
                .map(|guess| (guess, scales.weigh(guess)))
                .collect();
            rated.sort_by(|a, b| b.1.total_cmp(&a.1));
            rated.dedup_by(|a, b| a.1 == b.1);
            guesses = rated.iter().map(|rated| rated.0).take(self.width).collect();
            if sought.len() <= 2 * self.width {
                guesses.extend(sought);
            }
        }
        let mut worth = |guess: Code| {
            let outranks = mix.outranks(&[guess], self.secret);
            let right = mix.of(guess) * race.chance(own, theirs, 1.0 - outranks);
            let mut worth = if sought.contains(&guess) { right } else { 0.0 };
            if race.chance(own.delayed(), theirs, 1.0) > 0.0 && own.delayed().0.contains(&1.0) {
                for group in guess.split(sought).iter().filter(|group| !group.is_empty()) {
                    worth += self.search(group, own.delayed(), theirs, dice).1;
                }
            }
            (guess, worth)
        };
        guesses
            .into_iter()
            .map(&mut worth)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap()
    }
}

impl Strategy for Shadow {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.copy.start_round(dice);
        self.sought = BOOK.codes().to_vec();
        self.hidden = BOOK.codes().to_vec();
        self.turns.clear();
        self.is_feinting = match self.feint {
            Feint::Never => false,
            Feint::ForRounds(rounds) => self.seen.len() < rounds,
            Feint::Until(boldness) => self.copy.ledger.boldness() < boldness,
        };
        self.secret = if self.is_feinting {
            (self.habit)(self.seen.len(), &self.seen, dice)
        } else {
            self.best_secret(dice)
        };
        self.secret
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        const MOST_SEARCHED: usize = 260;
        let Master { plan, safe, .. } = &self.copy;
        if self.width > 1 && !self.is_feinting && self.sought.len() <= MOST_SEARCHED {
            let theirs = self.masters_finish(dice).doubted(0.02);
            return self.search(&self.sought, Finish::NOW, theirs, dice).0;
        }
        let own = Odds::among(BOOK, |code| code == self.secret).hedged(1e-6);
        let position = Position {
            race: self.race(self.turns.len()),
            sought: &self.sought,
            belief: if self.is_feinting { safe } else { &plan.mix },
            hidden: &self.hidden,
            mix: &own,
        };
        position.best_guess(dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, masters: Code) {
        guess.narrow(clue, &mut self.sought);
        masters.narrow(masters.clue(self.secret), &mut self.hidden);
        self.turns.push([masters, guess]);
    }

    fn end_round(&mut self, masters: Option<Code>) {
        self.seen.extend(masters);
        self.copy.secret = masters.unwrap();
        self.copy.turns = self.turns.clone();
        self.copy.end_round(Some(self.secret));
    }
}

/// For each round number, the secrets that `MASTER` has hidden in it.
type Recordings = Rc<RefCell<Vec<Vec<Code>>>>;

/// Opens at random, and then leans on what all its earlier games say of this round's first two digits.
struct Fitted {
    recordings: Recordings,
    round: usize,
    belief: Odds,
    sought: Vec<Code>,
}

impl Strategy for Fitted {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        let recordings = self.recordings.borrow();
        let mut counts = [1.0; 100];
        let nearby = &recordings[self.round.saturating_sub(1)..=self.round];
        for code in nearby.iter().flatten() {
            counts[code.number() / 10] += 1.0;
        }
        self.belief = Odds::from_weights(BOOK, |code| counts[code.number() / 10]);
        self.sought = BOOK.codes().to_vec();
        UPPER_HALF(self.round, &[], dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        if self.sought.len() == BOOK.count() {
            return BOOK.random(dice);
        }
        most_telling(&self.belief, &self.sought, || 0.0)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        guess.narrow(clue, &mut self.sought);
    }

    fn end_round(&mut self, masters: Option<Code>) {
        self.recordings.borrow_mut()[self.round].extend(masters);
        self.round += 1;
    }
}

fn fitted() -> Box<dyn Player> {
    let recordings = Rc::new(RefCell::new(vec![
        Vec::new();
        Rules::STANDARD.rounds as usize
    ]));
    BuiltIn::boxed(move |_| Fitted {
        recordings: Rc::clone(&recordings),
        round: 0,
        belief: Odds::even(BOOK),
        sought: Vec::new(),
    })
}

/// A few games say little, so each bot is allowed its luck, and all of them together much less.
fn hold_against(tallies: &[Scorecard]) {
    let is_within = |lost: f64, rounds: u64| lost <= MOST_LOST + 1.0 / (rounds as f64).sqrt();
    for tally in tallies {
        assert!(
            is_within(rounds_lost(tally), tally.rounds),
            "{}",
            rounds_lost(tally)
        );
    }
    let mean = tallies.iter().map(rounds_lost).sum::<f64>() / tallies.len() as f64;
    assert!(
        is_within(mean, tallies.iter().map(|tally| tally.rounds).sum()),
        "{mean}"
    );
}

#[test]
fn no_reader_takes_more_than_55_percent_of_the_rounds_plus_two_standard_errors() {
    let always_507: Hide = |_, _, _| code("507");
    let small: Hide = |_, _, dice| one_of(dice, |digits| digits[0] == 0);
    hold_against(&[
        spar("fitted to its earlier games", fitted()),
        spar("knows the odds", Shadow::boxed(Feint::Never, ANY, 1)),
        spar(
            "one secret for 4 rounds",
            Shadow::boxed(Feint::ForRounds(4), always_507, 1),
        ),
        spar(
            "any secret for 10 rounds",
            Shadow::boxed(Feint::ForRounds(10), ANY, 1),
        ),
        spar(
            "small secrets until it is bold",
            Shadow::boxed(Feint::Until(0.3), small, 1),
        ),
        spar(
            "any secret until it is bold",
            Shadow::boxed(Feint::Until(0.15), ANY, 1),
        ),
    ]);
}

#[test]
#[ignore = "searches for minutes"]
fn a_searched_best_reply_takes_at_most_55_percent_of_the_rounds_plus_two_standard_errors() {
    let searcher = || Shadow::boxed(Feint::Never, ANY, 4);
    let one_round = Rules {
        rounds: 1,
        ..Rules::STANDARD
    };
    let first_rounds = crate::opponents::series_under(
        one_round,
        [Level::Master.player(), searcher()],
        31 * games(),
    );
    println!(
        "searched best reply, 1 round: rounds lost {:.3}",
        rounds_lost(&first_rounds)
    );
    hold_against(&[first_rounds, spar("searched best reply", searcher())]);
}

#[test]
fn no_run_of_secrets_does_much_better_than_the_rest_against_the_stored_mix() {
    let widest_lead = |mix: &Odds| {
        let worth = worth_of_secrets(mix, 1 << 40..(1 << 40) + 30 * u64::from(games()));
        let mean: f32 = BOOK
            .codes()
            .iter()
            .map(|&code| mix.of(code) * worth[code])
            .sum();
        let runs = BOOK.codes().chunks(24);
        let best = runs.map(|run| run.iter().map(|&code| worth[code]).sum::<f32>() / 24.0);
        best.fold(0.0, f32::max) - mean
    };
    let stored = widest_lead(&safe::mix(Rules::STANDARD));
    let even = widest_lead(&Odds::even(BOOK));
    println!("the best run of 24 secrets leads by {stored:.3}, and against even odds by {even:.3}");
    assert!(stored < 0.04 && even > 2.0 * stored, "{stored} and {even}");
}

#[test]
fn the_first_round_is_played_from_the_safe_mix() {
    let mut master = Master::new(Rules::STANDARD);
    let dice = &mut Dice::seed_from_u64(1);
    master.start_round(dice);
    assert!(master.plan.mix.bits_beyond(&master.safe).abs() < 1e-3);
    assert!(master.plan.belief.bits_beyond(&master.safe).abs() < 1e-3);
}
