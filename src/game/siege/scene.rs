//! What a siege looks like. Only the monsters in view are drawn.

use bevy::math::vec2;
use bevy::prelude::{Fixed, InMut, MessageReader, Query, Real, Res, ResMut, Resource, Time};
use bevy_egui::egui::{self, Align2, Rect, Ui};

use super::assault::{Assault, Forecast, Happening};
use super::plan::Plan;
use crate::combat::Stats;
use crate::game::art::knight::{self, Fate, Pose};
use crate::game::art::{Canvas, Stage, backdrop, effects, monster};
use crate::game::components::{AttacksTaken, Health};
use crate::game::playback::rhythm::{Rhythm, ease};
use crate::game::shell::{Title, notices};
use crate::game::system::settings::Settings;
use crate::game::ui::{theme, widgets};
use crate::wording::{counted, grouped};

/// Stage units from one monster to the next.
const SPACING: f32 = 142.0;

/// The monster at the front as the last swing left it.
#[derive(Clone, Copy, Default)]
pub struct Front {
    pub index: usize,
    health: u32,
    pub taken: u32,
}

#[derive(Resource, Default)]
pub struct Effects {
    rhythm: Rhythm,
    /// Attacks since the last swing was shown, and in that swing.
    unseen: u64,
    shown: u64,
    pub front: Front,
    before: Front,
    /// Places that the line has moved up, which the backdrop follows.
    steps: u16,
}

pub fn listen(
    mut effects: ResMut<Effects>,
    mut happenings: MessageReader<Happening>,
    assault: Res<Assault>,
    monsters: Query<(&Health, &AttacksTaken)>,
    (real, clock): (Res<Time<Real>>, Res<Time<Fixed>>),
) {
    let state = assault
        .monsters
        .get(assault.front)
        .and_then(|&monster| monsters.get(monster).ok());
    let (health, taken) = state.map_or((0, 0), |(health, taken)| (health.0, taken.0));
    let (front, mut landed) = (
        Front {
            index: assault.front,
            health,
            taken,
        },
        false,
    );
    for happening in happenings.read() {
        match happening {
            Happening::Attacks(attacks) => {
                (effects.unseen, landed) = (effects.unseen + attacks, true)
            }
            Happening::Jump => {
                (*effects, landed) = (
                    Effects {
                        front,
                        before: front,
                        ..Effects::default()
                    },
                    false,
                )
            }
        }
    }
    if effects.rhythm.advance(
        real.elapsed_secs_f64(),
        &assault.playback,
        clock.overstep_fraction(),
        landed,
    ) {
        effects.shown = std::mem::take(&mut effects.unseen);
        effects.before = std::mem::replace(&mut effects.front, front);
        effects.steps = effects
            .steps
            .wrapping_add((effects.before.index != front.index).into());
    }
}

pub fn stage(
    InMut(ui): InMut<Ui>,
    (assault, effects, plan): (Res<Assault>, Res<Effects>, Res<Plan>),
    settings: Res<Settings>,
    mut canvas: ResMut<Canvas>,
    mut title: ResMut<Title>,
) {
    let mut stage = Stage::new(ui, &mut canvas);
    let (rhythm, is_calm) = (&effects.rhythm, settings.reduced_motion);
    let has_killed = effects.before.index != effects.front.index;
    // How far the line still has to move up after a kill, in places.
    let lag = if has_killed && !is_calm {
        1.0 - ease(rhythm.since_impact(), 0.1, 0.38)
    } else {
        0.0
    };
    backdrop::draw(
        &mut stage,
        if is_calm {
            0.0
        } else {
            (f32::from(effects.steps) - lag) * SPACING
        },
    );
    if let Some(problem) = &plan.problem {
        let headline = if plan.file.is_some() {
            "The siege on disk is broken. The last good one stays in play."
        } else {
            "The siege cannot be read. Mend it and save, and it opens here."
        };
        notices::problem_banner(ui, stage.rect, headline, problem);
    }
    title.0 = format!("Siege {}", plan.choice.name());
    let Some(forecast) = &assault.forecast else {
        return;
    };

    let power = forecast.siege.power();
    let hero = knight::Look::new(
        "Besieger",
        Stats::clamped([180, 20, power.max(35)]),
        theme::BLUE,
        theme::BLUE,
    );
    let hero_x = (150.0 - stage.reach().x).max(-460.0);
    let line = Line {
        forecast,
        effects: &effects,
        first_x: hero_x + 215.0,
        is_calm,
    };
    if has_killed && lag > 0.0 {
        monster::draw(
            &mut stage,
            &line.look(effects.before.index),
            line.first_x,
            1.0 - lag,
            if rhythm.is_fast { 0.0 } else { lag },
        );
    }
    let in_view = ((stage.reach().x - line.first_x) / SPACING) as usize + 2;
    for (place, index) in (effects.front.index..forecast.count())
        .take(in_view)
        .enumerate()
    {
        line.monster(
            &mut stage,
            index,
            line.first_x + (place as f32 + lag) * SPACING,
        );
    }
    knight::draw(
        &mut stage,
        &hero,
        Pose::at(rhythm, Fate::Cheers, false, is_calm).swinging_low(),
        hero_x,
        1.0,
    );
    if !is_calm && !rhythm.is_fast {
        effects::sparks(
            &mut stage,
            vec2(line.first_x - 24.0, -70.0),
            rhythm.since_impact(),
            assault.playback.position,
            egui::Color32::from_rgb(255, 240, 180),
        );
    }
    let number = if effects.shown > 1 {
        format!("−{power} × {}", grouped(effects.shown))
    } else {
        format!("−{power}")
    };
    effects::rising_number(
        &stage,
        vec2(line.first_x + 20.0, -206.0),
        &number,
        theme::TEXT,
        rhythm,
        is_calm,
    );

    tally(
        &stage,
        &assault,
        forecast,
        rhythm.since_end().map(|seconds| {
            if is_calm {
                1.0
            } else {
                ease(seconds, 0.35, 0.7)
            }
        }),
    );
    if assault.playback.is_over {
        title.0 += &format!(": won in {}", counted(assault.playback.position, "attack"));
    }
    if assault.playback.is_running || rhythm.is_settling() {
        ui.request_repaint();
    }
}

