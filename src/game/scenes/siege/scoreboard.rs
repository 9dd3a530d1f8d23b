//! The words and bars over a siege: each monster's count, the damage, the running total and the ending.

use bevy::math::vec2;
use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui};
use tiltyard_combat::{GauntletEnd, Name, Thousandths};
use tiltyard_util::wording::{counted, grouped};

use super::forecast::Forecast;
use super::formation::{FOE, Formation, HERO, SPACING};
use super::run::PlannedRun;
use super::siege_document::SiegeDocument;

use crate::game::kit::art::effects;

use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::playback::swings::written;
use crate::game::kit::screen::Title;
use crate::game::kit::stage::Lettering;
use crate::game::kit::ui::{theme, widgets};
use crate::game::staging::rising_numbers;

pub fn panel(
    InMut(ui): InMut<Ui>,
    formation: Formation,
    siege_document: Res<SiegeDocument>,
    mut title: ResMut<Title>,
) {
    let lettering = Lettering::new(ui, *formation.view);
    title.0 = format!("Siege {}", siege_document.choice.name());
    let siege_scene = &formation.siege_scene;

    let Some(forecast) = siege_scene.playable() else {
        return;
    };
    let board = Scoreboard {
        lettering,
        formation: &formation,
        forecast,
    };
    for index in formation.standing() {
        board.monster_plate(index);
    }
    if let Some(marks) = formation.marks() {
        board.damage(marks);
        if let Some(course) = &forecast.course {
            board.hero_plate(course);
        }
    }
    board.running_count();
    if siege_scene.playback.held > 0.0 {
        board.wave_banner();
    }
    if let Some(result) = board.ending() {
        title.0 += &format!(": {result}");
    }
    let is_waiting = siege_scene.playback.held > 0.0 && !siege_scene.playback.is_paused;
    if siege_scene.playback.is_running || is_waiting || formation.motions.is_settling() {
        ui.request_repaint();
    }
}

struct Scoreboard<'a> {
    lettering: Lettering<'a>,
    formation: &'a Formation<'a>,
    forecast: &'a Forecast,
}

