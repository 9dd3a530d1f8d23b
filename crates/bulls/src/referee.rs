//! The referee for all games: a state machine that takes moves and decides rounds.

use crate::{Clue, Code, Rules, Side, TieBreak};

/// Both guesses of one turn, and the clue that each earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub guesses: [Code; 2],
    pub clues: [Clue; 2],
}

impl Turn {
    pub fn is_right(&self, side: Side) -> bool {
        self.guesses[side].is_right_by(self.clues[side])
    }

    /// The index of the first `earlier` turn whose clue shows that `side`'s guess in this turn cannot be right.
    pub fn ruled_out_by(&self, earlier: &[Self], side: Side) -> Option<usize> {
        let guess = self.guesses[side];
        earlier
            .iter()
            .position(|turn| turn.guesses[side].clue(guess) != turn.clues[side])
    }
}

/// How a round was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// One side guessed right first.
    Faster,
    /// Both guessed right on the same turn.
    DeadHeat,
    /// Neither side had guessed right by the last turn.
    TurnLimit,
    /// One or both sides forfeited the round.
    Forfeit,
}

impl Ending {
    /// How these turns end the round, or `None` if it goes on. It needs only the clues, not the secrets.
    pub fn after(turns: &[Turn], rules: Rules) -> Option<Self> {
        let last = turns.last()?;
        match Side::BOTH.map(|side| last.is_right(side)) {
            [true, true] => Some(Self::DeadHeat),
            [false, false] => (turns.len() >= rules.turns as usize).then_some(Self::TurnLimit),
            _ => Some(Self::Faster),
        }
    }
}

/// A round whose secrets are chosen and whose winner is not yet known.
#[derive(Debug)]
pub struct OpenRound {
    rules: Rules,
    secrets: [Code; 2],
    turns: Vec<Turn>,
}

/// The state of a round: still in progress, or decided.
#[derive(Debug)]
pub enum Stage {
    Open(OpenRound),
    Decided(Round),
}

impl Stage {
    /// Starts a round. A side whose secret is `None` forfeits it.
    pub fn start(rules: Rules, secrets: [Option<Code>; 2]) -> Self {
        let turns = Vec::new();
        match secrets {
            [Some(first), Some(second)] => Self::Open(OpenRound {
                rules,
                secrets: [first, second],
                turns,
            }),
            _ => Self::Decided(Round::forfeit(secrets, turns, secrets.map(|s| s.is_none()))),
        }
    }

    pub fn turns(&self) -> &[Turn] {
        match self {
            Self::Open(round) => &round.turns,
            Self::Decided(round) => &round.turns,
        }
    }
}

impl OpenRound {
    pub fn play(mut self, guesses: [Code; 2]) -> Stage {
        let clues = Side::BOTH.map(|side| guesses[side].clue(self.secrets[side.other()]));
        self.turns.push(Turn { guesses, clues });
        let Some(ending) = Ending::after(&self.turns, self.rules) else {
            return Stage::Open(self);
        };
        let by = |tie_break| match tie_break {
            TieBreak::Larger => Side::with_more(self.secrets),
            TieBreak::Draw => None,
        };
        let winner = match ending {
            Ending::DeadHeat => by(self.rules.dead_heat),
            Ending::TurnLimit => by(self.rules.at_limit),
            Ending::Faster | Ending::Forfeit => Side::with_more(clues.map(Clue::bulls)),
        };
        let secrets = self.secrets.map(Some);
        Stage::Decided(Round {
            secrets,
            turns: self.turns,
            ending,
            winner,
        })
    }

    /// Ends the round, with a forfeit by each side that is `true` in `sides`.
    pub fn forfeit(self, sides: [bool; 2]) -> Round {
        Round::forfeit(self.secrets.map(Some), self.turns, sides)
    }
}

/// A decided round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub secrets: [Option<Code>; 2],
    pub turns: Vec<Turn>,
    pub ending: Ending,
    pub winner: Option<Side>,
}

impl Round {
    fn forfeit(secrets: [Option<Code>; 2], turns: Vec<Turn>, sides: [bool; 2]) -> Self {
        let winner = Side::with_more(sides.map(|forfeits| !forfeits));
        Self {
            secrets,
            turns,
            ending: Ending::Forfeit,
            winner,
        }
    }

    /// A round forfeited without play by each side that is `true` in `sides`.
    pub fn walkover(sides: [bool; 2]) -> Self {
        Self::forfeit([None; 2], Vec::new(), sides)
    }

    pub fn forfeited_by(&self, side: Side) -> bool {
        self.ending == Ending::Forfeit && self.winner != Some(side)
    }

    /// Explains the result in a sentence. The wording works with "You" as a name.
    pub fn explain(&self, names: [&str; 2]) -> String {
        let turn = self.turns.len();
        let Some(winner) = self.winner else {
            return match self.ending {
                Ending::Forfeit => "A tie: both forfeited.".to_owned(),
                Ending::TurnLimit => format!("A tie: neither had guessed right by turn {turn}."),
                _ if self.secrets[0] == self.secrets[1] => {
                    format!("A tie: both guessed right on turn {turn}, with equal secrets.")
                }
                _ => format!("A tie: both guessed right on turn {turn}."),
            };
        };
        let secret = |side: Side| self.secrets[side].map_or_else(String::new, String::from);
        let larger = format!(
            "{} is larger than {}",
            secret(winner),
            secret(winner.other())
        );
        let why = match self.ending {
            Ending::Faster => format!("guessed right first, on turn {turn}"),
            Ending::DeadHeat => format!("both guessed right on turn {turn}, and {larger}"),
            Ending::TurnLimit => format!("neither had guessed right by turn {turn}, and {larger}"),
            Ending::Forfeit => format!("{} forfeited", names[winner.other()]),
        };
        format!("{} won: {why}.", names[winner])
    }
}

