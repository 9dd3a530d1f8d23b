//! One palette and one set of widgets for every panel.

pub mod chart;
pub mod keys;
pub mod picker;
pub mod theme;
pub mod widgets;
