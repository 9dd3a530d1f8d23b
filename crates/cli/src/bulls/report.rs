//! Scores, faults and whole games as text or JSON.

use serde_json::{Value, json};
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::sequential::FALSE_ALARMS;
use tiltyard_bulls::{Entry, Moment, Played, Scorecard, Side, round_numbers};
use tiltyard_util::wording::{counted, grouped, percent};

use super::{Failure, Output, output};

/// Replaces control characters in a bot's or a peer's text, so that it is safe to print to a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{FFFD}",
    )
}

/// Prints a game turn by turn, with its log. Under `--json` it goes to standard error.
pub(super) fn transcript(
    played: &Played,
    players: &[String; 2],
    output: &mut Output,
) -> Result<(), Failure> {
    let names = players.each_ref().map(String::as_str);
    let mut lines = vec![format!(
        "Game {}: {} against {} ({})",
        played.number, names[0], names[1], played.game.rules
    )];
    let mut entries = played.journal.entries().into_iter().peekable();
    let mut logged_by = |now: Moment, lines: &mut Vec<String>| {
        lines.extend(
            std::iter::from_fn(|| entries.next_if(|entry| entry.moment() <= now)).map(|entry| {
                match entry {
                    Entry::Log(line) => format!(
                        "      [{}] {}",
                        names[line.side],
                        line.text.replace('\n', "\n        ")
                    ),
                    Entry::Fault(fault) => {
                        format!("      fault: {}", fault.describe(names[fault.side]))
                    }
                }
            }),
        );
    };
    logged_by(Moment::default(), &mut lines);
    for (decided, round) in played.game.rounds.iter().zip(1..) {
        let hides = Side::BOTH.map(|side| {
            format!(
                "{} hides {}",
                names[side],
                decided.secrets[side].map_or("nothing".to_owned(), String::from)
            )
        });
        lines.push(format!("Round {round}: {}", hides.join(", ")));
        logged_by(Moment { round, turn: 0 }, &mut lines);
        for (moves, turn) in decided.turns.iter().zip(1..) {
            let [first, second] =
                Side::BOTH.map(|side| format!("{}  {}", moves.guesses[side], moves.clues[side]));
            let width = played.game.rules.codebook().length() + "  0 bulls, 0 cows".len();
            lines.push(format!("{turn:>4}. {first:<width$}  |  {second}"));
            logged_by(Moment { round, turn }, &mut lines);
        }
        logged_by(
            Moment {
                round,
                turn: u32::MAX,
            },
            &mut lines,
        );
        lines.push(format!("      {}", decided.explain(names)));
    }
    let text = printable(&lines.join("\n"));
    if output.wants_json {
        output::note(text);
        return Ok(());
    }
    output.line(format_args!("{text}\n"))?;
    output.flush()
}

/// The result of a match.
pub(super) struct Score<'a> {
    /// Supplies the players, seed and rules. Its list of games may be empty.
    pub(super) recording: &'a Recording,
    pub(super) tally: &'a Scorecard,
    /// The name of each side's file in fault reports.
    pub(super) origins: [String; 2],
    /// Whether the match was run with `--until-sure`.
    pub(super) is_sequential: bool,
}

