//! What the list can show of each warrior, and how it sorts by that.

use std::cmp::Ordering;

use bevy_egui::egui::{Color32, RichText};
use tiltyard_balance::{Rivals, Verdict};
use tiltyard_combat::{FieldKey, Odds, Score, Stat, Warrior, number_keys};
use tiltyard_roster::{Draft, WarriorId};
use tiltyard_util::wording::{decimal, percent};

use crate::game::kit::ui::{table, theme};
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::scores::Scores;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Name,
    Group,
    Stat(Stat),
    /// One of the game's custom number fields.
    Number(FieldKey),
    Score,
    /// The result against the warrior on the other side.
    Versus,
}

/// What the cells are made from.
pub struct Facts<'a> {
    pub draft: &'a Draft,
    pub scores: &'a Scores,
    pub active: &'a ActiveRules,
    pub opponent: Option<&'a Warrior>,
    /// Whether a score outside its band gets an arrow.
    pub marks_bands: bool,
}

impl Column {
    /// The columns that apply to this roster, except the name, each with its width.
    pub fn all(warriors: &[Warrior]) -> Vec<(Self, f32)> {
        let has_groups = warriors.iter().any(|warrior| warrior.group.is_some());
        let mut columns = Vec::from_iter(has_groups.then_some((Self::Group, 74.0)));
        for stat in Stat::ALL {
            let sample = warriors.iter().step_by(1 + warriors.len() / 200);
            let largest = warriors
                .iter()
                .max_by_key(|warrior| warrior.stats.get(stat));
            let digits = sample
                .chain(largest)
                .map(|warrior| warrior.stat(stat).to_string().len())
                .max()
                .unwrap_or(0)
                .min(11);
            // At least enough for a heading with its arrow.
            columns.push((Self::Stat(stat), table::width_for(digits.max(4))));
        }
        for key in number_keys(warriors) {
            let column = Self::Number(key);
            let letters = column.short_name().chars().count() + 1;
            columns.push((column, table::width_for(letters.max(5))));
        }
        columns.extend([(Self::Score, 50.0), (Self::Versus, 62.0)]);
        columns
    }

    pub fn name(&self) -> String {
        match self {
            Self::Name => "name".to_owned(),
            Self::Group => "group".to_owned(),
            Self::Stat(stat) => stat.to_string(),
            Self::Number(key) => key.to_string(),
            Self::Score => "score".to_owned(),
            Self::Versus => "result against the other side".to_owned(),
        }
    }

    pub fn heading(&self, facts: &Facts) -> String {
        match (self, facts.opponent) {
            (Self::Score, _) if facts.draft.goals().score == Score::Margin => "SHARE".to_owned(),
            (Self::Versus, Some(opponent)) => {
                let first_word = opponent
                    .name
                    .as_str()
                    .split([' ', '-'])
                    .next()
                    .unwrap_or_default();
                let start: String = first_word.chars().take(5).collect();
                let is_cut = start != opponent.name.as_str();
                format!("vs {start}{}", if is_cut { "…" } else { "" })
            }
            _ => self.short_name(),
        }
    }

    /// What the column holds, for its heading's tooltip.
    pub fn meaning(&self, facts: &Facts) -> Option<String> {
        match (self, facts.draft.goals().score) {
            (Self::Score, Score::Wins) => Some(
                "How often it wins against the others of its group. A draw counts half".to_owned(),
            ),
            (Self::Score, Score::Margin) => Some(
                "Its share of the health that is left after its duels. It is no chance to win"
                    .to_owned(),
            ),
            (Self::Versus, _) => Some(format!("How it does against {}", facts.opponent?.name)),
            _ => None,
        }
    }

    fn short_name(&self) -> String {
        match self {
            Self::Stat(Stat::Health) => "HP".to_owned(),
            Self::Stat(Stat::Defense) => "DEF".to_owned(),
            Self::Stat(Stat::Offense) => "OFF".to_owned(),
            Self::Versus => "VS".to_owned(),
            // The end of a long name says the most, as in `attack_speed`.
            Self::Number(key) => match key.short().rsplit_once('_') {
                Some((_, last)) if key.short().len() > 7 => last.chars().take(7).collect(),
                _ => key.short().chars().take(7).collect::<String>(),
            }
            .to_uppercase(),
            Self::Score => "WINS".to_owned(),
            Self::Name | Self::Group => self.name().to_uppercase(),
        }
    }

