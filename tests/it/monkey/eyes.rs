//! Follows the game's log: what is on show now, and what has been.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::Deserialize;

#[derive(Deserialize)]
struct Sight {
    name: String,
    is_dialog_title: bool,
    area: Option<[i32; 4]>,
}

impl Sight {
    /// A control stays the same one when a number in its name changes.
    fn kind(&self) -> String {
        self.name.replace(|c: char| c.is_ascii_digit(), "")
    }
}

pub struct Eyes {
    log: BufReader<File>,
    /// The log may end in the middle of one.
    line: String,
    on_show: Vec<Sight>,
    pub texts_seen: HashSet<String>,
    pub dialogs_seen: HashSet<String>,
    uses: HashMap<String, u32>,
    /// The controls that were on show at the last pick.
    before: HashSet<String>,
    pub most_entities: u64,
    /// The log's other lines.
    pub remarks: String,
}

impl Eyes {
    pub fn on(log: &Path) -> Self {
        Self {
            log: BufReader::new(File::open(log).unwrap()),
            line: String::new(),
            on_show: Vec::new(),
            texts_seen: HashSet::new(),
            dialogs_seen: HashSet::new(),
            uses: HashMap::new(),
            before: HashSet::new(),
            most_entities: 0,
            remarks: String::new(),
        }
    }

    pub fn look(&mut self) {
        while self.log.read_line(&mut self.line).unwrap() > 0 && self.line.ends_with('\n') {
            let line = std::mem::take(&mut self.line);
            if let Some((_, sights)) = line.split_once("on show: ") {
                self.on_show = serde_json::from_str(sights).unwrap();
                for sight in &self.on_show {
                    self.texts_seen.insert(sight.name.clone());
                    if sight.is_dialog_title {
                        self.dialogs_seen.insert(sight.name.clone());
                    }
                }
            } else if let Some((_, count)) = line.split_once("most entities: ") {
                self.most_entities = count.trim().parse().unwrap();
            } else {
                self.remarks += &line;
            }
        }
    }

    pub fn controls_used(&self) -> usize {
        self.uses.len()
    }

    fn controls(&self) -> impl Iterator<Item = &Sight> {
        self.on_show.iter().filter(|sight| sight.area.is_some())
    }

    fn newly_shown(&self) -> HashSet<String> {
        let now = self.controls().map(Sight::kind);
        now.filter(|kind| !self.before.contains(kind)).collect()
    }

    /// The edges of the control with this name, or else of the first whose name starts so.
    pub fn control_named(&self, name: &str) -> Option<[i32; 4]> {
        let exact = self.controls().find(|sight| sight.name == name);
        let longer = || self.controls().find(|sight| sight.name.starts_with(name));
        exact.or_else(longer)?.area
    }

    /// The edges of a control on show. The less one has been used, the likelier it is.
    pub fn pick_control(&mut self, random: &mut impl Rng) -> Option<[i32; 4]> {
        let mut places: BTreeMap<String, Vec<[i32; 4]>> = BTreeMap::new();
        for sight in self.controls() {
            places.entry(sight.kind()).or_default().extend(sight.area);
        }
        // A menu closes at the next click elsewhere, so what has just come up goes first.
        let new = self.newly_shown();
        let urgency = |kind: &String| {
            if new.contains(kind) {
                1.0 + 100.0 / new.len() as f64
            } else {
                1.0
            }
        };
        let kinds: Vec<&String> = places.keys().collect();
        let uses = |kind: &String| f64::from(self.uses.get(kind).copied().unwrap_or(0));
        let weight = |kind: &&String| urgency(kind) * (uses(kind) + 1.0).powi(-3);
        let kind = *kinds.choose_weighted(random, weight).ok()?;
        *self.uses.entry(kind.clone()).or_default() += 1;
        self.before = places.keys().cloned().collect();
        places[kind].choose(random).copied()
    }
}
