//! What the minigame sounds like, to the first player.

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

/// For a game whose latest round has just been decided.
pub fn of_game(game: &Game) -> Option<Cue> {
    if game.is_over() && game.winner() == Some(Side::First) {
        return Some(Cue::Fanfare);
    }
    game.rounds.last().map(of_round)
}