/// The running count, and the banner at the end with its opacity.
fn tally(stage: &Stage, assault: &Assault, forecast: &Forecast, ending: Option<f32>) {
    let (top, width) = (stage.rect.center_top(), stage.rect.width() - 20.0);
    let (made, count) = (assault.playback.position, forecast.count() as u64);
    stage.caption(
        top + egui::vec2(0.0, 16.0),
        Align2::CENTER_TOP,
        &format!(
            "{} of {}",
            grouped(made),
            counted(forecast.total(), "attack")
        ),
        theme::bold(28.0),
        width,
    );
    let monster = grouped((assault.front as u64 + 1).min(count));
    let detail = format!(
        "monster {monster} of {} · attack power {} · {} damage wasted",
        grouped(count),
        forecast.siege.power(),
        grouped(assault.wasted)
    );
    stage.caption(
        top + egui::vec2(0.0, 54.0),
        Align2::CENTER_TOP,
        &detail,
        theme::regular(13.5),
        width,
    );
    if let Some(opacity) = ending {
        let detail = format!(
            "{} down in {}.",
            counted(count, "monster"),
            counted(made, "attack")
        );
        stage.banner(
            top + egui::vec2(60.0, 110.0),
            "The siege is won",
            &detail,
            theme::GOLD,
            opacity,
        );
    }
}

struct Line<'a> {
    forecast: &'a Forecast,
    effects: &'a Effects,
    first_x: f32,
    is_calm: bool,
}

impl Line<'_> {
    fn look(&self, index: usize) -> monster::Look {
        let (health, (least, most)) = (
            self.forecast.siege.healths()[index] as f32,
            self.forecast.health_range,
        );
        // Against the others of its siege, or where all are alike, against all that there can be.
        let (least, most) = if least < most {
            (least as f32, most as f32)
        } else {
            (1.0, 1e5)
        };
        monster::Look::new(
            self.forecast.file.name_of(index).map(|name| name.as_str()),
            index,
            (health / least).ln() / (most / least).ln(),
        )
    }

    fn monster(&self, stage: &mut Stage, index: usize, x: f32) {
        let Effects {
            rhythm,
            front,
            before,
            ..
        } = self.effects;
        let (look, full, needed) = (
            self.look(index),
            self.forecast.siege.healths()[index],
            self.forecast.attacks_on(index),
        );
        let is_front = index == front.index;
        let was_hit = is_front && before.index == index && !self.is_calm;
        let recoil = if was_hit {
            1.0 - ease(rhythm.since_impact(), 0.03, 0.25)
        } else {
            0.0
        };
        let bob = if self.is_calm {
            0.0
        } else {
            0.025 * (1.0 + (rhythm.breath * 4.0 + (index % 7) as f32).sin())
        };
        monster::draw(
            stage,
            &look,
            x + 10.0 * recoil,
            bob + 0.16 * recoil,
            if rhythm.is_fast { 0.0 } else { recoil },
        );

        let bar = Rect::from_center_size(
            stage.point(vec2(x, -look.height() - 14.0)),
            egui::vec2(76.0 * stage.scale, 9.0),
        );
        let health = if is_front { front.health } else { full };
        let trail = if is_front && before.index == index {
            effects::trail(before.health as f32, health as f32, rhythm)
        } else {
            health as f32
        };
        effects::health_bar(
            &stage.painter,
            bar,
            [health as f32 / full as f32, trail / full as f32],
            theme::ORANGE,
            false,
        );
        let (text, size, color) = match is_front {
            true => (
                format!("{} of {}", grouped(front.taken.into()), grouped(needed)),
                if needed < 1000 { 17.0 } else { 12.0 },
                theme::GOLD,
            ),
            false => (counted(needed, "hit"), 13.0, theme::TEXT),
        };
        stage.outlined(
            bar.center_top() - egui::vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            &text,
            size,
            color,
        );
        let (below, width) = (stage.point(vec2(x, 14.0)), (SPACING - 8.0) * stage.scale);
        let lines = self
            .forecast
            .file
            .name_of(index)
            .map(ToString::to_string)
            .into_iter()
            .chain([format!("{} HP", grouped(health.into()))]);
        for (line, drop) in lines.zip([0.0, 14.0]) {
            widgets::paint_galley(
                &stage.painter,
                below + egui::vec2(0.0, drop),
                Align2::CENTER_TOP,
                widgets::elided(
                    &stage.painter,
                    &line,
                    theme::regular(11.5),
                    theme::TEXT,
                    width,
                ),
            );
        }
    }
}
