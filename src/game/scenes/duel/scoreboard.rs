//! The words and bars over a duel: names, health, damage, the clock and the ending.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Query, Res, ResMut};
use bevy_egui::egui::{self, Align2, Rect, Ui};

use super::effects::{Effects, Strikes};
use super::fight::{self, Fight, Fighter};
use super::figures::Stance;
use crate::combat::{Bout, Outcome, Side, Thousandths, Warrior};
use crate::game::kit::art::effects;
use crate::game::kit::components::Health;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::screen::Title;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::{Lettering, StageView};
use crate::game::kit::ui::theme;
use crate::game::model::arithmetic::{arithmetic, ending};
use crate::game::model::workshop::Workshop;
use crate::wording::{counted, grouped};

/// A plate narrower than this has no room for the arithmetic.
const NARROW_PLATE: f32 = 200.0;
/// Working this short, as the default rule's is, always has room.
const SHORT_WORKING: usize = 11;

/// To a tenth, which is all that the eye takes in. The line under the bar has it exactly.
fn written(taken: Thousandths) -> String {
    let shown = if taken < Thousandths::ONE {
        taken
    } else {
        Thousandths((taken.0 + 50) / 100 * 100)
    };
    format!("−{}{}", grouped(shown.get() as u64), shown.fraction())
}

#[derive(SystemParam)]
pub struct Sources<'w, 's> {
    fight: Res<'w, Fight>,
    effects: Res<'w, Effects>,
    settings: Res<'w, Settings>,
    fighters: Query<'w, 's, (&'static Fighter, &'static Health)>,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    sources: Sources,
    view: Res<StageView>,
    workshop: Res<Workshop>,
    mut title: ResMut<Title>,
) {
    let lettering = Lettering::new(ui, *view);
    let Some(board) = Scoreboard::of(&sources) else {
        if workshop.problem.is_some() {
            title.0 = "The roster cannot be read".into();
        } else if sources.fight.warriors.is_some() {
            title.0 = "The rules cannot be followed".into();
        } else {
            title.0 = "No warriors".into();
            let advice = "Press New to add a warrior, or open a roster.";
            lettering.banner(
                view.rect.center(),
                "The yard is empty",
                advice,
                theme::GOLD,
                1.0,
            );
        }
        return;
    };
    for side in Side::BOTH {
        board.damage(&lettering, side);
        board.plate(&lettering, side);
    }
    board.clock_and_banner(&lettering);
    if board.fight.playback.is_running || board.effects.latest().rhythm.is_settling() {
        ui.request_repaint();
    }
    title.0 = board.title();
    if workshop.problem.is_some() {
        title.0 += " (roster broken)";
    }
}

struct Scoreboard<'a> {
    fight: &'a Fight,
    warriors: &'a [Warrior; 2],
    bout: Bout,
    effects: &'a Effects,
    healths: [Thousandths; 2],
    is_calm: bool,
}

impl<'a> Scoreboard<'a> {
    fn of(sources: &'a Sources) -> Option<Self> {
        Some(Self {
            fight: &sources.fight,
            warriors: sources.fight.warriors.as_ref()?,
            bout: sources.fight.bout?,
            effects: &sources.effects,
            healths: fight::healths(&sources.fighters),
            is_calm: sources.settings.reduced_motion,
        })
    }

    fn title(&self) -> String {
        let [first, second] = self.warriors;
        let matchup = format!("{} against {}", first.name, second.name);
        match self.fight.outcome {
            Some(outcome) => format!(
                "{matchup}: {}",
                ending(
                    self.warriors.each_ref(),
                    outcome,
                    self.fight.playback.position
                )
            ),
            None => matchup,
        }
    }

    /// What a side took in the last swing.
    fn damage(&self, lettering: &Lettering, side: Side) {
        let Stance { look, x, facing } = Stance::of(&self.warriors[side], side);
        let swings = &self.effects[side.other()];
        let Strikes { hits, damage } = swings.shown;
        let (text, color) = if damage == Thousandths::ZERO {
            ("blocked".to_owned(), theme::MUTED)
        } else if swings.rhythm.flurry > 1 && !swings.rhythm.is_fast {
            (format!("{} ×{hits}", written(damage)), theme::TEXT)
        } else {
            (written(damage * hits), theme::TEXT)
        };
        let aside = 84.0 + 9.0 * text.chars().count().saturating_sub(4) as f32;
        let at = bevy::math::vec2(x - facing * aside, (20.0 - look.height()).max(-190.0));
        effects::rising_number(lettering, at, &text, color, &swings.rhythm, self.is_calm);
    }

