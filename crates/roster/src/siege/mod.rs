//! Sieges as RON and as plain numbers: reading, editing, merging and saving them.

mod casting;
mod draft;
mod encounters;
mod gauntlet_options;
mod merge;
mod numbers;
mod outline;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use casting::Casting;
pub use draft::SiegeDraft;
pub use encounters::{Encounter, Encounters};
pub use outline::{GauntletOptions, Outline, Renames, Row, Rows, Wave};
pub use read::is_siege;
pub(crate) use read::is_siege_tree;
use tiltyard_combat::{LARGEST_WAVE, Siege};
use tiltyard_files::record::Checker;
use tiltyard_files::{Diagnostic, Report, Source};
pub use write::to_ron;

const EXAMPLE: &str = "a siege is `N K` and then N healths, such as `3 25 30 30 200`, \
    or RON such as (attack_power: 25, monsters: [(name: \"Slime\", health: 30, count: 5)])";

/// A validated siege, with the source needed to write it back.
#[derive(Clone, Debug)]
pub struct SiegeFile {
    pub source: Source,
    /// The siege's contents, with a row for each RON entry or plain health.
    pub outline: Outline,
    pub warnings: Report,
    /// Errors for unreadable defenses and offenses. They prevent a gauntlet, but not counting attacks.
    unread_stats: Report,
    /// The same for the gauntlet's own keys, such as a misspelt `together`.
    unread_options: Report,
}

impl SiegeFile {
    pub fn parse(source: Source) -> Result<Self, Report> {
        let mut checker = Checker::default();
        checker.warnings = source.warnings();
        let mut unread_stats = Report::default();
        let mut unread_options = Report::default();
        let outline = if is_ron(&source) {
            read::read(
                &source,
                &mut checker,
                &mut unread_stats,
                &mut unread_options,
            )?
        } else {
            numbers::read(&source, &mut checker.errors)?
        };
        checker.errors.into_result()?;
        Ok(Self {
            source,
            outline,
            warnings: checker.warnings,
            unread_stats,
            unread_options,
        })
    }

    /// Refuses a gauntlet against `outline` if something that it needs could not be read, or a wave is too large.
    pub fn check_gauntlet(&self, outline: &Outline) -> Result<(), Report> {
        if !self.unread_stats.is_empty() && outline.rows.iter().any(Row::has_unread_stat) {
            return Err(self.unread_stats.clone());
        }
        self.unread_options.clone().into_result()?;
        let largest = if outline.gauntlet.together {
            outline.largest_wave()
        } else {
            1
        };
        if largest > LARGEST_WAVE {
            let cause =
                format!("{largest} monsters would fight together, and at most {LARGEST_WAVE} can");
            let help = "split them into waves, or let them come one at a time";
            return Err(Diagnostic::new(self.source.path.display(), cause, help).into());
        }
        Ok(())
    }

    /// Whether this file's format can store everything in `outline`.
    pub fn can_hold(&self, outline: &Outline) -> bool {
        is_ron(&self.source) || numbers::can_hold(outline)
    }
}

/// A fast path for a valid plain-number siege. It skips building rows, which takes longer than counting attacks.
pub fn bare_siege(source: &Source) -> Option<Siege> {
    if is_ron(source) || !source.warnings().is_empty() {
        return None;
    }
    let mut errors = Report::default();
    let (power, healths) = numbers::power_and_healths(source, &mut errors).ok()?;
    if errors.is_empty() {
        Siege::new(power, healths).ok()
    } else {
        None
    }
}

fn is_ron(source: &Source) -> bool {
    let starts_with_digit = source
        .text
        .trim_start()
        .starts_with(|c: char| c.is_ascii_digit());
    !starts_with_digit && source.text.contains(['(', '[', '{'])
}
