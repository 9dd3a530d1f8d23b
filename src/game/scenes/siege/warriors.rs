//! The roster as a table to pick from: every warrior as the hero, or one to add as a monster.

use std::cmp::Reverse;
use std::sync::Arc;

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{Key, RichText, Ui, vec2};
use egui_extras::TableRow;
use tiltyard_balance::export::gauntlet;
use tiltyard_balance::siege::{HeroResult, Sampling, Trial, USUAL_RUNS};
use tiltyard_combat::{Band, Stat, Thousandths, Warrior};
use tiltyard_roster::siege::Row;
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::grouped;

use super::foot::{SiegeEditor, Tab};
use super::forecast::Forecast;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use super::study::Study;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{focus, table, theme, widgets};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The only hero, in place of any party.
    Hero,
    /// One more hero for the party.
    Companion,
    Monster,
    /// Replaces the warrior of the row at this index, which is no longer in the roster.
    Replacement(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Name,
    Stat(Stat),
    Attacks,
    Wasted,
    Gauntlet,
}

impl Column {
    fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Stat(stat) => stat.name(),
            Self::Attacks => "attacks",
            Self::Wasted => "wasted",
            Self::Gauntlet => "gauntlet",
        }
    }

    fn width(self) -> f32 {
        match self {
            Self::Name | Self::Stat(_) => 72.0,
            Self::Attacks | Self::Wasted => 100.0,
            Self::Gauntlet => 210.0,
        }
    }
}

#[derive(Resource, Default)]
pub struct Dialog {
    /// What a warrior is being picked for. `None` while the dialog is closed.
    purpose: Option<Purpose>,
    wants_focus: bool,
    search: String,
    /// The sort column, and whether it is reversed. `None` is the roster's order.
    order: Option<(Column, bool)>,
    /// How each warrior would do as the hero, in roster order.
    hero_results: Study<Option<Vec<HeroResult>>>,
    /// The roster indices to show. `None` when the list needs rebuilding.
    rows: Option<Vec<usize>>,
    has_unread_stat: bool,
}

impl Dialog {
    pub fn open(&mut self, purpose: Purpose) {
        *self = Self {
            purpose: Some(purpose),
            wants_focus: true,
            ..Self::default()
        };
    }

    fn follow(&mut self, forecast: &Arc<Forecast>, notices: &mut Notices) {
        let is_wanted = self.purpose == Some(Purpose::Hero) && forecast.casting.knows_monsters();
        let work = move |forecast: &Forecast, progress: &Progress| {
            is_wanted.then(|| {
                let heroes: Vec<Warrior> = forecast
                    .inputs
                    .roster
                    .iter()
                    .map(|hero| forecast.inputs.outline.at_level(hero))
                    .collect();
                // As many runs in all as eight heroes would get, so that a long roster is answered as soon.
                let runs = (8 * USUAL_RUNS / heroes.len().max(8) as u32).max(400);
                Trial::new(&forecast.casting.line, &forecast.inputs.key.rules).hero_results(
                    &heroes,
                    Sampling {
                        runs,
                        ..Sampling::default()
                    },
                    progress,
                )
            })?
        };
        if self.hero_results.follow((), forecast, notices, work) {
            self.has_unread_stat = forecast
                .inputs
                .file
                .check_gauntlet(&forecast.inputs.outline)
                .is_err();
            self.rows = None;
        }
    }

    fn hero_result(&self, place: usize) -> Option<&HeroResult> {
        self.hero_results.answer()?.as_ref()?.get(place)
    }

    /// The roster indices that match the search, sorted by the chosen column with the best first.
    fn listed(&self, roster: &[Warrior]) -> Vec<usize> {
        let search = self.search.trim().to_lowercase();
        let mut rows: Vec<usize> = (0..roster.len())
            .filter(|&place| roster[place].is_found_by(&search))
            .collect();
        let wants_hero = matches!(self.purpose, Some(Purpose::Hero | Purpose::Companion));
        if wants_hero && roster.iter().any(|warrior| warrior.is_hero) {
            rows.retain(|&place| roster[place].is_hero);
        }
        // Monsters come before heroes.
        rows.sort_by_key(|&place| roster[place].is_hero);
        let Some((column, is_reversed)) = self.order else {
            return rows;
        };
        let count = |place: usize| {
            self.hero_result(place)
                .and_then(|hero_result| hero_result.count)
                .unwrap_or((u64::MAX, Thousandths(i64::MAX)))
        };
        let reach = |place: usize| {
            let survival = self.hero_result(place)?.survival.as_ref().ok()?;
            let gauntlet = survival.median.result;
            Some((
                Thousandths::nearest(100.0 * survival.chance()),
                gauntlet.defeated,
                gauntlet.health_left,
            ))
        };
        match column {
            Column::Name => {
                rows.sort_by_cached_key(|&place| roster[place].name.as_str().to_lowercase())
            }
            Column::Stat(stat) => rows.sort_by_key(|&place| Reverse(roster[place].stats.get(stat))),
            Column::Attacks => rows.sort_by_key(|&place| count(place).0),
            Column::Wasted => rows.sort_by_key(|&place| count(place).1),
            Column::Gauntlet => rows.sort_by_key(|&place| Reverse(reach(place))),
        }
        if is_reversed {
            rows.reverse();
        }
        rows
    }

