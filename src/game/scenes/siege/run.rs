//! The run of a gauntlet that the stage plays, worked out in advance for the charts and for seeking.

use tiltyard_balance::export::gauntlet;
use tiltyard_combat::{Course, Gauntlet, Line, RuleError, Rules, Thousandths, Warrior};

#[derive(Clone, Copy, PartialEq)]
pub struct FightStart {
    pub second: u64,
    /// The index of its first monster in the siege.
    pub monster: usize,
    /// The party's health after the fight before it, and before any rest.
    health_left: Thousandths,
}

#[derive(PartialEq)]
pub struct PlannedRun {
    pub party: Vec<Warrior>,
    /// Whether another seed could give another run.
    pub has_chance: bool,
    /// Whether more than two fight at once.
    pub is_battle: bool,
    pub result: Gauntlet,
    /// The result in words.
    pub headline: String,
    pub detail: String,
    pub fights: Vec<FightStart>,
    /// Each hero's health at the start of each fight, fight by fight.
    healths: Vec<Thousandths>,
}

impl PlannedRun {
    pub fn new(
        party: &[Warrior],
        line: &Line,
        rules: &Rules,
        seed: u64,
    ) -> Result<Self, RuleError> {
        let course = Course::new(party, line, rules);
        let mut fights = Vec::new();
        let mut healths = Vec::new();
        let result = course.runner()?.run(seed, |stage| {
            fights.push(FightStart {
                second: stage.so_far.seconds,
                monster: stage.so_far.met as usize,
                health_left: stage.so_far.health_left,
            });
            healths.extend_from_slice(stage.healths);
        })?;
        Ok(Self {
            party: party.to_vec(),
            has_chance: course.has_chance(),
            is_battle: party.len() > 1 || line.together,
            headline: gauntlet::headline(party, &result, line),
            detail: gauntlet::detail(party, &result, line),
            result,
            fights,
            healths,
        })
    }

    pub fn full_health(&self) -> Thousandths {
        self.party.iter().map(|hero| hero.stats.health()).sum()
    }

    /// The index of the fight that is under way after `second`. Between two fights it is the later one.
    pub fn fight_at(&self, second: u64) -> usize {
        self.fights.partition_point(|fight| fight.second <= second) - 1
    }

    /// The index of the fight that a monster is in. `None` if the run ends before it.
    fn fight_with(&self, monster: usize) -> Option<usize> {
        (monster < self.result.met as usize).then(|| {
            self.fights
                .partition_point(|fight| fight.monster <= monster)
                - 1
        })
    }

    /// Each hero's health at the start of a fight.
    pub fn healths_at(&self, fight: usize) -> &[Thousandths] {
        &self.healths[fight * self.party.len()..][..self.party.len()]
    }

    /// The second at which the party reaches a monster, or the end if it never does.
    pub fn start_of(&self, monster: usize) -> u64 {
        self.fight_with(monster)
            .map_or(self.result.seconds, |fight| self.fights[fight].second)
    }

    /// The party's health before and after its fight with a monster. `None` if it never gets there.
    pub fn health_around(&self, monster: usize) -> Option<[Thousandths; 2]> {
        let fight = self.fight_with(monster)?;
        let after = self
            .fights
            .get(fight + 1)
            .map_or(self.result.health_left, |next| next.health_left);
        Some([self.healths_at(fight).iter().copied().sum(), after])
    }
}