    /// Whether the column holds text, which sorts from A to Z by default. Numbers sort from the highest down.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Name | Self::Group)
    }

    /// The cell's text, which is gold if it is unsaved.
    pub fn cell(&self, id: WarriorId, warrior: &Warrior, facts: &Facts) -> RichText {
        let saved = facts.draft.saved(id);
        let marked = |is_saved: bool, usual: Color32| if is_saved { usual } else { theme::GOLD };
        let (text, color) = match self {
            Self::Name => (
                warrior.name.to_string(),
                marked(saved == Some(warrior), theme::TEXT),
            ),
            Self::Score => {
                let score = facts.scores.score(id, facts.draft);
                let arrow = match facts.scores.excess(id, facts.draft) {
                    Some(excess) if facts.marks_bands && excess > 0.0 => "↑",
                    Some(_) if facts.marks_bands => "↓",
                    _ => "",
                };
                let text = score.map_or("–".to_owned(), |score| {
                    format!("{arrow}{}", percent(score, 0))
                });
                (text, theme::TEXT)
            }
            Self::Versus => facts
                .odds(warrior)
                .map_or(("–".to_owned(), theme::MUTED), |odds| {
                    let verdict = Verdict::of_odds(&odds);
                    let color = match verdict {
                        Verdict::Win => theme::BLUE,
                        Verdict::Loss => theme::ORANGE,
                        _ => theme::MUTED,
                    };
                    let text = if facts.has_chance(warrior) {
                        percent(odds.wins[0], 0)
                    } else {
                        match verdict {
                            Verdict::Win => "wins",
                            Verdict::Loss => "loses",
                            _ => "draws",
                        }
                        .to_owned()
                    };
                    (text, color)
                }),
            _ => {
                let text = self.own_text(warrior);
                let is_saved = saved.is_some_and(|saved| self.own_text(saved) == text);
                (text, marked(is_saved, theme::MUTED))
            }
        };
        let size = match self {
            Self::Name => 13.0,
            Self::Group => 11.5,
            _ => 12.5,
        };
        RichText::new(text).size(size).color(color)
    }

    /// The cell's plain text. Empty for the columns that depend on other warriors.
    fn own_text(&self, warrior: &Warrior) -> String {
        match self {
            Self::Name => warrior.name.to_string(),
            Self::Group => warrior
                .group
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default(),
            Self::Stat(stat) => warrior.stat(*stat).to_string(),
            Self::Number(key) => warrior.fields.number(key).map_or("–".to_owned(), decimal),
            Self::Score | Self::Versus => String::new(),
        }
    }

    /// Sorts roster indices in this column's default direction, with missing values last.
    pub fn sort(&self, places: &mut [usize], facts: &Facts) {
        let warriors = facts.draft.warriors();
        let by_warrior =
            |value: &dyn Fn(&Warrior) -> Option<f64>| warriors.iter().map(value).collect();
        let values: Vec<Option<f64>> = match self {
            Self::Name | Self::Group => {
                return places.sort_by_cached_key(|&place| {
                    let text = self.own_text(&warriors[place]);
                    (text.is_empty(), text.to_lowercase())
                });
            }
            Self::Stat(stat) => by_warrior(&|warrior| Some(warrior.stats.get(*stat).get())),
            Self::Number(key) => by_warrior(&|warrior| warrior.fields.number(key)),
            Self::Score => {
                let score = |&id: &WarriorId| facts.scores.score(id, facts.draft);
                facts.draft.ids().iter().map(score).collect()
            }
            Self::Versus => facts.leads(),
        };
        places.sort_by(|&a, &b| values[b].partial_cmp(&values[a]).unwrap_or(Ordering::Equal));
    }
}

impl Facts<'_> {
    /// The odds of `warrior` against the opponent. `None` for the opponent itself.
    pub fn odds(&self, warrior: &Warrior) -> Option<Odds> {
        let opponent = self.opponent.filter(|&opponent| opponent != warrior)?;
        self.active.rules.odds(warrior, opponent).ok()
    }

    /// Whether anything is rolled in the duel of `warrior` against the opponent.
    pub fn has_chance(&self, warrior: &Warrior) -> bool {
        self.opponent
            .into_iter()
            .chain([warrior])
            .any(|warrior| self.active.rules.rolls_for(warrior))
    }

    /// Each warrior's sort key against the opponent: the odds first, then the margin of health.
    fn leads(&self) -> Vec<Option<f64>> {
        let warriors = self.draft.warriors();
        let Some(opponent) = self.opponent else {
            return vec![None; warriors.len()];
        };
        // These are the opponent's odds.
        let lead = |odds: Odds| 2.0 * (odds.wins[1] - odds.wins[0]) - odds.margin();
        let rivals = Rivals::new(warriors.iter().chain([opponent]), &self.active.rules);
        rivals
            .odds(warriors.len(), 0..warriors.len())
            .into_iter()
            .map(|odds| odds.map(lead))
            .collect()
    }
}
