//! The Tournament tab: tick the entrants, and get a ranking and a cross table.

use bevy_egui::egui::{self, Align2, Rect, RichText, Sense, Ui, pos2, vec2};

use super::{
    controls, keys,
    kit::{Choice, Kit, Work},
};
use crate::{
    bulls::{
        Level, Rules,
        tournament::{Results, Standing, Tournament},
    },
    files::Diagnostic,
    game::ui::{theme, widgets},
    wording::{counted, percent},
};

const ROW: f32 = 28.0;

pub struct Lists {
    entered: Vec<Choice>,
    games: u32,
    rules: Rules,
    work: Option<Work<Option<(String, Results)>>>,
    /// With a line that says what was played.
    results: Option<(String, Results)>,
    problem: Option<Diagnostic>,
}

impl Default for Lists {
    fn default() -> Self {
        let entered = Level::ALL[1..]
            .iter()
            .copied()
            .map(Choice::BuiltIn)
            .collect();
        Self {
            entered,
            games: 100,
            rules: Rules::STANDARD,
            work: None,
            results: None,
            problem: None,
        }
    }
}

impl Lists {
    pub fn enter(&mut self, choice: Choice) {
        if !self.entered.contains(&choice) {
            self.entered.push(choice);
        }
    }

    pub fn follow(&mut self) {
        if let Some(results) = Work::collect(&mut self.work) {
            self.results = results;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, kit: &mut Kit) {
        let room = ui.available_rect_before_wrap();
        let [left, right] = controls::columns(room, 250.0 / room.width());
        controls::card(ui, left, 12.0, |ui| self.set_up(ui, kit));
        controls::card(ui, right, 14.0, |ui| {
            match (&self.work, &self.problem, &self.results) {
                (Some(work), ..) => {
                    let is_cancelled =
                        controls::progress(ui, "Playing every pair…", work.fraction());
                    self.work.take_if(|_| is_cancelled);
                }
                (_, Some(problem), _) => controls::problem(ui, problem),
                (.., Some((caption, results))) => {
                    egui::ScrollArea::vertical()
                        .id_salt("results")
                        .auto_shrink(false)
                        .show(ui, |ui| show_results(ui, caption, results));
                }
                _ => controls::placeholder(
                    ui,
                    "Who is the best?",
                    "Tick two or more bots. Each plays every other.",
                ),
            }
        });
    }

    fn set_up(&mut self, ui: &mut Ui, kit: &mut Kit) {
        ui.horizontal(|ui| {
            ui.heading("Entrants");
            if widgets::right_aligned(ui, |ui| {
                widgets::button(ui, "Add file…", "Enter a bot from a .js file")
            })
            .clicked()
            {
                kit.ask_for_file();
            }
        });
        let mut list = ui.available_rect_before_wrap();
        let foot = controls::take_foot(&mut list, 96.0);
        let ticks = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for choice in kit.choices() {
                let mut is_in = self.entered.contains(&choice);
                if widgets::checkbox(ui, &mut is_in, kit.name(&choice))
                    .on_hover_text(kit.about(&choice))
                    .changed()
                {
                    self.entered.retain(|entered| *entered != choice);
                    self.entered.extend(is_in.then_some(choice));
                }
            }
        };
        controls::inside(ui, list, |ui| {
            egui::ScrollArea::vertical()
                .id_salt("entrants")
                .auto_shrink(false)
                .show(ui, ticks)
        });
        controls::inside(ui, foot, |ui| {
            ui.horizontal(|ui| {
                let label = widgets::row_label(ui, "Games a pair", ui.available_width() - 76.0);

                let field = egui::DragValue::new(&mut self.games).range(1..=100_000);
                ui.add_sized([70.0, 26.0], field)
                    .on_hover_text("More games give narrower intervals")
                    .labelled_by(label.id);
            });
            controls::edition_menu(ui, &mut self.rules, ui.available_width());
            let can_run = self.entered.len() > 1 && self.work.is_none();
            if widgets::enabled(ui, can_run, |ui| {
                keys::action(
                    ui,
                    "Run tournament",
                    &keys::BEGIN,
                    true,
                    ui.available_width(),
                )
            }) {
                self.problem = self.start(kit).err();
            }
        });
    }

    fn start(&mut self, kit: &Kit) -> Result<(), Diagnostic> {
        let tournament = Tournament {
            contenders: self
                .entered
                .iter()
                .map(|choice| kit.contender(choice))
                .collect::<Result<_, _>>()?,
            host: kit.host.clone(),
            rules: self.rules,
            seed: rand::random::<u32>().into(),
            games: self.games,
            threads: rayon::current_num_threads(),
        };
        let caption = format!(
            "{} a pair · seed {}",
            counted(self.games.into(), "game"),
            tournament.seed
        );
        self.work = Some(Work::start(move |cancel, progress| {
            progress.expect(tournament.total_games());
            Some((
                caption,
                tournament.run(cancel, || progress.advance(1)).ok()?,
            ))
        }));
        Ok(())
    }
}

