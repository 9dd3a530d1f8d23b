//! What `tiltyard siege` prints when it counts attacks.

use serde_json::{Value, json};
use tiltyard_balance::siege;
use tiltyard_balance::siege::Scaling;
use tiltyard_combat::{Name, Siege, attacks_needed};
use tiltyard_files::Diagnostic;
use tiltyard_roster::siege::Wave;
use tiltyard_util::wording::{counted, grouped};

use super::Question;
use crate::output;
use crate::output::{Failure, Output};

/// Printed instead of an attack count for a hero with no offense.
const NEVER: &str = "never";

impl Question<'_> {
    /// The siege at the chosen attack power. `None` for a hero with no offense.
    fn siege(&self) -> Result<Option<Siege>, Diagnostic> {
        let power = self.power()?;
        Ok((power > 0).then(|| self.casting.line.siege(power)))
    }

    pub(super) fn refusal(&self, cause: &str, help: &str) -> Diagnostic {
        Diagnostic::new(self.file.source.path.display(), cause, help)
    }
}

fn attacks_on(wave: &Wave, siege: &Siege) -> u64 {
    let healths = &siege.healths()[wave.monsters.clone()];
    healths
        .iter()
        .map(|&health| u64::from(attacks_needed(health, siege.power())))
        .sum()
}

pub(super) fn or_never(count: Option<u64>) -> String {
    count.map_or(NEVER.to_owned(), |count| count.to_string())
}

pub(super) fn count_as_json(question: &Question) -> Result<Value, Diagnostic> {
    let siege = question.siege()?;
    let siege = siege.as_ref();
    let wave = |wave: &Wave| json!({ "name": wave.name.as_ref().map(Name::as_str), "attacks": siege.map(|siege| attacks_on(wave, siege)) });
    Ok(json!({
        "total": siege.map(Siege::total_attacks),
        "attacks": siege.map(|siege| siege.attacks().collect::<Vec<_>>()),
        "attack_power": question.power()?,
        "wasted": siege.map(|siege| question.casting.line.wasted(siege.total_attacks(), siege.power())),
        "waves": question.outline.waves().iter().map(wave).collect::<Vec<_>>(),
    }))
}

pub(super) fn total(question: &Question, output: &mut Output) -> Result<(), Failure> {
    output.line(or_never(
        question.siege()?.map(|siege| siege.total_attacks()),
    ))
}

pub(super) fn each(question: &Question, output: &mut Output) -> Result<(), Failure> {
    match question.siege()? {
        Some(siege) => siege.attacks().try_for_each(|attacks| output.line(attacks)),
        None => output.line(NEVER),
    }
}

pub(super) fn waves(question: &Question, output: &mut Output) -> Result<(), Failure> {
    let siege = question.siege()?;
    let mut rows = vec![["Wave", "Monsters", "Attacks"].map(str::to_owned).to_vec()];
    for wave in question.outline.waves() {
        let name = wave.name.as_ref().map_or("(none)", Name::as_str);
        let attacks = siege.as_ref().map(|siege| attacks_on(&wave, siege));
        rows.push(vec![
            name.to_owned(),
            wave.monsters.len().to_string(),
            or_never(attacks),
        ]);
    }
    let total = siege.map(|siege| siege.total_attacks());
    rows.push(vec![
        "All".to_owned(),
        question.casting.line.monsters().to_string(),
        or_never(total),
    ]);
    output.table("<>>", &rows)
}

pub(super) fn scaling(question: &Question, wanted: u64) -> Result<Scaling, Diagnostic> {
    let power = question.power()?;
    if power == 0 {
        return Err(question.refusal(
            "the hero has no offense, so no healths give a total",
            "choose another with --hero, or give --power",
        ));
    }
    let scaling = siege::scale(&question.casting.line, power, wanted);
    if scaling.total != wanted {
        output::note(format_args!(
            "No healths give {}. The nearest is {}.",
            counted(wanted, "attack"),
            grouped(scaling.total)
        ));
    }
    Ok(scaling)
}

pub(super) fn scaled(
    question: &Question,
    scaling: &Scaling,
    is_written: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let squads = &question.casting.line.squads;
    if !is_written && !scaling.healths.is_empty() {
        output::note("Nothing was saved: add --write for that.");
    }
    if output.wants_json {
        let change = |&(place, health): &(usize, u32)| {
            let squad = &squads[place];
            json!({ "row": place + 1, "name": squad.name.as_ref().map(Name::as_str), "from": squad.stats.health(), "to": health })
        };
        return output.json(&json!({ "total": scaling.total, "changes": scaling.healths.iter().map(change).collect::<Vec<_>>() }));
    }
    for &(place, health) in &scaling.healths {
        let squad = &squads[place];
        let name = squad.name.as_ref().map_or("Monster", Name::as_str);
        output.line(format_args!(
            "{} {name}: health {} → {health}",
            place + 1,
            squad.stats.health()
        ))?;
    }
    output.line(scaling.total)
}
