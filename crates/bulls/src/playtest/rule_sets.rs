//! The games of one set of rules, pooled over their players, and how two such sets differ.

use tiltyard_util::wording::{counted, listed, percent};

use crate::recording::Recording;
use crate::{Ending, Game, Round, Rules, Side};

/// With fewer games than this, nothing is said to differ.
const FEWEST_GAMES: u64 = 3;
/// With fewer games than this, finding no difference says little.
const ENOUGH_GAMES: u64 = 10;

/// Something that is measured for each round, or for each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    GuessesARound,
    GuessesAGame,
    SecondsAGame,
    CloseGames,
    Faster,
    DeadHeats,
    TurnLimits,
    Fun,
}

impl Measure {
    pub const ALL: [Self; 8] = [
        Self::GuessesARound,
        Self::GuessesAGame,
        Self::SecondsAGame,
        Self::CloseGames,
        Self::Faster,
        Self::DeadHeats,
        Self::TurnLimits,
        Self::Fun,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::GuessesARound => "Guesses a round",
            Self::GuessesAGame => "Guesses a game",
            Self::SecondsAGame => "Seconds a game",
            Self::CloseGames => "Games within one round",
            Self::Faster => "Rounds won on speed",
            Self::DeadHeats => "Dead heats",
            Self::TurnLimits => "Rounds at the turn limit",
            Self::Fun => "Fun, from 1 to 5",
        }
    }

    fn shown(self, mean: f64) -> String {
        match self {
            Self::GuessesARound | Self::GuessesAGame | Self::Fun => format!("{mean:.1}"),
            Self::SecondsAGame => format!("{mean:.0}"),
            Self::CloseGames | Self::Faster | Self::DeadHeats | Self::TurnLimits => {
                percent(mean, 0)
            }
        }
    }

    /// What a set with a higher or a lower mean has. `None` for a measure that follows from the others.
    fn phrase(self, is_higher: bool) -> Option<&'static str> {
        let [lower, higher] = match self {
            Self::GuessesARound => ["fewer guesses a round", "more guesses a round"],
            Self::GuessesAGame => ["fewer guesses a game", "more guesses a game"],
            Self::SecondsAGame => ["fewer seconds a game", "more seconds a game"],
            Self::CloseGames => ["fewer close games", "more close games"],
            Self::Faster => return None,
            Self::DeadHeats => ["fewer dead heats", "more dead heats"],
            Self::TurnLimits => [
                "fewer rounds at the turn limit",
                "more rounds at the turn limit",
            ],
            Self::Fun => ["a lower fun rating", "a higher fun rating"],
        };
        Some(if is_higher { higher } else { lower })
    }
}

