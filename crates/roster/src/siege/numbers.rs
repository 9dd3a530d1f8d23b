//! The text form of a siege: `N K`, and then N healths.

use std::ops::Range;

use tiltyard_combat::{ATTACK_POWER, Limits, MONSTER_COUNT, MONSTER_HEALTH};
use tiltyard_files::edit::literal::number_like;
use tiltyard_files::number::{decimal, whole_number};
use tiltyard_files::{Diagnostic, Report, Source};
use tiltyard_util::ValueError;
use tiltyard_util::wording::counted;

use super::EXAMPLE;
use super::outline::{Outline, Row, Rows};

fn span_of(word: &str, text: &str) -> Range<usize> {
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    start..start + word.len()
}

pub(super) fn read(source: &Source, errors: &mut Report) -> Result<Outline, Diagnostic> {
    let (power, healths) = power_and_healths(source, errors)?;
    let rows = healths
        .into_iter()
        .map(|health| Row::new(None, Some(health)));
    Ok(Outline {
        power: Some(power),
        rows: Rows::numbered(rows),
        ..Outline::default()
    })
}

pub(super) fn power_and_healths(
    source: &Source,
    errors: &mut Report,
) -> Result<(u32, Vec<u32>), Diagnostic> {
    let text = source.text.as_str();
    let offset = |word: &str| span_of(word, text).start;
    let mut read = |word: &str, limits: Limits, monster: Option<usize>| {
        let report = |ValueError { cause, help, .. }| {
            let whose = monster
                .map(|index| format!("monster {}: ", index + 1))
                .unwrap_or_default();
            errors.add(|| source.diagnostic(offset(word), whose + &cause, help));
        };
        whole_number(word, limits).map_err(report).ok()
    };
    let mut words = text.split_whitespace();
    let Some(count_word) = words.next() else {
        return Err(Diagnostic::new(
            source.path.display(),
            "it is empty",
            EXAMPLE,
        ));
    };
    let Some(power_word) = words.next() else {
        return Err(source.diagnostic(
            offset(count_word) + count_word.len(),
            "the attack power K is missing after N",
            EXAMPLE,
        ));
    };
    let count = read(count_word, MONSTER_COUNT, None);
    let power = read(power_word, ATTACK_POWER, None).unwrap_or_default();
    let monsters = words.by_ref().take(MONSTER_COUNT.max as usize).enumerate();
    let healths: Vec<u32> = monsters
        .map(|(index, word)| read(word, MONSTER_HEALTH, Some(index)).unwrap_or_default())
        .collect();
    let given = healths.len() + words.count();
    if let Some(count) = count.filter(|&count| count as usize != given) {
        let cause = format!("N says {count}, but the list holds {given}");
        let help = format!(
            "N is the first number: correct it, or give {} after the attack power",
            counted(count.into(), "health")
        );
        errors.add(|| source.diagnostic(offset(count_word), cause, help));
    }
    Ok((power, healths))
}

/// The row's health, as the nearest that this format allows.
fn whole_health(row: &Row) -> Option<u32> {
    Some(row.health.as_ref()?.mean.to_whole().min(MONSTER_HEALTH.max))
}

pub(super) fn can_hold(outline: &Outline) -> bool {
    let is_bare = |row: &Row| row.says_the_same(&Row::new(None, whole_health(row)));
    outline.party.is_empty()
        && outline.gauntlet == Default::default()
        && outline.power.is_some()
        && outline.rows.iter().all(is_bare)
}

/// Replaces the numbers in `text` with those of `outline`, keeping the whitespace between them.
pub(super) fn rewritten(text: &str, outline: &Outline) -> String {
    let healths = outline.rows.iter().filter_map(whole_health);
    let numbers = [outline.rows.len() as u32]
        .into_iter()
        .chain(outline.power)
        .chain(healths);
    let mut words = text.split_whitespace();
    let mut written = String::new();
    let mut copied = 0;
    let mut space = " ";
    for (place, number) in numbers.enumerate() {
        let Some(word) = words.next() else {
            written += space;
            written += &number.to_string();
            continue;
        };
        let span = span_of(word, text);
        written += &text[copied..span.start];
        // Only whitespace between two healths is reused as the separator for added ones.
        if place > 2 {
            space = &text[copied..span.start];
        }
        if decimal(word) == Some(number.into()) {
            written += word;
        } else {
            written += &number_like(word, number.into());
        }
        copied = span.end;
    }
    written + &text[text.trim_end().len()..]
}
