//! Patch notes: what changed between two versions of a roster, and the effects on balance.

use std::fmt::Write;

use tiltyard_combat::{FormulaKind, Goals, RuleError, Rules, Stat, Warrior};
use tiltyard_roster::project::{RulesAndGoals, Setting};
use tiltyard_roster::siege::Encounter;
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{counted, grouped, percent};

use super::value_changes::{ValueChange, value_changes};
use crate::siege::SiegeResult;
use crate::{Comparison, Described, Flips, Standings, Status, Version};

/// The maximum number of effects listed under each heading. The changes themselves are always all listed.
const MOST_EFFECTS: usize = 50;

/// A heading, and the lines under it.
pub struct Passage {
    pub title: String,
    pub lines: Vec<Described>,
    /// The number of lines left out.
    pub more: u64,
}

/// How often the heroes get through a siege now, and how often they did.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct SiegeMove {
    pub name: String,
    pub survival: f64,
    /// `None` if the siege is new.
    pub before: Option<f64>,
}

impl SiegeMove {
    /// `None` unless it has moved by enough to show.
    fn describe(&self) -> Option<Described> {
        let [before, after] = [self.before?, self.survival].map(|share| percent(share, 0));
        (before != after).then(|| Described {
            subject: self.name.clone(),
            change: format!("{before} → {after}"),
        })
    }
}

pub struct Notes {
    pub sieges: Vec<SiegeMove>,
    pub changes: Vec<ValueChange>,
    pub added: Vec<Warrior>,
    pub removed: Vec<Warrior>,
    pub rules: Vec<Described>,
    /// The goals, warriors' bands and counters whose status changed.
    pub goals: Vec<Described>,
    pub comparison: Comparison,
}

/// The standings of an older version, without the ladder or the sieges if they fail there. `None` if cancelled.
pub fn rank_older(
    warriors: &[Warrior],
    rules: &Rules,
    goals: &Goals,
    sieges: &[Encounter],
    progress: &Progress,
) -> Result<Option<Standings>, RuleError> {
    let standings = match Standings::unless_cancelled(warriors, rules, goals, progress) {
        Err(error) if error.kind == FormulaKind::Ladder => {
            Standings::unless_cancelled(warriors, rules, &goals.without_ladder(), progress)
        }
        result => result,
    };
    let Some(standings) = standings? else {
        return Ok(None);
    };
    Ok(standings
        .clone()
        .with_sieges(warriors, sieges, progress)
        .unwrap_or(Some(standings)))
}

impl Notes {
    /// Compares two versions, in which new warrior `i` was old warrior `origins[i]`.
    pub fn new(old: Version, new: Version, origins: &[Option<usize>], progress: &Progress) -> Self {
        let mut changes = Vec::new();
        let mut added = Vec::new();
        let mut is_kept = vec![false; old.warriors.len()];
        for (warrior, origin) in new.warriors.iter().zip(origins) {
            match *origin {
                Some(origin) => {
                    is_kept[origin] = true;
                    changes.extend(value_changes(&old.warriors[origin], warrior, new.standings));
                }
                None => added.push(warrior.clone()),
            }
        }
        let removed = old
            .warriors
            .iter()
            .zip(is_kept)
            .filter(|(_, is_kept)| !is_kept);
        let siege_move = |siege: &SiegeResult| SiegeMove {
            name: siege.name().to_owned(),
            survival: siege.survival.chance(),
            before: old
                .standings
                .siege(siege.name())
                .map(|old| old.survival.chance()),
        };
        Self {
            sieges: new.standings.sieges.iter().map(siege_move).collect(),
            changes,
            added,
            removed: removed.map(|(warrior, _)| warrior.clone()).collect(),
            rules: rule_changes(&old.standings.rules, &new.standings.rules),
            goals: goal_changes(old, new, origins),
            comparison: Comparison::new(old, new, origins, progress),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && self.added.is_empty()
            && self.removed.is_empty()
            && self.rules.is_empty()
            && self.goals.is_empty()
            && self.sieges.iter().all(|siege| siege.describe().is_none())
    }

    /// The non-empty sections of the notes, plus the flip count even if it is 0. `warriors` is the new roster.
    pub fn passages(&self, warriors: &[Warrior]) -> Vec<Passage> {
        self.passages_with(&self.changes, warriors)
    }

    fn passages_with(&self, changes: &[ValueChange], warriors: &[Warrior]) -> Vec<Passage> {
        let whole = |title: &str, lines: Vec<Described>| Passage {
            title: title.to_owned(),
            lines,
            more: 0,
        };
        let introduced = |warrior: &Warrior| Described {
            subject: warrior.name.to_string(),
            change: Stat::ALL
                .map(|stat| format!("{stat} {}", warrior.stat(stat)))
                .join(", "),
        };
        let of_one_warrior = |changes: &[ValueChange]| {
            let parts = changes.iter().map(
                |ValueChange {
                     title, from, to, ..
                 }| format!("{title} {from} → {to}"),
            );
            Described {
                subject: changes[0].name.clone(),
                change: parts.collect::<Vec<_>>().join(", "),
            }
        };
        let by_warrior = changes.chunk_by(|one, other| one.name == other.name);
        let mut passages = vec![
            whole(
                "How often the heroes get through",
                self.sieges.iter().filter_map(SiegeMove::describe).collect(),
            ),
            whole("Stats", by_warrior.map(of_one_warrior).collect()),
            whole("Added", self.added.iter().map(introduced).collect()),
            whole("Removed", self.removed.iter().map(introduced).collect()),
            whole("Rules", self.rules.clone()),
        ];
        passages.retain(|passage| !passage.lines.is_empty());
        passages.push(Passage::of_flips(
            &self.comparison.within_groups,
            "",
            warriors,
        ));
        let moves = self.comparison.visible_moves();
        let moved = format!("{} moved", counted(moves.len() as u64, "score"));
        let effects = [
            Passage::capped(
                "Goals".to_owned(),
                self.goals.iter().cloned(),
                self.goals.len() as u64,
            ),
            Passage::capped(
                moved,
                moves.iter().map(|moved| moved.describe(warriors)),
                moves.len() as u64,
            ),
            whole(
                "The odds that moved most",
                self.comparison
                    .within_groups
                    .odds_moves
                    .iter()
                    .map(|moved| moved.describe(warriors))
                    .collect(),
            ),
        ];
        let effects = self.across_groups(warriors).into_iter().chain(effects);
        passages.extend(effects.filter(|passage| !passage.lines.is_empty()));
        passages
    }

    /// The section on flips across groups. `None` if there were too many pairs to check.
    pub fn across_groups(&self, warriors: &[Warrior]) -> Option<Passage> {
        let flips = self.comparison.across_groups.as_ref()?;
        Some(Passage::of_flips(flips, " across groups", warriors))
    }

    /// The notes as Markdown for players, without private text. `since` names the older version.
    pub fn markdown(&self, warriors: &[Warrior], since: &str) -> String {
        let mut text = format!("## Changes since {}\n", as_markdown(since));
        if self.is_empty() {
            return text + "\nNothing has changed.\n";
        }
        let mut public = self.changes.clone();
        public.retain(|change| !change.is_private);
        for passage in self.passages_with(&public, warriors) {
            let _ = writeln!(text, "\n### {}", passage.title);
            if !passage.lines.is_empty() {
                text.push('\n');
            }
            for Described { subject, change } in &passage.lines {
                let _ = writeln!(
                    text,
                    "- **{}**: {}",
                    as_markdown(subject),
                    as_markdown(change)
                );
            }
            if let Some(rest) = Passage::rest(passage.more) {
                let _ = writeln!(text, "- {rest}");
            }
        }
        text
    }
}

impl Passage {
    fn capped(title: String, lines: impl Iterator<Item = Described>, count: u64) -> Self {
        let lines: Vec<Described> = lines.take(MOST_EFFECTS).collect();
        Self {
            title,
            more: count - lines.len() as u64,
            lines,
        }
    }

