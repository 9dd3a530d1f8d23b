//! Tiltyard: a game and workbench for balancing RPG warriors.

mod bulls;