    fn headings(&mut self, line: &mut TableRow, columns: &[Column]) {
        for &column in columns {
            let is_reversed = self
                .order
                .filter(|(ordered, _)| *ordered == column)
                .map(|(_, is_reversed)| is_reversed);
            let text = match is_reversed {
                None => table::heading(column.name().to_uppercase()),
                Some(is_reversed) => table::heading(format!(
                    "{}{}",
                    if is_reversed { "↑" } else { "↓" },
                    column.name().to_uppercase()
                ))
                .color(theme::GOLD),
            };
            let cell = if column == Column::Name {
                table::name_cell(line, text)
            } else {
                table::number_cell(line, text)
            };
            widgets::name_button(&cell, &format!("Sort by {}", column.name()));
            if cell.clicked() {
                self.order = (is_reversed != Some(true)).then_some((column, is_reversed.is_some()));
                self.rows = None;
            }
        }
    }

    fn cell(
        &self,
        column: Column,
        place: usize,
        warrior: &Warrior,
        goal: Option<Band>,
    ) -> RichText {
        let hero_result = self.hero_result(place);
        match (
            column,
            hero_result.map(|hero_result| (hero_result.count, &hero_result.survival)),
        ) {
            (Column::Name, _) => RichText::new(warrior.name.as_str()),
            (Column::Stat(stat), _) => widgets::muted(warrior.stat(stat).to_string()),
            (_, None) => widgets::muted(if self.hero_results.is_working() {
                "…"
            } else {
                ""
            }),
            (Column::Attacks, Some((count, _))) => {
                RichText::new(count.map_or("never".to_owned(), |(attacks, _)| grouped(attacks)))
            }
            (Column::Wasted, Some((count, _))) => widgets::muted(
                count
                    .map(|(_, wasted)| wasted.grouped())
                    .unwrap_or_default(),
            ),
            (Column::Gauntlet, _) if self.has_unread_stat => {
                RichText::new("a monster's stat cannot be read").color(theme::RED)
            }
            (Column::Gauntlet, Some((_, Ok(result)))) => {
                let color = match goal {
                    Some(_) if result.meets(goal) => theme::GREEN,
                    Some(_) => theme::GOLD,
                    None if result.chance() > 0.5 => theme::GREEN,
                    None => theme::MUTED,
                };
                RichText::new(gauntlet::reach(result)).color(color)
            }
            (Column::Gauntlet, Some((_, Err(_)))) => {
                RichText::new("the rules give no answer").color(theme::RED)
            }
        }
    }

    /// Draws the table. Returns the roster index of the warrior that was clicked.
    fn table(&mut self, ui: &mut Ui, columns: &[Column], forecast: &Forecast) -> Option<usize> {
        let roster = &forecast.inputs.roster;
        let outline = &forecast.inputs.outline;
        // A party's goal says nothing about a hero who goes alone.
        let goal = if outline.party.len() > 1 {
            None
        } else {
            outline.gauntlet.survival
        };
        let widths: Vec<f32> = columns[1..].iter().map(|column| column.width()).collect();
        let list = table::builder(ui, "warriors", &widths)
            .header(table::HEADING_HEIGHT, |mut line| {
                self.headings(&mut line, columns)
            });
        let rows = self.rows.take().unwrap_or_else(|| self.listed(roster));
        let mut clicked = None;
        list.body(|body| {
            body.rows(24.0, rows.len(), |mut line| {
                let place = rows[line.index()];
                line.set_selected(
                    self.purpose == Some(Purpose::Hero)
                        && forecast.casting.party_members.contains(&place),
                );
                table::name_cell(
                    &mut line,
                    self.cell(Column::Name, place, &roster[place], goal),
                );
                let warrior = if roster[place].is_hero {
                    forecast.inputs.outline.at_level(&roster[place])
                } else {
                    roster[place].clone()
                };
                for &column in &columns[1..] {
                    table::number_cell(&mut line, self.cell(column, place, &warrior, goal));
                }
                widgets::name_button(&line.response(), roster[place].name.as_str());
                clicked = clicked.or(line.response().clicked().then_some(place));
            });
        });
        self.rows = Some(rows);
        clicked
    }