    fn of_flips(flips: &Flips, place: &str, warriors: &[Warrior]) -> Self {
        let title = format!("{} flipped{place}", counted(flips.count, "matchup"));
        Self::capped(
            title,
            flips.listed.iter().map(|flip| flip.describe(warriors)),
            flips.count,
        )
    }

    /// The "…and N more" line, or `None` if nothing was left out.
    pub fn rest(more: u64) -> Option<String> {
        (more > 0).then(|| format!("…and {} more", grouped(more)))
    }
}

fn rule_changes(old: &Rules, new: &Rules) -> Vec<Described> {
    let [old, new] = [old, new].map(|rules| RulesAndGoals {
        rules: rules.clone(),
        ..RulesAndGoals::default()
    });
    let describe = |setting: Setting| Described {
        subject: setting.name().to_owned(),
        change: format!("{} → {}", setting.text(&old), setting.text(&new)),
    };
    Setting::changed(&old, &new).map(describe).collect()
}

fn goal_changes(old: Version, new: Version, origins: &[Option<usize>]) -> Vec<Described> {
    let mut lines = Vec::new();
    let mut note = |subject: String, was: &str, now: &str| {
        if was != now {
            lines.push(Described {
                subject,
                change: format!("{was} → {now}"),
            });
        }
    };
    let [before, after] = [old, new].map(|version| version.standings.statuses(version.warriors));
    let verdict = |statuses: &[Status]| {
        if statuses.iter().all(Status::is_met) {
            "passes"
        } else {
            "fails"
        }
    };
    note("The check".to_owned(), verdict(&before), verdict(&after));
    for now in &after {
        if let Some(was) = before.iter().find(|was| was.goal == now.goal) {
            note(now.goal.title().to_owned(), &was.brief(), &now.brief());
        }
    }
    for counter in &new.standings.counters {
        let (Some(winner), Some(loser)) = (origins[counter.winner], origins[counter.loser]) else {
            continue;
        };
        let state = |holds: bool| if holds { "holds" } else { "broken" };
        if let Some(was) = old.standings.counter(winner, loser) {
            let subject = format!(
                "{} beats {}",
                new.warriors[counter.winner].name, new.warriors[counter.loser].name
            );
            note(subject, state(was.holds()), state(counter.holds()));
        }
    }
    for (index, origin) in origins.iter().enumerate() {
        if let Some(origin) = *origin {
            let was = old.standings.strength(old.warriors, origin).word();
            let now = new.standings.strength(new.warriors, index).word();
            if was != now {
                note(new.warriors[index].name.to_string(), was, now);
            }
        }
    }
    lines
}

/// Escapes user text so that Markdown shows it literally.
fn as_markdown(text: &str) -> String {
    let mut escaped = String::new();
    let mut previous = ' ';
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        // An underscore inside a word, as in `attack_speed`, needs no escape.
        let is_within_word = previous.is_alphanumeric()
            && characters.peek().is_some_and(|next| next.is_alphanumeric());
        match character {
            '_' if is_within_word => escaped.push(character),
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' => {
                escaped.extend(['\\', character])
            }
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
        previous = character;
    }
    escaped
}
