//! A siege's contents, independent of its file format.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use tiltyard_combat::{Band, Locks, Look, Name, Percent, Stat, StatValue};

use crate::look::{Move, Scenery};

/// From warriors' old names to their new ones.
pub type Renames = HashMap<Name, Name>;

/// The approximate number of rows in each chunk that copies of [`Rows`] share.
const RUN: usize = 256;

/// One entry of a siege: a monster, or several identical ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Identifies the row across edits, saves and merges.
    pub(super) id: u32,
    pub name: Option<Name>,
    /// The monster's health. `None` means the row refers to the roster's warrior of that name.
    pub health: Option<StatValue>,
    pub defense: Option<StatValue>,
    pub offense: Option<StatValue>,
    pub count: u32,
    pub wave: Option<Name>,
    pub look: Option<Look>,
    /// The source text of its unrecognised fields, kept for when the row is copied or restored.
    pub(super) others: Option<Arc<str>>,
    /// Which of defense and offense are in the file but could not be read.
    pub(super) unread: Locks,
}

impl Row {
    pub fn new(name: Option<Name>, health: Option<u32>) -> Self {
        Self {
            id: 0,
            name,
            health: health.map(StatValue::from),
            defense: None,
            offense: None,
            count: 1,
            wave: None,
            look: None,
            others: None,
            unread: Locks::default(),
        }
    }

    /// The row's own value for a stat. `None` means the roster warrior's, or else 0.
    pub fn stat(&self, stat: Stat) -> Option<&StatValue> {
        [&self.health, &self.defense, &self.offense][stat as usize].as_ref()
    }

    pub fn stat_mut(&mut self, stat: Stat) -> &mut Option<StatValue> {
        match stat {
            Stat::Health => &mut self.health,
            Stat::Defense => &mut self.defense,
            Stat::Offense => &mut self.offense,
        }
    }

    /// The name of the roster warrior that this row refers to, if any.
    pub fn link(&self) -> Option<&Name> {
        if self.health.is_none() {
            self.name.as_ref()
        } else {
            None
        }
    }

    /// Whether both have the same id, whatever their values.
    pub fn is(&self, other: &Self) -> bool {
        self.id == other.id
    }

    /// Whether an unreadable defense or offense would be replaced by a default in a fight.
    pub fn has_unread_stat(&self) -> bool {
        (self.defense.is_none() && self.unread.holds(Stat::Defense))
            || (self.offense.is_none() && self.unread.holds(Stat::Offense))
    }

    pub fn title(&self) -> &str {
        self.name.as_ref().map_or("Monster", Name::as_str)
    }

    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        *other
            == Self {
                id: other.id,
                others: other.others.clone(),
                unread: other.unread,
                ..self.clone()
            }
    }
}

/// A chunked copy-on-write list of rows, so that copies for undo and threads are cheap.
#[derive(Clone, Debug, Default)]
pub struct Rows(Vec<Arc<Vec<Row>>>);

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.len()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Row> {
        self.0.iter().flat_map(|run| run.iter())
    }

    /// Converts a row index to a chunk index and an offset within that chunk.
    fn locate(&self, mut place: usize) -> Option<(usize, usize)> {
        for (run, rows) in self.0.iter().enumerate() {
            match place.checked_sub(rows.len()) {
                Some(beyond) => place = beyond,
                None => return Some((run, place)),
            }
        }
        None
    }

    pub fn get(&self, place: usize) -> Option<&Row> {
        let (run, place) = self.locate(place)?;
        Some(&self.0[run][place])
    }

    pub fn get_mut(&mut self, place: usize) -> Option<&mut Row> {
        let (run, place) = self.locate(place)?;
        Some(&mut Arc::make_mut(&mut self.0[run])[place])
    }

    /// Inserts a row at `place`, or appends it if that is past the end.
    pub fn insert(&mut self, place: usize, row: Row) {
        match (self.locate(place), self.0.last_mut()) {
            (Some((run, place)), _) => Arc::make_mut(&mut self.0[run]).insert(place, row),
            (None, Some(last)) if last.len() < RUN => Arc::make_mut(last).push(row),
            (None, _) => self.0.push(Arc::new(vec![row])),
        }
    }

    pub fn remove(&mut self, place: usize) -> Option<Row> {
        let (run, place) = self.locate(place)?;
        Some(Arc::make_mut(&mut self.0[run]).remove(place))
    }

    /// Collects the rows, giving each its index as its id.
    pub fn numbered(rows: impl IntoIterator<Item = Row>) -> Self {
        (0..).zip(rows).map(|(id, row)| Row { id, ..row }).collect()
    }
}