impl Scoreboard<'_> {
    fn damage(&self, marks: super::formation::Marks) {
        let formation = self.formation;
        if self.forecast.course.is_some() {
            for slot in [HERO, FOE] {
                rising_numbers(
                    &self.lettering,
                    &formation.motions,
                    slot,
                    marks[slot],
                    formation.is_calm(),
                );
            }
            return;
        }
        let swings = &formation.motions[HERO].swings;
        let text = match swings.shown.hits {
            attacks @ 2.. => format!("−{} × {}", self.forecast.siege.power(), grouped(attacks)),
            _ => swings.label(),
        };
        effects::rising_number(
            &self.lettering,
            vec2(formation.front_x() - 40.0, -260.0),
            1.0,
            &text,
            swings,
            formation.is_calm(),
        );
    }

    fn wave_name(&self, monster: usize) -> Option<&Name> {
        self.forecast.waves[self.forecast.wave_of(monster)?]
            .name
            .as_ref()
    }

    fn running_count(&self) {
        let forecast = self.forecast;
        let siege_scene = &self.formation.siege_scene;
        let made = grouped(siege_scene.playback.position);
        let met = forecast
            .course
            .as_ref()
            .map_or(forecast.count(), |course| course.result.met as usize);
        let monster = siege_scene.front.min(met - 1);
        let mut details: Vec<String> = self
            .wave_name(monster)
            .map(Name::to_string)
            .into_iter()
            .collect();
        details.push(match forecast.fight_of(monster).len() {
            1 => format!(
                "monster {} of {}",
                grouped(monster as u64 + 1),
                grouped(forecast.count() as u64)
            ),
            count => {
                let foes = self
                    .formation
                    .motions
                    .iter()
                    .skip(forecast.casting.party.len());
                format!(
                    "{} of {count} monsters stand",
                    foes.filter(|foe| foe.condition.fell_at.is_none()).count()
                )
            }
        });
        let headline = if forecast.course.is_some() {
            format!("{made} s")
        } else {
            details.push(format!("attack power {}", forecast.siege.power()));
            details.push(format!("{} damage wasted", siege_scene.wasted.grouped()));
            format!("{made} of {}", counted(forecast.total(), "attack"))
        };
        let stage = self.lettering.view.rect;

        for (text, drop, font) in [
            (headline, 16.0, theme::bold(28.0)),
            (details.join(" · "), 54.0, theme::regular(13.5)),
        ] {
            let at = stage.center_top() + egui::vec2(0.0, drop);
            self.lettering
                .caption(at, Align2::CENTER_TOP, &text, font, stage.width() - 20.0);
        }
    }

    fn wave_banner(&self) {
        let siege_scene = &self.formation.siege_scene;
        let front = siege_scene.awaited.unwrap_or(siege_scene.front);
        let Some(wave) = self
            .forecast
            .wave_of(front)
            .filter(|_| self.forecast.opens_wave(front))
        else {
            return;
        };
        let number = format!("Wave {} of {}", wave + 1, self.forecast.waves.len());
        let monsters = counted(self.forecast.waves[wave].monsters.len() as u64, "monster");
        let (headline, detail) = match self.wave_name(front) {
            Some(name) if self.forecast.boss() == Some(front) => (
                self.forecast.name(front).to_owned(),
                format!("{number} · {name}"),
            ),
            Some(name) => (name.to_string(), format!("{number} · {monsters}")),
            None => (number, monsters),
        };
        let top = self.lettering.view.rect.center_top() + egui::vec2(0.0, 84.0);
        self.lettering.banner(top, &headline, &detail, theme::GOLD);
    }

    /// Draws the result once the siege has ended, and returns it for the window's title.
    fn ending(&self) -> Option<String> {
        let forecast = self.forecast;
        let siege_scene = &self.formation.siege_scene;
        let color = match siege_scene.end? {
            GauntletEnd::Survives => theme::GOLD,
            GauntletEnd::Falls => theme::RED,
            GauntletEnd::TimesOut => theme::TEXT,
        };
        let seconds = self.formation.motions.since_end()?;
        let opacity = if self.formation.is_calm() {
            1.0
        } else {
            ease(seconds, 0.35, 0.7)
        };
        let Some(PlannedRun {
            headline, detail, ..
        }) = &forecast.course
        else {
            let attacks = counted(siege_scene.playback.position, "attack");
            let detail = format!(
                "{} down in {attacks}.",
                counted(forecast.count() as u64, "monster")
            );
            self.lettering
                .ribbon("All attacks are counted", &detail, color, opacity);
            return Some(format!("won in {attacks}"));
        };
        self.lettering.ribbon(headline, detail, color, opacity);
        Some(headline.clone())
    }

    /// Draws a health bar over a fighter. Returns the point just above the bar.
    fn bar(&self, x: f32, height: f32, shares: [f32; 2], color: Color32) -> egui::Pos2 {
        let view = &self.lettering.view;
        let bar = Rect::from_center_size(
            view.point(vec2(x, -height - 14.0)),
            egui::vec2(76.0 * view.scale, 9.0),
        );
        effects::health_bar(&self.lettering.painter, bar, shares, color, false);
        bar.center_top() - egui::vec2(0.0, 3.0)
    }

    /// Draws a fighter's name and health under its feet, unless the result is shown there.
    fn name_and_health(&self, x: f32, name: Option<&Name>, health: Thousandths) {
        let Lettering { view, painter, .. } = &self.lettering;
        if self.formation.siege_scene.end.is_some() {
            return;
        }
        let health = format!("{} HP", written(health));
        let mut below = view.point(vec2(x, 14.0));
        for line in name.map(Name::to_string).into_iter().chain([health]) {
            let line = widgets::elided(
                painter,
                &line,
                theme::regular(11.5),
                theme::TEXT,
                (SPACING - 8.0) * view.scale,
            );
            widgets::paint_galley(painter, below, Align2::CENTER_TOP, line);
            below.y += 14.0;
        }
    }

    fn hero_plate(&self, course: &PlannedRun) {
        let formation = self.formation;
        let health = formation.motions[HERO].condition.health;
        if health <= Thousandths::ZERO {
            return;
        }
        let Some(costume) = formation.cast.hero.as_ref() else {
            return;
        };
        let shares = formation.motions.shares(HERO);
        self.bar(
            formation.hero_x(),
            costume.height() + 34.0,
            shares,
            theme::BLUE,
        );
        self.name_and_health(formation.hero_x(), Some(&course.party[HERO].name), health);
    }

    /// The bar and the count over a monster, and its name and health under it.
    fn monster_plate(&self, index: usize) {
        let Some(costume) = self.formation.cast.monster(index) else {
            return;
        };
        let forecast = self.forecast;
        let shown = &self.formation.effects;
        let x = self.formation.x_of(index);
        let full = forecast.squad_of(index).stats.health();
        let is_front = index == shown.front.index;
        let health = if is_front { shown.front.health } else { full };
        let mut shares = [(health.get() / full.get()) as f32; 2];
        if is_front && !shown.has_killed() && self.formation.motions.len() == 2 {
            [_, shares[1]] = self.formation.motions.shares(FOE);
        }
        let above = self.bar(x, costume.height(), shares, theme::ORANGE);
        self.name_and_health(x, forecast.squad_of(index).name.as_ref(), health);
        if forecast.course.is_some() {
            return;
        }
        let needed = forecast.attacks_on(index);
        let (count, size, color) = if is_front {
            let count = format!(
                "{} of {}",
                grouped(shown.front.taken.into()),
                grouped(needed)
            );
            (count, if needed < 1000 { 17.0 } else { 12.0 }, theme::GOLD)
        } else {
            (counted(needed, "hit"), 13.0, theme::TEXT)
        };
        self.lettering
            .outlined(above, Align2::CENTER_BOTTOM, &count, size, color);
    }
}
