//! The page for editing a tab's rules, next to a simulation of their effects.

use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, pos2, vec2};
use tiltyard_bulls::simulation::{Pace, Searches, sample_size};
use tiltyard_bulls::{Codebook, Digits, Level, Rules, TieBreak};
use tiltyard_util::wording::{counted, grouped, percent};

use super::{commands, controls};
use crate::game::kit::jobs::Job;
use crate::game::kit::settings::Minigame;
use crate::game::kit::ui::{theme, widgets};

const LEVELS: [Level; 3] = [Level::Casual(50), Level::Consistent, Level::Optimal];
const EDITIONS: [(&str, Rules); 2] = [("Standard", Rules::STANDARD), ("Starter", Rules::STARTER)];
const LABEL_WIDTH: f32 = 84.0;
const LONGEST_NAME: usize = 40;
/// Searches of this many guesses or more share a bar.
const MOST_GUESSES: usize = 10;

#[derive(Default)]
pub struct RulesPage {
    pub is_open: bool,
    /// Cached samples, indexed by [`Codebook::ordinal`]. Only the codebook affects a search.
    sampled: [Option<Vec<Searches>>; Codebook::ALL.len()],
    sampling: Option<Job<Option<Vec<Searches>>>>,
    /// The codebook that `sampling` is working on.
    book: Codebook,
}

/// Shows the button that opens the rules page, labelled with the rules' name.
pub fn button(ui: &mut Ui, rules: Rules, choices: &Minigame, width: f32) {
    let name = choices
        .name_of(rules)
        .map_or_else(|| rules.title(), str::to_owned);
    let galley = widgets::elided(
        ui.painter(),
        &format!("{name}…"),
        theme::bold(13.0),
        theme::TEXT,
        width - 24.0,
    );
    commands::RULES
        .labelled(&galley.rows[0].text())
        .width(width)
        .show(ui);
}

/// Shows a row with the rules button, and a row for choosing the number of rounds.
pub fn rows(ui: &mut Ui, rules: &mut Rules, choices: &Minigame) {
    ui.horizontal(|ui| {
        widgets::row_label(ui, "Rules", 64.0);
        button(ui, *rules, choices, ui.available_width());
    });
    rounds_row(ui, &mut rules.rounds, 64.0);
}

fn rounds_row(ui: &mut Ui, rounds: &mut u32, label_width: f32) {
    let options = [("1", 1), ("3", 3), ("11", 11), ("31", 31)];
    choice_row(
        ui,
        ("Rounds", label_width),
        "Rounds in a game",
        rounds,
        &options,
    );
}

fn choice_row<T: Copy + PartialEq>(
    ui: &mut Ui,
    (label, label_width): (&str, f32),
    tip: &str,
    value: &mut T,
    options: &[(&str, T)],
) {
    ui.horizontal(|ui| {
        widgets::row_label(ui, label, label_width);
        let width = widgets::share_of_row(ui, options.len() as u8);
        for &(name, option) in options {
            if widgets::sized_toggle(ui, name, *value == option, tip, width).clicked() {
                *value = option;
            }
        }
    });
}

impl RulesPage {
    pub fn show(&mut self, ui: &mut Ui, rules: &mut Rules, named: &mut Vec<(String, Rules)>) {
        let room = ui.available_rect_before_wrap();
        let [left, right] = controls::columns(room, (350.0 / room.width()).max(0.36));
        controls::card(ui, left, 18.0, |ui| choices(ui, rules, named));
        self.sample(rules.codebook());
        controls::card(ui, right, 18.0, |ui| {
            match (&self.sampled[rules.codebook().ordinal()], &self.sampling) {
                (Some(searches), _) => simulation(ui, searches, *rules),
                (None, sampling) => {
                    ui.request_repaint_after_secs(0.25);
                    let done = sampling.as_ref().map_or(0.0, Job::fraction);
                    controls::placeholder(ui, "Simulating…", &percent(done.into(), 0));
                }
            }
        });
    }

    fn sample(&mut self, book: Codebook) {
        if let Some(Ok(searches)) = Job::collect(&mut self.sampling) {
            self.sampled[self.book.ordinal()] = searches;
        }
        if self.sampled[book.ordinal()].is_none() && (self.sampling.is_none() || self.book != book)
        {
            self.book = book;
            self.sampling = Some(Job::start(move |progress| {
                Searches::sample(book, &LEVELS, progress)
            }));
        }
    }
}