impl FromIterator<Row> for Rows {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut rows = rows.into_iter();
        let runs = std::iter::repeat_with(|| rows.by_ref().take(RUN).collect::<Vec<_>>());
        Self(
            runs.take_while(|run| !run.is_empty())
                .map(Arc::new)
                .collect(),
        )
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        let lengths = |rows: &Self| rows.0.iter().map(|run| run.len()).collect::<Vec<_>>();
        if lengths(self) == lengths(other) {
            // Shared chunks are equal without comparing their rows.
            return self
                .0
                .iter()
                .zip(&other.0)
                .all(|(own, others)| Arc::ptr_eq(own, others) || own == others);
        }
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// The attack power. `None` means the first hero's offense.
    pub power: Option<u32>,
    /// The heroes, if it names any.
    pub party: Vec<Name>,
    pub gauntlet: GauntletOptions,
    pub backdrop: Option<Scenery>,
    pub rows: Rows,
}

/// What a siege says about its gauntlet. None of it changes the count of attacks, except by a hero's level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GauntletOptions {
    /// The heroes' level, in place of the project's or their own.
    pub level: Option<u32>,
    /// Whether a wave's monsters fight at once.
    pub together: bool,
    /// The share of their starting health that heroes regain between waves.
    pub rest: Option<Percent>,
    /// The share of runs that should get through.
    pub survival: Option<Band>,
}

/// Consecutive rows with the same wave label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wave {
    pub name: Option<Name>,
    pub rows: Range<usize>,
    pub monsters: Range<usize>,
}

impl Outline {
    /// Groups the rows into waves. Empty if no row has a wave label.
    pub fn waves(&self) -> Vec<Wave> {
        let mut waves: Vec<Wave> = Vec::new();
        let mut monsters = 0;
        for (place, row) in self.rows.iter().enumerate() {
            let end = monsters + row.count as usize;
            match waves.last_mut().filter(|wave| wave.name == row.wave) {
                Some(wave) => {
                    wave.rows.end = place + 1;
                    wave.monsters.end = end;
                }
                None => waves.push(Wave {
                    name: row.wave.clone(),
                    rows: place..place + 1,
                    monsters: monsters..end,
                }),
            }
            monsters = end;
        }
        if waves.iter().all(|wave| wave.name.is_none()) {
            waves.clear();
        }
        waves
    }

    /// The number of monsters in the largest wave. Rows with no wave are one wave.
    pub fn largest_wave(&self) -> usize {
        let largest = self.waves().iter().map(|wave| wave.monsters.len()).max();
        largest.unwrap_or_else(|| self.rows.iter().map(|row| row.count as usize).sum())
    }

    /// The names of the roster warriors that the siege refers to.
    pub fn links(&self) -> impl Iterator<Item = &Name> {
        self.party
            .iter()
            .chain(self.rows.iter().filter_map(Row::link))
    }

    pub(crate) fn renamed(&self, renames: &Renames) -> Self {
        let mut renamed = self.clone();
        for hero in &mut renamed.party {
            if let Some(name) = renames.get(hero) {
                *hero = name.clone();
            }
        }
        for (place, row) in self.rows.iter().enumerate() {
            if let Some(name) = row.link().and_then(|name| renames.get(name))
                && let Some(row) = renamed.rows.get_mut(place)
            {
                row.name = Some(name.clone());
            }
        }
        renamed
    }

    /// Replaces the warrior that the row at `place` refers to with `name`, throughout the siege.
    pub fn replace_link(&mut self, place: usize, name: Name) {
        if let Some(old) = self.rows.get(place).and_then(Row::link) {
            *self = self.renamed(&Renames::from([(old.clone(), name)]));
        }
    }

    /// A copy with its picture paths adjusted for the file's new location.
    pub(super) fn moved(&self, moving: &Move) -> Self {
        let mut moved = self.clone();
        for (place, row) in self.rows.iter().enumerate() {
            if let Some(look) = moving.follow(row.look.as_ref())
                && let Some(row) = moved.rows.get_mut(place)
            {
                row.look = Some(look);
            }
        }
        moved
    }

    /// Sets healths from `(row index, health)` pairs.
    pub fn set_healths(&mut self, healths: &[(usize, u32)]) {
        for &(place, health) in healths {
            if let Some(row) = self.rows.get_mut(place) {
                row.health = Some(health.into());
            }
        }
    }

    /// Whether the contents are equal, ignoring row ids.
    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        let mut pairs = self.rows.iter().zip(other.rows.iter());
        self.power == other.power
            && self.party == other.party
            && self.gauntlet == other.gauntlet
            && self.rows.len() == other.rows.len()
            && pairs.all(|(own, others)| own.says_the_same(others))
    }
}