    /// Draws the search field. Returns whether Enter was pressed in it.
    fn search_field(&mut self, ui: &mut Ui) -> bool {
        let field =
            ui.add(widgets::text_field(&mut self.search).hint_text("Search names and groups"));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            focus::select_all(ui, field.id);
        }
        if field.changed() {
            self.rows = None;
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut dialog: ResMut<Dialog>,
    siege_scene: Res<SiegeScene>,
    mut siege_document: ResMut<SiegeDocument>,
    mut siege_editor: ResMut<SiegeEditor>,
    mut notices: ResMut<Notices>,
) {
    let Some((purpose, forecast)) = dialog.purpose.zip(siege_scene.forecast.as_ref()) else {
        return;
    };
    dialog.follow(forecast, &mut notices);
    let mut columns = vec![Column::Name];
    columns.extend(Stat::ALL.map(Column::Stat));
    let (title, width) = match purpose {
        Purpose::Hero => {
            columns.extend([Column::Attacks, Column::Wasted, Column::Gauntlet]);
            ("Choose the hero", 860.0)
        }
        Purpose::Companion => ("Add a hero to the party", 520.0),
        Purpose::Monster => ("Add a warrior as a monster", 520.0),
        Purpose::Replacement(_) => ("Pick another warrior", 520.0),
    };
    let ((picked, is_closed), escaped) = widgets::dialog(ui, title, width, |ui| {
        let picks_first = dialog.search_field(ui);
        let room = vec2(
            ui.available_width() - 20.0,
            (ui.content_rect().height() - 260.0).min(420.0),
        );
        let clicked = widgets::card().show(ui, |ui| {
            ui.allocate_ui(room, |ui| dialog.table(ui, &columns, forecast))
                .inner
        });
        let first = if picks_first {
            dialog.rows.iter().flatten().next().copied()
        } else {
            None
        };
        let is_closed = widgets::dialog_buttons(ui, |ui| {
            foot(
                ui,
                purpose,
                forecast,
                &mut siege_document,
                &mut siege_editor,
            )
        });
        (clicked.inner.or(first), is_closed)
    });
    if let Some(name) = picked.map(|place| forecast.inputs.roster[place].name.clone()) {
        match purpose {
            Purpose::Hero => siege_document.edit(|outline| {
                outline.party = vec![name];
                outline.power = None;
            }),
            Purpose::Companion => siege_document.edit(|outline| outline.party.push(name)),
            Purpose::Replacement(place) => {
                siege_document.edit(|outline| outline.replace_link(place, name))
            }
            Purpose::Monster => {
                super::row_commands::add(
                    Row::new(Some(name), None),
                    &mut siege_document,
                    &mut siege_editor,
                    &mut notices,
                );
            }
        }
    }
    if picked.is_some() || is_closed || escaped {
        *dialog = Dialog::default();
    }
}

/// Draws the dialog's buttons. Returns whether to close the dialog.
fn foot(
    ui: &mut Ui,
    purpose: Purpose,
    forecast: &Forecast,
    siege_document: &mut SiegeDocument,
    siege_editor: &mut SiegeEditor,
) -> bool {
    let cancels = widgets::button(ui, "Cancel", "Close this (Esc)").clicked();
    if purpose != Purpose::Hero {
        ui.label(widgets::muted("It follows the roster from then on."));
        return cancels;
    }
    let has_hero = !forecast.inputs.outline.party.is_empty();
    let drops_hero = widgets::enabled(ui, has_hero, |ui| {
        widgets::button(ui, "No hero", "Keep only the attack power")
    })
    .clicked();
    if drops_hero {
        siege_editor.is_gauntlet = false;
        siege_editor.tab = Tab::Result;
        siege_document.edit(|outline| {
            outline.party.clear();
            outline.power = Some(
                forecast
                    .siege
                    .power()
                    .min(tiltyard_combat::ATTACK_POWER.max),
            );
        });
    }
    cancels || drops_hero
}
