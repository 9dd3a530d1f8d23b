//! The words and bars over a duel: names, health, damage, the clock and the ending.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui};
use tiltyard_combat::{Outcome, Setup, Side, Thousandths, Warrior};
use tiltyard_util::wording::counted;

use super::fight::DuelScene;
use crate::game::kit::art::effects;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::playback::swings::written;
use crate::game::kit::screen::Title;
use crate::game::kit::settings::Settings;
use crate::game::kit::stage::{Lettering, StageView};
use crate::game::kit::ui::theme;
use crate::game::model::arithmetic::{arithmetic, attack_of, damage_dealt, ending};
use crate::game::model::roster_document::RosterDocument;
use crate::game::staging::{Cast, Motions, Role, rising_numbers};

/// A plate narrower than this has no room for the arithmetic.
const NARROW_PLATE: f32 = 200.0;
/// A damage calculation of this many characters, such as the default rule's, is always shown.
const SHORT_WORKING: usize = 11;

/// What a tournament says over its fight. In a plain duel it is empty.
#[derive(Resource, Default, PartialEq)]
pub struct Captions {
    /// A title such as "Semi-final". While it is set, the result is not shown in advance.
    pub occasion: Option<String>,
    /// Replaces the duel's own result text once the fight is over.
    pub verdict: Option<Verdict>,
    pub has_champion: bool,
    /// The side that goes on, which may be decided by a tie-break.
    pub winner: Option<Side>,
}

#[derive(Clone, PartialEq)]
pub struct Verdict {
    pub headline: String,
    pub detail: String,
    pub color: Color32,
}

#[derive(SystemParam)]
pub struct Sources<'w> {
    fight: Res<'w, DuelScene>,
    cast: Res<'w, Cast>,
    captions: Res<'w, Captions>,
    motions: Res<'w, Motions>,
    settings: Res<'w, Settings>,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    sources: Sources,
    view: Res<StageView>,
    roster_document: Res<RosterDocument>,
    mut title: ResMut<Title>,
) {
    let lettering = Lettering::new(ui, *view);
    let Some(board) = Scoreboard::of(&sources) else {
        if roster_document.problem.is_some() {
            title.0 = "The roster cannot be read".into();
        } else if sources.fight.warriors.is_some() {
            title.0 = "The rules cannot be followed".into();
        } else {
            title.0 = "No warriors".into();
            let advice = if sources.captions.occasion.is_some() {
                "A tournament needs two warriors or more."
            } else {
                "Press New to add a warrior, or open a roster."
            };
            lettering.banner(view.rect.center(), "The yard is empty", advice, theme::GOLD);
        }
        return;
    };
    for side in Side::BOTH {
        let role = &board.roles[side as usize];
        rising_numbers(
            &lettering,
            board.motions,
            side as usize,
            (&role.costume, role.spot),
            board.is_calm,
        );
        board.plate(&lettering, side);
    }
    board.clock(&lettering);
    board.ribbon(&lettering);
    if board.fight.playback.is_running || board.motions.is_settling() {
        ui.request_repaint();
    }
    title.0 = board.title();
    if roster_document.problem.is_some() {
        title.0 += " (roster broken)";
    }
}

struct Scoreboard<'a> {
    fight: &'a DuelScene,
    warriors: &'a [Warrior; 2],
    roles: &'a [Role],
    captions: &'a Captions,
    setup: &'a Setup,
    motions: &'a Motions,
    healths: [Thousandths; 2],
    is_calm: bool,
    /// Whether the result may be told before it happens.
    foretells: bool,
}

impl<'a> Scoreboard<'a> {
    fn of(sources: &'a Sources) -> Option<Self> {
        if sources.cast.roles.len() != 2 {
            return None;
        }
        Some(Self {
            fight: &sources.fight,
            warriors: sources.fight.warriors.as_ref()?,
            roles: &sources.cast.roles,
            captions: &sources.captions,
            setup: &sources.fight.forecast.as_ref()?.setup,
            motions: &sources.motions,
            healths: [0, 1].map(|slot| sources.motions[slot].condition.health),
            is_calm: sources.settings.reduced_motion,
            foretells: !sources.settings.hides_results && sources.captions.occasion.is_none(),
        })
    }

    fn title(&self) -> String {
        let [first, second] = self.warriors;
        let matchup = format!("{} against {}", first.name, second.name);
        if self.captions.has_champion
            && let Some(verdict) = self.captions.verdict.as_ref()
        {
            return verdict.headline.clone();
        }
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

    /// Draws a side's name, health and damage calculation.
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
        let count = format!("{} / {}", written(health), written(full));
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
            let describe = if self.foretells {
                arithmetic
            } else {
                damage_dealt
            };
            let sums = describe(
                self.warriors.each_ref(),
                &self.fight.rules,
                self.setup,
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

    /// Draws a side's health bar, and under it a slow fighter's progress towards its next attack.
    fn bars(&self, lettering: &Lettering, side: Side, bar: Rect) {
        let from_right = side == Side::Second;
        let shares = self.motions.shares(side as usize);
        effects::health_bar(
            &lettering.painter,
            bar,
            shares,
            theme::side_color(side),
            from_right,
        );
        if let Some(readiness) = self.motions[side as usize].swings.readiness {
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

    fn clock(&self, lettering: &Lettering) {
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
            &self
                .captions
                .occasion
                .clone()
                .unwrap_or_else(|| format!("limit {} s", self.setup.time_limit)),
            theme::regular(11.5),
            120.0,
        );
    }

    fn ribbon(&self, lettering: &Lettering) {
        let since_end = self.motions.since_end();
        let billed = if since_end.is_some() {
            self.captions.verdict.clone()
        } else {
            None
        };
        if let Some(verdict) = billed.or_else(|| self.verdict()) {
            let opacity = match since_end {
                Some(seconds) if !self.is_calm => ease(seconds, 0.35, 0.7),
                _ => 1.0,
            };
            lettering.ribbon(&verdict.headline, &verdict.detail, verdict.color, opacity);
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        let second = self.fight.playback.position;
        let name = |side: Side| &self.warriors[side].name;
        let is_harmless =
            |side: Side| attack_of(self.setup, side).damage.most() == Thousandths::ZERO;
        Some(match self.fight.outcome {
            Some(Outcome::Defeat(loser)) => {
                let winner = loser.other();
                Verdict {
                    headline: format!("{} wins", name(winner)),
                    detail: format!(
                        "{} of {} health left. {} falls in second {second}.",
                        written(self.healths[winner]),
                        written(self.warriors[winner].stats.health()),
                        name(loser)
                    ),
                    color: theme::side_color(winner),
                }
            }
            Some(Outcome::DoubleKnockout) => Verdict {
                headline: "Double knockout".into(),
                detail: format!("Both fall in second {second}. It is a draw."),
                color: theme::RED,
            },
            Some(Outcome::TimeOut) => Verdict {
                headline: "Time-out".into(),
                detail: format!(
                    "Both still stand after {}. It is a draw.",
                    counted(second, "second")
                ),
                color: theme::TEXT,
            },
            None if self.foretells && Side::BOTH.into_iter().all(is_harmless) => {
                let cause = if self.fight.rules.is_default() {
                    "Neither offense is above the other's defense"
                } else {
                    "By these rules neither's blows take anything"
                };
                Verdict {
                    headline: "Nobody can be hurt".into(),
                    detail: format!("{cause}, so this will time out."),
                    color: theme::GOLD,
                }
            }
            None => return None,
        })
    }
}