/// Draws the list of editions and named sets, and the field that names the present rules.
fn rule_sets(ui: &mut Ui, rules: &mut Rules, named: &mut Vec<(String, Rules)>) {
    let editions = EDITIONS.map(|(name, edition)| (name.to_owned(), edition));
    ui.horizontal(|ui| {
        widgets::row_label(ui, "Start from", LABEL_WIDTH);
        let sets = || named.iter().chain(&editions);
        let chosen = sets()
            .find(|(_, set)| set == rules)
            .map_or("Choose…", |(name, _)| name);
        let menu = egui::ComboBox::from_id_salt("rule sets").selected_text(chosen);
        controls::menu(
            ui,
            menu,
            "An edition, or rules that you have named",
            ui.available_width(),
            |ui| {
                for (name, set) in sets() {
                    ui.selectable_value(rules, *set, name)
                        .on_hover_text(set.to_string());
                }
            },
        );
    });
    ui.horizontal(|ui| {
        let label = widgets::row_label(ui, "Called", LABEL_WIDTH);
        let place = named.iter().position(|(_, set)| set == rules);
        let mut name = place
            .map(|place| named[place].0.clone())
            .unwrap_or_default();
        let field = widgets::text_field(&mut name)
            .hint_text("Name these, to keep them")
            .char_limit(LONGEST_NAME);
        if ui.add(field).labelled_by(label.id).changed() {
            named.retain(|(_, set)| set != rules);
            if !name.is_empty() {
                named.push((name, *rules));
            }
        }
    });
}

fn choices(ui: &mut Ui, rules: &mut Rules, named: &mut Vec<(String, Rules)>) {
    let label = |text| (text, LABEL_WIDTH);
    ui.heading("Rules");
    ui.spacing_mut().item_spacing.y = 8.0;
    rule_sets(ui, rules, named);
    ui.separator();
    let lengths = [("3 digits", Digits::Three), ("4 digits", Digits::Four)];
    choice_row(
        ui,
        label("Code"),
        "How long a code is",
        &mut rules.digits,
        &lengths,
    );
    let repeats = [("All differ", false), ("May repeat", true)];
    choice_row(
        ui,
        label("Digits"),
        "Whether a code may have a digit twice",
        &mut rules.repeats,
        &repeats,
    );
    rounds_row(ui, &mut rules.rounds, LABEL_WIDTH);
    let dead_heats = [("Larger wins", TieBreak::Larger), ("A tie", TieBreak::Draw)];
    choice_row(
        ui,
        label("Dead heat"),
        "If both are right on the same turn",
        &mut rules.dead_heat,
        &dead_heats,
    );
    ui.horizontal(|ui| {
        let label = widgets::row_label(ui, "Turn limit", LABEL_WIDTH);
        widgets::number_field(
            ui,
            &mut rules.turns,
            1..=Rules::MOST,
            widgets::share_of_row(ui, 2),
        )
        .labelled_by(label.id);
    });
    choice_row(
        ui,
        label("At the limit"),
        "If neither is right by the last turn",
        &mut rules.at_limit,
        &dead_heats,
    );
    let book = rules.codebook();
    let range = format!(
        "{} codes, from {} to {}.",
        grouped(book.count() as u64),
        book.nth(0),
        book.largest()
    );
    ui.label(widgets::muted(range));
    ui.add_space((ui.available_height() - theme::CONTROL_HEIGHT - 1.0).max(0.0));
    commands::RULES_DONE
        .button()
        .lit(true)
        .width(ui.available_width())
        .show(ui);
}

/// Allocates a table row. Returns the label's rectangle, and a cell for each level.
fn cells(ui: &mut Ui, height: f32) -> (Rect, [Rect; LEVELS.len()]) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let width = (row.width() * 0.19).round();
    let label = row.with_max_x(row.right() - width * LEVELS.len() as f32);
    let cell = |place: usize| {
        Rect::from_min_size(
            label.right_top() + vec2(width * place as f32, 0.0),
            vec2(width, height),
        )
    };
    (label, std::array::from_fn(cell))
}

