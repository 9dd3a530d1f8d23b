//! The rules that every scene fights by.

use bevy::prelude::*;
use tiltyard_combat::{RuleError, Rules};

/// The rules that every scene fights by. While the user types a formula, they may be behind the roster's own.
///
/// Whether rules can be followed is known only once every pair has fought, so ranking the roster sets them.
#[derive(Resource, Default)]
pub struct ActiveRules {
    /// The roster's own while they can be followed, else the last that could, else the default.
    pub rules: Rules,
    /// Why the roster's own rules, or its ladder, cannot be followed.
    pub error: Option<RuleError>,
}
