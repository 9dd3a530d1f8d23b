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

/// The cue for the end of a game. With `is_shared`, both sides are people at this machine.
pub fn of_game(game: &Game, is_shared: bool) -> Cue {
    match game.winner() {
        Some(Side::Second) if !is_shared => Cue::Defeat,
        Some(_) => Cue::Fanfare,
        None => Cue::Draw,
    }
}
