//! What holds of the game as a whole: its layers, what a newcomer adds to it, and what its scenes share.

mod documents;
mod extending;
mod interleaving;
mod layers;
mod other_games;
mod recovery;
mod recipes {
    pub mod coin;
    pub mod rage;
    pub mod stars;
}
