//! The table of monsters and their waves. A click or a key moves the siege to one of them.

use std::ops::Range;

use bevy::prelude::{App, InMut, Local, Res, ResMut};
use bevy_egui::egui::{Color32, Key, RichText, Ui};
use egui_extras::TableRow;
use tiltyard_roster::siege::Wave;

use super::SCREEN;
use super::effects::{Effects, Front};
use super::foot::SiegeEditor;
use super::forecast::Forecast;
use super::siege_scene::SiegeScene;
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::playback::controls::TOPIC;
use crate::game::kit::ui::{table, theme, widgets};

const PREVIOUS: Command = Command::new("Previous", Key::ArrowUp, "The monster before").under(TOPIC);
const NEXT: Command = Command::new("Next", Key::ArrowDown, "The monster after").under(TOPIC);
const ROW: f32 = 22.0;

pub fn commands(app: &mut App) {
    for (command, step) in [(PREVIOUS, -1), (NEXT, 1)] {
        let go = move |mut siege_scene: ResMut<SiegeScene>,
                       mut siege_editor: ResMut<SiegeEditor>| match siege_editor
            .edited_row()
        {
            Some(row) => pick_row(
                row.saturating_add_signed(step),
                &mut siege_scene,
                &mut siege_editor,
            ),
            None => {
                let monster = if step > 0 {
                    siege_scene.engaged().end
                } else {
                    siege_scene.front.saturating_sub(1)
                };
                seek_monster(monster, &mut siege_scene);
            }
        };
        app.add_command(command, Scope::Scene(SCREEN), go);
    }
}

fn seek_monster(monster: usize, siege_scene: &mut SiegeScene) {
    if let Some(start) = siege_scene
        .playable()
        .map(|forecast| forecast.start_of(monster.min(forecast.count())))
    {
        siege_scene.playback.seek(start);
    }
}

fn pick_row(row: usize, siege_scene: &mut SiegeScene, siege_editor: &mut SiegeEditor) {
    if let Some(forecast) = siege_scene
        .forecast
        .as_ref()
        .filter(|forecast| row < forecast.rows())
    {
        siege_editor.edit(row);
        seek_monster(forecast.monsters_of(row).start, siege_scene);
    }
}

/// What one line of the table is.
enum Line<'a> {
    Heading(&'a Wave),
    Row(usize),
}

/// Each wave's heading stands above its rows.
fn line_of_row(forecast: &Forecast, row: usize) -> usize {
    row + forecast
        .waves
        .partition_point(|wave| wave.rows.start <= row)
}

fn line_at(forecast: &Forecast, line: usize) -> Line<'_> {
    let heading_line = |wave: &Wave| line_of_row(forecast, wave.rows.start) - 1;
    let headings = forecast
        .waves
        .partition_point(|wave| heading_line(wave) <= line);
    match forecast.waves[..headings].last() {
        Some(wave) if heading_line(wave) == line => Line::Heading(wave),
        _ => Line::Row(line - headings),
    }
}

/// Draws the table. It scrolls with the swings shown, since in a fast siege every frame would be a new page.
/// `followed` is the row that it last scrolled to.
pub fn panel(
    InMut(ui): InMut<Ui>,
    mut siege_scene: ResMut<SiegeScene>,
    mut siege_editor: ResMut<SiegeEditor>,
    effects: Res<Effects>,
    mut followed: Local<usize>,
) {
    let Some(forecast) = siege_scene.forecast.clone() else {
        return;
    };
    let front = effects.front;
    let known = forecast.monsters_known(&siege_scene);
    let marked = siege_editor
        .edited_row()
        .unwrap_or(forecast.row_of(front.index));
    let lines = forecast.rows() + forecast.waves.len();
    let room = ui.available_rect_before_wrap();
    // Scroll with the fight, unless the pointer is over the table.
    let follows = *followed != marked && !ui.rect_contains_pointer(room);
    *followed = marked;
    let mut monsters = table::builder(ui, "monsters", &column_widths(&forecast));
    if follows {
        let height = room.height() - table::HEADING_HEIGHT;
        let lowest = (lines as f32 * ROW - height).max(0.0);
        let offset = line_of_row(&forecast, marked) as f32 * ROW - height / 3.0;
        monsters = monsters.vertical_scroll_offset(offset.clamp(0.0, lowest));
    }
    let monsters = monsters.header(table::HEADING_HEIGHT, |mut line| {
        table::name_cell(&mut line, table::heading("MONSTER"));
        table::number_cell(&mut line, table::heading("HP"));
        table::number_cell(
            &mut line,
            table::heading(if forecast.inputs.key.is_gauntlet {
                if forecast.casting.party.len() > 1 {
                    "PARTY HP"
                } else {
                    "HERO HP"
                }
            } else {
                "ATTACKS"
            }),
        );
    });
    let mut clicked = None;
    monsters.body(|body| {
        body.rows(ROW, lines, |mut line| {
            let row = match line_at(&forecast, line.index()) {
                Line::Heading(wave) => {
                    heading(&mut line, &forecast, wave, known);
                    wave.rows.start
                }
                Line::Row(row) => {
                    line.set_selected(row == marked);
                    monster_row(&mut line, &forecast, row, front, known);
                    row
                }
            };
            if line.response().clicked() {
                clicked = Some(row);
            }
        });
    });
    if let Some(row) = clicked {
        pick_row(row, &mut siege_scene, &mut siege_editor);
    }
}