impl Score<'_> {
    pub(super) fn print(&self, output: &mut Output) -> Result<(), Failure> {
        self.warn();
        if output.wants_json {
            return output.json(&self.json());
        }
        self.text(output)?;
        if self.is_sequential {
            output.line(self.verdict())?;
        }
        Ok(())
    }

    fn verdict(&self) -> String {
        let games = counted(self.tally.games, "game");
        match self.tally.verdict() {
            Some(side) => format!(
                "Verdict after {games}: {} is stronger. Equal bots are parted at most {} of the time.",
                printable(&self.recording.players[side]),
                percent(FALSE_ALARMS, 0)
            ),
            None => format!(
                "No verdict after {games}: they are equal, or too close to tell without more --games."
            ),
        }
    }

    fn rates_by_round(&self, output: &mut Output) -> Result<(), Failure> {
        const MOST_COLUMNS: usize = 8;
        let rates = self.tally.rates_by_round(MOST_COLUMNS);
        if rates.len() < 2 {
            return Ok(());
        }
        let mut numbers = vec!["Round".to_owned()];
        let mut shares = vec![printable(&self.recording.players[Side::First])];
        for (rounds, rate) in &rates {
            numbers.push(round_numbers(rounds));
            shares.push(percent(rate.rate, 0));
        }
        output.table(
            &format!("<{}", ">".repeat(rates.len())),
            &[vec![], numbers, shares],
        )
    }

    fn warn(&self) {
        for fault in &self.tally.faults {
            let side = ["A", "B"][fault.first.side];
            let report = fault.describe(&self.origins[fault.first.side]);
            output::note(printable(&format!(
                "warning: side {side}, game {}: {report}",
                fault.game
            )));
        }
        for (name, game) in self.recording.players.iter().zip(self.tally.out_after) {
            if let Some(game) = game {
                output::note(printable(&format!(
                    "warning: {name} was put out of 3 games, so after game {game} it forfeits the rest of the match"
                )));
            }
        }
    }

    fn json(&self) -> Value {
        let Self {
            recording, tally, ..
        } = self;
        let by_round: Vec<_> = tally
            .rates_by_round(usize::MAX)
            .into_iter()
            .map(|(_, rate)| rate.rate)
            .collect();
        let mut score = json!({
            "players": recording.players,
            "seed": recording.seed,
            "rules": recording.rules,
            "games": tally.games,
            "games_won": tally.games_won,
            "games_tied": tally.games_tied(),
            "rounds_won": tally.rounds_won,
            "forfeits": tally.forfeits,
            "win_rate": tally.win_rate(Side::First),
            "mean_guesses": Side::BOTH.map(|side| tally.mean_guesses(side)),
            "rounds_lost": tally.losses,
            "faults": tally.faults,
            "win_rate_by_round": by_round,
        });
        if self.is_sequential {
            score["verdict"] = json!(match tally.verdict() {
                Some(Side::First) => "first",
                Some(Side::Second) => "second",
                None => "undecided",
            });
        }
        score
    }

    fn text(&self, output: &mut Output) -> Result<(), Failure> {
        let Self {
            recording, tally, ..
        } = self;
        let names = recording.players.each_ref().map(|name| printable(name));
        let [first, second] = if tally.games == 1 {
            tally.rounds_won
        } else {
            tally.games_won
        }
        .map(grouped);
        let verdict = match Side::with_more(tally.games_won) {
            _ if tally.games > 1 => format!(
                "{}, {} tied",
                counted(tally.games, "game"),
                grouped(tally.games_tied())
            ),
            Some(winner) => format!("{} wins", names[winner]),
            None => "a tie".to_owned(),
        };
        output.line(format_args!(
            "{} {first} - {second} {} ({verdict}; seed {})",
            names[0], names[1], recording.seed
        ))?;
        if tally.games == 1 {
            return Ok(());
        }
        let heading = [
            "",
            "Rounds won",
            "Lost slower",
            "Lost on tie-break",
            "Forfeited",
            "Mean guesses",
        ];
        let mut rows = vec![vec![], heading.map(String::from).to_vec()];
        rows.extend(Side::BOTH.map(|side| {
            let losses = tally.losses[side];
            let counts = [
                tally.rounds_won[side],
                losses.slower,
                losses.tie_break,
                tally.forfeits[side],
            ]
            .map(grouped);
            let mean = tally
                .mean_guesses(side)
                .map_or("-".to_owned(), |mean| format!("{mean:.2}"));
            [names[side].clone()]
                .into_iter()
                .chain(counts)
                .chain([mean])
                .collect()
        }));
        output.table("<>>>>>", &rows)?;
        self.rates_by_round(output)?;
        output.line(format_args!(
            "\nWin rate of {}: {}",
            names[0],
            tally.win_rate(Side::First)
        ))
    }
}
