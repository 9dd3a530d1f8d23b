//! The rules that every scene fights by.

use bevy::prelude::*;
use tiltyard_combat::{RuleError, Rules};

/// The rules that every scene fights by. While the user types a formula, they may be behind the roster's own.
///
/// Whether rules can be followed is known only once every pair has fought, so ranking the roster sets them.
#[derive(Resource, Default)]
pub struct ActiveRules {
    /// The roster's rules if they are valid, else the last valid ones, else the default.
    pub rules: Rules,
    /// Why the roster's own rules or ladder cannot be evaluated.
    pub error: Option<RuleError>,
}
