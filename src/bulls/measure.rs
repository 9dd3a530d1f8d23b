//! What the bulls-and-cows benchmark reaches in for.
