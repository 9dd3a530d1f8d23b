//! One palette and one set of widgets for every panel.

pub mod chart;
pub mod focus;
pub mod picker;
pub mod stat_field;
pub mod table;
pub mod theme;
pub mod widgets;
