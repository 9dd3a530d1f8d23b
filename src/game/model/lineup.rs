//! Who stands on each side, and which of the two is being edited.

use bevy::prelude::*;
use tiltyard_combat::{Fight, Outcome, Rules, Setup, Side, Warrior};
use tiltyard_roster::{Draft, WarriorId};

use super::active_rules::ActiveRules;
use super::roster_document::RosterDocument;

#[derive(Clone, Debug)]
enum Pick {
    Member(WarriorId),
    /// A warrior defined on the command line, which is not in the roster.
    Guest(Box<Warrior>),
}

#[derive(Resource, Debug)]
pub struct Lineup {
    picks: [Option<Pick>; 2],
    /// Each side's last index in the roster, used to pick a neighbour if its warrior is deleted.
    places: [usize; 2],
    /// The side that a click in the list fills, and that the editor shows.
    pub active: Side,
}

impl Default for Lineup {
    fn default() -> Self {
        Self {
            picks: [None, None],
            places: [0; 2],
            active: Side::First,
        }
    }
}

impl Lineup {
    pub fn member(&self, side: Side) -> Option<WarriorId> {
        match self.picks[side] {
            Some(Pick::Member(id)) => Some(id),
            _ => None,
        }
    }

    pub fn warrior<'a>(&'a self, side: Side, draft: &'a Draft) -> Option<&'a Warrior> {
        match self.picks[side].as_ref()? {
            Pick::Member(id) => draft.get(*id),
            Pick::Guest(warrior) => Some(warrior),
        }
    }

    /// The warriors of both sides. `None` if either side is empty.
    pub fn pair<'a>(&'a self, draft: &'a Draft) -> Option<[&'a Warrior; 2]> {
        Some([
            self.warrior(Side::First, draft)?,
            self.warrior(Side::Second, draft)?,
        ])
    }

    pub fn pick(&mut self, side: Side, id: WarriorId) {
        self.picks[side] = Some(Pick::Member(id));
    }

    /// Shows a warrior in the editor. If it is already on the other side, that side becomes the active one.
    pub fn select(&mut self, id: WarriorId) {
        if self.member(self.active) != Some(id) && self.member(self.active.other()) == Some(id) {
            self.active = self.active.other();
        }
        self.pick(self.active, id);
    }

    pub fn swap(&mut self) {
        self.picks.reverse();
        self.active = self.active.other();
    }

    /// Changes the warrior on the active side.
    pub fn adjust(&mut self, draft: &mut Draft, warrior: Warrior) {
        match &mut self.picks[self.active] {
            Some(Pick::Member(id)) => draft.adjust(*id, warrior),
            Some(Pick::Guest(guest)) => **guest = warrior,
            None => {}
        }
    }
}

/// Asks for the warriors of the lineup to be shown fighting, from the start.
#[derive(Message, Clone, Copy, Debug)]
pub struct WatchDuel;

pub fn plugin(app: &mut App) {
    app.init_resource::<Lineup>().add_message::<WatchDuel>();
}

pub fn line_up(world: &mut World, warriors: [Warrior; 2]) {
    let draft = &world.resource::<RosterDocument>().draft;
    let pick = |warrior: Warrior| {
        Some(
            draft
                .named(&warrior.name)
                .filter(|&id| draft.get(id) == Some(&warrior))
                .map_or(Pick::Guest(Box::new(warrior)), Pick::Member),
        )
    };
    world.resource_mut::<Lineup>().picks = warriors.map(pick);
}

/// Picks the opening pair, and replaces a deleted warrior with its neighbour in the roster.
pub fn keep_filled(
    mut lineup: ResMut<Lineup>,
    roster_document: Res<RosterDocument>,
    active: Res<ActiveRules>,
) {
    let draft = &roster_document.draft;
    if lineup.picks.iter().all(Option::is_none)
        && let Some(pair) = opening_pair(draft.warriors(), &active.rules)
    {
        lineup.picks = pair.map(|place| Some(Pick::Member(draft.ids()[place])));
    }
    for side in Side::BOTH {
        if lineup.warrior(side, draft).is_none() {
            let other = lineup.member(side.other());
            let (before, after) = draft
                .ids()
                .split_at(lineup.places[side].min(draft.ids().len()));
            let mut nearest = before.iter().rev().chain(after).copied();
            let neighbour = nearest.find(|&id| Some(id) != other);
            lineup.picks[side] = neighbour.or(draft.ids().first().copied()).map(Pick::Member);
        }
        if let Some(place) = lineup.member(side).and_then(|id| draft.place(id)) {
            lineup.places[side] = place;
        }
    }
}

/// Picks an interesting pair from the first 20 warriors: a close fight with a winner, about ten seconds long.
/// Where there are heroes, it is a hero and a monster.
fn opening_pair(warriors: &[Warrior], rules: &Rules) -> Option<[usize; 2]> {
    let side = |is_hero: bool| {
        (0..warriors.len())
            .filter(move |&index| warriors[index].is_hero == is_hero)
            .take(20)
    };
    let pairs: Vec<[usize; 2]> = if side(true).next().is_some() && side(false).next().is_some() {
        side(true)
            .flat_map(|hero| side(false).map(move |monster| [hero, monster]))
            .collect()
    } else {
        let count = warriors.len().min(20);
        (0..count)
            .flat_map(|first| (first + 1..count).map(move |second| [first, second]))
            .collect()
    };
    pairs.into_iter().min_by_key(|&[first, second]| {
        let setup = |rules: &Rules| Setup::duel(rules, &warriors[first], &warriors[second]);
        let Ok(setup) = setup(rules).or_else(|_| setup(&Rules::default())) else {
            return (true, u32::MAX);
        };
        let seconds_to_win = |own: usize| {
            let attack = setup.attack(own, 1 - own);
            let strikes = setup.entrants[1 - own].full_health.get()
                / (attack.damage.mean() * f64::from(attack.blows));
            ((strikes.ceil() * attack.interval.seconds()).ceil() as u32).min(u32::MAX / 2)
        };
        let [one, other] = [0, 1].map(seconds_to_win);
        let seconds = one.min(other).min(setup.time_limit);
        let has_winner = seconds < setup.time_limit
            && matches!(Fight::new(&setup, 0).finish(), Outcome::Defeat(_));
        (!has_winner, seconds.abs_diff(9) + one.abs_diff(other))
    })
}