    /// A side's name, health and arithmetic.
    fn plate(&self, lettering: &Lettering, side: Side) {
        let warrior = &self.warriors[side];
        let health = self.healths[side];
        let full = warrior.stats.health();
        let area = lettering.view.rect.shrink2(egui::vec2(24.0, 16.0));
        let width = (area.width() / 2.0 - 54.0).min(520.0);
        let (left, outer, inner) = match side {
            Side::First => (area.left(), Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM),
            Side::Second => (
                area.right() - width,
                Align2::RIGHT_BOTTOM,
                Align2::LEFT_BOTTOM,
            ),
        };
        let bar = Rect::from_min_size(egui::pos2(left, area.top() + 28.0), egui::vec2(width, 20.0));

        self.bars(lettering, side, bar);

        let above = bar.translate(egui::vec2(0.0, -24.0));
        let below = outer.pos_in_rect(&bar.translate(egui::vec2(0.0, 23.0)));
        let count = format!("{health} / {full}");
        let mut name_room = width;
        if width < NARROW_PLATE {
            lettering.caption(below, outer, &count, theme::bold(13.0), width + 40.0);
        } else {
            let count = lettering.caption(
                inner.pos_in_rect(&above),
                inner,
                &count,
                theme::bold(14.0),
                width,
            );
            name_room -= count.width() + 10.0;
            let letters = (((width - NARROW_PLATE) / 6.5) as usize).max(SHORT_WORKING);
            let sums = arithmetic(
                self.warriors.each_ref(),
                &self.fight.rules,
                &self.bout,
                side,
                letters,
            );
            lettering.caption(below, outer, &sums, theme::regular(13.0), width + 40.0);
        }
        let size = if width < NARROW_PLATE { 15.0 } else { 19.0 };
        lettering.caption(
            outer.pos_in_rect(&above),
            outer,
            warrior.name.as_str(),
            theme::bold(size),
            name_room,
        );
    }

    /// A side's health, and under it a slow fighter's wait.
    fn bars(&self, lettering: &Lettering, side: Side, bar: Rect) {
        let full = self.bout.healths[side] as f32;
        let from_right = side == Side::Second;
        let incoming = &self.effects[side.other()];
        let trail = effects::trail(
            incoming.before.get() as f32,
            incoming.after.get() as f32,
            &incoming.rhythm,
        );
        let shares = [self.healths[side].get() as f32 / full, trail / full];
        effects::health_bar(
            &lettering.painter,
            bar,
            shares,
            theme::side_color(side),
            from_right,
        );
        if let Some(readiness) = self.effects[side].readiness {
            let wait = Rect::from_min_size(
                bar.left_bottom() + egui::vec2(0.0, 1.0),
                egui::vec2(bar.width(), 4.0),
            );
            effects::health_bar(
                &lettering.painter,
                wait,
                [readiness, 0.0],
                theme::GOLD,
                from_right,
            );
        }
    }

    fn clock_and_banner(&self, lettering: &Lettering) {
        let top = lettering.view.rect.center_top();
        let second = self.fight.playback.position;
        lettering.caption(
            top + egui::vec2(0.0, 16.0),
            Align2::CENTER_TOP,
            &format!("{second} s"),
            theme::bold(26.0),
            120.0,
        );
        lettering.caption(
            top + egui::vec2(0.0, 48.0),
            Align2::CENTER_TOP,
            &format!("of {}", self.bout.time_limit),
            theme::regular(11.5),
            120.0,
        );
        let name = |side: Side| &self.warriors[side].name;
        let (headline, detail, color) = match self.fight.outcome {
            Some(Outcome::Defeat(loser)) => {
                let winner = loser.other();
                let left = self.healths[loser.other()];
                let detail = format!(
                    "{} falls in second {second}. The winner has {left} of {} health left.",
                    name(loser),
                    self.bout.healths[winner]
                );
                (
                    format!("{} wins", name(winner)),
                    detail,
                    theme::side_color(winner),
                )
            }
            Some(Outcome::DoubleKnockout) => (
                "Double knockout".into(),
                format!("Both fall in second {second}. It is a draw."),
                theme::RED,
            ),
            Some(Outcome::TimeOut) => (
                "Time-out".into(),
                format!(
                    "Both still stand after {}. It is a draw.",
                    counted(second, "second")
                ),
                theme::TEXT,
            ),
            None if Side::BOTH
                .iter()
                .all(|&side| self.bout.hits_needed_by(side).is_none()) =>
            {
                (
                    "Nobody can be hurt".into(),
                    if self.fight.rules.is_default() {
                        "Neither offense is above the other's defense, so this will time out."
                            .into()
                    } else {
                        "By these rules neither's blows take anything, so this will time out."
                            .into()
                    },
                    theme::GOLD,
                )
            }
            None => return,
        };
        let opacity = self
            .effects
            .latest()
            .rhythm
            .since_end()
            .filter(|_| !self.is_calm)
            .map_or(1.0, |seconds| ease(seconds, 0.35, 0.7));
        lettering.banner(
            top + egui::vec2(0.0, 98.0),
            &headline,
            &detail,
            color,
            opacity,
        );
    }
}
