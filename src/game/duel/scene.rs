//! What a duel looks like. It listens to the fight, and never changes it.

use bevy::math::vec2;
use bevy::prelude::{Fixed, InMut, MessageReader, Query, Real, Res, ResMut, Resource, Time};
use bevy_egui::egui::{self, Align2, Rect, Ui, pos2};

use super::fight::{Fight, Fighter, Happening};
use crate::combat::{Duel, Outcome, Side, TIME_LIMIT, Warrior};
use crate::game::art::knight::{self, Fate, Look, Pose};
use crate::game::art::{Canvas, Stage, backdrop, effects};
use crate::game::components::Health;
use crate::game::playback::rhythm::{Rhythm, ease};
use crate::game::roster::{self, Workshop};
use crate::game::shell::Title;
use crate::game::system::settings::Settings;
use crate::game::ui::theme;
use crate::wording::{counted, grouped};

/// Stage units from the middle to each fighter's chest.
const GAP: f32 = 128.0;

#[derive(Resource, Default)]
pub struct Effects {
    rhythm: Rhythm,
    /// The damage each side has taken since the last swing was shown, and in that swing.
    unseen: [u32; 2],
    shown: [u32; 2],
    /// Each side's health before and after that swing, which the pale chunk moves between.
    trails: [[u32; 2]; 2],
}

fn healths(fighters: &Query<(&Fighter, &Health)>) -> [u32; 2] {
    let mut healths = [0; 2];
    fighters
        .iter()
        .for_each(|(fighter, health)| healths[fighter.0.index()] = health.0);
    healths
}

pub fn listen(
    mut effects: ResMut<Effects>,
    mut happenings: MessageReader<Happening>,
    fight: Res<Fight>,
    fighters: Query<(&Fighter, &Health)>,
    (real, clock): (Res<Time<Real>>, Res<Time<Fixed>>),
) {
    let (healths, mut landed) = (healths(&fighters), false);
    for happening in happenings.read() {
        match happening {
            Happening::Blows(taken) => {
                (effects.unseen, landed) =
                    ([0, 1].map(|side| effects.unseen[side] + taken[side]), true)
            }
            Happening::Jump => {
                (*effects, landed) = (
                    Effects {
                        trails: healths.map(|health| [health; 2]),
                        ..Effects::default()
                    },
                    false,
                )
            }
        }
    }
    if effects.rhythm.advance(
        real.elapsed_secs_f64(),
        &fight.playback,
        clock.overstep_fraction(),
        landed,
    ) {
        effects.shown = std::mem::take(&mut effects.unseen);
        effects.trails = [0, 1].map(|side| [effects.trails[side][1], healths[side]]);
    }
}

/// How one side's damage comes about.
pub fn arithmetic(duel: &Duel, side: Side) -> String {
    let (offense, defense) = (
        duel.stats(side).offense(),
        duel.stats(side.other()).defense(),
    );
    match duel.hits_needed_by(side) {
        Some(hits) => format!(
            "deals {offense} − {defense} = {} a second, needs {}",
            duel.damage_by(side),
            counted(hits.into(), "hit")
        ),
        None => format!("deals nothing: offense {offense} against defense {defense}"),
    }
}

/// The ending in a few words.
pub fn ending(warriors: &[Warrior; 2], outcome: Outcome, seconds: u64) -> String {
    match outcome {
        Outcome::Defeat(side) => format!("{} falls at {seconds} s", warriors[side.index()].name),
        Outcome::DoubleKnockout => format!("Both fall at {seconds} s"),
        Outcome::TimeOut => format!("Called off at {seconds} s"),
    }
}

pub fn stage(
    InMut(ui): InMut<Ui>,
    (fight, effects, fighters): (Res<Fight>, Res<Effects>, Query<(&Fighter, &Health)>),
    (workshop, settings): (Res<Workshop>, Res<Settings>),
    mut canvas: ResMut<Canvas>,
    mut title: ResMut<Title>,
) {
    let mut stage = Stage::new(ui, &mut canvas);
    backdrop::draw(&mut stage, 0.0);
    roster::show_problem(ui, stage.rect, &workshop);
    let (Some(warriors), Some(duel)) = (&fight.warriors, fight.duel()) else {
        title.0 = if workshop.problem.is_some() {
            "The roster cannot be read"
        } else {
            "No warriors"
        }
        .into();
        if workshop.problem.is_none() {
            stage.banner(
                stage.rect.center(),
                "The yard is empty",
                "Press New to add a warrior, or open a roster.",
                theme::GOLD,
                1.0,
            );
        }
        return;
    };
    let scene = Scene {
        fight: &fight,
        warriors,
        duel,
        effects: &effects,
        healths: healths(&fighters),
        is_calm: settings.reduced_motion,
    };
    scene.fighters(&mut stage);
    Side::BOTH
        .into_iter()
        .for_each(|side| scene.plate(&stage, side));
    scene.clock_and_banner(&stage);
    if fight.playback.is_running || effects.rhythm.is_settling() {
        ui.request_repaint();
    }
    let state = fight
        .outcome
        .map(|outcome| format!(": {}", ending(warriors, outcome, fight.playback.position)))
        .unwrap_or_default();
    let broken = if workshop.problem.is_some() {
        " (roster broken)"
    } else {
        ""
    };
    title.0 = format!(
        "{} against {}{state}{broken}",
        warriors[0].name, warriors[1].name
    );
}

