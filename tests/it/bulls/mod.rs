//! Bulls and cows on the command line.