/// Column widths that fit the largest health and the longest `taken/needed` count.
fn column_widths(forecast: &Forecast) -> [f32; 2] {
    let digits = |number: u64| number.to_string().len();
    let (_, most_health) = forecast.health_range;
    let are_single = forecast.rows() == forecast.count() && forecast.waves.is_empty();
    let most_attacks = if are_single {
        forecast.bars.iter().copied().max().unwrap_or(0).into()
    } else {
        forecast.total()
    };
    [
        digits(most_health.into()).max(3),
        (2 * digits(most_attacks) + 1).clamp(9, 15),
    ]
    .map(table::width_for)
}

/// The attacks that these monsters take, or the health that the party has after them. Only `known` monsters are told.
fn figure(forecast: &Forecast, monsters: Range<usize>, known: usize) -> String {
    match &forecast.course {
        _ if !forecast.problem.is_empty() => String::new(),
        Some(_) if monsters.start >= known => "–".to_owned(),
        Some(course) => course
            .health_around(monsters.end.min(known) - 1)
            .map(|[_, after]| after.to_string())
            .unwrap_or_default(),
        None => forecast.attacks_among(monsters).to_string(),
    }
}

fn heading(line: &mut TableRow, forecast: &Forecast, wave: &Wave, known: usize) {
    let name = wave.name.as_ref().map_or("No wave", |name| name.as_str());
    let subtotal = figure(forecast, wave.monsters.clone(), known);
    table::name_cell(line, widgets::strong(name, 12.0, theme::BLUE));
    table::number_cell(line, RichText::new(""));
    table::number_cell(line, widgets::strong(&subtotal, 12.0, theme::BLUE));
    widgets::name_button(&line.response(), &format!("Wave {name}: {subtotal}"));
}

fn monster_row(line: &mut TableRow, forecast: &Forecast, row: usize, front: Front, known: usize) {
    let squad = &forecast.casting.line.squads[row];
    let monsters = forecast.monsters_of(row);
    let is_linked = forecast
        .inputs
        .outline
        .rows
        .get(row)
        .is_some_and(|row| row.link().is_some());
    let is_unknown = is_linked && squad.member.is_none();
    let mut name = format!("{} {}", row + 1, forecast.name(monsters.start));
    if squad.count > 1 {
        name += &format!(" ×{}", squad.count);
    }
    let mut figure = figure(forecast, monsters.clone(), known);
    let color = if is_unknown {
        theme::RED
    } else if !forecast.problem.is_empty() || monsters.start >= forecast.fight_of(front.index).end {
        theme::TEXT
    } else if monsters.end <= front.index {
        theme::MUTED
    } else {
        if forecast.course.is_none() && figure.len() <= 7 {
            figure = format!(
                "{}/{figure}",
                forecast.attacks_among(monsters.start..front.index) + u64::from(front.taken)
            );
        }
        theme::GOLD
    };
    let health = if is_unknown {
        "?".to_owned()
    } else {
        squad.stats.health().to_string()
    };
    let cell = |text: &str, color: Color32| RichText::new(text).size(12.0).color(color);
    table::name_cell(line, cell(&name, color));
    let health = table::number_cell(
        line,
        cell(
            &health,
            if is_linked {
                theme::GREEN
            } else {
                theme::MUTED
            },
        ),
    );
    if is_linked {
        health.on_hover_text("It follows the roster");
    }
    table::number_cell(line, cell(&figure, color));
    widgets::name_button(&line.response(), &name);
}