fn simulation(ui: &mut Ui, searches: &[Searches], rules: Rules) {
    ui.heading("What they do");
    ui.label(widgets::muted(
        "Each opponent plays its twin, with secrets at random.",
    ));
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ((ui.available_height() - 110.0) / 12.0)
        .clamp(22.0, 34.0)
        .floor();
    let row = |ui: &mut Ui, label: &str, ink, figure: &dyn Fn(&Searches) -> String| {
        let (room, cells) = cells(ui, height);
        let at = (room.left_center(), Align2::LEFT_CENTER);
        controls::text(
            ui,
            at,
            label,
            (theme::regular(13.0), theme::MUTED),
            room.width(),
        );
        for (cell, searches) in cells.iter().zip(searches) {
            let at = (cell.center(), Align2::CENTER_CENTER);
            controls::text(
                ui,
                at,
                &figure(searches),
                (theme::bold(14.0), ink),
                cell.width(),
            );
        }
    };
    let heading = |ui: &mut Ui, text: &str| {
        let (room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), height + 6.0), Sense::hover());
        ui.painter()
            .hline(room.x_range(), room.top() + 4.0, (1.0, theme::RAISED));
        let at = (room.left_center() + vec2(0.0, 5.0), Align2::LEFT_CENTER);
        controls::text(ui, at, text, (theme::bold(13.5), theme::TEXT), room.width());
    };
    let share = |share: f64| percent(share, 0);

    row(ui, "", theme::BLUE, &|searches| searches.level.name());
    let (_, charts) = cells(ui, 2.0 * height + 14.0);
    for (chart, searches) in charts.iter().zip(searches) {
        pace_chart(
            ui,
            chart.shrink2(vec2(8.0, 0.0)),
            &searches.for_any,
            rules.turns,
        );
    }
    row(ui, "Guesses needed, on average", theme::TEXT, &|searches| {
        format!("{:.1}", searches.for_any.mean())
    });

    heading(ui, "Rounds decided by");
    row(ui, "One side being faster", theme::TEXT, &|searches| {
        share(2.0 * searches.endings(rules).first_is_faster)
    });
    row(ui, "A dead heat", theme::TEXT, &|searches| {
        share(searches.endings(rules).dead_heats)
    });
    row(ui, "The turn limit", theme::TEXT, &|searches| {
        share(searches.endings(rules).turn_limits)
    });

    heading(
        ui,
        &format!(
            "If one side always hides {}, it wins",
            rules.codebook().largest()
        ),
    );
    let games = format!("Games of {}", counted(rules.rounds.into(), "round"));
    row(ui, "Rounds", theme::GOLD, &|searches| {
        share(searches.hiding_the_largest(searches, rules).rounds)
    });
    row(ui, &games, theme::GOLD, &|searches| {
        share(searches.hiding_the_largest(searches, rules).games)
    });
    if let Some(best) = searches.last() {
        let label = format!("Games against {}", best.level.name());
        row(ui, &label, theme::GOLD, &|searches| {
            share(searches.hiding_the_largest(best, rules).games)
        });
    }
    ui.add_space(8.0);
    let method = format!(
        "From {} searches each. A tie counts half, so 50% is no gain.",
        grouped(sample_size(rules.codebook()))
    );
    ui.add(egui::Label::new(widgets::muted(method).size(12.0)).wrap());
}

/// Draws a histogram of the guesses needed. Bars past the turn limit are dimmed.
fn pace_chart(ui: &Ui, rect: Rect, pace: &Pace, turn_limit: u32) {
    /// The chance that fills the chart's height.
    const TALLEST: f32 = 0.6;
    let floor = rect.bottom() - 14.0;
    let step = rect.width() / MOST_GUESSES as f32;
    let mut bars = [0.0; MOST_GUESSES];
    for (turn, &chance) in pace.0.iter().enumerate() {
        bars[turn.min(MOST_GUESSES - 1)] += chance as f32;
    }
    ui.painter()
        .hline(rect.x_range(), floor, (1.0, theme::HOVERED));
    for (chance, guesses) in bars.into_iter().zip(1_u32..) {
        let middle = rect.left() + step * (guesses as f32 - 0.5);
        let top = floor - (floor - rect.top()) * (chance / TALLEST).min(1.0);
        let ink = if guesses <= turn_limit {
            theme::BLUE
        } else {
            theme::HOVERED
        };
        let bar = Rect::from_x_y_ranges(middle - step * 0.4..=middle + step * 0.4, top..=floor);
        ui.painter().rect_filled(bar, 1.0, ink);
        if guesses % 4 == 1 {
            ui.painter().text(
                pos2(middle, floor + 1.0),
                Align2::CENTER_TOP,
                guesses,
                theme::regular(10.5),
                theme::MUTED,
            );
        }
    }
}