/// The running totals of one measure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sample {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    fn mean(self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }

    /// The squared standard error of the mean. One imagined value a step away keeps it above 0 when all are equal.
    fn uncertainty(self) -> f64 {
        let spread = self.squares - self.sum * self.sum / self.count;
        (spread + 1.0) / (self.count - 1.0) / self.count
    }

    /// Whether the means differ by Welch's t-test at 0.5%, so that seven measures give under 5% of false alarms.
    fn differs_from(self, other: Self) -> bool {
        if self.count < 2.0 || other.count < 2.0 {
            return false;
        }
        let [own, others] = [self.uncertainty(), other.uncertainty()];
        let freedom = (own + others).powi(2)
            / (own * own / (self.count - 1.0) + others * others / (other.count - 1.0));
        // Fisher's series for the quantile of Student's t.
        let critical = 2.807
            + 6.23 / freedom
            + 12.85 / freedom.powi(2)
            + 20.2 / freedom.powi(3)
            + 24.0 / freedom.powi(4);
        let gap = self.sum / self.count - other.sum / other.count;
        gap.abs() > critical * (own + others).sqrt()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleSet {
    pub rules: Rules,
    /// What the latest game that names these rules calls them, or else a description.
    pub name: String,
    pub games: u64,
    pub rounds: u64,
    /// The guesses of all the players that count.
    pub guesses: u64,
    named_at: Option<u64>,
    /// The bots that people played against, sorted.
    bots: Vec<String>,
    samples: [Sample; Measure::ALL.len()],
}

impl RuleSet {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            name: rules.title(),
            games: 0,
            rounds: 0,
            guesses: 0,
            named_at: None,
            bots: Vec::new(),
            samples: Default::default(),
        }
    }

    fn note(&mut self, measure: Measure, value: impl Into<f64>) {
        self.samples[measure as usize].add(value.into());
    }

    pub(super) fn add(&mut self, recording: &Recording, game: &Game, first_round: usize) {
        self.games += 1;
        for round in game.rounds.iter().skip(first_round) {
            self.add_round(round, recording.counted_sides().count() as u64);
        }
        if recording.has_finished(game) {
            self.add_result(recording, game);
        }
        let Some(session) = &recording.saved_session else {
            return;
        };
        if let Some(name) = &session.rules_name
            && self.named_at <= Some(session.started)
        {
            self.named_at = Some(session.started);
            self.name.clone_from(name);
        }
        let opponent = &recording.players[Side::Second];
        if !session.is_person(Side::Second)
            && let Err(place) = self.bots.binary_search(opponent)
        {
            self.bots.insert(place, opponent.clone());
        }
        if let Some(rating) = session.rating {
            self.note(Measure::Fun, rating);
        }
    }

    fn add_round(&mut self, round: &Round, players: u64) {
        self.rounds += 1;
        self.guesses += players * round.turns.len() as u64;
        if round.ending == Ending::Forfeit {
            return;
        }
        self.note(Measure::GuessesARound, round.turns.len() as u32);
        self.note(Measure::Faster, round.ending == Ending::Faster);
        self.note(Measure::DeadHeats, round.ending == Ending::DeadHeat);
        self.note(Measure::TurnLimits, round.ending == Ending::TurnLimit);
    }

    fn add_result(&mut self, recording: &Recording, game: &Game) {
        let turns: usize = game.rounds.iter().map(|round| round.turns.len()).sum();
        self.note(Measure::GuessesAGame, turns as u32);
        // Every game of one round is within one round, which says nothing.
        if game.rules.rounds > 1 {
            let [first, second] = game.score();
            self.note(Measure::CloseGames, first.abs_diff(second) <= 1);
        }
        if let Some(session) = &recording.saved_session {
            let rounds = session.people.iter().flatten().flatten();
            let seconds: f64 = rounds
                .flat_map(|round| &round.guesses)
                .map(|guess| guess.seconds)
                .sum();
            self.note(Measure::SecondsAGame, seconds);
        }
    }

    pub fn mean(&self, measure: Measure) -> Option<f64> {
        self.samples[measure as usize].mean()
    }

    pub fn shown(&self, measure: Measure) -> String {
        self.mean(measure)
            .map_or("–".to_owned(), |mean| measure.shown(mean))
    }

    /// A sentence that says how these rules differ from `other`, or that the games do not tell.
    pub fn compared_with(&self, other: &Self) -> String {
        let [own, others] = [&self.name, &other.name];
        let fewest = self.games.min(other.games);
        let difference = |measure: Measure| {
            if !self.samples[measure as usize].differs_from(other.samples[measure as usize]) {
                return None;
            }
            let phrase = measure.phrase(self.mean(measure) > other.mean(measure))?;
            Some(format!(
                "{phrase} ({} against {})",
                self.shown(measure),
                other.shown(measure)
            ))
        };
        let differences: Vec<String> = Measure::ALL.into_iter().filter_map(difference).collect();
        if fewest < FEWEST_GAMES || (differences.is_empty() && fewest < ENOUGH_GAMES) {
            return format!(
                "There are too few games to tell “{own}” from “{others}”. Play {ENOUGH_GAMES} or more of each."
            );
        }
        if differences.is_empty() {
            return format!(
                "“{own}” and “{others}” play alike, as far as {} show.",
                counted(self.games + other.games, "game")
            );
        }
        let mut sentence = format!(
            "“{own}” differs from “{others}”, with {}.",
            listed(&differences, usize::MAX)
        );
        if self.bots != other.bots {
            sentence += " The opponents differed too, which may be the cause.";
        }
        sentence
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn equal_samples_are_seldom_told_apart_and_unequal_ones_usually_are() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut told_apart = |size: u32, shift: f64| {
            let mut sample = |shift: f64| {
                let mut sample = Sample::default();
                for _ in 0..size {
                    sample.add(rng.random_range(3.0..9.0) + shift);
                }
                sample
            };
            (0..2_000)
                .filter(|_| sample(0.0).differs_from(sample(shift)))
                .count()
        };
        for size in [3, 10, 100] {
            assert!(told_apart(size, 0.0) <= 20, "{size}");
        }
        assert!(told_apart(30, 2.0) > 1_800);
    }
}