/// The decided rounds of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rules: Rules,
    pub rounds: Vec<Round>,
    /// The side that was caught cheating, if any. It loses regardless of the score.
    pub liar: Option<Side>,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            rounds: Vec::new(),
            liar: None,
        }
    }

    /// Fills all remaining rounds with forfeits by each side that is `true` in `sides`.
    pub fn forfeit_rest(&mut self, sides: [bool; 2]) {
        self.rounds
            .resize(self.rules.rounds as usize, Round::walkover(sides));
    }

    pub fn is_over(&self) -> bool {
        self.rounds.len() >= self.rules.rounds as usize
    }

    /// Whether it is over, or the rounds that are left cannot change who wins.
    pub fn is_decided(&self) -> bool {
        let [first, second] = self.score();
        self.is_over()
            || first.abs_diff(second) as usize > self.rules.rounds as usize - self.rounds.len()
    }

    /// Rounds won by each side.
    pub fn score(&self) -> [u32; 2] {
        Side::BOTH.map(|side| {
            self.rounds
                .iter()
                .filter(|r| r.winner == Some(side))
                .count() as u32
        })
    }

    pub fn winner(&self) -> Option<Side> {
        self.liar
            .map(Side::other)
            .or_else(|| Side::with_more(self.score()))
    }
}

#[cfg(test)]
mod tests {
    use super::Side::*;
    use super::*;
    use crate::code::code;

    /// Repeats the same two guesses until the round is decided.
    fn decide(rules: Rules, secrets: [&str; 2], guesses: [&str; 2]) -> Round {
        let mut stage = Stage::start(rules, secrets.map(|text| text.parse().ok()));
        loop {
            match stage {
                Stage::Open(round) => stage = round.play(guesses.map(code)),
                Stage::Decided(round) => return round,
            }
        }
    }

    #[test]
    fn each_way_a_round_ends_in_both_editions() {
        use Ending::*;
        let standard = Rules::STANDARD;
        let starter = Rules::STARTER;
        for (rules, secrets, guesses, expected) in [
            (
                standard,
                ["012", "987"],
                ["987", "345"],
                (Faster, Some(First), 1),
            ),
            (
                standard,
                ["987", "012"],
                ["345", "987"],
                (Faster, Some(Second), 1),
            ),
            (
                standard,
                ["098", "102"],
                ["102", "098"],
                (DeadHeat, Some(Second), 1),
            ),
            (
                starter,
                ["102", "098"],
                ["098", "102"],
                (DeadHeat, Some(First), 1),
            ),
            (
                standard,
                ["123", "123"],
                ["123", "123"],
                (DeadHeat, None, 1),
            ),
            (
                standard,
                ["124", "123"],
                ["789", "789"],
                (TurnLimit, Some(First), 30),
            ),
            (
                standard,
                ["123", "123"],
                ["789", "789"],
                (TurnLimit, None, 30),
            ),
            (
                starter,
                ["124", "123"],
                ["789", "789"],
                (TurnLimit, None, 100),
            ),
            (
                standard,
                ["", "123"],
                ["789", "789"],
                (Forfeit, Some(Second), 0),
            ),
            (standard, ["", ""], ["789", "789"], (Forfeit, None, 0)),
        ] {
            let round = decide(rules, secrets, guesses);
            assert_eq!(
                (round.ending, round.winner, round.turns.len()),
                expected,
                "{secrets:?}"
            );
        }
    }

    #[test]
    fn the_two_tie_breaks_are_set_apart() {
        let rules = Rules {
            dead_heat: TieBreak::Draw,
            digits: crate::Digits::Four,
            ..Rules::STANDARD
        };
        let secrets = ["9876", "0123"];
        assert_eq!(
            decide(rules, secrets, ["0123", "9876"]).explain(["A", "B"]),
            "A tie: both guessed right on turn 1."
        );
        assert_eq!(
            decide(rules, secrets, ["0124", "9875"]).explain(["A", "B"]),
            "A won: neither had guessed right by turn 30, and 9876 is larger than 0123."
        );
    }

    #[test]
    fn a_right_guess_on_the_last_turn_beats_the_larger_secret() {
        let one_turn = Rules {
            turns: 1,
            ..Rules::STANDARD
        };
        let round = decide(one_turn, ["012", "987"], ["987", "345"]);
        assert_eq!(
            round.explain(["A", "B"]),
            "A won: guessed right first, on turn 1."
        );
    }

    #[test]
    fn more_rounds_take_the_game_unless_they_were_won_by_a_liar() {
        let mut game = Game::new(Rules {
            rounds: 3,
            ..Rules::STANDARD
        });
        game.rounds.push(Round::walkover([true, false]));
        assert!(!game.is_over());
        game.forfeit_rest([false, true]);
        assert_eq!(
            (game.is_over(), game.score(), game.winner()),
            (true, [2, 1], Some(First))
        );
        game.liar = Some(First);
        assert_eq!(game.winner(), Some(Second));
    }
}
