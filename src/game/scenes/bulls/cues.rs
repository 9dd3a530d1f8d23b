//! Chooses the minigame's sound cues, from the first player's point of view.

use tiltyard_bulls::{Game, Round, Side, Turn};

use crate::game::kit::sound::Cue;

pub fn of_turn(turn: &Turn) -> Cue {
    let clue = turn.clues[Side::First];
    Cue::Clue {
        bulls: clue.bulls(),
        cows: clue.cows(),
    }
}

pub fn of_round(round: &Round) -> Cue {
    match round.winner {
        Some(Side::First) => Cue::Victory,
        Some(Side::Second) => Cue::Defeat,
        None => Cue::Draw,
    }
}

/// The cue to play when a round of `game` has just been decided.
pub fn of_game(game: &Game) -> Option<Cue> {
    if game.is_over() && game.winner() == Some(Side::First) {
        return Some(Cue::Fanfare);
    }
    game.rounds.last().map(of_round)
}
