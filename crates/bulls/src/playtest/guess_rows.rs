//! A table with a row for each guess, for a designer's own analysis.

use std::path::Path;

use tiltyard_files::Diagnostic;
use tiltyard_files::table::{Delimiter, text_cell};

use super::table::write_table;
use super::{judged_guesses, repeats};
use crate::recording::Recording;
use crate::{Game, Rules, Side, TieBreak};

const TITLES: [&str; 24] = [
    "game",
    "rule_set",
    "rounds",
    "turns",
    "at_limit",
    "digits",
    "repeats",
    "dead_heat",
    "rating",
    "player",
    "opponent",
    "round",
    "round_result",
    "turn",
    "guess",
    "bulls",
    "cows",
    "codes_before",
    "codes_after",
    "seconds",
    "hint",
    "counted",
    "slip",
    "probe",
];

/// Writes the guesses of the decided rounds, for the players that a report counts.
pub fn write_guesses<'a>(
    recordings: impl IntoIterator<Item = &'a Recording>,
    path: &Path,
    delimiter: Delimiter,
    is_forced: bool,
) -> Result<(), Diagnostic> {
    let mut rows = Vec::new();
    let mut number = 0;
    for (recording, first_round) in repeats::distinct(recordings) {
        for played in &recording.games {
            number += 1;
            let head = game_cells(number, recording, played.game.rules);
            for round in first_round..played.game.rounds.len() {
                for side in recording.counted_sides() {
                    let guesses = guess_cells(recording, &played.game, round, side);
                    rows.extend(
                        guesses
                            .into_iter()
                            .map(|cells| [head.clone(), cells].concat()),
                    );
                }
            }
        }
    }
    write_table(path, &TITLES, rows, delimiter, is_forced)
}

fn game_cells(number: u64, recording: &Recording, rules: Rules) -> Vec<String> {
    let session = recording.saved_session.as_ref();
    let name = session.and_then(|session| session.rules_name.clone());
    let rating = session.and_then(|session| session.rating);
    let word = |tie_break| match tie_break {
        TieBreak::Larger => "larger".to_owned(),
        TieBreak::Draw => "draw".to_owned(),
    };
    vec![
        number.to_string(),
        text_cell(&name.unwrap_or_else(|| rules.title())),
        rules.rounds.to_string(),
        rules.turns.to_string(),
        word(rules.at_limit),
        rules.codebook().length().to_string(),
        rules.repeats.to_string(),
        word(rules.dead_heat),
        rating.map(|rating| rating.to_string()).unwrap_or_default(),
    ]
}

fn guess_cells(recording: &Recording, game: &Game, index: usize, side: Side) -> Vec<Vec<String>> {
    let round = &game.rounds[index];
    let result = match round.winner {
        Some(winner) if winner == side => "won",
        Some(_) => "lost",
        None => "tied",
    };
    let guesses = judged_guesses(game.rules, round, side, recording.efforts(side, index));
    let mut rows = Vec::new();
    for (number, (turn, guess)) in (1..).zip(round.turns.iter().zip(guesses)) {
        let effort = guess.effort;
        rows.push(vec![
            text_cell(&recording.players[side]),
            text_cell(&recording.players[side.other()]),
            (index + 1).to_string(),
            result.to_owned(),
            u32::to_string(&number),
            text_cell(&turn.guesses[side].to_string()),
            turn.clues[side].bulls().to_string(),
            turn.clues[side].cows().to_string(),
            guess.codes_before.to_string(),
            guess.codes_after.to_string(),
            effort
                .map(|effort| format!("{:.1}", effort.seconds))
                .unwrap_or_default(),
            effort
                .is_some_and(|effort| effort.hint.is_some())
                .to_string(),
            effort.is_some_and(|effort| effort.counted).to_string(),
            guess.is_slip.to_string(),
            guess.is_probe.to_string(),
        ]);
    }
    rows
}
