//! Edits, undo, outside changes, saves and kills in any order, against a model that knows who is who.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use tiltyard_combat::{Name, Stat, StatBlock, Warrior};
use tiltyard_roster::{Edit, Origin, Roster, WarriorId};

use crate::game::kit::documents::{Content, Saving};
use crate::game::kit::notices::Notices;
use crate::game::model::roster_document::OpenRoster;

/// The number in a warrior's name, and its three stats. No number is ever used twice.
type Values = [u32; 4];
/// By who each warrior truly is.
type Warriors = BTreeMap<u32, Values>;
type Change = (u32, Option<Values>, Option<Values>);

struct Line {
    who: u32,
    values: Values,
    /// The lines between it and the warrior before. One that comes back brings its comment there.
    above: String,
    /// All that follows the stats, which no edit may touch.
    rest: String,
}

impl Line {
    fn start([name, health, defense, offense]: Values) -> String {
        format!("    (name: \"W{name}\", hp: {health},  def:{defense}, atk: {offense},")
    }
}

fn warrior([name, stats @ ..]: Values) -> Warrior {
    Warrior::new(
        Name::new(&format!("W{name}")).unwrap(),
        StatBlock::whole(stats),
    )
}

struct Trial {
    random: Xoshiro256PlusPlus,
    last_number: u32,
    path: PathBuf,
    open: OpenRoster,
    disk: Vec<Line>,
    last_comments: String,
    is_broken: bool,
    base: Warriors,
    mine: Warriors,
    undos: Vec<Vec<Change>>,
    redos: Vec<Vec<Change>>,
}