struct Scene<'a> {
    fight: &'a Fight,
    warriors: &'a [Warrior; 2],
    duel: Duel,
    effects: &'a Effects,
    healths: [u32; 2],
    is_calm: bool,
}

impl Scene<'_> {
    fn fighters(&self, stage: &mut Stage) {
        let Effects { rhythm, shown, .. } = self.effects;
        for side in Side::BOTH {
            let (warrior, color, taken) = (
                &self.warriors[side.index()],
                theme::side_color(side),
                shown[side.index()],
            );
            let look = Look::new(
                warrior.name.as_str(),
                warrior.stats,
                warrior.color.map_or(color, theme::color),
                color,
            );
            let facing = [1.0, -1.0][side.index()];
            let x = -facing * (GAP + look.half_width());
            let fate = match self.fight.outcome {
                Some(Outcome::Defeat(loser)) if loser != side => Fate::Cheers,
                Some(Outcome::Defeat(_) | Outcome::DoubleKnockout) => Fate::Falls,
                _ => Fate::StandsDown,
            };
            knight::draw(
                stage,
                &look,
                Pose::at(rhythm, fate, taken > 0, self.is_calm),
                x,
                facing,
            );
            let (text, color) = if taken > 0 {
                (format!("−{}", grouped(taken.into())), theme::TEXT)
            } else {
                ("blocked".into(), theme::MUTED)
            };
            effects::rising_number(
                stage,
                vec2(x - facing * 84.0, (20.0 - look.height()).max(-190.0)),
                &text,
                color,
                rhythm,
                self.is_calm,
            );
        }
        if !self.is_calm && !rhythm.is_fast {
            let color = if *shown == [0, 0] {
                theme::MUTED
            } else {
                egui::Color32::from_rgb(255, 240, 180)
            };
            effects::sparks(
                stage,
                vec2(0.0, -150.0),
                rhythm.since_impact(),
                self.fight.playback.position,
                color,
            );
        }
    }

    /// A side's name, health and arithmetic.
    fn plate(&self, stage: &Stage, side: Side) {
        let (warrior, health, area) = (
            &self.warriors[side.index()],
            self.healths[side.index()],
            stage.rect.shrink2(egui::vec2(24.0, 16.0)),
        );
        let width = (area.width() / 2.0 - 54.0).min(520.0);
        let is_right = side == Side::Second;
        let bar = Rect::from_min_size(
            pos2(
                if is_right {
                    area.right() - width
                } else {
                    area.left()
                },
                area.top() + 28.0,
            ),
            egui::vec2(width, 20.0),
        );
        let (outer, inner) = if is_right {
            (Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM)
        } else {
            (Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM)
        };
        let above = bar.translate(egui::vec2(0.0, -24.0));
        let full = warrior.stats.health();
        let count = stage.caption(
            inner.pos_in_rect(&above),
            inner,
            &format!("{health} / {full}"),
            theme::bold(14.0),
            width,
        );
        stage.caption(
            outer.pos_in_rect(&above),
            outer,
            warrior.name.as_str(),
            theme::bold(19.0),
            width - count.width() - 10.0,
        );
        let [before, after] = self.effects.trails[side.index()];
        let shares = [
            health as f32,
            effects::trail(before as f32, after as f32, &self.effects.rhythm),
        ]
        .map(|amount| amount / full as f32);
        effects::health_bar(
            &stage.painter,
            bar,
            shares,
            theme::side_color(side),
            is_right,
        );
        stage.caption(
            outer.pos_in_rect(&bar.translate(egui::vec2(0.0, 23.0))),
            outer,
            &arithmetic(&self.duel, side),
            theme::regular(13.0),
            width + 40.0,
        );
    }

    fn clock_and_banner(&self, stage: &Stage) {
        let (top, second) = (stage.rect.center_top(), self.fight.playback.position);
        stage.caption(
            top + egui::vec2(0.0, 16.0),
            Align2::CENTER_TOP,
            &format!("{second} s"),
            theme::bold(26.0),
            120.0,
        );
        stage.caption(
            top + egui::vec2(0.0, 48.0),
            Align2::CENTER_TOP,
            &format!("of {TIME_LIMIT}"),
            theme::regular(11.5),
            120.0,
        );
        let name = |side: Side| &self.warriors[side.index()].name;
        let (headline, detail, color) = match self.fight.outcome {
            Some(Outcome::Defeat(loser)) => {
                let (winner, left) = (loser.other(), self.healths[loser.other().index()]);
                let detail = format!(
                    "{} falls in second {second}. The winner has {left} of {} health left.",
                    name(loser),
                    self.duel.stats(winner).health()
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
                format!("Both still stand after {second} seconds. It is a draw."),
                theme::TEXT,
            ),
            None if Side::BOTH
                .iter()
                .all(|&side| self.duel.damage_by(side) == 0) =>
            {
                (
                    "Nobody can be hurt".into(),
                    "Neither offense is above the other's defense, so this will time out.".into(),
                    theme::GOLD,
                )
            }
            None => return,
        };
        let opacity = self
            .effects
            .rhythm
            .since_end()
            .filter(|_| !self.is_calm)
            .map_or(1.0, |seconds| ease(seconds, 0.35, 0.7));
        stage.banner(
            top + egui::vec2(0.0, 98.0),
            &headline,
            &detail,
            color,
            opacity,
        );
    }
}