fn heading(ui: &mut Ui, title: &str, caption: &str) {
    ui.horizontal(|ui| {
        ui.heading(title);
        widgets::right_aligned(ui, |ui| ui.label(widgets::muted(caption).size(12.0)));
    });
}

fn show_results(ui: &mut Ui, caption: &str, results: &Results) {
    ui.set_max_width(ui.available_width() - 8.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    heading(
        ui,
        "Ranking",
        &format!("Win rate, with its 95% interval · {caption}"),
    );
    results
        .ranking
        .iter()
        .for_each(|standing| ranking_row(ui, standing));
    let doubts = results.doubts();
    if !doubts.is_empty() {
        ui.label(
            RichText::new(format!(
                "{} More games would narrow the intervals.",
                doubts.join(" ")
            ))
            .color(theme::GOLD)
            .size(12.5),
        );
    }
    ui.add_space(12.0);
    heading(ui, "Cross table", "Each row's win rate against each column");
    egui::ScrollArea::horizontal()
        .id_salt("cross table")
        .show(ui, |ui| cross_table(ui, results));
    if !results.faults.is_empty() {
        ui.add_space(12.0);
        ui.heading("Faults");
        results
            .faults
            .iter()
            .for_each(|fault| drop(ui.label(RichText::new(fault).color(theme::RED).size(12.5))));
    }
}

fn ranking_row(ui: &mut Ui, standing: &Standing) {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let ink = if standing.rank == 1 {
        theme::GOLD
    } else {
        theme::TEXT
    };
    let at = |x: f32| pos2(x, row.center().y);
    let name = format!("{}. {}", standing.rank, standing.name);
    controls::text(
        ui,
        (row.left_center(), Align2::LEFT_CENTER),
        &name,
        (theme::bold(13.5), ink),
        140.0,
    );
    let rate = standing.win_rate;
    controls::interval_bar(
        ui,
        row.with_min_x(row.left() + 150.0)
            .with_max_x(row.right() - 185.0),
        rate,
        if standing.rank == 1 {
            theme::GOLD
        } else {
            theme::BLUE
        },
    );
    controls::text(
        ui,
        (at(row.right() - 118.0), Align2::RIGHT_CENTER),
        &percent(rate.rate, 1),
        (theme::bold(13.5), ink),
        60.0,
    );
    controls::text(
        ui,
        (at(row.right()), Align2::RIGHT_CENTER),
        &rate.interval(),
        (theme::regular(12.5), theme::MUTED),
        112.0,
    );
    response.on_hover_text(format!(
        "{}: won {}, tied {}, lost {}",
        standing.name, standing.wins, standing.ties, standing.losses
    ));
}

fn cross_table(ui: &mut Ui, results: &Results) {
    const NAMES: f32 = 120.0;
    let count = results.ranking.len() as f32;
    let width = ((ui.available_width() - NAMES) / count).max(56.0).floor();
    let (table, _) = ui.allocate_exact_size(
        vec2(NAMES + width * count, ROW * (count + 1.0)),
        Sense::hover(),
    );
    let cell = |row: usize, column: usize| {
        Rect::from_min_size(
            table.min + vec2(NAMES + width * column as f32, ROW * row as f32),
            vec2(width, ROW),
        )
        .shrink(1.5)
    };
    for (row, own) in results.ranking.iter().enumerate() {
        let label = (theme::regular(12.5), theme::MUTED);
        controls::text(
            ui,
            (cell(0, row).center(), Align2::CENTER_CENTER),
            &own.name,
            label.clone(),
            width - 6.0,
        );
        controls::text(
            ui,
            (
                pos2(table.left(), cell(row + 1, 0).center().y),
                Align2::LEFT_CENTER,
            ),
            &own.name,
            label,
            NAMES - 8.0,
        );
        for (column, other) in results.ranking.iter().enumerate() {
            let rect = cell(row + 1, column);
            let Some(rate) = results.between(own.entrant, other.entrant) else {
                continue;
            };
            let hue = if rate.rate >= 0.5 {
                theme::BLUE
            } else {
                theme::ORANGE
            };
            ui.painter().rect_filled(
                rect,
                4.0,
                theme::PANEL.lerp_to_gamma(hue, (rate.rate as f32 - 0.5).abs() * 1.1),
            );
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                percent(rate.rate, 0),
                theme::bold(12.5),
                theme::TEXT,
            );
            ui.interact(rect, ui.id().with((row, column)), Sense::hover())
                .on_hover_text(format!("{} against {}: {rate}", own.name, other.name));
        }
    }
}
