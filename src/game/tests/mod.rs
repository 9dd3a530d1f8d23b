//! What holds of the game as a whole: its layers, what a newcomer adds to it, and what its scenes share.

mod documents;
mod extending;
mod layers;
mod recipes {
    pub mod coin;
    pub mod stars;
}