impl Trial {
    fn new(path: PathBuf, seed: u64) -> Self {
        let mut trial = Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            last_number: 0,
            path,
            open: OpenRoster::new(Roster::load(&Origin::Untitled.into()).unwrap()),
            disk: Vec::new(),
            last_comments: String::new(),
            is_broken: false,
            base: Warriors::new(),
            mine: Warriors::new(),
            undos: Vec::new(),
            redos: Vec::new(),
        };
        for _ in 0..5 {
            trial.add_outside();
        }
        trial.start_afresh();
        trial
    }

    fn number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }

    fn on_disk(&self) -> Warriors {
        self.disk
            .iter()
            .map(|line| (line.who, line.values))
            .collect()
    }

    fn text(&self) -> String {
        let lines = self
            .disk
            .iter()
            .map(|line| format!("{}{}{}\n", line.above, Line::start(line.values), line.rest));
        let end = if self.is_broken { "(" } else { "]" };
        format!(
            "[ // units\n{}{}{end}\n",
            lines.collect::<String>(),
            self.last_comments
        )
    }

    fn write(&self) {
        fs::write(&self.path, self.text()).unwrap();
    }

    fn start_afresh(&mut self) {
        self.is_broken = false;
        self.write();
        self.open = OpenRoster::new(Roster::load(&Origin::Disk(self.path.clone()).into()).unwrap());
        self.base = self.on_disk();
        self.mine = self.on_disk();
    }

    fn add_outside(&mut self) {
        let who = self.number();
        let values = [(); 4].map(|()| self.number());
        let rest = format!(" cry: \"c{who}\"), // on {who}");
        self.disk.push(Line {
            who,
            values,
            above: String::new(),
            rest,
        });
    }

    fn change_outside(&mut self) {
        let Some(place) = (0..self.disk.len()).choose(&mut self.random) else {
            self.add_outside();
            return self.write();
        };
        match self.random.random_range(0..8) {
            0 | 1 => self.disk[place].values[0] = self.number(),
            2 | 3 => self.disk[place].values[self.random.random_range(1..4)] = self.number(),
            4 => {
                self.disk.remove(place);
            }
            5 => self.add_outside(),
            6 => self.disk.shuffle(&mut self.random),
            _ => self.is_broken = true,
        }
        self.write();
    }

    fn id(&self, values: Values) -> WarriorId {
        self.open.draft.named(&warrior(values).name).unwrap()
    }

    fn edit(&mut self) {
        let Some((&who, &before)) = self.mine.iter().choose(&mut self.random) else {
            return;
        };
        let id = self.id(before);
        let (edit, change) = match self.random.random_range(0..6) {
            field @ 0..4 => {
                let mut after = before;
                after[field] = self.number();
                let Warrior { name, stats, .. } = warrior(after);
                let changed = Warrior {
                    name,
                    stats,
                    ..self.open.draft.get(id).unwrap().clone()
                };
                (Edit::Change(id, changed), (who, Some(before), Some(after)))
            }
            4 => (Edit::Delete(id), (who, Some(before), None)),
            _ => {
                let values = [(); 4].map(|()| self.number());
                let edit = Edit::Add {
                    warrior: warrior(values),
                    beside: Some(id),
                };
                (edit, (self.number(), None, Some(values)))
            }
        };
        self.open.draft.apply([edit]).unwrap();
        self.replay(change);
        self.undos.push(vec![change]);
        self.redos.clear();
    }

    fn replay(&mut self, (who, from, to): Change) {
        match (from, to, self.mine.get_mut(&who)) {
            (Some(from), Some(to), Some(now)) => {
                for field in (0..4).filter(|&field| from[field] != to[field]) {
                    now[field] = to[field];
                }
            }
            (None, Some(to), None) => {
                self.mine.insert(who, to);
            }
            (_, None, _) => {
                self.mine.remove(&who);
            }
            _ => {}
        }
    }

    fn undo(&mut self) {
        self.open.draft.undo();
        if let Some(changes) = self.undos.pop() {
            for &(who, before, after) in &changes {
                self.replay((who, after, before));
            }
            self.redos.push(changes);
        }
    }

    fn redo(&mut self) {
        self.open.draft.redo();
        if let Some(changes) = self.redos.pop() {
            for &change in &changes {
                self.replay(change);
            }
            self.undos.push(changes);
        }
    }

    fn notice_disk(&mut self) {
        let reading = self.open.reread()();
        assert_eq!(reading.is_err(), self.is_broken);
        if let Ok(Some(theirs)) = reading {
            self.take_in(theirs);
        }
    }

    fn take_in(&mut self, theirs: Roster) {
        let keeps_mine = self.random.random_bool(0.7);
        self.open.take_in(theirs, &mut Notices::default());
        let was_asked = self.open.awaits_merge();
        self.open.answer_all(keeps_mine);
        assert_eq!(self.merge(keeps_mine), was_asked);
    }

    /// Whether anything was changed on both sides.
    fn merge(&mut self, keeps_mine: bool) -> bool {
        // With a new name and new stats at once, nobody could tell that it is the same warrior.
        for place in 0..self.disk.len() {
            let Line { who, values, .. } = self.disk[place];
            if self
                .base
                .get(&who)
                .is_some_and(|base| base[0] != values[0] && base[1..] != values[1..])
            {
                self.disk[place].who = self.number();
            }
        }
        let theirs = self.on_disk();
        let mut has_conflict = false;
        let mut mine_wins = || {
            has_conflict = true;
            keeps_mine
        };
        let mut merged = Warriors::new();
        for who in self.mine.keys().chain(theirs.keys()) {
            let outcome = match (self.base.get(who), self.mine.get(who), theirs.get(who)) {
                (Some(base), Some(mine), Some(theirs)) => Some(std::array::from_fn(|field| {
                    let is_mine =
                        mine[field] != base[field] && (theirs[field] == base[field] || mine_wins());
                    if is_mine { mine[field] } else { theirs[field] }
                })),
                (Some(base), Some(mine), None) => (mine != base && mine_wins()).then_some(*mine),
                (Some(base), None, Some(theirs)) => {
                    (theirs != base && !mine_wins()).then_some(*theirs)
                }
                (_, mine, theirs) => mine.or(theirs).copied(),
            };
            merged.extend(outcome.map(|values| (*who, values)));
        }
        self.mine = merged;
        self.base = theirs;
        has_conflict
    }

    fn save(&mut self) {
        match self.open.save(false).unwrap()() {
            Ok(Saving::Outdated(theirs)) => {
                self.take_in(theirs);
                self.save();
            }
            Ok(Saving::Done(saved)) => {
                self.open.mark_saved(saved);
                self.read_saved_lines();
                assert!(!self.open.is_unsaved());
            }
            Ok(Saving::Risky(risks)) => panic!("{risks}"),
            Err(report) => assert!(self.is_broken, "{report}"),
        }
    }

    /// The lines that were there must keep their order and the rest of their text.
    fn read_saved_lines(&mut self) {
        let old = std::mem::take(&mut self.disk);
        self.last_comments.clear();
        for text in fs::read_to_string(&self.path).unwrap().lines() {
            if text.starts_with("    // on ") {
                self.last_comments += &format!("{text}\n");
            }
            for (&who, &values) in &self.mine {
                if let Some(rest) = text.strip_prefix(&Line::start(values)) {
                    self.disk.push(Line {
                        who,
                        values,
                        above: std::mem::take(&mut self.last_comments),
                        rest: rest.to_owned(),
                    });
                }
            }
        }
        assert_eq!(self.on_disk(), self.mine);
        let staying = |lines: &[Line]| -> Vec<(u32, String)> {
            let stays = |line: &&Line| {
                self.base.contains_key(&line.who) && self.mine.contains_key(&line.who)
            };
            lines
                .iter()
                .filter(stays)
                .map(|line| (line.who, line.rest.clone()))
                .collect()
        };
        assert_eq!(staying(&self.disk), staying(&old));
        self.base = self.mine.clone();
    }

    fn kill(&mut self) {
        self.undos.clear();
        self.redos.clear();
        if !self.open.is_unsaved() {
            return self.start_afresh();
        }
        let copy = serde_json::to_string(&self.open.unsaved()().unwrap()).unwrap();
        self.open = OpenRoster::recover(serde_json::from_str(&copy).unwrap()).unwrap();
        let everyone: Warriors = self
            .base
            .clone()
            .into_iter()
            .chain(self.mine.clone())
            .collect();
        let changes = everyone.keys().map(|who| {
            (
                *who,
                self.base.get(who).copied(),
                self.mine.get(who).copied(),
            )
        });
        self.undos.push(
            changes
                .filter(|(_, before, after)| before != after)
                .collect(),
        );
    }

    fn check(&self) {
        let values = |warrior: &Warrior| {
            let [health, defense, offense] =
                Stat::ALL.map(|stat| warrior.stats.get(stat).to_whole());
            [
                warrior.name.as_str()[1..].parse().unwrap(),
                health,
                defense,
                offense,
            ]
        };
        let mut shown: Vec<Values> = self.open.draft.warriors().iter().map(values).collect();
        let mut expected: Vec<Values> = self.mine.values().copied().collect();
        shown.sort_unstable();
        expected.sort_unstable();
        assert_eq!(shown, expected);
        assert_eq!(fs::read_to_string(&self.path).unwrap(), self.text());
    }
}

#[test]
fn no_edit_is_lost_or_misplaced_and_nothing_else_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..150 {
        println!("seed {seed}");
        let mut trial = Trial::new(folder.path().join("units.ron"), seed);
        for _ in 0..60 {
            match trial.random.random_range(0..20) {
                0..6 => trial.edit(),
                6..8 => trial.undo(),
                8 => trial.redo(),
                9..13 => trial.change_outside(),
                13 => {
                    trial.is_broken = false;
                    trial.write();
                }
                14..17 => trial.notice_disk(),
                17..19 => trial.save(),
                _ => trial.kill(),
            }
            trial.check();
        }
    }
}
